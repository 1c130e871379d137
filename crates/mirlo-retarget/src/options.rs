//! Where a module comes from, and who is to read it.

use mirlo_bytecode::Header;

/// How to [write](crate::write) for a release.
#[derive(Clone, Debug)]
#[must_use]
pub struct WriteOptions {
    pub(crate) release: u32,
    pub(crate) source: Option<Header>,
    pub(crate) parallel: bool,
}

impl WriteOptions {
    /// For this [release](crate::releases), from a module of MLIR 22.
    pub fn new(release: u32) -> Self {
        Self { release, source: None, parallel: true }
    }

    /// Sets the header of the bytecode that the module was read from, which tells its release.
    pub fn source(self, header: &Header) -> Self {
        Self { source: Some(header.clone()), ..self }
    }

    /// Whether a large module is verified and written on several threads, as it is by default.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }
}

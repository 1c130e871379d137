//! How to write.

use std::collections::BTreeMap;

use crate::{DialectVersion, Header, VERSION};

/// What files say wrote them, by default. It starts with the release of MLIR whose layouts of properties they have,
/// since nothing else in a file tells.
pub const PRODUCER: &str = concat!("MLIR22 (mirlo ", env!("CARGO_PKG_VERSION"), ")");

/// How to write.
#[derive(Clone, Debug)]
#[must_use]
pub struct WriteOptions {
    pub(super) version: u32,
    pub(super) producer: Vec<u8>,
    pub(super) dialect_versions: BTreeMap<Vec<u8>, DialectVersion>,
    pub(super) properties_as_attributes: bool,
    pub(super) parallel: bool,
}

impl WriteOptions {
    /// The newest version, by mirlo.
    pub fn new() -> Self {
        let (producer, dialect_versions) = (PRODUCER.into(), BTreeMap::new());
        Self { version: VERSION, producer, dialect_versions, properties_as_attributes: false, parallel: true }
    }

    /// The version, the producer and the dialects' versions of a file that was read.
    pub fn like(header: &Header) -> Self {
        let Header { version, producer, dialect_versions } = header.clone();
        Self { version, producer, dialect_versions, ..Self::new() }
    }

    /// The version of the format, from 0 to [`VERSION`].
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// What the file says wrote it, in place of [`PRODUCER`].
    pub fn producer(self, producer: impl AsRef<[u8]>) -> Self {
        Self { producer: producer.as_ref().to_vec(), ..self }
    }

    /// The version to mark a dialect with if the file uses it, in place of [its own](crate::DialectCodec::version).
    /// Its codec [is told](crate::Encoder::dialect_version), but its ops are written as they are.
    pub fn dialect_version(mut self, dialect: impl AsRef<[u8]>, version: DialectVersion) -> Self {
        self.dialect_versions.insert(dialect.as_ref().to_vec(), version);
        self
    }

    /// Whether to store the properties of ops that mirlo does not know among their attributes. By default they are not.
    ///
    /// A reader that knows such an op needs this: it sorts them out again, whereas it would take a dictionary of
    /// properties for its own layout. To a reader that does not know the op they become discardable attributes.
    pub fn properties_as_attributes(self, properties_as_attributes: bool) -> Self {
        Self { properties_as_attributes, ..self }
    }

    /// Whether a large module is encoded on two threads, as it is by default with the feature `parallel`. The bytes are
    /// the same either way.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self::new()
    }
}

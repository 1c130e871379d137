//! Why a file cannot be damaged.

/// A file that cannot be taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It starts with neither magic number.
    #[error("only bytecode and SPIR-V can be damaged, and this is neither")]
    UnknownFormat,
    /// Its header, a section or an instruction does not fit in it.
    #[error("this cannot be damaged, since its framing is broken already")]
    #[non_exhaustive]
    BrokenFraming {
        /// The byte at which that part starts.
        offset: usize,
    },
}

//! Why an artifact was not written.

use mirlo_bytecode::WriteError;
use mirlo_verify::Place;

use super::Version;

/// Why an artifact or a `jax.export` file was not written. Unless its output failed, nothing was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target is no version, or none that mirlo knows.
    #[error("cannot write StableHLO '{version}': the versions are {} to {}", Version::OLDEST, Version::NEWEST)]
    #[non_exhaustive]
    BadVersion {
        /// What was asked for.
        version: String,
    },
    /// Something is younger than the target. Nothing else in the module needs a later version than this does.
    #[error("{culprit} needs StableHLO {needs}, but the target is {target}")]
    #[non_exhaustive]
    TooYoung {
        /// The op, or a type or an attribute with its op.
        culprit: String,
        /// Where that op is.
        place: Box<Place>,
        /// The first version that has it.
        needs: Version,
        /// What was asked for.
        target: Version,
    },
    /// A location is a range, which the MLIR in readers of the target does not know.
    #[error(
        "the location of '{op}' is a range, which needs StableHLO {needs}, but the target is {target}: \
         --strip-debuginfo removes it"
    )]
    #[non_exhaustive]
    RangeLocation {
        /// The op's name.
        op: String,
        /// Where it is.
        place: Box<Place>,
        /// The first version whose readers may know ranges.
        needs: Version,
        /// What was asked for.
        target: Version,
    },
    /// Something is not StableHLO's, and [other dialects](super::WriteOptions::allow_other_dialects) are not allowed.
    #[error("{culprit} is no part of StableHLO: --allow-other-dialects writes it as it is, with no version")]
    #[non_exhaustive]
    OtherDialect {
        /// The op, or a type or an attribute with its op.
        culprit: String,
        /// Where that op is.
        place: Box<Place>,
    },
    /// No artifact can hold something.
    #[error("{culprit} cannot be put in a portable artifact: {reason}")]
    #[non_exhaustive]
    Unportable {
        /// The op, or a type or an attribute with its op.
        culprit: String,
        /// Where that op is.
        place: Box<Place>,
        /// Why not.
        reason: String,
    },
    /// The function `main` no longer has the type that the rest of a `jax.export` file describes.
    #[error("the signature of a jax.export file cannot change: 'main' was {before}, and is now {after}")]
    #[non_exhaustive]
    ChangedSignature {
        /// The type that it had.
        before: String,
        /// The type that it has, or `missing`.
        after: String,
    },
    /// The bytes cannot be written, or the output failed.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Error {
    /// Where the op at fault is, if an op is.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::TooYoung { place, .. }
            | Self::RangeLocation { place, .. }
            | Self::OtherDialect { place, .. }
            | Self::Unportable { place, .. } => Some(place),
            _ => None,
        }
    }
}

//! Why a module was not retargeted.

use std::fmt::Display;

use mirlo_bytecode::WriteError;
use mirlo_core::{Escaped, Ir, OpRef};
use mirlo_verify::Place;

use crate::wire;

/// Why a module was not retargeted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The release is not [known](crate::releases), or the registry lacks upstream's dialects.
    #[error("cannot retarget to MLIR {release}: the releases that mirlo knows are 16, 17, and 19 to 24")]
    #[non_exhaustive]
    UnknownRelease {
        /// What was asked for.
        release: u32,
    },
    /// An op cannot be said in the release.
    #[error("'{op}' cannot go to MLIR {release}: {reason}")]
    #[non_exhaustive]
    Refused {
        /// The op's name.
        op: String,
        /// Where it is.
        place: Box<Place>,
        /// The release.
        release: u32,
        /// What stands in the way.
        reason: String,
    },
    /// The result was not written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Error {
    pub(crate) fn refused(op: OpRef<'_>, release: u32, reason: impl Display) -> Self {
        let (name, place) = (Escaped(wire::name_of(op)).to_string(), Box::new(op.location().into()));
        Self::Refused { op: name, place, release, reason: reason.to_string() }
    }

    pub(crate) fn invalid(ir: &Ir, error: &mirlo_verify::Error, release: u32) -> Self {
        let reason = error.message().split_once("' op ").map_or(error.message(), |(_, reason)| reason);
        Self::refused(ir.at(error.op()), release, format_args!("there it {reason}"))
    }

    pub(crate) fn on_the_way_to(mut self, goal: u32) -> Self {
        if let Self::Refused { release, reason, .. } = &mut self {
            (*release, *reason) = (goal, format!("the way leads through {release}, and {reason}"));
        }
        self
    }
}

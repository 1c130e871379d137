//! What stands in the way of lowering.

use mirlo_core::OpRef;

use crate::artifact::{Error, Version};

pub(super) type Outcome<T> = Result<T, Box<Fault>>;

/// A refusal that does not know its op yet.
pub(super) struct Fault {
    /// The part of the op that is at fault, unless the op itself is.
    pub(super) part: Option<String>,
    pub(super) cause: Cause,
}

pub(super) enum Cause {
    TooYoung { needs: Version, target: Version },
    OtherDialect,
    Unportable(String),
}

impl Fault {
    pub(super) fn unportable(part: Option<String>, reason: impl ToString) -> Box<Self> {
        Box::new(Self { part, cause: Cause::Unportable(reason.to_string()) })
    }

    pub(super) fn at(self, op: OpRef<'_>) -> Error {
        let (name, place) = (op.name(), Box::new(op.location().into()));
        let culprit = self.part.map_or_else(|| format!("the op '{name}'"), |part| format!("{part} in '{name}'"));
        match self.cause {
            Cause::TooYoung { needs, target } => Error::TooYoung { culprit, place, needs, target },
            Cause::OtherDialect => Error::OtherDialect { culprit, place },
            Cause::Unportable(reason) => Error::Unportable { culprit, place, reason },
        }
    }
}

impl From<mirlo_core::Error> for Box<Fault> {
    fn from(error: mirlo_core::Error) -> Self {
        Fault::unportable(None, error)
    }
}

//! Why a pattern does not apply.

use std::borrow::Cow;

/// A pattern's reason for leaving an op alone. In a pattern, `?` makes one of a builder's error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Decline(Cow<'static, str>);

impl Decline {
    /// Gives the reason. Most attempts end in one, so prefer a literal, which allocates nothing.
    #[inline]
    pub fn because(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}

impl From<mirlo_core::Error> for Decline {
    fn from(error: mirlo_core::Error) -> Self {
        Self::because(error.to_string())
    }
}

impl From<mirlo_define::Error> for Decline {
    fn from(error: mirlo_define::Error) -> Self {
        Self::because(error.to_string())
    }
}

impl From<mirlo_verify::Error> for Decline {
    fn from(error: mirlo_verify::Error) -> Self {
        Self::because(error.message().to_owned())
    }
}

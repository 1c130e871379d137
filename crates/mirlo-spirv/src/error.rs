//! What is wrong with a binary, and the reason for a refusal before it has a place.

use std::fmt::{self, Display};

/// A binary is damaged, or holds what cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("word {}: {}", .0.0, .0.1)]
pub struct ReadError(Box<(usize, String)>);

impl ReadError {
    #[cold]
    pub(crate) fn new(word: usize, message: impl Display) -> Self {
        Self(Box::new((word, message.to_string())))
    }

    /// Where the instruction at fault starts, in 32-bit words from the start of the file.
    pub fn word(&self) -> usize {
        self.0.0
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

/// A reason for refusing. Whoever knows the word or the op at fault adds that.
#[derive(Debug)]
pub(crate) struct Fault(Box<str>);

pub(crate) type Result<T = (), E = Fault> = std::result::Result<T, E>;

impl Fault {
    #[cold]
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string().into())
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<mirlo_core::Error> for Fault {
    fn from(error: mirlo_core::Error) -> Self {
        Self::new(error)
    }
}

/// A [`Fault`] with a formatted message.
macro_rules! fault {
    ($($message:tt)+) => { $crate::error::Fault::new(format_args!($($message)+)) };
}

/// Returns a [`Fault`].
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::error::fault!($($message)+)) };
}

/// Returns a [`Fault`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            $crate::error::bail!($($message)+);
        }
    };
}

pub(crate) use {bail, ensure, fault};

//! Why the IR refused a request.

use std::fmt::Display;

/// A refusal by the IR, which is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(Box<(ErrorKind, String)>);

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request breaks one of MLIR's rules, as a memref of functions does.
    Invalid,
    /// What was to be erased or left behind is still used.
    InUse,
    /// One of the [limits](crate::limits) was passed.
    Limit,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.1
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    #[cold]
    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }
}

/// Returns an [`ErrorKind::Invalid`] error with the message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::invalid(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

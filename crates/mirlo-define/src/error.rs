//! Why a definition refused a request.

use std::fmt::Display;

use mirlo_core::ErrorKind;

/// A type or a property breaks a definition's rules, so nothing was built or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// An error with this message, for a hook to return.
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self(Box::new((ErrorKind::Invalid, message.to_string())))
    }

    /// The cause, which is [`ErrorKind::Invalid`] unless the IR gave another.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl From<mirlo_core::Error> for Error {
    #[cold]
    fn from(error: mirlo_core::Error) -> Self {
        Self(Box::new((error.kind(), error.to_string())))
    }
}

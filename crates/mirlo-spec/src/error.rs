//! A mistake in a definition.

use std::fmt::Display;

use crate::ast::Position;

/// A mistake in a definition. It shows as `line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {}", .0.0.line, .0.0.column, .0.1)]
pub struct Error(Box<(Position, String)>);

impl Error {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.1
    }

    /// How many bytes of the definition come before the mistake.
    pub fn offset(&self) -> usize {
        self.0.0.offset
    }

    /// The line, counting from 1.
    pub fn line(&self) -> u32 {
        self.0.0.line
    }

    /// The column in bytes, counting from 1.
    pub fn column(&self) -> u32 {
        self.0.0.column
    }
}

impl Position {
    /// A mistake at this place.
    #[cold]
    pub fn error(self, message: impl Display) -> Error {
        Error(Box::new((self, message.to_string())))
    }
}

/// Returns an error at the position, with the message, unless the condition holds.
macro_rules! require {
    ($at:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($at.error(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

//! What is wrong with a text, and where.

use std::any::Any;
use std::fmt::Display;

use super::ParseOptions;
use super::tokens::without_byte_order_mark;

/// A fault in a text. It shows as `line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {}", .0.line, .0.column, .0.message)]
pub struct ParseError(Box<Fault>);

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is not MLIR, or stands for something that cannot exist.
    Malformed,
    /// It passes one of the [limits](mirlo_core::limits).
    Limit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ParseErrorKind,
    message: String,
    offset: usize,
    line: u32,
    column: u32,
}

impl ParseError {
    /// A message may quote a name from the text, which can have any length.
    const LONGEST: usize = 4000;

    #[cold]
    pub(super) fn new(offset: usize, message: impl Display) -> Self {
        let mut message = message.to_string();
        if message.len() > Self::LONGEST {
            message.truncate(message.floor_char_boundary(Self::LONGEST));
            message.push_str("...");
        }
        Self(Box::new(Fault { kind: ParseErrorKind::Malformed, message, offset, line: 0, column: 0 }))
    }

    /// The IR's refusal keeps its kind, also if it came through a definition.
    #[cold]
    pub(super) fn caused_by(offset: usize, cause: &(impl Display + Any)) -> Self {
        let any: &dyn Any = cause;
        let through_definition = || any.downcast_ref().map(mirlo_define::Error::kind);
        match any.downcast_ref().map(mirlo_core::Error::kind).or_else(through_definition) {
            Some(mirlo_core::ErrorKind::Limit) => Self::new(offset, cause).past_limit(),
            _ => Self::new(offset, cause),
        }
    }

    pub(super) fn past_limit(mut self) -> Self {
        self.0.kind = ParseErrorKind::Limit;
        self
    }

    pub(super) fn placed_in(mut self, source: &[u8], options: &ParseOptions) -> Self {
        let before = without_byte_order_mark(&source[..self.0.offset]);
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let narrow = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        self.0.line = options.first_line.saturating_add(narrow(memchr::memchr_iter(b'\n', before).count()));
        self.0.column = options.column(self.0.line, before.len() - line_start);
        self
    }

    /// The cause.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How many bytes of the text come before the fault.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The line, counting from 1 or from the [first line](ParseOptions::starting_at).
    pub fn line(&self) -> u32 {
        self.0.line
    }

    /// The column in bytes, counting from 1.
    pub fn column(&self) -> u32 {
        self.0.column
    }
}

//! Why reading or writing failed.

use std::fmt::{self, Display};
use std::io;

/// Why a file was not read. `Display` shows the offset, what was found there and what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<ReadFailure>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct ReadFailure {
    kind: ReadErrorKind,
    offset: Option<usize>,
    message: String,
    broken_rule: Option<mirlo_verify::Error>,
}

/// The cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The bytes break the rules of the format.
    Malformed,
    /// The file may be sound, but it has a version, an encoding or a layout of properties that is not known.
    Unsupported,
    /// One of the [limits](mirlo_core::limits) was passed.
    Limit,
    /// The file was decoded, but what it holds breaks one of MLIR's rules.
    Invalid,
}

impl ReadError {
    /// An error of a [`DialectCodec`](crate::DialectCodec). The reader adds the offset.
    #[cold]
    pub fn new(kind: ReadErrorKind, message: impl Display) -> Self {
        Self(Box::new(ReadFailure { kind, offset: None, message: shortened(message), broken_rule: None }))
    }

    /// The cause.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// Where in the file it is. An op that does not verify may have no offset, if the ops were changed by then.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// What is wrong, without the offset.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The verifier's own error, if it was the verifier that refused the file.
    pub fn verify_error(&self) -> Option<&mirlo_verify::Error> {
        self.0.broken_rule.as_ref()
    }

    #[cold]
    pub(crate) fn malformed(offset: usize, message: impl Display) -> Self {
        Self::new(ReadErrorKind::Malformed, message).at(offset)
    }

    #[cold]
    pub(crate) fn unsupported(offset: usize, message: impl Display) -> Self {
        Self::new(ReadErrorKind::Unsupported, message).at(offset)
    }

    #[cold]
    pub(crate) fn limit(offset: usize, message: impl Display) -> Self {
        Self::new(ReadErrorKind::Limit, message).at(offset)
    }

    #[cold]
    pub(crate) fn unverified(offset: Option<usize>, error: mirlo_verify::Error) -> Self {
        let message = shortened(format_args!("{} (at {})", error.message(), error.place()));
        Self(Box::new(ReadFailure { kind: ReadErrorKind::Invalid, offset, message, broken_rule: Some(error) }))
    }

    /// Sets the offset, unless a more exact one is known already.
    #[must_use]
    pub fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Makes the offset one in a larger file, in which the bytecode begins at `start`.
    #[doc(hidden)]
    #[must_use]
    pub fn shifted(mut self, start: usize) -> Self {
        self.0.offset = self.0.offset.map(|offset| offset + start);
        self
    }
}

impl From<mirlo_verify::Error> for ReadError {
    fn from(error: mirlo_verify::Error) -> Self {
        Self::unverified(None, error)
    }
}

impl From<mirlo_core::Error> for ReadError {
    #[cold]
    fn from(error: mirlo_core::Error) -> Self {
        let is_limit = error.kind() == mirlo_core::ErrorKind::Limit;
        Self::new(if is_limit { ReadErrorKind::Limit } else { ReadErrorKind::Invalid }, error)
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.offset() {
            write!(f, "offset {offset:#x}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for ReadError {}

/// Returns a [`ReadErrorKind::Malformed`] error at the offset, with the message, unless the condition holds.
macro_rules! require {
    ($offset:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::ReadError::malformed($offset, format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

/// Why an op was not written. Unless its output failed, nothing was.
#[derive(Debug)]
pub struct WriteError(Box<WriteFailure>);

#[derive(Debug)]
enum WriteFailure {
    Refusal(WriteErrorKind, String),
    Io(io::Error),
}

/// The cause of a [`WriteError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteErrorKind {
    /// The format, or the version that was asked for, cannot hold something without changing its meaning.
    Unsupported,
    /// One of the [limits](mirlo_core::limits) was passed.
    Limit,
    /// The output failed.
    Io,
}

impl WriteError {
    /// A refusal to write something, as by a [`DialectCodec`](crate::DialectCodec).
    #[cold]
    pub fn unsupported(message: impl Display) -> Self {
        Self(Box::new(WriteFailure::Refusal(WriteErrorKind::Unsupported, shortened(message))))
    }

    /// The cause.
    pub fn kind(&self) -> WriteErrorKind {
        match *self.0 {
            WriteFailure::Refusal(kind, _) => kind,
            WriteFailure::Io(_) => WriteErrorKind::Io,
        }
    }

    /// The output's own error, if it failed, or else this one again.
    pub fn into_io_error(self) -> Result<io::Error, Self> {
        match *self.0 {
            WriteFailure::Io(error) => Ok(error),
            WriteFailure::Refusal(..) => Err(self),
        }
    }

    #[cold]
    pub(crate) fn limit(message: impl Display) -> Self {
        Self(Box::new(WriteFailure::Refusal(WriteErrorKind::Limit, shortened(message))))
    }
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self(Box::new(WriteFailure::Io(error)))
    }
}

impl Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            WriteFailure::Refusal(_, message) => f.write_str(message),
            WriteFailure::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for WriteError {}

/// A message quotes names from the input, and those can be of any length.
fn shortened(message: impl Display) -> String {
    const KEPT: usize = 500;
    let mut text = message.to_string();
    if text.len() > 3 * KEPT {
        text.replace_range(text.floor_char_boundary(KEPT)..text.floor_char_boundary(text.len() - KEPT), "...");
    }
    text
}

#[test]
fn errors_are_one_pointer_wide() {
    assert_eq!(size_of::<Result<(), ReadError>>(), size_of::<usize>());
    assert_eq!(size_of::<Result<(), WriteError>>(), size_of::<usize>());
}

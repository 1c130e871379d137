//! What is wrong, and where.

use std::fmt::{self, Display};

use mirlo_core::{Location, LocationRef, Op, OpRef};

/// A broken rule. It holds all its text, so it outlives the IR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Contents>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Contents {
    op: Op,
    place: Place,
    message: String,
    notes: Vec<Note>,
}

impl Error {
    /// An error at `op`, whose message is `'name' op ` and then `message`.
    #[cold]
    pub fn new<'a>(op: impl Into<OpRef<'a>>, message: impl Display) -> Self {
        let op = op.into();
        let message = format!("'{}' op {message}", op.name());
        Self(Box::new(Contents { op: op.id(), place: op.location().into(), message, notes: Vec::new() }))
    }

    /// Adds a remark about another place, such as a definition.
    #[must_use]
    pub fn with_note(mut self, location: LocationRef<'_>, message: impl Display) -> Self {
        self.0.notes.push(Note { place: location.into(), message: message.to_string() });
        self
    }

    /// The op at fault.
    pub fn op(&self) -> Op {
        self.0.op
    }

    /// That op's location.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What is wrong, beginning with the op's name.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Remarks about other places.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: error: {}", self.place(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{}: note: {}", note.place, note.message))
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] at the op, with the formatted message, unless the condition holds.
///
/// `require!(op, count == 2, "needs two sizes, but has {count}")`
#[macro_export]
macro_rules! require {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::new($op, format_args!($($message)+)));
        }
    };
}

/// A remark that helps to understand an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    place: Place,
    message: String,
}

impl Note {
    /// What the remark is about.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The remark.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// A location, and what it takes to show it when the IR is gone. `Display` shows it as a [`LocationRef`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    location: Location,
    text: String,
    line_and_column: Option<(u32, u32)>,
}

impl Place {
    /// The location, in the IR that was verified.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The start of the location's [place in a file](LocationRef::file_range), if it has one.
    pub fn line_and_column(&self) -> Option<(u32, u32)> {
        self.line_and_column
    }
}

impl From<LocationRef<'_>> for Place {
    fn from(location: LocationRef<'_>) -> Self {
        let line_and_column = location.file_range().map(|range| (range.line, range.column));
        Self { location: location.id(), text: location.to_string(), line_and_column }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

//! Why a pass or a driver gave up.

use std::fmt::{self, Display};

use mirlo_core::{Op, OpRef};
use mirlo_verify::Place;

use crate::Decline;

/// The reason that a pass, a [`Driver`](crate::Driver) or a [`Conversion`](crate::Conversion) failed.
///
/// `Display` shows the message alone. As a `mirlo::Error` it also shows the place and the notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(Box<Contents>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Contents {
    message: String,
    place: Option<Place>,
    notes: Vec<Failure>,
    leftovers: Vec<Leftover>,
}

impl Failure {
    /// A failure that is no single op's fault.
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self(Box::new(Contents { message: message.to_string(), ..Contents::default() }))
    }

    /// A failure at `op`, whose message is `'name' op ` and then `message`.
    #[cold]
    pub fn of<'a>(op: impl Into<OpRef<'a>>, message: impl Display) -> Self {
        let op = op.into();
        Self::new(format_args!("'{}' op {message}", op.name())).at(op.location())
    }

    /// Sets where the op at fault is.
    #[must_use]
    pub fn at(mut self, place: impl Into<Place>) -> Self {
        self.0.place = Some(place.into());
        self
    }

    /// Adds a remark, which may have a place of its own.
    #[must_use]
    pub fn with_note(mut self, note: Self) -> Self {
        self.0.notes.push(note);
        self
    }

    pub(crate) fn leaving(mut self, leftovers: Vec<Leftover>) -> Self {
        self.0.leftovers = leftovers;
        self
    }

    /// What is wrong, without its place and its notes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the op at fault is, if an op is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The remarks.
    pub fn notes(&self) -> &[Self] {
        &self.0.notes
    }

    /// Every op that a conversion could not make legal, in the order of the text.
    pub fn leftovers(&self) -> &[Leftover] {
        &self.0.leftovers
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Failure {}

impl From<mirlo_core::Error> for Failure {
    fn from(error: mirlo_core::Error) -> Self {
        Self::new(error)
    }
}

impl From<mirlo_define::Error> for Failure {
    fn from(error: mirlo_define::Error) -> Self {
        Self::new(error)
    }
}

/// An op that a conversion could not make legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leftover {
    /// The op, which is still in the IR.
    pub op: Op,
    /// The name of each pattern that was tried on it, with its reason for declining.
    pub declines: Vec<(&'static str, Decline)>,
}

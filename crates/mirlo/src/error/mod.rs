//! The one error of this crate, and how it reads.

mod excerpt;
mod from;
mod make;
mod source;

use std::fmt::{self, Display};
use std::io;

use self::excerpt::Excerpt;
pub(crate) use self::source::Source;

/// Why a module was not opened, changed or written.
///
/// It shows as a compiler's error does, on several lines and in less than 64 KiB, whatever the input held:
///
/// ```
/// let error = mirlo::Module::parse(r#""my.op"(%x) : (i1) -> ()"#).unwrap_err();
/// assert_eq!(error.line_and_column(), Some((1, 9)));
/// assert!(error.to_string().starts_with("<input>:1:9: error: "));
/// assert!(error.to_string().ends_with("\n\"my.op\"(%x) : (i1) -> ()\n        ^"));
/// ```
///
/// For a binary file it is `model.mlirbc: error: offset 0x1a4: ...`. `Debug` shows the same, for `main` and `unwrap`.
#[derive(Clone)]
pub struct Error(Box<Contents>);

#[derive(Clone)]
struct Contents {
    kind: ErrorKind,
    headline: Remark,
    notes: Vec<Remark>,
    line_and_column: Option<(u32, u32)>,
    offset: Option<usize>,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a stream failed.
    Io(io::ErrorKind),
    /// The input is in no format that mirlo can read, or is damaged.
    Unreadable,
    /// The IR breaks one of MLIR's rules, or an edit would make it.
    Invalid,
    /// The IR cannot be written in the form that was asked for.
    Unwritable,
    /// There is no such pass, it has no such option, or the text of a pipeline is malformed.
    UnknownPass,
    /// The IR is valid, but a pass or a conversion cannot do with it what was asked.
    Refused,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without its place, its source line and its notes.
    pub fn message(&self) -> &str {
        &self.0.headline.message
    }

    /// Where it is wrong, in a text. Both count from 1, and the column in bytes.
    pub fn line_and_column(&self) -> Option<(u32, u32)> {
        self.0.line_and_column
    }

    /// Where it is wrong, in a binary file.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    #[cold]
    fn new(kind: ErrorKind, headline: Remark) -> Self {
        Self(Box::new(Contents { kind, headline, notes: Vec::new(), line_and_column: None, offset: None }))
    }

    fn with_notes(mut self, notes: impl IntoIterator<Item = Remark>) -> Self {
        const MOST_NOTES: usize = 10;
        self.0.notes.extend(notes.into_iter().take(MOST_NOTES - self.0.notes.len()));
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.offset().map(|offset| format!("offset {offset:#x}: ")).unwrap_or_default();
        self.0.headline.show(f, format_args!("error: {offset}"))?;
        self.0.notes.iter().try_for_each(|note| f.write_str("\n").and_then(|()| note.show(f, "note: ")))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// A message, with the place that it is about and the source line there, as far as those are known.
#[derive(Clone)]
struct Remark {
    place: Option<String>,
    message: String,
    excerpt: Option<Excerpt>,
}

impl Remark {
    fn new(message: impl Display) -> Self {
        Self { place: None, message: shortened(message), excerpt: None }
    }

    fn at(place: impl Display, message: impl Display) -> Self {
        Self { place: Some(shortened(place)), ..Self::new(message) }
    }

    fn show(&self, f: &mut fmt::Formatter<'_>, label: impl Display) -> fmt::Result {
        self.place.iter().try_for_each(|place| write!(f, "{place}: "))?;
        write!(f, "{label}{}", self.message)?;
        self.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))
    }
}

/// Names from the input can be of any length. What is said about one comes before or after it, so the middle goes.
fn shortened(text: impl Display) -> String {
    const KEPT: usize = 700;
    let mut text = text.to_string();
    if text.len() > 3 * KEPT {
        text.replace_range(text.floor_char_boundary(KEPT)..text.floor_char_boundary(text.len() - KEPT), "...");
    }
    text
}

//! Turning the errors of the other crates into this one's.

use std::fmt::Display;
use std::io;
use std::path::Path;

use mirlo_bytecode::{ReadError, ReadErrorKind, WriteError};
use mirlo_core::Escaped;
use mirlo_text::PrintError;
use mirlo_verify::Place;

use super::{Error, ErrorKind, Excerpt, Remark};
use crate::open::Source;

impl Error {
    /// The error for a file that could not be read.
    pub fn reading(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::from(error).reworded("cannot read").in_file(path)
    }

    /// The error for a file that could not be written.
    pub fn writing(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::from(error).reworded("cannot write").in_file(path)
    }

    /// Names the file that the error is about, unless it has a place already.
    #[must_use]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        self.in_named(path.as_ref().as_os_str().as_encoded_bytes())
    }

    pub(crate) fn in_named(mut self, file_name: &[u8]) -> Self {
        self.0.headline.place.get_or_insert_with(|| super::shortened(Escaped(file_name)));
        self
    }

    pub(crate) fn unparsed(source: &Source<'_>, position: (u32, u32), message: &str) -> Self {
        Self::new(ErrorKind::Unreadable, source.remark(Some(position), message)).with_position(Some(position))
    }

    #[cfg(feature = "tablegen")]
    pub(crate) fn unimported(source: &Source<'_>, error: &mirlo_tablegen::Error) -> Self {
        Self::new(ErrorKind::Unreadable, source.remark(error.line_and_column, error))
            .with_position(error.line_and_column)
    }

    /// `error` is from IR whose locations are the places in `source`. The op at fault had the location `own`.
    pub(crate) fn invalid_in(source: &Source<'_>, error: &mirlo_verify::Error, own: &Place) -> Self {
        let (position, notes) = (error.place().line_and_column(), error.notes().iter());
        let is_news = own.line_and_column().is_some() && own.to_string() != error.place().to_string();
        Self::new(ErrorKind::Invalid, source.remark(position, error.message()))
            .with_position(position)
            .with_notes(notes.map(|note| source.remark(note.place().line_and_column(), note.message())))
            .with_notes(is_news.then(|| Remark::at(own, OWN_LOCATION)))
    }

    pub(crate) fn refused(place: Option<&Place>, message: impl Display) -> Self {
        let remark = place.map_or_else(|| Remark::new(&message), |place| located(place, &message.to_string()));
        Self::new(ErrorKind::Refused, remark).with_position(place.and_then(Place::line_and_column))
    }

    #[cfg(feature = "stablehlo")]
    pub(crate) fn noting(self, note: impl Display) -> Self {
        self.with_notes([Remark::new(note)])
    }

    #[cfg(any(feature = "spirv", feature = "weights"))]
    pub(crate) fn unreadable(message: impl Display) -> Self {
        Self::new(ErrorKind::Unreadable, Remark::new(message))
    }

    #[cfg(any(feature = "spirv", feature = "stablehlo", feature = "weights"))]
    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    fn with_position(mut self, line_and_column: Option<(u32, u32)>) -> Self {
        self.0.line_and_column = line_and_column;
        self
    }

    fn reworded(mut self, prefix: &str) -> Self {
        self.0.headline.message.insert_str(0, &format!("{prefix}: "));
        self
    }
}

const OWN_LOCATION: &str = "this is the location that the op carries";

impl Source<'_> {
    fn remark(&self, position: Option<(u32, u32)>, message: impl Display) -> Remark {
        let Some((line, column)) = position else { return Remark::at(Escaped(self.file_name), message) };
        let excerpt = self.offset_of(line, column).map(|offset| Excerpt::new(self.text, offset));
        Remark { excerpt, ..Remark::at(format_args!("{}:{line}:{column}", Escaped(self.file_name)), message) }
    }
}

/// A remark at a location of the IR, which has no place if that is not in a file.
fn located(place: &Place, message: &str) -> Remark {
    place.line_and_column().map_or_else(|| Remark::new(message), |_| Remark::at(place, message))
}

/// The notes that have somewhere to point to.
fn located_notes(error: &mirlo_verify::Error) -> impl Iterator<Item = Remark> {
    error.notes().iter().map(|note| located(note.place(), note.message())).filter(|note| note.place.is_some())
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), Remark::new(error))
    }
}

impl From<mirlo_core::Error> for Error {
    fn from(error: mirlo_core::Error) -> Self {
        Self::new(ErrorKind::Invalid, Remark::new(error))
    }
}

impl From<mirlo_define::Error> for Error {
    fn from(error: mirlo_define::Error) -> Self {
        Self::new(ErrorKind::Invalid, Remark::new(error))
    }
}

impl From<mirlo_verify::Error> for Error {
    fn from(error: mirlo_verify::Error) -> Self {
        Self::new(ErrorKind::Invalid, located(error.place(), error.message()))
            .with_position(error.place().line_and_column())
            .with_notes(located_notes(&error))
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let kind = if error.kind() == ReadErrorKind::Invalid { ErrorKind::Invalid } else { ErrorKind::Unreadable };
        let mut converted = match error.verify_error() {
            Some(broken) => Self::new(kind, Remark::new(broken.message()))
                .with_notes(broken.place().line_and_column().map(|_| Remark::at(broken.place(), OWN_LOCATION)))
                .with_notes(located_notes(broken)),
            None => Self::new(kind, Remark::new(error.message())),
        };
        converted.0.offset = error.offset();
        converted
    }
}

#[cfg(feature = "spirv")]
impl From<mirlo_spirv::ReadError> for Error {
    fn from(error: mirlo_spirv::ReadError) -> Self {
        let mut converted = Self::unreadable(&error);
        converted.0.offset = Some(error.word() * size_of::<u32>());
        converted
    }
}

impl From<PrintError> for Error {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Io(error) => Self::from(error).reworded("cannot write"),
            refusal => Self::new(ErrorKind::Unwritable, Remark::new(refusal)),
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error.into_io_error() {
            Ok(error) => Self::from(error).reworded("cannot write"),
            Err(refusal) => Self::new(ErrorKind::Unwritable, Remark::new(refusal)),
        }
    }
}

#[cfg(feature = "transform")]
impl From<mirlo_transform::Error> for Error {
    fn from(error: mirlo_transform::Error) -> Self {
        let remark = Remark::new(&error);
        match error {
            mirlo_transform::Error::Invalid { source, .. } => Self::from(source).with_notes([remark]),
            mirlo_transform::Error::Failed { source, .. } => Self::from(source).with_notes([remark]),
            _ => Self::new(ErrorKind::UnknownPass, remark),
        }
    }
}

#[cfg(feature = "stablehlo")]
impl From<crate::artifact::Error> for Error {
    fn from(error: crate::artifact::Error) -> Self {
        if let crate::artifact::Error::Write(error) = error {
            return error.into();
        }
        Self::refused(error.place(), &error).of_kind(ErrorKind::Unwritable)
    }
}

#[cfg(feature = "transform")]
impl From<mirlo_transform::Failure> for Error {
    fn from(failure: mirlo_transform::Failure) -> Self {
        let notes = failure.notes().iter().map(|note| Self::refused(note.place(), note).0.headline);
        Self::refused(failure.place(), &failure).with_notes(notes)
    }
}

#[cfg(feature = "retarget")]
impl From<mirlo_retarget::Error> for Error {
    fn from(error: mirlo_retarget::Error) -> Self {
        match error {
            mirlo_retarget::Error::Write(error) => error.into(),
            mirlo_retarget::Error::Refused { ref place, .. } => Self::refused(Some(place), &error),
            _ => Self::refused(None, error),
        }
    }
}

#[cfg(feature = "serde")]
impl From<mirlo_serde::Error> for Error {
    fn from(error: mirlo_serde::Error) -> Self {
        Self::refused(error.place(), &error)
    }
}

#[cfg(feature = "runtime")]
impl From<mirlo_runtime::Error> for Error {
    fn from(error: mirlo_runtime::Error) -> Self {
        Self::refused(None, error)
    }
}

#[cfg(feature = "runtime")]
impl From<mirlo_runtime::LookupError> for Error {
    fn from(error: mirlo_runtime::LookupError) -> Self {
        Self::refused(None, error)
    }
}

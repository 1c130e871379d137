//! Making errors, and giving them their places.

use std::fmt::Display;
use std::io;
use std::path::Path;

use mirlo_core::Escaped;
use mirlo_verify::Place;

use super::{Error, ErrorKind, Remark, Source};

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
        Self::new(ErrorKind::Unreadable, source.remark(error.line_and_column(), error))
            .with_position(error.line_and_column())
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

    pub(super) fn with_position(mut self, line_and_column: Option<(u32, u32)>) -> Self {
        self.0.line_and_column = line_and_column;
        self
    }

    pub(super) fn reworded(mut self, prefix: &str) -> Self {
        self.0.headline.message.insert_str(0, &format!("{prefix}: "));
        self
    }
}

pub(super) const OWN_LOCATION: &str = "this is the location that the op carries";

/// A remark at a location of the IR, which has no place if that is not in a file.
pub(super) fn located(place: &Place, message: &str) -> Remark {
    place.line_and_column().map_or_else(|| Remark::new(message), |_| Remark::at(place, message))
}

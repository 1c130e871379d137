//! Turning the errors of the other crates into this one's.

use std::io;

use mirlo_bytecode::{ReadError, ReadErrorKind, WriteError};
use mirlo_text::{ParseError, PrintError};

use super::make::{OWN_LOCATION, located};
use super::{Error, ErrorKind, Remark};
use crate::open::UNNAMED;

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

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        in_unknown_text((error.line(), error.column()), error.message())
    }
}

impl From<mirlo_define::DefinitionError> for Error {
    fn from(error: mirlo_define::DefinitionError) -> Self {
        in_unknown_text((error.line(), error.column()), error.message())
    }
}

fn in_unknown_text((line, column): (u32, u32), message: &str) -> Error {
    let remark = Remark::at(format_args!("{}:{line}:{column}", mirlo_core::Escaped(UNNAMED)), message);
    Error::new(ErrorKind::Unreadable, remark).with_position(Some((line, column)))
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

#[cfg(feature = "generate")]
impl From<mirlo_generate::Error> for Error {
    fn from(error: mirlo_generate::Error) -> Self {
        let mut converted = Self::new(ErrorKind::Unreadable, Remark::new(error));
        if let mirlo_generate::Error::BrokenFraming { offset, .. } = error {
            converted.0.offset = Some(offset);
        }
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
impl From<mirlo_transform::PipelineError> for Error {
    fn from(error: mirlo_transform::PipelineError) -> Self {
        let remark = Remark::new(&error);
        match error {
            mirlo_transform::PipelineError::Invalid { source, .. } => Self::from(source).with_notes([remark]),
            mirlo_transform::PipelineError::Failed { source, .. } => Self::from(source).with_notes([remark]),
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
impl From<mirlo_runtime::SignatureError> for Error {
    fn from(error: mirlo_runtime::SignatureError) -> Self {
        Self::refused(None, error)
    }
}

#[cfg(feature = "runtime")]
impl From<mirlo_runtime::LookupError> for Error {
    fn from(error: mirlo_runtime::LookupError) -> Self {
        Self::refused(None, error)
    }
}

#[cfg(feature = "runtime")]
impl From<mirlo_runtime::Mismatch> for Error {
    fn from(error: mirlo_runtime::Mismatch) -> Self {
        Self::refused(None, error)
    }
}

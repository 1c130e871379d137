//! The least that an artifact has to offer a module.

use mirlo_bytecode::WriteError;
use mirlo_core::Ir;

use super::{Error, Version, refuse_ranges};
use crate::vhlo::{self, Others};

/// What it takes to [write](super::write) a module as an artifact.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The oldest version that can hold its ops, types and attributes.
    pub version: Version,
    /// What an older version lacks, unless there is none older.
    pub culprit: Option<String>,
    /// The oldest version that can also hold its locations.
    pub version_with_locations: Version,
    /// Whether [other dialects](super::WriteOptions::allow_other_dialects) must be allowed.
    pub other_dialects: bool,
}

impl Needs {
    /// The needs of the module at the root of `ir`. Its dense data are not read.
    ///
    /// # Errors
    /// If no artifact can hold it, or undecoded bytecode ties it to the version of its file.
    pub fn of(ir: &Ir) -> Result<Self, Error> {
        if ir.root().find_undecoded().is_some() {
            return Err(
                WriteError::unsupported("it holds undecoded bytecode, so it can only be written as it came").into()
            );
        }
        let (lowered, other_dialects) = match vhlo::lower(ir, Version::OLDEST, Others::Refused) {
            Err(Error::OtherDialect { .. }) => (vhlo::lower(ir, Version::OLDEST, Others::Allowed), true),
            lowered => (lowered, false),
        };
        let (version, culprit) = match lowered {
            Err(Error::TooYoung { needs, culprit, .. }) => (needs, Some(culprit)),
            lowered => lowered.map(|_| (Version::OLDEST, None))?,
        };
        let version_with_locations = match refuse_ranges(ir, version) {
            Err(Error::RangeLocation { needs, .. }) => needs,
            _ => version,
        };
        Ok(Self { version, culprit, version_with_locations, other_dialects })
    }
}

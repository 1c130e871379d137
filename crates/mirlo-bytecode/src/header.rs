//! What a file says about its own form.

use std::collections::BTreeMap;

use crate::file::Cursor;
use crate::releases::Origin;
use crate::write::Output;

/// The form that a file had. [`WriteOptions::like`](crate::WriteOptions::like) writes in that form again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub(crate) version: u32,
    pub(crate) producer: Vec<u8>,
    pub(crate) dialect_versions: BTreeMap<Vec<u8>, DialectVersion>,
}

impl Header {
    /// The version of the format.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What wrote the file, such as `MLIR22.1.8`.
    pub fn producer(&self) -> &[u8] {
        &self.producer
    }

    /// The release of MLIR that the producer names, or the nearest whose layouts mirlo knows.
    pub fn release(&self) -> Option<u32> {
        Some(Origin::of(&self.producer)).filter(|&origin| origin != Origin::UNTOLD).map(|origin| origin.nearest)
    }

    /// The dialects that have a version, by name. One that was [upgraded](crate::DialectCodec::upgrade) has the
    /// version that its ops are at now.
    pub fn dialect_versions(&self) -> impl ExactSizeIterator<Item = (&[u8], &DialectVersion)> + Clone {
        self.dialect_versions.iter().map(|(name, version)| (name.as_slice(), version))
    }
}

/// The version of a dialect. To the format it is a few bytes, and most dialects put a list of numbers there.
///
/// ```
/// # use mirlo_bytecode::DialectVersion;
/// assert_eq!(DialectVersion::from_numbers(&[2, 300]).numbers(), Some(vec![2, 300]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialectVersion(Vec<u8>);

impl DialectVersion {
    /// A version that is a list of varints, such as a major and a minor number.
    pub fn from_numbers(numbers: &[u64]) -> Self {
        let mut out = Output::default();
        numbers.iter().for_each(|&number| out.varint(number));
        Self(out.into_bytes())
    }

    /// A version in any encoding.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(bytes.into())
    }

    /// The numbers, if it is a list of varints.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        let mut cursor = Cursor::new(&self.0, 0..self.0.len());
        std::iter::from_fn(|| (!cursor.is_empty()).then(|| cursor.varint("a number").ok())).collect()
    }

    /// The bytes that a file holds.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

//! The low level: a file's sections and tables, with nothing in them decoded.

mod cursor;
mod ops;
mod resources;
mod tables;
mod weights;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use mirlo_core::{Blob, Escaped};

pub(crate) use self::cursor::{Budget, Cursor, in_range};
pub(crate) use self::ops::{Deferred, Event, Form, OpStream, UseOrder};
pub use self::resources::ResourceEntry;
use self::resources::ResourceRow;
pub(crate) use self::tables::Entry;
use self::tables::{Dialects, Entries, Strings};
pub(crate) use self::weights::Weights;
use crate::error::require;
use crate::format::{MAGIC, since};
use crate::{DialectVersion, Header, ReadError, SectionKind, VERSION, is_bytecode};

/// A bytecode file, taken apart into its sections and tables.
///
/// This builds no IR and decodes no attribute, type or property, so it works whatever dialects and release the file
/// is from. It touches no weights.
pub struct File {
    pub(crate) bytes: Blob,
    version: u32,
    producer: Range<usize>,
    sections: Vec<Section>,
    pub(crate) strings: Strings,
    pub(crate) dialects: Dialects,
    pub(crate) entries: Entries,
    pub(crate) properties: Vec<Range<usize>>,
    pub(crate) resources: Vec<ResourceRow>,
    pub(crate) ops: Range<usize>,
}

/// One of the sections at the top of a [`File`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// What it holds.
    pub kind: SectionKind,
    /// Where its contents lie in the file, after its header and padding.
    pub range: Range<usize>,
    /// The alignment that it asks for, or 1.
    pub alignment: u32,
}

/// A dialect that a [`File`] names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DialectEntry<'a> {
    /// Its name.
    pub name: &'a [u8],
    /// The version that it was written at, if it has versions.
    pub version: Option<DialectVersion>,
}

impl File {
    /// Finds the sections, and indexes the tables.
    ///
    /// # Errors
    /// If `bytes` are not bytecode, are of a later [version](VERSION), or their sections or tables are damaged.
    pub fn new(bytes: impl Into<Blob>) -> Result<Self, ReadError> {
        Self::parse(bytes.into())
    }

    fn parse(bytes: Blob) -> Result<Self, ReadError> {
        let start = Escaped(&bytes[..bytes.len().min(MAGIC.len())]);
        require!(
            0,
            is_bytecode(&bytes),
            "expected MLIR bytecode, which starts with '{}', found '{start}'",
            Escaped(MAGIC)
        );
        let mut cursor = Cursor::new(&bytes, MAGIC.len()..bytes.len());
        let version = cursor.u32("a version")?;
        if version > VERSION {
            let message = format_args!("the file has bytecode version {version}, and the newest known is {VERSION}");
            return Err(ReadError::unsupported(MAGIC.len(), message));
        }
        let producer = cursor.until_nul("the producer")?;
        let sections = sections(&mut cursor)?;

        let optional = |kind| sections.iter().find(|section| section.kind == kind);
        let section = |kind| {
            let missing = || {
                ReadError::malformed(
                    bytes.len(),
                    format_args!("expected the section '{kind}', found the end of the file"),
                )
            };
            optional(kind).map(|section| cursor.within(section.range.clone())).ok_or_else(missing)
        };
        let budget = &mut Budget::new(bytes.len());
        let strings = Strings::parse(section(SectionKind::Strings)?)?;
        let dialects = Dialects::parse(section(SectionKind::Dialects)?, version, &strings, budget)?;
        let entries = Entries::parse(section(SectionKind::EntryOffsets)?, section(SectionKind::Entries)?, &dialects)?;
        let properties = match version {
            since::PROPERTIES.. => tables::properties(section(SectionKind::Properties)?)?,
            _ => Vec::new(),
        };
        let resources = match optional(SectionKind::ResourceOffsets).or(optional(SectionKind::Resources)) {
            Some(_) => {
                let (offsets, data) = (section(SectionKind::ResourceOffsets)?, section(SectionKind::Resources)?);
                resources::parse(&bytes, offsets, data, &strings, &dialects, budget)?
            }
            None => Vec::new(),
        };
        let ops = section(SectionKind::Ops)?.rest();
        Ok(Self { bytes, version, producer, sections, strings, dialects, entries, properties, resources, ops })
    }

    /// The version of the format.
    #[inline]
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What wrote the file, such as `MLIR22.1.8`.
    pub fn producer(&self) -> &[u8] {
        &self.bytes[self.producer.clone()]
    }

    /// The version, the producer and the dialects' versions together.
    pub fn header(&self) -> Header {
        let versions = self.dialects().filter_map(|dialect| Some((dialect.name.to_vec(), dialect.version?)));
        Header { version: self.version, producer: self.producer().to_vec(), dialect_versions: versions.collect() }
    }

    /// The sections, in the file's order.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The dialects of the file's ops, attributes, types and resources, in the file's order.
    pub fn dialects(&self) -> impl ExactSizeIterator<Item = DialectEntry<'_>> + Clone {
        self.dialects.rows.iter().map(|row| DialectEntry {
            name: &self.bytes[row.name.clone()],
            version: row.version.clone().map(|range| DialectVersion::from_bytes(&self.bytes[range])),
        })
    }

    /// Whether any attribute or type is in this dialect's own encoding, and not text.
    pub fn has_encodings_of(&self, dialect: impl AsRef<[u8]>) -> bool {
        let is_wanted = |index: usize| self.dialect_name(index) == dialect.as_ref();
        let mut entries = (0..self.entries.attr_count + self.entries.type_count).map(|index| self.entries.get(index));
        (0..self.dialects.rows.len()).any(is_wanted) && entries.any(|entry| !entry.is_text && is_wanted(entry.dialect))
    }

    /// The resources, in the file's order.
    pub fn resources(&self) -> impl ExactSizeIterator<Item = ResourceEntry<'_>> + Clone {
        self.resources.iter().map(|row| row.entry(&self.bytes))
    }

    /// How many ops of each name there are, the root included.
    ///
    /// # Errors
    /// If the section of the ops is damaged, or they nest deeper than the [limit](mirlo_core::limits::REGION_NESTING).
    pub fn op_counts(&self) -> Result<BTreeMap<Vec<u8>, u64>, ReadError> {
        let (mut stream, mut counts) = (OpStream::top(self, 0)?, vec![0; self.dialects.op_names.len()]);
        while stream.next_op()? {
            counts[stream.op.form.name] += 1;
        }
        let mut by_name = BTreeMap::new();
        for (name, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            *by_name.entry(self.op_name(name)).or_default() += count;
        }
        Ok(by_name)
    }

    #[inline]
    pub(crate) fn cursor(&self, range: Range<usize>) -> Cursor<'_> {
        Cursor::new(&self.bytes, range)
    }

    #[inline]
    pub(crate) fn string(&self, index: usize) -> &[u8] {
        &self.bytes[self.strings.range(index)]
    }

    pub(crate) fn dialect_name(&self, index: usize) -> &[u8] {
        &self.bytes[self.dialects.rows[index].name.clone()]
    }

    pub(crate) fn op_name(&self, index: usize) -> Vec<u8> {
        let row = &self.dialects.op_names[index];
        match (self.dialect_name(row.dialect), self.string(row.name)) {
            (whole, []) => whole.to_vec(),
            (dialect, name) => [dialect, b".", name].concat(),
        }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "File({} bytes, version {}, by '{}')", self.bytes.len(), self.version, Escaped(self.producer()))
    }
}

fn sections(cursor: &mut Cursor<'_>) -> Result<Vec<Section>, ReadError> {
    let mut sections = Vec::<Section>::new();
    while !cursor.is_empty() {
        let (offset, section) = (cursor.position(), cursor.section()?);
        let is_first = sections.iter().all(|earlier| earlier.kind != section.kind);
        require!(offset, is_first, "expected one section '{}', found a second", section.kind);
        sections.push(section);
    }
    Ok(sections)
}

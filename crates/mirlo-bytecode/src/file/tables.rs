//! Where each string, dialect, op name, attribute, type and set of properties lies in the file.

use std::ops::Range;

use super::{Budget, Cursor};
use crate::error::require;
use crate::format::since;
use crate::{ReadError, SectionKind};

/// Where each string starts, and then where the last ends.
pub(crate) struct Strings(Vec<usize>);

impl Strings {
    pub(super) fn parse(mut cursor: Cursor<'_>) -> Result<Self, ReadError> {
        // The lengths come in reverse, so that each string is found by stepping back from the end.
        let mut start = cursor.rest().end;
        let mut bounds = vec![start; cursor.count("strings")? + 1];
        for bound in bounds.iter_mut().rev().skip(1) {
            let (offset, len) = (cursor.position(), cursor.varint("the length of a string")?);
            let room = start.saturating_sub(cursor.position());
            require!(offset, (1..=room as u64).contains(&len), "expected a string of 1 to {room} bytes, found {len}");
            start -= len as usize;
            *bound = start;
        }
        cursor.within(cursor.position()..start).finish("the lengths of the strings")?;
        Ok(Self(bounds))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len() - 1
    }

    /// A string without its final NUL.
    #[inline]
    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        self.0[index]..self.0[index + 1] - 1
    }

    /// Reads an index, and gives that string.
    pub(super) fn read(&self, cursor: &mut Cursor<'_>) -> Result<Range<usize>, ReadError> {
        Ok(self.range(cursor.index(self.len(), "a string")?))
    }

    /// Reads an index, which has a flag only in the versions that have what it stands for.
    fn flagged(&self, cursor: &mut Cursor<'_>, has_flag: bool) -> Result<(usize, bool), ReadError> {
        match has_flag {
            true => cursor.flagged_index(self.len(), "a string"),
            false => Ok((cursor.index(self.len(), "a string")?, false)),
        }
    }
}

pub(crate) struct Dialects {
    pub(crate) rows: Vec<DialectRow>,
    pub(crate) op_names: Vec<OpNameRow>,
}

pub(crate) struct DialectRow {
    pub(crate) name: Range<usize>,
    pub(crate) version: Option<Range<usize>>,
}

pub(crate) struct OpNameRow {
    pub(crate) dialect: usize,
    /// The string that follows the dot. If it is empty, there is no dot either.
    pub(super) name: usize,
    /// Whether the writer knew the op, and so stored its properties by its layout.
    pub(crate) was_registered: bool,
}

impl Dialects {
    pub(super) fn parse(
        mut cursor: Cursor<'_>,
        version: u32,
        strings: &Strings,
        budget: &mut Budget,
    ) -> Result<Self, ReadError> {
        let (mut rows, mut op_names) = (Vec::new(), Vec::new());
        for _ in 0..cursor.count("dialects")? {
            let (name, is_versioned) = strings.flagged(&mut cursor, version >= since::DIALECT_VERSIONS)?;
            budget.spend(cursor.position(), strings.range(name).len())?;
            let version = is_versioned.then(|| cursor.nested_section(SectionKind::DialectVersion)).transpose()?;
            rows.push(DialectRow { name: strings.range(name), version });
        }
        if version >= since::OP_NAME_COUNT {
            op_names.reserve(cursor.count("op names")?);
        }
        while !cursor.is_empty() {
            let dialect = cursor.index(rows.len(), "a dialect")?;
            for _ in 0..cursor.count("op names")? {
                let (name, was_registered) = strings.flagged(&mut cursor, version >= since::PROPERTIES)?;
                budget.spend(cursor.position(), rows[dialect].name.len() + strings.range(name).len())?;
                op_names.push(OpNameRow { dialect, name, was_registered });
            }
        }
        Ok(Self { rows, op_names })
    }
}

/// The attributes, and after them the types, in one numbering.
pub(crate) struct Entries {
    pub(crate) attr_count: usize,
    pub(crate) type_count: usize,
    start: usize,
    rows: Vec<EntryRow>,
}

struct EntryRow {
    end: usize,
    dialect: u32,
    is_text: bool,
}

/// An attribute or a type.
pub(crate) struct Entry {
    pub(crate) range: Range<usize>,
    pub(crate) dialect: usize,
    /// Whether it is text, and not in its dialect's own encoding.
    pub(crate) is_text: bool,
}

impl Entries {
    pub(super) fn parse(mut sizes: Cursor<'_>, mut data: Cursor<'_>, dialects: &Dialects) -> Result<Self, ReadError> {
        let (attr_count, type_count) = (sizes.count("attributes")?, sizes.count("types")?);
        let (start, total) = (data.position(), attr_count + type_count);
        let mut rows = Vec::with_capacity(total);
        while rows.len() < total {
            let dialect = sizes.index(dialects.rows.len().min(u32::MAX as usize), "a dialect")? as u32;
            let (offset, count, left) = (sizes.position(), sizes.count("entries")?, total - rows.len());
            require!(offset, count <= left, "expected at most {left} more attributes and types, found {count}");
            for _ in 0..count {
                let (len, is_custom) = sizes.flagged("the size of an attribute or type")?;
                rows.push(EntryRow { end: data.skip(len, "an attribute or type")?.end, dialect, is_text: !is_custom });
            }
        }
        sizes.finish("the sizes of attributes and types")?;
        Ok(Self { attr_count, type_count, start, rows })
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Entry {
        let EntryRow { end, dialect, is_text } = self.rows[index];
        let start = index.checked_sub(1).map_or(self.start, |previous| self.rows[previous].end);
        Entry { range: start..end, dialect: dialect as usize, is_text }
    }
}

pub(super) fn properties(mut cursor: Cursor<'_>) -> Result<Vec<Range<usize>>, ReadError> {
    let count = if cursor.is_empty() { 0 } else { cursor.count("sets of properties")? };
    let rows = (0..count).map(|_| cursor.sized("a set of properties")).collect::<Result<_, _>>()?;
    cursor.finish("the properties")?;
    Ok(rows)
}

//! Which index each string, dialect, op name, attribute, type and resource has in the file.

use std::cmp::Reverse;
use std::sync::Arc;

use mirlo_core::{Attr, Handle, Ir, Name, OpName, OpNameRef, Resource, ResourceOwner, SideTable, Type};
use rustc_hash::FxHashMap;

use super::resources::Resources;
use super::{Output, WriteOptions};
use crate::codec::codec_of;
use crate::format::since;
use crate::releases::{History, Origin};
use crate::source::Source;
use crate::{DialectCodec, DialectVersion, SectionKind, WriteError};

pub(super) struct Tables {
    pub(super) options: WriteOptions,
    /// What the producer says of the release that is to read the file.
    pub(super) origin: Origin,
    pub(super) history: Option<History>,
    pub(super) strings: Strings,
    pub(super) dialects: Vec<DialectRow>,
    dialect_indices: FxHashMap<Name, u32>,
    pub(super) op_names: Ranked<OpName>,
    pub(super) attrs: Ranked<Attr>,
    pub(super) types: Ranked<Type>,
    pub(super) resources: Resources,
    /// The layout that stands for none, by rank.
    pub(super) identity_maps: FxHashMap<usize, Attr>,
    /// How many bytes were spent on nothing but the signs of wide integers.
    pub(super) sign_bytes: u64,
    /// The file whose rows are [pinned](Self::pin), and the index here of each of its dialects.
    pub(super) source: Option<Arc<Source>>,
    pub(super) pinned_dialects: Vec<u32>,
}

pub(super) struct DialectRow {
    name: Name,
    pub(super) version: Option<DialectVersion>,
    pub(super) codec: Option<Arc<dyn DialectCodec>>,
}

/// The index of the builtin dialect, which every file has for its locations.
pub(super) const BUILTIN: u32 = 0;

impl Tables {
    pub(super) fn new(ir: &Ir, options: &WriteOptions, pinned: &[Resource]) -> Self {
        let (strings, dialects, dialect_indices, op_names, attrs, types, identity_maps) = Default::default();
        let (options, resources) = (options.clone(), Resources::new(ir, pinned));
        let mut tables = Self {
            origin: Origin::of(&options.producer),
            history: History::of(ir.registry()),
            options,
            strings,
            dialects,
            dialect_indices,
            op_names,
            attrs,
            types,
            resources,
            identity_maps,
            sign_bytes: 0,
            source: None,
            pinned_dialects: Vec::new(),
        };
        tables.dialect(ir, Name::BUILTIN);
        for resource in ir.resources() {
            if let ResourceOwner::Dialect(owner) = resource.owner() {
                tables.dialect(ir, owner);
            }
        }
        tables
    }

    pub(super) fn dialect(&mut self, ir: &Ir, name: Name) -> u32 {
        *self.dialect_indices.entry(name).or_insert_with(|| {
            let codec = codec_of(ir.registry(), &ir.at(name));
            let asked = self.options.dialect_versions.get(&*ir.at(name)).cloned();
            let version = asked.or_else(|| codec.as_ref()?.version());
            self.dialects.push(DialectRow { name, version, codec });
            self.dialects.len() as u32 - 1
        })
    }

    /// Whether the file says that the properties of such ops are stored by a layout.
    pub(super) fn is_registered(&self, op: OpNameRef<'_>) -> bool {
        let was = |source: &Arc<Source>| op.ir().find_name(op).is_some_and(|name| source.registered.contains(&name));
        // A generic op has the layout of its name, whichever release the file is for.
        let is_listed = self.history.as_ref().is_some_and(|history| match history.op(&op) {
            Some(_) => self.origin.is_other() || op.is_generic(),
            None => op.is_generic() && history.has_dialect(&op.dialect()) && super::releases::own_layout(op).is_some(),
        });
        op.definition().is_some() || is_listed || self.source.as_ref().is_some_and(was)
    }

    pub(super) fn rank(&mut self) {
        self.op_names.rank();
        self.attrs.rank();
        self.types.rank();
    }

    pub(super) fn dialect_section(&mut self, ir: &Ir) -> Result<Output, WriteError> {
        let (mut out, version) = (Output::default(), self.options.version);
        out.count(self.dialects.len());
        for row in &self.dialects {
            let name = self.strings.name(ir, row.name);
            match version {
                since::DIALECT_VERSIONS.. => out.flagged(name, row.version.is_some()),
                _ if row.version.is_none() => out.varint(name),
                _ => {
                    return Err(WriteError::unsupported(format_args!(
                        "bytecode version 0 cannot hold the version of the dialect '{}': write version 1 or later",
                        ir.at(row.name)
                    )));
                }
            }
            if let Some(version) = &row.version {
                let start = out.len();
                out.bytes(version.as_bytes());
                out.enclose(start, SectionKind::DialectVersion);
            }
        }
        if version >= since::OP_NAME_COUNT {
            out.count(self.op_names.rows.len());
        }
        for group in self.op_names.rows.chunk_by(Row::shares_dialect) {
            out.varint(group[0].dialect);
            out.count(group.len());
            for op in group.iter().map(|row| ir.at(row.key)) {
                let name = self.strings.other(ir, op.without_dialect());
                match version {
                    since::PROPERTIES.. => out.flagged(name, self.is_registered(op)),
                    _ => out.varint(name),
                }
            }
        }
        Ok(out)
    }
}

/// A table whose rows are first counted, and then ranked by their counts.
#[derive(Clone)]
pub(super) struct Ranked<K> {
    /// Before ranking, how often each key is used. After it, one more than its index.
    numbers: SideTable<K, u32>,
    pub(super) rows: Vec<Row<K>>,
    /// How many pinned rows come before `rows`, and the keys that those stand for.
    pub(super) pinned_len: u32,
    pinned: Vec<(K, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<K> {
    pub(super) key: K,
    pub(super) dialect: u32,
}

impl<K> Row<K> {
    pub(super) fn shares_dialect(&self, other: &Self) -> bool {
        self.dialect == other.dialect
    }
}

impl<K> Default for Ranked<K> {
    fn default() -> Self {
        Self { numbers: SideTable::default(), rows: Vec::new(), pinned_len: 0, pinned: Vec::new() }
    }
}

impl<K: Handle> Ranked<K> {
    /// Counts uses of `key`. A new row is taken to be builtin until it is told otherwise.
    #[inline]
    pub(super) fn count(&mut self, key: K, uses: u32) {
        let number = &mut self.numbers[key];
        if *number == 0 {
            self.rows.push(Row { key, dialect: BUILTIN });
        }
        *number = number.saturating_add(uses);
    }

    /// Gives `key` the index of a pinned row, unless it has that of another.
    pub(super) fn pin(&mut self, key: K, index: u32) {
        if !self.contains(key) {
            self.numbers[key] = 1;
            self.pinned.push((key, index));
        }
    }

    /// Gives a key that is ranked the index of a pinned row. Its own row stays until [the gaps close](Self::close_gaps).
    pub(super) fn move_to_pinned(&mut self, key: K, index: u32) {
        self.numbers[key] = index + 1;
    }

    pub(super) fn close_gaps(&mut self) {
        self.rows.retain(|row| self.numbers[row.key] > self.pinned_len);
        self.number_rows();
    }

    fn number_rows(&mut self) {
        self.rows.iter().zip(self.pinned_len + 1..).for_each(|(row, number)| self.numbers[row.key] = number);
    }

    pub(super) fn contains(&self, key: K) -> bool {
        self.numbers[key] != 0
    }

    #[inline]
    pub(super) fn index(&self, key: K) -> u32 {
        self.numbers[key].checked_sub(1).expect("a codec must refer to the same things each time it is called")
    }

    fn rank(&mut self) {
        // Most of a large table is used just once, and needs no sorting.
        let mut rows: Vec<_> = self.rows.extract_if(.., |row| self.numbers[row.key] > 1).collect();
        rows.sort_by_key(|row| Reverse(self.numbers[row.key]));
        self.rows.splice(..0, rows);
        // Among indices of one length the order is free, and each change of dialect costs a header.
        let (mut start, mut end) = (0, 1usize << 7);
        while start < self.rows.len() {
            let (previous, len) = (self.rows[start.saturating_sub(1)].dialect, self.rows.len());
            self.rows[start..end.min(len)].sort_by_key(|row| (row.dialect != previous, row.dialect));
            (start, end) = (end, end.saturating_mul(1 << 7));
        }
        self.number_rows();
        self.pinned.drain(..).for_each(|(key, index)| self.numbers[key] = index + 1);
    }
}

/// Strings are numbered as they come, since nearly all are used once.
#[derive(Default)]
pub(super) struct Strings {
    /// One more than the index.
    names: SideTable<Name, u32>,
    /// Those that the IR has not interned as names.
    others: FxHashMap<Box<[u8]>, u32>,
    lengths: Vec<u64>,
    data: Output,
}

impl Strings {
    #[inline]
    pub(super) fn name(&mut self, ir: &Ir, name: Name) -> u32 {
        if self.names[name] == 0 {
            self.names[name] = self.add(&ir.at(name)) + 1;
        }
        self.names[name] - 1
    }

    pub(super) fn other(&mut self, ir: &Ir, bytes: &[u8]) -> u32 {
        if let Some(name) = ir.find_name(bytes) {
            return self.name(ir, name);
        }
        self.others.get(bytes).copied().unwrap_or_else(|| {
            let index = self.add(bytes);
            self.others.insert(bytes.into(), index);
            index
        })
    }

    /// Adds a string even if it is there already.
    pub(super) fn pin(&mut self, ir: &Ir, bytes: &[u8]) {
        let index = self.add(bytes);
        match ir.find_name(bytes) {
            Some(name) => self.names[name] = index + 1,
            None => drop(self.others.insert(bytes.into(), index)),
        }
    }

    #[inline]
    fn add(&mut self, bytes: &[u8]) -> u32 {
        self.data.bytes(bytes);
        self.data.byte(0);
        self.lengths.push(bytes.len() as u64 + 1);
        self.lengths.len() as u32 - 1
    }

    pub(super) fn section(self) -> Output {
        let mut out = Output::default();
        out.count(self.lengths.len());
        self.lengths.iter().rev().for_each(|&len| out.varint(len));
        out.append(self.data);
        out
    }
}

//! Writing a module that holds undecoded payloads.
//!
//! Those refer to strings, attributes, types and resources by indices that cannot be found. So every row of their
//! file's tables stays at its index with its bytes, reached or not, and what is new comes after.

use std::sync::Arc;

use mirlo_core::{Blob, Escaped, Ir, Item, OpRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Output, PRODUCER, Tables, WriteOptions, entries};
use crate::WriteError;
use crate::codec::codec_of;
use crate::source::{Source, entry_of};

/// The file whose tables `op` needs, if it needs any.
pub(super) fn source_for(op: OpRef<'_>, options: &WriteOptions) -> Option<Arc<Source>> {
    let source = Source::of(op)?;
    let header = source.file.header();
    let is_written = |dialect| options.dialect_versions.get(dialect) == header.dialect_versions.get(dialect);
    (source.versions().any(is_written) || op.find_undecoded().is_some()).then(|| source.clone())
}

/// The options with the producer and the dialects' versions of `source`, which tell what its payloads mean.
pub(super) fn options_for(op: OpRef<'_>, source: &Source, options: &WriteOptions) -> Result<WriteOptions, WriteError> {
    let own = source.file.header();
    let refusal = |change: std::fmt::Arguments<'_>| {
        let holder = match (op.find_undecoded(), source.versions().next()) {
            (Some(op), _) => format!("'{}' at {} holds undecoded bytecode", op.name(), op.location()),
            (_, dialect) => {
                format!("the version of the dialect '{}' is undecoded", Escaped(dialect.unwrap_or_default()))
            }
        };
        Err(WriteError::unsupported(format_args!("{holder}, which cannot be written {change}")))
    };
    if !source.translated.is_empty() && options.producer != own.producer {
        return refusal(format_args!("except as what its file is: '{}'", Escaped(&own.producer)));
    }
    if options.version != own.version {
        return refusal(format_args!("at version {}: keep its version {}", options.version, own.version));
    }
    if ![PRODUCER.as_bytes(), &own.producer].contains(&&*options.producer) {
        return refusal(format_args!("under another producer than its own, '{}'", Escaped(&own.producer)));
    }
    for dialect in source.file.dialects() {
        let current = || codec_of(op.ir().registry(), dialect.name)?.version().filter(|_| dialect.version.is_some());
        let wanted = options.dialect_versions.get(dialect.name).cloned().or_else(current);
        if wanted.is_some() && wanted.as_ref() != own.dialect_versions.get(dialect.name) {
            return refusal(format_args!("with another version of the dialect '{}'", Escaped(dialect.name)));
        }
    }
    let mut options = options.clone().producer(own.producer);
    options.dialect_versions.extend(own.dialect_versions);
    Ok(options)
}

impl Tables {
    /// Starts the tables, which must have no strings or entries yet, with the rows of `source`.
    pub(super) fn pin(&mut self, ir: &mut Ir, source: Arc<Source>) {
        let file = &source.file;
        for dialect in file.dialects() {
            let name = ir.name(dialect.name);
            let index = self.dialect(ir, name);
            let row = &mut self.dialects[index as usize];
            row.version.take_if(|_| !self.options.dialect_versions.contains_key(dialect.name));
            self.pinned_dialects.push(index);
        }
        (0..file.strings.len()).for_each(|index| self.strings.pin(ir, file.string(index)));
        (self.attrs.pinned_len, self.types.pinned_len) =
            (file.entries.attr_count as u32, file.entries.type_count as u32);
        for &(item, index) in &source.entries {
            match item {
                Item::Attr(attr) => self.attrs.pin(attr, index),
                Item::Type(ty) => self.types.pin(ty, index),
            }
        }
        self.source = Some(source);
    }

    /// Adds the pinned attributes, or else the pinned types, to the two sections of entries.
    pub(super) fn copy_entries(&self, are_types: bool, sizes: &mut Output, entries: &mut Output) {
        let Some(file) = self.source.as_ref().map(|source| &source.file) else { return };
        let (attrs, types) = (file.entries.attr_count, file.entries.type_count);
        let rows: Vec<_> =
            if are_types { attrs..attrs + types } else { 0..attrs }.map(|at| file.entries.get(at)).collect();
        for group in rows.chunk_by(|a, b| a.dialect == b.dialect) {
            sizes.varint(self.pinned_dialects[group[0].dialect]);
            sizes.count(group.len());
            group.iter().for_each(|row| sizes.flagged(row.range.len() as u64, !row.is_text));
        }
        if let Some((first, last)) = rows.first().zip(rows.last()) {
            entries.blob(&file.bytes.slice(first.range.start..last.range.end));
        }
    }
}

/// Finds the [translated](Source::translated) rows again, by their bytes. Without this a file would gain a copy of its
/// entries, weights included, each time that it is written. The tables must be ranked.
pub(super) fn drop_copies(ir: &Ir, tables: &mut Tables) -> Result<(), WriteError> {
    let Some(source) = tables.source.clone().filter(|source| !source.translated.is_empty()) else { return Ok(()) };
    let is_type = |item| matches!(item, Item::Type(_));
    let by_bytes = source.translated.iter().map(|&(item, index)| {
        let entry = entry_of(&source.file, item, index);
        ((is_type(item), tables.pinned_dialects[entry.dialect], source.file.bytes.slice(entry.range)), index)
    });
    let pinned: FxHashMap<_, _> = by_bytes.collect();
    let attrs = tables.attrs.rows.iter().map(|row| (Item::from(row.key), row.dialect));
    let rows: Vec<_> = attrs.chain(tables.types.rows.iter().map(|row| (row.key.into(), row.dialect))).collect();
    let dialects: FxHashMap<_, _> = rows.iter().copied().collect();
    let (mut seen, mut parts_first) = (FxHashSet::default(), Vec::new());
    rows.iter().for_each(|&(item, _)| add_parts_first(ir, item, &mut seen, &mut parts_first));
    for (item, &dialect) in parts_first.into_iter().filter_map(|item| Some((item, dialects.get(&item)?))) {
        let mut out = Output::default();
        entries::encode(ir, tables, Some(&mut out), item, dialect)?;
        match (item, pinned.get(&(is_type(item), dialect, Blob::from(out.into_bytes())))) {
            (Item::Attr(attr), Some(&index)) => tables.attrs.move_to_pinned(attr, index),
            (Item::Type(ty), Some(&index)) => tables.types.move_to_pinned(ty, index),
            (_, None) => {}
        }
    }
    tables.attrs.close_gaps();
    tables.types.close_gaps();
    Ok(())
}

fn add_parts_first(ir: &Ir, item: Item, seen: &mut FxHashSet<Item>, order: &mut Vec<Item>) {
    if seen.insert(item) {
        ir.for_each_child(item, |part| add_parts_first(ir, part, seen, order));
        order.push(item);
    }
}

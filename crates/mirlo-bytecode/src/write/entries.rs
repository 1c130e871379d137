//! Both passes over the attributes and types.

use mirlo_core::{AttrKind, AttrRef, Handle, Ir, Item, TypeKind};
use mirlo_text::internal::ItemPrinter;

use super::tables::{BUILTIN, Row};
use super::{Encoder, Output, Tables, builtin};
use crate::WriteError;
use crate::distinct::{Numbers, attrs_within};

/// Counts the references of each entry, which adds more entries, until all are done.
pub(super) fn count(ir: &mut Ir, tables: &mut Tables) -> Result<(), WriteError> {
    let (mut attrs, mut types) = (0, 0);
    while attrs < tables.attrs.rows.len() || types < tables.types.rows.len() {
        attrs = count_batch(ir, tables, |tables| &mut tables.attrs.rows, attrs)?;
        types = count_batch(ir, tables, |tables| &mut tables.types.rows, types)?;
    }
    Ok(())
}

/// Counts some rows from `start` on, and tells how far it got.
fn count_batch<K: Copy + Into<Item>>(
    ir: &mut Ir,
    tables: &mut Tables,
    rows: impl Fn(&mut Tables) -> &mut Vec<Row<K>>,
    start: usize,
) -> Result<usize, WriteError> {
    // The first look at an item misses the cache. In a short loop of their own, those misses overlap.
    let end = rows(tables).len().min(start + 64);
    for index in start..end {
        let dialect = match rows(tables)[index].key.into() {
            Item::Attr(attr) if let AttrKind::Dialect { dialect, .. } = ir.at(attr).kind() => dialect,
            Item::Type(ty) if let TypeKind::Dialect { dialect, .. } = ir.at(ty).kind() => dialect,
            _ => continue,
        };
        rows(tables)[index].dialect = tables.dialect(ir, dialect);
    }
    for index in start..end {
        let Row { key, dialect } = rows(tables)[index];
        builtin::prepare(ir, tables, key.into());
        encode(ir, tables, None, key.into(), dialect)?;
    }
    Ok(end)
}

#[inline]
pub(super) fn encode(
    ir: &Ir,
    tables: &mut Tables,
    out: Option<&mut Output>,
    item: Item,
    dialect: u32,
) -> Result<(), WriteError> {
    let codec = tables.dialects[dialect as usize].codec.clone();
    let out = &mut Encoder::new(ir, tables, out, dialect);
    match (item, codec) {
        (Item::Attr(attr), _) if dialect == BUILTIN => builtin::write_attr(out, ir.at(attr))?,
        (Item::Type(ty), _) if dialect == BUILTIN => builtin::write_type(out, ir.at(ty))?,
        (Item::Attr(attr), Some(codec)) => codec.write_attr(out, ir.at(attr))?,
        (Item::Type(ty), Some(codec)) => codec.write_type(out, ir.at(ty))?,
        (_, None) => {}
    }
    Ok(())
}

/// The sizes of the entries, and the entries.
pub(super) fn sections(ir: &Ir, tables: &mut Tables) -> Result<(Output, Output), WriteError> {
    let (attrs, types) = (std::mem::take(&mut tables.attrs.rows), std::mem::take(&mut tables.types.rows));
    let mut distinct = tables.source.as_ref().map(|source| source.distinct.clone()).unwrap_or_default();
    for (row, index) in attrs.iter().zip(tables.attrs.pinned_len..).filter(|_| tables.source.is_some()) {
        if let AttrKind::Distinct { .. } = ir.at(row.key).kind() {
            distinct.number(row.key, Some(index), row.key.into()).map_err(|()| parted(ir.at(row.key)))?;
        }
    }
    // A second round is the last: the first finds all that texts share.
    loop {
        let (sizes, entries, text) = Default::default();
        let mut writer =
            EntryWriter { ir, sizes, entries, printer: ItemPrinter::new(ir), text, distinct: &mut distinct };
        writer.sizes.count(tables.attrs.pinned_len as usize + attrs.len());
        writer.sizes.count(tables.types.pinned_len as usize + types.len());
        tables.copy_entries(false, &mut writer.sizes, &mut writer.entries);
        writer.rows(tables, &attrs)?;
        tables.copy_entries(true, &mut writer.sizes, &mut writer.entries);
        writer.rows(tables, &types)?;
        if !std::mem::take(&mut writer.distinct.is_outdated) {
            return Ok((writer.sizes, writer.entries));
        }
    }
}

struct EntryWriter<'a> {
    ir: &'a Ir,
    sizes: Output,
    entries: Output,
    printer: ItemPrinter<'a>,
    text: Vec<u8>,
    distinct: &'a mut Numbers,
}

impl EntryWriter<'_> {
    fn rows<K: Handle + Into<Item>>(&mut self, tables: &mut Tables, rows: &[Row<K>]) -> Result<(), WriteError> {
        for group in rows.chunk_by(Row::shares_dialect) {
            self.sizes.varint(group[0].dialect);
            self.sizes.count(group.len());
            for row in group {
                let start = self.entries.len();
                encode(self.ir, tables, Some(&mut self.entries), row.key.into(), row.dialect)?;
                let is_custom = self.entries.len() > start;
                if !is_custom {
                    self.text(tables, row.key.into())?;
                }
                self.sizes.flagged(self.entries.len() - start, is_custom);
            }
        }
        Ok(())
    }

    fn text(&mut self, tables: &mut Tables, item: Item) -> Result<(), WriteError> {
        let refusal = |reason: &str| {
            let shown = match item {
                Item::Attr(attr) => self.ir.at(attr).to_string(),
                Item::Type(ty) => self.ir.at(ty).to_string(),
            };
            WriteError::unsupported(format_args!("cannot write {shown} as bytecode: it is stored as text, {reason}"))
        };
        if self.ir.holds_undecoded(item) {
            return Err(refusal("which cannot hold what is undecoded: that can only stand where its file had it"));
        }
        let mut shared = Vec::new();
        for attr in attrs_within(self.ir, vec![item]) {
            match attr.kind() {
                AttrKind::DenseResource { resource, .. } => drop(tables.resources.index(resource)),
                AttrKind::Distinct { .. } => {
                    let entry = tables.attrs.contains(attr.id()).then(|| tables.attrs.index(attr.id()));
                    let number = self.distinct.number(attr.id(), entry, item).map_err(|()| parted(attr))?;
                    shared.extend(number.map(|number| (attr.id(), number)));
                }
                _ => {}
            }
        }
        self.text.clear();
        self.printer.print_sharing(item, &shared, &mut self.text).map_err(WriteError::limit)?;
        if self.text.contains(&0) {
            return Err(refusal("which cannot hold a NUL: spell that as \\00"));
        }
        self.entries.bytes(&self.text);
        self.entries.byte(0);
        Ok(())
    }
}

fn parted(distinct: AttrRef<'_>) -> WriteError {
    WriteError::unsupported(format_args!(
        "cannot write another use of {distinct}: its file has it inside a text, which must stay as it is, \
         since undecoded bytecode may refer to that"
    ))
}

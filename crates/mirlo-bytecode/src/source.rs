//! The file that undecoded payloads refer to, which stays with their IR so that they can be written again.

use std::sync::Arc;

use mirlo_core::{Attr, Ir, Item, Name, OpRef, Resource, UndecodedKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::File;
use crate::distinct::Numbers;
use crate::file::Entry;

/// The payloads of one kind and one owner that a file has, and that were not decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UndecodedGroup {
    /// What they stand for.
    pub kind: UndecodedKind,
    /// The name of their op if they are properties, and else of their dialect.
    pub owner: Vec<u8>,
    /// How many the file's tables have. Any number of ops may share one.
    pub count: u64,
    /// Their size together, in bytes.
    pub size: u64,
    /// Why the first was not decoded.
    pub reason: String,
}

/// What was not decoded of the file that `ir` was read from, by kind and owner.
///
/// Unless this is empty, that file's tables are written again with the IR, and only at that file's version. It is empty
/// once the last op that held an undecoded payload is gone, unless the version of a dialect is one.
pub fn undecoded(ir: &Ir) -> &[UndecodedGroup] {
    let is_needed = |source: &&Arc<Source>| source.versions().next().is_some() || ir.root().find_undecoded().is_some();
    Source::of(ir.root()).filter(is_needed).map_or(&[], |source| &source.undecoded)
}

/// The attributes that undecoded payloads may refer to, each with its row in the file's table.
pub fn kept_attrs(ir: &Ir) -> impl Iterator<Item = (Attr, u32)> {
    let source = Source::of(ir.root()).filter(|_| ir.root().find_undecoded().is_some());
    let entries = source.into_iter().flat_map(|source| &source.entries);
    entries.filter_map(|&(item, row)| if let Item::Attr(attr) = item { Some((attr, row)) } else { None })
}

/// Whether undecoded payloads with equal bytes are certain to mean the same in both IRs.
///
/// They are if both came from one file, or one from a file that was written from the other: its tables then start
/// with those of the other. The contents of resources are not compared.
pub fn have_same_tables(a: &Ir, b: &Ir) -> bool {
    let Some((a, b)) = Source::of(a.root()).zip(Source::of(b.root())) else { return false };
    let (a, b) = (&a.file, &b.file);
    let entry = |file: &'_ File, index| {
        let entry = file.entries.get(index);
        (entry.is_text, file.bytes.slice(file.dialects.rows[entry.dialect].name.clone()), file.bytes.slice(entry.range))
    };
    let (attrs, types) = ((a.entries.attr_count, b.entries.attr_count), (a.entries.type_count, b.entries.type_count));
    let handles = |file| File::resources(file).filter(|it| !it.is_external).map(|it| (it.owner, it.key));
    a.header() == b.header()
        && (0..a.strings.len().min(b.strings.len())).all(|index| a.string(index) == b.string(index))
        && (0..attrs.0.min(attrs.1)).all(|index| entry(a, index) == entry(b, index))
        && (0..types.0.min(types.1)).all(|index| entry(a, attrs.0 + index) == entry(b, attrs.1 + index))
        && handles(a).zip(handles(b)).all(|(a, b)| a == b)
}

/// A file, and what the rows of its tables have become. It is an [extension](Ir::extensions) of the IR.
pub(crate) struct Source {
    pub(crate) file: File,
    pub(crate) undecoded: Vec<UndecodedGroup>,
    /// Each attribute and type that was read, with its index among those.
    pub(crate) entries: Vec<(Item, u32)>,
    /// Those that are here instead, since a codec may have [translated](crate::DialectCodec::translates) them or a part.
    /// To a reader of the file they are not what they became.
    pub(crate) translated: Vec<(Item, u32)>,
    pub(crate) distinct: Numbers,
    /// The row that holds these properties of an op with this name, by the layout of the file's writer.
    pub(crate) rows: FxHashMap<(Name, Option<Attr>), u32>,
    /// The names of the ops that the file's writer knew.
    pub(crate) registered: FxHashSet<Name>,
    /// Those of dialects, in the order that entries count them in.
    pub(crate) resources: Vec<Resource>,
}

impl Source {
    pub(crate) fn of(op: OpRef<'_>) -> Option<&Arc<Self>> {
        op.ir().extensions().get()
    }

    /// The dialects whose versions are undecoded.
    pub(crate) fn versions(&self) -> impl Iterator<Item = &[u8]> {
        self.undecoded.iter().filter(|group| group.kind == UndecodedKind::Version).map(|group| &*group.owner)
    }
}

/// Entry `index` among those of the kind of `item`.
pub(crate) fn entry_of(file: &File, item: Item, index: u32) -> Entry {
    let first = if let Item::Type(_) = item { file.entries.attr_count } else { 0 };
    file.entries.get(first + index as usize)
}

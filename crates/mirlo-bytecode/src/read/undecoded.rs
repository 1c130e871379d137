//! Keeping what cannot be decoded.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use mirlo_core::registry::Knowledge;
use mirlo_core::{
    Attr, AttrKind, Ir, Item, Location, LocationKind, Name, NewOp, OpName, Payload, Registry, TypeKind, Undecoded,
    UndecodedKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Items;
use super::items::unexpected;
use super::ops::Labels;
use crate::codec::codec_of;
use crate::distinct::Numbers;
use crate::file::OpStream;
use crate::format::{AttrCode, TypeCode};
use crate::source::{Source, entry_of};
use crate::{File, ReadError, ReadErrorKind, UndecodedGroup};

/// What a reader has kept so far.
#[derive(Default)]
pub(super) struct Kept {
    pub(super) is_refused: bool,
    groups: BTreeMap<(UndecodedKind, Vec<u8>), UndecodedGroup>,
    /// What stands for each attribute of a dialect that is used as a location.
    locations: FxHashMap<usize, Location>,
}

impl Kept {
    fn note(&mut self, kind: UndecodedKind, owner: &[u8], size: usize, reason: &str) {
        let new = || UndecodedGroup { kind, owner: owner.to_vec(), count: 0, size: 0, reason: reason.to_owned() };
        let group = self.groups.entry((kind, owner.to_vec())).or_insert_with(new);
        (group.count, group.size) = (group.count + 1, group.size + size as u64);
    }
}

impl File {
    /// What `registry` cannot decode of the file's tables, by kind and owner.
    ///
    /// This builds no ops, and decodes little but their properties. Of a damaged file it lists what comes before the
    /// damage.
    pub fn undecoded(&self, registry: Arc<Registry>) -> Vec<UndecodedGroup> {
        let Ok(mut items) = Items::new(self, Ir::new(registry)) else { return Vec::new() };
        items.note_versions(self);
        _ = items.try_all(self);
        items.kept.groups.into_values().collect()
    }

    /// Whether the file may have encodings that MLIR 22 lacks, so that what does not decode need not be damage.
    fn is_of_another_release(&self) -> bool {
        !self.producer().starts_with(b"MLIR22")
    }
}

impl Items {
    /// Gives what stands for an entry that failed through its own bytes, unless those are known to be damaged.
    #[cold]
    pub(super) fn keep_entry(&mut self, file: &File, index: usize, error: ReadError) -> Result<Item, ReadError> {
        let entry = file.entries.get(index);
        let dialect = file.dialect_name(entry.dialect);
        let can_keep = match error.kind() {
            _ if !self.keeps(dialect) => false,
            ReadErrorKind::Unsupported => true,
            ReadErrorKind::Limit => false,
            _ if entry.is_text || dialect != b"builtin" => file.is_of_another_release(),
            ReadErrorKind::Invalid if file.is_of_another_release() => true,
            _ => self.has_unknown_numbers(file, index),
        };
        if !can_keep {
            return Err(error);
        }
        let (kind, index) = match index.checked_sub(file.entries.attr_count) {
            Some(index) => (UndecodedKind::Type, index),
            None => (UndecodedKind::Attribute, index),
        };
        self.keep(file, (kind, index), entry.range, (dialect, dialect), error.message())
    }

    /// Gives the attribute that stands for row `index` of the properties, for an op with row `name` of the op names.
    #[cold]
    pub(super) fn keep_row(
        &mut self,
        file: &File,
        name: usize,
        index: usize,
        error: ReadError,
    ) -> Result<Attr, ReadError> {
        // The file may have a dot in the name of a dialect, but the op's is what comes before the first.
        let op = file.op_name(name);
        let owners = (op.split(|&byte| byte == b'.').next().unwrap_or_default(), &*op);
        if !self.keeps(owners.0) || error.kind() != ReadErrorKind::Unsupported {
            return Err(error);
        }
        let range = file.properties[index].clone();
        self.keep(file, (UndecodedKind::Properties, index), range, owners, error.message()).map(as_attr)
    }

    /// Gives what stands for `attr`, which is entry `index` and is used as a location. A dialect can have its own.
    #[cold]
    pub(super) fn keep_location(&mut self, file: &File, index: usize, attr: Attr) -> Result<Location, ReadError> {
        if let Some(&known) = self.kept.locations.get(&index) {
            return Ok(known);
        }
        let is_opaque = matches!(self.ir.payload(attr), Some((_, Payload::Text { .. } | Payload::Undecoded(_))));
        if self.kept.is_refused || !is_opaque {
            return Err(unexpected("a location", self.ir.at(attr)));
        }
        let entry = file.entries.get(index);
        let (dialect, reason) = (file.dialect_name(entry.dialect), "it is no location that MLIR 22 has built in");
        let kept = self.keep(file, (UndecodedKind::Location, index), entry.range, (dialect, dialect), reason)?;
        let location = self.ir.intern_location(LocationKind::Fused { members: &[], metadata: Some(as_attr(kept)) })?;
        self.kept.locations.insert(index, location);
        Ok(location)
    }

    fn keeps(&self, dialect: &[u8]) -> bool {
        !self.kept.is_refused && !self.translates(dialect)
    }

    fn translates(&self, dialect: &[u8]) -> bool {
        codec_of(self.ir.registry(), dialect).is_some_and(|codec| codec.translates())
    }

    fn keep(
        &mut self,
        file: &File,
        (kind, index): (UndecodedKind, usize),
        range: Range<usize>,
        (dialect, owner): (&[u8], &[u8]),
        reason: &str,
    ) -> Result<Item, ReadError> {
        self.budget.spend(range.start, dialect.len() + owner.len())?;
        self.kept.note(kind, owner, range.len(), reason);
        let undecoded = Undecoded::new(kind, index as u32, self.weights.slice(&file.bytes, range));
        let (dialect, payload) = (self.ir.name(dialect), Payload::Undecoded(&undecoded));
        Ok(match kind {
            UndecodedKind::Type => self.ir.intern_type(TypeKind::Dialect { dialect, payload })?.into(),
            _ => self.ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None })?.into(),
        })
    }

    /// Whether a builtin entry is made of numbers whose type is a dialect's, which alone knows how wide they are.
    fn has_unknown_numbers(&mut self, file: &File, index: usize) -> bool {
        use AttrCode::{Dense, DenseArray, Float, Integer, Sparse};
        let mut cursor = file.cursor(file.entries.get(index).range);
        let starts_with_type = cursor.varint("a code").is_ok_and(|code| match index < file.entries.attr_count {
            true => matches!(AttrCode::from_code(code), Some(Integer | Float | DenseArray | Dense | Sparse)),
            false => code == TypeCode::Complex as u64,
        });
        let ty = cursor.index(file.entries.type_count, "a type").ok().filter(|_| starts_with_type);
        // A type is only looked at here if it is decoded, since a chain of damaged ones could be of any length.
        let ty = ty.filter(|&ty| index < file.entries.attr_count || self.entries.is_done(file.entries.attr_count + ty));
        let ty = ty.and_then(|ty| self.ty(file, ty).ok()).map(|ty| self.ir.at(ty));
        ty.is_some_and(|ty| matches!(ty.element_type().unwrap_or(ty).kind(), TypeKind::Dialect { .. }))
    }

    /// A version is any bytes, and so may refer to the file's tables as other payloads do.
    fn note_versions(&mut self, file: &File) {
        if self.kept.is_refused {
            return;
        }
        for dialect in file.dialects() {
            let (Some(version), registry) = (dialect.version, self.ir.registry()) else { continue };
            if registry.knowledge(dialect.name) != Knowledge::Defined && codec_of(registry, dialect.name).is_none() {
                let reason = "the encoding of this dialect's versions is not known";
                self.kept.note(UndecodedKind::Version, dialect.name, version.as_bytes().len(), reason);
            }
        }
    }

    /// Decodes the properties of all ops, and the entries that are not plainly MLIR 22's builtin ones.
    fn try_all(&mut self, file: &File) -> Result<(), ReadError> {
        let mut stream = OpStream::top(file, 0)?;
        while stream.next_op()? {
            stream.op.form.properties.map(|row| self.properties(file, stream.op.form.name, row)).transpose()?;
            let location = file.entries.get(stream.op.location);
            if file.dialect_name(location.dialect) != b"builtin" {
                self.location(file, Some(stream.op.location))?;
            }
        }
        for index in 0..file.entries.attr_count + file.entries.type_count {
            let entry = file.entries.get(index);
            let is_known = |code| match index < file.entries.attr_count {
                true => AttrCode::from_code(code).is_some(),
                false => TypeCode::from_code(code).is_some(),
            };
            let is_builtin = file.dialect_name(entry.dialect) == b"builtin";
            let is_plain = match entry.is_text {
                true => !file.is_of_another_release(),
                false => is_builtin && file.cursor(entry.range).varint("a code").is_ok_and(is_known),
            };
            if !is_plain {
                self.entry(file, index)?;
            }
        }
        Ok(())
    }

    /// Gives the IR, with `file` attached if anything in it may refer to that.
    pub(super) fn into_ir(mut self, file: File) -> Ir {
        self.note_versions(&file);
        let has_version = self.kept.groups.keys().any(|(kind, _)| *kind == UndecodedKind::Version);
        if !has_version && self.ir.root().find_undecoded().is_none() {
            return self.ir;
        }
        let is_text = |&(item, index): &(Item, u32)| entry_of(&file, item, index).is_text;
        let texts = self.entries.decoded(&file).filter(is_text).map(|(item, _)| item);
        let distinct = Numbers::pinned(&self.ir, texts, &self.entries.parser);
        let is_translated = file.dialects().any(|dialect| self.translates(dialect.name));
        let (mut entries, translated): (Vec<_>, _) = self.entries.decoded(&file).partition(|entry| match entry.0 {
            _ if !is_translated || is_text(entry) => true,
            Item::Attr(attr) if let AttrKind::Distinct { .. } = self.ir.at(attr).kind() => true,
            item => self.ir.undecoded(item).is_some(),
        });
        entries.extend(self.kept.locations.iter().map(|(&index, &location)| (location.into(), index as u32)));
        let known = (0..file.dialects.op_names.len()).filter(|&row| file.dialects.op_names[row].was_registered);
        let registered: FxHashSet<Name> = known.map(|row| self.ir.name(file.op_name(row))).collect();
        let mut rows = FxHashMap::default();
        for (op, row, properties) in self.rows_by_layout() {
            let text = self.ir.at(op).to_vec();
            let name = self.ir.name(text);
            for properties in [properties, settled(&mut self.ir, op, properties)] {
                rows.entry((name, properties)).or_insert(row as u32);
            }
        }
        let (undecoded, resources) = (self.kept.groups.into_values().collect(), self.resources);
        let source = Source { file, undecoded, entries, translated, distinct, rows, registered, resources };
        self.ir.extensions_mut().insert(Arc::new(source));
        self.ir
    }
}

/// The properties that an op has if it is given these: defaults are filled in.
fn settled(ir: &mut Ir, name: OpName, properties: Option<Attr>) -> Option<Attr> {
    let op = ir.create_op(NewOp::new(name, Location::UNKNOWN).properties(properties));
    let settled = ir.at(op).properties().map(Attr::from);
    ir.erase_op(op).expect("nothing uses a new op");
    settled
}

fn as_attr(item: Item) -> Attr {
    let Item::Attr(attr) = item else { unreachable!("only a type is kept as a type") };
    attr
}

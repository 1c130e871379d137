//! Numbering the types and attributes of two IRs so that equal ones get the same number.

use mirlo_core::{
    AffineExpr, AffineExprKind, Attr, AttrKind, Blob, Ir, Item, LocationKind, Name, Payload, ResourceRef,
    ResourceValue, SideTable, Type, TypeKind,
};
use rustc_hash::FxHashMap;

use super::attributes::is_spirv_line;
use super::data::{Data, Mask};
use super::{DiffOptions, NEW, OLD};
use crate::Module;

/// What is common to things that are equal, but perhaps for the identity of the `distinct` attributes in them.
///
/// This is no hash: things that differ never share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class(u32);

impl Class {
    pub(super) fn word(self) -> u64 {
        self.0.into()
    }

    /// Whether a `distinct` attribute is in it.
    pub(super) fn has_identity(self) -> bool {
        self.0 & 1 == 1
    }
}

/// All that tells a thing from others: its kind, its bytes, its numbers, and after those the classes of its parts.
#[derive(Default, PartialEq, Eq, Hash)]
struct Key<'a> {
    kind: &'static str,
    bytes: &'a [u8],
    words: Vec<u64>,
    has_identity: bool,
}

impl<'a> Key<'a> {
    fn new(kind: &'static str, bytes: &'a [u8], words: impl IntoIterator<Item = u64>) -> Self {
        let mut key = Self { kind, bytes, words: Vec::from_iter(words), has_identity: false };
        // So that no number can pass for a part.
        key.words.insert(0, key.words.len() as u64);
        key
    }

    fn add(&mut self, part: Class) {
        self.words.push(part.word());
        self.has_identity |= part.has_identity();
    }
}

#[derive(Default)]
struct Known {
    types: SideTable<Type, Option<Class>>,
    attrs: SideTable<Attr, Option<Class>>,
    exprs: SideTable<AffineExpr, Option<Class>>,
    /// Each `distinct` attribute that is paired with one of the other IR.
    partners: FxHashMap<Attr, Attr>,
}

pub(super) struct Classes<'a> {
    pub(super) irs: [&'a Ir; 2],
    /// Whether undecoded payloads with equal bytes mean the same. If not, none is equal to another.
    have_same_tables: bool,
    locations: bool,
    known: [Known; 2],
    keys: FxHashMap<Key<'a>, Class>,
    data: FxHashMap<Data<'a>, u64>,
    /// By address and length, since many attributes may name one resource.
    places: FxHashMap<(usize, usize, Mask), u64>,
    spare: Vec<u64>,
    verdicts: FxHashMap<[Item; 2], bool>,
}

impl<'a> Classes<'a> {
    pub(super) fn new(modules: [&'a Module; 2], options: &DiffOptions) -> Self {
        let (known, keys, data, places, spare, verdicts) = Default::default();
        let irs = modules.map(|module| &module.ir);
        let have_same_tables = mirlo_bytecode::internal::have_same_tables(irs[OLD], irs[NEW]);
        Self { irs, have_same_tables, locations: options.locations, known, keys, data, places, spare, verdicts }
    }

    /// Whether an item of the old IR equals one of the new. The first call that meets a `distinct` attribute decides
    /// which of the other side it stands for.
    pub(super) fn are_equal(&mut self, items: [Item; 2]) -> bool {
        let [old, new] = [OLD, NEW].map(|side| self.of(side, items[side]));
        if old != new || !old.has_identity() {
            return old == new;
        }
        if let Some(&known) = self.verdicts.get(&items) {
            return known;
        }
        let [old, new] = [OLD, NEW].map(|side| children(self.irs[side], items[side]));
        let verdict = self.pair_if_distinct(items) && old.into_iter().zip(new).all(|pair| self.are_equal(pair.into()));
        self.verdicts.insert(items, verdict);
        verdict
    }

    fn pair_if_distinct(&mut self, items: [Item; 2]) -> bool {
        let [Item::Attr(old), Item::Attr(new)] = items else { return true };
        if !matches!(self.irs[OLD].at(old).kind(), AttrKind::Distinct { .. }) {
            return true;
        }
        let [olds, news] = self.known.each_mut().map(|known| &mut known.partners);
        if !olds.contains_key(&old) && !news.contains_key(&new) {
            olds.insert(old, new);
            news.insert(new, old);
        }
        olds.get(&old) == Some(&new)
    }

    #[inline]
    pub(super) fn of(&mut self, side: usize, item: Item) -> Class {
        let known = match item {
            Item::Type(ty) => self.known[side].types[ty],
            Item::Attr(attr) => self.known[side].attrs[attr],
        };
        known.unwrap_or_else(|| self.of_new(side, item))
    }

    /// The class of a list of `parts`, which `kind` and `bytes` tell from other lists.
    pub(super) fn of_list(&mut self, kind: &'static str, bytes: &'a [u8], parts: &[Class]) -> Class {
        let mut key = Key::new(kind, bytes, []);
        parts.iter().for_each(|&part| key.add(part));
        self.intern(key)
    }

    /// The class of an op or a block. There are millions, so one that is known costs no allocation.
    pub(super) fn of_shape(&mut self, counts: [usize; 3], parts: &[Class]) -> Class {
        let mut key = Key { kind: "shape", words: std::mem::take(&mut self.spare), ..Key::default() };
        key.words.splice(.., counts.map(|count| count as u64));
        parts.iter().for_each(|&part| key.add(part));
        let Some(&known) = self.keys.get(&key) else { return self.intern(key) };
        self.spare = key.words;
        known
    }

    /// The class of what a resource holds. Its key is only a name, unless that is all there is.
    pub(super) fn of_resource(&mut self, resource: ResourceRef<'a>) -> Class {
        let key = match resource.value() {
            ResourceValue::Declared => Key::new("declared resource", resource.key().as_bytes(), []),
            ResourceValue::Blob { data, alignment } => {
                Key::new("blob", b"", [self.data(data, Mask::ALL), (*alignment).into()])
            }
            ResourceValue::Bool(flag) => Key::new("flag", b"", [(*flag).into()]),
            ResourceValue::String(bytes) => Key::new("string resource", bytes, []),
            _ => self.incomparable(),
        };
        self.intern(key)
    }

    /// The children come first, in a small stack frame, since items nest deeply.
    fn of_new(&mut self, side: usize, item: Item) -> Class {
        self.irs[side].for_each_child(item, |child| _ = self.of(side, child));
        self.with_known_children(side, item)
    }

    #[inline(never)]
    fn with_known_children(&mut self, side: usize, item: Item) -> Class {
        let mut key = match item {
            Item::Type(ty) => self.type_key(side, ty),
            Item::Attr(attr) => self.attr_key(side, attr),
        };
        if self.locations || !is_spirv_line(self.irs[side], item) {
            self.irs[side].for_each_child(item, |child| key.add(self.of(side, child)));
        }
        let class = self.intern(key);
        match item {
            Item::Type(ty) => *self.known[side].types[ty].insert(class),
            Item::Attr(attr) => *self.known[side].attrs[attr].insert(class),
        }
    }

    fn type_key(&mut self, side: usize, ty: Type) -> Key<'a> {
        let sizes = |shape: &'a [i64]| shape.iter().map(|size| size.cast_unsigned());
        let plain = |kind| Key::new(kind, b"", []);
        match self.irs[side].at(ty).kind() {
            TypeKind::Integer { width, signedness } => Key::new("integer type", b"", [width.into(), signedness as u64]),
            TypeKind::Index => plain("index"),
            TypeKind::Float(kind) => Key::new("float type", b"", [kind as u64]),
            TypeKind::None => plain("none"),
            TypeKind::Complex(_) => plain("complex"),
            TypeKind::Tuple(_) => plain("tuple"),
            TypeKind::Function { inputs, .. } => Key::new("function", b"", [inputs.len() as u64]),
            TypeKind::Vector { shape, scalable, .. } => {
                Key::new("vector", b"", sizes(shape).chain(scalable.iter().map(|&flag| flag.into())))
            }
            TypeKind::Tensor { shape, .. } => Key::new("tensor", b"", sizes(shape)),
            TypeKind::UnrankedTensor { .. } => plain("unranked tensor"),
            TypeKind::MemRef { shape, layout, .. } => {
                Key::new("memref", b"", sizes(shape).chain([layout.is_some().into()]))
            }
            TypeKind::UnrankedMemRef { .. } => plain("unranked memref"),
            TypeKind::Dialect { dialect, payload } => self.payload_key(side, "dialect type", dialect, payload),
            _ => self.incomparable(),
        }
    }

    fn attr_key(&mut self, side: usize, attr: Attr) -> Key<'a> {
        let (ir, plain) = (self.irs[side], |kind| Key::new(kind, b"", []));
        match ir.at(attr).kind() {
            AttrKind::Unit => plain("unit"),
            AttrKind::Integer { value, .. } => {
                Key::new("integer", b"", (0..value.word_count()).map(|at| value.word(at)))
            }
            AttrKind::Float { bits, .. } => Key::new("float", b"", [bits as u64, (bits >> 64) as u64]),
            AttrKind::String { bytes, .. } => Key::new("string", bytes, []),
            AttrKind::Type(_) => plain("type"),
            AttrKind::Array(_) => plain("array"),
            AttrKind::Dictionary(_) => plain("dictionary"),
            AttrKind::SymbolRef { .. } => plain("symbol"),
            AttrKind::DenseArray { data, .. } => Key::new("dense array", data, []),
            AttrKind::Dense { data, .. } => {
                Key::new("dense", b"", [self.data(data, ir.at(attr).as_dense().map_or(Mask::ALL, Mask::of))])
            }
            AttrKind::DenseStrings { .. } => plain("dense strings"),
            AttrKind::DenseResource { resource, .. } => {
                Key::new("resource", b"", [self.of_resource(ir.at(resource)).word()])
            }
            AttrKind::Sparse { .. } => plain("sparse"),
            AttrKind::AffineMap(map) => {
                let results = map.results.iter().map(|&expr| self.expr(side, expr));
                Key::new("map", b"", results.chain([map.dimensions.into(), map.symbols.into()]))
            }
            AttrKind::IntegerSet(set) => {
                let rules =
                    set.constraints.iter().flat_map(|rule| [self.expr(side, rule.expr), rule.is_equality.into()]);
                Key::new("set", b"", rules.chain([set.dimensions.into(), set.symbols.into()]))
            }
            AttrKind::Strided { offset, strides } => {
                Key::new("strided", b"", strides.iter().chain([&offset]).map(|number| number.cast_unsigned()))
            }
            AttrKind::Distinct { .. } => Key { has_identity: true, ..plain("distinct") },
            AttrKind::Location(LocationKind::Unknown) => plain("unknown"),
            AttrKind::Location(LocationKind::File(range)) => {
                Key::new("file", b"", [range.line, range.column, range.end_line, range.end_column].map(u64::from))
            }
            AttrKind::Location(LocationKind::Name { .. }) => plain("name"),
            AttrKind::Location(LocationKind::CallSite { .. }) => plain("call site"),
            AttrKind::Location(LocationKind::Fused { members, .. }) => Key::new("fused", b"", [members.len() as u64]),
            AttrKind::Dialect { dialect, payload, .. } => self.payload_key(side, "dialect attribute", dialect, payload),
            _ => self.incomparable(),
        }
    }

    fn payload_key(&mut self, side: usize, kind: &'static str, dialect: Name, payload: Payload<'a>) -> Key<'a> {
        let dialect = self.of(side, Item::Attr(dialect.into())).word();
        match payload {
            Payload::Text { text, embedded } => {
                Key::new(kind, text, [0, dialect].into_iter().chain(embedded.iter().map(|part| part.offset.into())))
            }
            Payload::Parameters { mnemonic, parameters } => {
                let given = parameters.iter().map(|parameter| parameter.is_some().into());
                Key::new(kind, self.irs[side].at(mnemonic).as_bytes(), [1, dialect].into_iter().chain(given))
            }
            Payload::Undecoded(undecoded) if self.have_same_tables => {
                Key::new(kind, &undecoded.bytes, [2, dialect, undecoded.kind as u64])
            }
            _ => self.incomparable(),
        }
    }

    fn expr(&mut self, side: usize, expr: AffineExpr) -> u64 {
        if let Some(known) = self.known[side].exprs[expr] {
            return known.word();
        }
        let key = match self.irs[side].at(expr).kind() {
            AffineExprKind::Dimension(position) => Key::new("dimension", b"", [position.into()]),
            AffineExprKind::Symbol(position) => Key::new("affine symbol", b"", [position.into()]),
            AffineExprKind::Constant(number) => Key::new("constant", b"", [number.cast_unsigned()]),
            AffineExprKind::Binary(op, lhs, rhs) => {
                Key::new("binary", b"", [op as u64, self.expr(side, lhs), self.expr(side, rhs)])
            }
            _ => self.incomparable(),
        };
        let class = self.intern(key);
        self.known[side].exprs[expr].insert(class).word()
    }

    fn data(&mut self, blob: &'a Blob, mask: Mask) -> u64 {
        *self.places.entry((blob.as_ptr().addr(), blob.len(), mask)).or_insert_with(|| {
            let next = self.data.len() as u64;
            *self.data.entry(Data::new(blob, mask)).or_insert(next)
        })
    }

    /// A key that nothing else has.
    fn incomparable(&self) -> Key<'a> {
        Key::new("incomparable", b"", [self.keys.len() as u64])
    }

    fn intern(&mut self, key: Key<'a>) -> Class {
        let next = Class((self.keys.len() as u32) << 1 | u32::from(key.has_identity));
        *self.keys.entry(key).or_insert(next)
    }
}

pub(super) fn children(ir: &Ir, item: Item) -> Vec<Item> {
    let mut children = Vec::new();
    ir.for_each_child(item, |child| children.push(child));
    children
}

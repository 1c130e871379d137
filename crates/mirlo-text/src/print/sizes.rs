//! How long a text is going to be, known before any of it is written.
//!
//! Types and attributes share their parts, and text does not: 64 arrays that each hold the one before twice would
//! print for ever. The sizes here are rough, since they only have to tell such a text from an honest one.

use std::ops::{Index, IndexMut};

use mirlo_core::{
    AffineExpr, AffineExprKind, Attr, AttrKind, Ir, Item, Name, OpName, Payload, SideTable, Type, TypeKind, TypeRef,
    limits,
};

use super::dense::Form;
use super::kept::Mentions;
use super::survey::alias_name;
use super::{PrintError, PrintOptions};

/// A [`SideTable`] for both types and attributes.
#[derive(Default)]
pub(super) struct ItemTable<V: Default>(SideTable<Type, V>, SideTable<Attr, V>);

impl<V: Default> Index<Item> for ItemTable<V> {
    type Output = V;

    #[inline]
    fn index(&self, item: Item) -> &V {
        match item {
            Item::Type(ty) => &self.0[ty],
            Item::Attr(attr) => &self.1[attr],
        }
    }
}

impl<V: Default> IndexMut<Item> for ItemTable<V> {
    #[inline]
    fn index_mut(&mut self, item: Item) -> &mut V {
        match item {
            Item::Type(ty) => &mut self.0[ty],
            Item::Attr(attr) => &mut self.1[attr],
        }
    }
}

/// The length of an item's text. Floats, because they cannot overflow. Zero means that it is not measured yet.
#[derive(Clone, Copy, Default)]
struct Size {
    spelled_out: f32,
    /// Where it is mentioned, if all that can have an alias has one.
    with_aliases: f32,
    /// Whether it, or anything in it, can have one.
    has_alias: bool,
}

pub(super) struct Sizes<'a> {
    ir: &'a Ir,
    options: &'a PrintOptions,
    items: ItemTable<Size>,
    exprs: SideTable<AffineExpr, f32>,
    op_names: SideTable<OpName, bool>,
    /// The length of the text so far, and what it would be if each item were written only once.
    total: f64,
    shared: f64,
    /// The part of `total` that is in long items.
    bulk: f64,
    /// Whether a part of the text depends on what came before it, or is too large to be held in memory.
    pub(super) needs_one_pass: bool,
    /// Gathered here because measuring meets each item exactly once.
    pub(super) mentions: Mentions<'a>,
}

/// What a keyword with its punctuation is taken to need, and a mention of something shared.
const SMALL: f32 = 8.0;

/// Threads hold the text of many ops at once. They are not used if items longer than this add up to more than that.
const LONG: f64 = 2e3;
const MOST_BULK: f64 = 8e6;

/// The digits of an `f80` or an `f128` can take as long to find as this much other text takes to write.
const SLOW_FLOAT: f64 = 2000.0;

impl<'a> Sizes<'a> {
    pub(super) fn new(ir: &'a Ir, options: &'a PrintOptions) -> Self {
        let (items, exprs, op_names, mentions) = Default::default();
        Self {
            ir,
            options,
            items,
            exprs,
            op_names,
            total: 0.0,
            shared: 0.0,
            bulk: 0.0,
            needs_one_pass: false,
            mentions,
        }
    }

    /// Adds one mention of `item` to the text, and tells whether anything in it can have an alias.
    #[inline]
    pub(super) fn count(&mut self, item: Item, uses_aliases: bool) -> bool {
        let size = self.size(item);
        let length = f64::from(if uses_aliases { size.with_aliases } else { size.spelled_out });
        self.total += length;
        if length > LONG {
            self.bulk += length;
            self.needs_one_pass |= self.bulk > MOST_BULK;
        }
        self.shared += f64::from(SMALL);
        size.has_alias
    }

    /// Adds the name of an op, which bytecode holds only once however long it is.
    #[inline]
    pub(super) fn count_name(&mut self, name: OpName) {
        let length = self.ir.at(name).len() as f64;
        self.total += length;
        self.shared += if std::mem::replace(&mut self.op_names[name], true) { SMALL.into() } else { length };
    }

    pub(super) fn check(&self) -> Result<(), PrintError> {
        let limit = limits::write_expansion(self.shared as u64);
        if self.total > limit as f64 { Err(PrintError::TooLarge { limit }) } else { Ok(()) }
    }

    #[inline]
    fn size(&mut self, item: Item) -> Size {
        let known = self.items[item];
        if known.spelled_out > 0.0 { known } else { self.measure(item) }
    }

    fn measure(&mut self, item: Item) -> Size {
        let own = self.own_size(item);
        let (mut spelled_out, mut with_aliases, mut has_alias) = (0.0, 0.0, false);
        self.ir.for_each_child(item, |child| {
            let size = self.size(child);
            self.shared += f64::from(SMALL);
            spelled_out += f64::from(size.spelled_out);
            with_aliases += f64::from(size.with_aliases);
            has_alias |= size.has_alias;
        });
        with_aliases += own;
        if !self.options.local_scope && alias_name(self.ir, &self.mentions, item).is_some() {
            // Its definition is written once.
            self.total += with_aliases;
            (with_aliases, has_alias) = (SMALL.into(), true);
        }
        self.items[item] =
            Size { spelled_out: (own + spelled_out) as f32, with_aliases: with_aliases as f32, has_alias };
        self.items[item]
    }

    /// The length of an item's text without that of its children.
    #[inline(never)]
    fn own_size(&mut self, item: Item) -> f64 {
        let (stored, repeated) = match item {
            Item::Type(ty) => match self.ir.at(ty).kind() {
                TypeKind::Dialect { dialect, payload } => (self.dialect_size(dialect, payload), 0.0),
                _ => (self.ir.at(ty).shape().map_or(0, |shape| 4 * shape.len()), 0.0),
            },
            Item::Attr(attr) => self.attr_size(attr),
        };
        let repeated = repeated + SLOW_FLOAT * self.slow_floats(item) as f64;
        self.shared += f64::from(SMALL) + stored as f64;
        f64::from(SMALL) + stored as f64 + repeated
    }

    /// The part of an attribute's text that mirrors what is stored, and the part that can be far larger.
    fn attr_size(&mut self, attr: Attr) -> (usize, f64) {
        let attr = self.ir.at(attr);
        let brackets =
            |count: usize| count as f64 * attr.ty().and_then(|ty| ty.as_shaped().shape()).map_or(0, <[_]>::len) as f64;
        let inputs = |dimensions: u32, symbols: u32| 4.0 * (f64::from(dimensions) + f64::from(symbols));
        match attr.kind() {
            AttrKind::String { bytes, .. } | AttrKind::DenseArray { data: bytes, .. } => (bytes.len(), 0.0),
            AttrKind::Dialect { dialect, payload, .. } => (self.dialect_size(dialect, payload), 0.0),
            AttrKind::Integer { value, .. } => (16 * (value.word_count() - 1), 0.0),
            AttrKind::Strided { strides, .. } => (4 * strides.len(), 0.0),
            AttrKind::Dense { data, .. } => match Form::of(attr, self.options) {
                Form::Elided => (0, 0.0),
                Form::List(count) => (2 * data.len(), brackets(count as usize)),
                _ => (2 * data.len(), 0.0),
            },
            AttrKind::DenseStrings { strings, .. } => (0, brackets(strings.len())),
            AttrKind::AffineMap(map) => {
                (0, inputs(map.dimensions, map.symbols) + map.results.iter().map(|&expr| self.expr(expr)).sum::<f64>())
            }
            AttrKind::IntegerSet(set) => {
                let constraints: f64 = set.constraints.iter().map(|constraint| self.expr(constraint.expr)).sum();
                (0, inputs(set.dimensions, set.symbols) + constraints)
            }
            AttrKind::Distinct { .. } => {
                self.needs_one_pass = true;
                (0, 0.0)
            }
            AttrKind::DenseResource { resource, .. } => {
                self.needs_one_pass = true;
                (self.ir.at(resource).key().len(), 0.0)
            }
            _ => (0, 0.0),
        }
    }

    /// How many floats wider than `f64` are shown as decimals in an item itself.
    fn slow_floats(&self, item: Item) -> u64 {
        let Item::Attr(attr) = item else { return 0 };
        let is_slow = |ty: TypeRef<'_>| {
            let part = if let TypeKind::Complex(part) = ty.kind() { self.ir.at(part) } else { ty };
            part.as_float().is_some_and(|kind| kind.width() > 64)
        };
        let attr = self.ir.at(attr);
        match (attr.kind(), attr.as_dense().filter(|dense| is_slow(dense.element_type()))) {
            (AttrKind::Float { ty, .. }, _) => is_slow(self.ir.at(ty)).into(),
            (AttrKind::DenseArray { .. }, Some(dense)) => dense.len(),
            (AttrKind::Dense { .. }, Some(_)) => match Form::of(attr, self.options) {
                Form::List(count) => count,
                form => (form == Form::Splat).into(),
            },
            _ => 0,
        }
    }

    fn dialect_size(&mut self, dialect: Name, payload: Payload<'a>) -> usize {
        let (text, embedded) = match payload {
            Payload::Text { text, embedded } => (text, embedded),
            Payload::Undecoded(_) => return self.ir.at(dialect).len(),
            _ => return 0,
        };
        self.mentions.add(self.ir, text, embedded);
        self.ir.at(dialect).len() + text.len()
    }

    fn expr(&mut self, expr: AffineExpr) -> f64 {
        self.shared += 4.0;
        if self.exprs[expr] == 0.0 {
            self.exprs[expr] = match self.ir.at(expr).kind() {
                AffineExprKind::Binary(_, lhs, rhs) => (4.0 + self.expr(lhs) + self.expr(rhs)) as f32,
                _ => 2.0,
            };
        }
        self.exprs[expr].into()
    }
}

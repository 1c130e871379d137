//! How long a text is going to be, known before any of it is written.
//!
//! Types and attributes share their parts, and text does not: 64 arrays that each hold the one before twice would
//! print for ever. The sizes here are rough, since they only have to tell such a text from an honest one.

use std::ops::{Index, IndexMut};

use mirlo_core::{AffineExpr, AffineExprKind, Attr, AttrKind, Ir, Item, Payload, SideTable, Type, TypeKind, limits};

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
    /// The length of the text so far, and what it would be if each item were written only once.
    total: f64,
    shared: f64,
    /// Whether a part of the text depends on what came before it, or is too large to be held in memory.
    pub(super) needs_one_pass: bool,
    /// Gathered here because measuring meets each item exactly once.
    pub(super) mentions: Mentions<'a>,
}

/// What a keyword with its punctuation is taken to need, and a mention of something shared.
const SMALL: f32 = 8.0;

impl<'a> Sizes<'a> {
    pub(super) fn new(ir: &'a Ir, options: &'a PrintOptions) -> Self {
        let (items, exprs, mentions) = Default::default();
        Self { ir, options, items, exprs, total: 0.0, shared: 0.0, needs_one_pass: false, mentions }
    }

    /// Adds one mention of `item` to the text, and tells whether anything in it can have an alias.
    #[inline]
    pub(super) fn count(&mut self, item: Item, uses_aliases: bool) -> bool {
        let size = self.size(item);
        self.total += f64::from(if uses_aliases { size.with_aliases } else { size.spelled_out });
        self.shared += f64::from(SMALL);
        size.has_alias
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
        self.needs_one_pass |= own + with_aliases > 1e6;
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
                TypeKind::Dialect { payload, .. } => (self.kept_size(payload), 0.0),
                _ => (self.ir.at(ty).shape().map_or(0, |shape| 4 * shape.len()), 0.0),
            },
            Item::Attr(attr) => self.attr_size(attr),
        };
        self.shared += f64::from(SMALL) + stored as f64;
        f64::from(SMALL) + stored as f64 + repeated
    }

    /// The part of an attribute's text that mirrors what is stored, and the part that can be far larger.
    fn attr_size(&mut self, attr: Attr) -> (usize, f64) {
        let attr = self.ir.at(attr);
        let brackets = |count: usize| count as f64 * attr.ty().and_then(|ty| ty.shape()).map_or(0, <[_]>::len) as f64;
        let inputs = |dimensions: u32, symbols: u32| 4.0 * (f64::from(dimensions) + f64::from(symbols));
        match attr.kind() {
            AttrKind::String { bytes, .. } | AttrKind::DenseArray { data: bytes, .. } => (bytes.len(), 0.0),
            AttrKind::Dialect { payload, .. } => (self.kept_size(payload), 0.0),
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
            AttrKind::Distinct { .. } | AttrKind::DenseResource { .. } => {
                self.needs_one_pass = true;
                (0, 0.0)
            }
            _ => (0, 0.0),
        }
    }

    fn kept_size(&mut self, payload: Payload<'a>) -> usize {
        let Payload::Text { text, embedded } = payload else { return 0 };
        self.mentions.add(self.ir, text, embedded);
        text.len()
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

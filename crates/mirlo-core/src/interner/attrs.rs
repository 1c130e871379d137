//! How attributes are stored, names and locations among them.

use std::sync::Arc;

use super::ascending::Ascending;
use super::{Depth, Interner, Table, hash_of};
use crate::payload::Payloads;
use crate::pool::Span;
use crate::{
    AffineExpr, AffineMap, Attr, AttrKind, Blob, Constraint, DistinctId, Error, ErrorKind, FileRange, Integer,
    IntegerSet, Location, LocationKind, Name, NamedAttr, Payload, Resource, Type, limits,
};

/// An [`AttrKind`] whose lists lie in pools.
#[derive(Clone, Copy)]
pub(crate) enum Stored {
    Unit,
    Integer(Type, i64),
    WideInteger(Type, Span),
    Float(Type, u64, u64),
    String(Span, Option<Type>),
    Type(Type),
    Array(Span),
    Dictionary(Span),
    SymbolRef(Name, Span),
    DenseArray(Type, Span),
    Dense(Type, u32),
    DenseStrings(Type, Span),
    DenseResource(Type, Resource),
    Sparse(Type, Attr, Attr),
    AffineMap(u32, u32, Span),
    IntegerSet(u32, u32, Span),
    Strided(i64, Span),
    Distinct(DistinctId, Attr),
    Dialect(Name, u32, Option<Type>),
    Unknown,
    File(FileRange),
    Name(Name, Location),
    CallSite(Location, Location),
    Fused(Span, Option<Attr>),
}

#[derive(Clone, Default)]
pub(crate) struct Attrs {
    pub(super) table: Table<Stored>,
    ascending: Ascending,
    bytes: Vec<u8>,
    words: Vec<u64>,
    strides: Vec<i64>,
    attrs: Vec<Attr>,
    entries: Vec<NamedAttr>,
    names: Vec<Name>,
    locations: Vec<Location>,
    exprs: Vec<AffineExpr>,
    constraints: Vec<Constraint>,
    blobs: Vec<Blob>,
    payloads: Payloads,
}

impl Attrs {
    pub(super) fn new() -> Self {
        let mut attrs = Self::default();
        for &kind in Attr::CONSTANTS {
            let hash = attrs.find(kind).expect_err("the constants differ");
            attrs.insert(hash, kind, 1);
        }
        attrs
    }

    /// A number that no distinct attribute has yet.
    pub(crate) fn fresh_distinct_id(&self) -> DistinctId {
        DistinctId(self.table.len() as u32)
    }

    /// The attribute, or else the hash to insert it under.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find(&self, kind: AttrKind<'_>) -> Result<Attr, u32> {
        // The commonest kinds are compared as they are stored.
        let (hash, found);
        match kind {
            AttrKind::String { bytes, ty: None } => {
                hash = hash_of(bytes);
                let is_equal =
                    |stored: &Stored| matches!(*stored, Stored::String(at, None) if self.bytes[at.range()] == *bytes);
                found = self.table.find(hash, |id| is_equal(self.table.get(id)));
            }
            AttrKind::Dictionary(entries) => {
                hash = hash_of(entries);
                found = self.table.find(hash, |id| self.entries(Attr(id)) == Some(entries));
            }
            AttrKind::Location(LocationKind::File(range)) => return self.find_range(range),
            _ => return self.find_other(kind),
        }
        found.map(Attr).ok_or(hash)
    }

    #[inline]
    fn find_range(&self, range: FileRange) -> Result<Attr, u32> {
        let hash = hash_of(range);
        if self.ascending.is_continued_by(range) {
            return Err(hash);
        }
        let is_equal = |id| matches!(self.table.get(id), Stored::File(other) if *other == range);
        self.ascending.find(&self.table, range).or_else(|| self.table.find(hash, is_equal)).map(Attr).ok_or(hash)
    }

    fn find_other(&self, kind: AttrKind<'_>) -> Result<Attr, u32> {
        let find = |hash| self.table.find(hash, |id| self.kind(Attr(id)) == kind).map(Attr).ok_or(hash);
        find(hash_of(kind)).or_else(|hash| match kind {
            // Only a sample of dense data is hashed. Where that does not tell two apart, the second is hashed whole,
            // so that many which begin and end alike are not all compared with each other.
            AttrKind::Dense { data, .. } if self.table.find(hash, |_| true).is_some() && !data.goes_by_address() => {
                find(data.pieces().fold(hash, |so_far, piece| hash_of((so_far, piece))))
            }
            _ => Err(hash),
        })
    }

    #[inline]
    pub(crate) fn name(&self, name: Name) -> &[u8] {
        let Stored::String(bytes, _) = self.table.get(name.0.0) else { panic!("this name belongs to another `Ir`") };
        &self.bytes[bytes.range()]
    }

    #[inline]
    pub(crate) fn entries(&self, attr: Attr) -> Option<&[NamedAttr]> {
        let Stored::Dictionary(entries) = self.table.get(attr.0) else { return None };
        Some(&self.entries[entries.range()])
    }

    /// Once it is inlined, a caller that asks for one kind is left with one comparison.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn kind(&self, attr: Attr) -> AttrKind<'_> {
        let names = |span: Span| &self.names[span.range()];
        match *self.table.get(attr.0) {
            Stored::Unit => AttrKind::Unit,
            Stored::Integer(ty, value) => AttrKind::Integer { ty, value: Integer::new(value) },
            Stored::WideInteger(ty, words) => {
                AttrKind::Integer { ty, value: Integer::from_words(&self.words[words.range()]) }
            }
            Stored::Float(ty, low, high) => AttrKind::Float { ty, bits: u128::from(high) << 64 | u128::from(low) },
            Stored::String(bytes, ty) => AttrKind::String { bytes: &self.bytes[bytes.range()], ty },
            Stored::Type(ty) => AttrKind::Type(ty),
            Stored::Array(elements) => AttrKind::Array(&self.attrs[elements.range()]),
            Stored::Dictionary(entries) => AttrKind::Dictionary(&self.entries[entries.range()]),
            Stored::SymbolRef(root, nested) => AttrKind::SymbolRef { root, nested: names(nested) },
            Stored::DenseArray(element, data) => AttrKind::DenseArray { element, data: &self.bytes[data.range()] },
            Stored::Dense(ty, blob) => AttrKind::Dense { ty, data: &self.blobs[blob as usize] },
            Stored::DenseStrings(ty, strings) => AttrKind::DenseStrings { ty, strings: names(strings) },
            Stored::DenseResource(ty, resource) => AttrKind::DenseResource { ty, resource },
            Stored::Sparse(ty, indices, values) => AttrKind::Sparse { ty, indices, values },
            Stored::AffineMap(dimensions, symbols, results) => {
                AttrKind::AffineMap(AffineMap { dimensions, symbols, results: &self.exprs[results.range()] })
            }
            Stored::IntegerSet(dimensions, symbols, list) => {
                AttrKind::IntegerSet(IntegerSet { dimensions, symbols, constraints: &self.constraints[list.range()] })
            }
            Stored::Strided(offset, strides) => AttrKind::Strided { offset, strides: &self.strides[strides.range()] },
            Stored::Distinct(id, referenced) => AttrKind::Distinct { id, referenced },
            Stored::Dialect(dialect, at, ty) => AttrKind::Dialect { dialect, payload: self.payloads.get(at), ty },
            Stored::Unknown => AttrKind::Location(LocationKind::Unknown),
            Stored::File(range) => AttrKind::Location(LocationKind::File(range)),
            Stored::Name(name, child) => AttrKind::Location(LocationKind::Name { name, child }),
            Stored::CallSite(callee, caller) => AttrKind::Location(LocationKind::CallSite { callee, caller }),
            Stored::Fused(members, metadata) => {
                AttrKind::Location(LocationKind::Fused { members: &self.locations[members.range()], metadata })
            }
        }
    }

    #[inline]
    fn insert(&mut self, hash: u32, kind: AttrKind<'_>, depth: u16) -> Attr {
        let stored = match kind {
            AttrKind::Unit => Stored::Unit,
            AttrKind::Integer { ty, value } => match value.wide_words() {
                Some(words) => Stored::WideInteger(ty, Span::append(&mut self.words, words)),
                None => Stored::Integer(ty, value.word(0) as i64),
            },
            AttrKind::Float { ty, bits } => Stored::Float(ty, bits as u64, (bits >> 64) as u64),
            AttrKind::String { bytes, ty } => Stored::String(Span::append(&mut self.bytes, bytes), ty),
            AttrKind::Type(ty) => Stored::Type(ty),
            AttrKind::Array(elements) => Stored::Array(Span::append(&mut self.attrs, elements)),
            AttrKind::Dictionary(entries) => Stored::Dictionary(Span::append(&mut self.entries, entries)),
            AttrKind::SymbolRef { root, nested } => Stored::SymbolRef(root, Span::append(&mut self.names, nested)),
            AttrKind::DenseArray { element, data } => Stored::DenseArray(element, Span::append(&mut self.bytes, data)),
            AttrKind::Dense { ty, data } => {
                Stored::Dense(ty, Span::append(&mut self.blobs, std::slice::from_ref(data)).start)
            }
            AttrKind::DenseStrings { ty, strings } => Stored::DenseStrings(ty, Span::append(&mut self.names, strings)),
            AttrKind::DenseResource { ty, resource } => Stored::DenseResource(ty, resource),
            AttrKind::Sparse { ty, indices, values } => Stored::Sparse(ty, indices, values),
            AttrKind::AffineMap(AffineMap { dimensions, symbols, results }) => {
                Stored::AffineMap(dimensions, symbols, Span::append(&mut self.exprs, results))
            }
            AttrKind::IntegerSet(IntegerSet { dimensions, symbols, constraints }) => {
                Stored::IntegerSet(dimensions, symbols, Span::append(&mut self.constraints, constraints))
            }
            AttrKind::Strided { offset, strides } => Stored::Strided(offset, Span::append(&mut self.strides, strides)),
            AttrKind::Distinct { id, referenced } => Stored::Distinct(id, referenced),
            AttrKind::Dialect { dialect, payload, ty } => Stored::Dialect(dialect, self.payloads.add(payload), ty),
            AttrKind::Location(LocationKind::Unknown) => Stored::Unknown,
            AttrKind::Location(LocationKind::File(range)) if self.ascending.is_continued_by(range) => {
                return Attr(self.ascending.push(&mut self.table, range, depth));
            }
            AttrKind::Location(LocationKind::File(range)) => Stored::File(range),
            AttrKind::Location(LocationKind::Name { name, child }) => Stored::Name(name, child),
            AttrKind::Location(LocationKind::CallSite { callee, caller }) => Stored::CallSite(callee, caller),
            AttrKind::Location(LocationKind::Fused { members, metadata }) => {
                Stored::Fused(Span::append(&mut self.locations, members), metadata)
            }
        };
        Attr(self.table.insert(hash, stored, depth))
    }
}

impl Interner {
    /// Interns an attribute that is valid and in its canonical form.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn attr(&mut self, kind: AttrKind<'_>) -> Result<Attr, Error> {
        self.attrs.find(kind).or_else(|hash| self.new_attr(hash, kind))
    }

    fn new_attr(&mut self, hash: u32, kind: AttrKind<'_>) -> Result<Attr, Error> {
        if let AttrKind::String { bytes, .. } | AttrKind::DenseArray { data: bytes, .. } = kind
            && self.attrs.bytes.len() + bytes.len() > limits::POOL_SIZE
        {
            return Err(Error::new(ErrorKind::Limit, "strings and dense arrays together pass the limit of 4 GiB"));
        }
        let is_undecoded = matches!(kind, AttrKind::Dialect { payload: Payload::Undecoded(_), .. });
        self.has_undecoded |= is_undecoded;
        let mut depth = Depth::new(is_undecoded);
        kind.for_each_child(|child| depth.add(self.depth(child)));
        let depth = depth.finish()?;
        Ok(Arc::make_mut(&mut self.attrs).insert(hash, kind, depth))
    }
}

#[test]
fn a_stored_attribute_stays_small() {
    assert_eq!(size_of::<Stored>(), 24);
}

//! How types are stored.

use std::sync::Arc;

use super::{Depth, Interner, Table, hash_of};
use crate::payload::Payloads;
use crate::pool::Span;
use crate::{Attr, Error, FloatKind, Name, Payload, Signedness, Type, TypeKind};

/// A [`TypeKind`] whose lists lie in pools.
#[derive(Clone, Copy)]
pub(crate) enum Stored {
    Integer(u32, Signedness),
    Index,
    Float(FloatKind),
    None,
    Complex(Type),
    Tuple(Span),
    Function(Span, Span),
    Vector(Span, Span, Type),
    Tensor(Span, Type, Option<Attr>),
    UnrankedTensor(Type),
    MemRef(Span, Type, Option<Attr>, Option<Attr>),
    UnrankedMemRef(Type, Option<Attr>),
    Dialect(Name, u32),
}

#[derive(Clone, Default)]
pub(crate) struct Types {
    pub(super) table: Table<Stored>,
    types: Vec<Type>,
    sizes: Vec<i64>,
    flags: Vec<bool>,
    payloads: Payloads,
}

impl Types {
    pub(super) fn new() -> Self {
        let mut types = Self::default();
        for &kind in Type::CONSTANTS {
            types.insert(hash_of(kind), kind, 1);
        }
        types
    }

    #[inline]
    pub(crate) fn find(&self, kind: TypeKind<'_>) -> Option<Type> {
        self.table.find(hash_of(kind), |id| self.kind(Type(id)) == kind).map(Type)
    }

    /// Once it is inlined, a caller that asks for one kind is left with one comparison.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn kind(&self, ty: Type) -> TypeKind<'_> {
        let (types, sizes) = (|span: Span| &self.types[span.range()], |span: Span| &self.sizes[span.range()]);
        match *self.table.get(ty.0) {
            Stored::Integer(width, signedness) => TypeKind::Integer { width, signedness },
            Stored::Index => TypeKind::Index,
            Stored::Float(kind) => TypeKind::Float(kind),
            Stored::None => TypeKind::None,
            Stored::Complex(part) => TypeKind::Complex(part),
            Stored::Tuple(members) => TypeKind::Tuple(types(members)),
            Stored::Function(inputs, results) => TypeKind::Function { inputs: types(inputs), results: types(results) },
            Stored::Vector(shape, scalable, element) => {
                TypeKind::Vector { shape: sizes(shape), scalable: &self.flags[scalable.range()], element }
            }
            Stored::Tensor(shape, element, encoding) => TypeKind::Tensor { shape: sizes(shape), element, encoding },
            Stored::UnrankedTensor(element) => TypeKind::UnrankedTensor { element },
            Stored::MemRef(shape, element, layout, memory_space) => {
                TypeKind::MemRef { shape: sizes(shape), element, layout, memory_space }
            }
            Stored::UnrankedMemRef(element, memory_space) => TypeKind::UnrankedMemRef { element, memory_space },
            Stored::Dialect(dialect, payload) => TypeKind::Dialect { dialect, payload: self.payloads.get(payload) },
        }
    }

    fn insert(&mut self, hash: u32, kind: TypeKind<'_>, depth: u16) -> Type {
        let mut types = |list| Span::append(&mut self.types, list);
        let mut sizes = |list| Span::append(&mut self.sizes, list);
        let stored = match kind {
            TypeKind::Integer { width, signedness } => Stored::Integer(width, signedness),
            TypeKind::Index => Stored::Index,
            TypeKind::Float(kind) => Stored::Float(kind),
            TypeKind::None => Stored::None,
            TypeKind::Complex(part) => Stored::Complex(part),
            TypeKind::Tuple(members) => Stored::Tuple(types(members)),
            TypeKind::Function { inputs, results } => Stored::Function(types(inputs), types(results)),
            TypeKind::Vector { shape, scalable, element } => {
                Stored::Vector(sizes(shape), Span::append(&mut self.flags, scalable), element)
            }
            TypeKind::Tensor { shape, element, encoding } => Stored::Tensor(sizes(shape), element, encoding),
            TypeKind::UnrankedTensor { element } => Stored::UnrankedTensor(element),
            TypeKind::MemRef { shape, element, layout, memory_space } => {
                Stored::MemRef(sizes(shape), element, layout, memory_space)
            }
            TypeKind::UnrankedMemRef { element, memory_space } => Stored::UnrankedMemRef(element, memory_space),
            TypeKind::Dialect { dialect, payload } => Stored::Dialect(dialect, self.payloads.add(payload)),
        };
        Type(self.table.insert(hash, stored, depth))
    }
}

impl Interner {
    /// Interns a type that is valid and in its canonical form.
    pub(crate) fn ty(&mut self, kind: TypeKind<'_>) -> Result<Type, Error> {
        if let Some(ty) = self.types.find(kind) {
            return Ok(ty);
        }
        let is_undecoded = matches!(kind, TypeKind::Dialect { payload: Payload::Undecoded(_), .. });
        self.has_undecoded |= is_undecoded;
        let mut depth = Depth::new(is_undecoded);
        kind.for_each_child(|child| depth.add(self.depth(child)));
        let depth = depth.finish()?;
        Ok(Arc::make_mut(&mut self.types).insert(hash_of(kind), kind, depth))
    }
}

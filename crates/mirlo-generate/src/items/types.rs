//! The builtin types.

use std::ops::RangeInclusive;

use mirlo_core::{Attr, AttrKind, DYNAMIC, FloatKind, Payload, Signedness, Type, TypeKind};

use crate::generator::{Generator, Maker};

const TYPES: &[(usize, Maker<Type>)] = &[
    (10, |g| g.number_type()),
    (1, |g| g.complex_type()),
    (2, |g| g.number_type().and_then(|element| g.vector_of(element))),
    (4, |g| g.element_type().and_then(|element| g.tensor_of(element))),
    (3, |g| g.element_type().and_then(|element| g.memref_of(element))),
    (1, |g| g.tuple_type()),
    (1, |g| g.function_type()),
    (1, |_| Some(Type::NONE)),
    (1, |g| g.unknown_type()),
    (2, |g| g.dice.pick(&g.catalogue.types).and_then(|declared| g.declared_type(declared, &[]))),
];

/// What a tensor or a memref may hold.
const ELEMENTS: &[(usize, Maker<Type>)] = &[
    (12, |g| g.number_type()),
    (1, |g| g.complex_type()),
    (1, |g| g.number_type().and_then(|element| g.vector_of(element))),
    (1, |g| Some(g.ty())),
];

const MEMORY_SPACES: &[(usize, Maker<Attr>)] = &[
    (12, |_| None),
    (2, |g| g.ir.integer_attr(Type::I64, g.dice.byte()).ok()),
    (1, |g| g.integer_attr()),
    (1, |g| Some(g.string().into())),
    (1, |g| Some(g.dictionary().into())),
];

impl Generator<'_, '_> {
    pub(crate) fn ty(&mut self) -> Type {
        self.one_of(TYPES).unwrap_or(Type::I32)
    }

    pub(crate) fn types(&mut self) -> Vec<Type> {
        self.several(3, Self::ty)
    }

    /// An integer, an index or a float.
    pub(crate) fn number_type(&mut self) -> Option<Type> {
        match self.dice.below(8) {
            0..3 => self.integer_type(Signedness::Signless),
            3..6 => self.float_type(),
            6 => Some(Type::INDEX),
            _ => {
                let signedness = self.dice.of([Signedness::Unsigned, Signedness::Signed]);
                self.integer_type(signedness)
            }
        }
    }

    pub(crate) fn integer_type(&mut self, signedness: Signedness) -> Option<Type> {
        let width = match self.dice.one_in(6) {
            true => self.dice.of([2, 4, 7, 9, 24, 33, 63, 65, 128, 200, 0]),
            false => self.dice.of([32, 1, 64, 8, 16, 32]),
        };
        self.intern(TypeKind::Integer { width, signedness })
    }

    pub(crate) fn float_type(&mut self) -> Option<Type> {
        let kinds = if self.dice.one_in(3) { FloatKind::ALL } else { &[FloatKind::F32, FloatKind::F64] };
        self.dice.pick(kinds).map(|kind| self.ir.float_type(kind))
    }

    pub(crate) fn element_type(&mut self) -> Option<Type> {
        self.dice.weighted(ELEMENTS)(self)
    }

    pub(crate) fn complex_type(&mut self) -> Option<Type> {
        self.number_type().and_then(|part| self.intern(TypeKind::Complex(part)))
    }

    pub(crate) fn tuple_type(&mut self) -> Option<Type> {
        let members = self.types();
        self.intern(TypeKind::Tuple(&members))
    }

    pub(crate) fn function_type(&mut self) -> Option<Type> {
        let (inputs, results) = (&self.types(), &self.types());
        self.intern(TypeKind::Function { inputs, results })
    }

    pub(crate) fn vector_of(&mut self, element: Type) -> Option<Type> {
        let shape = &self.several(3, |g| g.dice.of([4, 2, 1, 3]));
        let scalable = &Vec::from_iter(shape.iter().map(|_| self.dice.one_in(8)));
        self.intern(TypeKind::Vector { shape, scalable, element })
    }

    pub(crate) fn tensor_of(&mut self, element: Type) -> Option<Type> {
        if self.dice.one_in(12) {
            return self.intern(TypeKind::UnrankedTensor { element });
        }
        let (shape, encoding) = (&self.shape(), self.rarely(12, |g| Some(g.attr())));
        self.intern(TypeKind::Tensor { shape, element, encoding })
    }

    pub(crate) fn memref_of(&mut self, element: Type) -> Option<Type> {
        let memory_space = self.one_of(MEMORY_SPACES);
        if self.dice.one_in(12) {
            return self.intern(TypeKind::UnrankedMemRef { element, memory_space });
        }
        let shape = &self.shape();
        let layout = match self.dice.below(8) {
            ..6 => None,
            6 => self.strided(shape.len()),
            _ => self.affine_map_of(shape.len(), 0),
        };
        self.intern(TypeKind::MemRef { shape, element, layout, memory_space })
    }

    /// A tensor or a vector that is small enough to fill.
    pub(crate) fn static_type_of(&mut self, element: Type) -> Option<Type> {
        // Above 100 elements, text has hex.
        let shape = if self.dice.one_in(16) { vec![101] } else { self.several(3, |g| g.dice.of([2, 1, 3, 4, 2, 0])) };
        let vector = self.rarely(4, |g| g.intern(TypeKind::Vector { shape: &shape, scalable: &[], element }));
        vector.or_else(|| self.ir.tensor_type(&shape, element).ok())
    }

    pub(crate) fn unknown_type(&mut self) -> Option<Type> {
        let (dialect, text) = self.unknown_text()?;
        self.intern(TypeKind::Dialect { dialect, payload: Payload::text(text) })
    }

    fn shape(&mut self) -> Vec<i64> {
        self.several(3, |g| match g.dice.one_in(24) {
            true => g.dice.number() & i64::MAX,
            false => g.dice.of([4, 2, 1, 3, 4, 2, DYNAMIC]),
        })
    }

    /// `ty` with other elements, or `element` itself if `ty` has none.
    pub(crate) fn with_element(&mut self, ty: Type, element: Type) -> Option<Type> {
        self.ir.with_element_type(ty, element).ok().filter(|&ty| self.admits(self.ir.at(ty).kind()))
    }

    /// `ty`, or a plain one of its kind with the lowest of `ranks` if it has another.
    pub(crate) fn with_rank(&mut self, ty: Type, ranks: &RangeInclusive<i64>) -> Option<Type> {
        const HIGHEST: i64 = 16;
        let (rank, element) = (self.ir.at(ty).shape()?.len() as i64, self.ir.at(ty).element_type()?.id());
        if ranks.contains(&rank) {
            return Some(ty);
        }
        let shape = &Vec::from_iter((0..HIGHEST.min(*ranks.start())).map(|_| self.dice.of([2, 1, 3])));
        let scalable = &vec![false; shape.len()];
        self.intern(match self.ir.at(ty).kind() {
            TypeKind::Vector { .. } => TypeKind::Vector { shape, scalable, element },
            TypeKind::MemRef { .. } => TypeKind::MemRef { shape, element, layout: None, memory_space: None },
            _ => TypeKind::Tensor { shape, element, encoding: None },
        })
    }

    pub(crate) fn intern(&mut self, kind: TypeKind<'_>) -> Option<Type> {
        self.admits(kind).then(|| self.ir.intern_type(kind).ok())?
    }

    /// Whether upstream would read a type that mirlo does.
    fn admits(&self, kind: TypeKind<'_>) -> bool {
        use AttrKind::{DenseArray, Distinct, Strided};
        use TypeKind::*;
        match kind {
            _ if self.options.beyond_upstream => true,
            Vector { element, .. } | MemRef { element, .. } | UnrankedMemRef { element, .. } => {
                !matches!(self.ir.at(element).kind(), Dialect { .. })
            }
            Tensor { encoding: Some(attr), .. } => {
                !matches!(self.ir.at(attr).kind(), DenseArray { .. } | Distinct { .. } | Strided { .. })
            }
            _ => true,
        }
    }
}

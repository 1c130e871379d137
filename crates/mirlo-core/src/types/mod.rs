//! Types.

mod float;
mod rules;

pub use float::{FloatKind, FloatValue};

use crate::handle::handle;
use crate::interner::Id;
use crate::registry::ShapedTypes;
use crate::{Attr, Ir, Item, Name, Payload};

/// A size, stride or offset that is not known until run time: `?` in text.
pub const DYNAMIC: i64 = i64::MIN;

/// An interned type: two are equal if their handles are. Read it through a [`TypeRef`].
///
/// The constants are good in every [`Ir`]. Make others with [`Ir::intern_type`] or its shorthands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) Id);

macro_rules! constants {
    ($($index:literal $name:ident $text:literal $kind:expr;)*) => {
        impl Type {
            $(#[doc = concat!("`", $text, "`")] pub const $name: Self = Self(Id::new($index));)*
            /// What every IR interns first.
            pub(crate) const CONSTANTS: &[TypeKind<'static>] = &[$($kind),*];
        }
    };
}

const fn integer(width: u32, signedness: Signedness) -> TypeKind<'static> {
    TypeKind::Integer { width, signedness }
}

constants! {
    0 I1 "i1" integer(1, Signedness::Signless);
    1 I8 "i8" integer(8, Signedness::Signless);
    2 I16 "i16" integer(16, Signedness::Signless);
    3 I32 "i32" integer(32, Signedness::Signless);
    4 I64 "i64" integer(64, Signedness::Signless);
    5 UI8 "ui8" integer(8, Signedness::Unsigned);
    6 UI16 "ui16" integer(16, Signedness::Unsigned);
    7 UI32 "ui32" integer(32, Signedness::Unsigned);
    8 UI64 "ui64" integer(64, Signedness::Unsigned);
    9 INDEX "index" TypeKind::Index;
    10 BF16 "bf16" TypeKind::Float(FloatKind::BF16);
    11 F16 "f16" TypeKind::Float(FloatKind::F16);
    12 F32 "f32" TypeKind::Float(FloatKind::F32);
    13 F64 "f64" TypeKind::Float(FloatKind::F64);
    14 NONE "none" TypeKind::None;
}

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "a top bit can be read in no other way")]
pub enum Signedness {
    /// As each op sees fit: `i32`.
    Signless,
    /// As a sign: `si32`.
    Signed,
    /// As a digit: `ui32`.
    Unsigned,
}

/// What a type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind<'a> {
    /// `i32`, `si8`, `ui64`
    Integer {
        /// The number of bits.
        width: u32,
        /// How the top bit is read.
        signedness: Signedness,
    },
    /// `index`
    Index,
    /// `f32`, `bf16`, `f8E4M3FN`
    Float(FloatKind),
    /// `none`
    None,
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(&'a [Type]),
    /// `(i32, i32) -> i64`
    Function {
        /// What it takes.
        inputs: &'a [Type],
        /// What it gives.
        results: &'a [Type],
    },
    /// `vector<2x[4]xf32>`
    Vector {
        /// The sizes, all positive.
        shape: &'a [i64],
        /// For each size, whether it is multiplied at run time. When interning, an empty list stands for none.
        scalable: &'a [bool],
        /// The type of the elements.
        element: Type,
    },
    /// `tensor<?x4xf32>`
    Tensor {
        /// The sizes, which may be [`DYNAMIC`].
        shape: &'a [i64],
        /// The type of the elements.
        element: Type,
        /// How the elements are stored, as for a sparse tensor.
        encoding: Option<Attr>,
    },
    /// `tensor<*xf32>`
    UnrankedTensor {
        /// The type of the elements.
        element: Type,
    },
    /// `memref<?x4xf32, strided<[8, 1]>, 3>`
    MemRef {
        /// The sizes, which may be [`DYNAMIC`].
        shape: &'a [i64],
        /// The type of the elements.
        element: Type,
        /// Where each element lies. The identity map becomes `None`.
        layout: Option<Attr>,
        /// Which memory it is in. Zero becomes `None`.
        memory_space: Option<Attr>,
    },
    /// `memref<*xf32>`
    UnrankedMemRef {
        /// The type of the elements.
        element: Type,
        /// Which memory it is in. Zero becomes `None`.
        memory_space: Option<Attr>,
    },
    /// `!toy.pair<i32>`: a type of any other dialect, whether that is known or not.
    Dialect {
        /// The dialect's name.
        dialect: Name,
        /// The rest.
        payload: Payload<'a>,
    },
}

impl TypeKind<'_> {
    #[inline]
    pub(crate) fn for_each_child(self, mut visit: impl FnMut(Item)) {
        let (element, attrs) = match self {
            Self::Integer { .. } | Self::Index | Self::Float(_) | Self::None => return,
            Self::Tuple(members) => return members.iter().for_each(|&ty| visit(ty.into())),
            Self::Function { inputs, results } => return inputs.iter().chain(results).for_each(|&ty| visit(ty.into())),
            Self::Dialect { payload, .. } => return payload.for_each_child(visit),
            Self::Complex(element) | Self::Vector { element, .. } | Self::UnrankedTensor { element } => {
                (element, [None, None])
            }
            Self::Tensor { element, encoding, .. } => (element, [encoding, None]),
            Self::MemRef { element, layout, memory_space, .. } => (element, [layout, memory_space]),
            Self::UnrankedMemRef { element, memory_space } => (element, [None, memory_space]),
        };
        visit(element.into());
        attrs.into_iter().flatten().for_each(|attr| visit(attr.into()));
    }
}

/// A [`Type`] with a borrow of its IR. `Display` shows its text, cut short if that is very long.
#[derive(Clone, Copy)]
pub struct TypeRef<'a> {
    ir: &'a Ir,
    id: Type,
}

handle!(Type => TypeRef, index |ty| ty.0.index());

impl<'a> TypeRef<'a> {
    /// What the type is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn kind(self) -> TypeKind<'a> {
        self.ir.interner.types.kind(self.id)
    }

    /// The width and signedness of an integer type. `index` counts as 64 signless bits, as its constants do.
    #[inline]
    pub fn as_integer(self) -> Option<(u32, Signedness)> {
        match self.kind() {
            TypeKind::Integer { width, signedness } => Some((width, signedness)),
            TypeKind::Index => Some((64, Signedness::Signless)),
            _ => None,
        }
    }

    /// The format of a float type.
    #[inline]
    pub fn as_float(self) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind() { Some(kind) } else { None }
    }

    /// The inputs and results of a function type.
    #[inline]
    pub fn as_function(self) -> Option<(&'a [Type], &'a [Type])> {
        if let TypeKind::Function { inputs, results } = self.kind() { Some((inputs, results)) } else { None }
    }

    /// The number of bits of an integer, `index` or float type.
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        self.as_integer().map(|(width, _)| width).or_else(|| self.as_float().map(FloatKind::width))
    }

    /// The type of the elements of a vector, tensor or memref, ranked or not.
    #[inline]
    pub fn element_type(self) -> Option<TypeRef<'a>> {
        match self.kind() {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(self.ir.at(element)),
            _ => None,
        }
    }

    /// The sizes of a vector, or of a ranked tensor or memref.
    #[inline]
    pub fn shape(self) -> Option<&'a [i64]> {
        match self.kind() {
            TypeKind::Vector { shape, .. } | TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    /// The type that tells the shape and the elements of a `dense<...>` of this one. That is itself, unless its dialect
    /// [says otherwise](ShapedTypes).
    #[inline]
    pub fn as_shaped(self) -> Self {
        let TypeKind::Dialect { dialect, .. } = self.kind() else { return self };
        let shaped =
            self.ir.registry().dialect(self.ir.at(dialect)).and_then(|own| own.extensions().get::<ShapedTypes>());
        shaped.and_then(|shaped| shaped.0(self)).unwrap_or(self)
    }

    /// The product of the sizes, if all are static and it is below 2<sup>63</sup>.
    pub fn element_count(self) -> Option<u64> {
        let shape = self.shape().filter(|shape| !shape.contains(&DYNAMIC))?;
        if shape.contains(&0) {
            return Some(0);
        }
        shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size)).map(i64::cast_unsigned)
    }

    /// How many bytes an element of this type takes in [dense data](crate::Dense), unless it is a packed `i1`.
    #[inline]
    pub fn dense_size(self) -> Option<usize> {
        match self.kind() {
            TypeKind::Complex(part) => Some(2 * self.ir.at(part).dense_size()?),
            _ => Some(self.bit_width()?.div_ceil(8) as usize),
        }
    }
}

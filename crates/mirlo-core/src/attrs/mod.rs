//! Attributes.

mod dense;
mod dictionary;
mod integer;
mod location;
mod name;
mod rules;

pub use dense::{Dense, Element};
pub use dictionary::{Dictionary, DictionaryRef, NamedAttr};
pub use integer::Integer;
pub use location::{FileRange, Location, LocationKind, LocationRef};
pub(crate) use name::text_like;
pub use name::{Name, NameRef};

use crate::handle::handle;
use crate::interner::Id;
use crate::{AffineMap, Blob, IntegerSet, Ir, Item, Payload, Resource, Type, TypeRef};

/// An interned attribute: two are equal if their handles are. Read it through an [`AttrRef`].
///
/// The constants are good in every [`Ir`]. Make others with [`Ir::intern_attr`] or its shorthands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attr(pub(crate) Id);

impl Attr {
    /// `unit`
    pub const UNIT: Self = Self(Id::new(0));
    /// `false`
    pub const FALSE: Self = Self(Id::new(1));
    /// `true`
    pub const TRUE: Self = Self(Id::new(2));
    const UNKNOWN_LOCATION: Self = Self(Id::new(3));
    const EMPTY_DICTIONARY: Self = Self(Id::new(4));
    const BUILTIN: Self = Self(Id::new(5));

    /// What every IR interns first.
    pub(crate) const CONSTANTS: &[AttrKind<'static>] = &[
        AttrKind::Unit,
        AttrKind::Integer { ty: Type::I1, value: Integer::new(0) },
        AttrKind::Integer { ty: Type::I1, value: Integer::new(1) },
        AttrKind::Location(LocationKind::Unknown),
        AttrKind::Dictionary(&[]),
        AttrKind::String { bytes: b"builtin", ty: None },
    ];
}

impl From<bool> for Attr {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

/// What tells one `distinct` attribute from the others. [`Ir::distinct_attr`] makes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DistinctId(pub(crate) u32);

/// What an attribute is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttrKind<'a> {
    /// `unit`
    Unit,
    /// `42 : i32`, `true`
    Integer {
        /// An integer type, or `index`.
        ty: Type,
        /// The number. A signless type takes either reading of its bits and gives the signed one, but `i1` 0 or 1.
        value: Integer<'a>,
    },
    /// `1.5 : f32`
    Float {
        /// A float type.
        ty: Type,
        /// The number, in that type's [format](crate::FloatKind).
        bits: u128,
    },
    /// `"text"`
    String {
        /// The contents, which need not be UTF-8.
        bytes: &'a [u8],
        /// A type, which few strings have.
        ty: Option<Type>,
    },
    /// A type, where an attribute is wanted.
    Type(Type),
    /// `[1, "two"]`
    Array(&'a [Attr]),
    /// `{a = 1, b}`. The entries are sorted by name when it is interned.
    Dictionary(&'a [NamedAttr]),
    /// `@outer::@inner`
    SymbolRef {
        /// The first name.
        root: Name,
        /// The others.
        nested: &'a [Name],
    },
    /// `array<i32: 1, 2>`. [`AttrRef::as_dense`] reads its numbers.
    DenseArray {
        /// An integer or float type of one bit, or of whole bytes.
        element: Type,
        /// The elements, little-endian. One of a single bit takes a byte.
        data: &'a [u8],
    },
    /// `dense<[1, 2]> : tensor<2xi32>`. [`AttrRef::as_dense`] reads its numbers.
    Dense {
        /// A type with a static shape, whose elements are numbers.
        ty: Type,
        /// The elements, laid out as [`Dense`] describes.
        data: &'a Blob,
    },
    /// `dense<["a", "b"]> : tensor<2x!tf.string>`
    DenseStrings {
        /// A type with a static shape, whose elements are not numbers.
        ty: Type,
        /// The elements, or one that stands for all.
        strings: &'a [Name],
    },
    /// `dense_resource<weights> : tensor<1024xf32>`
    DenseResource {
        /// A vector, tensor or memref type.
        ty: Type,
        /// A resource of the builtin dialect.
        resource: Resource,
    },
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`
    Sparse {
        /// A type with a static shape.
        ty: Type,
        /// Dense `i64`s: a row of coordinates for each value.
        indices: Attr,
        /// Dense numbers or strings of rank one.
        values: Attr,
    },
    /// `affine_map<(d0)[s0] -> (d0 + s0)>`
    AffineMap(AffineMap<'a>),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet<'a>),
    /// `strided<[8, 1], offset: ?>`
    Strided {
        /// Where the first element lies, or [`DYNAMIC`](crate::DYNAMIC).
        offset: i64,
        /// The step along each dimension, or [`DYNAMIC`](crate::DYNAMIC).
        strides: &'a [i64],
    },
    /// `distinct[0]<"x">`, which is equal only to itself.
    Distinct {
        /// What tells it from the others.
        id: DistinctId,
        /// What it holds.
        referenced: Attr,
    },
    /// `loc("a.py":1:2)`
    Location(LocationKind<'a>),
    /// `#toy.mode<fast>`: an attribute of any other dialect, whether that is known or not.
    Dialect {
        /// The dialect's name.
        dialect: Name,
        /// The rest.
        payload: Payload<'a>,
        /// The type that follows a colon, if one does.
        ty: Option<Type>,
    },
}

impl AttrKind<'_> {
    #[inline]
    fn ty(self) -> Option<Type> {
        match self {
            Self::Integer { ty, .. }
            | Self::Float { ty, .. }
            | Self::Dense { ty, .. }
            | Self::DenseStrings { ty, .. }
            | Self::DenseResource { ty, .. }
            | Self::Sparse { ty, .. } => Some(ty),
            Self::String { ty, .. } | Self::Dialect { ty, .. } => ty,
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn for_each_child(self, mut visit: impl FnMut(Item)) {
        let mut attr = |attr: Attr| visit(attr.into());
        match self {
            Self::Type(ty) | Self::DenseArray { element: ty, .. } => return visit(ty.into()),
            Self::Array(elements) => elements.iter().copied().for_each(attr),
            // Callers recurse through this, and without optimisation each adapter of an iterator takes stack.
            Self::Dictionary(entries) => {
                for entry in entries {
                    attr(entry.name.0);
                    attr(entry.value);
                }
            }
            Self::SymbolRef { root, nested } => [root].iter().chain(nested).for_each(|name| attr(name.0)),
            Self::DenseStrings { strings, .. } => strings.iter().for_each(|name| attr(name.0)),
            Self::Sparse { indices, values, .. } => [indices, values].into_iter().for_each(attr),
            Self::Distinct { referenced, .. } => attr(referenced),
            Self::Location(LocationKind::File(range)) => attr(range.file.0),
            Self::Location(LocationKind::Name { name, child }) => [name.0, child.0].into_iter().for_each(attr),
            Self::Location(LocationKind::CallSite { callee, caller }) => {
                [callee.0, caller.0].into_iter().for_each(attr)
            }
            Self::Location(LocationKind::Fused { members, metadata }) => {
                metadata.into_iter().chain(members.iter().map(|member| member.0)).for_each(attr);
            }
            Self::Dialect { payload, .. } => payload.for_each_child(&mut visit),
            _ => {}
        }
        if let Some(ty) = self.ty() {
            visit(ty.into());
        }
    }
}

/// An [`Attr`] with a borrow of its IR. `Display` shows its text, cut short if that is very long.
#[derive(Clone, Copy)]
pub struct AttrRef<'a> {
    ir: &'a Ir,
    id: Attr,
}

handle!(Attr => AttrRef, index |attr| attr.0.index());

impl<'a> AttrRef<'a> {
    /// What the attribute is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn kind(self) -> AttrKind<'a> {
        self.ir.interner.attrs.kind(self.id)
    }

    /// The type of a number, of elements, or of whatever else has one after a colon.
    #[inline]
    pub fn ty(self) -> Option<TypeRef<'a>> {
        self.kind().ty().map(|ty| self.ir.at(ty))
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        [Attr::FALSE, Attr::TRUE].contains(&self.id).then_some(self.id == Attr::TRUE)
    }

    /// The value of an integer of any type.
    #[inline]
    pub fn as_integer(self) -> Option<Integer<'a>> {
        if let AttrKind::Integer { value, .. } = self.kind() { Some(value) } else { None }
    }

    /// The value of an integer of any type, if it fits.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        self.as_integer()?.to_i64()
    }

    /// The value of a float of any type.
    pub fn as_f64(self) -> Option<f64> {
        let AttrKind::Float { ty, bits } = self.kind() else { return None };
        Some(self.ir.at(ty).as_float()?.to_f64(bits))
    }

    /// The contents of a string.
    #[inline]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        if let AttrKind::String { bytes, .. } = self.kind() { Some(bytes) } else { None }
    }

    /// The contents of a string, if they are UTF-8.
    pub fn as_str(self) -> Option<&'a str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// A string without a type, as a name.
    #[inline]
    pub fn as_name(self) -> Option<NameRef<'a>> {
        matches!(self.kind(), AttrKind::String { ty: None, .. }).then(|| self.ir.at(Name(self.id)))
    }

    /// The type that a type attribute holds.
    #[inline]
    pub fn as_type(self) -> Option<TypeRef<'a>> {
        if let AttrKind::Type(ty) = self.kind() { Some(self.ir.at(ty)) } else { None }
    }

    /// The elements of an array.
    #[inline]
    pub fn as_array(self) -> Option<impl ExactSizeIterator<Item = AttrRef<'a>> + DoubleEndedIterator + Clone> {
        let AttrKind::Array(elements) = self.kind() else { return None };
        Some(elements.iter().map(move |&element| self.ir.at(element)))
    }

    /// A dictionary.
    #[inline]
    pub fn as_dictionary(self) -> Option<DictionaryRef<'a>> {
        self.ir.interner.attrs.entries(self.id).map(|_| self.ir.at(Dictionary(self.id)))
    }

    /// The name in a symbol reference that has only one.
    pub fn as_flat_symbol(self) -> Option<NameRef<'a>> {
        if let AttrKind::SymbolRef { root, nested: [] } = self.kind() { Some(self.ir.at(root)) } else { None }
    }

    /// An affine map.
    pub fn as_affine_map(self) -> Option<AffineMap<'a>> {
        if let AttrKind::AffineMap(map) = self.kind() { Some(map) } else { None }
    }

    /// A location.
    #[inline]
    pub fn as_location(self) -> Option<LocationRef<'a>> {
        matches!(self.kind(), AttrKind::Location(_)).then(|| self.ir.at(Location(self.id)))
    }
}

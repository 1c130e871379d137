//! Tensor types taken apart, with each bound beside its size.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use mirlo_core::{Attr, AttrRef, DYNAMIC, Ir, Payload, Type, TypeKind, TypeRef};
use mirlo_define::Error;
use smallvec::SmallVec;

use super::{Inferred, Integers, Result, integers, require};

/// What a type knows of one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Exact(i64),
    AtMost(i64),
    Any,
}

use Size::{Any, AtMost, Exact};

impl Size {
    /// A size as a shape has it.
    pub(crate) fn new(size: i64) -> Self {
        if size == DYNAMIC { Any } else { Exact(size) }
    }

    pub(crate) fn exact(self) -> Option<i64> {
        if let Exact(size) = self { Some(size) } else { None }
    }

    /// The most that it can be.
    pub(crate) fn limit(self) -> Option<i64> {
        if let Exact(limit) | AtMost(limit) = self { Some(limit) } else { None }
    }

    pub(crate) fn unbounded(self) -> Self {
        self.exact().map_or(Any, Exact)
    }

    /// Whether both can be the same, if bounds are ignored.
    pub(crate) fn agrees(self, other: Self) -> bool {
        self.unbounded().narrowest(other.unbounded()).is_some()
    }

    /// Whether it is known to be less than `other`, if bounds are ignored.
    pub(crate) fn is_below(self, other: Self) -> bool {
        matches!((self, other), (Exact(size), Exact(other)) if size < other)
    }

    /// Whether it can be divided evenly, if bounds are ignored.
    pub(crate) fn allows_divisor(self, divisor: i64) -> bool {
        self.exact().is_none_or(|size| size.checked_rem(divisor) == Some(0))
    }

    /// What is known of a size that both describe, if there can be one.
    pub(crate) fn narrowest(self, other: Self) -> Option<Self> {
        match (self, other) {
            (known, Any) | (Any, known) => Some(known),
            (Exact(a), Exact(b)) => (a == b).then_some(self),
            (Exact(size), AtMost(bound)) | (AtMost(bound), Exact(size)) => (size <= bound).then_some(Exact(size)),
            (AtMost(a), AtMost(b)) => Some(AtMost(a.min(b))),
        }
    }

    /// What is known of a size that either describes, unless they are two different numbers.
    pub(crate) fn widest(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Exact(a), Exact(b)) => (a == b).then_some(self),
            _ => Some(self.limit().zip(other.limit()).map_or(Any, |(a, b)| AtMost(a.max(b)))),
        }
    }

    /// Changes the size or the bound. The arithmetic has room for the product of two of them.
    pub(crate) fn map(self, change: impl Fn(i128) -> i128) -> Result<Self> {
        let changed = |size: i64| {
            let size = change(size.into());
            let fitting = i64::try_from(size).ok().filter(|&size| size != DYNAMIC);
            fitting.ok_or_else(|| Error::new(format_args!("gives the size {size}, which does not fit in 64 bits")))
        };
        match self {
            Exact(size) => changed(size).map(Exact),
            AtMost(bound) => changed(bound).map(AtMost),
            Any => Ok(Any),
        }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Exact(size) => size.fmt(f),
            AtMost(bound) => write!(f, "<={bound}"),
            Any => f.write_str("?"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(SmallVec<[Size; 6]>);

impl Shape {
    /// That of a ranked type. Any other has no sizes.
    pub(crate) fn of(ty: TypeRef<'_>) -> Self {
        let mut shape: Self = ty.shape().unwrap_or_default().iter().map(|&size| Size::new(size)).collect();
        for (size, bound) in shape.iter_mut().zip(encoding(ty).and_then(bounds).unwrap_or_default()) {
            if bound != DYNAMIC {
                *size = AtMost(bound);
            }
        }
        shape
    }

    pub(crate) fn agrees(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, &b)| a.agrees(b))
    }

    pub(crate) fn fits(&self, other: &Self) -> bool {
        self.merged(other, Size::narrowest).is_some()
    }

    pub(crate) fn merged(&self, other: &Self, merge: fn(Size, Size) -> Option<Size>) -> Option<Self> {
        (self.len() == other.len()).then(|| self.iter().zip(other.iter()).map(|(&a, &b)| merge(a, b)).collect())?
    }

    pub(crate) fn unbounded(&self) -> Self {
        self.iter().map(|size| size.unbounded()).collect()
    }

    pub(crate) fn is_static(&self) -> bool {
        self.iter().all(|size| matches!(size, Exact(_)))
    }

    pub(crate) fn has_bounds(&self) -> bool {
        self.iter().any(|size| matches!(size, AtMost(_)))
    }

    /// The size of a dimension that has been checked.
    pub(crate) fn at(&self, dimension: i64) -> Size {
        self[dimension as usize]
    }
}

impl Deref for Shape {
    type Target = SmallVec<[Size; 6]>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Shape {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl FromIterator<Size> for Shape {
    fn from_iter<I: IntoIterator<Item = Size>>(sizes: I) -> Self {
        Self(sizes.into_iter().collect())
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.iter().map(Size::to_string).collect::<Vec<_>>().join(", "))
    }
}

/// A ranked tensor type that need not exist yet.
#[derive(Clone, Debug)]
pub(crate) struct Tensor {
    pub(crate) shape: Shape,
    pub(crate) element: Type,
}

impl Tensor {
    pub(crate) fn of(ty: TypeRef<'_>) -> Self {
        Self { shape: Shape::of(ty), element: super::element(ty).id() }
    }

    pub(crate) fn intern(&self, ir: &mut Ir) -> Result<Type> {
        require!(!self.shape.iter().any(|size| size.is_below(Exact(0))), "gives a negative size, in {}", self.shape);
        let shape: Integers = self.shape.iter().map(|size| size.exact().unwrap_or(DYNAMIC)).collect();
        let bounds = self.shape.iter().map(|&size| if let AtMost(bound) = size { bound } else { DYNAMIC });
        let encoding: Option<Attr> = self
            .shape
            .has_bounds()
            .then(|| crate::stablehlo::bounds_attr(ir, &bounds.collect::<Integers>()))
            .transpose()?;
        Ok(ir.intern_type(TypeKind::Tensor { shape: &shape, element: self.element, encoding })?)
    }

    /// Interns it as an op's only result.
    pub(crate) fn inferred(&self, ir: &mut Ir) -> Inferred {
        self.intern(ir).map(|ty| vec![ty])
    }
}

fn encoding(ty: TypeRef<'_>) -> Option<AttrRef<'_>> {
    if let TypeKind::Tensor { encoding, .. } = ty.kind() { encoding.map(|attr| ty.ir().at(attr)) } else { None }
}

/// The numbers of a `#stablehlo.bounds` or a `#mhlo.type_extensions`.
fn bounds(encoding: AttrRef<'_>) -> Option<Integers> {
    let ir = encoding.ir();
    let (dialect, Payload::Parameters { mnemonic, parameters: &[Some(bounds)] }) = ir.payload(encoding.id())? else {
        return None;
    };
    let name = (dialect.as_bytes(), ir.at(mnemonic).as_bytes());
    matches!(name, (b"stablehlo", b"bounds") | (b"mhlo", b"type_extensions")).then(|| integers(ir.at(bounds)))
}

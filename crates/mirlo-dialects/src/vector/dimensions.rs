//! The dimensions of vector types, and of the maps that pick among them.

use std::fmt::{self, Display};

use mirlo_core::{AffineExpr, AffineExprKind, Error, Ir, Type, TypeKind, TypeRef, ValueRef};
use smallvec::SmallVec;

/// One dimension of a vector: `4`, or the scalable `[4]`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dimension {
    pub(super) size: i64,
    pub(super) is_scalable: bool,
}

pub(super) type Dimensions = SmallVec<[Dimension; 4]>;

impl Dimension {
    pub(super) const ONE: Self = Self::fixed(1);

    pub(super) const fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

impl Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

/// Those of a vector. Any other type has none.
pub(super) fn dimensions(ty: TypeRef<'_>) -> Dimensions {
    let TypeKind::Vector { shape, scalable, .. } = ty.kind() else { return Dimensions::new() };
    let dimension = |(index, &size)| Dimension { size, is_scalable: scalable.get(index) == Some(&true) };
    shape.iter().enumerate().map(dimension).collect()
}

/// The sizes of a value whose type is ranked.
pub(super) fn sizes(value: ValueRef<'_>) -> &[i64] {
    value.ty().shape().unwrap_or_default()
}

pub(super) fn is_vector(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Vector { .. })
}

pub(super) fn vector_type(ir: &mut Ir, dimensions: &[Dimension], element: Type) -> Result<Type, Error> {
    let (shape, scalable): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) =
        dimensions.iter().map(|dimension| (dimension.size, dimension.is_scalable)).unzip();
    ir.intern_type(TypeKind::Vector { shape: &shape, scalable: &scalable, element })
}

/// For messages: `the shape 2x[4]`, or `no dimensions`.
pub(super) fn describe(dimensions: &[Dimension]) -> String {
    let sizes: Vec<String> = dimensions.iter().map(Dimension::to_string).collect();
    if sizes.is_empty() { "no dimensions".to_owned() } else { format!("the shape {}", sizes.join("x")) }
}

/// The number of the input that a result of a map is, if it is just that.
pub(super) fn picked(ir: &Ir, result: AffineExpr) -> Option<usize> {
    if let AffineExprKind::Dimension(index) = ir.at(result).kind() { Some(index as usize) } else { None }
}

pub(super) fn are_distinct<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut items: SmallVec<[T; 8]> = items.collect();
    items.sort_unstable();
    items.is_sorted_by(|a, b| a < b)
}

//! Where the elements of a memref lie.

use std::fmt;

use mirlo_core::{AffineExprKind, AffineExprRef, AffineOp, Attr, AttrKind, AttrRef, DYNAMIC, TypeKind, TypeRef};
use smallvec::smallvec;

use super::shapes::{Sizes, add, multiply, show_size, show_sizes};

/// The layout of a memref, unless it is the identity.
pub(crate) fn layout(ty: TypeRef<'_>) -> Option<AttrRef<'_>> {
    if let TypeKind::MemRef { layout, .. } = ty.kind() { layout.map(|layout| ty.ir().at(layout)) } else { None }
}

/// The memory space of a memref, unless it is the default one.
pub(crate) fn memory_space(ty: TypeRef<'_>) -> Option<Attr> {
    match ty.kind() {
        TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => memory_space,
        _ => None,
    }
}

/// Whether a memref has no layout, or one that spells out the identity map.
pub(crate) fn has_identity_layout(ty: TypeRef<'_>) -> bool {
    layout(ty).is_none_or(|layout| matches!(layout.kind(), AttrKind::Strided { offset: 0, strides: [1] }))
}

/// Whether the layout of a memref is a dialect's own. No rule can be held against such a one.
pub(crate) fn has_opaque_layout(ty: TypeRef<'_>) -> bool {
    layout(ty).is_some_and(|layout| matches!(layout.kind(), AttrKind::Dialect { .. }))
}

/// Whether a type is a ranked memref that has strides, or may have for all that is known.
pub(crate) fn is_strided(ty: TypeRef<'_>) -> bool {
    has_opaque_layout(ty) || Strides::of(ty).is_some()
}

/// A layout in which an element lies at the offset plus each index times its stride. Any number may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Strides {
    pub(crate) offset: i64,
    pub(crate) strides: Sizes,
}

impl Strides {
    /// The strides of a ranked memref, if its layout can be put that way.
    pub(crate) fn of(ty: TypeRef<'_>) -> Option<Self> {
        let TypeKind::MemRef { shape, .. } = ty.kind() else { return None };
        match layout(ty).map(AttrRef::kind) {
            None => Some(Self::row_major(shape)),
            Some(AttrKind::Strided { offset, strides }) => Some(Self { offset, strides: strides.into() }),
            Some(AttrKind::AffineMap(map)) if map.results.len() == 1 => {
                Self::of_expr(ty.ir().at(map.results[0]), shape.len())
            }
            Some(_) => None,
        }
    }

    /// The strides of the identity layout.
    pub(crate) fn row_major(shape: &[i64]) -> Self {
        let (mut strides, mut next) = (Sizes::from(shape), 1);
        for stride in strides.iter_mut().rev() {
            // MLIR gives up on the strides outside an empty dimension, as it does outside a dynamic one.
            let size = std::mem::replace(stride, next);
            next = if size > 0 { multiply(next, size) } else { DYNAMIC };
        }
        Self { offset: 0, strides }
    }

    fn of_expr(expr: AffineExprRef<'_>, rank: usize) -> Option<Self> {
        let mut sum = Self { offset: 0, strides: smallvec![0; rank] };
        sum.add_expr(expr, 1).map(|()| sum)
    }

    /// Adds `factor` times `expr`, if that is linear in the dimensions.
    fn add_expr(&mut self, expr: AffineExprRef<'_>, factor: i64) -> Option<()> {
        let accumulate = |total: &mut i64, term: i64| *total = add(*total, multiply(term, factor));
        let value = |expr: AffineExprRef<'_>| expr.as_constant().unwrap_or(DYNAMIC);
        let (op, lhs, rhs) = match expr.kind() {
            AffineExprKind::Binary(op, lhs, rhs) => (op, expr.ir().at(lhs), expr.ir().at(rhs)),
            AffineExprKind::Dimension(index) => {
                return self.strides.get_mut(index as usize).map(|it| accumulate(it, 1));
            }
            _ => {
                accumulate(&mut self.offset, value(expr));
                return Some(());
            }
        };
        match op {
            AffineOp::Add => self.add_expr(lhs, factor).and_then(|()| self.add_expr(rhs, factor)),
            AffineOp::Mul if rhs.is_symbolic() => self.add_expr(lhs, multiply(factor, value(rhs))),
            AffineOp::Mul => self.add_expr(rhs, multiply(factor, value(lhs))),
            // A division is linear only if it is exact.
            _ => {
                let divisor = rhs.as_constant().filter(|&divisor| divisor > 0)?;
                let mut dividend = Self::of_expr(lhs, self.strides.len())?;
                for (total, &mut term) in self.numbers().zip(dividend.numbers()) {
                    let quotient = (term != DYNAMIC && term % divisor == 0).then_some(term / divisor)?;
                    accumulate(total, if op == AffineOp::Mod { 0 } else { quotient });
                }
                Some(())
            }
        }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut i64> {
        self.strides.iter_mut().chain([&mut self.offset])
    }
}

impl fmt::Display for Strides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => write!(f, "strided<{}>", show_sizes(&self.strides)),
            offset => write!(f, "strided<{}, offset: {}>", show_sizes(&self.strides), show_size(offset)),
        }
    }
}

//! Exact arithmetic on constants, for folds.
//!
//! An element of any type travels as an [`Int`]: its bits, read as a signed number. So one loop serves integers and
//! floats, and scalars, splats and dense elements alike.

mod elements;
mod float;
mod int;
mod operation;
#[cfg(test)]
mod tests;

pub(crate) use elements::{dense, element, map, scalar, scalar_bits, splat, uniform};
pub(crate) use float::{Float, Rounding};
pub(crate) use int::Int;
use mirlo_core::{Attr, AttrKind, AttrRef, FloatKind, Ir, Op, Type, TypeRef, ValueRef};
use mirlo_transform::fold::{self, Folded};
pub(crate) use operation::Operation;

use crate::shared::element_or_self;
use crate::ub::PoisonAttr;

/// The constant that a value is. One of another type, as `llvm.mlir.constant` may hold, does not tell its bits.
#[inline]
pub(crate) fn constant(value: ValueRef<'_>) -> Option<AttrRef<'_>> {
    fold::constant(value).filter(|constant| constant.ty().is_none_or(|ty| ty == value.ty()))
}

/// The number of bits in an integer or a float, or in each of many.
pub(crate) fn width(ty: TypeRef<'_>) -> u32 {
    element_or_self(ty).bit_width().unwrap_or(0)
}

/// The format of a float, or of each of many.
pub(crate) fn format(ty: TypeRef<'_>) -> Option<FloatKind> {
    element_or_self(ty).as_float()
}

pub(crate) fn is_poison(constant: AttrRef<'_>) -> bool {
    matches!(constant.kind(), AttrKind::Dialect { .. }) && PoisonAttr::of(constant).is_some()
}

/// Whether an integer, or each of many, is a constant with the low bits of `number`.
pub(crate) fn equals(value: ValueRef<'_>, number: i64) -> bool {
    constant(value).and_then(uniform).is_some_and(|bits| bits == Int::from(number).signed(width(value.ty())))
}

/// The constant of type `ty` that has `number` for each element.
pub(crate) fn filled(ir: &mut Ir, ty: Type, number: impl Into<Int>) -> Option<Attr> {
    if ir.at(ty).element_type().is_some() { splat(ir, ty, number.into()) } else { scalar(ir, ty, number.into()) }
}

/// The one result of an elementwise op whose operands are all constants. One poisoned operand poisons it.
pub(crate) fn evaluate<const N: usize>(ir: &mut Ir, op: Op, rule: impl Fn([Int; N]) -> Option<Int>) -> Option<Folded> {
    evaluate_result(ir, op, 0, rule).map(Folded::from)
}

/// The same for any one of several results.
pub(crate) fn evaluate_result<const N: usize>(
    ir: &mut Ir,
    op: Op,
    result: usize,
    rule: impl Fn([Int; N]) -> Option<Int>,
) -> Option<Attr> {
    let op = ir.at(op);
    let (mut constants, mut is_complete) = ([Attr::UNIT; N], true);
    for (slot, operand) in constants.iter_mut().zip(op.operands()) {
        match constant(operand) {
            Some(poison) if is_poison(poison) => return Some(poison.id()),
            Some(known) => *slot = known.id(),
            None => is_complete = false,
        }
    }
    let ty = is_complete.then(|| op.result(result).ty().id())?;
    map(ir, constants, ty, rule)
}

/// [`evaluate`] for operands that are floats of one format.
pub(crate) fn evaluate_floats<const N: usize, T: Into<Int>>(
    ir: &mut Ir,
    op: Op,
    rule: impl Fn([Float; N]) -> Option<T>,
) -> Option<Folded> {
    let kind = format(ir.at(op).operand(0).ty())?;
    evaluate(ir, op, |operands: [Int; N]| rule(operands.map(|bits| Float::new(kind, &bits))).map(T::into))
}

/// Whether the op has a poisoned operand. Some folds of MLIR do not pass poison on.
pub(crate) fn takes_poison(ir: &Ir, op: Op) -> bool {
    ir.at(op).operands().filter_map(constant).any(is_poison)
}

//! Folds of casts.

use mirlo_core::{FloatKind, FloatValue, Ir, Op, OpRef, ValueRef};
use mirlo_transform::fold::Folded;

use crate::arith::{Extf, Extsi, Extui, FastMath, Truncf};
use crate::numbers::{Float, Int, evaluate, evaluate_floats, format, width};
use crate::shared::reshapes::fold_elements;
use crate::shared::sources::{inner_operand, source};

/// The widths of the operand and of the result.
pub(crate) fn widths(op: OpRef<'_>) -> (u32, u32) {
    (width(op.operand(0).ty()), width(op.result(0).ty()))
}

/// The value, if it has the type of the op's result and can so replace it.
fn as_result(op: OpRef<'_>, value: ValueRef<'_>) -> Option<Folded> {
    (value.ty() == op.result(0).ty()).then(|| value.id().into())
}

/// The integer that `value` is an extension of.
pub(crate) fn extended(value: ValueRef<'_>) -> Option<ValueRef<'_>> {
    source::<Extsi>(value).map(|wide| wide.operand(0)).or_else(|| Some(source::<Extui>(value)?.operand(0)))
}

pub(crate) fn extsi(ir: &mut Ir, op: Op) -> Option<Folded> {
    evaluate(ir, op, |[a]| Some(a))
}

pub(crate) fn extui(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (from, _) = widths(ir.at(op));
    evaluate(ir, op, |[a]| Some(a.unsigned(from)))
}

pub(crate) fn trunci(ir: &mut Ir, op: Op) -> Option<Folded> {
    let original = extended(ir.at(op).operand(0)).and_then(|original| as_result(ir.at(op), original));
    original.or_else(|| evaluate(ir, op, |[a]| Some(a)))
}

pub(crate) fn index_cast(ir: &mut Ir, op: Op) -> Option<Folded> {
    there_and_back(ir.at(op)).or_else(|| extsi(ir, op))
}

pub(crate) fn index_castui(ir: &mut Ir, op: Op) -> Option<Folded> {
    there_and_back(ir.at(op)).or_else(|| extui(ir, op))
}

pub(crate) fn bitcast(ir: &mut Ir, op: Op) -> Option<Folded> {
    as_result(ir.at(op), ir.at(op).operand(0)).or_else(|| there_and_back(ir.at(op))).or_else(|| {
        match ir.at(op).result(0).ty().element_type() {
            Some(_) => fold_elements(ir, op),
            None => evaluate(ir, op, |[a]| Some(a)),
        }
    })
}

/// A cast undoes its twin, unless the type between them is too narrow.
fn there_and_back(op: OpRef<'_>) -> Option<Folded> {
    let (original, (between, end)) = (inner_operand(op)?, widths(op));
    as_result(op, original).filter(|_| between >= end)
}

pub(crate) fn extf(ir: &mut Ir, op: Extf) -> Option<Folded> {
    let contracts = |flags: Option<FastMath>| flags.is_some_and(|flags| flags.contains(FastMath::CONTRACT));
    let view = op.at(ir);
    let narrow = source::<Truncf>(view.operand(0)).filter(|narrow| contracts(narrow.fastmath()));
    let original = narrow.filter(|_| contracts(view.fastmath())).and_then(|narrow| as_result(*view, narrow.operand(0)));
    original.or_else(|| convert(ir, op.into()))
}

pub(crate) fn truncf(ir: &mut Ir, op: Op) -> Option<Folded> {
    let original = exactly_extended(ir.at(op).operand(0)).and_then(|original| as_result(ir.at(op), original));
    original.or_else(|| convert(ir, op))
}

/// The float that `value` is an extension of, if the wider format has all its numbers.
pub(crate) fn exactly_extended(value: ValueRef<'_>) -> Option<ValueRef<'_>> {
    let original = source::<Extf>(value)?.operand(0);
    holds_all(format(value.ty())?, format(original.ty())?).then_some(original)
}

/// A format has all numbers of another if it has as many digits, and the least and the greatest of them.
fn holds_all(wide: FloatKind, narrow: FloatKind) -> bool {
    let top = narrow.encode(FloatValue::Infinite { negative: false });
    let ends = [0, 1, top.wrapping_sub(1), top].map(|bits| Float { kind: narrow, bits });
    let signed = ends.into_iter().flat_map(|end| [Some(end), end.with_sign(true)]).flatten();
    wide.precision() >= narrow.precision() && signed.filter(|end| !end.is_nan()).all(|end| end.convert(wide).is_some())
}

/// Only a float that needs no rounding is converted, so the rounding mode cannot matter.
fn convert(ir: &mut Ir, op: Op) -> Option<Folded> {
    let kind = format(ir.at(op).result(0).ty())?;
    evaluate_floats(ir, op, |[a]| a.convert(kind))
}

pub(crate) fn sitofp(ir: &mut Ir, op: Op) -> Option<Folded> {
    let kind = format(ir.at(op).result(0).ty())?;
    evaluate(ir, op, |[a]| Float::from_int(kind, a).map(Int::from))
}

pub(crate) fn uitofp(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (kind, (from, _)) = (format(ir.at(op).result(0).ty())?, widths(ir.at(op)));
    evaluate(ir, op, |[a]| Float::from_int(kind, a.unsigned(from)).map(Int::from))
}

pub(crate) fn fptosi(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (_, to) = widths(ir.at(op));
    evaluate_floats(ir, op, |[a]| a.to_int().filter(|whole| whole.fits_signed(to)))
}

pub(crate) fn fptoui(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (_, to) = widths(ir.at(op));
    evaluate_floats(ir, op, |[a]| a.to_int().filter(|whole| whole.fits_unsigned(to)))
}

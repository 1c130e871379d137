//! Folds of arithmetic on floats. An identity holds for NaNs, infinities and both zeros, unless it asks for flags.

use std::cmp::Ordering::{self, Greater, Less};

use mirlo_core::{Ir, Op, OpRef};
use mirlo_transform::fold::Folded;

use crate::arith::{FastMath, Mulf};
use crate::numbers::{Float, constant, evaluate_floats, format, is_poison, uniform};
use crate::shared::sources::inner_operand;

/// Gives the operand that an `identity` picks for a right side that is one float, and else computes.
#[inline]
fn fold(
    ir: &mut Ir,
    op: Op,
    identity: impl FnOnce(OpRef<'_>, Float) -> Option<usize>,
    rule: impl Fn(Float, Float) -> Option<Float>,
) -> Option<Folded> {
    let view = ir.at(op);
    let Some(right) = constant(view.operand(1)) else {
        return constant(view.operand(0)).filter(|&left| is_poison(left)).map(|poison| poison.id().into());
    };
    let right = uniform(right).zip(format(view.operand(1).ty())).map(|(bits, kind)| Float::new(kind, &bits));
    match right.and_then(|right| identity(view, right)) {
        Some(index) => Some(view.operand(index).id().into()),
        None => evaluate_floats(ir, op, |[a, b]| rule(a, b)),
    }
}

/// The identity that `x op b` is `x`, for each `b` that passes a test.
fn neutral(test: impl FnOnce(Float) -> bool) -> impl FnOnce(OpRef<'_>, Float) -> Option<usize> {
    |_, b| test(b).then_some(0)
}

pub(crate) fn addf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, neutral(|b| b.is_zero() && b.is_negative()), Float::add)
}

pub(crate) fn subf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, neutral(|b| b.is_zero() && !b.is_negative()), Float::subtract)
}

pub(crate) fn mulf(ir: &mut Ir, op: Mulf) -> Option<Folded> {
    let identity = |view: OpRef<'_>, b: Float| match b.is_zero() {
        true => op.fastmath(view.ir()).contains(FastMath::NNAN | FastMath::NSZ).then_some(1),
        false => b.is_one().then_some(0),
    };
    fold(ir, op.into(), identity, Float::multiply)
}

pub(crate) fn divf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, neutral(Float::is_one), Float::divide)
}

pub(crate) fn remf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, |_, _| None, Float::remainder)
}

pub(crate) fn negf(ir: &mut Ir, op: Op) -> Option<Folded> {
    let original = inner_operand(ir.at(op)).map(|original| original.id().into());
    original.or_else(|| evaluate_floats(ir, op, |[a]| a.with_sign(!a.is_negative())))
}

pub(crate) fn maximumf(ir: &mut Ir, op: Op) -> Option<Folded> {
    extreme(ir, op, |b| b.is_infinite() && b.is_negative(), |a, b| or_nan(a, b, Greater))
}

pub(crate) fn minimumf(ir: &mut Ir, op: Op) -> Option<Folded> {
    extreme(ir, op, |b| b.is_infinite() && !b.is_negative(), |a, b| or_nan(a, b, Less))
}

pub(crate) fn maxnumf(ir: &mut Ir, op: Op) -> Option<Folded> {
    extreme(ir, op, Float::is_nan, |a, b| or_number(a, b, Greater))
}

pub(crate) fn minnumf(ir: &mut Ir, op: Op) -> Option<Folded> {
    extreme(ir, op, Float::is_nan, |a, b| or_number(a, b, Less))
}

fn extreme(ir: &mut Ir, op: Op, is_neutral: fn(Float) -> bool, pick: fn(Float, Float) -> Float) -> Option<Folded> {
    let (lhs, rhs) = (ir.at(op).operand(0), ir.at(op).operand(1));
    if lhs == rhs { Some(lhs.id().into()) } else { fold(ir, op, neutral(is_neutral), |a, b| Some(pick(a, b))) }
}

/// The greater or the less of two floats, where -0 is less than 0, or else the first NaN.
fn or_nan(a: Float, b: Float, wanted: Ordering) -> Float {
    match b.compare(a) {
        Some(order) if order.then(a.is_negative().cmp(&b.is_negative())) == wanted => b,
        Some(_) => a,
        None => if a.is_nan() { a } else { b }.quiet(),
    }
}

/// The same, but a quiet NaN gives way to the other float.
fn or_number(a: Float, b: Float, wanted: Ordering) -> Float {
    match [a, b].into_iter().find(|float| float.is_signaling()) {
        Some(signaling) => signaling.quiet(),
        None if a.is_nan() => b,
        None if b.is_nan() => a,
        None => or_nan(a, b, wanted),
    }
}

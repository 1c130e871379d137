//! Folds of arithmetic on floats. An identity must hold for NaNs, infinities and both zeros, unless flags say otherwise.

use std::cmp::Ordering::{self, Greater, Less};

use mirlo_core::{Ir, Op};
use mirlo_transform::fold::{Folded, constant};

use crate::arith::{FastMath, Mulf};
use crate::numbers::{Float, evaluate_floats, format, is_poison, uniform};
use crate::shared::sources::inner_operand;

/// Gives the left side if the right `is_neutral`, and else computes.
#[inline]
fn fold(
    ir: &mut Ir,
    op: Op,
    is_neutral: impl FnOnce(Float) -> bool,
    rule: impl Fn(Float, Float) -> Option<Float>,
) -> Option<Folded> {
    let (lhs, rhs) = (ir.at(op).operand(0), ir.at(op).operand(1));
    let Some(right) = constant(rhs) else {
        return constant(lhs).filter(|&left| is_poison(left)).map(|poison| poison.id().into());
    };
    if uniform(right).zip(format(lhs.ty())).is_some_and(|(bits, kind)| is_neutral(Float::new(kind, &bits))) {
        return Some(lhs.id().into());
    }
    evaluate_floats(ir, op, |[a, b]| rule(a, b))
}

pub(crate) fn addf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, |b| b.is_zero() && b.is_negative(), Float::add)
}

pub(crate) fn subf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, |b| b.is_zero() && !b.is_negative(), Float::subtract)
}

pub(crate) fn mulf(ir: &mut Ir, op: Mulf) -> Option<Folded> {
    let (view, rhs) = (op.at(ir), op.at(ir).rhs());
    if let Some(bits) = constant(rhs).and_then(uniform)
        && Float::new(format(rhs.ty())?, &bits).is_zero()
        && view.fastmath().contains(FastMath::NNAN | FastMath::NSZ)
    {
        return Some(rhs.id().into());
    }
    fold(ir, op.into(), Float::is_one, Float::multiply)
}

pub(crate) fn divf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, Float::is_one, Float::divide)
}

pub(crate) fn remf(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold(ir, op, |_| false, Float::remainder)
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
    if lhs == rhs { Some(lhs.id().into()) } else { fold(ir, op, is_neutral, |a, b| Some(pick(a, b))) }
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

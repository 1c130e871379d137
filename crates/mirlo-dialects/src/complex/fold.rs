//! The folds of `complex`, each with the name of its op.
//!
//! An identity that rounding, a zero's sign or an infinity can break needs the flags that allow that.

use mirlo_core::{Attr, Builder, Ir, Op, OpRef, Type, TypeKind, Value, ValueRef};
use mirlo_transform::fold::{Folded, constant};

use super::{Add, Bitcast, Create, Div, Exp, Im, Log, Mul, Re, Sub};
use crate::arith::{self, FastMath};
use crate::numbers::{Float, scalar_bits};
use crate::shared::sources::{inner_operand, source};

/// Builds a `complex.constant`, or what `arith` would.
pub(crate) fn materialize(builder: &mut Builder<'_>, constant: Attr, ty: Type) -> Option<Value> {
    let (TypeKind::Complex(part), Some(mut parts)) = (builder.at(ty).kind(), builder.at(constant).as_array()) else {
        return arith::materialize(builder, constant, ty);
    };
    let fits = parts.len() == 2 && parts.all(|number| number.ty().is_some_and(|ty| ty == part));
    drop(parts);
    fits.then(|| builder.op("complex.constant").property("value", constant).results([ty]).value())
}

fn folded(value: ValueRef<'_>) -> Folded {
    value.id().into()
}

pub(super) fn create(ir: &mut Ir, op: Create) -> Option<Folded> {
    let op = op.at(ir);
    let (real, imaginary) = (source::<Re>(op.real())?.complex(), source::<Im>(op.imaginary())?.complex());
    (real == imaginary).then(|| folded(real))
}

pub(super) fn re(ir: &mut Ir, op: Re) -> Option<Folded> {
    part(op.at(ir).complex(), 0)
}

pub(super) fn im(ir: &mut Ir, op: Im) -> Option<Folded> {
    part(op.at(ir).complex(), 1)
}

fn part(whole: ValueRef<'_>, index: usize) -> Option<Folded> {
    match constant(whole) {
        Some(parts) => Some(parts.as_array()?.nth(index)?.id().into()),
        None => Some(folded(source::<Create>(whole)?.operand(index))),
    }
}

fn parts(whole: ValueRef<'_>) -> Option<[Float; 2]> {
    let mut parts = constant(whole)?.as_array()?;
    let mut next = || parts.next().and_then(|part| Some(Float::new(part.ty()?.as_float()?, &scalar_bits(part)?)));
    Some([next()?, next()?])
}

/// Whether adding or subtracting `value` changes nothing: its parts are zeros with this sign, or signs do not matter.
fn is_neutral_zero(value: ValueRef<'_>, negative: bool, flags: FastMath) -> bool {
    let is_neutral = |part: &Float| part.is_zero() && (part.is_negative() == negative || flags.contains(FastMath::NSZ));
    parts(value).is_some_and(|parts| parts.iter().all(is_neutral))
}

pub(super) fn add(ir: &mut Ir, op: Add) -> Option<Folded> {
    let op = op.at(ir);
    if is_neutral_zero(op.rhs(), true, op.fastmath()) {
        return Some(folded(op.lhs()));
    }
    let undo = |difference, term| source::<Sub>(difference).filter(|difference| difference.rhs() == term);
    let difference = undo(op.lhs(), op.rhs()).or_else(|| undo(op.rhs(), op.lhs()))?;
    (op.fastmath() & difference.fastmath())
        .contains(FastMath::REASSOC | FastMath::NSZ)
        .then(|| folded(difference.lhs()))
}

pub(super) fn sub(ir: &mut Ir, op: Sub) -> Option<Folded> {
    let op = op.at(ir);
    if is_neutral_zero(op.rhs(), false, op.fastmath()) {
        return Some(folded(op.lhs()));
    }
    let sum = source::<Add>(op.lhs()).filter(|sum| sum.rhs() == op.rhs())?;
    (op.fastmath() & sum.fastmath()).contains(FastMath::REASSOC | FastMath::NSZ).then(|| folded(sum.lhs()))
}

pub(super) fn mul(ir: &mut Ir, op: Mul) -> Option<Folded> {
    by_one(*op.at(ir), op.fastmath(ir))
}

pub(super) fn div(ir: &mut Ir, op: Div) -> Option<Folded> {
    by_one(*op.at(ir), op.fastmath(ir))
}

/// The imaginary zero of `1` makes a NaN of an infinite part, and can change the sign of a zero.
fn by_one(op: OpRef<'_>, flags: FastMath) -> Option<Folded> {
    let [real, imaginary] = parts(op.operand(1)).filter(|_| flags.contains(FastMath::NNAN | FastMath::NSZ))?;
    (real.is_one() && imaginary.is_zero()).then(|| folded(op.operand(0)))
}

pub(super) fn exp(ir: &mut Ir, op: Exp) -> Option<Folded> {
    let inner = source::<Log>(op.at(ir).complex())?;
    (op.fastmath(ir) & inner.fastmath()).contains(FastMath::REASSOC).then(|| folded(inner.complex()))
}

/// `neg` and `conj` undo themselves.
pub(super) fn involution(ir: &mut Ir, op: Op) -> Option<Folded> {
    inner_operand(ir.at(op)).map(folded)
}

pub(super) fn bitcast(ir: &mut Ir, op: Bitcast) -> Option<Folded> {
    let op = op.at(ir);
    [Some(op.operand()), inner_operand(*op)]
        .into_iter()
        .flatten()
        .find(|value| value.ty() == op.result().ty())
        .map(folded)
}

//! The rules for integers where arith would trap or give poison. The results are XLA's.

use mirlo_dialects::arith::CmpIPredicate;

use super::compare::cmpi;
use crate::code::{Class, Number};

/// `x / 0` has all bits set, and `MIN / -1` is `MIN`.
pub(super) fn divide<'c>(x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let is_zero = y.eq(0.0);
    let name = if x.class() == Class::Signed { "arith.divsi" } else { "arith.divui" };
    let quotient = x.op(name, &[safe_divisor(x, y, is_zero)]);
    is_zero.select(-1.0, quotient)
}

/// `x % 0` is `x`, and `MIN % -1` is 0.
pub(super) fn remainder<'c>(x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let is_zero = y.eq(0.0);
    let name = if x.class() == Class::Signed { "arith.remsi" } else { "arith.remui" };
    let remainder = x.op(name, &[safe_divisor(x, y, is_zero)]);
    is_zero.select(x, remainder)
}

/// 1 in place of a divisor that would trap, which for `MIN / -1` also gives the right results.
fn safe_divisor<'c>(x: Number<'c>, y: Number<'c>, is_zero: Number<'c>) -> Number<'c> {
    let traps = match x.class() {
        Class::Signed => is_zero | (x.eq(x.like_bits(1 << (x.width() - 1))) & y.eq(-1.0)),
        _ => is_zero,
    };
    traps.select(1.0, y)
}

/// To a negative power, all but 1 and -1 give 0. `math.ipowi` would divide by a base of 0.
pub(super) fn signed_power<'c>(x: Number<'c>, y: Number<'c>) -> Number<'c> {
    (x.eq(0.0) & y.lt(0.0)).select(2.0, x).op("math.ipowi", &[y])
}

/// Halves the exponent, whose top bit `math.ipowi` would take for a sign.
pub(super) fn unsigned_power<'c>(x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let even = (x * x).op("math.ipowi", &[y.op("arith.shrui", &[y.like(1.0)])]);
    (y & 1.0).eq(0.0).select(even, even * x)
}

/// A shift that fills with zeros, so that nothing is left from the width upward.
pub(super) fn shift_out<'c>(name: &str, x: Number<'c>, count: Number<'c>) -> Number<'c> {
    cmpi(CmpIPredicate::Uge, count, count.like(x.width().into())).select(0.0, x.op(name, &[count]))
}

pub(super) fn shift_right_arithmetic<'c>(x: Number<'c>, count: Number<'c>) -> Number<'c> {
    x.op("arith.shrsi", &[count.op("arith.minui", &[count.like((x.width() - 1).into())])])
}

//! The rules for floats and complex numbers that take more than one op.

use mirlo_dialects::arith::CmpFPredicate;

use super::compare::cmpf;
use crate::code::Number;

/// Zeros and NaN stay what they are.
pub(super) fn sign(x: Number<'_>) -> Number<'_> {
    cmpf(CmpFPredicate::One, x, x.like(0.0)).select(x.like(1.0).op("math.copysign", &[x]), x)
}

/// mlir-opt would compile `math.expm1` as `exp(x) - 1`, which loses all digits near 0.
pub(super) fn expm1(x: Number<'_>) -> Number<'_> {
    (x * 0.5).op("math.tanh", &[]) * (x.exp() + 1.0)
}

/// mlir-opt would compile `complex.sqrt` by way of the angle, so that the root of -1 had a real part.
pub(super) fn complex_sqrt(z: Number<'_>) -> Number<'_> {
    let (x, y) = (z.real(), z.imag());
    let (half_x, half_y, is_infinite) = (x.abs() * 0.5, y.abs() * 0.5, y.abs().eq(f64::INFINITY));
    let large = is_infinite.select(f64::INFINITY, (half_x + half_x.complex(half_y).abs()).sqrt());
    let small = (is_infinite | large.eq(0.0)).select(large, half_y / large);
    let is_left = x.lt(0.0);
    is_left.select(small, large).complex(is_left.select(large, small).op("math.copysign", &[y]))
}

/// The principal root.
pub(super) fn complex_cbrt(z: Number<'_>) -> Number<'_> {
    let (length, angle) = (z.abs().op("math.cbrt", &[]), z.imag().atan2(z.real()) / 3.0);
    (length * angle.cosine()).complex(length * angle.sine())
}

/// With `cos y - 1` as `-2 sin²(y / 2)`, so that nothing cancels near 0.
pub(super) fn complex_expm1(z: Number<'_>) -> Number<'_> {
    let (x, y) = (z.real(), z.imag());
    let half = (y * 0.5).sine();
    (x.expm1() * y.cosine() - half * half * 2.0).complex(y.eq(0.0).select(y, x.exp() * y.sine()))
}

/// Rounds to the nearest even with fewer bits of mantissa. What is too large for the exponent then becomes infinite, and
/// what is too small to be normal becomes 0.
pub(super) fn reduce_precision(x: Number<'_>, exponent_bits: i64, mantissa_bits: i64) -> Number<'_> {
    let kind = x.code.builder().at(x.element).as_float();
    let Some(kind) = kind else { return x.unsupported("reduce_precision") };
    let (width, mantissa) = (i64::from(kind.width()), i64::from(kind.precision()) - 1);
    let exponent = width - mantissa - 1;
    if mantissa_bits >= mantissa && exponent_bits >= exponent {
        return x;
    }
    if !kind.to_f64(kind.bits_of(f64::INFINITY)).is_infinite() {
        return x.unsupported("reduce_precision");
    }
    let mut bits = x.bits();
    let constant = |value: i128| x.code.integer(x.code.unsigned_type(kind.width()), value);
    if mantissa_bits < mantissa {
        let dropped = mantissa - mantissa_bits;
        let is_odd = bits.op("arith.shrui", &[constant(dropped.into())]) & 1.0;
        bits = (bits + is_odd + constant((1 << (dropped - 1)) - 1)) & constant(-1 << dropped);
    }
    if exponent_bits < exponent {
        let (bias, reach) = ((1 << (exponent - 1)) - 1, (1 << (exponent_bits - 1)) - 1);
        let infinity = constant(((1 << exponent) - 1) << mantissa);
        let (sign, scale) = (bits & constant(1 << (width - 1)), bits & infinity);
        bits = scale.gt(constant((bias + reach) << mantissa)).select(sign | infinity, bits);
        bits = scale.le(constant((bias - reach) << mantissa)).select(sign, bits);
    }
    x.ne(x).select(x, bits.bitcast(x.element))
}

//! The folds of `math`, each with the name of its op.
//!
//! Functions that cannot be exact are folded for `f32` and `f64` alone, by the platform's maths library, as in MLIR.

use mirlo_core::{FloatKind, Ir, Op};
use mirlo_transform::fold::Folded;

use crate::numbers::{Float, Int, Rounding, constant, evaluate, evaluate_floats, uniform, width};

macro_rules! on_integers {
    ($($name:ident $rule:expr;)*) => {$(
        pub(super) fn $name(ir: &mut Ir, op: Op) -> Option<Folded> {
            let (rule, width): (fn(Int, u32) -> Int, _) = ($rule, width(ir.at(op).operand(0).ty()));
            evaluate(ir, op, |[a]| Some(rule(a, width)))
        }
    )*};
}

on_integers! {
    absi  |a, _| a.abs();
    ctlz  |a, width| (width - a.unsigned(width).bit_length()).into();
    cttz  |a, width| a.trailing_zeros().unwrap_or(width).into();
    ctpop |a, width| a.unsigned(width).count_ones().into();
}

pub(super) fn ipowi(ir: &mut Ir, op: Op) -> Option<Folded> {
    let width = width(ir.at(op).operand(0).ty());
    evaluate(ir, op, |[base, power]| integer_power(base, power, width))
}

fn integer_power(mut base: Int, mut power: Int, width: u32) -> Option<Int> {
    /// Each bit of the power takes a product of this width, so time grows with the cube.
    const WORK: u64 = 1 << 22;
    let is_odd = |number: &Int| number.low_bits() & 1 == 1;
    if power.is_negative() {
        // The reciprocal, rounded towards zero.
        return match base.to::<i8>() {
            Some(0) => None,
            Some(-1 | 1) => Some(if is_odd(&power) { base } else { Int::ONE }),
            _ => Some(Int::ZERO),
        };
    }
    let mut product = (u64::from(power.bit_length()) * u64::from(width) <= WORK).then_some(Int::ONE)?;
    while power != Int::ZERO {
        if is_odd(&power) {
            product = (product * base.clone()).signed(width);
        }
        (base, power) = ((base.clone() * base).signed(width), power >> 1);
    }
    Some(product)
}

macro_rules! on_floats {
    ($($name:ident $rule:expr;)*) => {$(
        pub(super) fn $name(ir: &mut Ir, op: Op) -> Option<Folded> {
            evaluate_floats(ir, op, $rule)
        }
    )*};
}

on_floats! {
    absf      |[a]| a.with_sign(false);
    copysign  |[a, b]| a.with_sign(b.is_negative());
    ceil      |[a]| a.round(Rounding::Up);
    floor     |[a]| a.round(Rounding::Down);
    roundeven |[a]| a.round(Rounding::NearestEven);
    round     |[a]| call(a, f32::round, f64::round);
    trunc     |[a]| call(a, f32::trunc, f64::trunc);
    sqrt      |[a]| call(unless_negative(a)?, f32::sqrt, f64::sqrt);
    log       |[a]| call(unless_negative(a)?, f32::ln, f64::ln);
    log2      |[a]| call(unless_negative(a)?, f32::log2, f64::log2);
    log10     |[a]| call(unless_negative(a)?, f32::log10, f64::log10);
    log1p     |[a]| call(a, f32::ln_1p, f64::ln_1p).filter(|_| a.to_f64() >= -1.0 || !a.is_negative());
    exp       |[a]| call(a, f32::exp, f64::exp);
    exp2      |[a]| call(a, f32::exp2, f64::exp2);
    expm1     |[a]| call(a, f32::exp_m1, f64::exp_m1);
    erf       |[a]| call(a, libm::erff, libm::erf);
    erfc      |[a]| call(a, libm::erfcf, libm::erfc);
    sin       |[a]| call(a, f32::sin, f64::sin);
    cos       |[a]| call(a, f32::cos, f64::cos);
    tan       |[a]| call(a, f32::tan, f64::tan);
    asin      |[a]| call(a, f32::asin, f64::asin);
    acos      |[a]| call(a, f32::acos, f64::acos);
    atan      |[a]| call(a, f32::atan, f64::atan);
    sinh      |[a]| call(a, f32::sinh, f64::sinh);
    cosh      |[a]| call(a, f32::cosh, f64::cosh);
    tanh      |[a]| call(a, f32::tanh, f64::tanh);
    asinh     |[a]| call(a, libm::asinhf, libm::asinh);
    acosh     |[a]| call(a, |a| inverse_cosh(a.into()) as f32, inverse_cosh);
    atanh     |[a]| call(a, libm::atanhf, libm::atanh);
    powf      |[a, b]| call_with_two(a, b, f32::powf, f64::powf);
    // At the origin MLIR folds to NaN, and what it lowers to need not agree.
    atan2     |[a, b]| call_with_two(a, b, f32::atan2, f64::atan2).filter(|_| !a.is_zero() || !b.is_zero());
}

/// `libm` gives a number for some negative arguments. The root is the NaN that the platform has for those.
fn inverse_cosh(a: f64) -> f64 {
    if a < 1.0 { (a - 1.0).sqrt() } else { libm::acosh(a) }
}

fn unless_negative(a: Float) -> Option<Float> {
    (!a.is_negative()).then_some(a)
}

fn call(a: Float, single: fn(f32) -> f32, double: fn(f64) -> f64) -> Option<Float> {
    call_with_two(a, a, |a, _| single(a), |a, _| double(a))
}

fn call_with_two(
    a: Float,
    b: Float,
    single: impl Fn(f32, f32) -> f32,
    double: impl Fn(f64, f64) -> f64,
) -> Option<Float> {
    let bits = match a.kind {
        FloatKind::F32 => single(f32::from_bits(a.bits as u32), f32::from_bits(b.bits as u32)).to_bits().into(),
        FloatKind::F64 => double(a.to_f64(), b.to_f64()).to_bits().into(),
        _ => return None,
    };
    let result = Float { bits, ..a };
    Some(if result.is_nan() { result.quiet() } else { result })
}

macro_rules! classes {
    ($($name:ident $test:ident;)*) => {$(
        pub(super) fn $name(ir: &mut Ir, op: Op) -> Option<Folded> {
            // Only scalars and splats are classed, as in MLIR.
            uniform(constant(ir.at(op).operand(0))?)?;
            evaluate_floats(ir, op, |[a]| Some(a.$test()))
        }
    )*};
}

classes! {
    isfinite is_finite;
    isinf    is_infinite;
    isnan    is_nan;
    isnormal is_normal;
}

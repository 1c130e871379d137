//! Hyperbolic and inverse trigonometric functions, of real and complex numbers.
//!
//! The complex inverses are Kahan's, from "Branch Cuts for Complex Elementary Functions". They work on the parts, so
//! that the sign of a zero picks the side of a cut.

use std::f64::consts::LN_2;

use crate::code::{Class, Number};

/// From here on, `x² ± 1` is `x²` even in `f64`.
const LARGE: f64 = 1e9;

pub(super) fn conj(z: Number<'_>) -> Number<'_> {
    parts(z).map_or(z, |(x, y)| x.complex(-y))
}

pub(super) fn square(z: Number<'_>) -> Number<'_> {
    let Some((x, y)) = parts(z) else { return z * z };
    // The sum of equal parts may overflow, though their squares cancel.
    let real = (x.is_finite() & x.abs().eq(y.abs())).select(0.0, (x - y) * (x + y));
    real.complex(x * y * 2.0)
}

pub(super) fn asin(z: Number<'_>) -> Number<'_> {
    let Some((x, y)) = parts(z) else { return z.atan2(other_leg(z)) };
    let (leg, height) = leg_and_height(x, y);
    x.atan2(leg).complex(height)
}

pub(super) fn acos(z: Number<'_>) -> Number<'_> {
    let Some((x, y)) = parts(z) else { return other_leg(z).atan2(z) };
    let (leg, height) = leg_and_height(x, y);
    leg.atan2(x).complex(-height)
}

pub(super) fn asin_acos_kernel(z: Number<'_>) -> Number<'_> {
    let (leg, height) = leg_and_height(z.real(), z.imag());
    leg.complex(height.abs())
}

pub(super) fn atan(z: Number<'_>) -> Number<'_> {
    let Some((x, y)) = parts(z) else { return z.atan2(1.0) };
    let (imag, real) = complex_atanh(y, x);
    real.complex(imag)
}

pub(super) fn asinh(z: Number<'_>) -> Number<'_> {
    if let Some((x, y)) = parts(z) {
        let (leg, height) = leg_and_height(y, x);
        return height.complex(y.atan2(leg));
    }
    let size = z.abs();
    let small = (size + size * size / ((size * size + 1.0).sqrt() + 1.0)).log1p();
    z.sign() * size.gt(LARGE).select(size.log() + LN_2, small)
}

pub(super) fn acosh(z: Number<'_>) -> Number<'_> {
    if let Some((x, y)) = parts(z) {
        let (below, above) = ((x - 1.0).complex(y).sqrt(), (x + 1.0).complex(y).sqrt());
        let real = asinh(below.real() * above.real() + below.imag() * above.imag());
        return real.complex(below.imag().atan2(above.real()) * 2.0);
    }
    let root = (z - 1.0).sqrt();
    z.gt(LARGE).select(z.log() + LN_2, (root * (root + (z + 1.0).sqrt())).log1p())
}

pub(super) fn atanh(z: Number<'_>) -> Number<'_> {
    let Some((x, y)) = parts(z) else { return (z.log1p() - (-z).log1p()) * 0.5 };
    let (real, imag) = complex_atanh(x, y);
    real.complex(imag)
}

pub(super) fn cosh(z: Number<'_>) -> Number<'_> {
    if let Some((x, y)) = parts(z) {
        return (cosh(x) * y.cosine()).complex(y.eq(0.0).select(x.sign() * y, sinh(x) * y.sine()));
    }
    let half = half_exp(z.abs());
    half + 0.25 / half
}

pub(super) fn sinh(z: Number<'_>) -> Number<'_> {
    if let Some((x, y)) = parts(z) {
        return (sinh(x) * y.cosine()).complex(y.eq(0.0).select(y, cosh(x) * y.sine()));
    }
    let size = z.abs();
    let (growth, half) = (size.expm1(), half_exp(size));
    z.sign() * size.lt(1.0).select((growth + growth / (growth + 1.0)) * 0.5, half - 0.25 / half)
}

fn parts(z: Number<'_>) -> Option<(Number<'_>, Number<'_>)> {
    (z.class() == Class::Complex).then(|| (z.real(), z.imag()))
}

/// `eˣ / 2`, which stays finite a little longer than `eˣ`.
fn half_exp(x: Number<'_>) -> Number<'_> {
    let root = (x * 0.5).exp();
    root * 0.5 * root
}

/// `√(1 - x²)`
fn other_leg(x: Number<'_>) -> Number<'_> {
    ((1.0 - x) * (1.0 + x)).sqrt()
}

/// The arcsine of `x + iy` is `atan2(x, leg) + i height`.
fn leg_and_height<'c>(x: Number<'c>, y: Number<'c>) -> (Number<'c>, Number<'c>) {
    let (below, above) = ((1.0 - x).complex(-y).sqrt(), (1.0 + x).complex(y).sqrt());
    let [a, b, c, d] = [below.real(), below.imag(), above.real(), above.imag()];
    (a * c - b * d, asinh(a * d - b * c))
}

fn complex_atanh<'c>(x: Number<'c>, y: Number<'c>) -> (Number<'c>, Number<'c>) {
    let size = x.abs();
    let distance = (1.0 - size).complex(y).abs();
    let real = distance.eq(f64::INFINITY).select(0.0, (size / distance * 4.0 / distance).log1p() * 0.25);
    (x.sign() * real, y.atan2(((1.0 - x) * (1.0 + x) - y * y) * 0.5) * 0.5)
}

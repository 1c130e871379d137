//! The error functions and a Bessel function. Each is a [`Series`] on one or two intervals, times a simple factor.

use std::f64::consts::PI;

use super::series::Series;
use crate::code::Number;

/// `erf(x) / x` by `x²`.
static ERF: Series = Series::new([0.0, 1.0], [6, 12], |square| libm::erf(square.sqrt()) / square.sqrt());

/// `erfc(x) exp(x²) / t` by `t = 4 / (4 + x)`, as far as `erfc` is a normal `f64`.
static ERFC: Series = Series::new([4.0 / 30.5, 1.0], [10, 23], |t| {
    let x = 4.0 / t - 4.0;
    libm::erfc(x) * libm::exp(x * x) * (1.0 + libm::fma(x, x, -x * x)) / t
});

/// `erf⁻¹(x) / x` by `w = -log(1 - x²)`, and further out by `√w`.
static ERF_INV: [Series; 2] = [
    Series::new([0.0, 6.25], [11, 26], erf_inv_ratio),
    Series::new([2.5, 6.1], [14, 34], |root| erf_inv_ratio(root * root)),
];

/// `I₁(x) exp(-x)`: up to 8 divided by `x`, and from there times `√x` and by `1 / x`.
static BESSEL: [Series; 2] = [
    Series::new([0.0, 8.0], [18, 30], bessel_ratio),
    Series::new([0.0, 0.125], [7, 25], |inverse| bessel_ratio(1.0 / inverse) / (inverse * inverse.sqrt())),
];

pub(super) fn erf(x: Number<'_>) -> Number<'_> {
    let size = x.abs();
    size.lt(1.0).select(x * ERF.at(x * x), x.sign() * (1.0 - positive_erfc(size)))
}

pub(super) fn erfc(x: Number<'_>) -> Number<'_> {
    let tail = positive_erfc(x.abs());
    x.lt(0.0).select(2.0 - tail, tail)
}

fn positive_erfc(x: Number<'_>) -> Number<'_> {
    let t = 4.0 / (x + 4.0);
    ERFC.at(t) * t * (-x * x).exp()
}

pub(super) fn erf_inv(x: Number<'_>) -> Number<'_> {
    let w = -((1.0 - x) * (1.0 + x)).log();
    let ratio = w.lt(6.25).select(ERF_INV[0].at(w), ERF_INV[1].at(w.sqrt()));
    x * x.abs().eq(1.0).select(f64::INFINITY, ratio)
}

pub(super) fn bessel_i1e(x: Number<'_>) -> Number<'_> {
    let size = x.abs();
    size.le(8.0).select(x * BESSEL[0].at(size), x.sign() * BESSEL[1].at(1.0 / size) / size.sqrt())
}

/// By bisection, which near 1 compares the complements.
fn erf_inv_ratio(w: f64) -> f64 {
    let x = (-libm::expm1(-w)).sqrt();
    let complement = libm::exp(-w) / (1.0 + x);
    let is_below = |y| if x < 0.5 { libm::erf(y) < x } else { libm::erfc(y) > complement };
    let steps = std::iter::successors(Some(4.0), |step| Some(step / 2.0)).take(64);
    steps.fold(0.0, |y, step| if is_below(y + step) { y + step } else { y }) / x
}

/// `I₁(x) exp(-x) / x` is the mean of `exp(x (cos θ - 1)) sin² θ`. As that is periodic, even steps converge fast.
fn bessel_ratio(x: f64) -> f64 {
    let steps = 32 + 4 * x.sqrt() as u32;
    let sample = |step| {
        let angle = PI * (f64::from(step) + 0.5) / f64::from(steps);
        let (half, whole) = (libm::sin(angle / 2.0), libm::sin(angle));
        libm::exp(-2.0 * x * half * half) * whole * whole
    };
    (0..steps).map(sample).sum::<f64>() / f64::from(steps)
}

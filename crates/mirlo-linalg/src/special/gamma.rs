//! The gamma function's logarithm, its derivatives, and Hurwitz's zeta function.

use std::f64::consts::{LN_2, PI};

use super::series::Series;
use crate::code::Number;

/// The Bernoulli numbers B₂, B₄, ...
const BERNOULLI: [f64; 8] =
    [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0, 7.0 / 6.0, -3617.0 / 510.0];

/// From here on, the asymptotic series reach the precision of `f64`.
const ASYMPTOTIC: u8 = 8;

/// `lgamma(x)` without its two zeros, by `log x`, from 1/2 to 8.
static LGAMMA: Series = Series::new([-LN_2, 3.0 * LN_2], [11, 24], |log| {
    let x = libm::exp(log);
    libm::lgamma(x) / ((x - 1.0) * (x - 2.0))
});

pub(super) fn lgamma(x: Number<'_>) -> Number<'_> {
    let (is_reflected, z) = reflect(x);
    let log = z.log();
    let near = (z - 1.0) * (z - 2.0) * LGAMMA.at(log);
    let correction = bernoulli_sum(z, |order| order * (order - 1.0)) / z;
    let stirling = (z - 0.5) * (log - 1.0) + (libm::log(2.0 * PI) - 1.0) / 2.0 + correction;
    let direct = z.lt(f64::from(ASYMPTOTIC)).select(near, stirling);
    let reflected = libm::log(PI) - angle(x).sine().abs().log() - direct;
    x.abs().eq(f64::INFINITY).select(f64::INFINITY, is_reflected.select(reflected, direct))
}

pub(super) fn digamma(x: Number<'_>) -> Number<'_> {
    let (is_reflected, z) = reflect(x);
    let far = z + f64::from(ASYMPTOTIC);
    let asymptotic = far.log() - (bernoulli_sum(far, |order| order) / far + 0.5) / far;
    let direct = (1..ASYMPTOTIC).rfold(asymptotic, |sum, step| sum - 1.0 / (z + f64::from(step))) - 1.0 / z;
    is_pole(x).select(f64::NAN, is_reflected.select(direct - PI / angle(x).tan(), direct))
}

pub(super) fn polygamma<'c>(n: Number<'c>, x: Number<'c>) -> Number<'c> {
    let order = n + 1.0;
    let size = lgamma(order).exp() * zeta(order, x);
    let derivative = n.eq(0.0).select(digamma(x), (n % 2.0).eq(0.0).select(-size, size));
    (n.lt(0.0) | n.ne(n.floor())).select(f64::NAN, derivative)
}

/// The sum of `(q + k)⁻ˣ`: its first terms as they are, and the rest by the formula of Euler and Maclaurin.
pub(super) fn zeta<'c>(x: Number<'c>, q: Number<'c>) -> Number<'c> {
    const DIRECT: u8 = 16;
    let power = -x;
    let head = (1..DIRECT).fold(q.pow(power), |sum, step| sum + (q + f64::from(step)).pow(power));
    let far = q + f64::from(DIRECT);
    let (first, scale) = (far.pow(power), 1.0 / (far * far));
    let series = terms(x).rfold(x.like(0.0), |inner, (order, number)| {
        inner * (x + (order - 1.0)) * (x + order) * scale + number / libm::tgamma(order + 1.0)
    });
    let tail = first * (far / (x - 1.0) + 0.5 + x / far * series);
    // Where the rest underflows, its series may overflow.
    let sum = first.eq(0.0).select(head, head + tail);

    let at_pole = (x % 2.0).eq(0.0).select(f64::INFINITY, x.like(f64::NAN));
    let is_undefined = x.lt(1.0) | (q.le(0.0) & x.ne(x.floor()));
    x.eq(1.0).select(f64::INFINITY, is_undefined.select(f64::NAN, is_pole(q).select(at_pole, sum)))
}

/// Whether `x` is below 1/2, and whichever of `x` and `1 - x` is not.
fn reflect(x: Number<'_>) -> (Number<'_>, Number<'_>) {
    let is_reflected = x.lt(0.5);
    (is_reflected, is_reflected.select(1.0 - x, x))
}

/// `πx` up to whole half turns, which are taken off before any rounding.
fn angle(x: Number<'_>) -> Number<'_> {
    (x - x.round()) * PI
}

fn is_pole(x: Number<'_>) -> Number<'_> {
    x.le(0.0) & x.eq(x.floor())
}

/// The orders and the Bernoulli numbers that the precision of `x` calls for.
fn terms(x: Number<'_>) -> impl DoubleEndedIterator<Item = (f64, f64)> {
    let count = if x.width() > 32 { BERNOULLI.len() } else { 4 };
    (0..count).map(|index| (2.0 * (index + 1) as f64, BERNOULLI[index]))
}

/// The sum of `Bₙ / divisor(n) / zⁿ⁻²` over even `n`.
fn bernoulli_sum(z: Number<'_>, divisor: fn(f64) -> f64) -> Number<'_> {
    let scale = 1.0 / (z * z);
    let terms = terms(z).rev().map(|(order, number)| z.like(number / divisor(order)));
    terms.reduce(|inner, term| inner * scale + term).unwrap_or(z)
}

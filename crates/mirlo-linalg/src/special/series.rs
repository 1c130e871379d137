//! Chebyshev series, fitted when first used to a slow but precise function. So there is no table of coefficients.

use std::f64::consts::PI;
use std::sync::OnceLock;

use crate::code::Number;

/// A smooth function on an interval.
pub(super) struct Series {
    /// It must use `libm`, so that the coefficients are the same on every machine.
    function: fn(f64) -> f64,
    interval: [f64; 2],
    /// How many terms reach the precision of `f32`, and of `f64`.
    terms: [usize; 2],
    coefficients: OnceLock<Vec<f64>>,
}

impl Series {
    pub(super) const fn new(interval: [f64; 2], terms: [usize; 2], function: fn(f64) -> f64) -> Self {
        Self { function, interval, terms, coefficients: OnceLock::new() }
    }

    /// Its value at `x`, by Clenshaw's recurrence.
    pub(super) fn at<'c>(&self, x: Number<'c>) -> Number<'c> {
        let coefficients = &self.coefficients.get_or_init(|| self.fit())[..self.terms[usize::from(x.width() > 32)]];
        let [first, middle @ .., second_last, last] = coefficients else { unreachable!("a series has three terms") };
        let (centre, radius) = self.centre_and_radius();
        let twice = (x - centre) * (2.0 / radius);
        let start = (twice * *last + *second_last, x.like(*last));
        let (near, far) = middle.iter().rfold(start, |(near, far), &term| (twice * near - far + term, near));
        twice * 0.5 * near - far + *first
    }

    fn fit(&self) -> Vec<f64> {
        let ((centre, radius), count) = (self.centre_and_radius(), self.terms[1]);
        let cosine = |order: usize, node: usize| {
            libm::cos(PI * (order * (2 * node + 1) % (4 * count)) as f64 / (2 * count) as f64)
        };
        // Rounding errors grow with the samples, so what they have in common is kept out of the sums.
        let level = (self.function)(centre);
        let samples: Vec<f64> =
            (0..count).map(|node| (self.function)(centre + radius * cosine(1, node)) - level).collect();
        let mean = |order| (0..count).map(|node| samples[node] * cosine(order, node)).sum::<f64>() / count as f64;
        (0..count).map(|order| if order == 0 { level + mean(0) } else { 2.0 * mean(order) }).collect()
    }

    fn centre_and_radius(&self) -> (f64, f64) {
        let [low, high] = self.interval;
        ((high + low) / 2.0, (high - low) / 2.0)
    }
}

//! Fourier transforms by Stockham's algorithm: a parallel generic for each factor of the length.

use std::f64::consts::TAU;

use mirlo_core::{Op, Type, TypeKind};
use mirlo_dialects::arith::CmpIPredicate;
use mirlo_stablehlo::stablehlo::{FftRef, FftType};
use mirlo_transform::Rewriter;

use super::build::Index::Known;
use super::build::{Index, Result, Slice, Tensor, ZERO, declared, finish, nest, ranges, require, tabulate, view};
use crate::scalar;

/// Trial division stops here. What is left of a length is then one factor.
const LARGEST_TRIED: i64 = 1 << 16;

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, FftRef::like)?;
    let (kind, mut lengths) = (read.fft_type(), read.fft_length());
    let ([operand], (result_shape, element)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    require!(lengths.iter().all(|&length| length >= 0), "it has a negative length");
    let mut shape = operand.shape(rw);
    let (first, last) = (shape.len() - lengths.len(), shape.len() - 1);
    for (axis, length) in (first..).zip(&mut lengths) {
        match kind {
            FftType::Irfft if axis == last => {}
            _ if shape[axis] >= 0 => *length = shape[axis],
            _ => shape[axis] = *length,
        }
    }
    let (mut data, length) = (operand.cast(rw, &shape)?, lengths[lengths.len() - 1]);
    let (mut sizes, half) = (data.sizes(rw), Known(length / 2 + 1));
    if data.is_empty(rw) || length == 0 {
        let size = if kind == FftType::Rfft && length > 0 { half } else { Known(length) };
        sizes[last] = Index::declared_or(result_shape[last], || Ok(size))?;
        let zeros = Tensor::zeros(rw, &sizes, element)?;
        return finish(rw, op, [zeros]);
    }

    if matches!(kind, FftType::Fft | FftType::Rfft) {
        data = data.convert(rw, element)?;
        data = transform(rw, data, last, length, -TAU)?;
        if kind == FftType::Rfft {
            data = data.slice(rw, &Slice::whole(&sizes).along(last, ZERO, half))?;
        }
        for (axis, &length) in (first..last).zip(&lengths) {
            data = transform(rw, data, axis, length, -TAU)?;
        }
        return finish(rw, op, [data]);
    }
    for (axis, &length) in (first..).zip(&lengths) {
        if kind == FftType::Irfft && axis == last {
            data = mirror(rw, data, length)?;
        }
        data = transform(rw, data, axis, length, TAU)?;
    }
    let count: f64 = lengths.iter().map(|&length| length as f64).product();
    let scaled = data.map(rw, element, |z| match kind {
        FftType::Irfft => z.real() / count,
        _ => (z.real() / count).complex(z.imag() / count),
    })?;
    finish(rw, op, [scaled])
}

/// Completes the half spectrum of real numbers along the last axis.
fn mirror(rw: &mut Rewriter<'_>, half: Tensor, length: i64) -> Result<Tensor> {
    let (mut sizes, last) = (half.sizes(rw), half.rank(rw) - 1);
    sizes[last] = Known(length);
    tabulate(rw, &sizes, half.element, |rw, at| {
        let opposite = Known(length).sub(rw, at[last]);
        let is_mirrored = opposite.compare(rw, CmpIPredicate::Slt, at[last])?;
        let source = [&at[..last], &[opposite.min(rw, at[last])]].concat();
        let z = half.get(rw, &source)?;
        scalar::compute(rw, |code| {
            let z = code.value(z, half.element);
            let imag = z.imag();
            z.real().complex(code.value(is_mirrored, Type::I1).select(-imag, imag))
        })
    })
}

/// The unscaled transform along one axis. `turn` is a whole turn in the direction of the exponent.
///
/// Once the factors so far have the product `done`, the element at `k * rest + m` is frequency `k` of the `done` elements
/// that start at `m` and are `rest = length / done` apart.
fn transform(rw: &mut Rewriter<'_>, mut data: Tensor, axis: usize, length: i64, turn: f64) -> Result<Tensor> {
    if length == 1 {
        return Ok(data);
    }
    let (sizes, element, mut done) = (data.sizes(rw), data.element, 1);
    let roots = roots_of_unity(rw, length, turn, element)?;
    for factor in factors(length) {
        let (before, rest) = (Known(done), Known(length / done / factor));
        done *= factor;
        data = tabulate(rw, &sizes, element, |rw, at| {
            let (frequency, start) = (at[axis].div(rw, rest), at[axis].rem(rw, rest));
            let stride = rest.mul(rw, Known(factor));
            let first = frequency.rem(rw, before).mul(rw, stride).add(rw, start);
            let zero = scalar::number(rw, element, 0.0)?;
            let sum = nest(rw, &ranges(&[Known(factor)]), &[zero], |rw, part, sum| {
                let mut source = at.to_vec();
                source[axis] = part[0].mul(rw, rest).add(rw, first);
                let power = frequency.mul(rw, part[0]).rem(rw, Known(done)).mul(rw, rest);
                let terms = [sum[0], data.get(rw, &source)?, roots.get(rw, &[power])?];
                let next = scalar::compute(rw, |code| {
                    let [sum, z, root] = terms.map(|value| code.value(value, element));
                    sum + z * root
                });
                Ok(vec![next?])
            })?;
            Ok(sum[0])
        })?;
    }
    Ok(data)
}

fn roots_of_unity(rw: &mut Rewriter<'_>, count: i64, turn: f64, element: Type) -> Result<Tensor> {
    let part = if let TypeKind::Complex(part) = rw.at(element).kind() { part } else { element };
    tabulate(rw, &[Known(count)], element, |rw, at| {
        let power = at[0].to_element(rw, Type::F64)?;
        scalar::compute(rw, |code| {
            let angle = code.value(power, Type::F64) * (turn / count as f64);
            angle.cosine().convert(part).complex(angle.sine().convert(part))
        })
    })
}

/// The prime factors, with pairs of twos joined: those cost as much, in half the passes.
fn factors(mut number: i64) -> Vec<i64> {
    let mut factors = Vec::new();
    for factor in std::iter::once(4).chain(2..LARGEST_TRIED.min(number)) {
        while number % factor == 0 {
            factors.push(factor);
            number /= factor;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

//! Batch normalization. Narrow floats are computed in `f32`.

use mirlo_core::{Op, Type, Value};
use mirlo_transform::{Decline, Rewriter};

use super::build::{Index, Operand, Result, Tensor, declared, finish, generic, identity, other_axes, pick};
use super::products::accumulator;
use crate::code::Number;
use crate::scalar;

pub(super) fn inference(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let norm = Norm::of(rw, op)?;
    let all = Tensor::operands(rw, op)?;
    let normalized = norm.normalize(rw, all)?;
    finish(rw, op, [normalized])
}

pub(super) fn training(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let norm = Norm::of(rw, op)?;
    let [x, scale, offset] = Tensor::operands(rw, op)?;
    let count = norm.count(rw, x)?;
    let average =
        |rw: &mut Rewriter<'_>, sum: Tensor| sum.map(rw, norm.wide, |sum| sum / sum.code.value(count, sum.element));
    let sum = norm.sum(rw, [x], |[x]| x)?;
    let mean = average(rw, sum)?;
    let squares = norm.sum(rw, [x, mean], |[x, mean]| {
        let deviation = x - mean;
        deviation * deviation
    })?;
    let variance = average(rw, squares)?;
    let normalized = norm.normalize(rw, [x, scale, offset, mean, variance])?;
    let (mean, variance) = (mean.convert(rw, norm.element)?, variance.convert(rw, norm.element)?);
    finish(rw, op, [normalized, mean, variance])
}

pub(super) fn grad(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let norm = Norm::of(rw, op)?;
    let [x, scale, mean, variance, grad] = Tensor::operands(rw, op)?;
    let count = norm.count(rw, x)?;
    let total = norm.sum(rw, [grad], |[grad]| grad)?;
    let moment = norm.sum(rw, [x, mean, grad], |[x, mean, grad]| grad * (x - mean))?;
    let all = [x, scale, mean, variance, grad, total, moment];
    let of_operand = norm.each(rw, all, |[x, scale, mean, variance, grad, total, moment]| {
        let (count, variance) = (x.code.value(count, x.element), variance + norm.epsilon);
        scale / variance.sqrt() * (grad - (total + (x - mean) * moment / variance) / count)
    })?;
    let of_scale = norm.each(rw, [moment, variance], |[moment, variance]| moment / (variance + norm.epsilon).sqrt())?;
    let of_offset = total.convert(rw, norm.element)?;
    finish(rw, op, [of_operand, of_scale, of_offset])
}

/// Builds generics over the axes of their first input. An input of lower rank has an element for each feature.
struct Norm {
    feature: usize,
    epsilon: f64,
    element: Type,
    wide: Type,
}

impl Norm {
    fn of(rw: &Rewriter<'_>, op: Op) -> Result<Self> {
        let feature = rw.at(op).property("feature_index").and_then(|it| it.as_i64());
        let epsilon = rw.at(op).property("epsilon").and_then(|it| it.as_f64());
        let (feature, epsilon) = feature.zip(epsilon).ok_or(Decline::because("it does not fit its definition"))?;
        let (_, element) = declared(rw, op)?;
        Ok(Self { feature: feature as usize, epsilon, element, wide: accumulator(rw, [element]) })
    }

    /// How many elements each feature has.
    fn count(&self, rw: &mut Rewriter<'_>, x: Tensor) -> Result<Value> {
        let sizes = x.sizes(rw);
        Index::product(rw, &pick(&sizes, &other_axes(sizes.len(), &[self.feature]))).to_element(rw, self.wide)
    }

    fn normalize(&self, rw: &mut Rewriter<'_>, inputs: [Tensor; 5]) -> Result<Tensor> {
        self.each(rw, inputs, |[x, scale, offset, mean, variance]| {
            (x - mean) / (variance + self.epsilon).sqrt() * scale + offset
        })
    }

    /// A result of the op, by a formula for each element.
    fn each<const N: usize>(
        &self,
        rw: &mut Rewriter<'_>,
        inputs: [Tensor; N],
        formula: impl for<'c> FnOnce([Number<'c>; N]) -> Number<'c>,
    ) -> Result<Tensor> {
        let sizes = inputs[0].sizes(rw);
        let output = Tensor::empty(rw, &sizes, self.element)?;
        self.run(rw, inputs, (output, &identity(sizes.len())), |elements, _| formula(elements).convert(self.element))
    }

    /// The sum of a formula over the elements of each feature.
    fn sum<const N: usize>(
        &self,
        rw: &mut Rewriter<'_>,
        inputs: [Tensor; N],
        formula: impl for<'c> FnOnce([Number<'c>; N]) -> Number<'c>,
    ) -> Result<Tensor> {
        let features = inputs[0].size(rw, self.feature);
        let zeros = Tensor::zeros(rw, &[features], self.wide)?;
        self.run(rw, inputs, (zeros, &[self.feature]), |elements, sum| sum + formula(elements))
    }

    fn run<const N: usize>(
        &self,
        rw: &mut Rewriter<'_>,
        inputs: [Tensor; N],
        (output, kept): (Tensor, &[usize]),
        formula: impl for<'c> FnOnce([Number<'c>; N], Number<'c>) -> Number<'c>,
    ) -> Result<Tensor> {
        let operands = inputs.map(|input| match input.rank(rw) == inputs[0].rank(rw) {
            true => Operand::whole(rw, input),
            false => Operand::new(input, &[self.feature]),
        });
        let results = generic(rw, &operands, &[output], kept, |rw, elements, old| {
            let new = scalar::compute(rw, |code| {
                let widened = |number: usize| code.value(elements[number], inputs[number].element).convert(self.wide);
                formula(std::array::from_fn(widened), code.value(old[0], output.element))
            });
            Ok(vec![new?])
        })?;
        Ok(results[0])
    }
}

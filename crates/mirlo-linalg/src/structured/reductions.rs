//! Ops that apply a region to elements: `map`, `reduce` and `reduce_window`.

use mirlo_core::{Op, Type, Value};
use mirlo_stablehlo::stablehlo::{ReduceRef, ReduceWindowRef, WindowDimension};
use mirlo_transform::Rewriter;

use super::build::{
    Body, Index, ONE, Operand, Result, Slice, Subscript, Tensor, axes, declared, finish, generic, identity, nest,
    operands, other_axes, pick, ranges, view,
};
use super::windows;
use crate::scalar;

pub(super) fn map(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (body, (_, element)) = (Body::of(rw, op, 0)?, declared(rw, op)?);
    let inputs = Tensor::all(rw, operands(rw, op))?;
    let sizes = inputs[0].sizes(rw);
    let output = Tensor::empty(rw, &sizes, element)?;
    let inputs: Vec<Operand> = inputs.into_iter().map(|input| Operand::whole(rw, input)).collect();
    let mapped = generic(rw, &inputs, &[output], &identity(sizes.len()), |rw, elements, _| body.call(rw, elements))?;
    finish(rw, op, mapped)
}

/// The inputs and initial values of a reduction, in the types that its body takes.
struct Fold {
    body: Body,
    inputs: Vec<Tensor>,
    initial: Vec<Value>,
}

impl Fold {
    /// `read` converts an input, which may stay sparse if only a generic will read it.
    fn of(rw: &mut Rewriter<'_>, op: Op, read: fn(&mut Rewriter<'_>, Value) -> Result<Tensor>) -> Result<Self> {
        let (body, all) = (Body::of(rw, op, 0)?, operands(rw, op));
        let (count, mut inputs, mut initial) = (all.len() / 2, Vec::new(), Vec::new());
        for lane in 0..count {
            inputs.push(read(rw, all[lane])?.convert(rw, body.parameters[count + lane])?);
            let start = Tensor::of(rw, all[count + lane])?;
            let item = start.item(rw)?;
            initial.push(scalar::convert(rw, item, start.element, body.parameters[lane])?);
        }
        Ok(Self { body, inputs, initial })
    }

    /// The accumulators before the first step.
    fn start(&self, rw: &mut Rewriter<'_>, sizes: &[Index]) -> Result<Vec<Tensor>> {
        let lanes = self.initial.iter().zip(&self.body.parameters);
        lanes.map(|(&initial, &element)| Tensor::filled(rw, sizes, element, initial)).collect()
    }

    /// Folds the first operands into the accumulators. Any other only gives loops their lengths.
    fn run(&self, rw: &mut Rewriter<'_>, operands: &[Operand], into: &[Tensor], kept: &[usize]) -> Result<Vec<Tensor>> {
        generic(rw, operands, into, kept, |rw, new, old| self.body.call(rw, &[old, &new[..old.len()]].concat()))
    }
}

pub(super) fn reduce(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let folded = axes(view(rw, op, ReduceRef::like)?.dimensions());
    let fold = Fold::of(rw, op, Tensor::maybe_sparse)?;
    let kept = other_axes(fold.inputs[0].rank(rw), &folded);
    let sizes: Vec<Index> = kept.iter().map(|&axis| fold.inputs[0].size(rw, axis)).collect();
    let inputs: Vec<Operand> = fold.inputs.iter().map(|&input| Operand::whole(rw, input)).collect();
    let accumulators = fold.start(rw, &sizes)?;
    let reduced = fold.run(rw, &inputs, &accumulators, &kept)?;
    finish(rw, op, reduced)
}

pub(super) fn reduce_window(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let window = view(rw, op, ReduceWindowRef::like)?.window()?;
    let fold = Fold::of(rw, op, Tensor::of)?;
    let reduced = match Scan::of(&window, &fold.inputs[0].shape(rw)) {
        Some(scan) => scan.run(rw, &fold)?,
        None => slide(rw, &fold, &window)?,
    };
    finish(rw, op, reduced)
}

fn slide(rw: &mut Rewriter<'_>, fold: &Fold, window: &[WindowDimension]) -> Result<Vec<Tensor>> {
    let (rank, padding) = (window.len(), window.iter().map(windows::padding).collect::<Vec<_>>());
    // An axis along which the window has one element and skips none needs no loop over that.
    let sliding: Vec<usize> = (0..rank).filter(|&axis| (window[axis].size, window[axis].stride) != (1, 1)).collect();
    let mut subscripts: Vec<Subscript> = (0..rank).map(Subscript::Loop).collect();
    (rank..)
        .zip(&sliding)
        .for_each(|(offset, &axis)| subscripts[axis] = windows::subscript(&window[axis], axis, offset));

    let mut inputs = Vec::new();
    for ((input, &initial), &element) in fold.inputs.iter().zip(&fold.initial).zip(&fold.body.parameters) {
        let fill = scalar::convert(rw, initial, element, input.element)?;
        inputs.push(Operand { tensor: input.pad(rw, fill, &padding)?, subscripts: subscripts.clone() });
    }
    let lengths: Vec<Index> = window.iter().map(|each| Index::Known(each.size)).collect();
    let padded = inputs[0].tensor.sizes(rw);
    let sizes: Vec<Index> =
        (0..rank).map(|axis| windows::positions(rw, &window[axis], lengths[axis], padded[axis])).collect();
    if !sliding.is_empty() {
        let frame = Tensor::empty(rw, &pick(&lengths, &sliding), Type::F32)?;
        inputs.push(Operand::new(frame, &(rank..rank + sliding.len()).collect::<Vec<_>>()));
    }
    let accumulators = fold.start(rw, &sizes)?;
    fold.run(rw, &inputs, &accumulators, &identity(rank))
}

/// A window that covers all elements up to its position, or from there on, as for `cumsum`. Sliding that would take
/// quadratic time.
struct Scan {
    axis: usize,
    is_backward: bool,
}

impl Scan {
    fn of(window: &[WindowDimension], shape: &[i64]) -> Option<Self> {
        let mut moving = window.iter().enumerate().filter(|(_, each)| **each != WindowDimension::new(1));
        let (Some((axis, each)), None) = (moving.next(), moving.next()) else { return None };
        let is_long = each.size == shape[axis] && [each.stride, each.base_dilation, each.window_dilation] == [1; 3];
        let edges = (each.padding_low, each.padding_high);
        let is_backward = edges == (0, each.size - 1);
        (is_long && (is_backward || edges == (each.size - 1, 0))).then_some(Self { axis, is_backward })
    }

    fn run(&self, rw: &mut Rewriter<'_>, fold: &Fold) -> Result<Vec<Tensor>> {
        let (whole, count) = (fold.inputs[0].sizes(rw), fold.inputs.len());
        let (length, mut layer) = (whole[self.axis], whole.clone());
        layer[self.axis] = ONE;
        let mut state = fold.start(rw, &layer)?;
        for lane in 0..count {
            state.push(Tensor::empty(rw, &whole, state[lane].element)?);
        }
        let with =
            |values: &[Value]| -> Vec<Tensor> { state.iter().zip(values).map(|(like, &it)| like.with(it)).collect() };
        let initial: Vec<Value> = state.iter().map(|tensor| tensor.value).collect();
        let last = nest(rw, &ranges(&[length]), &initial, |rw, step, carried| {
            let at = if self.is_backward { length.sub(rw, ONE).sub(rw, step[0]) } else { step[0] };
            let (slice, carried) = (Slice::whole(&whole).along(self.axis, at, ONE), with(carried));
            let mut inputs = Vec::new();
            for input in &fold.inputs {
                inputs.push(Operand::new(input.slice(rw, &slice)?, &identity(whole.len())));
            }
            // The body need not be commutative, so the earlier elements stay on its left.
            let mut next = generic(rw, &inputs, &carried[..count], &identity(whole.len()), |rw, new, old| {
                let swaps = self.is_backward && fold.body.parameters[..count] == fold.body.parameters[count..];
                fold.body.call(rw, &if swaps { [new, old] } else { [old, new] }.concat())
            })?;
            for lane in 0..count {
                next.push(carried[count + lane].insert(rw, &slice, next[lane])?);
            }
            Ok(next.iter().map(|tensor| tensor.value).collect())
        })?;
        Ok(with(&last).split_off(count))
    }
}

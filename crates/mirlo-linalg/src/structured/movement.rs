//! Ops that move elements in a regular way.

use mirlo_core::{DYNAMIC, Op};
use mirlo_stablehlo::stablehlo::{
    ConcatenateRef, DynamicSliceRef, PadRef, ReverseRef, SetDimensionSizeRef, SliceRef, TransposeRef,
};
use mirlo_transform::Rewriter;

use super::build::{
    Index, ONE, Padding, Result, Slice, Tensor, ZERO, axes, declared, finish, known, operands, require, tabulate, view,
};

pub(super) fn reshape(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let ([operand], (shape, _)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    let mut sizes = known(&shape);
    // One size may be only bounded, and is what the others leave.
    if let Some(axis) = shape.iter().position(|&size| size == DYNAMIC) {
        sizes[axis] = ONE;
        let (all, others) = (operand.sizes(rw), Index::product(rw, &sizes).max(rw, ONE));
        sizes[axis] = Index::product(rw, &all).div(rw, others);
    }
    let reshaped = operand.reshape(rw, &sizes)?;
    finish(rw, op, [reshaped])
}

pub(super) fn dynamic_reshape(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let ([operand, sizes], (shape, _)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    let sizes = sizes.as_sizes(rw, &shape)?;
    let reshaped = operand.reshape(rw, &sizes)?;
    finish(rw, op, [reshaped])
}

pub(super) fn transpose(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let permutation = axes(view(rw, op, TransposeRef::like)?.permutation());
    let [operand] = Tensor::operands(rw, op)?;
    let transposed = operand.transpose(rw, &permutation)?;
    finish(rw, op, [transposed])
}

pub(super) fn reverse(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let along = axes(view(rw, op, ReverseRef::like)?.dimensions());
    let [operand] = Tensor::operands(rw, op)?;
    let reversed = reversed(rw, operand, &along)?;
    finish(rw, op, [reversed])
}

pub(super) fn reversed(rw: &mut Rewriter<'_>, operand: Tensor, along: &[usize]) -> Result<Tensor> {
    if along.is_empty() {
        return Ok(operand);
    }
    let sizes = operand.sizes(rw);
    tabulate(rw, &sizes, operand.element, |rw, at| {
        let mut at = at.to_vec();
        along.iter().for_each(|&axis| at[axis] = sizes[axis].sub(rw, ONE).sub(rw, at[axis]));
        operand.get(rw, &at)
    })
}

pub(super) fn concatenate(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let axis = view(rw, op, ConcatenateRef::like)?.dimension() as usize;
    let ((shape, element), inputs) = (declared(rw, op)?, Tensor::all(rw, operands(rw, op))?);
    let lengths: Vec<Index> = inputs.iter().map(|input| input.size(rw, axis)).collect();
    let mut sizes = Vec::new();
    for (other, &size) in shape.iter().enumerate() {
        sizes.push(Index::declared_or(size, || match other == axis {
            true => Ok(lengths.iter().fold(ZERO, |sum, &length| sum.add(rw, length))),
            false => Ok(inputs[0].size(rw, other)),
        })?);
    }
    let (mut joined, mut offset) = (Tensor::empty(rw, &sizes, element)?, ZERO);
    for (number, &input) in inputs.iter().enumerate() {
        if number > 0 {
            offset = offset.add(rw, lengths[number - 1]);
        }
        joined = joined.insert(rw, &Slice::whole(&sizes).along(axis, offset, lengths[number]), input)?;
    }
    finish(rw, op, [joined])
}

pub(super) fn pad(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, PadRef::like)?;
    let lists = [read.edge_padding_low(), read.edge_padding_high(), read.interior_padding()];
    pad_by(rw, op, |_, list, axis| Ok(Index::Known(lists[list][axis])))
}

pub(super) fn dynamic_pad(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let [_, _, lists @ ..] = Tensor::operands::<5>(rw, op)?;
    pad_by(rw, op, |rw, list, axis| lists[list].entry(rw, axis))
}

/// `amount` tells the entry for an axis of the low, the high or the interior padding.
fn pad_by(rw: &mut Rewriter<'_>, op: Op, amount: impl Fn(&mut Rewriter<'_>, usize, usize) -> Result<Index>) -> Result {
    let [operand, fill] = Tensor::operands(rw, op)?;
    let mut padding = Vec::new();
    for axis in 0..operand.rank(rw) {
        padding.push(Padding { low: amount(rw, 0, axis)?, high: amount(rw, 1, axis)?, interior: amount(rw, 2, axis)? });
    }
    let fill = fill.item(rw)?;
    let padded = operand.pad(rw, fill, &padding)?;
    finish(rw, op, [padded])
}

pub(super) fn slice(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, SliceRef::like)?;
    let lists = [read.start_indices(), read.limit_indices(), read.strides()];
    slice_by(rw, op, |_, list, axis| Ok(Index::Known(lists[list][axis])))
}

pub(super) fn real_dynamic_slice(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let [_, lists @ ..] = Tensor::operands::<4>(rw, op)?;
    slice_by(rw, op, |rw, list, axis| lists[list].entry(rw, axis))
}

/// `entry` tells the start, the limit or the stride for an axis.
fn slice_by(rw: &mut Rewriter<'_>, op: Op, entry: impl Fn(&mut Rewriter<'_>, usize, usize) -> Result<Index>) -> Result {
    let ([operand], (shape, _)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    require!(shape.len() == operand.rank(rw), "its result has another rank than its operand");
    let mut slice = Slice::whole(&known(&shape));
    for (axis, &size) in shape.iter().enumerate() {
        let (start, stride) = (entry(rw, 0, axis)?, entry(rw, 2, axis)?);
        require!(stride.known().is_none_or(|stride| stride > 0), "its stride for dimension {axis} is not positive");
        let size = Index::declared_or(size, || Ok(entry(rw, 1, axis)?.sub(rw, start).steps(rw, stride)))?;
        slice = slice.along(axis, start, size);
        slice.strides[axis] = stride;
    }
    let cut = operand.slice(rw, &slice)?;
    finish(rw, op, [cut])
}

pub(super) fn dynamic_slice(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let sizes = known(&view(rw, op, DynamicSliceRef::like)?.slice_sizes());
    let all = Tensor::all(rw, operands(rw, op))?;
    let slice = clamped(rw, all[0], &all[1..], sizes)?;
    let cut = all[0].slice(rw, &slice)?;
    finish(rw, op, [cut])
}

pub(super) fn dynamic_update_slice(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let all = Tensor::all(rw, operands(rw, op))?;
    let sizes = all[1].sizes(rw);
    let slice = clamped(rw, all[0], &all[2..], sizes)?;
    let updated = all[0].insert(rw, &slice, all[1])?;
    finish(rw, op, [updated])
}

/// The block of these sizes within `operand` that is nearest to `starts`.
fn clamped(rw: &mut Rewriter<'_>, operand: Tensor, starts: &[Tensor], sizes: Vec<Index>) -> Result<Slice> {
    let mut offsets = Vec::new();
    for ((start, &length), whole) in starts.iter().zip(&sizes).zip(operand.sizes(rw)) {
        offsets.push(if length == whole { ZERO } else { start.index(rw, &[])?.clamp(rw, length, whole) });
    }
    Ok(Slice::new(offsets, sizes))
}

pub(super) fn set_dimension_size(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let axis = view(rw, op, SetDimensionSizeRef::like)?.dimension() as usize;
    let [operand, size] = Tensor::operands(rw, op)?;
    let (mut sizes, size) = (operand.sizes(rw), size.index(rw, &[])?);
    // Up to its bound, a dynamic size may also grow.
    let may_grow = sizes[axis].known().is_none();
    let kept = Slice::whole(&sizes).along(axis, ZERO, size.min(rw, sizes[axis]));
    let mut resized = operand.slice(rw, &kept)?;
    if may_grow {
        sizes[axis] = size;
        resized = Tensor::zeros(rw, &sizes, operand.element)?.insert(rw, &kept, resized)?;
    }
    finish(rw, op, [resized])
}

//! Ops that repeat a tensor.

use mirlo_core::{DYNAMIC, Op};
use mirlo_dialects::arith::CmpIPredicate;
use mirlo_stablehlo::stablehlo::{BroadcastInDimRef, BroadcastRef, DynamicBroadcastInDimRef};
use mirlo_transform::{Decline, Rewriter};

use super::build::{
    Index, ONE, Operand, Result, Subscript, Tensor, ZERO, axes, declared, finish, generic, identity, known, tabulate,
    view,
};

pub(super) fn broadcast(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let leading = view(rw, op, BroadcastRef::like)?.broadcast_sizes();
    let [operand] = Tensor::operands(rw, op)?;
    let sizes = [known(&leading), operand.sizes(rw)].concat();
    let places: Vec<usize> = (leading.len()..sizes.len()).collect();
    let repeated = repeat(rw, operand, &places, &sizes, |_| Some(false))?;
    finish(rw, op, [repeated])
}

pub(super) fn broadcast_in_dim(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let places = axes(view(rw, op, BroadcastInDimRef::like)?.broadcast_dimensions());
    let ([operand], (shape, _)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    let mut sizes = Vec::new();
    for (place, &size) in shape.iter().enumerate() {
        // A size that is only bounded is the operand's.
        sizes.push(Index::declared_or(size, || {
            let axis = places.iter().position(|&other| other == place);
            Ok(operand.size(rw, axis.ok_or(Decline::because("nothing tells the size of its result"))?))
        })?);
    }
    let repeated = repeat(rw, operand, &places, &sizes, |axis| (shape[places[axis]] == DYNAMIC).then_some(false))?;
    finish(rw, op, [repeated])
}

pub(super) fn dynamic_broadcast_in_dim(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, DynamicBroadcastInDimRef::like)?;
    let places = axes(read.broadcast_dimensions());
    let mut hints = vec![None; places.len()];
    for (listed, expands) in [(read.known_expanding_dimensions(), true), (read.known_nonexpanding_dimensions(), false)]
    {
        axes(listed.unwrap_or_default()).into_iter().for_each(|axis| hints[axis] = Some(expands));
    }
    let ([operand, sizes], (shape, _)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    let sizes = sizes.as_sizes(rw, &shape)?;
    let repeated = repeat(rw, operand, &places, &sizes, |axis| hints[axis])?;
    finish(rw, op, [repeated])
}

/// Fills `sizes` with `operand`, whose axes go to `places`. `hint` may tell whether one of dynamic size expands from 1.
fn repeat(
    rw: &mut Rewriter<'_>,
    operand: Tensor,
    places: &[usize],
    sizes: &[Index],
    hint: impl Fn(usize) -> Option<bool>,
) -> Result<Tensor> {
    let expands = |(axis, size)| match (size, sizes[places[axis]]) {
        (_, ONE) => Some(false),
        (DYNAMIC, _) => hint(axis),
        _ => Some(size == 1),
    };
    let expands: Vec<Option<bool>> = operand.shape(rw).into_iter().enumerate().map(expands).collect();
    if expands.contains(&None) {
        return repeat_at_run_time(rw, operand, places, sizes, &expands);
    }
    let subscript = |(&place, expands)| if expands == Some(true) { Subscript::Zero } else { Subscript::Loop(place) };
    let input = Operand { tensor: operand, subscripts: places.iter().zip(expands).map(subscript).collect() };
    if input.subscripts.iter().copied().eq((0..sizes.len()).map(Subscript::Loop)) {
        return Ok(operand);
    }
    let output = Tensor::empty(rw, sizes, operand.element)?;
    Ok(generic(rw, &[input], &[output], &identity(sizes.len()), |_, element, _| Ok(element.to_vec()))?[0])
}

/// No affine map can say that an axis is read at 0 only if its size is 1.
fn repeat_at_run_time(
    rw: &mut Rewriter<'_>,
    operand: Tensor,
    places: &[usize],
    sizes: &[Index],
    expands: &[Option<bool>],
) -> Result<Tensor> {
    let mut strides = Vec::new();
    for (axis, expands) in expands.iter().enumerate() {
        strides.push(match expands {
            Some(true) => ZERO,
            Some(false) => ONE,
            None => {
                let is_single = operand.size(rw, axis).compare(rw, CmpIPredicate::Eq, ONE)?;
                Index::select(rw, is_single, ZERO, ONE)?
            }
        });
    }
    tabulate(rw, sizes, operand.element, |rw, at| {
        let at: Vec<Index> = places.iter().zip(strides).map(|(&place, stride)| at[place].mul(rw, stride)).collect();
        operand.get(rw, &at)
    })
}

//! A stable merge sort, from the bottom up.

use mirlo_core::{Op, Type, Value};
use mirlo_dialects::arith::{self, CmpIPredicate};
use mirlo_dialects::math;
use mirlo_stablehlo::stablehlo::{ComparisonDirection, SortRef};
use mirlo_transform::{Decline, Rewriter};

use super::build::{
    Body, Index, ONE, Result, Slice, Tensor, ZERO, finish, nest, operands, ranges, require, tabulate, view,
};
use crate::scalar;

/// Builds whether the first elements, one of each tensor, must come before the second.
type Precedes<'a> = &'a dyn Fn(&mut Rewriter<'_>, &[Value], &[Value]) -> Result<Value>;

pub(super) fn sort(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (dimension, comparator) = (view(rw, op, SortRef::like)?.dimension(), Body::of(rw, op, 0)?);
    let inputs = Tensor::all(rw, operands(rw, op))?;
    let axis = dimension.rem_euclid(inputs[0].rank(rw) as i64) as usize;
    let sorted = merge_sort(rw, &inputs, axis, &|rw, first, second| {
        let in_turn: Vec<Value> = first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect();
        Ok(comparator.call(rw, &in_turn)?[0])
    })?;
    finish(rw, op, sorted)
}

pub(super) fn topk(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (count, largest) = (rw.at(op).property("k").and_then(|k| k.as_i64()), rw.at(op).property("largest"));
    let (count, largest) = (count.ok_or(Decline::because("it has no 'k'"))?, largest.and_then(|it| it.as_bool()));
    top(rw, op, Index::Known(count), largest.unwrap_or(true))
}

/// Replaces `op` by the largest or smallest elements along the last axis of its first operand, and their places.
pub(super) fn top(rw: &mut Rewriter<'_>, op: Op, count: Index, largest: bool) -> Result {
    let [values] = Tensor::operands(rw, op)?;
    let sizes = values.sizes(rw);
    require!(!sizes.is_empty() && rw.at(op).results().len() == 2, "it needs a dimension to sort, and two results");
    let (axis, direction) = (sizes.len() - 1, if largest { ComparisonDirection::Gt } else { ComparisonDirection::Lt });
    let places = tabulate(rw, &sizes, Type::I32, |rw, at| at[axis].to_element(rw, Type::I32))?;
    let sorted = merge_sort(rw, &[values, places], axis, &|rw, first, second| {
        scalar::compute(rw, |code| {
            scalar::total(direction, code.value(first[0], values.element), code.value(second[0], values.element))
        })
    })?;
    let front = Slice::whole(&sizes).along(axis, ZERO, count);
    let top: Vec<Tensor> = sorted.iter().map(|tensor| tensor.slice(rw, &front)).collect::<Result<_>>()?;
    finish(rw, op, top)
}

/// Each pass merges neighbouring runs, which are twice as long as in the pass before.
fn merge_sort(rw: &mut Rewriter<'_>, inputs: &[Tensor], axis: usize, precedes: Precedes<'_>) -> Result<Vec<Tensor>> {
    let with =
        |values: &[Value]| -> Vec<Tensor> { inputs.iter().zip(values).map(|(like, &it)| like.with(it)).collect() };
    if inputs.iter().any(|input| input.is_empty(rw)) {
        return Ok(inputs.to_vec());
    }
    let sizes = inputs[0].sizes(rw);
    let shape = Index::split(&sizes).1;
    let initial: Vec<Value> = inputs.iter().map(|input| Ok(input.cast(rw, &shape)?.value)).collect::<Result<_>>()?;
    let (length, passes) = (sizes[axis], passes(rw, sizes[axis])?);
    let sorted = nest(rw, &ranges(&[passes]), &initial, |rw, pass, runs| {
        let run = if pass[0] == ZERO { ONE } else { ONE.build(rw, "arith.shli", pass[0]) };
        let (pair, mut pairs) = (run.add(rw, run), sizes.clone());
        pairs[axis] = length.steps(rw, pair);
        let room = inputs.iter().map(|input| Ok(Tensor::empty(rw, &sizes, input.element)?.value));
        let room: Vec<Value> = room.collect::<Result<_>>()?;
        nest(rw, &ranges(&pairs), &room, |rw, at, merged| {
            let start = at[axis].mul(rw, pair);
            let [middle, end] = [run, pair].map(|distance| start.add(rw, distance).min(rw, length));
            merge(rw, &with(runs), &with(merged), (at, axis), [start, middle, end], precedes)
        })
    })?;
    Ok(with(&sorted))
}

/// The base 2 logarithm of `length`, rounded up.
fn passes(rw: &mut Rewriter<'_>, length: Index) -> Result<Index> {
    let last = length.sub(rw, ONE).max(rw, ZERO);
    let zeros = match last {
        Index::Known(last) => Index::Known(last.leading_zeros().into()),
        Index::Dynamic(_) => {
            let last = last.to_element(rw, Type::I64)?;
            let zeros = math::ctlz(rw, last)?.result(rw);
            Index::of(rw, zeros, Type::I64)?
        }
    };
    Ok(Index::Known(64).sub(rw, zeros))
}

/// Merges two neighbouring runs of `from` into the same places of `into`. They lie along an axis through a point.
fn merge(
    rw: &mut Rewriter<'_>,
    from: &[Tensor],
    into: &[Tensor],
    (point, axis): (&[Index], usize),
    [start, middle, end]: [Index; 3],
    precedes: Precedes<'_>,
) -> Result<Vec<Value>> {
    let at = |place: Index| [&point[..axis], &[place], &point[axis + 1..]].concat();
    let initial: Vec<Value> =
        [start.value(rw), middle.value(rw)].into_iter().chain(into.iter().map(|it| it.value)).collect();
    let last = end.sub(rw, ONE);
    let mut merged = nest(rw, &[start..end], &initial, |rw, place, carried| {
        let (left, right) = (Index::Dynamic(carried[0]), Index::Dynamic(carried[1]));
        // A run that is used up still reads an element that exists, so that the loop needs no branch.
        let [lefts, rights] = [left, right].map(|head| -> Result<Vec<Value>> {
            let head = at(head.min(rw, last));
            from.iter().map(|tensor| tensor.get(rw, &head)).collect()
        });
        let (lefts, rights) = (lefts?, rights?);
        let (is_first, has_right) = (precedes(rw, &rights, &lefts)?, right.compare(rw, CmpIPredicate::Slt, end)?);
        let lacks_left = left.compare(rw, CmpIPredicate::Sge, middle)?;
        let wins = arith::andi(rw, has_right, is_first)?;
        let takes_right = arith::ori(rw, lacks_left, wins)?.result(rw);

        let (next_left, next_right) = (left.add(rw, ONE), right.add(rw, ONE));
        let heads =
            [Index::select(rw, takes_right, left, next_left)?, Index::select(rw, takes_right, next_right, right)?];
        let mut next = heads.map(|head| head.value(rw)).to_vec();
        for (lane, tensor) in into.iter().enumerate() {
            let element = arith::select(rw, takes_right, rights[lane], lefts[lane])?.result(rw);
            next.push(tensor.with(carried[2 + lane]).set(rw, &at(place[0]), element)?.value);
        }
        Ok(next)
    })?;
    Ok(merged.split_off(2))
}

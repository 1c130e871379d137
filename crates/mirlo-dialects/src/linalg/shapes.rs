//! The rules of ops whose output has a shape that follows from that of their input.

use mirlo_core::{DYNAMIC, OpRef, ValueRef};
use mirlo_verify::{Context, require};

use super::structured::{scalar_of, shape_of};
use super::verify::{check_arguments, check_results};
use super::{BroadcastRef, MapRef, ReduceRef, SoftmaxRef, TransposeRef};
use crate::shared::{Verdict, same_types};

pub(super) fn verify_map(op: MapRef<'_>, _: &mut Context<'_>) -> Verdict {
    if let Some(body) = op.body() {
        // The type of the last argument is checked after the body, whose `yield` is more likely to be at fault.
        let last = body.arguments().skip(op.inputs().len()).map(ValueRef::ty).next().unwrap_or(op.init().ty());
        let wanted: Vec<_> = op.inputs().map(|input| scalar_of(input.ty())).chain([last]).collect();
        same_types(*op, "block argument", body.arguments().map(ValueRef::ty), "its operands give", wanted.into_iter())?;
    }
    op.inputs().try_for_each(|input| check_shape(*op, "input", input, shape_of(op.init().ty())))
}

pub(super) fn verify_reduce(op: ReduceRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.inputs().len() > 0, "needs an input");
    let (shape, dimensions) = (shape_of(op.operand(0).ty()), op.dimensions());
    require!(op, dimensions.is_sorted(), "needs 'dimensions' in increasing order, but has {dimensions:?}");
    let kept = without(shape, &marks(*op, "dimensions", &dimensions, shape.len())?);
    op.inputs().try_for_each(|input| check_shape(*op, "input", input, shape))?;
    op.inits().try_for_each(|init| check_shape(*op, "output", init, &kept))?;
    check_arguments(*op)
}

pub(super) fn verify_broadcast(op: BroadcastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let shape = shape_of(op.init().ty());
    let kept = without(shape, &marks(*op, "dimensions", &op.dimensions(), shape.len())?);
    check_shape(*op, "input", op.input(), &kept)
}

pub(super) fn verify_transpose(op: TransposeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let permuted = permute(*op, "permutation", &op.permutation(), shape_of(op.input().ty()))?;
    check_shape(*op, "output", op.init(), &permuted)
}

pub(super) fn verify_softmax(op: SoftmaxRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (shape, dimension) = (op.input().ty().shape().unwrap_or_default(), op.dimension());
    check_compatible(*op, "output", op.output(), shape)?;
    let rank = shape.len() as i64;
    require!(op, (0..rank).contains(&dimension), "works along dimension #{dimension}, but its input has {rank}");
    check_results(*op, [op.output()].into_iter())
}

/// Which of `rank` dimensions the property `name` lists. None may be there twice.
pub(super) fn marks(op: OpRef<'_>, name: &str, listed: &[i64], rank: usize) -> Verdict<Vec<bool>> {
    let mut marks = vec![false; rank];
    for &dimension in listed {
        let mark = usize::try_from(dimension).ok().and_then(|dimension| marks.get_mut(dimension));
        let is_new = mark.is_some_and(|mark| !std::mem::replace(mark, true));
        require!(op, is_new, "needs '{name}' to be distinct dimensions below {rank}, but has {listed:?}");
    }
    Ok(marks)
}

/// The sizes in the order that the property `name` gives.
pub(super) fn permute(op: OpRef<'_>, name: &str, order: &[i64], shape: &[i64]) -> Verdict<Vec<i64>> {
    let rank = shape.len();
    marks(op, name, order, rank)?;
    require!(op, order.len() == rank, "needs '{name}' to list all {rank} dimensions, but has {order:?}");
    Ok(order.iter().map(|&dimension| shape[dimension as usize]).collect())
}

fn without(shape: &[i64], marks: &[bool]) -> Vec<i64> {
    shape.iter().zip(marks).filter(|(_, is_marked)| !**is_marked).map(|(&size, _)| size).collect()
}

fn check_shape(op: OpRef<'_>, noun: &str, value: ValueRef<'_>, wanted: &[i64]) -> Verdict {
    let ty = value.ty();
    require!(op, shape_of(ty) == wanted, "needs an {noun} of shape [{}], but has {ty}", spell(wanted));
    Ok(())
}

/// Like [`check_shape`], but a dynamic size goes with any.
pub(super) fn check_compatible(op: OpRef<'_>, noun: &str, value: ValueRef<'_>, wanted: &[i64]) -> Verdict {
    let (ty, found) = (value.ty(), shape_of(value.ty()));
    let fits = found.len() == wanted.len() && found.iter().zip(wanted).all(|(&a, &b)| a == b || a.min(b) == DYNAMIC);
    require!(op, fits, "needs its {noun} to fit the shape [{}], but has {ty}", spell(wanted));
    Ok(())
}

pub(super) fn spell(shape: &[i64]) -> String {
    let sizes = shape.iter().map(|&size| if size == DYNAMIC { "?".to_owned() } else { size.to_string() });
    sizes.collect::<Vec<_>>().join(", ")
}

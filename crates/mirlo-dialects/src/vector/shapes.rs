//! Ops that give the elements of vectors another shape or order.

use mirlo_core::{Ir, Type, TypeRef};
use mirlo_define::{Error, Inputs};
use mirlo_verify::{Context, require};

use super::dimensions::{Dimension, are_distinct, dimensions, sizes, vector_type};
use super::{BitcastRef, BroadcastRef, ShapeCastRef, ShuffleRef, TransposeRef};
use crate::shared::{Verdict, element_or_self};

pub(super) fn verify_broadcast(op: BroadcastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (dimensions(op.source().ty()), dimensions(op.vector().ty()));
    require!(op, from.len() <= to.len(), "cannot lower the rank from {} to {}", from.len(), to.len());
    for (&from, &to) in from.iter().rev().zip(to.iter().rev()) {
        require!(op, from == to || from == Dimension::ONE, "can stretch only a size of 1, not {from} to {to}");
    }
    Ok(())
}

pub(super) fn infer_shuffle(ir: &mut Ir, inputs: &Inputs<'_>) -> Result<Vec<Type>, Error> {
    let first = ir.at(inputs.operand_types()[0]);
    let rows = inputs.property(ir, "mask").and_then(|mask| ir.at(mask).as_dense()).map_or(0, |mask| mask.len());
    if rows == 0 {
        return Err(Error::new("needs a mask that picks one row at least"));
    }
    let mut shape = vec![rows as i64];
    shape.extend(first.shape().unwrap_or_default().iter().skip(1));
    let element = element_or_self(first).id();
    Ok(vec![ir.vector_type(&shape, element)?])
}

pub(super) fn verify_shuffle(op: ShuffleRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (first, second) = (sizes(op.v1()), sizes(op.v2()));
    let (a, b) = (op.v1().ty(), op.v2().ty());
    require!(op, first.get(1..) == second.get(1..), "needs rows of one shape in both operands, but has {a} and {b}");
    let rows = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
    for row in op.mask() {
        require!(op, (-1..rows).contains(&row), "picks row {row}, but its operands have {rows} rows");
    }
    Ok(())
}

pub(super) fn has_even_rows(ty: TypeRef<'_>) -> bool {
    ty.shape().and_then(<[i64]>::last).is_some_and(|size| size % 2 == 0)
}

pub(super) fn doubled(ir: &mut Ir, ty: Type) -> Option<Type> {
    with_row_size(ir, ty, |size| size.checked_mul(2))
}

pub(super) fn halved(ir: &mut Ir, ty: Type) -> Option<Type> {
    with_row_size(ir, ty, |size| Some(size / 2))
}

/// Changes the last size of a vector, which counts as 1 if there is none.
fn with_row_size(ir: &mut Ir, ty: Type, change: fn(i64) -> Option<i64>) -> Option<Type> {
    let (mut all, element) = (dimensions(ir.at(ty)), ir.at(ty).element_type()?.id());
    let last = all.pop().unwrap_or(Dimension::ONE);
    all.push(Dimension { size: change(last.size)?, ..last });
    vector_type(ir, &all, element).ok()
}

pub(super) fn verify_transpose(op: TransposeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to, order) = (sizes(op.vector()), sizes(op.result()), op.permutation());
    let rank = from.len();
    let is_permutation =
        order.len() == rank && order.iter().all(|index| (0..rank as i64).contains(index)) && are_distinct(order.iter());
    require!(op, is_permutation, "needs a permutation of {rank} dimensions, but has {order:?}");
    let wanted: Vec<i64> = order.iter().map(|&index| from[index as usize]).collect();
    require!(op, to == wanted, "needs a result with the sizes {wanted:?}, but it is {}", op.result().ty());
    Ok(())
}

pub(super) fn verify_shape_cast(op: ShapeCastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.source().ty(), op.result().ty());
    let is_same = from.element_count() == to.element_count();
    require!(op, is_same, "needs as many elements on both sides, but casts {from} to {to}");
    let scalable = |ty| dimensions(ty).iter().filter(|dimension| dimension.is_scalable).count();
    require!(
        op,
        scalable(from) == scalable(to),
        "needs as many scalable sizes on both sides, but casts {from} to {to}"
    );
    Ok(())
}

pub(super) fn verify_bitcast(op: BitcastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.source().ty(), op.result().ty());
    let leading = |value| sizes(value).split_last().map(|(_, leading)| leading);
    require!(
        op,
        leading(op.source()) == leading(op.result()),
        "can change only the last size, but casts {from} to {to}"
    );
    let is_same = row_bits(from).zip(row_bits(to)).is_none_or(|(from, to)| from == to);
    require!(op, is_same, "needs as many bits in the last dimension on both sides, but casts {from} to {to}");
    Ok(())
}

/// The bits in the last dimension of a vector, or in a scalar. Those of a dialect's type are not known.
pub(super) fn row_bits(ty: TypeRef<'_>) -> Option<i128> {
    let (element, count) = (element_or_self(ty), ty.shape().and_then(<[i64]>::last).unwrap_or(&1));
    let width = element.bit_width().map(i128::from).or_else(|| Some(element.dense_size()? as i128 * 8))?;
    Some(width * i128::from(*count))
}

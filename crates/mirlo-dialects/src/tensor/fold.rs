//! The folds of `tensor`, each with the name of its op.

use mirlo_core::{AttrKind, Ir, Op, OpRef, Value, ValueRef};
use mirlo_define::internal::view;
use mirlo_transform::fold::Folded;

use super::{Extract, ExtractSlice, ExtractSliceRef, FromElements, Insert, InsertSlice, Pad, Splat};
use crate::numbers::{self, constant, element, scalar, scalar_bits, uniform};
use crate::shared::constant_integer;
use crate::shared::mixed::Bounds;
use crate::shared::patterns::ids;
use crate::shared::refine::{fold_dim, fold_same_type};
use crate::shared::reshapes::fold_elements;
use crate::shared::shapes::shape;
use crate::shared::sources::source;

pub(super) fn dim(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold_dim(ir, op, dynamic_sizes)
}

/// The values that are the dynamic sizes of an op's result.
fn dynamic_sizes(op: OpRef<'_>) -> Option<Vec<Value>> {
    match op.name().as_bytes() {
        b"tensor.empty" | b"tensor.generate" => Some(ids(op.operands())),
        b"tensor.extract_slice" => Some(ids(view::<_, ExtractSliceRef<'_>>(op).sizes())),
        _ => None,
    }
}

pub(super) fn splat(ir: &mut Ir, op: Splat) -> Option<Folded> {
    let (bits, ty) = (scalar_bits(constant(op.at(ir).input())?)?, op.at(ir).aggregate().ty().id());
    numbers::splat(ir, ty, bits).map(Folded::from)
}

pub(super) fn from_elements(ir: &mut Ir, op: FromElements) -> Option<Folded> {
    let elements = op.at(ir).elements().map(|element| scalar_bits(constant(element)?));
    let (elements, ty) = (elements.collect::<Option<Vec<_>>>()?, op.at(ir).result().ty().id());
    numbers::dense(ir, ty, elements.into_iter().map(Some)).map(Folded::from)
}

pub(super) fn concat(ir: &mut Ir, op: Op) -> Option<Folded> {
    if ir.at(op).operands().len() == 1 { fold_same_type(ir, op) } else { None }
}

pub(super) fn pad(ir: &mut Ir, op: Pad) -> Option<Folded> {
    let is_static = op.at(ir).result().ty().element_count().is_some();
    if is_static && !op.nofold(ir) { fold_same_type(ir, op.into()) } else { None }
}

pub(super) fn reshape(ir: &mut Ir, op: Op) -> Option<Folded> {
    let [from, to] = [ir.at(op).operand(0).ty(), ir.at(op).result(0).ty()];
    // With fewer than two dimensions there is only one way to lay the elements out.
    let is_settled = to.shape()?.len() < 2 || to.element_count().is_some();
    if from == to && is_settled { fold_same_type(ir, op) } else { fold_elements(ir, op) }
}

/// Where constant indices point in the row-major order of a static shape, if they are within it.
fn position<'a>(shape: &[i64], indices: impl Iterator<Item = ValueRef<'a>>) -> Option<u64> {
    shape.iter().zip(indices).try_fold(0u64, |outer, (&size, index)| {
        let index = constant_integer(index).filter(|index| (0..size).contains(index))?;
        outer.checked_mul(size.cast_unsigned())?.checked_add(index.cast_unsigned())
    })
}

pub(super) fn extract(ir: &mut Ir, op: Extract) -> Option<Folded> {
    let (op, tensor) = (op.at(ir), op.at(ir).tensor());
    if let Some(insert) = source::<Insert>(tensor).filter(|insert| insert.indices().eq(op.indices())) {
        return Some(insert.scalar().id().into());
    }
    let position = || position(shape(tensor.ty()), op.indices());
    if let Some(all) = tensor.defining_op().filter(|all| all.name() == "tensor.from_elements") {
        return Some(all.operand(position()? as usize).id().into());
    }
    let (elements, ty) = (constant(tensor)?, op.result().ty().id());
    let bits = uniform(elements).or_else(|| element(elements, position()?))?;
    scalar(ir, ty, bits).map(Folded::from)
}

/// A splat stays as it is when its own element is put in.
pub(super) fn insert(ir: &mut Ir, op: Insert) -> Option<Folded> {
    let op = op.at(ir);
    (uniform(constant(op.dest())?)? == scalar_bits(constant(op.scalar())?)?).then(|| op.dest().id().into())
}

pub(super) fn extract_slice(ir: &mut Ir, op: ExtractSlice) -> Option<Folded> {
    let (slice, whole, ty) = (op.at(ir), op.at(ir).source(), op.at(ir).result().ty());
    if whole.ty() == ty && Bounds::of(*slice).cover(ty) {
        return Some(whole.id().into());
    }
    if let Some(insert) = source::<InsertSlice>(whole).filter(|insert| insert.source().ty() == ty) {
        return (Bounds::of(*insert) == Bounds::of(*slice)).then(|| insert.source().id().into());
    }
    let elements = constant(whole).filter(|elements| matches!(elements.kind(), AttrKind::Dense { .. }))?;
    if elements.as_dense()?.is_splat() { fold_elements(ir, op.into()) } else { None }
}

pub(super) fn insert_slice(ir: &mut Ir, op: InsertSlice) -> Option<Folded> {
    let (op, part, whole) = (op.at(ir), op.at(ir).source(), op.at(ir).dest());
    let bounds = Bounds::of(*op);
    if part.ty() == whole.ty() && bounds.cover(whole.ty()) {
        return Some(part.id().into());
    }
    let is_put_back =
        source::<ExtractSlice>(part).is_some_and(|slice| slice.source() == whole && Bounds::of(*slice) == bounds);
    (is_put_back || bounds.slice().sizes.contains(&0)).then(|| whole.id().into())
}

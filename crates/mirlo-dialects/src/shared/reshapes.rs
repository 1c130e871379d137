//! Simplifying the `collapse_shape` and `expand_shape` of tensors and memrefs.

use mirlo_core::{AttrKind, Ir, Op, OpRef, Type};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::{Folded, constant};

use super::patterns::{Needed, Rewritten};
use super::reassociation::{Groups, groups};
use super::refine::fold_same_type;
use super::shapes::{count_dynamic, shape};
use super::sources::{source_named, twin};
use super::strides::layout;

fn collapses(op: OpRef<'_>) -> bool {
    op.name().without_dialect() == b"collapse_shape"
}

fn groups_of(op: OpRef<'_>) -> Option<Groups> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    if collapses(op) { groups(op, from, to) } else { groups(op, to, from) }.ok()
}

/// The dense elements that the first operand is, with the type of the result. They share their data.
pub(crate) fn fold_elements(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (elements, ty) = (constant(ir.at(op).operand(0))?, ir.at(op).result(0).ty().id());
    let AttrKind::Dense { data, .. } = elements.kind() else { return None };
    let shared = data.clone();
    ir.intern_attr(AttrKind::Dense { ty, data: &shared }).ok().map(Folded::from)
}

/// A reshape of a constant is one, and a reshape that changes nothing or undoes another is none.
pub(crate) fn fold(ir: &mut Ir, op: Op) -> Option<Folded> {
    fold_same_type(ir, op).or_else(|| fold_elements(ir, op)).or_else(|| undone(ir.at(op)))
}

fn undone(op: OpRef<'_>) -> Option<Folded> {
    let names = match op.dialect() == "tensor" {
        true => ["tensor.collapse_shape", "tensor.expand_shape"],
        false => ["memref.collapse_shape", "memref.expand_shape"],
    };
    let inner = source_named(op.operand(0), names[usize::from(collapses(op))])?;
    let (original, sizes) = (inner.operand(0), shape(op.result(0).ty()));
    // One dynamic size follows from the number of elements. Two may have been split anew.
    let is_settled = |groups: Groups| collapses(op) || groups.into_iter().all(|group| count_dynamic(&sizes[group]) < 2);
    let is_reverse =
        || groups_of(op).filter(|groups| Some(groups) == groups_of(inner).as_ref()).is_some_and(is_settled);
    (original.ty() == op.result(0).ty() && (count_dynamic(sizes) < 2 || is_reverse())).then(|| original.id().into())
}

/// Two collapses are one, and so are two expansions.
pub(crate) fn compose(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let outer = rw.at(op);
    let inner = twin(outer, outer.operand(0)).or_decline("the operand is not reshaped alike")?;
    let values = [inner.operand(0), outer.operand(0), outer.result(0)];
    values.iter().all(|value| layout(value.ty()).is_none()).or_decline("a memref has a layout")?;
    let (coarse, fine) = if collapses(outer) { (outer, inner) } else { (inner, outer) };
    let (coarse, fine) = groups_of(coarse).zip(groups_of(fine)).or_decline("the groups are malformed")?;
    let (original, mut joined) = (inner.operand(0).id(), Vec::new());
    for group in coarse {
        let members = fine[group].iter().cloned().flatten().map(|member| rw.integer_attr(Type::I64, member as u64));
        let members = members.collect::<Result<Vec<_>, _>>()?;
        joined.push(rw.array_attr(&members)?);
    }
    let joined = rw.array_attr(&joined)?;
    rw.set_property(op, "reassociation", joined)?;
    rw.set_operand(op, 0, original);
    Ok(())
}

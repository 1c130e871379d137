//! Simplifying the `collapse_shape` and `expand_shape` of tensors and memrefs.

use std::ops::Range;

use mirlo_core::{Attr, AttrKind, Ir, Op, OpRef, Type};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::{Folded, constant};

use super::patterns::{Needed, Rewritten};
use super::reassociation::{Groups, groups, product};
use super::refine::{before_vaguer_cast, fold_same_type, reshaped, retype};
use super::shapes::{Sizes, count_dynamic, shape};
use super::sources::{source_named, twin};
use super::strides::layout;

fn collapses(op: OpRef<'_>) -> bool {
    op.name().without_dialect() == b"collapse_shape"
}

fn reverse_name(op: OpRef<'_>) -> &'static str {
    match (op.dialect() == "tensor", collapses(op)) {
        (true, true) => "tensor.expand_shape",
        (true, false) => "tensor.collapse_shape",
        (false, true) => "memref.expand_shape",
        (false, false) => "memref.collapse_shape",
    }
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
    let inner = source_named(op.operand(0), reverse_name(op))?;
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
    let original = inner.operand(0).id();
    let joined = groups_attr(rw, coarse.into_iter().map(|group| fine[group].iter().cloned().flatten()))?;
    rw.set_property(op, "reassociation", joined)?;
    rw.set_operand(op, 0, original);
    Ok(())
}

fn groups_attr(ir: &mut Ir, groups: impl Iterator<Item = impl Iterator<Item = usize>>) -> Rewritten<Attr> {
    let mut arrays = Vec::new();
    for group in groups {
        let members = group.map(|member| ir.integer_attr(Type::I64, member as u64)).collect::<Result<Vec<_>, _>>()?;
        arrays.push(ir.array_attr(&members)?);
    }
    Ok(ir.array_attr(&arrays)?)
}

/// Groups `fine` as `coarse` does, if each of the latter is made of whole ones of the former.
fn regroup(fine: &Groups, coarse: &Groups) -> Option<Groups> {
    let mut start = 0;
    let next = |group: &Range<usize>| {
        let end = 1 + fine.binary_search_by_key(&group.end, |part| part.end).ok()?;
        Some(std::mem::replace(&mut start, end)..end)
    };
    coarse.iter().map(next).collect()
}

/// A collapse of an expansion is one of the two, if it only joins or only splits the dimensions that there were.
pub(crate) fn collapse_expansion(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let outer = rw.at(op);
    let inner = source_named(outer.operand(0), reverse_name(outer)).or_decline("the operand is no expansion")?;
    let (original, result) = (inner.operand(0), outer.result(0).ty());
    [original.ty(), outer.operand(0).ty(), result]
        .iter()
        .all(|&ty| layout(ty).is_none())
        .or_decline("a memref has a layout")?;
    let (before, after) = groups_of(inner).zip(groups_of(outer)).or_decline("the groups are malformed")?;
    let (expands, sizes) = (after.len() > before.len(), shape(result).to_vec());
    let groups = if expands {
        regroup(&after, &before).filter(|_| count_dynamic(&sizes) == 0)
    } else {
        regroup(&before, &after)
    };
    let groups = groups.filter(|_| before.len() != after.len()).or_decline("dimensions are both joined and split")?;
    let (original, name) = (original.id(), inner.name().id());
    let groups = groups_attr(rw, groups.into_iter())?;
    rw.set_property(op, "reassociation", groups)?;
    rw.set_operand(op, 0, original);
    if expands {
        rw.rename_op(op, name);
        let sizes = rw.dense_array_attr(&sizes);
        rw.set_property(op, "static_output_shape", sizes)?;
    }
    Ok(())
}

/// A collapse takes its operand from before a cast that only forgets.
pub(crate) fn collapse_before_cast(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let (operand, ty) = (rw.at(op).operand(0), rw.at(op).result(0).ty());
    let before = before_vaguer_cast(operand).or_decline("the operand is no cast of a more precise one")?;
    [before.ty(), operand.ty(), ty].iter().all(|&ty| layout(ty).is_none()).or_decline("a memref has a layout")?;
    let groups = groups_of(rw.at(op)).or_decline("the groups are malformed")?;
    let sizes: Sizes = groups.into_iter().map(|group| product(&shape(before.ty())[group])).collect();
    let (before, ty) = (before.id(), ty.id());
    let ty = reshaped(rw, ty, &sizes, None)?;
    rw.set_operand(op, 0, before);
    retype(rw, op, ty);
    Ok(())
}

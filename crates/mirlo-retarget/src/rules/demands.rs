//! What older releases demand of an op's types and operands, where no rule can meet the demand.
//!
//! These rules also see the ops of a file that is already of such a release, so none refuses more than that one does.

use mirlo_core::{AttrKind, OpRef, TypeKind, TypeRef, ValueRef};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, require};

const COMPRESSED_OR_MASKED: &str = "vector.compressstore vector.expandload vector.maskedload vector.maskedstore";

pub(super) const CHANGES: &[Change] = &[
    change(17, "vector.mask", keep, require_masked_op),
    change(17, "vector.shape_cast", keep, require_dimensions),
    change(19, "memref.transpose", keep, require_strided_result),
    change(19, "vector.constant_mask", keep, require_fixed_or_empty_mask),
    change(19, "vector.extract", keep, require_fixed_result),
    change(19, "vector.load vector.store", keep, require_dimensions),
    change(20, "affine.for", keep, |op| require_affine(op, 0, op.op().results().len())),
    change(20, "affine.if affine.parallel", keep, |op| require_affine(op, 0, 0)),
    change(20, "affine.load affine.prefetch affine.vector_load", keep, |op| require_affine(op, 1, 0)),
    change(20, "affine.store affine.vector_store", keep, |op| require_affine(op, 2, 0)),
    change(20, "bufferization.to_memref bufferization.to_tensor", keep, require_plain_tensor),
    change(20, "vector.extract vector.insert", keep, |op| refuse_poison(op, "static_position")),
    change(20, "vector.load vector.store", keep, require_unit_stride),
    change(20, "vector.shuffle", keep, |op| refuse_poison(op, "mask")),
    change(20, COMPRESSED_OR_MASKED, keep, require_flat_mask),
    change(21, "vector.scatter", keep, require_flat_mask),
];

/// Those of the operands and the results.
fn types<'a>(op: &'a Edit<'_>) -> impl Iterator<Item = TypeRef<'a>> {
    op.op().operand_types().chain(op.op().result_types())
}

fn layout(ty: TypeRef<'_>) -> Option<AttrKind<'_>> {
    let TypeKind::MemRef { layout, .. } = ty.kind() else { return None };
    Some(ty.ir().at(layout?).kind())
}

fn require_masked_op(op: &mut Edit<'_>) -> Outcome {
    require(op.at(body(op)?).ops().nth(1).is_some(), "there it needs an op to mask")
}

fn require_dimensions(op: &mut Edit<'_>) -> Outcome {
    let has_none = types(op).any(|ty| matches!(ty.kind(), TypeKind::Vector { shape: [], .. }));
    require(!has_none, "there it takes no vector of rank 0")
}

fn require_strided_result(op: &mut Edit<'_>) -> Outcome {
    let is_strided = matches!(layout(op.at(result(op)?).ty()), Some(AttrKind::Strided { .. }));
    require(is_strided, "there the layout of its result is spelt 'strided'")
}

fn require_fixed_or_empty_mask(op: &mut Edit<'_>) -> Outcome {
    let is_empty = list(op, "mask_dim_sizes")?.first().is_none_or(|&size| size == 0);
    require(is_empty || !is_scalable(op, result(op)?), "there a scalable mask has no lane on")
}

fn require_fixed_result(op: &mut Edit<'_>) -> Outcome {
    require(!is_scalable(op, result(op)?), "there its result cannot be scalable")
}

fn require_plain_tensor(op: &mut Edit<'_>) -> Outcome {
    let is_encoded = types(op).any(|ty| matches!(ty.kind(), TypeKind::Tensor { encoding: Some(_), .. }));
    require(!is_encoded, "there its tensor has no encoding")
}

fn require_unit_stride(op: &mut Edit<'_>) -> Outcome {
    let has_gaps = |ty| matches!(layout(ty), Some(AttrKind::Strided { strides: [.., last], .. }) if *last != 1);
    require(!types(op).any(has_gaps), "there the last stride of its memref is 1")
}

fn refuse_poison(op: &mut Edit<'_>, name: &str) -> Outcome {
    require(!list(op, name).is_ok_and(|positions| positions.contains(&-1)), "there no position is poison")
}

fn require_flat_mask(op: &mut Edit<'_>) -> Outcome {
    let mask = operand(op, operands(op).len().saturating_sub(2))?;
    require(shape(op, mask)?.len() == 1, "there its vectors have one dimension")
}

/// Any pure op of symbols now gives a symbol. Inside a loop or a branch, only a few ops did. The indices are all
/// operands but so many at the start and at the end.
fn require_affine(op: &Edit<'_>, before: usize, after: usize) -> Outcome {
    /// Each user follows a chain of `affine.apply` anew.
    const MOST_STEPS: usize = 256;
    let count = op.op().operands().len().saturating_sub(after);
    let mut pending = Vec::from_iter(op.op().operands().take(count).skip(before).filter_map(ValueRef::defining_op));
    for _ in 0..pending.len() + MOST_STEPS {
        let Some(source) = pending.pop() else { break };
        match op.name_of(source.id()) {
            _ if source.operands().len() == 0 || !is_inside_scope(op, source) => {}
            b"affine.apply" => pending.extend(source.operands().take(MOST_STEPS).filter_map(ValueRef::defining_op)),
            name => require(name.ends_with(b".dim"), "there an index that is computed inside a loop is not affine")?,
        }
    }
    Ok(())
}

/// Whether only loops and branches lie between the op and `source`, and around that.
fn is_inside_scope(op: &Edit<'_>, source: OpRef<'_>) -> bool {
    let is_control = |around: &OpRef<'_>| {
        let name = op.name_of(around.id());
        name.starts_with(b"affine.") || name.starts_with(b"scf.")
    };
    source.parent().is_some_and(|parent| op.op().ancestors().take_while(is_control).any(|it| it.id() == parent.id()))
}

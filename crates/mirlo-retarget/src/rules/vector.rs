//! The changes to vector.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Payload, Type, TypeKind};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, lanes, require};

const COMBINING: &str = "vector.contract vector.multi_reduction vector.outerproduct vector.reduction vector.scan";
const COMPRESSED: &str = "vector.compressstore vector.expandload";
const TRANSFERS: &str = "vector.transfer_read vector.transfer_write";

pub(super) const CHANGES: &[Change] = &[
    change(19, COMBINING, to_number_kind, to_plain_kind),
    change(19, TRANSFERS, add_in_bounds, keep),
    change(20, TRANSFERS, keep, put_broadcasts_in_bounds),
    change(20, COMPRESSED, lanes::loop_if_scalable, keep),
    change(24, COMPRESSED, keep, lanes::loop_if_scalable),
    change(21, "vector.insert", insert_scalar, keep),
    change(21, "vector.shape_cast", keep, cast_through_flat),
    change(22, "vector.extractelement", |op| to_position(op, "vector.extract", 1), keep),
    change(22, "vector.insertelement", |op| to_position(op, "vector.insert", 2), keep),
    change(22, "vector.flat_transpose", |op| rename(op, "llvm.intr.matrix.transpose"), keep),
    change(22, "vector.matrix_multiply", |op| rename(op, "llvm.intr.matrix.multiply"), keep),
    change(22, "vector.splat", |op| rename(op, "vector.broadcast"), keep),
    change(19, "vector.extract", keep, |op| to_element(op, "vector.extractelement", 0)),
    change(19, "vector.insert", keep, |op| to_element(op, "vector.insertelement", 1)),
];

/// The old kinds, and those that they were renamed to.
const KINDS: [(&str, &str); 2] = [("kind<maxf>", "kind<maxnumf>"), ("kind<minf>", "kind<minnumf>")];

fn has_kind(op: &Edit<'_>, kind: &str) -> bool {
    op.get("kind").is_some_and(|found| found.to_string() == format!("#vector.{kind}"))
}

fn to_number_kind(op: &mut Edit<'_>) -> Outcome {
    let Some((_, new)) = KINDS.into_iter().find(|(old, _)| has_kind(op, old)) else { return Ok(()) };
    set_text(op, "kind", format_args!("#vector.{new}"))
}

fn to_plain_kind(op: &mut Edit<'_>) -> Outcome {
    let Some((old, _)) = KINDS.into_iter().find(|(_, new)| has_kind(op, new)) else { return Ok(()) };
    let dialect = op.name("vector");
    let old = op.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text(old), ty: None })?;
    op.set("kind", old)
}

fn add_in_bounds(op: &mut Edit<'_>) -> Outcome {
    if has(op, "in_bounds") { Ok(()) } else { put_broadcasts_in_bounds(op) }
}

/// A dimension that is broadcast reads no other element, and older releases demand that it says so.
fn put_broadcasts_in_bounds(op: &mut Edit<'_>) -> Outcome {
    let map = op.get("permutation_map").and_then(|map| map.as_affine_map()).ok_or_else(|| lacking("a map"))?;
    let given = list(op, "in_bounds").unwrap_or_default();
    let is_inside = |at: usize| op.at(map.results[at]).as_constant().is_some() || given.get(at) == Some(&1);
    let flags: Vec<_> = (0..map.results.len()).map(is_inside).map(Attr::from).collect();
    let flags = op.array_attr(&flags)?;
    op.set("in_bounds", flags)
}

/// A vector of rank 0 could stand for its element.
fn insert_scalar(op: &mut Edit<'_>) -> Outcome {
    let source = operand(op, 0)?;
    let TypeKind::Vector { shape: [], element, .. } = op.at(source).ty().kind() else { return Ok(()) };
    require_block(op)?;
    let position = op.dense_array_attr::<i64>(&[]);
    let scalar = op.insert("vector.extract").operands([source]).results([element]);
    let scalar = scalar.attribute("static_position", position).value();
    op.change_operands(|operands| operands[0] = scalar);
    Ok(())
}

/// A cast to another rank could only join neighbouring dimensions, or part them. Any other takes two such.
fn cast_through_flat(op: &mut Edit<'_>) -> Outcome {
    let (source, target) = (operand(op, 0)?, result(op)?);
    let mut shapes = [shape(op, source)?, shape(op, target)?];
    shapes.sort_by_key(Vec::len);
    let [few, many] = shapes.map(|shape| {
        let running_product = |product: &mut i64, size| {
            *product = product.saturating_mul(size);
            Some(*product)
        };
        Vec::from_iter(shape.into_iter().scan(1, running_product))
    });
    if few.len() == many.len() || few.iter().all(|product| *product == 1 || many.binary_search(product).is_ok()) {
        return Ok(());
    }
    require(!is_scalable(op, source), "there it can only join neighbouring dimensions, or part them")?;
    let element = op.at(source).ty().element_type().map(|ty| ty.id()).ok_or_else(|| lacking("a vector"))?;
    let flat = op.vector_type(&many[many.len() - 1..], element)?;
    let flat = emit(op, "vector.shape_cast", &[source], None, flat)?;
    op.change_operands(|operands| operands[0] = flat);
    Ok(())
}

/// The operand `at` is the position, of any integer type. A vector of rank 0 has none.
fn to_position(op: &mut Edit<'_>, name: &str, at: usize) -> Outcome {
    let position = operand(op, at).ok();
    if let Some(position) = position.filter(|&position| type_of(op, position) != Type::INDEX) {
        let position = emit(op, "arith.index_castui", &[position], None, Type::INDEX)?;
        op.change_operands(|operands| operands[at] = position);
    }
    op.rename(name);
    set_list(op, "static_position", position.map(|_| DYNAMIC).as_slice())
}

/// Before positions could be dynamic, there was an op for that in vectors of one dimension, and for rank 0.
fn to_element(op: &mut Edit<'_>, name: &str, vector: usize) -> Outcome {
    let (rank, position) = (shape(op, operand(op, vector)?)?.len(), list(op, "position")?);
    let element = if vector == 0 { result(op)? } else { operand(op, 0)? };
    if shape(op, element).is_err() && matches!((rank, &position[..]), (0, []) | (1, [DYNAMIC])) {
        op.remove("position");
        op.rename(name);
    }
    Ok(())
}

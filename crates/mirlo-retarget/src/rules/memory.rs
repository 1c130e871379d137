//! The changes to tensor, memref and bufferization.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Position, Type, TypeKind};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, require};
use crate::conform::integers;

pub(super) const CHANGES: &[Change] = &[
    change(19, "bufferization.copy_tensor memref.tensor_store", materialize, keep),
    change(19, "bufferization.materialize_in_destination", keep, store_tensor),
    change(19, "memref.expand_shape", |op| add_output_shape(op, "memref.dim"), drop_output_shape),
    change(19, "tensor.expand_shape", |op| add_output_shape(op, "tensor.dim"), drop_output_shape),
    change(19, "memref.collapse_shape tensor.collapse_shape", keep, require_other_rank),
    change(19, "tensor.splat", keep, |op| if operands(op).len() > 1 { generate(op) } else { Ok(()) }),
    change(20, "memref.reinterpret_cast", cast_to_static, keep),
    change(21, "tensor.splat", keep, generate_unless_number),
    change(21, "memref.assume_alignment", add_aligned_result, drop_aligned_result),
];

fn materialize(op: &mut Edit<'_>) -> Outcome {
    op.rename("bufferization.materialize_in_destination");
    if op.op().results().len() == 0 { op.set("writable", Attr::UNIT) } else { Ok(()) }
}

fn store_tensor(op: &mut Edit<'_>) -> Outcome {
    if op.op().results().len() == 0 && !has(op, "restrict") {
        op.remove("writable");
        op.rename("memref.tensor_store");
    }
    Ok(())
}

/// The sizes of the result that each dimension of the source expands to. At most one of each group is dynamic.
fn groups(op: &Edit<'_>) -> Outcome<Vec<Vec<i64>>> {
    let shape = shape(op, result(op)?)?;
    let size = |dimension: i64| shape.get(usize::try_from(dimension).ok()?).copied();
    let groups = op.get("reassociation").and_then(|all| all.as_array()).ok_or_else(|| lacking("a reassociation"))?;
    let groups = groups.map(|group| integers(group)?.into_iter().map(size).collect::<Option<Vec<_>>>());
    let groups = groups.collect::<Option<Vec<_>>>().ok_or_else(|| lacking("a reassociation that fits its result"))?;
    let is_implied = |group: &Vec<i64>| group.iter().filter(|&&size| size == DYNAMIC).count() <= 1;
    require(groups.iter().all(is_implied), "before MLIR 19, a dimension expands to at most one that is dynamic")?;
    Ok(groups)
}

/// A dynamic size is what the static ones of its group leave of the source's.
fn add_output_shape(op: &mut Edit<'_>, dim: &str) -> Outcome {
    if has(op, "static_output_shape") {
        return Ok(());
    }
    let (source, shape) = (operand(op, 0)?, shape(op, result(op)?)?);
    for (group, dimension) in groups(op)?.into_iter().zip(0..).filter(|(group, _)| group.contains(&DYNAMIC)) {
        let factor = group.into_iter().filter(|&size| size != DYNAMIC).try_fold(1, i64::checked_mul);
        let factor = factor.filter(|&factor| factor > 0).ok_or_else(|| lacking("sizes that tell the dynamic one"))?;
        let dimension = index(op, dimension)?;
        let mut size = emit(op, dim, &[source, dimension], None, Type::INDEX)?;
        if factor > 1 {
            let factor = index(op, factor)?;
            size = emit(op, "arith.divui", &[size, factor], None, Type::INDEX)?;
        }
        op.change_operands(|operands| operands.push(size));
    }
    set_list(op, "static_output_shape", &shape)
}

fn drop_output_shape(op: &mut Edit<'_>) -> Outcome {
    groups(op)?;
    require_other_rank(op)?;
    op.remove("static_output_shape");
    op.change_operands(|operands| operands.truncate(1));
    Ok(())
}

fn require_other_rank(op: &mut Edit<'_>) -> Outcome {
    require(shape(op, operand(op, 0)?)?.len() != shape(op, result(op)?)?.len(), "there it has to change the rank")
}

fn generate_unless_number(op: &mut Edit<'_>) -> Outcome {
    let ty = op.at(operand(op, 0)?).ty();
    if ty == Type::INDEX || ty.as_integer().is_some() || ty.as_float().is_some() { Ok(()) } else { generate(op) }
}

/// Makes a `tensor.generate` of a splat.
fn generate(op: &mut Edit<'_>) -> Outcome {
    let (id, element, rank) = (op.op().id(), operand(op, 0)?, shape(op, result(op)?)?.len());
    require_block(op)?;
    let (region, end) = (op.add_region(id), op.insert("tensor.yield").operands([element]).build());
    let block = op.builder(Position::Before(id)).block(region, vec![Type::INDEX; rank]);
    op.move_op(end, Position::End(block));
    op.change_operands(|operands| _ = operands.remove(0));
    rename(op, "tensor.generate")
}

/// The result's type could claim a number that the op takes as an operand. Now only a `memref.cast` can.
fn cast_to_static(op: &mut Edit<'_>) -> Outcome {
    let (id, view) = (op.op().id(), result(op)?);
    let (sizes, strides) = (list(op, "static_sizes")?, list(op, "static_strides")?);
    let [offset] = list(op, "static_offsets")?[..] else { return Err(lacking("one offset")) };
    let TypeKind::MemRef { shape, element, layout, memory_space } = op.at(view).ty().kind() else { return Ok(()) };
    let claims =
        |given: &[i64], claimed: &[i64]| given.iter().zip(claimed).any(|(&a, &b)| a == DYNAMIC && b != DYNAMIC);
    let layout_claims = match layout.map(|layout| op.at(layout).kind()) {
        Some(AttrKind::Strided { offset: start, strides: steps }) => {
            claims(&[offset], &[start]) || claims(&strides, steps)
        }
        Some(_) => false,
        None => {
            // The strides are static from the last dynamic size on.
            let first = shape.iter().rposition(|&size| size == DYNAMIC).unwrap_or(0);
            offset == DYNAMIC || strides.iter().skip(first).any(|&stride| stride == DYNAMIC)
        }
    };
    if !layout_claims && !claims(&sizes, shape) {
        return Ok(());
    }
    let layout = Some(op.intern_attr(AttrKind::Strided { offset, strides: &strides })?);
    let ty = op.intern_type(TypeKind::MemRef { shape: &sizes, element, layout, memory_space })?;
    retype(op, view, ty, "memref.cast", Position::After(id))
}

fn add_aligned_result(op: &mut Edit<'_>) -> Outcome {
    if result(op).is_err() {
        let (id, ty) = (op.op().id(), type_of(op, operand(op, 0)?));
        op.add_result(id, ty);
    }
    Ok(())
}

fn drop_aligned_result(op: &mut Edit<'_>) -> Outcome {
    let Ok(aligned) = result(op) else { return Ok(()) };
    let memref = operand(op, 0)?;
    op.replace_uses(aligned, memref);
    Ok(op.erase_value(aligned)?)
}

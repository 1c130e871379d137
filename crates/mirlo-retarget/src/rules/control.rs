//! The changes to loops, calls and the terminators of regions.

use mirlo_core::{BlockPosition, DYNAMIC, Op, Position, Region, Type, Value};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, require};
use crate::values::SIZES;

pub(super) const CHANGES: &[Change] = &[
    change(17, "scf.for", keep, count_in_indices),
    change(17, "scf.foreach_thread", add_thread_bounds, drop_thread_bounds),
    change(19, "affine.for", group_loop_operands, ungroup_loop_operands),
    change(19, "emitc.call", name_opaque_call, keep),
    change(19, "emitc.call_opaque", keep, |op| rename(op, "emitc.call")),
    change(19, "scf.parallel", join_reductions, split_reductions),
    change(20, "affine.delinearize_index", add_static_basis, drop_static_basis),
    change(20, "gpu.module", drop_module_end, add_module_end),
    change(20, "sparse_tensor.iterate", refuse_carried, refuse_carried),
    change(20, "vector.warp_execute_on_lane_0", |op| end_with(op, "gpu.yield"), |op| end_with(op, "vector.yield")),
];

fn count_in_indices(op: &mut Edit<'_>) -> Outcome {
    let ty = op.at(operand(op, 0)?).ty();
    let Some((width, _)) = ty.as_integer().filter(|_| ty != Type::INDEX) else { return Ok(()) };
    require(width <= 32, "there it counts in an index, which may have only 32 bits")?;
    for at in 0..3 {
        let bound = operand(op, at)?;
        let bound = emit(op, "arith.index_cast", &[bound], None, Type::INDEX)?;
        op.change_operands(|operands| operands[at] = bound);
    }
    let block = body(op)?;
    let counter = op.at(block).arguments().next().map(Value::from).ok_or_else(|| lacking("a counter"))?;
    retype(op, counter, Type::INDEX, "arith.index_cast", Position::Start(block))
}

fn add_thread_bounds(op: &mut Edit<'_>) -> Outcome {
    let [rank, outputs] = sizes(op)?[..] else { return Err(lacking("two groups of operands")) };
    for (name, number) in [("staticLowerBound", 0), ("staticUpperBound", DYNAMIC), ("staticStep", 1)] {
        set_list(op, name, &vec![number; rank])?;
    }
    set_sizes(op, &[0, rank, 0, outputs])
}

fn drop_thread_bounds(op: &mut Edit<'_>) -> Outcome {
    let [_, dynamic, _, outputs] = sizes(op)?[..] else { return Ok(()) };
    let is_all = |name, wanted| list(op, name).is_ok_and(|numbers| numbers.iter().all(|&number| number == wanted));
    require(is_all("staticLowerBound", 0) && is_all("staticStep", 1), "there its loops start at 0 and go by 1")?;
    let (bounds, old) = (list(op, "staticUpperBound")?, operands(op));
    let counts = as_values(op, &bounds, &old[..dynamic])?;
    op.change_operands(|operands| drop(operands.splice(..dynamic, counts)));
    for name in ["staticLowerBound", "staticUpperBound", "staticStep"] {
        op.remove(name);
    }
    set_sizes(op, &[bounds.len(), outputs])
}

fn group_loop_operands(op: &mut Edit<'_>) -> Outcome {
    let inputs = |name| op.get(name)?.as_affine_map().map(|map| map.dimensions as usize + map.symbols as usize);
    let Some((lower, upper)) = inputs("lower_bound").zip(inputs("upper_bound")) else { return Ok(()) };
    let inits = op.op().results().len();
    set_sizes(op, &[lower, upper, inits])
}

fn ungroup_loop_operands(op: &mut Edit<'_>) -> Outcome {
    op.remove(SIZES);
    Ok(())
}

/// The name went on to a call of a symbol.
fn name_opaque_call(op: &mut Edit<'_>) -> Outcome {
    if op.get("callee").is_some_and(|callee| callee.as_bytes().is_some()) {
        op.rename("emitc.call_opaque");
    }
    Ok(())
}

/// One `scf.reduce` for each result, and then a yield, became one `scf.reduce` that ends the body.
fn join_reductions(op: &mut Edit<'_>) -> Outcome {
    let Some(end) = terminator(op, "scf.yield")? else { return Ok(()) };
    let parts = op.at(body(op)?).ops().map(Op::from).filter(|&part| is(op, part, "scf.reduce"));
    let parts: Vec<_> = parts.collect();
    let reductions: Vec<_> = parts.iter().flat_map(|&part| reductions_of(op, part)).collect();
    add_reduction(op, end, &reductions)?;
    parts.into_iter().chain([end]).try_for_each(|old| Ok(op.erase_op(old)?))
}

fn split_reductions(op: &mut Edit<'_>) -> Outcome {
    let Some(end) = terminator(op, "scf.reduce")? else { return Ok(()) };
    reductions_of(op, end).into_iter().try_for_each(|reduction| add_reduction(op, end, &[reduction]))?;
    require_block(op)?;
    let new = op.insert("scf.yield").build();
    op.move_op(new, Position::Before(end));
    Ok(op.erase_op(end)?)
}

fn reductions_of(op: &Edit<'_>, reduce: Op) -> Vec<(Value, Region)> {
    op.at(reduce).operands().map(Value::from).zip(op.at(reduce).regions().map(Region::from)).collect()
}

/// Puts an `scf.reduce` before `end`, and moves the blocks of the regions into it.
fn add_reduction(op: &mut Edit<'_>, end: Op, reductions: &[(Value, Region)]) -> Outcome {
    require_block(op)?;
    let new = op.insert("scf.reduce").operands(reductions.iter().map(|&(value, _)| value)).build();
    op.move_op(new, Position::Before(end));
    for &(_, old) in reductions {
        let region = op.add_region(new);
        op.move_blocks(old, BlockPosition::End(region));
    }
    Ok(())
}

/// The last op of the body, if it has this name.
fn terminator(op: &Edit<'_>, name: &str) -> Outcome<Option<Op>> {
    Ok(op.at(body(op)?).last_op().map(Op::from).filter(|&last| is(op, last, name)))
}

fn add_static_basis(op: &mut Edit<'_>) -> Outcome {
    let count = op.op().operands().len().saturating_sub(1);
    if has(op, "static_basis") { Ok(()) } else { set_list(op, "static_basis", &vec![DYNAMIC; count]) }
}

fn drop_static_basis(op: &mut Edit<'_>) -> Outcome {
    let Ok(basis) = list(op, "static_basis") else { return Ok(()) };
    require(basis.len() == op.op().results().len(), "there its basis needs an outer bound")?;
    let (linear, old) = (operand(op, 0)?, operands(op));
    let basis = as_values(op, &basis, &old[1..])?;
    op.change_operands(|operands| *operands = [linear].into_iter().chain(basis).collect());
    take(op, "static_basis").map(drop)
}

fn drop_module_end(op: &mut Edit<'_>) -> Outcome {
    terminator(op, "gpu.module_end")?.map_or(Ok(()), |end| Ok(op.erase_op(end)?))
}

fn add_module_end(op: &mut Edit<'_>) -> Outcome {
    if terminator(op, "gpu.module_end")?.is_none() {
        require_block(op)?;
        let (block, end) = (body(op)?, op.insert("gpu.module_end").build());
        op.move_op(end, Position::End(block));
    }
    Ok(())
}

fn refuse_carried(op: &mut Edit<'_>) -> Outcome {
    require(op.op().results().len() == 0, "the values that it carries have another place among its arguments there")
}

fn end_with(op: &mut Edit<'_>, name: &str) -> Outcome {
    let end = op.at(body(op)?).last_op().map(Op::from).ok_or_else(|| lacking("a terminator"))?;
    let name = op.op_name([crate::wire::PREFIX, name].concat());
    op.rename_op(end, name);
    Ok(())
}

//! The rules of the ops whose regions compute one entry from others.

use mirlo_core::{OpRef, RegionRef, Type, TypeRef};
use mirlo_verify::{Context, require};

use super::{BinaryRef, ReduceRef, SelectRef, UnaryRef};
use crate::shared::control::{argument_types, terminator};
use crate::shared::{Verdict, same_types};

pub(super) fn verify_unary(op: UnaryRef<'_>, _: &mut Context<'_>) -> Verdict {
    let output = op.output().ty().id();
    check_formula(*op, "present", op.present_region(), &[op.x().ty()], output)?;
    check_formula(*op, "absent", op.absent_region(), &[], output)?;
    // What stands in for all missing entries cannot differ between them.
    let Some(value) = terminator(op.absent_region()).map(|last| last.operand(0)) else { return Ok(()) };
    let is_local = [op.block(), op.absent_region().entry()].contains(&value.block());
    let is_constant = value.defining_op().is_some_and(|source| source.name() == "arith.constant");
    require!(op, !is_local || is_constant, "needs its absent region to yield a constant, or a value from further out");
    Ok(())
}

pub(super) fn verify_binary(op: BinaryRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (x, y, output) = (op.x().ty(), op.y().ty(), op.output().ty());
    check_formula(*op, "overlap", op.overlap_region(), &[x, y], output.id())?;
    for (side, region, is_identity, input) in
        [("left", op.left_region(), op.left_identity(), x), ("right", op.right_region(), op.right_identity(), y)]
    {
        check_formula(*op, side, region, &[input], output.id())?;
        if is_identity {
            require!(op, region.is_empty(), "has '{side}_identity', so its {side} region must be empty");
            require!(op, input == output, "passes on its {side} operand, which is {input}, but its result is {output}");
        }
    }
    Ok(())
}

pub(super) fn verify_reduce(op: ReduceRef<'_>, _: &mut Context<'_>) -> Verdict {
    let ty = op.x().ty();
    check_formula(*op, "reducing", op.region(), &[ty, ty], ty.id())
}

pub(super) fn verify_select(op: SelectRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_formula(*op, "selecting", op.region(), &[op.x().ty()], Type::I1)
}

/// Checks that a region takes `inputs` and yields one `output`, unless it is empty.
fn check_formula(op: OpRef<'_>, name: &str, region: RegionRef<'_>, inputs: &[TypeRef<'_>], output: Type) -> Verdict {
    if region.is_empty() {
        return Ok(());
    }
    same_types(op, "region argument", argument_types(region, 0), "its operands call for", inputs.iter().copied())?;
    let last = terminator(region).filter(|last| last.name() == "sparse_tensor.yield");
    let fits = last.is_some_and(|last| last.operand_types().map(Type::from).eq([output]));
    require!(op, fits, "needs its {name} region to end in a 'sparse_tensor.yield' of one {}", op.ir().at(output));
    Ok(())
}

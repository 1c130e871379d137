//! Simplifying `if` and `index_switch`.

use mirlo_core::{Block, BlockPosition, BlockRef, Op, OpRef, Position, RegionRef, Type, Value, ValueKind};
use mirlo_define::internal::view;
use mirlo_transform::Rewriter;
use mirlo_transform::fold::splat;

use super::{comes_from_outside, exit, run_once};
use crate::arith::{self, negated};
use crate::numbers::equals;
use crate::scf::{If, IfRef, IndexSwitch};
use crate::shared::patterns::{Needed, Rewritten, assume, build_not, ids};

/// An `if` on a constant is one of its regions.
pub(crate) fn take_known_branch(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let truth: bool = splat(op.at(rw).condition()).or_decline("the condition is no constant")?;
    match op.at(rw).region(usize::from(!truth)).entry() {
        Some(block) => return run_once(rw, op, block.id(), &[]),
        None => rw.erase(op),
    }
    Ok(())
}

/// An `index_switch` on a constant is one of its regions.
pub(crate) fn take_known_case(rw: &mut Rewriter<'_>, op: IndexSwitch) -> Rewritten {
    let index: i64 = splat(op.at(rw).arg()).or_decline("the index is no constant")?;
    let region = op.cases(rw).iter().position(|&case| case == index).map_or(0, |case| case + 1);
    let block = op.at(rw).region(region).entry().or_decline("the region is empty")?.id();
    run_once(rw, op, block, &[])
}

/// A negated condition swaps the regions.
pub(crate) fn swap_branches(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let branch = op.at(rw);
    let condition = negated(branch.condition()).or_decline("the condition is not negated")?.id();
    let (first, second) =
        branch.then_region().entry().zip(branch.else_region().entry()).or_decline("there is no else")?;
    for (block, region) in [(first.id(), branch.else_region().id()), (second.id(), branch.then_region().id())] {
        rw.move_block(block, BlockPosition::End(region));
    }
    rw.set_operand(op.into(), 0, condition);
    Ok(())
}

/// A result for which both regions yield a value from outside is a `select`.
pub(crate) fn select_results(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let (branch, condition) = (op.at(rw), op.condition(rw));
    let (first, second) = exit(branch.then_region()).zip(exit(branch.else_region())).or_decline("there is no else")?;
    let choices: Vec<([Value; 3], bool)> = (branch.results().zip(first.operands().zip(second.operands())))
        .filter(|&(result, (a, b))| {
            result.is_used() && comes_from_outside(a, *branch) && comes_from_outside(b, *branch)
        })
        .map(|(result, (a, b))| ([result.id(), a.id(), b.id()], a.ty() == Type::I1 && equals(a, 0) && equals(b, 1)))
        .collect();
    (!choices.is_empty()).or_decline("each result is computed in a region")?;
    for ([result, a, b], is_negation) in choices {
        let chosen =
            if is_negation { build_not(rw, condition)? } else { arith::select(rw, condition, a, b)?.result(rw) };
        rw.replace_uses(result, chosen);
    }
    Ok(())
}

/// The ops at any depth in a region that use a value.
fn users_in(region: RegionRef<'_>, value: Value) -> Vec<Op> {
    let inside = region.ops().flat_map(OpRef::walk);
    inside.filter(|user| user.operands().any(|operand| operand == value)).map(OpRef::id).collect()
}

/// In the regions of an `if`, its condition is known.
pub(crate) fn assume_condition(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let (branch, condition) = (op.at(rw), op.condition(rw));
    (!branch.condition().has_one_use()).or_decline("nothing else uses the condition")?;
    let users = [0, 1].map(|region| users_in(branch.region(region), condition));
    users.iter().any(|users| !users.is_empty()).or_decline("no region uses the condition")?;
    assume(rw, condition, true, &users[0])?;
    assume(rw, condition, false, &users[1])
}

fn as_if(op: OpRef<'_>) -> Option<IfRef<'_>> {
    (op.name() == "scf.if").then(|| view(op))
}

/// An `if` joins the one directly before it if they have one condition, or one has the negation of the other's.
pub(crate) fn join_previous(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let next = op.at(rw);
    let previous = next.previous().and_then(as_if).or_decline("no 'if' comes directly before")?;
    let (a, b) = (previous.condition(), next.condition());
    let is_opposite = negated(a) == Some(b) || negated(b) == Some(a);
    (a == b || is_opposite).or_decline("the conditions are unrelated")?;
    // Each joining rewrites the yields, so an endless row would take quadratic time.
    (previous.results().len() < 256).or_decline("the earlier one has too many results")?;
    let blocks = [is_opposite, !is_opposite].map(|second| next.region(second.into()).entry().map(BlockRef::id));
    let (previous, results) = (previous.id(), ids(next.results()));
    for (index, block) in blocks.into_iter().enumerate() {
        let Some(block) = block else { continue };
        match exit(rw.at(previous).region(index)) {
            Some(end) => append(rw, previous, end.id(), block)?,
            None => {
                let region = rw.at(previous).region(index).id();
                rw.move_block(block, BlockPosition::End(region));
            }
        }
    }
    for old in results {
        let ty = rw.at(old).ty().id();
        let new = rw.add_result(previous, ty);
        rw.replace_uses(old, new);
    }
    rw.erase(op);
    Ok(())
}

/// Adds `block` to the region of `owner` that ends in `end`, and what it yields to what that does.
fn append(rw: &mut Rewriter<'_>, owner: Op, end: Op, block: Block) -> Rewritten {
    let mut yielded = ids(rw.at(end).operands());
    for user in rw.at(block).ops().flat_map(OpRef::walk).map(OpRef::id).collect::<Vec<_>>() {
        for (at, operand) in ids(rw.at(user).operands()).into_iter().enumerate() {
            if let ValueKind::Result { op, index } = rw.at(operand).kind()
                && op == owner
            {
                rw.set_operand(user, at, yielded[index]);
            }
        }
    }
    rw.move_to(Position::Before(end));
    yielded.extend(rw.inline(block, &[])?);
    rw.set_operands(end, &yielded);
    Ok(())
}

/// An `if` that holds nothing but another is one on both conditions, if neither has results or an else.
pub(crate) fn join_nested(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let outer = op.at(rw);
    let only = outer.body().and_then(|body| body.first_op().filter(|first| first.next() == body.last_op()));
    let inner = only.and_then(as_if).filter(|inner| outer.else_region().is_empty() && inner.else_region().is_empty());
    let (inner, body) =
        inner.and_then(|inner| Some((inner, inner.body()?.id()))).or_decline("it holds more than an 'if'")?;
    let (conditions, inner) = ([outer.condition().id(), inner.condition().id()], inner.id());
    let both = arith::andi(rw, conditions[0], conditions[1])?.result(rw);
    rw.set_operand(op.into(), 0, both);
    rw.move_to(Position::Before(inner));
    run_once(rw, inner, body, &[])
}

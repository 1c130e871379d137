//! Simplifying branches. The driver removes the blocks and the arguments that this leaves unused.

use std::collections::BTreeSet;

use mirlo_core::{Block, BlockRef, Op, OpRef, Position, ValueKind};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::splat;
use rustc_hash::FxHashSet;

use super::edges::{Edge, edges, relay, set_edges};
use super::{Assert, Br, CondBr, Switch};
use crate::arith;
use crate::numbers::{constant, dense, element, scalar_bits};
use crate::shared::patterns::{Needed, Rewritten, assume, ids, is_bare};

pub(super) fn drop_true_assertion(rw: &mut Rewriter<'_>, op: Assert) -> Rewritten {
    (splat(op.at(rw).arg()) == Some(true)).or_decline("the condition is not known to hold")?;
    rw.erase(op);
    Ok(())
}

/// The one branch that leads to a block.
fn only_entrance(block: BlockRef<'_>) -> Option<OpRef<'_>> {
    let mut branches = block.users();
    branches.next().filter(|_| branches.next().is_none())
}

/// The block that `op` goes to, if it is a `br` and the only way there.
fn absorbable(op: OpRef<'_>) -> Option<BlockRef<'_>> {
    let next = op.successors().next().filter(|&next| op.name() == "cf.br" && Some(next) != op.block())?;
    let is_own = |kind| matches!(kind, ValueKind::Argument { block, .. } if next == block);
    (only_entrance(next).is_some() && !op.operands().any(|value| is_own(value.kind()))).then_some(next)
}

/// A block that only one `br` leads to joins the block of that. A chain is joined from its start, to move ops once.
pub(super) fn absorb_successor(rw: &mut Rewriter<'_>, op: Br) -> Rewritten {
    let here = absorbable(*op.at(rw)).and(op.at(rw).block()).or_decline("the block has other predecessors")?;
    only_entrance(here).and_then(absorbable).is_none().or_decline("the chain starts earlier")?;
    let here = here.id();
    while let Some(branch) = rw.at(here).last_op()
        && let Some(next) = absorbable(branch)
    {
        let (branch, next, values) = (branch.id(), next.id(), ids(branch.operands()));
        rw.erase_op(branch)?;
        rw.merge_block(next, Position::End(here), &values)?;
    }
    Ok(())
}

/// An edge to a block that only goes on to another leads there at once.
pub(super) fn skip_relays(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    rw.at(op).successors().any(|block| relay(block).is_some()).or_decline("each successor does something")?;
    for block in rw.at(op).successors().map(BlockRef::id).collect::<Vec<_>>() {
        shorten_chain(rw, block)?;
    }
    step_over_relays(rw, op)
}

/// Points all relays from `block` on at the end of their chain, so none is followed twice. A ring becomes one block.
fn shorten_chain(rw: &mut Rewriter<'_>, mut block: Block) -> Rewritten {
    let (mut seen, mut chain) = (FxHashSet::default(), Vec::new());
    while let Some(branch) = relay(rw.at(block)).filter(|_| seen.insert(block)) {
        chain.push(branch.id());
        block = edges(branch)[0].block;
    }
    chain.into_iter().rev().skip(1).try_for_each(|branch| step_over_relays(rw, branch))
}

fn step_over_relays(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let step = |edge: Edge| relay(rw.at(edge.block)).map(|relay| edge.through(relay)).unwrap_or(edge);
    let stepped: Vec<Edge> = edges(rw.at(op)).into_iter().map(step).collect();
    set_edges(rw, op, &stepped)
}

fn replace_by_branch(rw: &mut Rewriter<'_>, op: impl Into<Op>, edge: &Edge) -> Rewritten {
    super::br(rw, &edge.values, edge.block)?;
    rw.erase(op.into());
    Ok(())
}

/// A condition is known if it is a constant, was tested on the only way here, or cannot be otherwise.
pub(super) fn take_known_edge(rw: &mut Rewriter<'_>, op: CondBr) -> Rewritten {
    let branch = op.at(rw);
    let tested_before = || {
        let here = branch.block()?;
        let earlier = only_entrance(here).filter(|earlier| earlier.name() == "cf.cond_br" && *earlier != *branch)?;
        (earlier.operand(0) == branch.condition()).then(|| earlier.successors().next() == Some(here))
    };
    let never_runs =
        |block: BlockRef<'_>| is_bare(block) && block.last_op().is_some_and(|op| op.name() == "ub.unreachable");
    let by_promise = || branch.successors().position(never_runs).map(|avoided| avoided == 1);
    let truth = splat(branch.condition()).or_else(tested_before).or_else(by_promise);
    let edge = edges(*branch).swap_remove(usize::from(!truth.or_decline("the condition is not known")?));
    replace_by_branch(rw, op, &edge)
}

/// Two edges to one block are one. Values that differ are selected, if that lets the block be absorbed.
pub(super) fn join_edges(rw: &mut Rewriter<'_>, op: CondBr) -> Rewritten {
    let (branch, condition) = (op.at(rw), op.condition(rw));
    (branch.true_dest() == branch.false_dest()).or_decline("the successors differ")?;
    let (mut edge, others) = (edges(*branch).swap_remove(0), ids(branch.false_dest_operands()));
    let is_only_way = || branch.true_dest().users().all(|user| user == *branch);
    (edge.values == others || is_only_way()).or_decline("the values differ, and the block has other predecessors")?;
    for (value, other) in edge.values.iter_mut().zip(others).filter(|(value, other)| **value != *other) {
        *value = arith::select(rw, condition, *value, other)?.result(rw);
    }
    replace_by_branch(rw, op, &edge)
}

/// In a block that only one edge of the branch leads to, its condition is known.
pub(super) fn assume_condition(rw: &mut Rewriter<'_>, op: CondBr) -> Rewritten {
    let (branch, condition) = (op.at(rw), op.condition(rw));
    let users = [branch.true_dest(), branch.false_dest()].map(|block| {
        let is_sure =
            !branch.condition().has_one_use() && only_entrance(block).is_some() && Some(block) != branch.block();
        let ops = is_sure.then(|| block.ops()).into_iter().flatten();
        ops.filter(|user| user.operands().any(|operand| operand == condition)).map(OpRef::id).collect::<Vec<_>>()
    });
    users.iter().any(|users| !users.is_empty()).or_decline("no successor can assume the condition")?;
    assume(rw, condition, true, &users[0])?;
    assume(rw, condition, false, &users[1])
}

/// A switch on a constant, or without cases, has one way to go.
pub(super) fn take_known_case(rw: &mut Rewriter<'_>, op: Switch) -> Rewritten {
    let (switch, count) = (op.at(rw), op.at(rw).case_destinations().len());
    let mut taken = 0;
    if let Some(values) = switch.case_values().filter(|_| count > 0) {
        let flag = constant(switch.flag()).and_then(scalar_bits).filter(|_| element(values, 0).is_some());
        let flag = Some(flag.or_decline("the flag is no constant")?);
        taken = (0..count).position(|case| element(values, case as u64) == flag).map_or(0, |case| case + 1);
    }
    let edge = edges(*switch).swap_remove(taken);
    replace_by_branch(rw, op, &edge)
}

/// A case that does what the default does is not needed, unless it hides a later one.
pub(super) fn drop_default_cases(rw: &mut Rewriter<'_>, op: Switch) -> Rewritten {
    let (switch, mut all) = (op.at(rw), edges(*op.at(rw)));
    all[1..].contains(&all[0]).or_decline("each case differs from the default")?;
    let numbers = switch
        .case_values()
        .and_then(|values| (0..all.len() as u64 - 1).map(|case| element(values, case)).collect::<Option<Vec<_>>>());
    let (mut seen, flag) = (BTreeSet::new(), switch.flag().ty().id());
    let cases = numbers.or_decline("the cases cannot be read")?.into_iter().zip(all.split_off(1));
    let (numbers, cases): (Vec<_>, Vec<_>) =
        cases.filter(|(number, edge)| seen.insert(number.clone()) && *edge != all[0]).unzip();
    if cases.is_empty() {
        return replace_by_branch(rw, op, &all[0]);
    }
    let ty = rw.vector_type(&[numbers.len() as i64], flag)?;
    let values = dense(rw, ty, numbers.into_iter().map(Some)).or_decline("the cases cannot be written")?;
    op.set_case_values(rw, values)?;
    all.extend(cases);
    set_edges(rw, op.into(), &all)
}

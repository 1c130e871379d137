//! Simplifying loops.

use mirlo_core::{OpRef, Type, ValueRef};
use mirlo_transform::Rewriter;

use super::{comes_from_outside, exit, run_once};
use crate::arith::{Addi, Overflow};
use crate::numbers::{Int, Operation, constant, scalar_bits, width};
use crate::scf::{For, ForRef, Forall, Parallel, While};
use crate::shared::constant_integer;
use crate::shared::mixed::Mixed;
use crate::shared::patterns::{Needed, Rewritten, build_number, ids, is_bare, set_operand_groups};
use crate::shared::shapes::sizes_in;
use crate::shared::sources::source;

/// How often the body runs, if that is known.
fn trip_count(op: ForRef<'_>) -> Option<Int> {
    let (low, high, width) = (op.lower_bound(), op.upper_bound(), width(op.step().ty()));
    if low == high {
        return Some(Int::ZERO);
    }
    let (read, promise): (fn(_, _) -> _, _) =
        if op.unsigned_cmp() { (Int::unsigned, Overflow::NUW) } else { (Int::signed, Overflow::NSW) };
    let number = |value: ValueRef<'_>| Some(read(scalar_bits(constant(value)?)?, width));
    let distance = match source::<Addi>(high).filter(|sum| sum.lhs() == low && sum.overflow_flags().contains(promise)) {
        Some(sum) => number(sum.rhs())?,
        None => number(high)? - number(low)?,
    };
    if distance <= Int::ZERO {
        return Some(Int::ZERO);
    }
    Operation::CeilDivU.apply(distance, number(op.step()).filter(|step| *step > Int::ZERO)?, width)
}

/// A loop that runs never or once, or does nothing but yield values from outside, is no loop.
pub(crate) fn drop_trivial_loop(rw: &mut Rewriter<'_>, op: For) -> Rewritten {
    let view = op.at(rw);
    let (count, body) = trip_count(view).zip(view.body()).or_decline("the number of rounds is not known")?;
    let mut arguments = ids(view.init_args());
    if count == Int::ZERO {
        rw.replace(op, arguments);
        return Ok(());
    }
    let mut yielded = body.last_op().into_iter().flat_map(OpRef::operands);
    let is_idle = is_bare(body) && yielded.all(|value| comes_from_outside(value, *view));
    drop(yielded);
    (count == Int::ONE || is_idle).or_decline("the loop runs several times")?;
    arguments.insert(0, view.lower_bound().id());
    run_once(rw, op, body.id(), &arguments)
}

/// Where a `while` hands its condition to its second region, that is true.
pub(crate) fn assume_going_on(rw: &mut Rewriter<'_>, op: While) -> Rewritten {
    let view = op.at(rw);
    let (test, after) = exit(view.before()).zip(view.after().entry()).or_decline("a region is empty")?;
    let handed = test.operands().skip(1).zip(after.arguments());
    let known =
        ids(handed.filter(|&(value, argument)| value == test.operand(0) && argument.is_used()).map(|pair| pair.1));
    (!known.is_empty()).or_decline("the condition is not handed on")?;
    let truth = build_number(rw, Type::I1, true)?;
    known.into_iter().for_each(|argument| rw.replace_uses(argument, truth));
    Ok(())
}

/// A parallel loop of which one dimension is empty does nothing.
pub(crate) fn drop_empty_grid(rw: &mut Rewriter<'_>, op: Parallel) -> Rewritten {
    let is_empty =
        |(low, high)| low == high || constant_integer(low).zip(constant_integer(high)).is_some_and(|(a, b)| a >= b);
    op.at(rw)
        .lower_bound()
        .zip(op.at(rw).upper_bound())
        .any(is_empty)
        .or_decline("no dimension is known to be empty")?;
    let initial = op.init_vals(rw);
    rw.replace(op, initial);
    Ok(())
}

/// Constants among the bounds and steps of a `forall` become static.
pub(crate) fn make_grid_static(rw: &mut Rewriter<'_>, op: Forall) -> Rewritten {
    const LISTS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];
    let (view, mut operands) = (op.at(rw), op.at(rw).operands());
    let valid: [fn(i64) -> bool; 3] = [|_| true, |_| true, |step| step > 0];
    let lists = [0, 1, 2].map(|at| Mixed::new(&sizes_in(*view, LISTS[at]), &mut operands, valid[at]));
    let outputs = ids(operands);
    let groups = [&lists[0].values[..], &lists[1].values, &lists[2].values, &outputs];
    (groups.concat().len() < view.operands().len()).or_decline("no bound is a valid constant")?;
    LISTS.into_iter().zip(&lists).try_for_each(|(name, list)| list.store(rw, op.into(), name))?;
    set_operand_groups(rw, op.into(), &groups)
}

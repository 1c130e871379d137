//! Putting the region of an `execute_region` in its place.

use std::iter::successors;

use mirlo_core::{BlockPosition, BlockRef, Op, OpRef, Position};
use mirlo_transform::Rewriter;

use super::run_once;
use crate::cf;
use crate::scf::ExecuteRegion;
use crate::shared::patterns::{Needed, Rewritten, ids};

fn yields(op: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    op.region(0).blocks().filter_map(BlockRef::last_op).filter(|end| end.name() == "scf.yield")
}

pub(crate) fn inline_block(rw: &mut Rewriter<'_>, op: ExecuteRegion) -> Rewritten {
    let execute = op.at(rw);
    let is_plain = execute.region().has_one_block() && yields(*execute).next().is_some() && !execute.no_inline();
    let block = execute.body().filter(|_| is_plain).or_decline("it has several blocks, or is marked no_inline")?.id();
    run_once(rw, op, block, &[])
}

/// Several blocks can take the op's place only where the parent allows them.
pub(crate) fn inline_blocks(rw: &mut Rewriter<'_>, op: ExecuteRegion) -> Rewritten {
    let execute = op.at(rw);
    let allows_blocks =
        execute.parent().is_some_and(|parent| parent.name() == "func.func" || parent.name() == execute.name());
    (allows_blocks && !execute.no_inline()).or_decline("the parent takes one block, or it is marked no_inline")?;
    // Splitting a block moves all that follows, so those of one block are done together, from the last.
    let is_alike = |other: &OpRef<'_>| {
        other.name() == execute.name() && !other.region(0).has_one_block() && other.property("no_inline").is_none()
    };
    let later: Vec<Op> = successors(execute.next(), |other| other.next()).filter(is_alike).map(OpRef::id).collect();
    later.into_iter().rev().chain([op.into()]).try_for_each(|op| splice(rw, op))
}

fn splice(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let execute = rw.at(op);
    let (here, entry) = execute.block().zip(execute.body()).or_decline("the region is empty")?;
    let (here, entry, region, location) = (here.id(), entry.id(), execute.region(0).id(), execute.location().id());
    let (results, ends) = (ids(execute.results()), yields(execute).map(OpRef::id).collect::<Vec<_>>());
    cf::br(rw.move_to(Position::Before(op)).locate_at(location), &[], entry)?;
    let rest = rw.split_block(op);
    rw.move_blocks(region, BlockPosition::After(here));
    for end in ends {
        let values = ids(rw.at(end).operands());
        cf::br(rw.move_to(Position::Before(end)), &values, rest)?;
        rw.erase(end);
    }
    for result in results {
        let ty = rw.at(result).ty().id();
        let argument = rw.add_argument(rest, ty, location);
        rw.replace_uses(result, argument);
    }
    rw.erase(op);
    Ok(())
}

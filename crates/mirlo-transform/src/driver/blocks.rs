//! Simplifying a region of several blocks.

use mirlo_core::registry::Trait;
use mirlo_core::{Block, BlockRef, Error, Ir, Op, OpRef, Region, RegionRef, Value, ValueKind, ValueRef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::effects::{Effects, is_plain};
use crate::operands::{edges, resize_operands};

/// Erases the blocks that cannot be reached, and then the values that only feed each other.
pub(super) fn simplify(ir: &mut Ir, region: Region) -> Result<(), Error> {
    if ir.at(region).parent().is_some_and(|owner| owner.has_trait(Trait::FixedBlocks)) {
        return Ok(());
    }
    ir.erase_blocks(&unreachable_blocks(ir.at(region)))?;

    let needed = needed_values(ir.at(region));
    let is_idle = |value: &ValueRef<'_>| !needed.contains(&value.id());
    let arguments = ir.at(region).blocks().flat_map(BlockRef::arguments);
    let arguments: Vec<Value> = arguments.filter(is_idle).map(Value::from).collect();
    let ops = ir.at(region).ops().filter(|&op| is_optional(op) && op.results().all(|result| is_idle(&result)));
    let ops: Vec<Op> = ops.map(Op::from).collect();

    let branches: Vec<Op> = ir.at(region).blocks().filter_map(BlockRef::last_op).map(Op::from).collect();
    for branch in branches {
        let mut counts = vec![1; ir.at(branch).operands().len()];
        for (block, positions) in edges(ir.at(branch)).into_iter().flatten() {
            block
                .arguments()
                .zip(positions)
                .filter(|(argument, _)| is_idle(argument))
                .for_each(|(_, at)| counts[at] = 0);
        }
        if counts.contains(&0) {
            let kept = ir.at(branch).operands().zip(&counts).filter(|(_, count)| **count > 0);
            resize_operands(ir, branch, &kept.map(|(value, _)| value.id()).collect::<Vec<_>>(), &counts)?;
        }
    }
    ops.iter().for_each(|&op| ir.set_operands(op, &[]));
    ops.iter().try_for_each(|&op| ir.erase_op(op))?;
    ir.erase_values(&arguments)
}

fn unreachable_blocks(region: RegionRef<'_>) -> Vec<Block> {
    let (mut reached, mut pending) = (FxHashSet::default(), Vec::from_iter(region.entry()));
    while let Some(block) = pending.pop() {
        if reached.insert(block.id()) {
            pending.extend(block.successors());
        }
    }
    region.blocks().map(Block::from).filter(|block| !reached.contains(block)).collect()
}

/// Whether `op` can go if nothing needs its results. Ops with regions are left to the sweep.
fn is_optional(op: OpRef<'_>) -> bool {
    op.regions().len() == 0 && is_plain(op) && !Effects::of(op).has(Effects::LASTING)
}

/// The values that something with an effect depends on, or that are not known to be removable.
fn needed_values(region: RegionRef<'_>) -> FxHashSet<Value> {
    let mut pending: Vec<ValueRef<'_>> = region.entry().into_iter().flat_map(BlockRef::arguments).collect();
    let mut incoming: FxHashMap<Block, Vec<(OpRef<'_>, usize)>> = FxHashMap::default();
    let mut opaque: FxHashSet<Block> = FxHashSet::default();
    for op in region.ops().filter(|&op| !is_optional(op)) {
        let mut own = op.operands().len();
        match edges(op) {
            Some(edges) => edges.for_each(|(block, positions)| {
                own = own.min(positions.start);
                incoming.entry(block.id()).or_default().push((op, positions.start));
            }),
            None => {
                pending.extend(op.successors().filter(|block| opaque.insert(block.id())).flat_map(BlockRef::arguments))
            }
        }
        pending.extend(op.operands().take(own));
    }
    let is_here = |block: Option<BlockRef<'_>>| block.and_then(BlockRef::region) == Some(region);
    let defined = region.blocks().flat_map(|block| block.arguments().chain(block.ops().flat_map(OpRef::results)));
    pending.extend(defined.filter(|value| !value.users().all(|user| is_here(user.block()))));

    let (mut needed, mut needed_ops) = (FxHashSet::default(), FxHashSet::default());
    while let Some(value) = pending.pop() {
        if !is_here(value.block()) || !needed.insert(value.id()) {
            continue;
        }
        match value.kind() {
            ValueKind::Result { op, .. } if needed_ops.insert(op) => pending.extend(region.ir().at(op).operands()),
            ValueKind::Argument { block, index } => {
                let edges = incoming.get(&block).into_iter().flatten();
                pending.extend(edges.map(|&(branch, first)| branch.operand(first + index)));
            }
            _ => {}
        }
    }
    needed
}

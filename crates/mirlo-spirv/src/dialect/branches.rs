//! The three branches, whose operands are a condition or a selector, if they have one, and then each block's arguments.

use std::ops::Range;

use mirlo_core::{Block, BlockRef, Dense, Ir, NamedAttr, Op, OpRef, RegionRef, Value, ValueRef};
use mirlo_verify::{Context, Error, require};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::OpKind;
use crate::error::Result;

const SEGMENTS: &str = "operandSegmentSizes";
const CASE_SEGMENTS: &str = "case_operand_segments";

/// A successor, with the values that it is given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) to: Block,
    pub(crate) values: SmallVec<[Value; 4]>,
}

fn ranges(op: OpRef<'_>) -> impl Iterator<Item = (BlockRef<'_>, Range<usize>)> {
    let mut end = usize::from(!matches!(OpKind::of(op), Some(OpKind::Branch)));
    op.successors().map(move |block| {
        end += block.arguments().len();
        (block, end - block.arguments().len()..end)
    })
}

/// The edges of a verified branch.
pub(crate) fn edges(op: OpRef<'_>) -> SmallVec<[Edge; 2]> {
    ranges(op).map(|(to, range)| Edge { to: to.id(), values: range.map(|at| op.operand(at).id()).collect() }).collect()
}

/// The properties that say how many values each successor is given.
pub(crate) fn segments(ir: &mut Ir, kind: OpKind, sizes: &[i32]) -> SmallVec<[NamedAttr; 2]> {
    let mut entry = |name, sizes: &[i32]| NamedAttr { name: ir.name(name), value: ir.dense_array_attr(sizes) };
    let mut entries = SmallVec::new();
    if let (OpKind::BranchConditional | OpKind::Switch, [first, others @ ..]) = (kind, sizes) {
        entries.push(entry(SEGMENTS, &[1, *first, others.iter().sum()]));
        entries.extend(matches!(kind, OpKind::Switch).then(|| entry(CASE_SEGMENTS, others)));
    }
    entries
}

/// Gives a branch other edges. It keeps its condition or selector.
pub(crate) fn set_edges(ir: &mut Ir, op: Op, edges: &[Edge]) -> Result {
    let kind = OpKind::of(ir.at(op)).unwrap_or(OpKind::Branch);
    let chooser = ir.at(op).operands().take(usize::from(!matches!(kind, OpKind::Branch))).map(Value::from);
    let operands: SmallVec<[Value; 8]> = chooser.chain(edges.iter().flat_map(|edge| edge.values.clone())).collect();
    ir.set_operands(op, &operands);
    ir.set_successors(op, &edges.iter().map(|edge| edge.to).collect::<SmallVec<[_; 2]>>());
    let sizes: SmallVec<[i32; 2]> = edges.iter().map(|edge| edge.values.len() as i32).collect();
    for NamedAttr { name, value } in segments(ir, kind, &sizes) {
        let name = ir.at(name).to_vec();
        ir.set_property(op, name, value)?;
    }
    Ok(())
}

/// The rule of all three.
pub(super) fn verify(op: OpRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
    let sizes = |name| op.property(name).and_then(|sizes| sizes.as_dense_array::<i32>()).into_iter().flatten();
    let given: SmallVec<[i32; 2]> = match OpKind::of(op) {
        Some(OpKind::Branch) => [op.operands().len() as i32].into_iter().collect(),
        Some(OpKind::Switch) => sizes(SEGMENTS).skip(1).take(1).chain(sizes(CASE_SEGMENTS)).collect(),
        _ => sizes(SEGMENTS).skip(1).collect(),
    };
    let count = op.successors().len();
    require!(op, given.len() == count, "has {count} successors, but operands for {}", given.len());
    for (index, ((block, range), size)) in ranges(op).zip(given).enumerate() {
        let wanted = range.len();
        let fits = size as usize == wanted && range.end <= op.operands().len();
        require!(op, fits, "gives {size} values to successor #{index}, which takes {wanted}");
        for (found, wanted) in range.map(|at| op.operand(at).ty()).zip(block.arguments().map(ValueRef::ty)) {
            require!(op, found == wanted, "gives {found} to successor #{index}, which takes {wanted}");
        }
    }
    let end = ranges(op).last().map_or(0, |(_, range)| range.end);
    require!(op, end == op.operands().len(), "has operands that no successor takes");
    if let Some(OpKind::Switch) = OpKind::of(op) {
        let has_each = |all: Dense<'_>| all.len() + 1 == count as u64 && all.element_type() == op.operand(0).ty();
        let fits = op.property("literals").map_or(count == 1, |literals| literals.as_dense().is_some_and(has_each));
        require!(op, fits, "needs a vector of the selector's type as 'literals', with a value for each case");
    }
    Ok(())
}

/// The blocks of a region in their order, but that each is put off until those that dominate it have come.
pub(crate) fn in_dominance_order(region: RegionRef<'_>) -> Vec<Block> {
    let mut done = FxHashSet::default();
    let mut follows_a_predecessor = |block: BlockRef<'_>| {
        (block.is_entry() || block.predecessors().any(|from| done.contains(&from.id()))) && done.insert(block.id())
    };
    if region.has_one_block() || region.blocks().all(&mut follows_a_predecessor) {
        return region.blocks().map(Block::from).collect();
    }
    let (tree, mut waiting) = (mirlo_verify::DominatorTree::new(region), FxHashMap::<Block, Vec<Block>>::default());
    let (mut order, mut ready) = (Vec::new(), Vec::new());
    done.clear();
    for block in region.blocks().map(Block::from) {
        match tree.immediate_dominator(block).filter(|dominator| !done.contains(dominator)) {
            Some(dominator) => waiting.entry(dominator).or_default().push(block),
            None => ready.push(block),
        }
        while let Some(next) = ready.pop() {
            order.push(next);
            done.insert(next);
            ready.extend(waiting.remove(&next).into_iter().flatten().rev());
        }
    }
    order
}

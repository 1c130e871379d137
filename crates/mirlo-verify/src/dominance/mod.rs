//! Dominance: what is certain to have run before what.

mod immediate;
mod tree;

use std::iter::successors;

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, OpRef, Region, RegionRef, ValueRef};
use rustc_hash::FxHashMap;
pub use tree::DominatorTree;

use crate::structure::might_have;

/// Whether the order of the ops in `region` means nothing, so that a value may be used before it is defined.
///
/// This holds for a region of one block, in an op that has [graph regions](Trait::GraphRegions) or is unknown.
pub fn is_graph(region: RegionRef<'_>) -> bool {
    region.has_one_block() && region.parent().is_some_and(|owner| might_have(owner, Trait::GraphRegions))
}

/// Answers questions of dominance, by making the [tree](DominatorTree) of each region when it is first needed.
///
/// ```
/// # use mirlo_core::{Ir, Position, Type};
/// # let mut ir = Ir::default();
/// let region = ir.create_region();
/// let mut builder = ir.builder(Position::Detached);
/// let [entry, detour, exit] = [(); 3].map(|()| builder.block(region, [Type::I1]));
/// builder.move_to(Position::End(entry)).op("my.branch").successors([detour, exit]).build();
/// builder.move_to(Position::End(detour)).op("my.branch").successors([exit]).build();
/// let end = builder.move_to(Position::End(exit)).op("my.return").build();
///
/// let mut dominance = mirlo_verify::Dominance::default();
/// assert!(dominance.value_dominates(ir.at(entry).argument(0), ir.at(end)));
/// assert!(!dominance.value_dominates(ir.at(detour).argument(0), ir.at(end)));
/// ```
///
/// Ops may be added, moved and erased meanwhile. After changing a region's blocks or branches,
/// [`forget`](Self::forget) it. A question about something nested takes time in proportion to how deeply.
#[derive(Clone, Debug, Default)]
pub struct Dominance(FxHashMap<Region, DominatorTree>);

impl Dominance {
    /// Whether `user` may use `value`, as far as dominance goes. Isolation is not considered.
    pub fn value_dominates(&mut self, value: ValueRef<'_>, user: OpRef<'_>) -> bool {
        match value.defining_op() {
            Some(definition) => self.op_dominates(definition, user),
            None => value.block().zip(user.block()).is_some_and(|(home, block)| self.block_dominates(home, block)),
        }
    }

    /// Whether `first` has ended whenever `second` starts. In a [graph](is_graph), all ops dominate each other,
    /// themselves and what is inside them.
    pub fn op_dominates(&mut self, first: OpRef<'_>, second: OpRef<'_>) -> bool {
        let Some(block) = first.block() else { return false };
        let mut around = successors(Some(second), |op| op.parent()).filter_map(|op| Some((op, op.block()?)));
        match around.find(|(_, other)| other.region() == block.region()) {
            Some((holder, other)) if other == block => {
                first.is_before(holder.id()) || block.region().is_some_and(is_graph)
            }
            Some((_, other)) => self.block_dominates(block, other),
            None => false,
        }
    }

    /// Whether every path to `second` enters `first`. A block dominates itself and the blocks nested in it.
    pub fn block_dominates(&mut self, first: BlockRef<'_>, second: BlockRef<'_>) -> bool {
        let mut around = successors(Some(second), |block| block.parent()?.block());
        around.find(|other| other.region() == first.region()).is_some_and(|other| {
            other == first || first.region().is_some_and(|region| self.tree(region).dominates(first.id(), other.id()))
        })
    }

    /// Whether a path leads to `block` from the entry of its region.
    pub fn is_reachable(&mut self, block: BlockRef<'_>) -> bool {
        block.is_entry() || block.region().is_none_or(|region| self.tree(region).is_reachable(block.id()))
    }

    /// The tree of one region.
    pub fn tree(&mut self, region: RegionRef<'_>) -> &DominatorTree {
        self.0.entry(region.id()).or_insert_with(|| DominatorTree::new(region))
    }

    /// Drops the tree of one region.
    pub fn forget(&mut self, region: Region) {
        self.0.remove(&region);
    }
}

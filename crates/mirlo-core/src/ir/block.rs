//! Reading blocks and regions.

use std::iter::successors;

use super::{BlockData, RegionData};
use crate::arena::Entity;
use crate::handle::handle;
use crate::{Block, Ir, OpRef, Region, ValueRef};

/// A [`Block`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct BlockRef<'a> {
    ir: &'a Ir,
    id: Block,
    data: &'a BlockData,
}

handle!(Block in blocks => BlockRef, index |block| block.key().slot(), data |ir| &ir.blocks[block]);

impl<'a> BlockRef<'a> {
    /// The ops, in order.
    #[inline]
    pub fn ops(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        successors(self.first_op(), |op| op.next())
    }

    /// The first op.
    #[inline]
    pub fn first_op(self) -> Option<OpRef<'a>> {
        self.data.first.map(|op| self.ir.at(op))
    }

    /// The last op, which in most blocks is the terminator.
    #[inline]
    pub fn last_op(self) -> Option<OpRef<'a>> {
        self.data.last.map(|op| self.ir.at(op))
    }

    /// The values that the block takes.
    #[inline]
    pub fn arguments(self) -> impl ExactSizeIterator<Item = ValueRef<'a>> + DoubleEndedIterator + Clone {
        self.data.arguments.iter().map(move |&(value, _)| self.ir.at(value))
    }

    /// One argument.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[track_caller]
    pub fn argument(self, index: usize) -> ValueRef<'a> {
        let Some(&(value, _)) = self.data.arguments.get(index) else {
            panic!("the block has no argument #{index}: it has {}", self.data.arguments.len())
        };
        self.ir.at(value)
    }

    /// The blocks that the last op may branch to.
    pub fn successors(self) -> impl Iterator<Item = BlockRef<'a>> + Clone {
        self.last_op().into_iter().flat_map(OpRef::successors)
    }

    /// The ops that branch here, once for each edge.
    pub fn users(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.ir.successors.list(self.data.first_use).map(move |(_, slot)| self.ir.at(slot.owner))
    }

    /// The blocks that branch here, once for each edge.
    pub fn predecessors(self) -> impl Iterator<Item = BlockRef<'a>> + Clone {
        self.users().filter_map(OpRef::block)
    }

    /// The region that holds the block, unless it was not placed yet.
    #[inline]
    pub fn region(self) -> Option<RegionRef<'a>> {
        self.data.parent.map(|region| self.ir.at(region))
    }

    /// The op that holds the block's region.
    #[inline]
    pub fn parent(self) -> Option<OpRef<'a>> {
        self.region()?.parent()
    }

    /// Whether this is the first block of a region.
    #[inline]
    pub fn is_entry(self) -> bool {
        self.data.parent.is_some() && self.data.previous.is_none()
    }

    /// The block after this one in its region.
    #[inline]
    pub fn next(self) -> Option<BlockRef<'a>> {
        self.data.next.map(|block| self.ir.at(block))
    }

    /// The block before this one in its region.
    pub fn previous(self) -> Option<BlockRef<'a>> {
        self.data.previous.map(|block| self.ir.at(block))
    }
}

/// A [`Region`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct RegionRef<'a> {
    ir: &'a Ir,
    id: Region,
    data: &'a RegionData,
}

handle!(Region in regions => RegionRef, index |region| region.key().slot(), data |ir| &ir.regions[region]);

impl<'a> RegionRef<'a> {
    /// The blocks, in order.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = BlockRef<'a>> + Clone {
        successors(self.entry(), |block| block.next())
    }

    /// The first block.
    #[inline]
    pub fn entry(self) -> Option<BlockRef<'a>> {
        self.data.first.map(|block| self.ir.at(block))
    }

    /// The last block.
    pub fn last_block(self) -> Option<BlockRef<'a>> {
        self.data.last.map(|block| self.ir.at(block))
    }

    /// Whether there is no block.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.data.first.is_none()
    }

    /// Whether there is exactly one block.
    #[inline]
    pub fn has_one_block(self) -> bool {
        !self.is_empty() && self.data.first == self.data.last
    }

    /// The ops of all the blocks, without those nested in them.
    #[inline]
    pub fn ops(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.blocks().flat_map(BlockRef::ops)
    }

    /// The op that holds the region, unless it was not given to one yet.
    #[inline]
    pub fn parent(self) -> Option<OpRef<'a>> {
        self.data.parent.map(|op| self.ir.at(op))
    }

    /// Which of its parent's regions this is.
    #[inline]
    pub fn number(self) -> usize {
        self.data.index as usize
    }

    /// The parent's next region.
    #[inline]
    pub(crate) fn next(self) -> Option<RegionRef<'a>> {
        let siblings = &self.ir.op_regions[self.ir.control_of(self.parent()?.data).regions];
        siblings.get(self.number() + 1).map(|&region| self.ir.at(region))
    }
}

//! Where ops and blocks are: moving, splitting and merging.

use super::Change;
use crate::error::require;
use crate::{Block, BlockRef, Error, ErrorKind, Ir, Op, OpRef, Region, Value};

/// A place for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// Before all ops of a block.
    Start(Block),
    /// After all ops of a block.
    End(Block),
    /// Directly before an op.
    Before(Op),
    /// Directly after an op.
    After(Op),
    /// In no block.
    Detached,
}

/// A place for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockPosition {
    /// Before all blocks of a region, as its entry.
    Start(Region),
    /// After all blocks of a region.
    End(Region),
    /// Directly before a block.
    Before(Block),
    /// Directly after a block.
    After(Block),
    /// In no region.
    Detached,
}

/// # Moving
impl Ir {
    /// Puts `op` at `position`, whether it is new or stands elsewhere.
    ///
    /// # Panics
    /// If the position is inside `op` or beside an op that is in no block, or if `op` is the root.
    #[inline]
    #[track_caller]
    pub fn move_op(&mut self, op: Op, position: Position) {
        if matches!(position, Position::Before(other) | Position::After(other) if other == op) {
            return self.ops.expect_live(op);
        }
        let Some(parent) = self.block_at(position) else {
            self.unlink_op(op);
            return self.journal.note(Change::ChangedOp(op));
        };
        assert!(op != self.root, "the root cannot be put in a block: call `set_root` first");
        let (moved, block) = (self.at(op), parent.id());
        let is_inside = moved.regions().len() > 0 && parent.parent().is_some_and(|parent| moved.contains(parent.id()));
        assert!(!is_inside, "cannot move '{}' into itself", moved.name());

        self.unlink_op(op);
        self.link_op(op, block, position);
    }

    /// Puts `block` at `position`, whether it is new or stands elsewhere.
    ///
    /// # Panics
    /// If the position is inside `block`, or beside a block that is in no region.
    #[track_caller]
    pub fn move_block(&mut self, block: Block, position: BlockPosition) {
        use BlockPosition::{After, Before, Detached, End, Start};
        let region = match position {
            Detached => return self.unlink_block(block),
            Before(other) | After(other) if other == block => return self.blocks.expect_live(block),
            Start(region) | End(region) => region,
            Before(other) | After(other) => {
                self.blocks[other].parent.expect("cannot place a block beside one that is in no region")
            }
        };
        assert!(!self.is_in_block(self.at(region).parent(), block), "cannot move a block into itself");

        self.unlink_block(block);
        let (previous, next) = match position {
            Start(_) => (None, self.regions[region].first),
            Before(next) => (self.blocks[next].previous, Some(next)),
            After(previous) => (Some(previous), self.blocks[previous].next),
            _ => (self.regions[region].last, None),
        };
        self.blocks[block].parent = Some(region);
        self.join_blocks(region, previous, Some(block));
        self.join_blocks(region, Some(block), next);
    }

    /// Moves all blocks of `region` to `position`, in order, and leaves it empty.
    ///
    /// # Panics
    /// If the position is inside `region`.
    #[track_caller]
    pub fn move_blocks(&mut self, region: Region, mut position: BlockPosition) {
        let destination = match position {
            BlockPosition::Start(to) | BlockPosition::End(to) => Some(self.at(to)),
            BlockPosition::Before(block) | BlockPosition::After(block) => self.at(block).region(),
            BlockPosition::Detached => None,
        };
        let mut around = std::iter::successors(destination, |inner| inner.parent()?.block()?.region());
        assert!(!around.any(|outer| outer == region), "cannot move a region's blocks into that region");
        while let Some(block) = self.regions[region].first {
            self.move_block(block, position);
            if position != BlockPosition::Detached {
                position = BlockPosition::After(block);
            }
        }
    }

    /// Moves `op` and all that follow it to a new block, which comes directly after the old one.
    ///
    /// # Panics
    /// If `op` is in no block.
    #[track_caller]
    pub fn split_block(&mut self, op: Op) -> Block {
        let old = self.ops[op].parent.expect("cannot split at an op that is in no block");
        let new = self.create_block();
        if self.blocks[old].parent.is_some() {
            self.move_block(new, BlockPosition::After(old));
        }
        let mut cursor = Some(op);
        while let Some(moved) = cursor {
            self.ops[moved].parent = Some(new);
            self.journal.note_all([Change::LostOp(old), Change::ChangedOp(moved)]);
            cursor = self.ops[moved].next;
        }
        self.blocks[new].last = self.blocks[old].last;
        self.join_ops(old, self.ops[op].previous, None);
        self.join_ops(new, None, Some(op));
        new
    }

    /// Moves the ops of `block` to `position`, replaces its arguments by `arguments`, and erases it.
    ///
    /// # Errors
    /// If an op still branches to `block`, if `arguments` does not fit it, or if the position is inside it or in
    /// no block.
    #[track_caller]
    pub fn merge_block(&mut self, block: Block, mut position: Position, arguments: &[Value]) -> Result<(), Error> {
        let source = self.at(block);
        let destination = match position {
            Position::Start(to) | Position::End(to) => Some(self.at(to)),
            Position::Before(op) | Position::After(op) => self.at(op).block(),
            Position::Detached => None,
        };
        let is_outside = destination.is_some_and(|to| to != source && !self.is_in_block(to.parent(), block));
        require!(is_outside, "a block can only be merged into another that lies outside it");
        if let Some(user) = source.users().next() {
            let message = format_args!("cannot merge a block that '{}' still branches to", user.name());
            return Err(Error::new(ErrorKind::InUse, message));
        }
        let old: Vec<Value> = source.arguments().map(Value::from).collect();
        require!(old.len() == arguments.len(), "the block has {} arguments, not {}", old.len(), arguments.len());
        let is_own = |&value: &Value| self.at(value).defining_op().is_none() && self.at(value).block() == Some(source);
        require!(!arguments.iter().any(is_own), "a merged block's arguments cannot be replaced by each other");

        old.into_iter().zip(arguments).for_each(|(old, &new)| self.replace_uses(old, new));
        while let Some(op) = self.blocks[block].first {
            self.move_op(op, position);
            position = Position::After(op);
        }
        self.erase_block(block)
    }

    /// The block that an op at `position` is in. Panics if no op can be there.
    #[inline]
    #[track_caller]
    pub(crate) fn block_at(&self, position: Position) -> Option<BlockRef<'_>> {
        match position {
            Position::Detached => None,
            Position::Start(block) | Position::End(block) => Some(self.at(block)),
            Position::Before(op) | Position::After(op) => {
                Some(self.at(op).block().expect("cannot place an op beside one that is in no block"))
            }
        }
    }

    /// Puts an op that is in no block at `position` in `block`, which the caller knows to be outside it.
    #[inline]
    pub(crate) fn link_op(&mut self, op: Op, block: Block, position: Position) {
        let (previous, next) = match position {
            Position::Start(_) => (None, self.blocks[block].first),
            Position::Before(next) => (self.ops[next].previous, Some(next)),
            Position::After(previous) => (Some(previous), self.ops[previous].next),
            _ => (self.blocks[block].last, None),
        };
        self.ops[op].parent = Some(block);
        self.join_ops(block, previous, Some(op));
        self.join_ops(block, Some(op), next);
        self.assign_order(op);
        self.journal.note(Change::ChangedOp(op));
    }

    /// Whether `op` lies in `block`, at any depth.
    fn is_in_block(&self, op: Option<OpRef<'_>>, block: Block) -> bool {
        self.blocks[block].first.is_some()
            && std::iter::successors(op, |op| op.parent()).any(|op| op.data.parent == Some(block))
    }

    #[inline]
    #[track_caller]
    pub(super) fn unlink_op(&mut self, op: Op) {
        let data = &mut self.ops[op];
        if let Some(block) = data.parent.take() {
            let (previous, next) = (data.previous.take(), data.next.take());
            self.join_ops(block, previous, next);
            self.journal.note(Change::LostOp(block));
        }
    }

    #[track_caller]
    pub(super) fn unlink_block(&mut self, block: Block) {
        let data = &mut self.blocks[block];
        self.journal.note(Change::ChangedBlock(block));
        if let Some(region) = data.parent.take() {
            let (previous, next) = (data.previous.take(), data.next.take());
            self.join_blocks(region, previous, next);
        }
    }

    /// Makes two ops neighbours. `None` is the block's start or end.
    #[inline]
    fn join_ops(&mut self, block: Block, previous: Option<Op>, next: Option<Op>) {
        match previous {
            Some(previous) => self.ops[previous].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.ops[next].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    fn join_blocks(&mut self, region: Region, previous: Option<Block>, next: Option<Block>) {
        match previous {
            Some(previous) => self.blocks[previous].next = next,
            None => self.regions[region].first = next,
        }
        match next {
            Some(next) => self.blocks[next].previous = previous,
            None => self.regions[region].last = previous,
        }
    }
}

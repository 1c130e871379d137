//! Erasing. Nothing goes while something that stays still uses it.

use rustc_hash::FxHashSet;

use super::Change;
use crate::error::require;
use crate::pool::Span;
use crate::{Block, BlockRef, Error, ErrorKind, Ir, Op, OpRef, Region, Value, ValueKind, ValueRef};

/// # Erasing
impl Ir {
    /// Erases `op` and all that is inside it.
    ///
    /// # Errors
    /// If an op outside it still uses one of its results or anything inside it, or if it is the root.
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) -> Result<(), Error> {
        let erased = self.at(op);
        require!(op != self.root, "the root cannot be erased: call `set_root` first");
        if erased.regions().len() == 0 && !erased.results().any(ValueRef::is_used) {
            self.unlink_op(op);
            self.destroy(&[op]);
            return Ok(());
        }
        let ops: Vec<Op> = erased.walk().map(Op::from).collect();
        self.require_no_outside_users(&ops, erased.results(), erased.regions().flat_map(|region| region.blocks()))?;
        self.unlink_op(op);
        self.destroy(&ops);
        Ok(())
    }

    /// Gives the uses of each result of `op` to the value at the same position, and erases `op`.
    ///
    /// # Errors
    /// If there are not as many values as results, if one of them is defined by or inside `op`, or if
    /// [`erase_op`](Self::erase_op) would fail for another reason than the results' uses.
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: &[Value]) -> Result<(), Error> {
        let (old, count) = (self.at(op), self.at(op).results().len());
        require!(op != self.root, "the root cannot be replaced: call `set_root` first");
        require!(count == values.len(), "'{}' has {count} results, not {}", old.name(), values.len());
        let owner = |value: ValueRef<'_>| value.defining_op().or_else(|| value.block()?.parent()).map(Op::from);
        let is_doomed = |&value: &Value| owner(self.at(value)).is_some_and(|owner| old.contains(owner));
        require!(!values.iter().any(is_doomed), "'{}' cannot be replaced by a value of its own", old.name());
        if old.regions().len() > 0 {
            let ops: Vec<Op> = old.walk().map(Op::from).collect();
            self.require_no_outside_users(&ops, [], old.regions().flat_map(|region| region.blocks()))?;
        }
        for (index, &value) in values.iter().enumerate() {
            self.replace_uses(self.at(op).result(index).id(), value);
        }
        self.erase_op(op)
    }

    /// Erases a block and all that is inside it.
    ///
    /// # Errors
    /// If an op outside it still branches to it, or uses a value that it defines.
    #[track_caller]
    pub fn erase_block(&mut self, block: Block) -> Result<(), Error> {
        self.erase_blocks(&[block])
    }

    /// Erases blocks that may use each other, such as those of an unreachable loop.
    ///
    /// # Errors
    /// If an op outside them still branches to one, or uses a value that one defines.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[Block]) -> Result<(), Error> {
        let mut seen = FxHashSet::default();
        let erased = blocks.iter().map(|&block| self.at(block));
        let ops = erased.clone().flat_map(BlockRef::ops).flat_map(OpRef::walk).map(Op::from);
        let ops: Vec<Op> = ops.filter(|&op| seen.insert(op)).collect();
        self.require_no_outside_users(&ops, [], erased)?;
        blocks.iter().for_each(|&block| self.unlink_block(block));
        self.destroy(&ops);
        for &block in blocks {
            // It is gone already if it was named twice.
            if self.blocks.get(block).is_some() {
                self.destroy_block(block);
            }
        }
        Ok(())
    }

    /// Erases the blocks of a region. A region that belongs to no op goes with them.
    ///
    /// # Errors
    /// As for [`erase_blocks`](Self::erase_blocks).
    #[track_caller]
    pub fn clear_region(&mut self, region: Region) -> Result<(), Error> {
        let blocks: Vec<Block> = self.at(region).blocks().map(Block::from).collect();
        self.erase_blocks(&blocks)?;
        if self.regions[region].parent.is_none() {
            self.regions.remove(region);
        }
        Ok(())
    }

    /// Takes an argument from its block, or a result from its op. Those after it move up.
    ///
    /// # Errors
    /// If the value is still used.
    #[track_caller]
    pub fn erase_value(&mut self, value: Value) -> Result<(), Error> {
        self.erase_values(&[value])
    }

    /// Does the same for many values, in one pass over each block or op that loses some.
    ///
    /// # Errors
    /// If one of them is still used.
    #[track_caller]
    pub fn erase_values(&mut self, values: &[Value]) -> Result<(), Error> {
        if let Some(user) = values.iter().find_map(|&value| self.at(value).users().next()) {
            return Err(still_used("a value", user));
        }
        let doomed: FxHashSet<Value> = values.iter().copied().collect();
        let (mut blocks, mut ops) = (FxHashSet::default(), FxHashSet::default());
        for &value in values {
            // It is gone already if it was named twice.
            let Some(kind) = self.is_live(value).then(|| self.at(value).kind()) else { continue };
            match kind {
                ValueKind::Argument { block, .. } if blocks.insert(block) => {
                    self.blocks[block].arguments.retain(|(argument, _)| !doomed.contains(argument));
                    self.renumber_arguments(block, 0);
                }
                ValueKind::Result { op, .. } if ops.insert(op) => {
                    let mut results = self.results[self.ops[op].results].to_vec();
                    results.retain(|result| !doomed.contains(result));
                    self.set_results(op, &results);
                }
                _ => {}
            }
            self.values.remove(value);
        }
        Ok(())
    }

    /// Checks that only `ops` use `values`, `blocks`, and whatever is defined inside those blocks.
    fn require_no_outside_users<'a>(
        &'a self,
        ops: &[Op],
        values: impl IntoIterator<Item = ValueRef<'a>>,
        blocks: impl Iterator<Item = BlockRef<'a>>,
    ) -> Result<(), Error> {
        let doomed: FxHashSet<Op> = ops.iter().copied().collect();
        let stays = |user: &OpRef<'_>| !doomed.contains(&user.id());
        let check = |value: ValueRef<'_>| match (value.users().find(stays), value.defining_op()) {
            (Some(user), Some(op)) => Err(still_used(&format!("a result of '{}'", op.name()), user)),
            (Some(user), None) => Err(still_used("a block argument", user)),
            (None, _) => Ok(()),
        };
        values.into_iter().try_for_each(check)?;
        let mut pending: Vec<BlockRef<'_>> = blocks.collect();
        while let Some(block) = pending.pop() {
            if let Some(user) = block.users().find(stays) {
                return Err(still_used("a block", user));
            }
            block.arguments().chain(block.ops().flat_map(OpRef::results)).try_for_each(check)?;
            pending.extend(block.ops().flat_map(OpRef::regions).flat_map(|region| region.blocks()));
        }
        Ok(())
    }

    /// Frees `ops`, which must include all ops inside them, with their results, regions and blocks.
    fn destroy(&mut self, ops: &[Op]) {
        // All uses go first, since unlinking one reads the value that it uses.
        for &op in ops {
            self.drop_operands(op);
            let successors = self.control_of(&self.ops[op]).successors;
            self.successors.remove(&mut self.blocks, successors);
        }
        for &op in ops {
            let data = self.ops.remove(op);
            self.journal.note(Change::ErasedOp(op));
            for &result in &self.results[data.results] {
                self.values.remove(result);
            }
            self.results.free(data.results);
            if data.control != 0 {
                let regions = self.control_of(&data).regions;
                for position in regions.range() {
                    let mut next = self.regions.remove(self.op_regions.items[position]).first;
                    while let Some(block) = next {
                        next = self.destroy_block(block);
                    }
                }
                self.op_regions.free(regions);
                self.control.free(Span { start: data.control, len: 1 });
            }
        }
    }

    /// Frees a block and its arguments, and returns the next.
    fn destroy_block(&mut self, block: Block) -> Option<Block> {
        let data = self.blocks.remove(block);
        self.journal.note(Change::ErasedBlock(block));
        for (argument, _) in data.arguments {
            self.values.remove(argument);
        }
        data.next
    }
}

fn still_used(what: &str, user: OpRef<'_>) -> Error {
    Error::new(ErrorKind::InUse, format_args!("cannot erase {what}: '{}' at {} uses it", user.name(), user.location()))
}

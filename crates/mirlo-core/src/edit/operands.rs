//! Changing what ops use, and the types and locations of values.

use smallvec::SmallVec;

use super::Change;
use crate::ir::{Control, Origin};
use crate::uses::Link;
use crate::{Block, Ir, Location, Op, Type, Use, Value};

/// # Operands, successors and values
impl Ir {
    /// Sets one operand.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[track_caller]
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        self.values.expect_live(value);
        let link = self.link_of(Use { op, index });
        let old = self.at(op).operand(index).id();
        self.journal.note_all([Change::LostUse(old), Change::ChangedOp(op)]);
        self.operands.set(&mut self.values, link, value);
    }

    /// Sets all operands. There may be more or fewer than before.
    #[track_caller]
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        values.iter().for_each(|&value| self.values.expect_live(value));
        self.drop_operands(op);
        self.journal.note(Change::ChangedOp(op));
        self.ops[op].operands = self.operands.add(&mut self.values, op, values);
    }

    /// Sets all successors. There may be more or fewer than before.
    #[track_caller]
    pub fn set_successors(&mut self, op: Op, blocks: &[Block]) {
        blocks.iter().for_each(|&block| self.blocks.expect_live(block));
        let control = self.control_of(&self.ops[op]);
        self.successors.remove(&mut self.blocks, control.successors);
        let successors = self.successors.add(&mut self.blocks, op, blocks);
        self.set_control(op, Control { successors, ..control });
        self.journal.note(Change::ChangedOp(op));
    }

    /// Makes all that used `old` use `new`.
    #[track_caller]
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        self.values.expect_live(new);
        if old != new && self.at(old).is_used() {
            let users = self.operands.list(self.values[old].first_use).map(|(_, slot)| Change::ChangedOp(slot.owner));
            self.journal.note_all(users.chain([Change::LostUse(old)]));
            self.operands.redirect(&mut self.values, old, new);
        }
    }

    /// Makes the uses of `old` that `filter` accepts use `new`.
    #[track_caller]
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut filter: impl FnMut(&Ir, Use) -> bool) {
        self.values.expect_live(new);
        let uses: SmallVec<[Use; 8]> = self.at(old).uses().filter(|&at| filter(self, at)).collect();
        uses.into_iter().for_each(|Use { op, index }| self.set_operand(op, index, new));
    }

    /// Makes all that branched to `old` branch to `new`.
    #[track_caller]
    pub fn replace_block_uses(&mut self, old: Block, new: Block) {
        self.blocks.expect_live(new);
        let users = self.successors.list(self.blocks[old].first_use);
        self.journal.note_all(users.map(|(_, slot)| Change::ChangedOp(slot.owner)));
        self.successors.redirect(&mut self.blocks, old, new);
    }

    /// Moves `uses` to the front of the value's use list, in the order given.
    ///
    /// # Panics
    /// If one of them is not a use of `value`.
    #[track_caller]
    pub fn reorder_uses(&mut self, value: Value, uses: &[Use]) {
        let is_own = |at: &Use| self.at(at.op).operand(at.index) == value;
        assert!(uses.iter().all(is_own), "cannot reorder a use of another value");
        uses.iter().rev().for_each(|at| self.set_operand(at.op, at.index, value));
    }

    /// Sets the type of a result or an argument.
    #[track_caller]
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
        self.journal.note_all(match self.values[value].origin() {
            Origin::Result(op, _) => Some(Change::ChangedOp(op)),
            Origin::Argument(block, _) => Some(Change::ChangedBlock(block)),
            Origin::Placeholder => None,
        });
    }

    /// Sets the location of an op.
    #[inline]
    #[track_caller]
    pub fn set_location(&mut self, op: Op, location: Location) {
        self.ops[op].location = location;
        self.journal.note(Change::ChangedOp(op));
    }

    /// Sets the location of a block's argument.
    ///
    /// # Panics
    /// If `argument` is not one.
    #[track_caller]
    pub fn set_argument_location(&mut self, argument: Value, location: Location) {
        let Origin::Argument(block, index) = self.values[argument].origin() else {
            panic!("only a block argument has a location of its own")
        };
        self.blocks[block].arguments[index as usize].1 = location;
        self.journal.note(Change::ChangedBlock(block));
    }

    /// Ends the uses of an op that is about to get other operands, or to be erased.
    #[track_caller]
    pub(super) fn drop_operands(&mut self, op: Op) {
        let operands = self.ops[op].operands;
        self.journal.note_all(self.operands.slots(operands).iter().map(|slot| Change::LostUse(slot.target)));
        self.operands.remove(&mut self.values, operands);
    }

    #[track_caller]
    fn link_of(&self, at: Use) -> Link {
        self.at(at.op).operand(at.index);
        Link(self.ops[at.op].operands.start + at.index as u32)
    }
}

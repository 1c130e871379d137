//! Reading a value and its uses.

use super::{Origin, ValueData};
use crate::arena::Entity;
use crate::handle::handle;
use crate::uses::Link;
use crate::{Block, BlockRef, Ir, Location, LocationRef, Op, OpRef, TypeRef, Value};

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// An op does.
    Result {
        /// The op.
        op: Op,
        /// Which of its results this is.
        index: usize,
    },
    /// A block does.
    Argument {
        /// The block.
        block: Block,
        /// Which of its arguments this is.
        index: usize,
    },
    /// Nothing does yet. See [`Ir::create_placeholder`].
    Placeholder,
}

/// One use of a value: an op, and which of its operands it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "it is a pair")]
pub struct Use {
    /// The user.
    pub op: Op,
    /// The position among its operands.
    pub index: usize,
}

/// A [`Value`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct ValueRef<'a> {
    ir: &'a Ir,
    id: Value,
}

// An op's operands and results are live by construction, and often only their handles are wanted. So the data is
// looked up, and a stale handle caught, when it is first read.
handle!(Value in values => ValueRef, index |value| value.key().slot());

impl<'a> ValueRef<'a> {
    /// The type.
    #[inline]
    #[track_caller]
    pub fn ty(self) -> TypeRef<'a> {
        self.ir.at(self.data().ty)
    }

    /// What defines the value.
    #[inline]
    pub fn kind(self) -> ValueKind {
        match self.data().origin() {
            Origin::Result(op, index) => ValueKind::Result { op, index: index as usize },
            Origin::Argument(block, index) => ValueKind::Argument { block, index: index as usize },
            Origin::Placeholder => ValueKind::Placeholder,
        }
    }

    /// The op that this is a result of, unless it is a block's argument.
    #[inline]
    pub fn defining_op(self) -> Option<OpRef<'a>> {
        match self.data().origin() {
            Origin::Result(op, _) => Some(self.ir.at(op)),
            _ => None,
        }
    }

    /// The block whose argument this is, or that holds the defining op.
    #[inline]
    pub fn block(self) -> Option<BlockRef<'a>> {
        match self.data().origin() {
            Origin::Argument(block, _) => Some(self.ir.at(block)),
            _ => self.defining_op()?.block(),
        }
    }

    /// The location of the argument, or of the defining op.
    #[inline]
    pub fn location(self) -> LocationRef<'a> {
        self.ir.at(match self.data().origin() {
            Origin::Result(op, _) => self.ir.ops[op].location,
            Origin::Argument(block, index) => self.ir.blocks[block].arguments[index as usize].1,
            Origin::Placeholder => Location::UNKNOWN,
        })
    }

    /// Whether any op uses the value.
    #[inline]
    pub fn is_used(self) -> bool {
        self.data().first_use != Link::END
    }

    /// Whether the value is exactly one operand of one op.
    #[inline]
    pub fn has_one_use(self) -> bool {
        self.ir.operands.list(self.data().first_use).take(2).count() == 1
    }

    /// The uses, from the newest to the oldest unless they were [reordered](Ir::reorder_uses).
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Use> + Clone {
        self.ir.operands.list(self.data().first_use).map(move |(link, slot)| Use {
            op: slot.owner,
            index: (link.0 - self.ir.ops[slot.owner].operands.start) as usize,
        })
    }

    /// The ops that use the value, once for each use.
    #[inline]
    pub fn users(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.ir.operands.list(self.data().first_use).map(move |(_, slot)| self.ir.at(slot.owner))
    }

    #[inline]
    #[track_caller]
    fn data(self) -> &'a ValueData {
        &self.ir.values[self.id]
    }
}

//! What a pattern rewrites with.

use std::fmt;
use std::ops::{Deref, DerefMut};

use mirlo_core::{AttrRef, Block, Builder, Ir, Op, Position, Value};
use mirlo_define::IntoValue;
use smallvec::SmallVec;

use crate::Decline;
use crate::convert::Bridge;
use crate::fold::{self, Scalar};

/// A [`Builder`] that stands before a pattern's root and has its location.
///
/// It dereferences to that builder, and so to the [`Ir`]. A pattern may edit through any of the three:
/// the driver learns what changed from the IR itself.
pub struct Rewriter<'a> {
    pub(super) builder: Builder<'a>,
    /// There is one in a conversion.
    pub(crate) bridge: Option<&'a mut Bridge>,
    /// The first erasure that the IR refused.
    pub(super) refusal: Option<Decline>,
}

impl Rewriter<'_> {
    /// Gives the uses of each result of `op` to the value at the same position, and erases `op`.
    ///
    /// In a [conversion](crate::Conversion), a value may have the converted type, and a result that converts to several
    /// types may be given a value for each. Users that are still to be converted then get a cast.
    ///
    /// If `op` itself defines one of the values, as can happen in a graph, it stays and the pattern declines.
    ///
    /// # Panics
    /// If the number of values is wrong.
    #[track_caller]
    pub fn replace(&mut self, op: impl Into<Op>, values: impl IntoIterator<Item = impl IntoValue>) {
        let values: SmallVec<[Value; 4]> = values.into_iter().map(|value| value.into_value(self)).collect();
        self.replace_by_values(op.into(), values);
    }

    /// [Replaces](Self::replace) `op` by the results of `new`.
    #[track_caller]
    pub fn replace_with(&mut self, op: impl Into<Op>, new: impl Into<Op>) {
        self.replace_by_values(op.into(), self.at(new.into()).results().map(Value::from).collect());
    }

    #[track_caller]
    fn replace_by_values(&mut self, op: Op, mut values: SmallVec<[Value; 4]>) {
        self.cast_to_results(op, &mut values);
        let (name, wanted, found) = (self.at(op).name(), self.at(op).results().len(), values.len());
        assert!(wanted == found, "'{name}' has {wanted} results, so it cannot be replaced by {found} values");
        self.step_aside(op);
        let replaced = self.replace_op(op, &values);
        self.remember(replaced);
    }

    /// Erases `op` and all that is inside it. If it is still used, it stays and the pattern declines.
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.step_aside(op);
        let erased = self.erase_op(op);
        self.remember(erased);
    }

    /// Moves the ops of `block` to the cursor, with `arguments` in place of the block's own. The block and its last op
    /// are erased, and the operands of that op are returned.
    ///
    /// # Errors
    /// As for [`Ir::merge_block`], or if the block is empty. Nothing has changed then.
    pub fn inline(&mut self, block: Block, arguments: &[Value]) -> Result<Vec<Value>, Decline> {
        let last = self.at(block).last_op().ok_or(Decline::because("the block has no terminator"))?.id();
        let position = self.position();
        self.merge_block(block, position, arguments)?;
        if let Position::Start(_) | Position::After(_) = position {
            self.move_to(Position::After(last));
        }
        let yielded = self.at(last).operands().map(Value::from).collect();
        self.erase(last);
        Ok(yielded)
    }

    /// Calls `build` with the cursor at the end of `block`, and then puts the cursor back.
    pub fn within<T>(&mut self, block: Block, build: impl FnOnce(&mut Self) -> T) -> T {
        let position = self.position();
        self.move_to(Position::End(block));
        let built = build(self);
        self.move_to(position);
        built
    }

    /// The attribute that a value is, if a constant op defines it.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<AttrRef<'_>> {
        fold::constant(self.at(value))
    }

    /// The number that a value is, or that all its elements are, if `T` can hold it exactly.
    #[inline]
    pub fn splat<T: Scalar>(&self, value: Value) -> Option<T> {
        fold::splat(self.at(value))
    }

    pub(crate) fn parts(&mut self) -> (&mut Ir, Option<&mut Bridge>) {
        (&mut self.builder, self.bridge.as_deref_mut())
    }

    /// Keeps the cursor where it is, without leaning on an op that is about to go.
    fn step_aside(&mut self, op: Op) {
        let leans = matches!(self.position(), Position::Before(other) | Position::After(other) if other == op);
        if let Some(block) = self.at(op).block().filter(|_| leans) {
            let position = self.at(op).next().map_or(Position::End(block.id()), |next| Position::Before(next.id()));
            self.move_to(position);
        }
    }

    fn remember(&mut self, outcome: Result<(), mirlo_core::Error>) {
        if let Err(error) = outcome {
            self.refusal.get_or_insert(error.into());
        }
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter").field("builder", &self.builder).finish_non_exhaustive()
    }
}

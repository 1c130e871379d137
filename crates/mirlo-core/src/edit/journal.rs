//! Telling what was edited, so that code which runs other code's edits needs no listener in between.

use crate::{Block, Ir, Op, Region, Value};

/// One thing that an edit did. What it names may have been erased since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// An op was made.
    CreatedOp(Op),
    /// An op was moved, or got another name, location, operand, successor, attribute, result, type or region.
    ChangedOp(Op),
    /// An op was erased, by itself or with one around it.
    ErasedOp(Op),
    /// A block was made.
    CreatedBlock(Block),
    /// A block was moved, or one of its arguments changed, came or went.
    ChangedBlock(Block),
    /// A block was erased.
    ErasedBlock(Block),
    /// A region was made.
    CreatedRegion(Region),
    /// An op was taken out of this block.
    LostOp(Block),
    /// This value lost a use.
    LostUse(Value),
}

#[derive(Default)]
pub(crate) struct Journal {
    revision: u64,
    changes: Option<Vec<Change>>,
}

/// Nobody is there to end a clone's recording.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { revision: self.revision, changes: None }
    }
}

impl Journal {
    #[inline]
    pub(crate) fn note(&mut self, change: Change) {
        self.note_all([change]);
    }

    /// `changes` is not iterated unless they are recorded.
    #[inline]
    pub(super) fn note_all(&mut self, changes: impl IntoIterator<Item = Change>) {
        self.revision += 1;
        if let Some(recorded) = &mut self.changes {
            recorded.extend(changes);
        }
    }
}

/// # Noticing changes
impl Ir {
    /// A number that rises with every edit of an op, a block, a region or a value. Interning is no edit.
    pub fn revision(&self) -> u64 {
        self.journal.revision
    }

    /// Calls `edit`, and fills `changes` with what it did, in order. Recordings may nest.
    ///
    /// ```
    /// # use mirlo_core::{Attr, Change, Ir};
    /// # let mut ir = Ir::default();
    /// let (root, mut changes) = (ir.root().id(), Vec::new());
    /// ir.record(&mut changes, |ir| ir.set_attribute(root, "my.seen", Attr::UNIT))?;
    /// assert_eq!(changes, [Change::ChangedOp(root)]);
    /// # Ok::<(), mirlo_core::Error>(())
    /// ```
    #[inline]
    pub fn record<T>(&mut self, changes: &mut Vec<Change>, edit: impl FnOnce(&mut Self) -> T) -> T {
        changes.clear();
        let outer = self.journal.changes.replace(std::mem::take(changes));
        let outcome = edit(self);
        *changes = std::mem::replace(&mut self.journal.changes, outer).unwrap_or_default();
        if let Some(outer) = &mut self.journal.changes {
            outer.extend_from_slice(changes);
        }
        outcome
    }
}

//! The ops that a driver has yet to visit.

use std::collections::VecDeque;

use mirlo_core::{Handle, Ir, Op};
use rustc_hash::FxHashMap;

/// A queue in which an op stands at most once. Ops that are erased while they wait are passed over.
#[derive(Default)]
pub(crate) struct Worklist {
    queue: VecDeque<Op>,
    /// A bit for each waiting op. It is sparse, so that a run on one function costs nothing for the rest of the IR.
    waiting: FxHashMap<usize, u64>,
}

impl Worklist {
    /// Adds an op at the back, unless it waits already.
    #[inline]
    pub(crate) fn push(&mut self, op: Op) {
        if !self.mark(op, true) {
            self.queue.push_back(op);
        }
    }

    /// Adds an op that was just made at the front. Its bit may be set, left by an erased op with the same index.
    pub(crate) fn push_new(&mut self, op: Op) {
        self.mark(op, true);
        self.queue.push_front(op);
    }

    #[inline]
    pub(crate) fn pop(&mut self, ir: &Ir) -> Option<Op> {
        let op = std::iter::from_fn(|| self.queue.pop_front()).find(|&op| ir.is_live(op))?;
        self.mark(op, false);
        Some(op)
    }

    /// Sets an op's bit, and gives what it was.
    #[inline]
    fn mark(&mut self, op: Op, waits: bool) -> bool {
        let (word, bit) = (self.waiting.entry(op.index() / 64).or_default(), 1 << (op.index() % 64));
        let waited = *word & bit != 0;
        *word = if waits { *word | bit } else { *word & !bit };
        waited
    }
}

//! Sequence numbers, which tell in constant time which of two ops comes first.
//!
//! A new op takes a number between its neighbours'. When none is left, the ops of the smallest aligned range of
//! numbers that is sparse enough are spread over that range. Larger ranges must be sparser, which makes an insertion
//! cost a logarithm on average, even if all go to one spot (Bender, Cole, Demaine, Farach-Colton and Zito, 2002).

use crate::{Ir, Op};

/// The gap after the last op of a block.
const STRIDE: u64 = 256;

impl Ir {
    /// Numbers an op that was just linked into a block.
    #[inline]
    pub(super) fn assign_order(&mut self, op: Op) {
        let order = |neighbour: Option<Op>| neighbour.map(|op| u64::from(self.ops[op].order));
        let low = order(self.ops[op].previous).unwrap_or(0);
        let high = order(self.ops[op].next).unwrap_or((low + 2 * STRIDE).min(1 << 32));
        if high - low >= 2 {
            self.ops[op].order = low.midpoint(high) as u32;
        } else {
            self.spread_around(op, low);
        }
    }

    #[cold]
    fn spread_around(&mut self, op: Op, near: u64) {
        let (mut first, mut last, mut count) = (op, op, 1u64);
        for level in 4..=32 {
            let start = near >> level << level;
            let range = start..start + (1 << level);
            let is_in_range = |&op: &Op| range.contains(&u64::from(self.ops[op].order));
            while let Some(previous) = self.ops[first].previous.filter(is_in_range) {
                (first, count) = (previous, count + 1);
            }
            while let Some(next) = self.ops[last].next.filter(is_in_range) {
                (last, count) = (next, count + 1);
            }
            if level == 32 || count as f64 <= (0.8 * f64::from(level)).exp2() {
                let gap = (1 << level) / (count + 1);
                for position in 1..=count {
                    let data = &mut self.ops[first];
                    data.order = (start + position * gap) as u32;
                    first = data.next.unwrap_or(first);
                }
                return;
            }
        }
    }
}

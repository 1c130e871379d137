//! Most ops of a module repeat the name, types and properties of an earlier one, and so its verdict on them.

use mirlo_core::{Handle, OpRef};
use rustc_hash::FxHashSet;

/// How many operands and results fit.
const VALUES: usize = 7;

/// All that the declared rules on an op's types and properties look at, as plain numbers, which are quick to hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature([u32; 3 + VALUES]);

impl Signature {
    /// `None` for an op with more parts than fit.
    #[inline]
    pub fn of(op: OpRef<'_>) -> Option<Self> {
        let counts = [op.operands().len(), op.results().len(), op.regions().len(), op.successors().len()];
        if counts.iter().sum::<usize>() > VALUES {
            return None;
        }
        let mut words = [0; _];
        words[0] = op.name().id().index() as u32;
        words[1] = op.properties().map_or(u32::MAX, |properties| properties.id().index() as u32);
        words[2] = u32::from_le_bytes(counts.map(|count| count as u8));
        let (operands, results) = words[3..].split_at_mut(counts[0]);
        operands.iter_mut().zip(op.operand_types()).for_each(|(word, ty)| *word = ty.id().index() as u32);
        results.iter_mut().zip(op.result_types()).for_each(|(word, ty)| *word = ty.id().index() as u32);
        Some(Self(words))
    }
}

/// Signatures that were found valid lately.
#[derive(Default)]
pub(crate) struct Passed(FxHashSet<Signature>);

impl Passed {
    /// Few enough to stay in the processor's cache.
    const MOST: usize = 14_000;

    #[inline]
    pub(crate) fn contains(&self, signature: &Signature) -> bool {
        self.0.contains(signature)
    }

    pub(crate) fn add(&mut self, signature: Signature) {
        if self.0.len() == Self::MOST {
            self.0.clear();
        }
        self.0.insert(signature);
    }
}

//! Most ops of a module repeat the name, types and properties of an earlier one, and so its verdict on them.

use mirlo_core::{Attr, OpName, OpRef, Type};
use rustc_hash::FxHashSet;

/// All that the declared rules on an op's types and properties look at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    name: OpName,
    properties: Option<Attr>,
    /// Of operands, results, regions and successors.
    counts: [u8; 4],
    /// Those of the operands, then of the results, then padding.
    types: [Type; 6],
}

impl Signature {
    /// `None` for an op with more parts than fit.
    #[inline]
    pub(crate) fn of(op: OpRef<'_>) -> Option<Self> {
        let counts = [op.operands().len(), op.results().len(), op.regions().len(), op.successors().len()];
        let mut types = [Type::NONE; 6];
        if counts.iter().sum::<usize>() > types.len() {
            return None;
        }
        for (slot, ty) in types.iter_mut().zip(op.operand_types().chain(op.result_types())) {
            *slot = ty.id();
        }
        let (name, properties) = (op.name().id(), op.properties().map(Attr::from));
        Some(Self { name, properties, counts: counts.map(|count| count as u8), types })
    }
}

/// Signatures that were found valid lately.
#[derive(Default)]
pub(crate) struct Passed(FxHashSet<Signature>);

impl Passed {
    /// Few enough to stay in the processor's cache.
    const MOST: usize = 3500;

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

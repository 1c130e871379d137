//! What a dialect tells the inliner.

use mirlo_core::{Block, Builder, Ir, OpName, OpRef, Value};

pub(super) type Condition = fn(OpRef<'_>) -> bool;
pub(super) type Jump = fn(&mut Builder<'_>, Block, &[Value]) -> Result<(), mirlo_define::Error>;

/// What [inlining](crate::inline) needs to know beyond traits, as an
/// [extension](mirlo_core::registry::Dialect::extensions_mut) of a dialect.
///
/// Without one, a dialect's ops may be moved to any call, and its functions are inlined if they have one block.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Inlining {
    pub(super) condition: Option<Condition>,
    pub(super) jump: Option<Jump>,
}

impl Inlining {
    /// The same as having none.
    pub fn new() -> Self {
        Self::default()
    }

    /// A function that holds one of the dialect's ops is only inlined at the calls that `condition` accepts.
    pub fn only_at(self, condition: Condition) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// Sets how a return from one of the dialect's functions becomes a branch, with these arguments for the block.
    pub fn jumping_with(self, jump: Jump) -> Self {
        Self { jump: Some(jump), ..self }
    }

    pub(super) fn of(ir: &Ir, op: OpName) -> Self {
        let dialect = ir.registry().dialect(ir.at(op).dialect());
        dialect.and_then(|dialect| dialect.extensions().get().copied()).unwrap_or_default()
    }
}

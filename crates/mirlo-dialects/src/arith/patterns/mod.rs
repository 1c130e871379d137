//! The simplifications of `arith` that edit or build ops.

pub(super) mod casts;
pub(super) mod choices;
pub(super) mod numbers;

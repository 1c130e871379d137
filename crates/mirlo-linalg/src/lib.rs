//! Lowers StableHLO, MHLO and CHLO to linalg and the dialects around it.
//!
//! | to | see |
//! |---|---|
//! | lower a model, with or without ops of your own | [`Lowering`] |
//! | lower an elementwise op in a conversion of your own | [`pointwise()`], [`type_converter`] |
//! | build a `linalg.generic` yourself | [`iterator_types`], [`empty_tensor`], [`empty_tensor_like`], [`sparse_unary`], [`pruned_attributes`] |
//!
//! `docs/linalg.md` lists the ops, and what they compute where the specification leaves that open.

mod attributes;
mod bitcast;
mod chlo;
mod code;
mod generic;
mod lowering;
mod passes;
mod pointwise;
mod scalar;
mod shardings;
mod sizes;
mod sparse;
mod special;
mod structured;
mod types;

pub use attributes::pruned_attributes;
pub use generic::{empty_tensor, empty_tensor_like, iterator_types};
pub use lowering::Lowering;
use mirlo_core::Op;
use mirlo_transform::{Decline, Rewriter};
pub use passes::PASSES;
pub use pointwise::pointwise;
pub use sparse::sparse_unary;
pub use types::type_converter;

/// A pattern that can stand in a table.
type Lower = fn(&mut Rewriter<'_>, Op) -> Result<(), Decline>;

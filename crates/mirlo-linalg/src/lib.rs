//! Lowers StableHLO, MHLO and CHLO to linalg and the dialects around it.
//!
//! ```
//! use mirlo_core::Registry;
//! use mirlo_dialects::arith;
//! use mirlo_linalg::Lowering;
//!
//! let mut registry = Registry::new();
//! mirlo_dialects::register(&mut registry);
//! mirlo_stablehlo::register(&mut registry);
//! mirlo_text::register(&mut registry);
//! let text = r#"
//!     %0 = "my.input"() : () -> tensor<?xf32>
//!     %1 = stablehlo.tanh %0 : tensor<?xf32>
//!     %2 = "my.square"(%1) : (tensor<?xf32>) -> tensor<?xf32>
//! "#;
//! let mut ir = mirlo_text::parse(registry.into(), text, &mirlo_text::ParseOptions::new())?;
//!
//! let root = ir.root().id();
//! let lowering = Lowering::new().pointwise("my.square", |rw, _, x| Ok(arith::mulf(rw, x[0], x[0])?.result(rw)));
//! lowering.run(&mut ir, root)?;
//! assert_eq!(ir.root().walk().filter(|op| op.name() == "linalg.generic").count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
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
pub use passes::passes;
pub use pointwise::pointwise;
pub use sparse::sparse_unary;
pub use types::type_converter;

/// A pattern that can stand in a table.
type Lower = fn(&mut Rewriter<'_>, Op) -> Result<(), Decline>;

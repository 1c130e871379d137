//! Rewriting: patterns and their drivers, dialect conversion, passes that need no dialect, and pipelines.
//!
//! ```
//! use mirlo_core::{Ir, Position, Type};
//! use mirlo_transform::{Driver, Pass, Pattern, Pipeline};
//!
//! let mut ir = Ir::default();
//! let (root, body) = (ir.root().id(), ir.root().body().unwrap().id());
//! let mut builder = ir.builder(Position::End(body));
//! let input = builder.op("my.input").results([Type::I32]).value();
//! let copy = builder.op("my.copy").operands([input]).results([Type::I32]).value();
//! let print = builder.op("my.print").operands([copy]).build();
//!
//! let skip_copy = Pattern::for_op("my.copy", |rw, op| {
//!     rw.replace(op, [rw.at(op).operand(0).id()]);
//!     Ok(())
//! });
//! Driver::greedy(&[skip_copy]).run(&mut ir, root)?;
//! Pipeline::parse("cse,strip-debuginfo", mirlo_transform::passes())?.run(&mut ir)?;
//! assert_eq!(ir.at(print).operand(0), input);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | rewrite one kind of op | [`Pattern`], [`Rewriter`], [`Decline`] |
//! | apply patterns | [`Driver`] |
//! | lower one dialect to others | [`Conversion`], [`Target`], [`TypeConverter`] |
//! | run passes by name | [`Pass`], [`Pipeline`] |
//!
//! Each pass is also a plain function, such as [`cse`]. `docs/rewriting.md` is the guide.

mod convert;
mod driver;
mod effects;
mod failure;
pub mod fold;
mod operands;
mod passes;
mod pipeline;
mod rewrite;
mod worklist;

pub use convert::{Conversion, Target, TypeContext, TypeConverter, reconcile_casts};
pub use driver::Driver;
pub use failure::{Failure, Leftover};
pub use passes::{Inlining, cse, inline, passes, strip_debug_info, symbol_dce};
pub use pipeline::{Pass, PassOptions, Pipeline, PipelineError, Progress};
pub use rewrite::{Decline, Pattern, Rewriter};

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::fold::hooks::{add_pattern, set_constants, set_fold};
    pub use crate::passes::References;
}

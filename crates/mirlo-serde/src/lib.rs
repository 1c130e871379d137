//! A stable, versioned wire form for any dialect, as JAX has for its Mosaic kernels.
//!
//! In the wire form every op's name has a prefix, so that no reader takes it for an op that it knows, and the root
//! carries the version. [Rules](Rule) say how ops change from one version to the next.
//!
//! ```
//! use mirlo_core::{Attr, Ir, Position};
//! use mirlo_serde::{Edit, Refusal, Rule, Scheme};
//!
//! // Version 2 gave `acme.print` the attribute `newline`. Before, it always printed one.
//! fn add_newline(op: &mut Edit<'_>) -> Result<(), Refusal> {
//!     op.set("newline", Attr::TRUE)
//! }
//! fn drop_newline(op: &mut Edit<'_>) -> Result<(), Refusal> {
//!     match op.remove("newline") {
//!         Some(Attr::TRUE) => Ok(()),
//!         _ => Err(Refusal::because("it must print a newline")),
//!     }
//! }
//! const ACME: Scheme<'_> = Scheme::new("stable_acme.", "stable_acme.version", 2)
//!     .upgrades(&[Rule::new(2, "acme.print", add_newline)])
//!     .downgrades(&[Rule::new(2, "acme.print", drop_newline)]);
//!
//! let mut ir = Ir::default();
//! let body = ir.root().body().unwrap().id();
//! let print = ir.builder(Position::End(body)).op("acme.print").attribute("newline", true).build();
//!
//! ACME.serialize(&mut ir, 1)?;
//! assert!(ir.at(print).name() == "stable_acme.acme.print" && ir.at(print).attribute("newline").is_none());
//! assert_eq!(ACME.deserialize(&mut ir)?, 1);
//! assert!(ir.at(print).name() == "acme.print" && ir.at(print).attribute("newline").is_some());
//! # Ok::<(), mirlo_serde::Error>(())
//! ```

mod edit;
mod error;
mod mangle;
pub mod mosaic;
mod scheme;

pub use edit::{Edit, Refusal};
pub use error::Error;
pub use scheme::{Rule, Scheme};

//! Input for fuzzers: valid modules, and binary files that are damaged behind their framing.
//!
//! ```
//! use mirlo_core::Registry;
//! use mirlo_generate::{Dice, GenerateOptions};
//!
//! let mut registry = Registry::new();
//! registry.add(mirlo_define::load(&registry, "dialect toy\nop add (a: T, b: T) -> (sum: T) where T: float")?);
//!
//! let ir = mirlo_generate::module(registry.into(), &GenerateOptions::new().ops(200), &mut Dice::from_seed(1));
//! assert!(mirlo_verify::verify(ir.root()).is_ok());
//! assert!(ir.root().walk().any(|op| op.name() == "toy.add"));
//! # Ok::<(), mirlo_define::DefinitionError>(())
//! ```
//!
//! Every choice is a throw of the [`Dice`], which follow from a seed or from a fuzzer's bytes. The same dice give the
//! same result on every platform, but not in every version of mirlo. `docs/fuzzing.md` is the guide.

mod catalogue;
mod damage;
mod dice;
mod error;
mod generator;
mod items;
mod ops;
mod options;

pub use damage::damage;
pub use dice::Dice;
pub use error::Error;
pub use generator::module;
pub use options::GenerateOptions;

/// With `?`, gives up unless the condition holds.
fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

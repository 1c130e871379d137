//! StableHLO and the dialects that come with it, for mirlo.
//!
//! ```
//! use mirlo_core::Registry;
//! use mirlo_stablehlo::artifact::{self, Version, WriteOptions};
//!
//! let mut registry = Registry::new();
//! mirlo_dialects::register(&mut registry);
//! mirlo_stablehlo::register(&mut registry);
//! let text = "func.func @main(%x: tensor<f32>) -> tensor<f32> {
//!     %y = stablehlo.tanh %x : tensor<f32>
//!     return %y : tensor<f32>
//! }";
//! let ir = mirlo_text::parse(registry.into(), text, &Default::default())?;
//!
//! let mut bytes = Vec::new();
//! artifact::write(&ir, &WriteOptions::new(Version::new(1, 0, 0)), &mut bytes)?;
//! let (again, header) = artifact::read(ir.registry().clone(), bytes, &Default::default())?;
//! assert_eq!(header.version(), Some(Version::new(1, 0, 0)));
//! assert!(again.root().walk().any(|op| op.name() == "stablehlo.tanh"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | has |
//! |---|---|
//! | [`stablehlo`], [`chlo`], [`sdy`], [`mhlo`] | the dialects, with their typed views and builders |
//! | [`artifact`] | portable artifacts, read and written at any version |
//! | [`export`] | the files of `jax.export` |

pub mod artifact;
pub mod chlo;
pub mod export;
pub mod mhlo;
mod rules;
pub mod sdy;
pub mod stablehlo;
mod syntax;
mod vhlo;

use mirlo_core::Registry;
use mirlo_core::registry::Dialect;

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::vhlo::is_implied;
}

type Load = fn() -> Dialect;

const DEFINED: &[(&str, Load)] =
    &[("chlo", chlo::dialect), ("mhlo", mhlo::dialect), ("sdy", sdy::dialect), ("stablehlo", stablehlo::dialect)];

/// Adds the dialects of this crate to `registry`, in place of any with the same names.
pub fn register(registry: &mut Registry) {
    for &(name, load) in DEFINED {
        registry.add_lazy(name, load);
    }
    mhlo::attributes::register(registry);
    registry.add_lazy(vhlo::NAME, vhlo::dialect);
}

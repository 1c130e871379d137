//! StableHLO and the dialects that come with it, for mirlo.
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
#[doc(hidden)]
pub use vhlo::is_implied;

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

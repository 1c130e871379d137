//! The lowerings as passes.

use mirlo_core::{Ir, Op};
use mirlo_transform::{Failure, Pass, PassOptions};

use crate::{Lowering, chlo};

const KEEP: &str = "keep-unsupported";

/// The passes of this crate, under the names that StableHLO and XLA have for them.
pub fn passes() -> impl Iterator<Item = &'static Pass> + Clone {
    ALL.iter()
}

const ALL: &[Pass] = &[
    Pass::new("chlo-legalize-to-stablehlo", "Rewrite CHLO as StableHLO", to_stablehlo).taking(&[KEEP]),
    Pass::new("hlo-legalize-to-linalg", "The same as --stablehlo-legalize-to-linalg", to_linalg).taking(&[KEEP]),
    Pass::new("stablehlo-legalize-to-linalg", "Lower StableHLO, MHLO and CHLO to linalg", to_linalg).taking(&[KEEP]),
];

fn to_stablehlo(ir: &mut Ir, op: Op, options: &PassOptions) -> Result<(), Failure> {
    chlo::to_stablehlo(ir, op, options.get(KEEP)?.unwrap_or(false))
}

fn to_linalg(ir: &mut Ir, op: Op, options: &PassOptions) -> Result<(), Failure> {
    Lowering::new().keep_unsupported(options.get(KEEP)?.unwrap_or(false)).run(ir, op)
}

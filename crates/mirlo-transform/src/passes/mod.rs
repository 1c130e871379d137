//! The passes that need no dialect. They go by traits and hooks, and assume the worst of an unknown op.

mod cse;
mod strip_debug_info;

pub use cse::cse;
use mirlo_core::{Ir, Op};
pub use strip_debug_info::strip_debug_info;

use crate::{Driver, Failure, Pass, PassOptions, reconcile_casts};

pub(crate) const ALL: &[Pass] = &[
    Pass::new("canonicalize", "Fold and simplify ops, and erase dead code", canonicalize)
        .taking(&["max-iterations", "region-simplify"]),
    Pass::new("cse", "Merge equal ops, and erase dead ones", |ir, op, _| Ok(cse(ir, op)?)),
    Pass::new("reconcile-unrealized-casts", "Erase the casts of conversions that cancel out", |ir, op, _| {
        Ok(reconcile_casts(ir, op)?)
    }),
    Pass::new("strip-debuginfo", "Make the location of every op and block argument unknown", |ir, op, _| {
        strip_debug_info(ir, op);
        Ok(())
    }),
];

fn canonicalize(ir: &mut Ir, op: Op, options: &PassOptions) -> Result<(), Failure> {
    let simplifies_regions = match options.get::<String>("region-simplify")?.as_deref() {
        None | Some("normal" | "aggressive") => true,
        Some("disabled") => false,
        Some(_) => return Err(Failure::new("the option 'region-simplify' is 'disabled', 'normal' or 'aggressive'")),
    };
    let mut driver = Driver::greedy(&[]).canonicalize(true).simplify_regions(simplifies_regions);
    if let Some(sweeps) = options.get::<i64>("max-iterations")? {
        // As for mlir-opt, -1 is no limit.
        driver = driver.max_sweeps(sweeps.try_into().unwrap_or(usize::MAX));
    }
    driver.run(ir, op).map(drop)
}

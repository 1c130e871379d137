//! The passes that need no dialect. They go by traits and hooks, and assume the worst of an unknown op.

mod cse;
mod inline;
mod strip_debug_info;
mod symbol_dce;
mod symbols;

pub use cse::cse;
pub use inline::{Inlining, inline};
use mirlo_core::{Ir, Op};
pub use strip_debug_info::strip_debug_info;
pub use symbol_dce::symbol_dce;
pub use symbols::References;

use crate::{Driver, Failure, Pass, PassOptions, Pipeline, reconcile_casts};

/// The passes of this crate, sorted by name.
pub fn passes() -> impl Iterator<Item = &'static Pass> + Clone {
    ALL.iter()
}

const CANONICALIZE: Pass = Pass::new("canonicalize", "Fold and simplify ops, and erase dead code", canonicalize)
    .taking(&["max-iterations", "region-simplify", "max-num-rewrites", "test-convergence", "top-down"]);

const ALL: &[Pass] = &[
    CANONICALIZE,
    Pass::new("cse", "Merge equal ops, and erase dead ones", |ir, op, _| Ok(cse(ir, op)?)),
    Pass::new("inline", "Replace calls by the bodies of their functions", inline_calls).taking(&[
        "default-pipeline",
        "max-iterations",
        "inlining-threshold",
    ]),
    Pass::new("reconcile-unrealized-casts", "Erase the casts of conversions that cancel out", |ir, op, _| {
        Ok(reconcile_casts(ir, op)?)
    }),
    Pass::new("strip-debuginfo", "Make the location of every op and block argument unknown", |ir, op, _| {
        strip_debug_info(ir, op);
        Ok(())
    }),
    Pass::new("symbol-dce", "Erase the symbols that are neither public nor used", |ir, op, _| symbol_dce(ir, op)),
];

fn canonicalize(ir: &mut Ir, op: Op, options: &PassOptions) -> Result<(), Failure> {
    require_defaults(options, &[("max-num-rewrites", "-1"), ("test-convergence", "false"), ("top-down", "true")])?;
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

fn inline_calls(ir: &mut Ir, op: Op, options: &PassOptions) -> Result<(), Failure> {
    require_defaults(options, &[("inlining-threshold", "4294967295")])?;
    let simplify = match options.pipeline("default-pipeline")? {
        Some(given) => given,
        None => Pipeline::new().then(&CANONICALIZE, "").map_err(Failure::new)?,
    };
    inline::in_rounds(ir, op, &simplify, options.get("max-iterations")?.unwrap_or(inline::ROUNDS))
}

/// A pipeline that mlir-opt has printed spells out every option, even those that mirlo has only the default of.
fn require_defaults(options: &PassOptions, defaults: &[(&str, &str)]) -> Result<(), Failure> {
    defaults.iter().try_for_each(|&(name, default)| match options.get::<String>(name)? {
        Some(given) if given != default => Err(Failure::new(format_args!("the option '{name}' can only be {default}"))),
        _ => Ok(()),
    })
}

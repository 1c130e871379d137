//! Feeds generated modules to mlir-opt, and compares what it makes of them with what mirlo does.

mod checks;
mod excuses;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use mirlo::Module;
use mirlo::generate::{Dice, GenerateOptions};

use self::checks::{CHECKS, Case};
use crate::tool;

/// Those that both tools define.
#[rustfmt::skip]
const DIALECTS: [&str; 18] = [
    "affine", "arith", "async", "bufferization", "cf", "complex", "func", "index", "linalg", "math", "memref", "quant",
    "scf", "shape", "sparse_tensor", "tensor", "ub", "vector",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The seed of the first module
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many modules to try
    #[arg(long, default_value_t = 1000)]
    count: u64,
    /// Where the input and both outputs of each difference go
    #[arg(long, default_value = "target/generated")]
    keep: PathBuf,
    /// The reference
    #[arg(long, default_value = "mlir-opt-22")]
    mlir_opt: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    tool::output(Command::new(&args.mlir_opt).arg("--version"))?;
    let (mut tally, mut names, mut failures) = (BTreeMap::<String, usize>::new(), BTreeSet::new(), 0);
    let mut count = |what| *tally.entry(what).or_default() += 1;
    for seed in (0..args.count).map(|offset| args.seed.wrapping_add(offset)) {
        let mut module = Module::generate(&GenerateOptions::new().dialects(DIALECTS), &mut Dice::from_seed(seed));
        excuses::drop_what_upstream_drops(&mut module);
        names.extend(
            module
                .walk()
                .filter(|op| DIALECTS.iter().any(|&name| op.dialect() == name))
                .map(|op| op.name().to_string()),
        );
        if let Some(excuse) = excuses::upstream_crash(&module) {
            count(format!("differ as documented: {excuse}"));
            continue;
        }
        let scratch = tempfile::tempdir()?;
        let case = Case { module, seed, mlir_opt: &args.mlir_opt, scratch: scratch.path() };
        for (index, (name, check)) in CHECKS.into_iter().enumerate() {
            let Err(error) = check(&case).map(|outcome| count(format!("agree in {name}{outcome}"))) else { continue };
            if let Some(excuse) = excuses::excuse(name, &error.to_string()) {
                count(format!("differ as documented: {excuse}"));
            } else {
                let kept = args.keep.join(format!("{seed}-{name}"));
                copy_files(scratch.path(), &kept)?;
                println!("{}: {error:#}", kept.display());
                failures += 1;
            }
            // The others rely on the first.
            if index == 0 {
                break;
            }
        }
    }
    let registry = mirlo::default_registry();
    let defined = DIALECTS.iter().filter_map(|name| registry.dialect(name)).flat_map(|dialect| dialect.op_names());
    println!("{} modules, with {} of the {} ops of these dialects", args.count, names.len(), defined.count());
    tally.iter().for_each(|(what, count)| println!("{count:6} {what}"));
    ensure!(failures == 0, "{failures} checks fail");
    Ok(())
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in fs::read_dir(from)? {
        let file = file?;
        fs::copy(file.path(), to.join(file.file_name()))?;
    }
    Ok(())
}

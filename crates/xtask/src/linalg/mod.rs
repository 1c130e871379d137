//! Runs the file tests of `tests/linalg` through mlir-runner, and compares the results with those in their comments.

mod call;
mod driver;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use mirlo::Module;

use self::call::Call;
use crate::{tool, workspace_root};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only the files with this in their name
    #[arg(default_value = "")]
    filter: String,
    /// Where LLVM 22 is installed, with mlir-opt and mlir-runner
    #[arg(long, default_value = "/usr/lib/llvm-22")]
    llvm: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let folder = workspace_root().join("tests/linalg");
    let pattern = format!("{}/**/*.mlir", glob::Pattern::escape(&folder.to_string_lossy()));
    let (mut count, mut faults) = (0, 0);
    for path in glob::glob(&pattern)? {
        let path = path?;
        let name = path.strip_prefix(&folder)?.display().to_string();
        let text = fs::read_to_string(&path)?;
        if !name.contains(&args.filter) || !text.contains(call::GIVES) {
            continue;
        }
        for passes in lowerings(&text) {
            let verdicts = check(args, &text, &passes).with_context(|| format!("{name}, after {passes}"))?;
            count += verdicts.len();
            for fault in verdicts.into_iter().filter_map(Result::err) {
                println!("{name}, after {passes}: {fault:#}");
                faults += 1;
            }
        }
    }
    ensure!(count > 0, "no test has '{}' in its name", args.filter);
    ensure!(faults == 0, "{faults} of {count} calls give wrong results");
    println!("{count} calls give the right results");
    Ok(())
}

/// The lowering passes of each `RUN` line, as a pipeline that ends in linalg.
fn lowerings(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(|line| line.strip_prefix("// RUN:")).map(|line| {
        let flags = line.split_whitespace().filter_map(|word| word.strip_prefix("--"));
        let mut passes: Vec<&str> = flags.filter(|flag| flag.contains("-legalize-to-")).collect();
        if !passes.last().is_some_and(|last| last.ends_with("-to-linalg")) {
            passes.push("stablehlo-legalize-to-linalg");
        }
        passes.join(",")
    })
}

/// Gives a verdict for each call.
fn check(args: &Args, text: &str, passes: &str) -> Result<Vec<Result<()>>> {
    let mut module = Module::parse(text)?;
    module.run(passes)?;
    let calls = Call::all(text, &module)?;
    let mut lowered = Vec::new();
    module.write_text(&Default::default(), &mut lowered)?;
    let printed = execute(&args.llvm, &driver::program(str::from_utf8(&lowered)?, &calls)?)?;
    let mut numbers = printed.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>()?.into_iter();
    Ok(calls.iter().map(|call| call.judge(&mut numbers)).collect())
}

fn execute(llvm: &Path, program: &str) -> Result<String> {
    let pipeline = fs::read_to_string(workspace_root().join("tests/linalg/to-llvm.pipeline"))?;
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, program)?;
    let mut compile = Command::new(llvm.join("bin/mlir-opt"));
    let compiled = tool::output(compile.arg(file.path()).arg(format!("--pass-pipeline={}", pipeline.trim())))?;
    fs::write(&file, compiled)?;

    let pattern = format!("{}/lib/libmlir_c_runner_utils.*", glob::Pattern::escape(&llvm.to_string_lossy()));
    let library = glob::glob(&pattern)?.next().with_context(|| format!("there is no {pattern}"))??;
    let mut run = Command::new(llvm.join("bin/mlir-runner"));
    tool::output(run.arg(file.path()).args(["-e=driver", "--entry-point-result=void", "--shared-libs"]).arg(library))
}

//! Runs the file tests: each `tests/**/*.mlir` of the workspace that starts with comments like these.
//!
//! ```text
//! // RUN: opt %s --mlir-print-op-generic
//! // RUN: opt %s --emit-bytecode | opt -
//! // DIFFERS: why mlir-opt does not agree, if it does not
//! ```
//!
//! A `RUN` line has the arguments of `mirlo`, quoted as in a shell. It runs in the file's folder, with the file as its
//! standard input, and `%s` is the file's name. `%t/` is a folder that the file's lines share, and that starts empty.
//! What all lines print must be what the `.out` file beside it holds.
//!
//! `MIRLO_BLESS=1` rewrites the `.out` files. `MIRLO_ORACLE=mlir-opt-22` also runs each `opt` through that program,
//! which must print the same, end with the same status, and report errors on the same lines. For the tests in
//! `stablehlo/` the variable is `MIRLO_HLO_ORACLE`, and the program is the `jaxlib_opt.py` there.

mod case;
#[cfg(unix)]
mod manual;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;

use self::case::{Case, Program};

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join("tests");
    let pattern = format!("{}/**/*.mlir", glob::Pattern::escape(root.to_str().unwrap()));
    let cases = glob::glob(&pattern).unwrap().filter_map(|path| Case::read(path.unwrap()));
    let trials = cases.map(|case| {
        let name = case.path.strip_prefix(&root).unwrap().with_extension("");
        Trial::test(name.to_string_lossy(), move || check(&case))
    });
    #[cfg(unix)]
    let trials = trials.chain(manual::trials(root.parent().unwrap()));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn check(case: &Case) -> Result<(), Failed> {
    let is_hlo = case.path.parent().is_some_and(|folder| folder.ends_with("stablehlo"));
    let oracle = env::var_os(if is_hlo { "MIRLO_HLO_ORACLE" } else { "MIRLO_ORACLE" }).filter(|_| !case.differs);
    let mut transcript = Vec::new();
    for line in &case.lines {
        let ours = case.run(line, Program::Mirlo)?;
        transcript.extend(ours.transcript(line));
        if let Some(oracle) = oracle.as_ref().filter(|_| line.suits_mlir_opt()) {
            let theirs = case.run(line, Program::MlirOpt(oracle))?;
            same(&format!("the oracle disagrees on `{line}`"), &theirs.essence(), &ours.essence())?;
        }
    }
    let path = case.path.with_extension("out");
    if env::var_os("MIRLO_BLESS").is_some() {
        return Ok(fs::write(path, transcript)?);
    }
    same("the output changed; MIRLO_BLESS=1 accepts it", &fs::read(path).unwrap_or_default(), &transcript)
}

fn same(complaint: &str, expected: &[u8], actual: &[u8]) -> Result<(), Failed> {
    if expected == actual {
        return Ok(());
    }
    let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
    let diff = TextDiff::from_lines(&expected, &actual).unified_diff().header("expected", "mirlo").to_string();
    Err(format!("{complaint}\n{diff}").into())
}

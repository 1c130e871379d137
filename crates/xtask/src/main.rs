//! Chores that need more than `cargo build` does, such as an installed MLIR. Run them as `cargo xtask COMMAND`.

mod bench;
mod derived;
mod folds;
mod generated;
mod import;
mod linalg;
mod outlines;
mod releases;
mod spirv;
mod tablegen;
mod tool;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// Maintenance tasks of the mirlo workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time the mirlo command on large inputs, and race mlir-opt where it is installed
    Bench(bench::Args),
    /// Check the folds of arith, math and index on seeded random constants against mlir-opt
    Folds(folds::Args),
    /// Feed generated modules to mlir-opt, and compare its text and bytecode with mirlo's
    Generated(generated::Args),
    /// Import upstream's dialects from the installed .td files, and compare some with mlir-opt
    Import(tablegen::Installed),
    /// Run the lowered programs of tests/linalg with mlir-runner, and check their numbers
    Linalg(linalg::Args),
    /// Derive the property layouts, defaults and traits of upstream's ops from the installed .td files
    Outlines(outlines::Args),
    /// Derive how upstream's dialects differ between releases, from their .td files and Python bindings
    Releases(releases::Args),
    /// Derive the tables of SPIR-V's instructions and enums from the Khronos grammar
    Spirv(spirv::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Folds(args) => folds::run(&args),
        Task::Generated(args) => generated::run(&args),
        Task::Import(args) => import::run(&args),
        Task::Linalg(args) => linalg::run(&args),
        Task::Outlines(args) => outlines::run(&args),
        Task::Releases(args) => releases::run(&args),
        Task::Spirv(args) => spirv::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The folder that holds the workspace's manifest.
fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is at crates/xtask")
}

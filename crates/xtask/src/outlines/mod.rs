//! `cargo xtask outlines`: remakes `crates/mirlo-dialects/outlines/`.
//!
//! The format of the tables is described beside their reader, in `crates/mirlo-dialects/src/outline/`. What cannot be
//! expressed in it is an error here, so that a new release of MLIR never yields a layout that is quietly wrong.

pub(crate) mod defaults;
pub(crate) mod properties;
mod tables;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::tables::Tables;
use crate::{derived, tablegen, tool, workspace_root};

const FOLDER: &str = "crates/mirlo-dialects/outlines";

/// The flags of `cargo xtask outlines`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if the committed tables differ from those derived
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    installed: tablegen::Installed,
}

/// Derives the tables, then writes or checks them.
pub(crate) fn run(args: &Args) -> Result<()> {
    let mut tables = Tables::new(dialects(&args.installed.mlir_opt)?);
    for file in tablegen::roots(&args.installed.include, &args.installed.include.join("mlir/Dialect"))? {
        let records = tablegen::dump(&args.installed.tblgen, &args.installed.include, &file)?;
        tables.add(&records).with_context(|| format!("in {}", file.display()))?;
    }

    let (folder, files) = (workspace_root().join(FOLDER), tables.files());
    if args.check {
        let drift = derived::drift(&folder, &files)?;
        ensure!(drift.is_empty(), "{FOLDER} does not match the .td files:\n{drift}run `cargo xtask outlines`");
    } else {
        derived::update(&folder, &files)?;
    }
    println!("{FOLDER} is up to date: {tables}");
    Ok(())
}

/// The dialects to outline: those of `mlir_opt`, but for builtin, which `mirlo-core` defines.
///
/// A dialect that has `.td` files and is not registered there must stay unknown to mirlo too, or mlir-opt could not
/// read the properties that mirlo writes for it.
pub(crate) fn dialects(mlir_opt: &Path) -> Result<Vec<String>> {
    let output = tool::output(Command::new(mlir_opt).arg("--show-dialects"))?;
    let (_, names) =
        output.split_once(':').with_context(|| format!("expected a list of dialects, found {output:?}"))?;
    Ok(names.split(',').map(str::trim).filter(|&name| name != "builtin").map(str::to_owned).collect())
}

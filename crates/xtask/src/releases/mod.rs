//! `cargo xtask releases`: remakes `crates/mirlo-dialects/releases/`.
//!
//! The format of the tables is described beside their reader, in `crates/mirlo-bytecode/src/releases/table.rs`.

mod bindings;
mod kinds;
mod records;
mod tables;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::{derived, outlines, workspace_root};

const FOLDER: &str = "crates/mirlo-dialects/releases";
/// The release that mirlo's own definitions are of.
const OWN: u32 = 22;

/// The flags of `cargo xtask releases`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if the committed tables differ from those derived
    #[arg(long)]
    check: bool,
    /// A release, and the folder that holds its .td files under mlir/
    #[arg(long, value_name = "RELEASE=FOLDER", value_parser = numbered, required = true)]
    include: Vec<(u32, PathBuf)>,
    /// A later release, and the folder that holds the generated Python bindings of its dialects
    #[arg(long, value_name = "RELEASE=FOLDER", value_parser = numbered)]
    bindings: Vec<(u32, PathBuf)>,
    /// The program that evaluates .td files
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen-22")]
    tblgen: PathBuf,
    /// The program whose dialects are outlined
    #[arg(long, value_name = "PROGRAM", default_value = "mlir-opt-22")]
    mlir_opt: PathBuf,
}

/// What one release declares, by dialect and name. Attributes start with `#`, types with `!` and enums with `%`.
#[derive(Clone, Default)]
struct Release {
    entries: BTreeMap<(String, String), Entry>,
    /// The kind of each named constraint on attributes.
    kinds: BTreeMap<String, String>,
}

/// An op, attribute, type or enum in one release.
#[derive(Clone, Default)]
struct Entry {
    /// An op's operands, results and regions.
    values: String,
    /// Its properties, parameters or cases.
    members: Vec<Member>,
    /// The file that declares an op, or the C++ name of an enum.
    origin: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// Attributes are stored first, by name, and other members in their order.
    position: usize,
    name: String,
    is_optional: bool,
    kind: String,
    /// `= value` or `else value`.
    default: Option<String>,
}

/// Derives the tables, then writes or checks them.
pub(crate) fn run(args: &Args) -> Result<()> {
    let mut releases = BTreeMap::new();
    for (number, include) in &args.include {
        releases.insert(*number, records::release(&args.tblgen, include).with_context(|| format!("in {number}"))?);
    }
    for (number, folder) in BTreeMap::from_iter(args.bindings.iter().cloned()) {
        let (_, before) = releases.range(..number).next_back().context("bindings need an earlier release")?;
        releases.insert(number, bindings::release(before, &folder)?);
    }

    // As for the outlines: what mlir-opt does not register stays unknown.
    let mut registered = outlines::dialects(&args.mlir_opt)?;
    registered.push("builtin".to_owned());
    let own = releases.get(&OWN).with_context(|| format!("the files of {OWN} are missing"))?.entries.keys();
    let unknown: Vec<_> = own.map(|(dialect, _)| dialect.clone()).filter(|it| !registered.contains(it)).collect();
    releases.values_mut().for_each(|release| release.entries.retain(|(dialect, _), _| !unknown.contains(dialect)));

    let (folder, files) = (workspace_root().join(FOLDER), tables::files(&releases));
    if args.check {
        let drift = derived::drift(&folder, &files)?;
        ensure!(drift.is_empty(), "{FOLDER} does not match the releases:\n{drift}run `cargo xtask releases`");
    } else {
        derived::update(&folder, &files)?;
    }
    println!("{FOLDER} is up to date: {} dialects in {} releases", files.len() - 1, releases.len());
    Ok(())
}

fn numbered(argument: &str) -> Result<(u32, PathBuf)> {
    let (number, folder) = argument.split_once('=').context("expected RELEASE=FOLDER")?;
    Ok((number.parse()?, folder.into()))
}

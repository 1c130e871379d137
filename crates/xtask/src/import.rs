//! `cargo xtask import`: imports upstream's dialects from the installed `.td` files, and compares with mlir-opt.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use mirlo::bytecode::WriteOptions;
use mirlo::registry::Knowledge;
use mirlo::tablegen::{Import, ImportOptions, OmissionKind};
use mirlo::text::PrintOptions;
use mirlo::{Module, OpenOptions, Registry};

use crate::tablegen::{self, Installed, Records};
use crate::{tool, workspace_root};

/// Has `DIALECT.mlir` for each dialect that is compared.
const SAMPLES: &str = "tests/tablegen/upstream";
/// What follows this in a sample needs C++ to be printed as mlir-opt prints it.
const DIVIDER: &str = "// -----";

/// Imports and loads each dialect that mirlo does not define, and compares those that have a sample.
pub(crate) fn run(args: &Installed) -> Result<()> {
    let (samples, mut compared) = (workspace_root().join(SAMPLES), 0);
    for file in tablegen::roots(&args.include, &args.include.join("mlir/Dialect"))? {
        let json = tablegen::json(&args.tblgen, &args.include, &file)?;
        let records = Records::parse(json.as_bytes())?;
        if records.instances("Op").next().is_none() {
            continue;
        }
        let import = ImportOptions::new().file_name(file.as_os_str().as_encoded_bytes()).import(&json)?;
        let (name, mut registry) = (import.name(), Registry::clone(&mirlo::default_registry()));
        if registry.knowledge(name) == Knowledge::Defined {
            continue;
        }
        registry.add(mirlo::define::load(&registry, import.definition()).with_context(|| file.display().to_string())?);
        let (ops, formatted) = (records.instances("Op").count(), formatted_ops(&records, &import));
        let file_name = file.file_name().unwrap_or_default().display();
        println!("{name} from {file_name}: {ops} ops, {} with custom syntax", formatted.len());

        let sample = samples.join(format!("{name}.mlir"));
        if sample.exists() {
            let options = OpenOptions::new().registry(registry.into());
            compare(args, &options, &sample, &formatted).with_context(|| format!("in {}", sample.display()))?;
            println!("  agrees with {} on all of those, in text and in bytecode", args.mlir_opt.display());
            compared += 1;
        }
    }
    ensure!(compared == fs::read_dir(&samples)?.count(), "{SAMPLES} has a sample whose dialect was not found");
    Ok(())
}

/// The ops whose format was carried over.
fn formatted_ops(records: &Records, import: &Import) -> Vec<String> {
    let losses = import.omissions().iter().filter(|it| it.kind() <= OmissionKind::Syntax && it.field().is_none());
    let declarative = records.instances("Op").filter(|op| op.text("assemblyFormat").is_some());
    let names = declarative.filter_map(|op| Some(format!("{}.{}", import.name(), op.text("opName")?)));
    names.filter(|name| losses.clone().all(|loss| loss.owner() != name)).collect()
}

fn compare(args: &Installed, options: &OpenOptions, sample: &Path, formatted: &[String]) -> Result<()> {
    let scratch = tempfile::NamedTempFile::new()?;
    let mlir_opt = |input: &[u8], flags: &[&str]| {
        fs::write(&scratch, input)?;
        tool::output(Command::new(&args.mlir_opt).arg(scratch.path()).args(flags))
    };
    let mut untried = formatted.to_vec();
    for (index, text) in fs::read_to_string(sample)?.split(DIVIDER).enumerate() {
        let module = options.parse(text)?;
        untried.retain(|name| module.walk().all(|op| op.name() != name.as_str()));
        let [custom, generic] = [&[][..], &["--mlir-print-op-generic"]].map(|flags| mlir_opt(text.as_bytes(), flags));
        let (custom, generic, printed) = (custom?, generic?, print(&module, PrintOptions::new())?);
        if index == 0 {
            same("the text", &printed, &custom)?;
            same("mlir-opt's text, read by mirlo", &print(&options.parse(&custom)?, PrintOptions::new())?, &custom)?;
        }
        same("the generic text", &print(&module, PrintOptions::new().generic(true))?, &generic)?;
        same("mirlo's text, read by mlir-opt", &mlir_opt(printed.as_bytes(), &[])?, &custom)?;

        let mut bytecode = Vec::new();
        module.write_bytecode(&WriteOptions::new(), &mut bytecode)?;
        same("mirlo's bytecode, read by mlir-opt", &mlir_opt(&bytecode, &[])?, &custom)?;
        let theirs = tempfile::NamedTempFile::new()?;
        mlir_opt(text.as_bytes(), &["--emit-bytecode", "-o", &theirs.path().to_string_lossy()])?;
        same("mlir-opt's bytecode, read by mirlo", &print(&options.open(&theirs)?, PrintOptions::new())?, &printed)?;
    }
    ensure!(untried.is_empty(), "these ops are missing: {}", untried.join(", "));
    Ok(())
}

fn print(module: &Module, options: PrintOptions) -> Result<String> {
    let mut text = Vec::new();
    module.write_text(&options, &mut text)?;
    Ok(String::from_utf8(text)?)
}

fn same(what: &str, found: &str, expected: &str) -> Result<()> {
    let [found, expected] = [found, expected].map(|text| text.trim_end().lines().chain(["the end"]));
    match found.zip(expected).find(|(found, expected)| found != expected) {
        Some((found, expected)) => anyhow::bail!("{what} differs\n   found {found}\nexpected {expected}"),
        None => Ok(()),
    }
}

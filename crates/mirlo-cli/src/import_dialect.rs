//! `mirlo import-dialect`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use clap::builder::Styles;
use mirlo::Error;
use mirlo::tablegen::{Import, ImportOptions, OmissionKind};

use crate::streams::{self, Output};
use crate::{help, style};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("Import what 'llvm-tblgen --dump-json -I include TosaOps.td -o tosa.json' wrote", "import-dialect tosa.json -o tosa.dialect"),
    ("Use the definition", "opt --dialect tosa.dialect model.mlir"),
], "What is not carried over is listed on standard error, and in comments of the definition."))]
pub(crate) struct ImportDialect {
    /// What `llvm-tblgen --dump-json` printed for the dialect's ops; `-` is standard input
    json: PathBuf,
    /// The definition to write; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The dialect to import, if the input has the ops of several
    #[arg(long)]
    name: Option<String>,
    /// Do not list on standard error what is not carried over
    #[arg(short, long)]
    quiet: bool,
}

impl ImportDialect {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let mut output = Output::create_sparing(&self.output, [&self.json])?;
        let (json, _) = streams::read(&self.json)?;
        let options = ImportOptions::new().file_name(streams::name(&self.json).as_os_str().as_encoded_bytes());
        let import = self.name.iter().fold(options, ImportOptions::dialect).import(&*json)?;
        output.write_str(import.definition())?;
        output.finish()?;
        if !self.quiet {
            // The definition has the same list, so nothing is lost if this fails.
            _ = anstream::stderr().write_all(report(&import).as_bytes());
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Each thing that is left out once, under its consequence and above all that lack it.
fn report(import: &Import) -> String {
    const WIDTH: usize = 100;
    let mut groups = BTreeMap::<OmissionKind, BTreeMap<&str, Vec<&str>>>::new();
    for omission in import.omissions() {
        groups.entry(omission.kind()).or_default().entry(omission.what()).or_default().push(omission.owner());
    }
    let mut lines = Vec::new();
    for (kind, omissions) in groups {
        lines.push(style::paint(*Styles::styled().get_header(), heading(kind)));
        for (what, mut owners) in omissions {
            owners.dedup();
            lines.extend([format!("  {what}"), "     ".to_owned()]);
            for owner in owners {
                match lines.last_mut() {
                    Some(line) if line.len() + owner.len() < WIDTH => line.extend([" ", owner]),
                    _ => lines.push(format!("      {owner}")),
                }
            }
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn heading(kind: OmissionKind) -> &'static str {
    match kind {
        OmissionKind::Op => "Ops that are not carried over:",
        OmissionKind::Syntax => "Syntax that is not carried over:",
        OmissionKind::Storage => "Defaults and encodings that are not carried over:",
        OmissionKind::Constraint => "Constraints that are not carried over:",
        _ => "C++ hooks that are not carried over:",
    }
}

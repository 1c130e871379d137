//! `mirlo inspect`.

mod json;
mod table;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::export::Export;
use mirlo::registry::Knowledge;
use mirlo::{Error, Escaped, ResourceValue, Summary, Visibility};

use crate::flags::Dialects;
use crate::progress::Progress;
use crate::{help, streams};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("See what a file is, why it is so big, and who can read it", "inspect model.jaxexport"),
    ("List every function, op and constant", "inspect model.mlirbc --all"),
    ("Get the oldest version of StableHLO that can hold a model", "inspect model.mlirbc --json | jq -r .needs.version"),
], ""))]
pub(crate) struct Inspect {
    /// The input, whose format is told by content; `-` is standard input
    file: PathBuf,
    /// Shorten no table and no line
    #[arg(short, long)]
    all: bool,
    /// Print everything, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dialects: Dialects,
}

impl Inspect {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let (input, options) = streams::read(&self.file)?;
        let options = options.registry(self.dialects.registry()?);
        let summary = Progress::during("reading", || Summary::read(input, &options))?;
        if self.json {
            streams::print(&format!("{:#}\n", json::of(&summary)))?;
        } else {
            let show = if self.all { table::Table::whole } else { table::Table::shortened };
            let tables = String::from_iter(text::tables(&summary).into_iter().map(show));
            streams::print_styled(&format!("{}\n{tables}", text::headline(&summary)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn escaped(bytes: &[u8]) -> String {
    Escaped(bytes).to_string()
}

fn strings(all: &[impl ToString]) -> Vec<String> {
    all.iter().map(ToString::to_string).collect()
}

fn platforms(export: &Export) -> Vec<String> {
    export.platforms().map(escaped).collect()
}

/// The kind of a resource, its size and its alignment.
fn contents(value: &ResourceValue) -> (&'static str, Option<u64>, Option<u32>) {
    match value {
        ResourceValue::Blob { data, alignment } => ("blob", Some(data.len() as u64), Some(*alignment)),
        ResourceValue::String(string) => ("string", Some(string.len() as u64), None),
        ResourceValue::Bool(_) => ("bool", None, None),
        _ => ("declaration", None, None),
    }
}

fn depth(knowledge: Knowledge) -> &'static str {
    match knowledge {
        Knowledge::Defined => "defined",
        Knowledge::Outlined => "outlined",
        _ => "unknown",
    }
}

fn visibility(visibility: Visibility) -> &'static str {
    match visibility {
        Visibility::Private => "private",
        Visibility::Nested => "nested",
        _ => "public",
    }
}

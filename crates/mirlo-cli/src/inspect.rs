//! `mirlo inspect`.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::registry::Knowledge;
use mirlo::{Error, Escaped, Format, ResourceSummary, ResourceValue, Summary};
use serde_json::{Value, json};

use crate::streams;

#[derive(Args)]
pub(crate) struct Inspect {
    /// Text or bytecode, told by content; `-` is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let (input, options) = streams::read(&self.file)?;
        let summary = Summary::read(input, &options)?;
        let text = if self.json { format!("{:#}\n", as_json(&summary)) } else { as_tables(&summary) };
        streams::print(&text).map(|()| ExitCode::SUCCESS)
    }
}

fn as_json(summary: &Summary) -> Value {
    let (format, version, producer) = identity(&summary.format);
    let resource = |resource: &ResourceSummary| {
        let (kind, size, alignment) = contents(&resource.value);
        let ResourceSummary { owner, is_external, key, .. } = resource;
        json!({
            "owner": owner, "external": is_external, "key": key,
            "kind": kind, "size": size, "alignment": alignment,
        })
    };
    json!({
        "format": format,
        "version": version,
        "producer": producer,
        "size": summary.size,
        "sections": Value::from_iter(summary.sections.iter().map(|section| (&section.name, section.size))),
        "dialects": Value::from_iter(summary.dialects.iter().map(|dialect| (&dialect.name, depth(dialect.knowledge)))),
        "ops": summary.ops,
        "resources": Value::from_iter(summary.resources.iter().map(resource)),
    })
}

fn as_tables(summary: &Summary) -> String {
    let (format, version, producer) = identity(&summary.format);
    let origin = version.zip(producer).map(|(version, producer)| format!(", version {version}, written by {producer}"));
    let mut ops = Vec::from_iter(&summary.ops);
    ops.sort_by_key(|&(_, count)| Reverse(count));
    let resources = summary.resources.iter().map(|resource| {
        let (kind, size, _) = contents(&resource.value);
        let size = size.map(|size| format!(" of {size} bytes")).unwrap_or_default();
        (format!("{}: {}", resource.owner, resource.key), format!("{kind}{size}"))
    });
    [
        format!("MLIR {format}{}, {} bytes\n", origin.unwrap_or_default(), summary.size),
        table("bytes by section", summary.sections.iter().map(|section| (&section.name, section.size))),
        table("dialects", summary.dialects.iter().map(|dialect| (&dialect.name, depth(dialect.knowledge)))),
        table(&format!("ops ({})", summary.ops.values().sum::<u64>()), ops.into_iter()),
        table("resources", resources),
    ]
    .concat()
}

/// Two columns under a title, with numbers flush right. It is nothing at all without rows.
fn table(title: &str, rows: impl Iterator<Item = (impl ToString, impl ToString)>) -> String {
    /// One very long name should not push all the values off the screen.
    const WIDEST: usize = 60;
    let rows: Vec<_> = rows.map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let Some(width) = rows.iter().map(|(name, _)| name.chars().count().min(WIDEST)).max() else { return String::new() };
    let numbers = rows.iter().map(|(_, value)| value).filter(|value| value.parse::<u64>().is_ok());
    let digits = numbers.map(String::len).max().unwrap_or(0);
    let lines = rows.iter().map(|(name, value)| format!("  {name:width$}  {value:>digits$}\n"));
    format!("\n{title}\n{}", String::from_iter(lines))
}

/// The name of a format, its version and its producer.
fn identity(format: &Format) -> (&'static str, Option<u32>, Option<String>) {
    match format {
        Format::Text => ("text", None, None),
        Format::Bytecode(header) => ("bytecode", Some(header.version()), Some(Escaped(header.producer()).to_string())),
        _ => ("other", None, None),
    }
}

/// The kind of a resource, its size and its alignment.
fn contents(value: &ResourceValue) -> (&'static str, Option<usize>, Option<u32>) {
    match value {
        ResourceValue::Blob { data, alignment } => ("blob", Some(data.len()), Some(*alignment)),
        ResourceValue::String(string) => ("string", Some(string.len()), None),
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

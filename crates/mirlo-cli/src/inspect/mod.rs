//! `mirlo inspect`.

mod spirv;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::artifact::Header;
use mirlo::export::Export;
use mirlo::registry::Knowledge;
use mirlo::{Error, Escaped, Format, ResourceSummary, ResourceValue, Summary};
use serde_json::{Value, json};

use crate::{help, streams};

#[derive(Args)]
#[command(after_help = help::examples(&[("See what a file is", "inspect model.jaxexport")], ""))]
pub(crate) struct Inspect {
    /// The input, whose format is told by content; `-` is standard input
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
        streams::print_styled(&text).map(|()| ExitCode::SUCCESS)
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
    let mut all = json!({
        "format": format,
        "version": version,
        "producer": producer,
        "size": summary.size,
        "sections": Value::from_iter(summary.sections.iter().map(|section| (&section.name, section.size))),
        "dialects": Value::from_iter(summary.dialects.iter().map(|dialect| (&dialect.name, depth(dialect.knowledge)))),
        "ops": summary.ops,
        "resources": Value::from_iter(summary.resources.iter().map(resource)),
    });
    if let Format::Export(export) = &summary.format {
        all["function"] = Escaped(export.function_name()).to_string().into();
        all["platforms"] = platforms(export).into();
        all["gradients"] = export.gradient_count().into();
    }
    if let Some(header) = summary.format.artifact_header() {
        all["stablehlo"] = header.version().map(|version| version.to_string()).into();
    }
    if let Some(spirv) = &summary.spirv {
        all["spirv"] = spirv::as_json(spirv);
    }
    all
}

fn as_tables(summary: &Summary) -> String {
    let mut ops = Vec::from_iter(&summary.ops);
    ops.sort_by_key(|&(_, count)| Reverse(count));
    let resources = summary.resources.iter().map(|resource| {
        let (kind, size, _) = contents(&resource.value);
        let size = size.map(|size| format!(" of {size} bytes")).unwrap_or_default();
        (format!("{}: {}", resource.owner, resource.key), format!("{kind}{size}"))
    });
    [
        format!("{}, {} bytes\n", headline(&summary.format), summary.size),
        table("export", export_rows(&summary.format).into_iter()),
        summary.spirv.as_ref().map(spirv::as_tables).unwrap_or_default(),
        table("bytes by section", summary.sections.iter().map(|section| (&section.name, section.size))),
        table("dialects", summary.dialects.iter().map(|dialect| (&dialect.name, depth(dialect.knowledge)))),
        table(&format!("ops ({})", summary.ops.values().sum::<u64>()), ops.into_iter()),
        table("resources", resources),
    ]
    .concat()
}

fn headline(format: &Format) -> String {
    let (name, version, producer) = identity(format);
    let origin = match (format.artifact_header().and_then(Header::version), version.zip(producer)) {
        (Some(stablehlo), _) => format!(", StableHLO {stablehlo}"),
        (None, Some((version, producer))) => format!(", version {version}, written by {producer}"),
        (None, None) => String::new(),
    };
    match format {
        Format::Artifact(_) => format!("portable artifact{origin}"),
        Format::Export(_) => format!("jax.export file{origin}"),
        Format::Spirv => "SPIR-V".to_owned(),
        _ => format!("MLIR {name}{origin}"),
    }
}

fn export_rows(format: &Format) -> Vec<(&'static str, String)> {
    let Format::Export(export) = format else { return Vec::new() };
    vec![
        ("function", Escaped(export.function_name()).to_string()),
        ("platforms", platforms(export).join(", ")),
        ("gradients", export.gradient_count().to_string()),
    ]
}

fn platforms(export: &Export) -> Vec<String> {
    export.platforms().map(|platform| Escaped(platform).to_string()).collect()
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
    format!("\n{}\n{}", crate::style::paint(crate::style::HEADING, title), String::from_iter(lines))
}

/// The name of a format, and the version and the producer of the bytecode in it.
fn identity(format: &Format) -> (&'static str, Option<u32>, Option<String>) {
    let name = match format {
        Format::Text => "text",
        Format::Bytecode(_) => "bytecode",
        Format::Artifact(_) => "artifact",
        Format::Export(_) => "jax.export",
        Format::Spirv => "spirv",
        _ => "other",
    };
    let header = format.bytecode_header();
    (name, header.map(|it| it.version()), header.map(|it| Escaped(it.producer()).to_string()))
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

//! A summary for people.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indicatif::HumanBytes;
use mirlo::artifact::{Header, Needs};
use mirlo::summary::{DescriptorSummary, KernelSummary, SpirvSummary};
use mirlo::{Format, Summary, Visibility};

use super::table::{Cell, Table};
use super::{contents, depth, escaped, platforms, strings, visibility};
use crate::style::{ERROR, paint};

pub(super) fn headline(summary: &Summary) -> String {
    let stablehlo = summary.format.artifact_header().and_then(Header::version);
    let stablehlo = stablehlo.map(|version| format!(", StableHLO {version}")).unwrap_or_default();
    let format = match &summary.format {
        Format::Bytecode(header) => format!("MLIR bytecode, written by {}", escaped(header.producer())),
        Format::Artifact(_) => format!("portable artifact{stablehlo}"),
        Format::Export(_) => format!("jax.export file{stablehlo}"),
        Format::Spirv => "SPIR-V".to_owned(),
        _ => "MLIR text".to_owned(),
    };
    let problem = summary.problem.as_ref().map(|problem| format!("\n{} {problem}", paint(ERROR, "problem:")));
    format!("{format}, {}{}", HumanBytes(summary.size), problem.unwrap_or_default())
}

pub(super) fn tables(summary: &Summary) -> Vec<Table> {
    let mut tables = vec![versions(summary)];
    if let Format::Export(export) = &summary.format {
        let rows = [
            ("function", escaped(export.function_name())),
            ("platforms", platforms(export).join(", ")),
            ("gradients", export.gradient_count().to_string()),
        ];
        tables.push(facts("export", rows));
    }
    tables.extend(summary.spirv.iter().flat_map(spirv));
    let sections = summary.sections.iter().map(|section| {
        let share = format!("{:.0}%", 100.0 * section.size as f64 / summary.size as f64);
        [words(&section.name), size(section.size), Cell::Number(share)]
    });
    let undecoded = summary
        .undecoded
        .iter()
        .map(|group| [words(escaped(&group.owner)), words(group.kind), number(group.count), size(group.size)]);
    tables.extend([
        functions(summary),
        counts("ops", &summary.ops),
        dialects(summary),
        Table::new("bytes by section", sections),
        constants(summary),
        resources(summary),
        counts("custom calls", &summary.custom_calls),
        Table::new(format!("kernels ({})", summary.kernels.len()), summary.kernels.iter().map(kernel)),
        Table::new("not decoded", undecoded),
    ]);
    tables
}

fn versions(summary: &Summary) -> Table {
    let mut rows = Vec::new();
    if let Some(header) = summary.format.bytecode_header() {
        let release = if header.version() == 0 { 16 } else { 17 };
        rows.push(("bytecode", format!("{}, known since MLIR {release}", header.version())));
    }
    if let Format::Export(export) = &summary.format {
        rows.push(("JAX", export.jax_version().map(escaped).unwrap_or_default()));
        rows.push(("calling convention", export.calling_convention().to_string()));
    }
    rows.extend(summary.needs.as_ref().map(|needs| {
        ("oldest StableHLO", needs.as_ref().map_or_else(|problem| format!("none: {problem}"), oldest_version))
    }));
    if let Some(module) = &summary.spirv {
        rows.push(("SPIR-V", strings(module.version.as_slice()).concat()));
        rows.push(("generator", strings(module.generator.as_slice()).concat()));
    }
    facts("versions", rows)
}

fn oldest_version(Needs { version, culprit, version_with_locations, other_dialects, .. }: &Needs) -> String {
    let remarks = [
        culprit.as_ref().map(|culprit| format!(", for {culprit}")),
        (version_with_locations > version).then(|| format!("; {version_with_locations} with its locations")),
        other_dialects.then(|| "; it has other dialects too".to_owned()),
    ];
    format!("{version}{}", String::from_iter(remarks.into_iter().flatten()))
}

fn spirv(module: &SpirvSummary) -> [Table; 3] {
    let needs =
        [("capabilities", strings(&module.capabilities).join(", ")), ("extensions", module.extensions.join(", "))];
    let descriptors =
        module.descriptors.iter().map(|DescriptorSummary { binding, name, storage_class, holds, .. }| {
            let place = format!("set {}, binding {}", binding.set, binding.binding);
            [words(place), words(name.as_deref().unwrap_or_default()), words(format!("{holds} in {storage_class}"))]
        });
    [
        facts("requires", needs),
        Table::new("entry points", module.entry_points.iter().map(|point| [words(&point.name), words(point.model)])),
        Table::new("descriptors", descriptors),
    ]
}

/// The public ones come first.
fn functions(summary: &Summary) -> Table {
    let mut functions = Vec::from_iter(&summary.functions);
    functions.sort_by_key(|function| function.visibility != Visibility::Public);
    let rows = functions.iter().map(|function| {
        let body = Cell::Number(if function.ops == 0 { "declared".to_owned() } else { counted(function.ops, "op") });
        [words(&function.name), words(visibility(function.visibility)), body, words(&function.signature)]
    });
    Table::new(format!("functions ({})", functions.len()), rows)
}

fn counts(title: &str, counts: &BTreeMap<String, u64>) -> Table {
    let mut rows = Vec::from_iter(counts);
    rows.sort_by_key(|&(_, count)| Reverse(count));
    let title = format!("{title} ({})", counts.values().sum::<u64>());
    Table::new(title, rows.into_iter().map(|(name, &count)| [words(name), number(count)]))
}

fn dialects(summary: &Summary) -> Table {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    summary.dialects.iter().for_each(|it| groups.entry(depth(it.knowledge)).or_default().push(&*it.name));
    facts("dialects", groups.into_iter().map(|(depth, names)| (depth, names.join(", "))))
}

fn constants(summary: &Summary) -> Table {
    let total = summary.constants.iter().fold(0, |sum, constant| constant.size.saturating_add(sum));
    let rows = summary.constants.iter().map(|it| [words(&it.name), size(it.size), words(&it.ty)]);
    Table::new(format!("constants ({}, {})", summary.constants.len(), HumanBytes(total)), rows)
}

/// The largest come first.
fn resources(summary: &Summary) -> Table {
    let mut resources = Vec::from_iter(summary.resources.iter().map(|resource| (resource, contents(&resource.value))));
    resources.sort_by_key(|&(_, (_, bytes, _))| Reverse(bytes));
    let rows = resources.into_iter().map(|(resource, (kind, bytes, _))| {
        [words(&resource.key), bytes.map_or_else(|| words(""), size), words(format!("{kind} of {}", resource.owner))]
    });
    Table::new(format!("resources ({})", summary.resources.len()), rows)
}

fn kernel(kernel: &KernelSummary) -> [Cell; 5] {
    let remarks = [
        kernel.version.map(|version| format!("version {version}")),
        kernel.producer.as_ref().map(|producer| format!("written by {producer}")),
        kernel.problem.as_ref().map(|problem| format!("unreadable: {problem}")),
    ];
    let (name, calls) = (kernel.name.as_deref().unwrap_or("(unnamed)"), counted(kernel.calls, "call"));
    let remarks = Vec::from_iter(remarks.into_iter().flatten()).join(", ");
    [words(name), words(&kernel.target), Cell::Number(calls), size(kernel.size), words(remarks)]
}

/// Those without a value are left out.
fn facts(title: &str, rows: impl IntoIterator<Item = (&'static str, String)>) -> Table {
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    Table::new(title, rows.map(|(name, value)| [words(name), words(value)]))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn words(text: impl ToString) -> Cell {
    Cell::Words(text.to_string())
}

fn number(count: u64) -> Cell {
    Cell::Number(count.to_string())
}

fn size(bytes: u64) -> Cell {
    Cell::Number(HumanBytes(bytes).to_string())
}

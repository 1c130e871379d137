//! A summary as JSON.

use mirlo::artifact::Needs;
use mirlo::summary::{ResourceSummary, SpirvSummary};
use mirlo::{Format, Summary};
use serde_json::{Value, json};

use super::{contents, depth, escaped, platforms, strings, visibility};

pub(super) fn of(summary: &Summary) -> Value {
    let header = summary.format.bytecode_header();
    let mut all = json!({
        "format": match summary.format {
            Format::Text => "text",
            Format::Bytecode(_) => "bytecode",
            Format::Artifact(_) => "artifact",
            Format::Export(_) => "jax.export",
            Format::Spirv => "spirv",
            _ => "other",
        },
        "version": header.map(|header| header.version()),
        "producer": header.map(|header| escaped(header.producer())),
        "size": summary.size,
        "problem": summary.problem,
        "sections": Value::from_iter(summary.sections.iter().map(|section| (&section.name, section.size))),
        "dialects": Value::from_iter(summary.dialects.iter().map(|dialect| (&dialect.name, depth(dialect.knowledge)))),
        "ops": summary.ops,
        "functions": list(&summary.functions, |function| json!({
            "name": function.name, "signature": function.signature,
            "visibility": visibility(function.visibility), "ops": function.ops,
        })),
        "constants": list(&summary.constants, |constant| json!({
            "name": constant.name, "type": constant.ty, "size": constant.size, "resource": constant.is_resource,
        })),
        "resources": list(&summary.resources, resource),
        "undecoded": list(&summary.undecoded, |group| json!({
            "kind": group.kind.to_string(), "owner": escaped(&group.owner),
            "count": group.count, "size": group.size, "reason": group.reason,
        })),
        "custom_calls": summary.custom_calls,
        "kernels": list(&summary.kernels, |kernel| json!({
            "name": kernel.name, "target": kernel.target, "calls": kernel.calls, "size": kernel.size,
            "version": kernel.version, "producer": kernel.producer, "problem": kernel.problem,
        })),
    });
    if let Format::Export(export) = &summary.format {
        all["function"] = escaped(export.function_name()).into();
        all["platforms"] = platforms(export).into();
        all["gradients"] = export.gradient_count().into();
        all["jax"] = export.jax_version().map(escaped).into();
        all["calling_convention"] = export.calling_convention().into();
    }
    if let Some(header) = summary.format.artifact_header() {
        all["stablehlo"] = header.version().map(|version| version.to_string()).into();
    }
    if let Some(found) = &summary.needs {
        all["needs"] = found.as_ref().map_or_else(|problem| json!({"version": null, "problem": problem}), needs);
    }
    if let Some(module) = &summary.spirv {
        all["spirv"] = spirv(module);
    }
    all
}

fn list<T>(all: &[T], each: impl Fn(&T) -> Value) -> Value {
    all.iter().map(each).collect()
}

fn resource(ResourceSummary { owner, is_external, key, value, .. }: &ResourceSummary) -> Value {
    let (kind, size, alignment) = contents(value);
    json!({"owner": owner, "external": is_external, "key": key, "kind": kind, "size": size, "alignment": alignment})
}

fn needs(needs: &Needs) -> Value {
    json!({
        "version": needs.version.to_string(),
        "because": needs.culprit,
        "version_with_locations": needs.version_with_locations.to_string(),
        "other_dialects": needs.other_dialects,
    })
}

fn spirv(module: &SpirvSummary) -> Value {
    json!({
        "version": module.version.map(|version| version.to_string()),
        "generator": module.generator.map(|it| json!({"tool": it.tool(), "name": it.name(), "version": it.version()})),
        "capabilities": strings(&module.capabilities),
        "extensions": module.extensions,
        "entry_points": list(&module.entry_points, |point| json!({"name": point.name, "model": point.model.to_string()})),
        "descriptors": list(&module.descriptors, |descriptor| json!({
            "set": descriptor.binding.set, "binding": descriptor.binding.binding, "name": descriptor.name,
            "storage_class": descriptor.storage_class.to_string(), "holds": descriptor.holds,
        })),
    })
}

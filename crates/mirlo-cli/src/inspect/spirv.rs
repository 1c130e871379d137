//! What `mirlo inspect` says of a module of SPIR-V.

use mirlo::{DescriptorSummary, SpirvSummary};
use serde_json::{Value, json};

use super::table;

fn strings(all: &[impl ToString]) -> Vec<String> {
    all.iter().map(ToString::to_string).collect()
}

pub(super) fn as_json(module: &SpirvSummary) -> Value {
    let descriptor = |own: &DescriptorSummary| {
        json!({
            "set": own.binding.set, "binding": own.binding.binding, "name": own.name,
            "storage_class": own.storage_class.to_string(), "holds": own.holds,
        })
    };
    json!({
        "version": module.version.map(|version| version.to_string()),
        "generator": module.generator.map(|own| json!({"tool": own.tool(), "name": own.name(), "version": own.version()})),
        "capabilities": strings(&module.capabilities),
        "extensions": module.extensions,
        "entry_points": Value::from_iter(module.entry_points.iter().map(|(name, model)| json!({"name": name, "model": model.to_string()}))),
        "descriptors": Value::from_iter(module.descriptors.iter().map(descriptor)),
    })
}

pub(super) fn as_tables(module: &SpirvSummary) -> String {
    let facts = [
        ("version", strings(module.version.as_slice())),
        ("generator", strings(module.generator.as_slice())),
        ("capabilities", strings(&module.capabilities)),
        ("extensions", module.extensions.clone()),
    ];
    let facts = facts.into_iter().filter(|(_, all)| !all.is_empty()).map(|(name, all)| (name, all.join(", ")));
    let descriptors =
        module.descriptors.iter().map(|DescriptorSummary { binding, name, storage_class, holds, .. }| {
            let name = name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            (format!("set {}, binding {}", binding.set, binding.binding), format!("{name}{holds} in {storage_class}"))
        });
    [
        table("module", facts),
        table("entry points", module.entry_points.iter().cloned()),
        table("descriptors", descriptors),
    ]
    .concat()
}

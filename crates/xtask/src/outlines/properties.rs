//! The properties of an op, in the order and the encodings that bytecode gives them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::defaults;
use crate::tablegen::{Record, traits};

/// Each trait that adds an array of segment sizes, the name of that array, and the field whose values it counts.
pub(crate) const SEGMENTS: [(&str, &str, &str); 2] = [
    ("AttrSizedOperandSegments", "operandSegmentSizes", "arguments"),
    ("AttrSizedResultSegments", "resultSegmentSizes", "results"),
];

/// Describes each property of `op`: attributes and segment sizes by name, then native properties as declared.
pub(super) fn of(op: Record) -> Result<Vec<String>> {
    ensure!(!op.bit("useCustomPropertiesEncoding"), "its properties are encoded by hand-written C++");

    let mut sorted = BTreeMap::new();
    if op.record("opDialect").is_some_and(|dialect| dialect.bit("usePropertiesForAttributes")) {
        sorted.extend(declared(op, "arguments", "Attr").map(|(name, attr)| (name, attribute(name, attr))));
        for (_, name, field) in SEGMENTS.into_iter().filter(|(cause, ..)| traits::has(op, cause)) {
            sorted.insert(name, format!("{name}:segments({})", declared(op, field, "TypeConstraint").count()));
        }
    }
    let natives = declared(op, "arguments", "Property")
        .map(|(name, property)| native(name, property).with_context(|| format!("the encoding of {name} is unknown")));
    sorted.into_values().map(Ok).chain(natives).collect()
}

/// The arguments or results of `op` whose constraint is of `class`, looking through `Arg<..>` and `Res<..>`.
pub(crate) fn declared<'a>(op: Record<'a>, field: &str, class: &str) -> impl Iterator<Item = (&'a str, Record<'a>)> {
    op.dag(field)
        .map(|(name, record)| (name, record.constraint()))
        .filter(move |(_, constraint)| constraint.is_a(class))
}

fn attribute(name: &str, attr: Record) -> String {
    let (is_optional, default) = (attr.bit("isOptional"), attr.text("defaultValue"));
    match default.and_then(|default| defaults::attribute(attr, default)) {
        // Upstream stores a default only where the attribute is not declared optional as well.
        Some(value) if is_optional => format!("{name}? else {value}"),
        Some(value) => format!("{name}? = {value}"),
        None if is_optional || default.is_some() => format!("{name}?"),
        None => name.to_owned(),
    }
}

/// Describes a native property, unless it is of a kind that the tables have no word for.
pub(crate) fn native(name: &str, property: Record) -> Option<String> {
    // These two wrappers leave the encoding as it is.
    let is_wrapper = |record: &Record| record.is_a("DefaultValuedProp") || record.is_a("ConfinedProp");
    let base = property.chain("baseProperty").find(|record| !is_wrapper(record))?;

    let default = property.text("defaultValue");
    let (storage, value) = match base.text("storageType")? {
        "bool" if base.is_a("_cls_UnitProp") && default == Some("false") => {
            ("flag".to_owned(), Some("false".to_owned()))
        }
        "std::optional<int64_t>" if base.is_a("OptionalProp") && default == Some("std::nullopt") => {
            ("optional_varint(i64)".to_owned(), Some("[]".to_owned()))
        }
        _ if base.is_a("EnumProp") && !base.bit("storeInCustomAttribute") => {
            let info = base.record("enum")?;
            let value = default.and_then(|default| defaults::enum_integer(info, default));
            (format!("varint(i{})", info.int("bitwidth")?), value)
        }
        _ => return None,
    };
    Some(match value {
        Some(value) => format!("{name}:{storage} = {value}"),
        None => format!("{name}:{storage}"),
    })
}

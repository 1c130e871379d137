//! What sort of attribute a constraint takes, as far as that decides whether two releases store the same.

use crate::outlines::defaults;
use crate::tablegen::Record;
use crate::tablegen::cpp::unqualified;

/// The tables' word for each builtin C++ class.
const WORDS: [(&str, &str); 16] = [
    ("AffineMapAttr", "map"),
    ("ArrayAttr", "array"),
    ("BoolAttr", "bool"),
    ("DenseBoolArrayAttr", "dense(i1)"),
    ("DenseElementsAttr", "elements"),
    ("DenseI32ArrayAttr", "dense(i32)"),
    ("DenseI64ArrayAttr", "dense(i64)"),
    ("DenseIntElementsAttr", "elements"),
    ("DictionaryAttr", "dictionary"),
    ("ElementsAttr", "elements"),
    ("FlatSymbolRefAttr", "symbol"),
    ("FloatAttr", "float"),
    ("StringAttr", "string"),
    ("SymbolRefAttr", "symbol"),
    ("TypeAttr", "type"),
    ("UnitAttr", "unit"),
];

/// The kind of the constraint `attr`, and its enum if it is an integer that holds one.
pub(super) fn of(attr: Record) -> (String, Option<Record>) {
    if let Some(name) = defaults::definition_of(attr).and_then(dialect_attribute) {
        return (name, None);
    }
    let is_named = |name: &str| attr.chain("baseAttr").any(|attr| attr.name() == name);
    let kind = match unqualified(attr.text("storageType").unwrap_or_default()) {
        _ if let Some(info) = attr.chain("baseAttr").find(|attr| attr.is_enum()) => {
            let width = info.int("bitwidth").map(|width| format!("i{width}")).or_else(|| integer_type(info));
            let class = info.text("className").unwrap_or_default();
            return (format!("{}(%{class})", width.unwrap_or_default()), Some(info));
        }
        "IntegerAttr" => integer_type(attr).unwrap_or_else(|| "integer".to_owned()),
        "ArrayAttr" if is_named("I64ArrayAttr") => "array(i64)".to_owned(),
        "ArrayAttr" if is_named("I32ArrayAttr") => "array(i32)".to_owned(),
        class => WORDS.iter().find(|(known, _)| *known == class).map_or("any", |(_, word)| word).to_owned(),
    };
    (kind, None)
}

/// The text of a default that is a string or an empty list, which the outlines have no need of.
pub(super) fn plain_default(kind: &str, expression: &str) -> Option<String> {
    match (kind.strip_prefix("dense("), expression) {
        (Some(element), "{}") => Some(format!("array<{}>", element.strip_suffix(')')?)),
        (None, "{}") if kind.starts_with("array") => Some("[]".to_owned()),
        _ if kind == "string" && expression.starts_with('"') => Some(expression.to_owned()),
        _ => None,
    }
}

fn dialect_attribute(definition: Record) -> Option<String> {
    Some(format!("#{}.{}", definition.record("dialect")?.text("name")?, definition.text("mnemonic")?))
}

fn integer_type(attr: Record) -> Option<String> {
    defaults::integer_type(attr.chain("baseAttr").find_map(|attr| attr.record("valueType"))?)
}

//! Reads the traits and properties of one line. Whatever is malformed gives `None`.

use mirlo_core::Type;
use mirlo_core::registry::{OpDefinition, Property, Storage, Trait};

/// Reads `traits | properties`.
pub(super) fn definition(columns: &'static str) -> Option<OpDefinition> {
    let (traits, properties) = columns.split_once('|')?;
    let traits: Vec<_> = traits.split_ascii_whitespace().map(Trait::named).collect::<Option<_>>()?;
    let properties: Vec<_> = properties.trim().split_terminator("; ").map(property).collect::<Option<_>>()?;
    Some(OpDefinition::new(properties, traits))
}

fn property(text: &'static str) -> Option<Property> {
    let Some((head, default)) = text.split_once(' ') else { return layout(text) };
    match default.split_once(' ')? {
        ("=", value) => {
            let make =
                move |ir: &mut _| mirlo_text::parse_attr(ir, value).expect("an outline's default is an attribute");
            Some(layout(head)?.with_default(make))
        }
        ("else", _) => layout(head),
        _ => None,
    }
}

/// Reads a property that has no default.
fn layout(text: &str) -> Option<Property> {
    Some(match (text.split_once(':'), text.strip_suffix('?')) {
        (Some((name, kind)), _) => Property::new(name).stored_as(storage(kind)?),
        (None, Some(name)) => Property::new(name).optional(),
        (None, None) => Property::new(text),
    })
}

fn storage(text: &str) -> Option<Storage> {
    if text == "flag" {
        return Some(Storage::Unit);
    }
    match text.strip_suffix(')')?.split_once('(')? {
        ("segments", count) => count.parse().ok().map(Storage::SegmentSizes),
        ("varint", ty) => integer_type(ty).map(Storage::Integer),
        ("optional_varint", ty) => integer_type(ty).map(Storage::OptionalInteger),
        _ => None,
    }
}

/// One of the types that enums and integer defaults have.
fn integer_type(text: &str) -> Option<Type> {
    match text {
        "i8" => Some(Type::I8),
        "i16" => Some(Type::I16),
        "i32" => Some(Type::I32),
        "i64" => Some(Type::I64),
        _ => None,
    }
}

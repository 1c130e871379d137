//! Reads the traits and properties of one line. Whatever is malformed gives `None`.

use mirlo_core::registry::{OpDefinition, Property, Storage, Trait};

use super::literal::{Literal, integer_type};

const TRAITS: [(&str, Trait); 15] = [
    ("Terminator", Trait::Terminator),
    ("IsolatedFromAbove", Trait::IsolatedFromAbove),
    ("NoTerminator", Trait::NoTerminator),
    ("SingleBlock", Trait::SingleBlock),
    ("NoRegionArguments", Trait::NoRegionArguments),
    ("GraphRegions", Trait::GraphRegions),
    ("SymbolTable", Trait::SymbolTable),
    ("Symbol", Trait::Symbol),
    ("Commutative", Trait::Commutative),
    ("ConstantLike", Trait::ConstantLike),
    ("ReturnLike", Trait::ReturnLike),
    ("Elementwise", Trait::Elementwise),
    ("NoMemoryEffect", Trait::NoMemoryEffect),
    ("RecursiveMemoryEffects", Trait::RecursiveMemoryEffects),
    ("AlwaysSpeculatable", Trait::AlwaysSpeculatable),
];

/// Reads `traits | properties`.
pub(super) fn definition(columns: &'static str) -> Option<OpDefinition> {
    let (traits, properties) = columns.split_once('|')?;
    let traits: Vec<_> = traits.split_ascii_whitespace().map(op_trait).collect::<Option<_>>()?;
    let properties: Vec<_> = properties.trim().split_terminator("; ").map(property).collect::<Option<_>>()?;
    Some(OpDefinition::new(properties, traits))
}

fn op_trait(text: &str) -> Option<Trait> {
    TRAITS.iter().find(|(name, _)| *name == text).map(|&(_, found)| found)
}

fn property(text: &'static str) -> Option<Property> {
    let Some((head, default)) = text.split_once(' ') else { return layout(text) };
    match default.split_once(' ')? {
        ("=", value) => {
            let value = Literal::parse(value)?;
            Some(layout(head)?.with_default(move |ir| value.intern(ir)))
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

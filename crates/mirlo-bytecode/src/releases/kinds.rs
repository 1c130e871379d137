//! What the kind of a property says of its values and its storage.
//!
//! | kind | is |
//! |---|---|
//! | `i32`, `index`, ... | an integer of that type; with `(%Enum)`, a case of that enum |
//! | `array`, `array(i64)`, `array(%Enum)` | a list of anything, of such integers, or of cases |
//! | `dense(i32)` | an `array<i32>` |
//! | `bool`, `dictionary`, `elements`, `float`, `integer`, `map`, `string`, `symbol`, `type`, `unit` | such an attribute |
//! | `#dialect.name`, `any` | an attribute of that dialect, or any |
//! | `segments(3)`, `varint(i32)`, `flag`, `native` | as in an outline |
//! | `loose` | no property, but an attribute that hand-written code looks for in the dictionary |

use mirlo_core::registry::{Property, Storage};
use mirlo_core::{AttrKind, AttrRef, Type};

use super::Member;
use crate::format::segment_sizes;

impl Member {
    /// The kind's word, and what it has in parentheses.
    pub fn kind_parts(&self) -> (&'static str, Option<&'static str>) {
        self.kind
            .strip_suffix(')')
            .and_then(|kind| kind.split_once('('))
            .map_or((self.kind, None), |(a, b)| (a, Some(b)))
    }

    /// The integer type that a word of a kind names.
    pub fn integer_type(word: &str) -> Option<Type> {
        let types = [("i1", Type::I1), ("i8", Type::I8), ("i16", Type::I16), ("i32", Type::I32), ("i64", Type::I64)];
        types.into_iter().chain([("index", Type::INDEX)]).find(|(name, _)| *name == word).map(|(_, ty)| ty)
    }

    /// Whether `value` can be of this kind.
    pub fn fits(&self, value: AttrRef<'_>) -> bool {
        let is_integer = |value: AttrRef<'_>, word| {
            let has_type = |ty| value.ty().is_some_and(|found| found == ty);
            value.as_integer().is_some() && Self::integer_type(word).is_none_or(has_type)
        };
        match (self.kind_parts(), value.kind()) {
            _ if value.ir().undecoded(value.id()).is_some() => true,
            (("any" | "loose" | "native" | "flag" | "elements", _), _) => true,
            (("array", None), AttrKind::Array(_))
            | (("dictionary", _), AttrKind::Dictionary(_))
            | (("float", _), AttrKind::Float { .. })
            | (("map", _), AttrKind::AffineMap(_))
            | (("string", _), AttrKind::String { .. })
            | (("symbol", _), AttrKind::SymbolRef { .. })
            | (("type", _), AttrKind::Type(_))
            | (("unit", _), AttrKind::Unit) => true,
            (("array", Some(word)), _) => value.as_array().is_some_and(|mut all| all.all(|it| is_integer(it, word))),
            (("dense", Some(word)), AttrKind::DenseArray { element, .. }) => Self::integer_type(word) == Some(element),
            (("segments", Some(count)), _) => count.parse().is_ok_and(|count| segment_sizes(value, count).is_some()),
            (("bool", _), _) => value.as_bool().is_some(),
            (("varint", Some(word)), _) => is_integer(value, word),
            ((word, _), AttrKind::Dialect { .. }) => word.starts_with('#'),
            ((word, _), _) => word.starts_with(['i', 'u']) && word != "unit" && is_integer(value, word),
        }
    }

    /// How it is stored, unless it is loose.
    pub fn storage(&self) -> Option<Storage> {
        Some(match self.kind_parts() {
            ("loose", _) => return None,
            ("segments", Some(count)) => count.parse().map_or(Storage::Native, Storage::SegmentSizes),
            ("varint", Some(word)) => Self::integer_type(word).map_or(Storage::Native, Storage::Integer),
            ("flag", _) => Storage::Unit,
            ("native", _) => Storage::Native,
            _ => Storage::Attribute,
        })
    }

    /// Whether MLIR holds it as something else than an attribute, so that it cannot come from the dictionary.
    pub fn is_native(&self) -> bool {
        !matches!(self.storage(), None | Some(Storage::Attribute | Storage::SegmentSizes(_)))
    }

    pub(super) fn property(&self) -> Option<Property> {
        let property = Property::new(self.name).stored_as(self.storage()?);
        let property = if self.is_optional { property.optional() } else { property };
        let Some(text) = self.default.filter(|_| self.is_native()) else { return Some(property) };
        Some(property.with_default(move |ir| mirlo_text::parse_attr(ir, text).expect("a native default is a number")))
    }
}

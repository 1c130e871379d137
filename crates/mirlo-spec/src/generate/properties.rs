//! What a property or a parameter is in Rust.

use super::identifier;
use crate::ast::{Dialect, Presence, Property, PropertyKind};

/// The Rust types of a property.
pub(super) struct Typed {
    /// What a view with a borrow gives, and the function that makes it of the attribute.
    pub(super) borrowed: String,
    pub(super) read: String,
    /// What a view without a borrow gives, if that is not the same.
    pub(super) owned: Option<&'static str>,
    /// What a builder or a setter takes.
    pub(super) given: String,
    /// The variant of `Given` that takes it.
    wrap: &'static str,
    /// Whether a getter gives an `Option`.
    pub(super) is_optional: bool,
}

impl Typed {
    pub(super) fn of(dialect: &Dialect, property: &Property) -> Self {
        let path;
        let (borrowed, read, owned, given, wrap) = match property.kind {
            PropertyKind::Unit | PropertyKind::NativeFlag | PropertyKind::Bool => {
                ("bool", "flag", None, "bool", "Flag")
            }
            PropertyKind::Integer(_) => ("i64", "integer", None, "i64", "Integer"),
            PropertyKind::Float(_) => ("f64", "float", None, "f64", "Float"),
            PropertyKind::String | PropertyKind::SymbolName | PropertyKind::FlatSymbol => {
                ("rt::NameRef<'a>", "name", Some("rt::Name"), "&(impl AsRef<[u8]> + ?Sized)", "bytes")
            }
            PropertyKind::Type => ("rt::TypeRef<'a>", "ty", Some("rt::Type"), "rt::Type", "Type"),
            PropertyKind::Integers(_) | PropertyKind::IntegerArray(_) => {
                ("::std::vec::Vec<i64>", "integers", None, "&[i64]", "Integers")
            }
            PropertyKind::List(_) => ("::std::vec::Vec<rt::AttrRef<'a>>", "list", None, "&[rt::Attr]", "Attrs"),
            PropertyKind::Enum(index) => {
                let known = &dialect.enums[index];
                let is_own = known.dialect == dialect.name;
                path =
                    if is_own { known.name.clone() } else { format!("{}::{}", identifier(&known.dialect), known.name) };
                (&*path, "case", None, &*path, "case")
            }
            PropertyKind::Dialect(..) | PropertyKind::Other => {
                ("rt::AttrRef<'a>", "attr", Some("rt::Attr"), "rt::Attr", "Attr")
            }
        };
        // A default can stand in for an absent value only where that needs nothing to be interned.
        let is_optional = match property.presence {
            Presence::Optional => property.kind != PropertyKind::Unit,
            Presence::Required => false,
            Presence::Stored(_) | Presence::Implied(_) => owned.is_some(),
        };
        Self {
            borrowed: borrowed.to_owned(),
            read: format!("rt::read::{read}"),
            owned,
            given: given.to_owned(),
            wrap,
            is_optional,
        }
    }

    pub(super) fn optional(&self, ty: &str) -> String {
        if self.is_optional { format!("::std::option::Option<{ty}>") } else { ty.to_owned() }
    }

    /// The body of a getter, where `slot` is an expression for the property.
    pub(super) fn getter(&self, slot: &str) -> String {
        format!("{slot}.{}({})", if self.is_optional { "optional" } else { "required" }, self.read)
    }

    /// An expression for the `Given` of the variable `name`.
    pub(super) fn wrapped(&self, name: &str) -> String {
        format!("rt::Given::{}({name})", self.wrap)
    }
}

//! A value together with its declaration.

use mirlo_core::{Attr, AttrKind, AttrRef, Dictionary, OpRef, Payload};
use mirlo_spec::ast::{Kind, Literal, Member, Property};

use super::read;
use crate::groups::declaration_of;
use crate::schema::Schema;

/// A property or a parameter, which may be absent.
#[derive(Clone, Copy)]
#[expect(clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
pub struct Slot<'a> {
    /// Its declaration.
    pub property: &'a Property,
    /// Its value.
    pub attr: Option<AttrRef<'a>>,
}

/// One property of an op that has a schema.
#[inline]
pub fn property(op: OpRef<'_>, index: usize) -> Slot<'_> {
    let property = &declaration_of(op).properties[index];
    Slot { property, attr: op.property(&property.name) }
}

impl Slot<'_> {
    /// Reads a value that may be absent.
    #[inline]
    pub fn optional<T>(self, read: fn(Self) -> Option<T>) -> Option<T> {
        read(self)
    }

    /// Reads a value that verified IR has.
    #[inline]
    pub fn required<T>(self, read: fn(Self) -> Option<T>) -> T {
        read(self).unwrap_or_else(|| panic!("'{}' no longer fits its definition", self.property.name))
    }

    /// Whether it is there, and says more than its absence would.
    #[inline]
    pub fn is_notable(self) -> bool {
        let Some(attr) = self.attr else { return false };
        match self.property.default() {
            None => true,
            Some(Literal::Flag(flag)) => read::flag(self) != Some(*flag),
            Some(Literal::Integer(value)) => read::integer(self) != Some(*value),
            Some(Literal::Float(value)) => {
                let kind = attr.ty().and_then(|ty| ty.as_float());
                !matches!(attr.kind(), AttrKind::Float { bits, .. } if Some(bits) == kind.map(|kind| kind.bits_of(*value)))
            }
            Some(Literal::String(text)) => attr.as_name().is_none_or(|name| name != text.as_str()),
            Some(Literal::Integers(values)) => read::integers(self).as_ref() != Some(values),
            Some(Literal::EmptyDictionary) => attr != Attr::from(Dictionary::EMPTY),
            Some(Literal::Bare) => has_notable_parameter(attr).unwrap_or(true),
            Some(Literal::Empty) => attr.kind() != AttrKind::Array(&[]),
        }
    }
}

fn has_notable_parameter(attr: AttrRef<'_>) -> Option<bool> {
    let ir = attr.ir();
    let (dialect, Payload::Parameters { mnemonic, parameters }) = ir.payload(attr.id())? else { return None };
    let schema = ir.registry().dialect(dialect)?.extensions().get::<Schema>()?;
    let Member::Declared(_, declaration) = schema.member(Kind::Attr, &ir.at(mnemonic))? else { return None };
    let mut slots = declaration.properties.iter().zip(parameters);
    Some(slots.any(|(property, value)| Slot { property, attr: value.map(|attr| ir.at(attr)) }.is_notable()))
}

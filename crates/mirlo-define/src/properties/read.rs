//! How each kind of property is read. An absent one gives its default.

use mirlo_core::{Attr, AttrKind, AttrRef, NameRef, Payload, TypeRef};
use mirlo_spec::ast::Literal;

use super::{Enumeration, Slot};

#[inline]
pub fn flag(slot: Slot<'_>) -> Option<bool> {
    match (slot.attr, slot.property.default()) {
        (Some(attr), _) => Some(attr != Attr::FALSE),
        (None, Some(&Literal::Flag(flag))) => Some(flag),
        (None, _) => (slot.property.kind == mirlo_spec::ast::PropertyKind::Unit).then_some(false),
    }
}

/// The 64 bits of an integer, or the number in an enum's attribute.
#[inline]
pub fn integer(slot: Slot<'_>) -> Option<i64> {
    match (slot.attr.map(|attr| (attr.ir(), attr.kind())), slot.property.default()) {
        (Some((_, AttrKind::Integer { value, .. })), _) => Some(value.word(0).cast_signed()),
        (Some((ir, AttrKind::Dialect { payload: Payload::Parameters { parameters, .. }, .. })), _) => {
            ir.at((*parameters.first()?)?).as_i64()
        }
        (None, Some(&Literal::Integer(value))) => Some(value),
        _ => None,
    }
}

#[inline]
pub fn case<E: Enumeration>(slot: Slot<'_>) -> Option<E> {
    E::from_bits(integer(slot)?.cast_unsigned())
}

pub fn float(slot: Slot<'_>) -> Option<f64> {
    match (slot.attr, slot.property.default()) {
        (None, Some(&Literal::Float(value))) => Some(value),
        (attr, _) => attr?.as_f64(),
    }
}

#[inline]
pub fn integers(slot: Slot<'_>) -> Option<Vec<i64>> {
    let Some(attr) = slot.attr else {
        return if let Some(Literal::Integers(values)) = slot.property.default() { Some(values.clone()) } else { None };
    };
    match attr.kind() {
        AttrKind::DenseArray { element: mirlo_core::Type::I64, data } => {
            Some(data.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).collect())
        }
        AttrKind::DenseArray { .. } | AttrKind::Dense { .. } => {
            Some(attr.as_dense()?.integers()?.map(|value| value as i64).collect())
        }
        _ => attr.as_array()?.map(|element| Some(element.as_integer()?.word(0).cast_signed())).collect(),
    }
}

pub fn list(slot: Slot<'_>) -> Option<Vec<AttrRef<'_>>> {
    slot.attr.map_or(Some(Vec::new()), |attr| Some(attr.as_array()?.collect()))
}

#[inline]
pub fn name(slot: Slot<'_>) -> Option<NameRef<'_>> {
    slot.attr?.as_name().or(slot.attr?.as_flat_symbol())
}

#[inline]
pub fn ty(slot: Slot<'_>) -> Option<TypeRef<'_>> {
    slot.attr?.as_type()
}

#[inline]
pub fn attr(slot: Slot<'_>) -> Option<AttrRef<'_>> {
    slot.attr
}

//! The members of composite types, and the builtin attributes that constants of them are.

use mirlo_core::{Attr, AttrKind, Ir, Type, TypeRef};

use super::items;
use super::types::Declared;
use crate::error::Result;
use crate::grammar::opcode;

/// The type of a composite's member, or of all its elements.
pub(crate) fn member(ty: TypeRef<'_>, index: usize) -> Option<TypeRef<'_>> {
    let Some(declared) = Declared::of(ty) else { return ty.element_type() };
    declared.inner(if declared.opcode() == opcode::TYPE_STRUCT { index } else { 0 })
}

/// How many constituents a constant of this type has, if that is a plain number.
pub(crate) fn length(ty: TypeRef<'_>) -> Option<u64> {
    let Some(declared) = Declared::of(ty) else { return ty.element_count() };
    match declared.opcode() {
        opcode::TYPE_STRUCT => Some(declared.operands().count() as u64).filter(|_| !declared.is_reference()),
        opcode::TYPE_COOPERATIVE_MATRIX => Some(1),
        opcode::TYPE_ARRAY | opcode::TYPE_MATRIX | opcode::TYPE_VECTOR => {
            let length = declared.operand(1)?;
            items::as_word(length).map(u64::from).or(length.as_i64()?.try_into().ok())
        }
        _ => None,
    }
}

/// The integer or the float with these bits.
pub(crate) fn number(ir: &mut Ir, ty: Type, bits: &[u64]) -> Result<Attr> {
    Ok(match ir.at(ty).as_float() {
        Some(_) => ir.intern_attr(AttrKind::Float { ty, bits: bits[0].into() })?,
        None => ir.integer_attr_from_bits(ty, bits)?,
    })
}

/// The `dense<...>` that says these constituents, if all are plain numbers: those of a vector or of a tensor,
/// or the one that fills a cooperative matrix.
pub(crate) fn dense(ir: &mut Ir, ty: Type, constituents: &[Attr]) -> Option<Attr> {
    let shaped = ir.at(ty).as_shaped();
    let (element, count) = (shaped.element_type()?.id(), length(ir.at(ty)).or(shaped.element_count())? as i64);
    let bits = |&constituent: &Attr| match ir.at(constituent).kind() {
        AttrKind::Integer { ty, value } if ty == element => Some(value.word(0)),
        AttrKind::Float { ty, bits } if ty == element => Some(bits as u64),
        _ => None,
    };
    let bits: Vec<u64> =
        constituents.iter().map(bits).collect::<Option<_>>().filter(|_| constituents.len() as i64 == count)?;
    match ir.at(element).bit_width()? {
        1 => ir.dense_attr(ty, &bits.iter().map(|&bit| bit != 0).collect::<Vec<_>>()).ok(),
        width @ (8 | 16 | 32 | 64) => {
            let data: Vec<u8> =
                bits.iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(width as usize / 8)).collect();
            ir.intern_attr(AttrKind::Dense { ty, data: &data.into() }).ok()
        }
        _ => None,
    }
}

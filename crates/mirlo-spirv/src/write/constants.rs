//! Constants and strings.

use mirlo_core::{AttrKind, AttrRef, Dense, NameRef, Signedness, Type, TypeRef, limits};

use super::{Words, Writer};
use crate::dialect::composites;
use crate::dialect::encode::{self, Pieces};
use crate::dialect::items::{self, Form};
use crate::dialect::types::{self, Declared};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Section, opcode};

/// The words of a literal of an integer or float type, from its little-endian bytes.
pub(super) fn literal(ty: TypeRef<'_>, bytes: impl IntoIterator<Item = u8>) -> Words {
    let width = ty.bit_width().unwrap_or_default();
    let mut words = Words::from_elem(0, width.div_ceil(32) as usize);
    for (index, byte) in bytes.into_iter().take(4 * words.len()).enumerate() {
        words[index / 4] |= u32::from(byte) << (8 * (index % 4));
    }
    // The bits beyond the width are the sign of a signed integer, and otherwise zero.
    let (spare, is_signed) =
        (width.next_multiple_of(32) - width, matches!(ty.as_integer(), Some((_, Signedness::Signed))));
    if let Some(last) = words.last_mut() {
        *last =
            if is_signed { ((*last << spare).cast_signed() >> spare).cast_unsigned() } else { *last << spare >> spare };
    }
    words
}

/// The opcode and the operands of a scalar constant.
fn scalar(ty: TypeRef<'_>, bytes: impl IntoIterator<Item = u8>) -> (u16, Words) {
    match literal(ty, bytes) {
        words if ty != Type::I1 => (opcode::CONSTANT, words),
        words => (if words[0] == 0 { opcode::CONSTANT_FALSE } else { opcode::CONSTANT_TRUE }, Words::new()),
    }
}

impl<'a> Writer<'a> {
    pub(super) fn string(&mut self, string: NameRef<'a>) -> Result<u32> {
        if let Some(&id) = self.tables.strings.get(&string.id().into()) {
            return Ok(id);
        }
        let (id, mut pieces) = (self.new_id(), Pieces::new());
        self.tables.strings.insert(string.id().into(), id);
        encode::string(&string, &mut pieces)?;
        self.words(&pieces).and_then(|words| self.emit(Section::Strings, opcode::STRING, &[id], &words)).map(|()| id)
    }

    /// The id of an `i32`.
    pub(super) fn number(&mut self, bits: u32) -> Result<u32> {
        let ty = self.ty(self.ir.at(Type::I32))?;
        self.declare(opcode::CONSTANT, Some(ty), &[bits])
    }

    /// The id of a constant that has no name or decoration.
    pub(super) fn constant(&mut self, value: AttrRef<'a>, ty: TypeRef<'a>) -> Result<u32> {
        if let Some(&id) = self.tables.constants.get(&(value.id(), ty.id())) {
            return Ok(id);
        }
        let (type_id, (opcode, operands)) =
            (self.complete_type(ty)?, self.nested(|writer| writer.constant_parts(value, ty))?);
        self.declare(opcode, Some(type_id), &operands)
            .inspect(|&id| _ = self.tables.constants.insert((value.id(), ty.id()), id))
    }

    /// The opcode and the operands of a constant.
    pub(super) fn constant_parts(&mut self, value: AttrRef<'a>, ty: TypeRef<'a>) -> Result<(u16, Words)> {
        let is_own = value.ty() == Some(ty);
        match (value.kind(), items::form(value)) {
            (AttrKind::Integer { value, .. }, _) if is_own => {
                Ok(scalar(ty, (0..).flat_map(|index| value.word(index).to_le_bytes())))
            }
            (AttrKind::Float { bits, .. }, _) if is_own => Ok(scalar(ty, bits.to_le_bytes())),
            (AttrKind::Array(all), _) => {
                self.composite(opcode::CONSTANT_COMPOSITE, all.iter().map(|&own| value.ir().at(own)), ty)
            }
            (AttrKind::Dense { .. }, _) if let Some(dense) = value.as_dense() => {
                let (operands, count) = self.elements(dense, ty, 0)?;
                ensure!(
                    count == dense.len() || dense.is_splat(),
                    "has {} elements for {ty}, which takes {count}",
                    dense.len()
                );
                Ok((opcode::CONSTANT_COMPOSITE, operands))
            }
            (_, Some((Form::Listed(definition), operands))) if is_own && encode::has_constituents(definition) => {
                self.composite(definition.number, items::each(self.ir, operands), ty)
            }
            (_, Some((Form::Listed(definition), operands))) if is_own => {
                let mut pieces = Pieces::new();
                encode::whole_list(&definition.operands, items::each(self.ir, operands), &mut pieces)?;
                Ok((definition.number, self.words(&pieces)?))
            }
            _ => bail!("has {value}, which is no constant of the type {ty}"),
        }
    }

    pub(super) fn composite(
        &mut self,
        opcode: u16,
        all: impl Iterator<Item = AttrRef<'a>>,
        ty: TypeRef<'a>,
    ) -> Result<(u16, Words)> {
        let constituent = |(index, own): (usize, AttrRef<'a>)| {
            // Upstream spells an array as the elements of a tensor too.
            let is_untyped = own.as_array().is_some() || own.ty().is_some_and(types::is_tensor);
            if !is_untyped {
                return self.global(own);
            }
            let member =
                composites::member(ty, index).ok_or_else(|| fault!("has a constituent that {ty} has no place for"))?;
            self.constant(own, member)
        };
        Ok((opcode, all.enumerate().map(constituent).collect::<Result<_>>()?))
    }

    /// The constituents of a composite whose scalars are the elements from `first` on, and how many of those it takes.
    fn elements(&mut self, dense: Dense<'a>, ty: TypeRef<'a>, first: u64) -> Result<(Words, u64)> {
        if let (Some(tensor), Some(sizes)) = (Declared::with(ty, opcode::TYPE_TENSOR), ty.as_shaped().shape()) {
            let sizes: Vec<u32> = sizes.iter().map(|&size| size as u32).collect();
            return self.tensor_elements(dense, &sizes, tensor.inner(0).unwrap_or(ty), first);
        }
        let parts = composites::length(ty).zip(composites::member(ty, 0));
        let (length, member) = parts.ok_or_else(|| fault!("has dense elements, which cannot be of the type {ty}"))?;
        self.repeat(dense, length, first, |writer, at| writer.element(dense, member, at))
    }

    /// A tensor's constituents are tensors of one rank less.
    fn tensor_elements(
        &mut self,
        dense: Dense<'a>,
        sizes: &[u32],
        element: TypeRef<'a>,
        first: u64,
    ) -> Result<(Words, u64)> {
        self.repeat(dense, sizes[0].into(), first, |writer, at| {
            let inner @ [_, ..] = &sizes[1..] else { return writer.element(dense, element, at) };
            let (element_id, rank, integer) =
                (writer.ty(element)?, writer.number(inner.len() as u32)?, writer.ty(writer.ir.at(Type::I32))?);
            let array = writer.declare(opcode::TYPE_ARRAY, None, &[integer, rank])?;
            let shape = inner.iter().map(|&size| writer.number(size)).collect::<Result<Words>>()?;
            let shape = writer.declare(opcode::CONSTANT_COMPOSITE, Some(array), &shape)?;
            let ty = writer.declare(opcode::TYPE_TENSOR, None, &[element_id, rank, shape])?;
            let (operands, count) = writer.tensor_elements(dense, inner, element, at)?;
            Ok((writer.declare(opcode::CONSTANT_COMPOSITE, Some(ty), &operands)?, count))
        })
    }

    fn repeat(
        &mut self,
        dense: Dense<'a>,
        length: u64,
        first: u64,
        mut member: impl FnMut(&mut Self, u64) -> Result<(u32, u64)>,
    ) -> Result<(Words, u64)> {
        if dense.is_splat() {
            ensure!(
                length <= limits::SPELLED_SPLAT,
                "has a splat that is longer than the limit SPELLED_SPLAT, {}",
                limits::SPELLED_SPLAT
            );
            return Ok((Words::from_elem(member(self, 0)?.0, length as usize), 0));
        }
        let (mut ids, mut count) = (Words::new(), 0);
        for _ in 0..length {
            let (id, taken) = member(self, first + count)?;
            ensure!(taken > 0, "has dense elements for a type with an empty part");
            ids.push(id);
            count += taken;
        }
        Ok((ids, count))
    }

    /// The id of the scalar or the composite that starts at an element, and how many elements it takes.
    fn element(&mut self, dense: Dense<'a>, ty: TypeRef<'a>, at: u64) -> Result<(u32, u64)> {
        let ((opcode, operands), count) = if ty.bit_width().is_some() {
            ensure!(
                ty == dense.element_type(),
                "has elements of the type {}, where {ty} is wanted",
                dense.element_type()
            );
            ensure!(at < dense.len(), "has only {} elements, which are too few for its type", dense.len());
            (scalar(ty, dense.element_bytes(at).iter().copied()), 1)
        } else {
            let (operands, count) = self.nested(|writer| writer.elements(dense, ty, at))?;
            ((opcode::CONSTANT_COMPOSITE, operands), count)
        };
        let ty = self.ty(ty)?;
        Ok((self.declare(opcode, Some(ty), &operands)?, count))
    }
}

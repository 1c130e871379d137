//! Constants, as attributes.

use std::borrow::Cow;

use mirlo_core::{Attr, AttrKind, Type};

use super::Reader;
use super::ids::Meaning;
use super::operands::Words;
use super::survey::definition;
use crate::Instruction;
use crate::dialect::composites;
use crate::dialect::items::{self, Attrs};
use crate::error::{Result, bail, ensure};
use crate::grammar::opcode;

impl Reader<'_> {
    /// The operands of an instruction, with those of any that continue it.
    pub(super) fn continued<'w>(&self, instruction: Instruction<'w>) -> Cow<'w, [u32]> {
        let (mut words, continuation) = (Cow::from(instruction.operands()), opcode::continuation(instruction.opcode()));
        let following = self.binary.instructions_from(instruction.offset()).skip(1);
        following
            .take_while(|next| Some(next.opcode()) == continuation)
            .for_each(|next| words.to_mut().extend(next.operands()));
        words
    }

    /// The value of a constant, or the default of a scalar specialisation constant, with its type.
    pub(super) fn constant(&mut self, instruction: Instruction<'_>) -> Result<(Attr, Type)> {
        use opcode::*;
        let (ty, all) = (self.result_type(instruction)?, self.continued(instruction));
        let (mut words, opcode) = (Words::new(&all), instruction.opcode());
        let value = match opcode {
            CONSTANT_TRUE | CONSTANT_FALSE | SPEC_CONSTANT_TRUE | SPEC_CONSTANT_FALSE => {
                ensure!(ty == Type::I1, "needs a boolean type, but has {}", self.ir.at(ty));
                matches!(opcode, CONSTANT_TRUE | SPEC_CONSTANT_TRUE).into()
            }
            CONSTANT | SPEC_CONSTANT => self.number(ty, &mut words)?,
            CONSTANT_COMPOSITE => {
                let all = (0..)
                    .zip(words.rest())
                    .map(|(index, &id)| self.constituent(ty, index, id))
                    .collect::<Result<Attrs>>()?;
                self.composite(ty, &all)?
            }
            _ => {
                let mut operands = Attrs::new();
                if opcode == CONSTANT_REPLICATE {
                    operands.push(self.constituent(ty, 0, words.next()?)?);
                } else {
                    self.list(&definition(instruction).operands, &mut words, &mut operands)?;
                }
                items::intern(&mut self.ir, items::mnemonic(opcode), &operands, Some(ty))?
            }
        };
        words.end().map(|()| (value, ty))
    }

    /// The bytes of a literal of an integer or float type, without the bits that lie beyond its width.
    pub(super) fn literal(&self, ty: Type, words: &mut Words<'_>) -> Result<Vec<u8>> {
        let Some(width @ 2..) = self.ir.at(ty).bit_width() else {
            bail!("cannot have a number of the type {}", self.ir.at(ty))
        };
        let bytes = words.take(width.div_ceil(32) as usize)?.iter().flat_map(|word| word.to_le_bytes());
        let mut bytes: Vec<u8> = bytes.take(width.div_ceil(8) as usize).collect();
        bytes.last_mut().into_iter().for_each(|last| *last &= u8::MAX >> (width.next_multiple_of(8) - width));
        Ok(bytes)
    }

    fn number(&mut self, ty: Type, words: &mut Words<'_>) -> Result<Attr> {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let bits: Vec<u64> = self.literal(ty, words)?.chunks(8).map(word).collect();
        composites::number(&mut self.ir, ty, &bits)
    }

    /// A member of a composite, which goes without a type if that of the whole tells it.
    fn constituent(&mut self, whole: Type, index: usize, id: u32) -> Result<Attr> {
        match self.ids.get(id)?.meaning {
            Meaning::Constant(value, ty)
                if composites::member(self.ir.at(whole), index).is_some_and(|member| member == ty) =>
            {
                Ok(value)
            }
            _ => self.global(id),
        }
    }

    fn composite(&mut self, ty: Type, constituents: &[Attr]) -> Result<Attr> {
        let is_flat = self
            .ir
            .at(ty)
            .as_shaped()
            .shape()
            .is_some_and(|shape| shape.len() == 1 || composites::length(self.ir.at(ty)).is_some());
        Ok(match is_flat.then(|| composites::dense(&mut self.ir, ty, constituents)).flatten() {
            Some(dense) => dense,
            None => self.ir.array_attr(constituents)?,
        })
    }

    /// A constant as an attribute that tells its type.
    pub(super) fn typed(&mut self, value: Attr, ty: Type) -> Result<Attr> {
        let AttrKind::Array(constituents) = self.ir.at(value).kind() else { return Ok(value) };
        let constituents = Attrs::from_slice(constituents);
        items::intern(&mut self.ir, items::mnemonic(opcode::CONSTANT_COMPOSITE), &constituents, Some(ty))
    }
}

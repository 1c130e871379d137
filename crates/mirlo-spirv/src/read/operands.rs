//! The operands of an instruction, by the grammar.

use mirlo_core::{Attr, AttrKind, Type};
use smallvec::SmallVec;

use super::ids::Meaning;
use super::{Entries, Reader};
use crate::Instruction;
use crate::dialect::items::{self, Attrs};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{self, Count, Definition, EnumKind, Kind, Operand, Role, opcode};

/// The words of an instruction that are still to be read.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(&'a [u32]);

impl<'a> Words<'a> {
    #[inline]
    pub(super) fn of(instruction: Instruction<'a>) -> Self {
        Self(instruction.operands())
    }

    pub(super) fn new(words: &'a [u32]) -> Self {
        Self(words)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<u32> {
        self.0.split_off_first().copied().ok_or_else(|| fault!("has too few operands"))
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u32]> {
        self.0.split_off(..count).ok_or_else(|| fault!("has too few operands"))
    }

    pub(super) fn rest(&mut self) -> &'a [u32] {
        std::mem::take(&mut self.0)
    }

    pub(super) fn string(&mut self) -> Result<Vec<u8>> {
        let bytes = || self.0.iter().flat_map(|word| word.to_le_bytes());
        let length = bytes().position(|byte| byte == 0).ok_or_else(|| fault!("has a string that does not end"))?;
        let string = bytes().take(length).collect();
        self.0 = &self.0[length / 4 + 1..];
        Ok(string)
    }

    #[inline]
    pub(super) fn end(self) -> Result {
        ensure!(self.0.is_empty(), "has too many operands: {} words are left over", self.0.len());
        Ok(())
    }
}

/// An instruction taken apart: the ids that are its op's operands, and its properties.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) ids: SmallVec<[u32; 8]>,
    pub(super) entries: Entries,
}

impl Reader<'_> {
    /// Reads all that is left of an instruction that becomes an op.
    #[inline]
    pub(super) fn parts(&mut self, definition: &Definition, mut words: Words<'_>) -> Result<Parts> {
        let mut parts = Parts::default();
        for operand in &definition.operands {
            match (operand.property, operand.count) {
                (_, Count::Optional) if words.is_empty() => {}
                (None, Count::Any) => parts.ids.extend_from_slice(words.rest()),
                (None, _) => parts.ids.push(words.next()?),
                (Some(name), _) => self.property(definition, operand, name, &mut words, &mut parts)?,
            }
        }
        words.end().map(|()| parts)
    }

    fn property(
        &mut self,
        owner: &Definition,
        operand: &Operand,
        name: &str,
        words: &mut Words<'_>,
        parts: &mut Parts,
    ) -> Result {
        let (mut values, first) = (Attrs::new(), words.0.first().copied().unwrap_or_default());
        let value = match operand.kind {
            _ if operand.count == Count::Any => {
                self.list(&[*operand], words, &mut values)?;
                let all = self.ir.array_attr(&values)?;
                parts.entries.push(self.entry(name, all));
                return Ok(());
            }
            Kind::EnumId(kind) if self.enum_id(kind, first).is_none() => {
                parts.ids.push(words.next()?);
                items::intern(&mut self.ir, "operand", &[], None)?
            }
            kind => self.operand(kind, words)?,
        };
        parts.entries.push(self.entry(name, value));

        let is_global = matches!(owner.role, Role::Global(_));
        let (brought, is_lone) = match operand.kind {
            Kind::Enum(kind) => {
                ensure!(
                    kind.knows(first) || owner.opcode() != opcode::EXECUTION_MODE_ID,
                    "has the unknown {} {first}",
                    kind.name
                );
                let unknown = || fault!("has unknown bits in the {} {first:#x}, which may bring operands", kind.name);
                (kind.parameters(first).ok_or_else(unknown)?, kind.has_lone_parameter())
            }
            Kind::Opcode => (grammar::computed(first).map_or(&[][..], |computed| &computed.operands).into(), false),
            _ => return Ok(()),
        };
        for parameter in brought {
            if parameter.kind.is_id() && !is_global {
                parts.ids.push(words.next()?);
            } else {
                self.list(&[parameter], words, &mut values)?;
            }
        }
        if let Some(name) = operand.parameters.filter(|_| is_global || !values.is_empty()) {
            let all = if is_lone { values[0] } else { self.ir.array_attr(&values)? };
            parts.entries.push(self.entry(name, all));
        }
        Ok(())
    }

    /// Reads the operands of `signature` as attributes, in order.
    pub(super) fn list(&mut self, signature: &[Operand], words: &mut Words<'_>, attrs: &mut Attrs) -> Result {
        for operand in signature {
            let mut seen = 0;
            while operand.count.goes_on(seen, !words.is_empty()) {
                attrs.push(self.operand(operand.kind, words)?);
                seen += 1;
            }
        }
        Ok(())
    }

    fn operand(&mut self, kind: Kind, words: &mut Words<'_>) -> Result<Attr> {
        if kind == Kind::String {
            return Ok(self.ir.string_attr(words.string()?));
        }
        let word = words.next()?;
        Ok(match kind {
            Kind::EnumId(kind) if let Some(value) = self.enum_id(kind, word) => self.enum_attr(kind, value)?,
            Kind::Id | Kind::EnumId(_) => self.global(word)?,
            Kind::Integer | Kind::String => items::word_attr(&mut self.ir, word),
            Kind::Float => self.ir.intern_attr(AttrKind::Float { ty: Type::F32, bits: word.into() })?,
            Kind::Enum(kind) => self.enum_attr(kind, word)?,
            Kind::Opcode => {
                let computed = grammar::computed(word).ok_or_else(|| fault!("cannot compute the opcode {word}"))?;
                self.ir.string_attr(computed.name)
            }
            Kind::Label => {
                self.labels.get(&word).copied().ok_or_else(|| fault!("needs a block, which %{word} is not"))?
            }
        })
    }

    /// The value of an enum that an id is, if it is a plain `i32`.
    fn enum_id(&mut self, kind: EnumKind, id: u32) -> Option<u32> {
        let Meaning::Constant(value, _) = self.ids.get(id).ok()?.meaning else { return None };
        items::as_plain_word(self.ir.at(value)).filter(|&value| kind.knows(value))
    }

    /// The attribute that stands for an id from outside the functions.
    pub(super) fn global(&mut self, id: u32) -> Result<Attr> {
        let meaning = &mut self.ids.get(id)?.meaning;
        match *meaning {
            Meaning::Type(ty) => Ok(self.ir.type_attr(ty)?),
            Meaning::Constant(value, ty) => self.typed(value, ty),
            Meaning::Symbol(symbol, true) => Ok(symbol),
            Meaning::String(string, _) => {
                *meaning = Meaning::String(string, true);
                Ok(string)
            }
            _ => bail!("uses %{id}, which is not a type, a constant, a string or a global that is defined before it"),
        }
    }

    #[inline]
    pub(super) fn ty(&mut self, id: u32) -> Result<Type> {
        let Meaning::Type(ty) = self.ids.get(id)?.meaning else {
            bail!("uses %{id}, which is not a type that is defined before it")
        };
        Ok(ty)
    }

    /// The type of the result of an instruction that has one.
    #[inline]
    pub(super) fn result_type(&mut self, instruction: Instruction<'_>) -> Result<Type> {
        self.ty(instruction.words()[1])
    }
}

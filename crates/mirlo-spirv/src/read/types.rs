//! Types. Two ids become the same type only where SPIR-V forbids declaring it twice.

use mirlo_core::{Attr, Signedness, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::Reader;
use super::ids::Meaning;
use super::operands::Words;
use super::survey::definition;
use crate::Instruction;
use crate::dialect::items::{self, Attrs};
use crate::dialect::types::{self, Extras, FLOATS, Identity};
use crate::error::{Result, ensure};
use crate::grammar::opcode;

/// What it takes to keep types apart.
#[derive(Default)]
pub(super) struct Seen {
    /// The first type of each spelling, until it has a `spirv.mlir.type`.
    first: FxHashMap<Type, Option<Type>>,
    /// The structs that were referred to before they were defined.
    identities: FxHashMap<u32, Identity>,
    distinct: u32,
}

impl Reader<'_> {
    pub(super) fn define_type(&mut self, instruction: Instruction<'_>, id: u32) -> Result {
        let (opcode, words) = (instruction.opcode(), self.continued(instruction));
        // Asked first, since a stride leaves the notes to become part of the type.
        let is_annotated = self.notes.get(&id).is_some_and(|notes| !notes.is_empty());
        let mut must_stay = is_annotated || opcode == opcode::TYPE_STRUCT;
        must_stay |= self.define_early_pointers(instruction, &words)?;
        let ty = match self.builtin(opcode, &words)? {
            Some(ty) => ty,
            None if opcode == opcode::TYPE_STRUCT => self.structure(id, &words)?,
            None => {
                let (ty, is_twin) = self.declared_type(instruction, id, &words)?;
                must_stay |= is_twin;
                ty
            }
        };
        self.ids.set(id, Meaning::Type(ty))?;
        if must_stay {
            if let Some(first) = self.types.first.get_mut(&ty) {
                *first = None;
            }
            self.declare_type(ty, Some(id))?;
        }
        Ok(())
    }

    /// Defines the pointers that a type uses before their place. Tells whether any had to refer to a struct.
    fn define_early_pointers(&mut self, instruction: Instruction<'_>, words: &[u32]) -> Result<bool> {
        let ids = match instruction.opcode() {
            opcode::TYPE_STRUCT | opcode::TYPE_FUNCTION => words,
            opcode::TYPE_POINTER => words.get(1..2).unwrap_or_default(),
            opcode::TYPE_ARRAY | opcode::TYPE_RUNTIME_ARRAY | opcode::TYPE_VECTOR => words.get(..1).unwrap_or_default(),
            _ => &[],
        };
        let mut refers = false;
        for &id in ids {
            let slot = self.ids.get(id)?;
            let (is_pending, early) = (matches!(slot.meaning, Meaning::Pending), self.binary.at(slot.offset as usize));
            if let (true, opcode::TYPE_POINTER, &[_, pointee]) = (is_pending, early.opcode(), early.operands())
                && self.opcode_of(pointee)? == opcode::TYPE_STRUCT
            {
                refers |= matches!(self.ids.get(pointee)?.meaning, Meaning::Pending);
                self.aside(early.offset(), |reader, early| reader.define_early_pointer(early, id, pointee))?;
            }
        }
        Ok(refers)
    }

    fn define_early_pointer(&mut self, pointer: Instruction<'_>, id: u32, pointee: u32) -> Result {
        if !matches!(self.ids.get(pointee)?.meaning, Meaning::Pending) {
            return self.define_type(pointer, id);
        }
        // For that long, the struct is just a reference to it.
        let reference = self.identity(pointee)?.extras();
        let reference = types::intern(&mut self.ir, opcode::TYPE_STRUCT, reference, &[])?;
        self.ids.set(pointee, Meaning::Type(reference))?;
        self.define_type(pointer, id)?;
        self.ids.set(pointee, Meaning::Pending)
    }

    fn builtin(&mut self, opcode: u16, words: &[u32]) -> Result<Option<Type>> {
        let kind = match (opcode, words) {
            (opcode::TYPE_VOID, []) => TypeKind::None,
            (opcode::TYPE_BOOL, []) => return Ok(Some(Type::I1)),
            (opcode::TYPE_INT, &[width @ 2..=u32::MAX, sign @ (0 | 1)]) => TypeKind::Integer {
                width,
                signedness: if sign == 1 { Signedness::Signed } else { Signedness::Signless },
            },
            (opcode::TYPE_FLOAT, _) if let Some(&(kind, _)) = FLOATS.iter().find(|known| known.1 == words) => {
                TypeKind::Float(kind)
            }
            (opcode::TYPE_VECTOR, &[element, count @ 1..=u32::MAX]) => {
                let element = self.ty(element)?;
                let is_scalar = self.ir.at(element).bit_width().is_some();
                return Ok(is_scalar.then(|| self.ir.vector_type(&[count.into()], element)).transpose()?);
            }
            (opcode::TYPE_FUNCTION, &[result, ref inputs @ ..]) => {
                let result = Some(self.ty(result)?).filter(|&result| result != Type::NONE);
                let inputs = inputs.iter().map(|&input| self.ty(input)).collect::<Result<Vec<_>>>()?;
                return Ok(Some(self.ir.function_type(&inputs, result.as_slice())?));
            }
            _ => return Ok(None),
        };
        Ok(Some(self.ir.intern_type(kind)?))
    }

    fn next_distinct(&mut self) -> Option<Attr> {
        self.types.distinct += 1;
        Some(items::word_attr(&mut self.ir, self.types.distinct))
    }

    /// A type of the dialect other than a struct, and whether there is another like it.
    fn declared_type(&mut self, instruction: Instruction<'_>, id: u32, words: &[u32]) -> Result<(Type, bool)> {
        let (opcode, mut operands, mut left) = (instruction.opcode(), Attrs::new(), Words::new(words));
        self.list(&definition(instruction).operands, &mut left, &mut operands)?;
        left.end()?;
        let mut extras = Extras::default();
        if types::has_stride(opcode) {
            extras.stride = self.take_stride(id);
        }
        let ty = types::intern(&mut self.ir, opcode, extras, &operands)?;
        if !types::has_twins(opcode) {
            return Ok((ty, false));
        }
        // A pointer to a struct and one to a reference to it are spelled differently, and are the same to the writer.
        let spelling = match (opcode, words.get(1).and_then(|pointee| self.types.identities.get(pointee))) {
            (opcode::TYPE_POINTER, Some(identity)) => {
                let reference = types::intern(&mut self.ir, opcode::TYPE_STRUCT, identity.extras(), &[])?;
                let reference = self.ir.type_attr(reference)?;
                types::intern(&mut self.ir, opcode, extras, &[operands[0], reference])?
            }
            _ => ty,
        };
        let Some(first) = self.types.first.get_mut(&spelling).map(Option::take) else {
            self.types.first.insert(spelling, Some(ty));
            return Ok((ty, false));
        };
        // Both stay even if they are not used, so that the numbers are the same when the module is read again.
        first.map_or(Ok(()), |first| self.declare_type(first, None))?;
        extras.distinct = self.next_distinct();
        Ok((types::intern(&mut self.ir, opcode, extras, &operands)?, true))
    }

    /// Tells a struct from all others, whatever its body is.
    fn identity(&mut self, id: u32) -> Result<Identity> {
        if let Some(&known) = self.types.identities.get(&id) {
            return Ok(known);
        }
        let mut identity = Identity { name: self.names(id)?.first().copied(), distinct: None };
        let reference = identity.name.map(|_| types::intern(&mut self.ir, opcode::TYPE_STRUCT, identity.extras(), &[]));
        if reference.transpose()?.is_none_or(|reference| self.types.first.insert(reference, None).is_some()) {
            identity.distinct = self.next_distinct();
        }
        self.types.identities.insert(id, identity);
        Ok(identity)
    }

    fn structure(&mut self, id: u32, words: &[u32]) -> Result<Type> {
        let member = |&member: &u32| self.ty(member).and_then(|ty| Ok(self.ir.type_attr(ty)?));
        let members = words.iter().map(member).collect::<Result<Vec<_>>>()?;
        let mut lists = vec![Attrs::new(); members.len()];
        for note in self.notes.get(&id).cloned().unwrap_or_default() {
            if let Some(member) = note.member.map(|member| member as usize) {
                ensure!(member < lists.len(), "has {} members, but member {member} is named or decorated", lists.len());
                lists[member].push(self.annotation(note)?);
            }
        }
        lists.push(self.decorations(id)?);
        let has_identity = !self.names(id)?.is_empty() || self.types.identities.contains_key(&id);
        let mut extras = if has_identity { self.identity(id)?.extras() } else { Extras::default() };
        self.keep_other_names(id);
        extras.annotations = Some(types::annotations_attr(&mut self.ir, extras.name, lists)?);
        let ty = types::intern(&mut self.ir, opcode::TYPE_STRUCT, extras, &members)?;
        if self.types.first.insert(ty, None).is_none() {
            return Ok(ty);
        }
        extras.distinct = self.next_distinct();
        types::intern(&mut self.ir, opcode::TYPE_STRUCT, extras, &members)
    }
}

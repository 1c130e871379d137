//! Types. A struct can hold a pointer to itself, which is then declared forward, and defined once the struct is.

use mirlo_core::{Attr, Signedness, Type, TypeKind, TypeRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Words, Writer};
use crate::dialect::annotations::{self, ARRAY_STRIDE, Annotation, BLOCK};
use crate::dialect::encode::{self, Piece, Pieces};
use crate::dialect::items;
use crate::dialect::types::{Declared, Extras, FLOATS, Identity};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Section, opcode};

/// The structs that have an identity.
#[derive(Default)]
pub(super) struct Structs {
    by_identity: FxHashMap<Identity, Struct>,
    /// The pointers that are only declared so far, with the reference that each points to.
    incomplete: FxHashMap<u32, Type>,
    /// Those that get the `Block` decoration without saying so.
    pub(super) blocks: FxHashSet<Type>,
}

#[derive(Default)]
struct Struct {
    id: Option<u32>,
    /// A type that has its members.
    body: Option<Type>,
    state: State,
    /// The id and the storage class of each pointer that waits for it.
    pointers: Vec<[u32; 2]>,
}

#[derive(Default, PartialEq)]
enum State {
    #[default]
    Unwritten,
    Open,
    /// With the ids of its members, and their annotations.
    Written(Words, Option<Attr>),
}

impl Structs {
    /// Notes where the body of a struct can be found, if `ty` is one.
    pub(super) fn offer(&mut self, ty: TypeRef<'_>) {
        if let Some(identity) = Declared::of(ty).filter(|own| !own.is_reference()).and_then(Declared::identity) {
            self.by_identity.entry(identity).or_default().body.get_or_insert(ty.id());
        }
    }
}

impl<'a> Writer<'a> {
    /// The id of a type, for anything but another type to use.
    #[inline]
    pub(super) fn complete_type(&mut self, ty: TypeRef<'a>) -> Result<u32> {
        let id = self.ty(ty)?;
        if let Some(&pointee) = self.tables.structs.incomplete.get(&id) {
            self.ty(self.ir.at(pointee))?;
        }
        Ok(id)
    }

    /// Defines the pointers that are only declared.
    pub(super) fn complete_types(&mut self) -> Result {
        while !self.tables.structs.incomplete.is_empty() {
            let mut waiting: Vec<(u32, Type)> =
                self.tables.structs.incomplete.iter().map(|(&id, &pointee)| (id, pointee)).collect();
            waiting.sort_unstable_by_key(|&(id, _)| id);
            waiting.into_iter().try_for_each(|(_, pointee)| self.ty(self.ir.at(pointee)).map(drop))?;
        }
        Ok(())
    }

    /// The id of a type, which may be a pointer that is only declared.
    #[inline]
    pub(super) fn ty(&mut self, ty: TypeRef<'a>) -> Result<u32> {
        if let Some(&id) = self.tables.types.get(&ty.id()) {
            return Ok(id);
        }
        let id = self.nested(|writer| match Declared::of(ty) {
            Some(declared) => writer.declared_type(ty, declared),
            None => writer.builtin_type(ty),
        })?;
        self.tables.types.insert(ty.id(), id);
        Ok(id)
    }

    #[inline(never)]
    fn builtin_type(&mut self, ty: TypeRef<'a>) -> Result<u32> {
        let ir = self.ir;
        let (opcode, operands) = match ty.kind() {
            TypeKind::None => (opcode::TYPE_VOID, Words::new()),
            _ if ty == Type::I1 => (opcode::TYPE_BOOL, Words::new()),
            TypeKind::Integer { width, signedness } => {
                (opcode::TYPE_INT, [width, (signedness == Signedness::Signed).into()][..].into())
            }
            TypeKind::Float(kind) if let Some(&(_, operands)) = FLOATS.iter().find(|known| known.0 == kind) => {
                (opcode::TYPE_FLOAT, operands.into())
            }
            TypeKind::Vector { shape: &[count], scalable: [false], element } if let Ok(count) = count.try_into() => {
                (opcode::TYPE_VECTOR, [self.ty(ir.at(element))?, count][..].into())
            }
            TypeKind::Function { inputs, results: results @ ([] | [_]) } => {
                let all = [results.first().unwrap_or(&Type::NONE)].into_iter().chain(inputs);
                (opcode::TYPE_FUNCTION, all.map(|&ty| self.ty(ir.at(ty))).collect::<Result<_>>()?)
            }
            _ => bail!("has the type {ty}, which SPIR-V does not have"),
        };
        self.declare(opcode, None, &operands)
    }

    /// The id of the type of a graph that has the inputs and the results of a function.
    pub(super) fn graph_type(&mut self, inputs: &[Type], results: &[Type]) -> Result<u32> {
        let all = inputs.iter().chain(results).map(|&ty| self.ty(self.ir.at(ty)));
        let operands = [Ok(inputs.len() as u32)].into_iter().chain(all).collect::<Result<Words>>()?;
        self.declare(opcode::TYPE_GRAPH, None, &operands)
    }

    fn operands(&mut self, declared: Declared<'a>) -> Result<Words> {
        let mut pieces = Pieces::new();
        encode::whole_list(&declared.definition.operands, declared.operands(), &mut pieces)?;
        let word = |piece| match piece {
            Piece::Global(attr) if let Some(inner) = declared.ir.at(attr).as_type() => self.ty(inner),
            _ => self.word(piece),
        };
        pieces.into_iter().map(word).collect()
    }

    fn declared_type(&mut self, ty: TypeRef<'a>, declared: Declared<'a>) -> Result<u32> {
        if let Some(identity) = declared.identity() {
            return self.identified_struct(ty, identity);
        }
        let early = self.unfinished_pointee(declared);
        let operands = match early {
            Some((pointee, _)) => {
                let storage_class = declared.operand(0).and_then(items::as_enum).map_or(0, |(_, value)| value);
                [storage_class, self.struct_id(pointee)][..].into()
            }
            None => self.operands(declared)?,
        };
        let key = (declared.opcode(), operands, declared.extras);
        if let Some(&id) = self.tables.declared.get(&key) {
            return Ok(id);
        }
        let id = self.new_id();
        self.annotate_type(id, ty, declared)?;
        if let Some((identity, pointee)) = early {
            self.emit(Section::Globals, opcode::TYPE_FORWARD_POINTER, &[], &[id, key.1[0]])?;
            self.tables.structs.by_identity.entry(identity).or_default().pointers.push([id, key.1[0]]);
            self.tables.structs.incomplete.insert(id, pointee);
        } else {
            self.emit(Section::Globals, key.0, &[id], &key.1)?;
        }
        self.tables.declared.insert(key, id);
        Ok(id)
    }

    /// The struct that a pointer points to, if that cannot or need not be written before it.
    fn unfinished_pointee(&mut self, pointer: Declared<'a>) -> Option<(Identity, Type)> {
        let pointee = pointer.inner(1).filter(|_| pointer.opcode() == opcode::TYPE_POINTER)?;
        let declared = Declared::of(pointee)?;
        let is_unfinished = match self.tables.structs.by_identity.entry(declared.identity()?).or_default().state {
            State::Unwritten => declared.is_reference(),
            State::Open => true,
            State::Written(..) => false,
        };
        declared.identity().filter(|_| is_unfinished).map(|identity| (identity, pointee.id()))
    }

    fn struct_id(&mut self, identity: Identity) -> u32 {
        let id =
            self.tables.structs.by_identity.get(&identity).and_then(|known| known.id).unwrap_or_else(|| self.new_id());
        *self.tables.structs.by_identity.entry(identity).or_default().id.insert(id)
    }

    #[inline(never)]
    fn identified_struct(&mut self, ty: TypeRef<'a>, identity: Identity) -> Result<u32> {
        self.tables.structs.offer(ty);
        let id = self.struct_id(identity);
        let known = self.tables.structs.by_identity.entry(identity).or_default();
        ensure!(known.state != State::Open, "has the type {ty}, which holds itself other than through a pointer");
        let is_new = known.state == State::Unwritten;
        let body = match Declared::of(ty).is_some_and(Declared::is_reference) {
            true if !is_new => return Ok(id),
            true => self
                .ir
                .at(known.body.ok_or_else(|| fault!("refers to {ty}, which no spirv.mlir.type has the body of"))?),
            false => ty,
        };
        let Some(declared) = Declared::of(body) else { return Ok(id) };
        if is_new {
            known.state = State::Open;
        }
        let members = self.operands(declared)?;
        let (known, written) = (
            self.tables.structs.by_identity.entry(identity).or_default(),
            State::Written(members.clone(), declared.extras.annotations),
        );
        if !is_new {
            // Structs that point to each other are spelled differently from within each.
            ensure!(known.state == written, "has the type {ty}, but another struct has that name: make one distinct");
            return Ok(id);
        }
        known.state = written;
        let pointers = std::mem::take(&mut known.pointers);
        self.annotate_type(id, body, declared)?;
        self.emit(Section::Globals, opcode::TYPE_STRUCT, &[id], &members)?;
        for [pointer, storage_class] in pointers {
            self.tables.structs.incomplete.remove(&pointer);
            self.emit(Section::Globals, opcode::TYPE_POINTER, &[pointer], &[storage_class, id])?;
        }
        Ok(id)
    }

    #[inline(never)]
    fn annotate_type(&mut self, id: u32, ty: TypeRef<'a>, declared: Declared<'a>) -> Result {
        let Extras { stride, name, .. } = declared.extras;
        let stride = stride.and_then(|stride| items::as_word(self.ir.at(stride)));
        let stride = stride.map(|stride| Annotation::Decoration(ARRAY_STRIDE, [Piece::Word(stride)][..].into()));
        let block = self.tables.structs.blocks.contains(&ty.id()).then(|| Annotation::Decoration(BLOCK, Pieces::new()));
        let own = name.map(|name| self.ir.at(name)).into_iter().chain(declared.decorations());
        let own = own.map(annotations::of_attr).collect::<Result<Vec<_>>>()?;
        self.annotate(id, None, own.into_iter().chain(stride).chain(block))?;
        for member in 0..declared.operands().count() {
            let all = declared.annotations(member).map(annotations::of_attr).collect::<Result<Vec<_>>>()?;
            self.annotate(id, Some(member as u32), all)?;
        }
        Ok(())
    }
}

//! The module, and the ops directly in it.

use mirlo_core::{AttrRef, NameRef, OpRef, TypeRef};

use super::{Words, Writer, notes};
use crate::dialect::annotations::{self, LINE};
use crate::dialect::encode::{self, Piece, Pieces};
use crate::dialect::{FORWARD_REFS, OpKind, items, types};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Definition, Results, Role, Section, Set, opcode};
use crate::{ModuleRef, Version};

/// An op of the module that has an id.
pub(super) struct Symbol<'a> {
    op: OpRef<'a>,
    id: u32,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unwritten,
    Open,
    Written,
}

pub(super) fn type_of<'a>(op: OpRef<'a>) -> Result<TypeRef<'a>> {
    let ty = op.property("type").and_then(AttrRef::as_type).or_else(|| op.property("default_value")?.ty());
    ty.ok_or_else(|| fault!("needs a type"))
}

impl<'a> Writer<'a> {
    /// Writes all but the header, and gives the words for its version and its generator.
    pub(super) fn module(&mut self, module: ModuleRef<'a>) -> Result<(u32, u32)> {
        let vce = module
            .vce()
            .ok_or_else(|| fault!("needs a version and capabilities: add `requires #spirv.vce<v1.0, [Shader], []>`"))?;
        vce.capabilities
            .iter()
            .try_for_each(|&capability| self.emit(Section::Capabilities, opcode::CAPABILITY, &[], &[capability]))?;
        for name in &vce.extensions {
            let mut pieces = Pieces::new();
            encode::string(name, &mut pieces)?;
            self.words(&pieces).and_then(|words| self.emit(Section::Extensions, opcode::EXTENSION, &[], &words))?;
        }
        let models =
            ["addressing_model", "memory_model"].map(|name| module.op().property(name).and_then(items::as_enum));
        self.emit(
            Section::MemoryModel,
            opcode::MEMORY_MODEL,
            &[],
            &models.map(|model| model.map_or(0, |(_, value)| value)),
        )?;
        const LONG_COMPOSITES: u32 = 6089;
        self.tables.has_long_composites = vce.capabilities.contains(&LONG_COMPOSITES);
        self.tables.has_string_decorations = vce.version >= Version { major: 1, minor: 4 }
            || vce
                .extensions
                .iter()
                .any(|&name| name == b"SPV_GOOGLE_decorate_string" || name == b"SPV_GOOGLE_hlsl_functionality1");

        module.ops().for_each(|op| self.survey(op));
        // Entry points and the like come last, so that what they need does not change the order of the declarations.
        let is_early = |op: &OpRef<'_>| {
            OpKind::instruction(*op)
                .is_some_and(|own| own.results == Results::None && own.opcode() != opcode::GRAPH_ENTRY_POINT)
        };
        module.ops().filter(|op| !is_early(op)).chain(module.ops().filter(is_early)).try_for_each(|op| self.op(op))?;
        self.culprit = module.op();
        self.complete_types()?;
        self.set_line(Section::Globals, None)?;
        self.set_line(Section::Functions, None)?;
        Ok((vce.version.word(), module.generator().map_or(0, |generator| generator.0)))
    }

    /// Notes what an op offers to those before it.
    fn survey(&mut self, op: OpRef<'a>) {
        let ty = type_of(op).ok();
        if let Some(name) = op.symbol_name() {
            let id = self.new_id();
            self.tables.symbols.insert(name.id(), Symbol { op, id, state: State::Unwritten });
            let import = op.property("import").and_then(AttrRef::as_bytes).and_then(Set::imported_by);
            if let Some(set) = import {
                self.tables.imports.entry(set).or_insert(id);
            }
        }
        match (OpKind::of(op), ty) {
            (Some(OpKind::Type), Some(ty)) => self.tables.structs.offer(ty),
            (Some(OpKind::GlobalVariable), Some(ty)) if !self.is_faithful => {
                let block = types::as_pointer(ty)
                    .filter(|&(storage_class, pointee)| types::implies_block(storage_class, pointee));
                self.tables.structs.blocks.extend(block.map(|(_, pointee)| pointee.id()));
            }
            _ => {}
        }
    }

    /// The id of a symbol, which need not be defined yet.
    pub(super) fn symbol_id(&mut self, name: NameRef<'a>) -> Result<u32> {
        Ok(self
            .tables
            .symbols
            .get(&name.id())
            .ok_or_else(|| fault!("refers to @{name}, but there is no such symbol"))?
            .id)
    }

    /// The id of a symbol, which is defined first unless it can be used before its place.
    pub(super) fn symbol(&mut self, name: NameRef<'a>) -> Result<u32> {
        let id = self.symbol_id(name)?;
        let Symbol { op, state, .. } = self.tables.symbols[&name.id()];
        let keeps_place = matches!(OpKind::of(op), Some(OpKind::Function | OpKind::Graph))
            || OpKind::instruction(op).is_some_and(Definition::is_remark);
        if state != State::Written && !keeps_place {
            ensure!(state == State::Unwritten, "refers to @{name}, which depends on it");
            let user = self.culprit;
            self.nested(|writer| writer.op(op))?;
            self.culprit = user;
        }
        Ok(id)
    }

    /// The id of the import of a set, which is added if the module has none.
    pub(super) fn import(&mut self, set: Set) -> Result<u32> {
        if let Some(&id) = self.tables.imports.get(&set) {
            return Ok(id);
        }
        let (id, mut pieces) = (self.new_id(), Pieces::new());
        self.tables.imports.insert(set, id);
        encode::string(set.0.as_bytes(), &mut pieces)?;
        self.words(&pieces)
            .and_then(|words| self.emit(Section::Imports, opcode::EXT_INST_IMPORT, &[id], &words))
            .map(|()| id)
    }

    fn op(&mut self, op: OpRef<'a>) -> Result {
        self.culprit = op;
        let Some(name) = op.symbol_name().map(|name| name.id()) else { return self.define(op, None) };
        let symbol = self.tables.symbols.get_mut(&name).expect("the survey has seen every symbol");
        if std::mem::replace(&mut symbol.state, State::Open) == State::Unwritten {
            let id = symbol.id;
            self.define(op, Some(id))?;
        }
        self.tables.symbols.entry(name).and_modify(|symbol| symbol.state = State::Written);
        Ok(())
    }

    #[inline(never)]
    fn define(&mut self, op: OpRef<'a>, id: Option<u32>) -> Result {
        let (kind, notes) = (OpKind::of(op).ok_or_else(|| fault!("is no op of SPIR-V"))?, notes::of_op(op)?);
        if let OpKind::Type = kind {
            return self.type_op(type_of(op)?, notes);
        }
        match id {
            Some(id) => self.annotate(id, None, notes)?,
            None => ensure!(notes.is_empty(), "has no id, so it cannot have a name or a decoration"),
        }
        let (section, (opcode, operands)) = match (kind, id) {
            (OpKind::Function | OpKind::Graph, Some(id)) => return self.function(op, id),
            (OpKind::GlobalVariable, _) => {
                let storage_class = types::as_pointer(type_of(op)?).and_then(|(class, _)| items::as_enum(class));
                let initializer = op.property("initializer").map(|initializer| self.global(initializer)).transpose()?;
                (
                    Section::Globals,
                    (opcode::VARIABLE, storage_class.map(|(_, value)| value).into_iter().chain(initializer).collect()),
                )
            }
            (OpKind::GlobalConstant | OpKind::SpecConstant, _) => {
                let value =
                    op.property("value").or(op.property("default_value")).ok_or_else(|| fault!("needs a value"))?;
                let (opcode, operands) = self.constant_parts(value, type_of(op)?)?;
                let shift = if let OpKind::SpecConstant = kind { opcode::SPEC_CONSTANT - opcode::CONSTANT } else { 0 };
                (Section::Globals, (opcode + shift, operands))
            }
            (OpKind::Instruction(definition), _) => {
                let mut pieces = Pieces::new();
                encode::op(op, definition, &mut pieces)?;
                let section = match definition.role {
                    Role::Global(section) => section,
                    Role::Anywhere if id.is_some() => self.section_of(op, definition, &pieces),
                    _ => bail!("can only be in a function"),
                };
                let words = if id.is_some() { self.words(&pieces)? } else { self.forward_words(&pieces)? };
                (section, self.instruction(op, definition, words)?)
            }
            _ => bail!("cannot be directly in a module"),
        };
        let has_type = OpKind::instruction(op).is_none_or(|definition| definition.results == Results::Typed);
        let ty = has_type.then(|| self.complete_type(type_of(op)?)).transpose()?;
        if section >= Section::Globals && id.is_some() {
            self.set_line(section, op.discardable_attributes().get(LINE))?;
        }
        self.emit(section, opcode, &ty.into_iter().chain(id).collect::<Words>(), &operands)
    }

    fn type_op(&mut self, ty: TypeRef<'a>, notes: Vec<annotations::Annotation<'a>>) -> Result {
        // The operands of a decoration must come before its target.
        for annotation in &notes {
            if let annotations::Annotation::Decoration(_, pieces) = annotation {
                self.forward_words(pieces)?;
            }
        }
        self.ty(ty).and_then(|id| self.annotate(id, None, notes))
    }

    /// The opcode and the operands of an instruction, which for an extended one start with its set and its number.
    #[inline]
    pub(super) fn instruction(
        &mut self,
        op: OpRef<'a>,
        definition: &Definition,
        mut operands: Words,
    ) -> Result<(u16, Words)> {
        if let Some(set) = definition.set {
            operands.insert_from_slice(0, &[self.import(set)?, definition.number.into()]);
        }
        let refers_forward = definition.is_remark() && op.property(FORWARD_REFS).is_some();
        Ok((if refers_forward { opcode::EXT_INST_WITH_FORWARD_REFS } else { definition.opcode() }, operands))
    }

    /// An instruction without semantics cannot refer forward, so from the first that names a function, all stay among those.
    fn section_of(&mut self, op: OpRef<'a>, definition: &Definition, pieces: &[Piece]) -> Section {
        let is_function = |piece: &Piece| match piece {
            &Piece::Global(attr) if let Some(name) = self.ir.at(attr).as_flat_symbol() => self
                .tables
                .symbols
                .get(&name.id())
                .is_some_and(|symbol| matches!(OpKind::of(symbol.op), Some(OpKind::Function))),
            _ => false,
        };
        let is_late =
            definition.is_non_semantic() && op.property(FORWARD_REFS).is_none() && pieces.iter().any(is_function);
        self.tables.has_late_remarks |= is_late;
        if self.tables.has_late_remarks && definition.is_remark() { Section::Functions } else { Section::Globals }
    }
}

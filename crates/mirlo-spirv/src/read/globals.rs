//! The module, and the ops directly in it.

use mirlo_core::{Attr, Block, BlockPosition, Location, NewOp, Op, OpName, Position, Type};

use super::ids::Meaning;
use super::operands::{Parts, Words};
use super::survey::{Global, Survey, Symbols, definition};
use super::{Entries, Reader};
use crate::Instruction;
use crate::dialect::items::{self, Attrs, Vce};
use crate::dialect::{FAITHFUL, FORWARD_REFS, GENERATOR, annotations, encode, types};
use crate::error::{Result, ensure, fault};
use crate::grammar::{self, Definition, Results, Role, Section, opcode};

/// An op of the module. It is made once all are known, since a decoration can refer to any.
pub(super) struct Declaration {
    name: OpName,
    entries: Entries,
    /// The id whose annotations it still needs.
    id: Option<u32>,
    place: Global,
    /// The instruction whose operands its properties are.
    definition: Option<&'static Definition>,
}

impl Reader<'_> {
    pub(super) fn module(&mut self) -> Result {
        let survey = self.survey()?;
        let body = self.create_module(&survey)?;
        let mut symbols = self.name_symbols(&survey.globals)?;
        let (head, tail) =
            survey.globals.split_at(survey.globals.partition_point(|own| own.section <= Section::Globals));
        // Entry points and the like come first, but refer to what follows.
        let (defining, others): (Vec<Global>, _) =
            head.iter().partition(|own| self.binary.at(own.offset).result_id().is_some());
        defining.into_iter().chain(others).try_for_each(|global| self.declare(global))?;
        self.declared.sort_by_key(|declaration| declaration.place.section);
        let strings = self.declared.partition_point(|declaration| declaration.place.section <= Section::Strings);
        let last_string = self.create_declared(body)?.get(strings.wrapping_sub(1)).copied();

        for &global in tail {
            match self.turn_to(global.offset).opcode() {
                opcode::FUNCTION | opcode::GRAPH => {
                    let function = self.function(global)?;
                    self.ir.move_op(function, Position::End(body));
                }
                _ => _ = self.declare(global).and_then(|()| self.create_declared(body))?,
            }
        }
        self.keep_unused_strings(head, &mut symbols, last_string.map_or(Position::Start(body), Position::After))
    }

    fn create_module(&mut self, survey: &Survey) -> Result<Block> {
        self.offset = 0;
        let [addressing, memory] = survey.models.ok_or_else(|| fault!("the module has no OpMemoryModel"))?;
        let extensions = survey.extensions.iter().map(Vec::as_slice).collect();
        let vce = Vce { version: self.binary.version(), capabilities: survey.capabilities.clone(), extensions }
            .intern(&mut self.ir)?;
        let generator = items::word_attr(&mut self.ir, self.binary.generator().0);
        let entries = [
            ("addressing_model", addressing),
            ("memory_model", memory),
            ("vce_triple", vce),
            (GENERATOR, generator),
            (FAITHFUL, Attr::UNIT),
        ];
        let entries = entries.map(|(name, value)| self.entry(name, value));
        let (name, region, body) = (self.ir.op_name("spirv.module"), self.ir.create_region(), self.ir.create_block());
        self.ir.move_block(body, BlockPosition::End(region));
        let module = self.create(NewOp::new(name, Location::UNKNOWN).regions(&[region]), &entries)?;
        let old = self.ir.set_root(module);
        self.ir.erase_op(old)?;
        Ok(body)
    }

    fn declare(&mut self, place: Global) -> Result {
        use opcode::*;
        let instruction = self.turn_to(place.offset);
        let (id, role) = (instruction.result_id(), definition(instruction).role);
        let meaning = id.map(|id| self.ids.get(id).map(|slot| slot.meaning)).transpose()?;
        let mut entries = Entries::new();
        let (name, definition) = match (instruction.opcode(), id.zip(meaning)) {
            // A pointer that a type has used before.
            (_, Some((_, Meaning::Type(_)))) => return Ok(()),
            (_, Some((id, _))) if role == Role::Type => return self.define_type(instruction, id),
            (STRING, Some((id, Meaning::Pending))) => {
                let string = self.parts(definition(instruction), Words::of(instruction))?.entries[0].value;
                return self.ids.set(id, Meaning::String(string, false));
            }
            (_, Some((id, Meaning::Pending))) => {
                return self
                    .constant(instruction)
                    .and_then(|(value, ty)| self.ids.set(id, Meaning::Constant(value, ty)));
            }
            _ if role == Role::Constant => {
                let (value, ty) = self.constant(instruction)?;
                entries.extend([self.entry("value", value), self.type_entry(ty)?]);
                (self.ir.op_name("spirv.GlobalConstant"), None)
            }
            (SPEC_CONSTANT_TRUE | SPEC_CONSTANT_FALSE | SPEC_CONSTANT, _) => {
                let (value, _) = self.constant(instruction)?;
                entries.push(self.entry("default_value", value));
                (self.ir.op_name("spirv.SpecConstant"), None)
            }
            (VARIABLE, _) => {
                self.global_variable(instruction, &mut entries)?;
                (self.ir.op_name("spirv.GlobalVariable"), None)
            }
            _ => {
                let definition = self.global_instruction(instruction, &mut entries)?;
                (self.op_name(definition), Some(definition))
            }
        };
        if let Some((id, Meaning::Symbol(symbol, _))) = id.zip(meaning) {
            self.ids.set(id, Meaning::Symbol(symbol, true))?;
            entries.push(self.symbol_entry(symbol));
        }
        self.declared.push(Declaration { name, entries, id, place, definition });
        Ok(())
    }

    pub(super) fn symbol_entry(&mut self, symbol: Attr) -> mirlo_core::NamedAttr {
        let name = self.ir.at(symbol).as_flat_symbol().map_or(symbol, |name| name.id().into());
        self.entry("sym_name", name)
    }

    fn type_entry(&mut self, ty: Type) -> Result<mirlo_core::NamedAttr> {
        let ty = self.ir.type_attr(ty)?;
        Ok(self.entry("type", ty))
    }

    /// Adds a `spirv.mlir.type`, which gets what is still noted of `id`.
    pub(super) fn declare_type(&mut self, ty: Type, id: Option<u32>) -> Result {
        let entries = [self.type_entry(ty)?].into_iter().collect();
        let place = Global { offset: self.offset, section: Section::Globals, line: None };
        self.declared.push(Declaration {
            name: self.ir.op_name("spirv.mlir.type"),
            entries,
            id,
            place,
            definition: None,
        });
        Ok(())
    }

    fn global_variable(&mut self, instruction: Instruction<'_>, entries: &mut Entries) -> Result {
        let (ty, parts) =
            (self.result_type(instruction)?, self.parts(definition(instruction), Words::of(instruction))?);
        let fits =
            types::as_pointer(self.ir.at(ty)).is_some_and(|(storage_class, _)| storage_class == parts.entries[0].value);
        ensure!(fits, "needs a pointer into its storage class as its type, but has {}", self.ir.at(ty));
        entries.push(self.type_entry(ty)?);
        for id in parts.ids {
            let initializer = self.global(id)?;
            entries.push(self.entry("initializer", initializer));
        }
        Ok(())
    }

    /// The definition of an instruction that is just one op, wherever it stands, and its parts.
    #[inline]
    pub(super) fn plain(
        &mut self,
        instruction: Instruction<'_>,
        words: Words<'_>,
    ) -> Result<(&'static Definition, Parts)> {
        let (definition, words) = match instruction.opcode() {
            opcode::EXT_INST | opcode::EXT_INST_WITH_FORWARD_REFS => self.extended(instruction)?,
            _ => (definition(instruction), words),
        };
        let mut parts = self.parts(definition, words)?;
        if instruction.opcode() == opcode::EXT_INST_WITH_FORWARD_REFS {
            ensure!(definition.is_remark(), "cannot be {}, which has a meaning", definition.name);
            parts.entries.push(self.entry(FORWARD_REFS, Attr::UNIT));
        }
        Ok((definition, parts))
    }

    fn global_instruction(
        &mut self,
        instruction: Instruction<'_>,
        entries: &mut Entries,
    ) -> Result<&'static Definition> {
        let words = self.continued(instruction);
        let (definition, parts) = self.plain(instruction, Words::new(&words))?;
        ensure!(definition.role != Role::Local, "is {}, which can only be in a function", definition.name);
        *entries = parts.entries;
        if !parts.ids.is_empty() {
            let operands = parts.ids.iter().map(|&id| self.global(id)).collect::<Result<Attrs>>()?;
            let operands = self.ir.array_attr(&operands)?;
            entries.push(self.entry(encode::OPERANDS, operands));
        }
        if definition.results == Results::Typed {
            let ty = self.result_type(instruction)?;
            entries.push(self.type_entry(ty)?);
        }
        // An entry point that is named after its function does not say so.
        let value = |name: &str| {
            entries.iter().find(|entry| self.ir.at(entry.name) == name).map(|entry| self.ir.at(entry.value))
        };
        let function =
            value("fn").and_then(|function| function.as_flat_symbol()).map(|function| Attr::from(function.id()));
        entries.retain(|entry| self.ir.at(entry.name) != annotations::NAME || Some(entry.value) != function);
        Ok(definition)
    }

    /// Makes the ops that were declared, at the end of `body`.
    fn create_declared(&mut self, body: Block) -> Result<Vec<Op>> {
        let create = |reader: &mut Self, Declaration { name, mut entries, id, place, definition }| {
            reader.offset = place.offset;
            let is_taken = |key: &str| definition.is_some_and(|own| own.properties().any(|property| property == key));
            id.map_or(Ok(()), |id| reader.annotate(id, is_taken, &mut entries))?;
            // Custom syntax gives this one the type i64.
            let has_spec_id = reader.ir.at(name) == "spirv.SpecConstant";
            for entry in entries.iter_mut().filter(|_| has_spec_id) {
                if let Some(number) =
                    items::as_word(reader.ir.at(entry.value)).filter(|_| reader.ir.at(entry.name) == "spec_id")
                {
                    entry.value = reader.ir.integer_attr(Type::I64, number)?;
                }
            }
            let location = reader.add_line(place.line, &mut entries)?;
            reader
                .create(NewOp::new(name, location), &entries)
                .inspect(|&op| reader.ir.move_op(op, Position::End(body)))
        };
        std::mem::take(&mut self.declared).into_iter().map(|declaration| create(self, declaration)).collect()
    }

    fn keep_unused_strings(&mut self, globals: &[Global], symbols: &mut Symbols, mut position: Position) -> Result {
        for global in globals.iter().filter(|global| global.section == Section::Strings) {
            let id = self.turn_to(global.offset).words()[1];
            if let Meaning::String(string, false) = self.ids.get(id)?.meaning {
                let (name, symbol) =
                    (self.op_name(grammar::known(opcode::STRING)), self.ir.name(symbols.anonymous("string")));
                let entries = [self.entry("string", string), self.entry("sym_name", symbol)];
                let op = self.create(NewOp::new(name, Location::UNKNOWN), &entries)?;
                self.ir.move_op(op, std::mem::replace(&mut position, Position::After(op)));
            }
        }
        Ok(())
    }
}

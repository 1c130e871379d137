//! The first pass: where each id is defined, what is said of it, and which instructions are directly in the module.

use mirlo_core::{Attr, Escaped};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use super::ids::Meaning;
use super::operands::Words;
use crate::Instruction;
use crate::dialect::annotations;
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{self, Definition, EnumKind, Results, Role, Section, Set, opcode};

/// An instruction that is directly in the module.
#[derive(Clone, Copy)]
pub(super) struct Global {
    pub(super) offset: usize,
    pub(super) section: Section,
    /// The offset of the `OpLine` that is in force.
    pub(super) line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Survey {
    /// In the order of their sections.
    pub(super) globals: Vec<Global>,
    pub(super) capabilities: Vec<u32>,
    pub(super) extensions: Vec<Vec<u8>>,
    /// The addressing model and the memory model.
    pub(super) models: Option<[Attr; 2]>,
}

/// The definition of an instruction that the survey has seen.
#[inline]
pub(super) fn definition(instruction: Instruction<'_>) -> &'static Definition {
    grammar::core(instruction.opcode()).expect("the survey refuses unknown opcodes")
}

impl Reader<'_> {
    pub(super) fn survey(&mut self) -> Result<Survey> {
        let (mut survey, mut notes) = (Survey::default(), Vec::new());
        // The opcode that ends the function that is open, and the one that could go on with the last instruction.
        let (mut end, mut continuation, mut line) = (None, None, None);
        for instruction in self.binary.instructions() {
            self.offset = instruction.offset();
            let opcode = instruction.opcode();
            let known = grammar::core(opcode).ok_or_else(|| fault!("the opcode {opcode} is unknown"))?;
            if known.results != Results::None {
                self.ids.define(
                    instruction.result_id().ok_or_else(|| fault!("lacks the id of its result"))?,
                    self.offset,
                )?;
            }
            if end.is_some() {
                if let (opcode::LABEL, Some(function)) = (opcode, survey.globals.last_mut()) {
                    function.section = function.section.max(Section::Functions);
                }
                end = end.filter(|&end| end != opcode);
                continue;
            } else if continuation == Some(opcode) {
                continue;
            }
            (continuation, end) = (opcode::continuation(opcode), opcode::end(opcode));
            let section = match (opcode, known.role) {
                (opcode::FUNCTION, _) => Section::Declarations,
                (opcode::VARIABLE | opcode::EXT_INST_WITH_FORWARD_REFS, _) => Section::Globals,
                (_, Role::Type | Role::Constant | Role::Anywhere) => Section::Globals,
                (_, Role::Global(section)) => section,
                (_, Role::Local | Role::Terminator) => bail!("can only be in a function"),
                (_, Role::Absorbed) => {
                    self.absorb(instruction, &mut survey, &mut line, &mut notes)?;
                    continue;
                }
            };
            let own_line = line.filter(|_| section >= Section::Globals && known.results != Results::None);
            survey.globals.push(Global { offset: self.offset, section, line: own_line });
            line = line.filter(|_| end.is_none());
        }
        if let Some((last, end)) = survey.globals.last().zip(end) {
            self.offset = last.offset;
            bail!("has no {}", grammar::known(end).specified_name());
        }
        self.collect_notes(&notes)?;
        self.find_sets(&survey.globals)?;
        self.put_off_remarks(&mut survey.globals);
        survey.globals.sort_by_key(|global| global.section);
        Ok(survey)
    }

    fn absorb(
        &mut self,
        instruction: Instruction<'_>,
        survey: &mut Survey,
        line: &mut Option<usize>,
        notes: &mut Vec<usize>,
    ) -> Result {
        let mut words = Words::of(instruction);
        match instruction.opcode() {
            opcode::CAPABILITY => survey.capabilities.push(words.next()?),
            opcode::EXTENSION => survey.extensions.push(words.string()?),
            opcode::MEMORY_MODEL => {
                let &[addressing, memory] = words.rest() else {
                    bail!("needs 2 operands, but has {}", instruction.operands().len())
                };
                let mut model = |kind, noun, value| {
                    let kind = EnumKind::named(kind);
                    ensure!(kind.knows(value), "has the unknown {noun} {value}");
                    self.enum_attr(kind, value)
                };
                let models = [
                    model("AddressingModel", "addressing model", addressing)?,
                    model("MemoryModel", "memory model", memory)?,
                ];
                ensure!(survey.models.replace(models).is_none(), "is the second in the module");
            }
            opcode::LINE | opcode::NO_LINE => return self.follow_line(instruction, line),
            // What it tells follows from how the pointer is used.
            opcode::TYPE_FORWARD_POINTER => _ = words.take(2)?,
            opcode::DECORATION_GROUP => {}
            _ if self.is_note(instruction) => {
                notes.push(self.offset);
                return Ok(());
            }
            _ => bail!("cannot stand here"),
        }
        words.end()
    }

    /// Tells, for each import, whether its instructions have ops of their own. Those stand for a set's first import.
    fn find_sets(&mut self, globals: &[Global]) -> Result {
        let mut first_names = FxHashMap::default();
        for import in globals.iter().filter(|global| global.section == Section::Imports) {
            let import = self.turn_to(import.offset);
            let name = Words::of(import).string()?;
            let set =
                Set::imported_by(&name).filter(|&set| *first_names.entry(set).or_insert_with(|| name.clone()) == name);
            if set.is_some() || Set::is_non_semantic(&name) {
                self.sets.extend(import.result_id().map(|id| (id, set)));
            }
        }
        Ok(())
    }

    /// What an extended instruction is, and its operands as that has them.
    pub(super) fn extended<'w>(&mut self, instruction: Instruction<'w>) -> Result<(&'static Definition, Words<'w>)> {
        let mut words = Words::of(instruction);
        let (import, number) = (words.next()?, words.next()?);
        let offset = self.ids.get(import)?.offset;
        let Some(&set) = self.sets.get(&import) else {
            let import = Some(self.binary.at(offset as usize)).filter(|own| own.opcode() == opcode::EXT_INST_IMPORT);
            let name = Words::of(import.ok_or_else(|| fault!("needs an import as its set"))?).string()?;
            bail!("is of the unknown set '{}', so there is no telling which of its operands are ids", Escaped(&name));
        };
        match (set, set.and_then(|set| set.instruction(number))) {
            (_, Some(known)) => Ok((known, words)),
            (Some(Set(name)), None) if !Set::is_non_semantic(name.as_bytes()) => {
                bail!("has the unknown opcode {number} of {name}")
            }
            _ => Ok((grammar::known(opcode::EXT_INST), Words::of(instruction))),
        }
    }

    /// Keeps the extended instructions among the functions from the first on that must follow one, as the writer does.
    fn put_off_remarks(&mut self, globals: &mut [Global]) {
        let mut is_late = false;
        for global in globals {
            let instruction = self.binary.at(global.offset);
            if !matches!(instruction.opcode(), opcode::EXT_INST | opcode::EXT_INST_WITH_FORWARD_REFS) {
                continue;
            }
            let known = self.extended(instruction).ok().filter(|_| instruction.opcode() == opcode::EXT_INST);
            let mut is_function = |&id: &u32| {
                self.ids.get(id).is_ok_and(|slot| self.binary.at(slot.offset as usize).opcode() == opcode::FUNCTION)
            };
            is_late |= known.is_some_and(|(known, _)| {
                known.is_non_semantic() && instruction.operands()[2..].iter().any(&mut is_function)
            });
            global.section = if is_late { Section::Functions } else { global.section };
        }
    }

    /// Gives a symbol to each id that becomes an op of the module: its name if that is free, or else one that is made up.
    pub(super) fn name_symbols(&mut self, globals: &[Global]) -> Result<Symbols> {
        let (mut wanted, mut sizes) = (Vec::new(), FxHashMap::default());
        for global in globals {
            let instruction = self.turn_to(global.offset);
            let Some(id) = instruction.result_id() else { continue };
            let stem = match (instruction.opcode(), definition(instruction).role) {
                (_, Role::Type) => continue,
                (opcode::GRAPH_CONSTANT, _) => "const",
                (opcode::CONSTANT_COMPOSITE, _) if is_large(instruction, &mut sizes) => "const",
                (opcode::STRING, _) | (_, Role::Constant) if !self.notes.contains_key(&id) => continue,
                (opcode::STRING, _) => "string",
                (_, Role::Constant) => "const",
                (opcode::FUNCTION, _) => "fn",
                (opcode::GRAPH, _) => "graph",
                (opcode::VARIABLE | opcode::UNTYPED_VARIABLE, _) => "var",
                (opcode::EXT_INST_IMPORT, _) => "import",
                _ if definition(instruction).name.contains("SpecConstant") => "spec_const",
                _ => "id",
            };
            let name = self.names(id)?.first().and_then(|&name| self.ir.at(name).as_bytes().map(<[u8]>::to_vec));
            wanted.push((id, stem, name.filter(|name| !name.is_empty()), instruction.opcode()));
        }
        let mut symbols = Symbols::default();
        let is_first: Vec<bool> =
            wanted.iter().map(|(_, _, name, _)| name.clone().is_some_and(|name| symbols.taken.insert(name))).collect();
        for ((id, stem, name, opcode), is_first) in wanted.into_iter().zip(is_first) {
            let name = match name {
                Some(name) if is_first => name,
                Some(name) => symbols.numbered(&name),
                None => symbols.anonymous(stem),
            };
            // These may be used before they are defined.
            let is_usable = matches!(
                opcode,
                opcode::FUNCTION | opcode::GRAPH | opcode::EXT_INST | opcode::EXT_INST_WITH_FORWARD_REFS
            );
            self.ids.set(id, Meaning::Symbol(self.ir.symbol_attr(name), is_usable))?;
        }
        Ok(symbols)
    }
}

/// Whether a composite constant is too large to be spelled out wherever it is used. If not, its size joins `sizes`.
fn is_large(composite: Instruction<'_>, sizes: &mut FxHashMap<u32, usize>) -> bool {
    const MOST_PARTS: usize = 64;
    let size = 1 + composite.operands().iter().map(|id| sizes.get(id).unwrap_or(&1)).sum::<usize>();
    sizes.extend(composite.result_id().filter(|_| size <= MOST_PARTS).map(|id| (id, size)));
    size > MOST_PARTS
}

/// The symbols of the module.
#[derive(Default)]
pub(super) struct Symbols {
    taken: FxHashSet<Vec<u8>>,
    /// The next number to try after each stem.
    numbers: FxHashMap<Vec<u8>, u32>,
}

impl Symbols {
    /// A new one for an id without a name.
    pub(super) fn anonymous(&mut self, stem: &str) -> Vec<u8> {
        let symbol = self.numbered(format!("spirv_{stem}").as_bytes());
        debug_assert!(annotations::is_anonymous(&symbol));
        symbol
    }

    fn numbered(&mut self, stem: &[u8]) -> Vec<u8> {
        let number = self.numbers.entry(stem.to_vec()).or_default();
        loop {
            let symbol = [stem, format!("_{number}").as_bytes()].concat();
            *number += 1;
            if self.taken.insert(symbol.clone()) {
                return symbol;
            }
        }
    }
}

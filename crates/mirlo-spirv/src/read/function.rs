//! Functions and graphs, and the instructions in them.

use std::ops::{Deref, DerefMut, Range};

use mirlo_core::{Attr, Block, BlockPosition, Dictionary, NewOp, Op, Position, Region, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::control::Phis;
use super::ids::Meaning;
use super::operands::Words;
use super::survey::{Global, definition};
use super::{Entries, Reader};
use crate::Instruction;
use crate::dialect::items::{self, Attrs};
use crate::dialect::types::{self, Declared};
use crate::dialect::{AFTER_BLOCK, OpKind, branches, encode};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Definition, Results, Role, opcode};

/// The reader, in a function.
pub(super) struct Body<'r, 'a> {
    pub(super) reader: &'r mut Reader<'a>,
    /// The offsets of its instructions.
    pub(super) span: Range<usize>,
    pub(super) region: Region,
    pub(super) entry: Block,
    /// The last op at the start of the entry block that brings something global into the function.
    pub(super) last_global: Option<Op>,
    /// The results of those ops.
    pub(super) globals: FxHashMap<(Attr, Type), Value>,
    pub(super) phis: Phis,
    pub(super) line: Option<usize>,
}

/// The block that is being read.
pub(super) struct Open {
    pub(super) block: Block,
    /// The id of its label, unless it is a graph's.
    pub(super) label: Option<u32>,
    /// The attributes of its phis.
    pub(super) phis: Attrs,
    /// How many remarks it has had, as long as it has had nothing else but phis or variables.
    pub(super) remarks: Option<u32>,
}

impl<'a> Deref for Body<'_, 'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        self.reader
    }
}

impl DerefMut for Body<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.reader
    }
}

impl Reader<'_> {
    pub(super) fn function(&mut self, global: Global) -> Result<Op> {
        let (start, mut entries) = (self.turn_to(global.offset), Entries::new());
        let is_graph = start.opcode() == opcode::GRAPH;
        let ty = if is_graph { self.graph_type(start)? } else { self.function_type(start, &mut entries)? };
        let (inputs, id) = (self.ir.at(ty).as_function().unwrap_or_default().0.to_vec(), start.words()[2]);
        let (ty, Meaning::Symbol(symbol, _)) = (self.ir.type_attr(ty)?, self.ids.get(id)?.meaning) else {
            unreachable!("a function has a symbol");
        };
        entries.extend([self.entry("function_type", ty), self.symbol_entry(symbol)]);
        self.annotate(id, |_| false, &mut entries)?;
        let location = self.add_line(global.line, &mut entries)?;

        let last = opcode::end(start.opcode());
        let end = self.binary.instructions_from(global.offset).find(|own| Some(own.opcode()) == last).unwrap_or(start);
        let (region, entry) = (self.ir.create_region(), self.ir.create_block());
        let arguments: Vec<Value> = inputs.iter().map(|&ty| self.ir.add_argument(entry, ty, location)).collect();
        let span = global.offset + start.words().len()..end.offset() + end.words().len();
        let (globals, phis) = Default::default();
        let mut body = Body { reader: self, span, region, entry, last_global: None, globals, phis, line: global.line };
        if is_graph {
            body.ir.move_block(entry, BlockPosition::End(region));
        } else {
            body.parameters(&arguments, &mut entries)?;
        }
        body.blocks(is_graph)?;
        if self.ir.at(region).is_empty() {
            self.ir.erase_block(entry)?;
        }
        self.offset = global.offset;
        let in_order = branches::in_dominance_order(self.ir.at(region)).into_iter().eq(self
            .ir
            .at(region)
            .blocks()
            .map(Block::from));
        ensure!(in_order, "has a block that comes before one that dominates it");
        let name = self.ir.op_name(if is_graph { "spirv.ARM.Graph" } else { "spirv.func" });
        self.create(NewOp::new(name, location).regions(&[region]), &entries)
    }

    fn function_type(&mut self, start: Instruction<'_>, entries: &mut Entries) -> Result<Type> {
        let (result, parts) = (self.result_type(start)?, self.parts(definition(start), Words::of(start))?);
        let ty = self.ty(parts.ids[0])?;
        let declared = self.ir.at(ty).as_function().map(|(_, results)| results.first().copied().unwrap_or(Type::NONE));
        ensure!(
            declared == Some(result),
            "needs the type of a function that returns {}, but has {}",
            self.ir.at(result),
            self.ir.at(ty)
        );
        *entries = parts.entries;
        Ok(ty)
    }

    /// The type of a graph as that of a function.
    fn graph_type(&mut self, start: Instruction<'_>) -> Result<Type> {
        let ty = Words::of(start).end().and_then(|()| self.result_type(start))?;
        let parts = Declared::with(self.ir.at(ty), opcode::TYPE_GRAPH).and_then(|graph| {
            let all: Vec<Type> =
                graph.operands().skip(1).map(|own| own.as_type().map(Type::from)).collect::<Option<_>>()?;
            Some((
                items::as_word(graph.operand(0)?).map(|count| count as usize).filter(|&count| count <= all.len())?,
                all,
            ))
        });
        let (count, all) = parts.ok_or_else(|| fault!("needs the type of a graph, but has {}", self.ir.at(ty)))?;
        Ok(self.ir.function_type(&all[..count], &all[count..])?)
    }
}

impl<'a> Body<'_, 'a> {
    pub(super) fn instructions(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        let end = self.span.end;
        self.reader.binary.instructions_from(self.span.start).take_while(move |own| own.offset() < end)
    }

    /// Reads the instructions before the first block.
    fn parameters(&mut self, arguments: &[Value], entries: &mut Entries) -> Result {
        let mut all = Attrs::new();
        for instruction in
            self.instructions().take_while(|own| !matches!(own.opcode(), opcode::LABEL | opcode::FUNCTION_END))
        {
            self.offset = instruction.offset();
            match (instruction.opcode(), arguments.get(all.len())) {
                (opcode::LINE | opcode::NO_LINE, _) => self.reader.follow_line(instruction, &mut self.line)?,
                (opcode::FUNCTION_PARAMETER, Some(&argument)) => {
                    let (found, wanted) = (self.result_type(instruction)?, self.ir.at(argument).ty());
                    ensure!(wanted == found, "has the type {}, but its function takes {wanted}", self.ir.at(found));
                    let (id, mut own) = (instruction.words()[2], Entries::new());
                    Words::of(instruction).end()?;
                    self.ids.set(id, Meaning::Value(argument))?;
                    self.annotate(id, |_| false, &mut own)?;
                    all.push(self.ir.dictionary(&own)?.into());
                }
                (opcode::FUNCTION_PARAMETER, None) => bail!("is one more than the type of its function has"),
                _ => bail!("must be in a block"),
            }
        }
        ensure!(
            all.len() == arguments.len(),
            "is the last of only {} parameters, where the type has {}",
            all.len(),
            arguments.len()
        );
        if all.iter().any(|&own| own != Dictionary::EMPTY.into()) {
            let all = self.ir.array_attr(&all)?;
            entries.push(self.entry("arg_attrs", all));
        }
        Ok(())
    }

    fn blocks(&mut self, is_graph: bool) -> Result {
        self.prepare_blocks(is_graph)?;
        let mut open = is_graph.then(|| Open { block: self.entry, label: None, phis: Attrs::new(), remarks: Some(0) });
        let (mut follows_merge, mut last_terminator) = (false, None);
        let is_in_head =
            |own: &Instruction<'_>| !is_graph && !matches!(own.opcode(), opcode::LABEL | opcode::FUNCTION_END);
        for instruction in self.instructions().skip_while(is_in_head) {
            self.offset = instruction.offset();
            let (opcode, role) = (instruction.opcode(), definition(instruction).role);
            ensure!(!follows_merge || role == Role::Terminator, "stands between a merge and its branch");
            follows_merge = matches!(opcode, opcode::LOOP_MERGE | opcode::SELECTION_MERGE);
            match (opcode, &mut open) {
                (opcode::LINE | opcode::NO_LINE, _) => self.reader.follow_line(instruction, &mut self.line)?,
                (opcode::LABEL, None) => {
                    let label = Words::of(instruction).end().map(|()| instruction.words()[1])?;
                    open = Some(Open {
                        block: self.block(label)?,
                        label: Some(label),
                        phis: Attrs::new(),
                        remarks: Some(0),
                    });
                }
                (opcode::FUNCTION_END, None) => Words::of(instruction).end()?,
                (opcode::LABEL | opcode::FUNCTION_END, Some(_)) => bail!("comes before the block has ended"),
                (opcode::EXT_INST, None) if let Some(last) = last_terminator => self.late_remark(instruction, last)?,
                (_, None) => bail!("must be in a block"),
                (opcode::PHI, Some(open)) => self.phi(instruction, open)?,
                (opcode::BRANCH | opcode::BRANCH_CONDITIONAL | opcode::SWITCH, Some(open)) => {
                    self.branch(instruction, open)?
                }
                (_, Some(open)) => self.instruction(instruction, open)?,
            }
            if let Some(ended) = open.take_if(|_| role == Role::Terminator) {
                ensure!(is_graph == (opcode == opcode::GRAPH_END), "cannot end this block");
                last_terminator = self.ir.at(ended.block).last_op().map(|last| (ended.block, last.id()));
                self.label(ended)?;
                self.line = None;
            }
        }
        self.check_phis()
    }

    /// An op cannot follow a terminator, so a remark that does is put before it, with a mark.
    fn late_remark(&mut self, instruction: Instruction<'_>, (block, terminator): (Block, Op)) -> Result {
        self.instruction(instruction, &mut Open { block, label: None, phis: Attrs::new(), remarks: None })?;
        let remark =
            self.ir.at(block).last_op().filter(|&op| OpKind::instruction(op).is_some_and(Definition::is_remark));
        let remark = remark.ok_or_else(|| fault!("must be in a block"))?.id();
        self.ir.move_op(remark, Position::Before(terminator));
        Ok(self.ir.set_property(remark, AFTER_BLOCK, Attr::UNIT)?)
    }

    fn instruction(&mut self, instruction: Instruction<'_>, open: &mut Open) -> Result {
        let id = instruction.result_id();
        let is_undef = instruction.opcode() == opcode::UNDEF;
        if is_undef && !id.is_some_and(|id| self.notes.contains_key(&id)) {
            return Ok(());
        }
        let (definition, mut parts) = self.plain(instruction, Words::of(instruction))?;
        ensure!(
            is_undef || matches!(definition.role, Role::Local | Role::Terminator | Role::Anywhere),
            "cannot be in a function"
        );
        if definition.is_variable() {
            ensure!(open.block == self.entry && open.remarks.is_some(), "must be at the start of the first block");
        } else {
            open.remarks = open.remarks.filter(|_| definition.is_remark()).map(|count| count + 1);
        }
        let operands = parts.ids.iter().map(|&id| self.value(id)).collect::<Result<SmallVec<[_; 8]>>>()?;
        let is_merge = matches!(instruction.opcode(), opcode::LOOP_MERGE | opcode::SELECTION_MERGE);
        let line = self.line.filter(|_| !is_merge);
        let location = self.add_line(line, &mut parts.entries)?;
        let mut result = None;
        if let Some(id) = id {
            debug_assert!(definition.results == Results::Typed);
            result = Some(self.result_type(instruction)?);
            self.drop_implied(&mut parts.entries, result);
            self.annotate(id, |key| definition.properties().any(|property| property == key), &mut parts.entries)?;
        }
        let (name, result) = (self.op_name(definition), result.filter(|&ty| ty != Type::NONE || is_undef));
        let op =
            self.create(NewOp::new(name, location).operands(&operands).results(result.as_slice()), &parts.entries)?;
        self.ir.move_op(op, Position::End(open.block));
        id.map_or(Ok(()), |id| self.define(id, op))
    }

    #[inline]
    fn drop_implied(&self, entries: &mut Entries, result: Option<Type>) {
        if let Some(first) = entries.first().filter(|first| self.ir.at(first.name) == encode::STORAGE)
            && result.and_then(|ty| types::as_pointer(self.ir.at(ty))).is_some_and(|(class, _)| class == first.value)
        {
            entries.remove(0);
        }
    }
}

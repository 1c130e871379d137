//! Functions and graphs, and the instructions in them.

use std::ops::{Deref, DerefMut};

use mirlo_core::{AttrRef, OpRef, Type, Value, ValueKind, ValueRef};
use rustc_hash::FxHashMap;

use super::control::Flow;
use super::{Words, Writer, notes};
use crate::dialect::annotations::LINE;
use crate::dialect::encode::{self, Piece, Pieces};
use crate::dialect::{OpKind, items};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{self, Definition, Results, Role, Section, opcode};

/// The writer, in a function.
pub(super) struct Body<'w, 'a> {
    pub(super) writer: &'w mut Writer<'a>,
    pub(super) section: Section,
    ids: FxHashMap<Value, u32>,
    pub(super) flow: Flow<'a>,
}

impl<'a> Deref for Body<'_, 'a> {
    type Target = Writer<'a>;

    fn deref(&self) -> &Writer<'a> {
        self.writer
    }
}

impl DerefMut for Body<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.writer
    }
}

/// The instruction that an op in a function is written as, unless it is a branch or stands for something global.
#[inline]
pub(super) fn instruction_of(op: OpRef<'_>) -> Option<&'static Definition> {
    match OpKind::of(op)? {
        OpKind::Instruction(definition) => Some(definition),
        OpKind::Undef if notes::of_op(op).map_or(true, |notes| !notes.is_empty()) => {
            Some(grammar::known(opcode::UNDEF))
        }
        _ => None,
    }
}

impl<'a> Writer<'a> {
    pub(super) fn function(&mut self, op: OpRef<'a>, id: u32) -> Result {
        let ty = op.property("function_type").and_then(AttrRef::as_type).ok_or_else(|| fault!("needs a type"))?;
        let (inputs, results) = ty.as_function().unwrap_or_default();
        let section = match (OpKind::of(op), op.body()) {
            (Some(OpKind::Graph), _) => Section::Graphs,
            (_, Some(_)) => Section::Functions,
            (_, None) => Section::Declarations,
        };
        let mut body = Body { writer: self, section, ids: FxHashMap::default(), flow: Flow::default() };
        if section == Section::Graphs {
            let ty = body.graph_type(inputs, results)?;
            body.put(op.attribute(LINE), opcode::GRAPH, &[ty, id], &[])?;
            return body.graph(op);
        }
        let result = op.ir().at(results.first().copied().unwrap_or(Type::NONE));
        let control = op.property("function_control").and_then(items::as_enum).map_or(0, |(_, value)| value);
        let (result, ty) = (body.complete_type(result)?, body.ty(ty)?);
        body.put(op.attribute(LINE), opcode::FUNCTION, &[result, id], &[control, ty])?;
        let mut attributes = op
            .property("arg_attrs")
            .and_then(AttrRef::as_array)
            .into_iter()
            .flatten()
            .filter_map(AttrRef::as_dictionary);
        for (index, &ty) in inputs.iter().enumerate() {
            let id =
                op.body().map(|entry| body.value(entry.argument(index))).transpose()?.unwrap_or_else(|| body.new_id());
            let (ty, notes) =
                (body.complete_type(op.ir().at(ty))?, attributes.next().map(notes::of_dictionary).transpose()?);
            body.annotate_parameter(id, notes.unwrap_or_default())?;
            body.emit(section, opcode::FUNCTION_PARAMETER, &[ty, id], &[])?;
        }
        body.blocks(op.region(0))?;
        self.tables.lines[section as usize] = None;
        self.emit(section, opcode::FUNCTION_END, &[], &[])
    }
}

impl<'a> Body<'_, 'a> {
    /// Appends an instruction, for which `line` is in force.
    #[inline]
    pub(super) fn put(&mut self, line: Option<AttrRef<'a>>, opcode: u16, head: &[u32], operands: &[u32]) -> Result {
        self.writer.set_line(self.section, line)?;
        self.writer.emit(self.section, opcode, head, operands)
    }

    /// Upstream's graph has its inputs as arguments, and its outputs as the operands of its terminator.
    fn graph(&mut self, graph: OpRef<'a>) -> Result {
        let arguments = graph.body().into_iter().flat_map(|entry| entry.arguments());
        let has_inputs = graph
            .region(0)
            .ops()
            .any(|op| OpKind::instruction(op).is_some_and(|own| own.number == opcode::GRAPH_INPUT));
        let (is_faithful, line) = (self.is_faithful, graph.attribute(LINE));
        for (index, argument) in
            (0..).zip(arguments).filter(|(_, argument)| argument.is_used() || !has_inputs && !is_faithful)
        {
            let (head, index) = ([self.complete_type(argument.ty())?, self.value(argument)?], self.number(index)?);
            self.put(line, opcode::GRAPH_INPUT, &head, &[index])?;
        }
        for op in graph.region(0).ops() {
            self.culprit = op;
            if let Some(OpKind::GraphOutputs) = OpKind::of(op) {
                for (index, output) in (0..).zip(op.operands()) {
                    let operands = [self.value(output)?, self.number(index)?];
                    self.put(op.attribute(LINE), opcode::GRAPH_SET_OUTPUT, &[], &operands)?;
                }
                self.put(op.attribute(LINE), opcode::GRAPH_END, &[], &[])?;
            } else {
                let ends = OpKind::instruction(op).is_some_and(|own| own.opcode() == opcode::GRAPH_END);
                ensure!(ends || op.next().is_some(), "cannot end a graph");
                self.op(op)?;
            }
        }
        self.writer.tables.lines[self.section as usize] = None;
        Ok(())
    }

    /// Writes an op that has no say in control flow.
    #[inline]
    pub(super) fn op(&mut self, op: OpRef<'a>) -> Result {
        if let Some(definition) = instruction_of(op) {
            let (opcode, head, operands) = self.encode(op, definition)?;
            return self.put(op.discardable_attributes().get(LINE), opcode, &head, &operands);
        }
        use OpKind::*;
        match OpKind::of(op).ok_or_else(|| fault!("is no op of SPIR-V"))? {
            Constant | Undef | Replicate | GraphConstant | Reference | Operand | SpecConstantOperation => {
                ensure!(notes::of_op(op)?.is_empty(), "has no id of its own, so it cannot have a name or a decoration");
                // In their order, a chain of these needs no recursion.
                if let Some(SpecConstantOperation) = OpKind::of(op) {
                    self.value(op.result(0)).map(drop)
                } else {
                    Ok(())
                }
            }
            _ => bail!("cannot be here"),
        }
    }

    /// The opcode of an op, the words of its type and its result, and its operands. Its annotations are written.
    #[inline]
    pub(super) fn encode(&mut self, op: OpRef<'a>, definition: &Definition) -> Result<(u16, Words, Words)> {
        ensure!(
            !matches!(definition.role, Role::Global(_)) && op.property("sym_name").is_none(),
            "cannot be in a function"
        );
        let (mut head, operands) = (Words::new(), self.operands(op, definition)?);
        if definition.results == Results::Typed {
            let result = op.results().next();
            head.push(self.complete_type(result.map_or(op.ir().at(Type::NONE), ValueRef::ty))?);
            head.push(result.map(|result| self.value(result)).transpose()?.unwrap_or_else(|| self.new_id()));
        }
        if !op.discardable_attributes().is_empty() {
            match (notes::of_op(op)?, head.last()) {
                (notes, Some(&id)) => self.annotate(id, None, notes)?,
                (notes, None) => ensure!(notes.is_empty(), "has no result, so it cannot have a name or a decoration"),
            }
        }
        self.instruction(op, definition, operands).map(|(opcode, operands)| (opcode, head, operands))
    }

    #[inline]
    fn operands(&mut self, op: OpRef<'a>, definition: &Definition) -> Result<Words> {
        let mut pieces = Pieces::new();
        encode::op(op, definition, &mut pieces)?;
        let word = |piece| match piece {
            Piece::Value(value) => self.value(op.ir().at(value)),
            Piece::Label(name) => self.flow.labelled(op.ir().at(name)),
            _ => self.word(piece),
        };
        pieces.into_iter().map(word).collect()
    }

    /// The id of a value, which need not be defined yet.
    #[inline]
    pub(super) fn value(&mut self, value: ValueRef<'a>) -> Result<u32> {
        if let Some(&id) = self.ids.get(&value.id()) {
            return Ok(id);
        }
        let id = self.new_value(value)?;
        self.ids.insert(value.id(), id);
        Ok(id)
    }

    fn new_value(&mut self, mut value: ValueRef<'a>) -> Result<u32> {
        // The result of a selection or a loop is what it yields. Only in dead code can that lead in a circle.
        for _ in 0..self.ir.op_count() {
            let (Some(op), ValueKind::Result { index, .. }) = (value.defining_op(), value.kind()) else {
                return Ok(self.new_id());
            };
            if !matches!(OpKind::of(op), Some(OpKind::Selection | OpKind::Loop)) {
                return if instruction_of(op).is_some() { Ok(self.new_id()) } else { self.global_value(op) };
            }
            let Some(merge) = op.region(0).last_block().and_then(|last| last.last_op()) else { break };
            value = merge.operand(index);
            if value.defining_op().is_none_or(|op| op.regions().len() == 0) || self.ids.contains_key(&value.id()) {
                return self.value(value);
            }
        }
        bail!("uses a value that only yields itself")
    }

    /// The id of what an op brings into the function.
    #[inline(never)]
    fn global_value(&mut self, op: OpRef<'a>) -> Result<u32> {
        let (ty, property) = (op.result(0).ty(), op.properties().and_then(|all| all.as_dictionary()?.iter().next()));
        let (opcode, operands) = match (OpKind::of(op), property.map(|(_, value)| value)) {
            (Some(OpKind::Constant), Some(value)) => return self.constant(value, ty),
            (Some(OpKind::Reference | OpKind::Operand), Some(global)) => return self.global(global),
            (Some(OpKind::Undef), _) => (opcode::UNDEF, Words::new()),
            (Some(OpKind::Replicate), value) => self.composite(opcode::CONSTANT_REPLICATE, value.into_iter(), ty)?,
            (Some(OpKind::GraphConstant), number) => {
                (opcode::GRAPH_CONSTANT, number.and_then(items::as_word).into_iter().collect())
            }
            (Some(OpKind::SpecConstantOperation), _) => (opcode::SPEC_CONSTANT_OP, self.computation(op)?),
            _ => bail!("uses a result of '{}', which is no op of SPIR-V", op.name()),
        };
        let ty = self.complete_type(ty)?;
        self.declare(opcode, Some(ty), &operands)
    }

    /// The operands of the `OpSpecConstantOp` that a `SpecConstantOperation` is.
    fn computation(&mut self, op: OpRef<'a>) -> Result<Words> {
        let inner = op
            .region(0)
            .ops()
            .next()
            .and_then(|inner| Some((inner, OpKind::instruction(inner).filter(|own| own.set.is_none())?)));
        let (inner, definition) = inner.ok_or_else(|| fault!("needs a core instruction to compute"))?;
        let is_global = |value: ValueRef<'_>| {
            value.defining_op().is_some_and(|op| {
                instruction_of(op).is_none() && op.name() != "spirv.mlir.selection" && op.name() != "spirv.mlir.loop"
            })
        };
        ensure!(inner.operands().all(is_global), "computes a specialisation constant from a value that is no constant");
        self.descend()?;
        let operands = self.operands(inner, definition)?;
        self.tables.depth -= 1;
        Ok([definition.number.into()].into_iter().chain(operands).collect())
    }
}

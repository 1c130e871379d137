//! Blocks, phis and branches. The blocks of a selection or a loop are spliced into the block that holds it.

use mirlo_core::{Attr, AttrKind, AttrRef, Block, BlockRef, Op, OpRef, RegionRef, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::function::{Body, instruction_of};
use super::{Words, constants, notes};
use crate::dialect::annotations::LINE;
use crate::dialect::branches::{self, Edge};
use crate::dialect::{AFTER_BLOCK, OpKind, PRECEDED_BY, items};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Role, opcode};

/// What must be known of a function before its blocks are written.
#[derive(Default)]
pub(super) struct Flow<'a> {
    ids: FxHashMap<Block, u32>,
    labels: FxHashMap<Block, OpRef<'a>>,
    names: FxHashMap<Attr, u32>,
    /// For each block with arguments, the ids of the blocks that it is reached from, with what they give it.
    incoming: FxHashMap<Block, Vec<(u32, Edge)>>,
    /// A phi has one value for each predecessor. So an edge that gives a block other values than one before it goes
    /// through a block of its own, with this id.
    detours: FxHashMap<(Op, usize), u32>,
    /// Those that have not been written yet. All come first in a binary, wherever they are.
    variables: Vec<OpRef<'a>>,
    written_variables: FxHashSet<Op>,
}

impl Flow<'_> {
    pub(super) fn labelled(&self, name: AttrRef<'_>) -> Result<u32> {
        self.names
            .get(&name.id())
            .copied()
            .ok_or_else(|| fault!("names the block {name}, but no spirv.Label has that name"))
    }
}

/// A merge instruction that waits for the branch that it must directly precede.
struct Merge(u16, Words);

impl<'a> Body<'_, 'a> {
    pub(super) fn blocks(&mut self, region: RegionRef<'a>) -> Result {
        self.prepare(region, 0)?;
        self.region(region, None)
    }

    fn block_id(&mut self, block: Block) -> u32 {
        *self.flow.ids.entry(block).or_insert_with(|| self.writer.new_id())
    }

    /// Gives the id of the block of the binary in which the last one of `region` ends.
    fn prepare(&mut self, region: RegionRef<'a>, depth: usize) -> Result<Option<u32>> {
        ensure!(
            depth < limits::REGION_NESTING,
            "is nested more deeply than the limit REGION_NESTING, {}",
            limits::REGION_NESTING
        );
        let mut last = None;
        for block in region.blocks() {
            let id = self.block_id(block.id());
            let mut current = id;
            for op in block.ops() {
                self.culprit = op;
                match OpKind::of(op) {
                    Some(OpKind::Selection | OpKind::Loop) => {
                        current = self.prepare(op.region(0), depth + 1)?.unwrap_or(current)
                    }
                    Some(OpKind::Branch | OpKind::BranchConditional | OpKind::Switch) => {
                        self.prepare_edges(op, current)
                    }
                    Some(OpKind::Label) => self.prepare_label(op, block.id(), id)?,
                    Some(OpKind::Instruction(definition)) if definition.is_variable() => self.flow.variables.push(op),
                    _ => {}
                }
            }
            last = Some(current);
        }
        Ok(last)
    }

    #[inline(never)]
    fn prepare_label(&mut self, label: OpRef<'a>, block: Block, id: u32) -> Result {
        ensure!(self.flow.labels.insert(block, label).is_none(), "is the second in its block");
        let is_new = label.property("label").is_none_or(|name| self.flow.names.insert(name.id(), id).is_none());
        ensure!(is_new, "has the same name as another in its function");
        Ok(())
    }

    #[inline(never)]
    fn prepare_edges(&mut self, branch: OpRef<'a>, from: u32) {
        let mut first = FxHashMap::default();
        for (index, edge) in branches::edges(branch).into_iter().enumerate().filter(|(_, edge)| !edge.values.is_empty())
        {
            let from = match first.get(&edge.to) {
                None => from,
                Some(values) if *values == edge.values => continue,
                Some(_) => *self.flow.detours.entry((branch.id(), index)).or_insert(self.writer.new_id()),
            };
            first.entry(edge.to).or_insert_with(|| edge.values.clone());
            self.flow.incoming.entry(edge.to).or_default().push((from, edge));
        }
    }

    /// Writes the blocks of a function, or those of the selection or loop `owner`.
    fn region(&mut self, region: RegionRef<'a>, owner: Option<OpRef<'a>>) -> Result {
        let mut header = owner.and_then(|owner| self.header(owner));
        for block in branches::in_dominance_order(region) {
            let merge = header.take_if(|(header, _)| *header == block).map(|(_, merge)| merge);
            self.block(region.ir().at(block), merge, owner.is_some())?;
        }
        Ok(())
    }

    /// The block of a selection or a loop that has the merge instruction, and that instruction.
    #[inline(never)]
    fn header(&mut self, op: OpRef<'a>) -> Option<(Block, Merge)> {
        let (entry, last) = (op.region(0).entry()?, op.region(0).last_block()?);
        let merge = self.block_id(last.id());
        if let Some(control) = op.property("loop_control") {
            let operands = [merge, self.block_id(last.previous()?.id()), items::as_enum(control)?.1];
            return Some((entry.next()?.id(), Merge(opcode::LOOP_MERGE, operands[..].into())));
        }
        let operands = [merge, items::as_enum(op.property("selection_control")?)?.1];
        let chooses = matches!(OpKind::of(entry.last_op()?), Some(OpKind::BranchConditional | OpKind::Switch));
        chooses.then(|| (entry.id(), Merge(opcode::SELECTION_MERGE, operands[..].into())))
    }

    fn block(&mut self, block: BlockRef<'a>, mut merge: Option<Merge>, is_nested: bool) -> Result {
        let is_first = block.is_entry() && !is_nested;
        let mut phis = self.start(block, is_first)?;
        // How many remarks have been written, until anything else is.
        let (mut remarks, mut late) = (Some(0), Vec::new());
        for op in block.ops() {
            let (kind, definition) = (OpKind::of(op), instruction_of(op));
            let is_remark = definition.is_some_and(|own| own.is_remark());
            if is_remark && !is_nested && op.next().is_some() && op.property(AFTER_BLOCK).is_some() {
                late.push(op);
                continue;
            }
            let is_variable = definition.is_some_and(|own| own.is_variable());
            let is_control = matches!(kind, Some(OpKind::Selection | OpKind::Loop)) || op.next().is_none();
            if let Some(count) = remarks.filter(|_| is_remark || is_control || definition.is_some() && !is_variable) {
                remarks = is_remark.then_some(count + 1);
                self.catch_up(block, &mut phis, is_remark.then_some(count), is_first)?;
            }
            self.culprit = op;
            match kind {
                Some(OpKind::Label) => {}
                Some(OpKind::Yield) => ensure!(is_nested, "cannot end a function's block"),
                Some(OpKind::Selection | OpKind::Loop) => self.construct(op, &mut merge)?,
                _ if is_variable && (remarks.is_none() || !is_first) => {}
                _ if is_variable => self.variable(op)?,
                _ if op.next().is_none() => self.terminator(op, merge.take())?,
                _ => {
                    match definition.filter(|own| matches!(own.opcode(), opcode::LOOP_MERGE | opcode::SELECTION_MERGE))
                    {
                        Some(definition) => {
                            let (opcode, _, operands) = self.encode(op, definition)?;
                            ensure!(
                                merge.replace(Merge(opcode, operands)).is_none(),
                                "is the second merge of its block"
                            );
                        }
                        None => self.op(op)?,
                    }
                }
            }
        }
        late.into_iter().try_for_each(|remark| {
            self.culprit = remark;
            self.op(remark)
        })
    }

    /// Writes the label of a block, and gives the positions of its phis.
    #[inline(never)]
    fn start(&mut self, block: BlockRef<'a>, is_first: bool) -> Result<std::ops::Range<usize>> {
        let (section, id) = (self.section, self.block_id(block.id()));
        let count = if is_first { 0 } else { block.arguments().len() };
        if let Some(&label) = self.flow.labels.get(&block.id()) {
            self.culprit = label;
            let given = label.property("arguments").and_then(AttrRef::as_array).map_or(count, |all| all.len());
            ensure!(given == count, "has attributes for {given} phis, but its block has {count}");
            self.annotate(id, None, notes::of_op(label)?)?;
        }
        self.emit(section, opcode::LABEL, &[id], &[]).map(|()| 0..count)
    }

    /// Writes the phis that come before the remark with this number, or else all that must come before other instructions.
    #[inline(never)]
    fn catch_up(
        &mut self,
        block: BlockRef<'a>,
        phis: &mut std::ops::Range<usize>,
        remark: Option<i64>,
        is_first: bool,
    ) -> Result {
        let all = self.flow.labels.get(&block.id()).and_then(|label| label.property("arguments"));
        let all = if let Some(AttrKind::Array(all)) = all.map(AttrRef::kind) { all } else { &[] };
        while let Some(index) = phis.clone().next() {
            let attributes = all.get(index).and_then(|&own| block.ir().at(own).as_dictionary());
            let preceded_by = attributes.and_then(|own| own.get(PRECEDED_BY)?.as_i64()).unwrap_or(0);
            if remark.is_some_and(|remark| remark < preceded_by) {
                break;
            }
            phis.next();
            let (argument, mut operands) = (block.argument(index), Words::new());
            for position in 0..self.flow.incoming.get(&block.id()).map_or(0, Vec::len) {
                let (from, ref edge) = self.flow.incoming[&block.id()][position];
                operands.extend([self.value(block.ir().at(edge.values[index]))?, from]);
            }
            let head = [self.complete_type(argument.ty())?, self.value(argument)?];
            self.annotate(head[1], None, attributes.map(notes::of_dictionary).transpose()?.unwrap_or_default())?;
            self.put(attributes.and_then(|own| own.get(LINE)), opcode::PHI, &head, &operands)?;
        }
        if is_first && remark.is_none() {
            std::mem::take(&mut self.flow.variables).into_iter().try_for_each(|variable| self.variable(variable))?;
        }
        Ok(())
    }

    fn variable(&mut self, op: OpRef<'a>) -> Result {
        self.culprit = op;
        if self.flow.written_variables.insert(op.id()) { self.op(op) } else { Ok(()) }
    }

    fn construct(&mut self, op: OpRef<'a>, merge: &mut Option<Merge>) -> Result {
        let Some(entry) = op.body() else { return Ok(()) };
        // That of a loop belongs to the block that is branched back to, and that of a selection to the branch that chooses.
        let (merge, entry) = (merge.take_if(|merge| merge.0 == opcode::LOOP_MERGE), self.block_id(entry.id()));
        self.end(op, merge, opcode::BRANCH, &[entry])?;
        self.region(op.region(0), Some(op))
    }

    /// Ends a block of the binary with an instruction that is on the line of `op`.
    fn end(&mut self, op: OpRef<'a>, merge: Option<Merge>, opcode: u16, operands: &[u32]) -> Result {
        let line = op.discardable_attributes().get(LINE);
        merge.map_or(Ok(()), |Merge(opcode, operands)| self.put(line, opcode, &[], &operands))?;
        self.put(line, opcode, &[], operands)?;
        self.writer.tables.lines[self.section as usize] = None;
        Ok(())
    }

    #[inline(never)]
    fn terminator(&mut self, op: OpRef<'a>, merge: Option<Merge>) -> Result {
        let opcode = match OpKind::of(op) {
            Some(OpKind::Branch) => opcode::BRANCH,
            Some(OpKind::BranchConditional) => opcode::BRANCH_CONDITIONAL,
            Some(OpKind::Switch) => opcode::SWITCH,
            Some(OpKind::Instruction(own)) if own.role == Role::Terminator && own.number != opcode::GRAPH_END => {
                let (opcode, _, operands) = self.encode(op, own)?;
                return self.end(op, merge, opcode, &operands);
            }
            _ => bail!("cannot end a block of SPIR-V"),
        };
        ensure!(notes::of_op(op)?.is_empty(), "has no result, so it cannot have a name or a decoration");
        let (mut operands, mut detours) = (Words::new(), Vec::new());
        if opcode != opcode::BRANCH {
            operands.push(self.value(op.operand(0))?);
        }
        let literals = op.property("literals").and_then(AttrRef::as_dense);
        for (index, target) in op.successors().enumerate() {
            if let Some((literals, case)) = literals.zip(index.checked_sub(1)) {
                operands.extend(constants::literal(
                    literals.element_type(),
                    literals.element_bytes(case as u64).iter().copied(),
                ));
            }
            let (target, detour) = (self.block_id(target.id()), self.flow.detours.get(&(op.id(), index)).copied());
            operands.push(detour.unwrap_or(target));
            detours.extend(detour.map(|detour| [detour, target]));
        }
        operands.extend(
            op.property("branch_weights").and_then(AttrRef::as_array).into_iter().flatten().filter_map(items::as_word),
        );
        self.end(op, merge, opcode, &operands)?;
        for [detour, target] in detours {
            self.writer.emit(self.section, opcode::LABEL, &[detour], &[])?;
            self.end(op, None, opcode::BRANCH, &[target])?;
        }
        Ok(())
    }
}

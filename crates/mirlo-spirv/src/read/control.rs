//! Blocks, phis and branches.

use mirlo_core::{AttrKind, Block, BlockPosition, Dictionary, Location, NewOp, Position, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Entries;
use super::function::{Body, Open};
use super::ids::Meaning;
use super::operands::Words;
use super::survey::definition;
use crate::Instruction;
use crate::dialect::items::{self, Attrs};
use crate::dialect::{OpKind, PRECEDED_BY, branches};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::opcode;

/// What the phis of a block take from one predecessor.
#[derive(Default)]
struct Incoming {
    ids: SmallVec<[u32; 4]>,
    /// The offset of the first phi, until a branch turns out to come from there.
    unclaimed: Option<usize>,
}

impl Incoming {
    fn claim(&mut self) -> SmallVec<[u32; 4]> {
        self.unclaimed = None;
        self.ids.clone()
    }
}

/// By the label of the predecessor, and the block of the phis.
#[derive(Default)]
pub(super) struct Phis(FxHashMap<(u32, Block), Incoming>);

impl Body<'_, '_> {
    /// Makes the blocks with their arguments, which can be used before their place, and names those that a merge names.
    pub(super) fn prepare_blocks(&mut self, is_graph: bool) -> Result {
        self.labels.clear();
        let (mut current, mut merges) = (None, 0);
        for instruction in self.instructions() {
            self.offset = instruction.offset();
            match (instruction.opcode(), instruction.result_id()) {
                (opcode::LABEL, Some(id)) if !is_graph => {
                    let (region, block) =
                        (self.region, if current.is_some() { self.ir.create_block() } else { self.entry });
                    self.ir.move_block(block, BlockPosition::End(region));
                    self.ids.set(id, Meaning::Block(block))?;
                    current = Some(block);
                }
                (opcode::PHI, Some(id)) => {
                    let block = current
                        .filter(|&block| block != self.entry)
                        .ok_or_else(|| fault!("cannot be in the first block"))?;
                    self.prepare_phi(instruction, id, block)?;
                }
                // One that nothing is said of is a constant like any other.
                (opcode::UNDEF, Some(id)) if !self.notes.contains_key(&id) => {
                    let (value, ty) = self.constant(instruction)?;
                    self.ids.set(id, Meaning::Constant(value, ty))?;
                }
                (opcode::LOOP_MERGE | opcode::SELECTION_MERGE, _) => {
                    let roles = if instruction.opcode() == opcode::LOOP_MERGE {
                        &["merge", "continue"][..]
                    } else {
                        &["merge"]
                    };
                    for (role, &id) in roles.iter().zip(instruction.operands()) {
                        let is_own = self.opcode_of(id)? == opcode::LABEL && self.is_own(id)?;
                        if is_own && !self.labels.contains_key(&id) {
                            let name = self.ir.string_attr(format!("{role}{merges}"));
                            self.labels.insert(id, name);
                        }
                    }
                    merges += 1;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_own(&mut self, id: u32) -> Result<bool> {
        let offset = self.ids.get(id)?.offset as usize;
        Ok(self.span.contains(&offset))
    }

    fn prepare_phi(&mut self, phi: Instruction<'_>, id: u32, block: Block) -> Result {
        let (ty, index) = (self.result_type(phi)?, self.ir.at(block).arguments().len());
        let argument = self.ir.add_argument(block, ty, Location::UNKNOWN);
        self.ids.set(id, Meaning::Value(argument))?;
        let (pairs, []) = phi.operands().as_chunks() else { bail!("needs a block for each value") };
        for &[value, from] in pairs {
            let incoming = self.phis.0.entry((from, block)).or_default();
            ensure!(incoming.ids.len() == index, "and the phis before it must each name %{from} once");
            incoming.ids.push(value);
            incoming.unclaimed.get_or_insert(phi.offset());
        }
        Ok(())
    }

    pub(super) fn check_phis(&mut self) -> Result {
        let unclaimed = self.phis.0.iter().filter_map(|(&(from, _), incoming)| Some((incoming.unclaimed?, from))).min();
        let Some((offset, from)) = unclaimed else { return Ok(()) };
        self.offset = offset;
        self.ids.get(from)?;
        bail!("names %{from}, which does not branch to its block")
    }

    pub(super) fn block(&mut self, id: u32) -> Result<Block> {
        match (self.is_own(id)?, self.ids.get(id)?.meaning) {
            (true, Meaning::Block(block)) => Ok(block),
            _ => bail!("needs a block of its function, which %{id} is not"),
        }
    }

    pub(super) fn phi(&mut self, phi: Instruction<'_>, open: &mut Open) -> Result {
        let (remarks, mut entries) =
            (open.remarks.ok_or_else(|| fault!("must be at the start of its block"))?, Entries::new());
        self.annotate(phi.words()[2], |_| false, &mut entries)?;
        let line = self.line;
        let location = self.add_line(line, &mut entries)?;
        if remarks > 0 {
            let count = items::word_attr(&mut self.ir, remarks);
            entries.push(self.entry(PRECEDED_BY, count));
        }
        let argument = self.ir.at(open.block).argument(open.phis.len()).id();
        self.ir.set_argument_location(argument, location);
        open.phis.push(self.ir.dictionary(&entries)?.into());
        Ok(())
    }

    /// Starts a block with a `spirv.Label`, if there is anything to say of it or of its phis.
    pub(super) fn label(&mut self, open: Open) -> Result {
        let (Some(id), mut entries) = (open.label, Entries::new()) else { return Ok(()) };
        self.annotate(id, |_| false, &mut entries)?;
        if let Some(&name) = self.labels.get(&id) {
            entries.push(self.entry("label", name));
        }
        if open.phis.iter().any(|&phi| phi != Dictionary::EMPTY.into()) {
            let all = self.ir.array_attr(&open.phis)?;
            entries.push(self.entry("arguments", all));
        }
        if !entries.is_empty() {
            let name = self.op_name(crate::grammar::known(opcode::LABEL));
            let label = self.create(NewOp::new(name, Location::UNKNOWN), &entries)?;
            self.ir.move_op(label, Position::Start(open.block));
            if open.block == self.entry {
                self.last_global.get_or_insert(label);
            }
        }
        Ok(())
    }

    pub(super) fn branch(&mut self, instruction: Instruction<'_>, open: &Open) -> Result {
        let (mut words, mut entries) = (Words::of(instruction), Entries::new());
        let mut operands = SmallVec::<[Value; 8]>::new();
        let (kind, targets) = match instruction.opcode() {
            opcode::BRANCH => (OpKind::Branch, SmallVec::from_slice(words.take(1)?)),
            opcode::BRANCH_CONDITIONAL => {
                operands.push(self.value(words.next()?)?);
                let targets = SmallVec::from_slice(words.take(2)?);
                let weights: Attrs =
                    words.rest().iter().map(|&weight| items::word_attr(&mut self.ir, weight)).collect();
                if !weights.is_empty() {
                    let weights = self.ir.array_attr(&weights)?;
                    entries.push(self.entry("branch_weights", weights));
                }
                (OpKind::BranchConditional, targets)
            }
            _ => {
                operands.push(self.value(words.next()?)?);
                (OpKind::Switch, self.cases(operands[0], &mut words, &mut entries)?)
            }
        };
        words.end()?;
        let (mut successors, mut sizes) = (SmallVec::<[Block; 2]>::new(), SmallVec::<[i32; 2]>::new());
        for target in targets {
            let block = self.block(target)?;
            let incoming = open.label.and_then(|from| self.phis.0.get_mut(&(from, block)));
            let ids = incoming.map(Incoming::claim).unwrap_or_default();
            let count = if block == self.entry { 0 } else { self.ir.at(block).arguments().len() };
            ensure!(ids.len() == count, "goes to %{target}, where a phi has no value for it");
            self.spend(count)?;
            ids.into_iter().try_for_each(|id| self.value(id).map(|value| operands.push(value)))?;
            successors.push(block);
            sizes.push(count as i32);
        }
        entries.extend(branches::segments(&mut self.ir, kind, &sizes));
        let line = self.line;
        let (location, name) = (self.add_line(line, &mut entries)?, self.op_name(definition(instruction)));
        let op = self.create(NewOp::new(name, location).operands(&operands).successors(&successors), &entries)?;
        self.ir.move_op(op, Position::End(open.block));
        Ok(())
    }

    /// Reads the literals of a switch into its entries, and gives its targets.
    fn cases(&mut self, selector: Value, words: &mut Words<'_>, entries: &mut Entries) -> Result<SmallVec<[u32; 2]>> {
        let ty = self.ir.at(selector).ty();
        ensure!(ty.as_integer().is_some_and(|(width, _)| width > 1), "needs an integer as its selector, but has {ty}");
        let (ty, mut targets, mut data) = (ty.id(), SmallVec::from_slice(words.take(1)?), Vec::new());
        while !words.is_empty() {
            data.extend(self.literal(ty, words)?);
            targets.push(words.next()?);
        }
        if targets.len() > 1 {
            let ty = self.ir.vector_type(&[targets.len() as i64 - 1], ty)?;
            let literals = self.ir.intern_attr(AttrKind::Dense { ty, data: &data.into() })?;
            entries.push(self.entry("literals", literals));
        }
        Ok(targets)
    }
}

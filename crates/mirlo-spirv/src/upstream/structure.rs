//! The structurizer: each merge instruction becomes an op whose region holds the blocks between it and its merge block.
//!
//! A walk from the entry gives each block to the innermost construct. A header claims its merge block for the construct
//! around it before anything inside is visited, so every block that is still free belongs to that of its predecessor.
//! Then the regions are built, innermost first.

use std::collections::hash_map::Entry;

use mirlo_core::{Attr, Block, BlockPosition, BlockRef, Location, Op, OpRef, Position, Region, Value};
use rustc_hash::FxHashMap;

use super::Pass;
use super::constants::Prologue;
use crate::dialect::OpKind;
use crate::dialect::branches::Edge;
use crate::error::{Result, ensure, fault};
use crate::grammar::opcode;

/// A selection or a loop.
#[derive(Clone, Copy)]
pub(super) struct Construct {
    /// It stays outside, and gets the new op.
    pub(super) header: Block,
    pub(super) merge: Block,
    /// The continue target of a loop.
    latch: Option<Block>,
    control: Attr,
    /// The position of the construct around it, where 0 stands for the function.
    parent: usize,
}

/// The blocks of a function, by construct.
#[derive(Default)]
struct Nesting {
    /// Each comes after the one around it, and is at the position after its index.
    constructs: Vec<Construct>,
    owners: FxHashMap<Block, usize>,
    unvisited: Vec<(Block, usize)>,
}

impl Nesting {
    /// Gives a block to a construct, unless another has it.
    fn claim(&mut self, block: Block, owner: usize) {
        if let Entry::Vacant(free) = self.owners.entry(block) {
            free.insert(owner);
            self.unvisited.push((block, owner));
        }
    }
}

impl Pass<'_> {
    pub(super) fn structurize(&mut self, region: Region, prologue: &mut Prologue) -> Result {
        let Nesting { constructs, owners, .. } = self.nesting(region)?;
        let mut members = vec![Vec::new(); constructs.len() + 1];
        let mut dead = Vec::new();
        for block in self.ir.at(region).blocks().map(Block::from) {
            owners.get(&block).map_or(&mut dead, |&owner| &mut members[owner]).push(block);
        }
        self.erase_dead(&dead, prologue)?;
        for (index, construct) in constructs.into_iter().enumerate().rev() {
            let blocks = std::mem::take(&mut members[index + 1]);
            let added = self.build(construct, &blocks, prologue)?;
            members[construct.parent].extend(added);
        }
        self.tidy(region, &[])
    }

    /// Finds the constructs, and erases the ops that told them.
    fn nesting(&mut self, region: Region) -> Result<Nesting> {
        let (mut labels, mut merges, mut spent) = (FxHashMap::default(), Vec::new(), Vec::new());
        for op in self.ir.at(region).ops() {
            match OpKind::of(op) {
                Some(OpKind::Label) => {
                    labels.extend(op.property("label").zip(op.block()).map(|(name, block)| (name.id(), block.id())))
                }
                Some(OpKind::Instruction(own))
                    if matches!(own.opcode(), opcode::LOOP_MERGE | opcode::SELECTION_MERGE) =>
                {
                    merges.push(op)
                }
                _ => continue,
            }
            spent.push(op.id());
        }
        let mut headers = FxHashMap::default();
        for op in merges {
            self.culprit = op.id();
            let construct = construct(op, &labels)?;
            ensure!(headers.insert(construct.header, construct).is_none(), "is the second merge of its block");
        }
        self.culprit = self.ir.at(region).parent().map_or(self.culprit, Op::from);
        spent.into_iter().try_for_each(|op| self.ir.erase_op(op))?;

        let mut nesting = Nesting::default();
        self.ir.at(region).entry().into_iter().for_each(|entry| nesting.claim(entry.id(), 0));
        while let Some((block, mut owner)) = nesting.unvisited.pop() {
            if let Some(&construct) = headers.get(&block) {
                nesting.claim(construct.merge, owner);
                nesting.constructs.push(Construct { parent: owner, ..construct });
                owner = nesting.constructs.len();
                construct.latch.into_iter().for_each(|latch| nesting.claim(latch, owner));
            }
            self.ir.at(block).successors().for_each(|next| nesting.claim(next.id(), owner));
        }
        Ok(nesting)
    }

    /// Erases blocks that nothing leads to. A merge block that nothing leads to either may use their values.
    fn erase_dead(&mut self, dead: &[Block], prologue: &mut Prologue) -> Result {
        let values = dead.iter().flat_map(|&block| defined_values(self.ir.at(block)));
        for value in values.collect::<Vec<_>>() {
            let undef = self.undef(prologue, self.ir.at(value).ty().id())?;
            self.ir.replace_uses(value, undef);
        }
        Ok(self.ir.erase_blocks(dead)?)
    }

    /// Moves the blocks of a construct into a new op at the end of its header. Gives any blocks that were added around it.
    fn build(&mut self, construct: Construct, blocks: &[Block], prologue: &mut Prologue) -> Result<Vec<Block>> {
        let terminator = self.ir.at(construct.header).last_op().ok_or_else(|| fault!("has an empty block"))?;
        let (terminator, location) = (terminator.id(), terminator.location().id());
        let (region, entry) = (self.ir.create_region(), self.ir.create_block());
        self.ir.move_block(entry, BlockPosition::End(region));
        blocks.iter().for_each(|&block| self.ir.move_block(block, BlockPosition::End(region)));
        let (name, hint, fixed) = match construct.latch {
            Some(latch) => ("spirv.mlir.loop", "loop_control", self.arrange_loop(construct.header, latch, entry)?),
            None => {
                let chooses =
                    matches!(OpKind::of(self.ir.at(terminator)), Some(OpKind::BranchConditional | OpKind::Switch));
                ensure!(chooses, "has a selection that does not choose");
                self.ir.move_op(terminator, Position::End(entry));
                ("spirv.mlir.selection", "selection_control", vec![entry])
            }
        };
        let mut builder = self.ir.builder(Position::End(construct.header));
        let op = builder.locate_at(location).op(name).property(hint, construct.control).regions([region]).build();
        self.culprit = op;
        let is_inside = |from: BlockRef<'_>| from.region().is_some_and(|own| own == region);
        ensure!(
            blocks.iter().all(|&block| self.ir.at(block).predecessors().all(is_inside)),
            "is entered other than through its header"
        );

        let added = self.leave(op, construct, prologue)?;
        self.reload_fallthroughs(entry, prologue)?;
        self.tidy(region, &fixed)?;
        if let [_, header, latch] = fixed[..] {
            let is_last = self.ir.at(latch).next() == self.ir.at(region).last_block();
            let sources = || self.ir.at(header).predecessors().filter(|&from| from != entry);
            ensure!(
                is_last && sources().next().is_some() && sources().all(|from| from == latch),
                "has a continue construct that is not one run of blocks and constructs"
            );
            self.reload_back_edge(latch, prologue)?;
        }
        Ok(added)
    }

    /// Gives a loop its header and its continue block, and gives those after its entry. `outer` keeps only its arguments.
    fn arrange_loop(&mut self, outer: Block, latch: Block, entry: Block) -> Result<Vec<Block>> {
        let region = self.ir.at(entry).region().map(Region::from).ok_or_else(|| fault!("has a block in no region"))?;
        let first = self.ir.at(outer).first_op().filter(|_| !self.ir.at(outer).is_entry());
        let first = first.ok_or_else(|| fault!("has a loop that starts in its first block"))?.id();
        let header = self.ir.split_block(first);
        self.ir.move_block(header, BlockPosition::After(entry));
        let initial: Vec<Value> = self.ir.at(outer).arguments().map(Value::from).collect();
        for &old in &initial {
            let new = self.ir.add_argument(header, self.ir.at(old).ty().id(), self.ir.at(old).location().id());
            self.ir.replace_uses(old, new);
        }
        self.branch(entry, Edge { to: header, values: initial.iter().copied().collect() });

        // Upstream's continue block is never the header, so one that was gets a block that only branches back.
        let (latch, target) = if latch == outer {
            let types: Vec<_> = initial.iter().map(|&value| self.ir.at(value).ty().id()).collect();
            let latch = self.ir.builder(Position::Detached).block(region, types);
            self.branch(latch, Edge { to: header, values: self.ir.at(latch).arguments().map(Value::from).collect() });
            (latch, latch)
        } else {
            ensure!(
                self.ir.at(latch).region().is_some_and(|own| own == region),
                "has a loop whose continue target lies outside it"
            );
            self.ir.move_block(latch, BlockPosition::End(region));
            (latch, header)
        };
        let is_inside = |op: &OpRef<'_>| op.block().and_then(|block| block.region()).is_some_and(|own| own == region);
        for op in self.ir.at(outer).users().filter(is_inside).map(Op::from).collect::<Vec<_>>() {
            let successors: Vec<Block> =
                self.ir.at(op).successors().map(|to| if to == outer { target } else { to.id() }).collect();
            self.ir.set_successors(op, &successors);
        }
        Ok(vec![entry, header, latch])
    }

    /// Ends a block with a `spirv.Branch`.
    pub(super) fn branch(&mut self, block: Block, edge: Edge) {
        let mut builder = self.ir.builder(Position::End(block));
        builder.locate_at(Location::UNKNOWN).op("spirv.Branch").operands(edge.values).successors([edge.to]).build();
    }

    /// Joins each block with one that only it leads to, unless that would move what is `fixed` in a construct: the first
    /// two take in nothing, and none is taken in, nor is the merge block.
    fn tidy(&mut self, region: Region, fixed: &[Block]) -> Result {
        let merge = self.ir.at(region).last_block().filter(|_| !fixed.is_empty()).map(Block::from);
        let follower = |ir: &mirlo_core::Ir, block: Block| {
            let branch = ir.at(block).last_op().filter(|&last| matches!(OpKind::of(last), Some(OpKind::Branch)))?;
            let next = branch.successors().next().filter(|next| next.users().nth(1).is_none() && *next != block)?.id();
            let can_join =
                !fixed.contains(&next) && Some(next) != merge && !fixed.iter().take(2).any(|&own| own == block);
            // Upstream lets no first block end in this.
            let is_dead_end = ir.at(next).last_op().is_some_and(|last| last.name() == "spirv.Unreachable");
            (can_join && !is_dead_end).then_some((branch.id(), next))
        };
        // From the heads of the chains, so that each op moves once.
        let is_head = |&block: &Block| {
            self.ir.at(block).predecessors().next().and_then(|from| follower(self.ir, from.id())).is_none()
        };
        let heads: Vec<Block> = self.ir.at(region).blocks().map(Block::from).filter(is_head).collect();
        for &head in &heads {
            while let Some((branch, next)) = follower(self.ir, head) {
                let values: Vec<Value> = self.ir.at(branch).operands().map(Value::from).collect();
                self.ir.erase_op(branch)?;
                self.ir.merge_block(next, Position::End(head), &values)?;
            }
        }
        heads.into_iter().try_for_each(|block| self.separate_edges(block))
    }
}

/// The values that are defined directly in a block, and used.
pub(super) fn defined_values(block: BlockRef<'_>) -> impl Iterator<Item = Value> {
    block.arguments().chain(block.ops().flat_map(OpRef::results)).filter(|value| value.is_used()).map(Value::from)
}

fn construct(merge: OpRef<'_>, labels: &FxHashMap<Attr, Block>) -> Result<Construct> {
    let block = |name| {
        let find = |label: mirlo_core::AttrRef<'_>| {
            labels
                .get(&label.id())
                .copied()
                .ok_or_else(|| fault!("names the block {label}, but no spirv.Label has that name"))
        };
        merge.property(name).map(find).transpose()
    };
    let control = merge.property("loop_control").or(merge.property("selection_control"));
    let (Some(header), Some(target), Some(control)) = (merge.block(), block("merge_block")?, control) else {
        return Err(fault!("is incomplete"));
    };
    ensure!(merge.property("loop_control_parameters").is_none(), "has the hint {control}, which has parameters");
    ensure!(header != target, "is in its own merge block");
    Ok(Construct {
        header: header.id(),
        merge: target,
        latch: block("continue_target")?,
        control: control.id(),
        parent: 0,
    })
}

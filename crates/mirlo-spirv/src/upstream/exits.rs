//! The ways out of a selection or a loop, which in upstream's form all pass through its last block.
//!
//! A value that is used outside becomes a result. A `break` or a `continue` from inside a selection sets a flag, which is
//! a result too, and on which the block outside branches in turn. What would be a phi after a loop is a variable.

use mirlo_core::{Attr, Block, BlockPosition, Location, Mapping, Op, OpRef, Position, Region, Type, TypeRef, Value};
use mirlo_verify::DominatorTree;
use smallvec::SmallVec;

use super::Pass;
use super::constants::{Prologue, Source};
use super::structure::{Construct, defined_values};
use crate::dialect::OpKind;
use crate::dialect::branches::{self, Edge};
use crate::dialect::types::Declared;
use crate::error::{Result, ensure};
use crate::grammar::opcode;

/// The merge block, that of the loop around, its continue target, and that of a switch. More is not structured.
const MOST_TARGETS: usize = 4;

/// The types that no phi may have.
const IMAGES: [u16; 2] = [opcode::TYPE_IMAGE, opcode::TYPE_SAMPLED_IMAGE];

/// A branch with an edge that leaves, and its edges as they were.
struct Exit {
    branch: Op,
    from: Block,
    edges: SmallVec<[Edge; 2]>,
}

impl Pass<'_> {
    /// Gives the new op of a construct its last block and its results, and ends the block that holds it. Gives any blocks
    /// that this needs besides.
    pub(super) fn leave(&mut self, op: Op, construct: Construct, prologue: &mut Prologue) -> Result<Vec<Block>> {
        let region = self.ir.at(op).region(0).id();
        let (exits, targets) = self.exits(region, construct.merge)?;
        self.repeat_access_chains(op);
        let escaping = self.escaping(op);
        let last = self.ir.builder(Position::Detached).block(region, []);
        for exit in &exits {
            let redirect = |edge: &Edge| if targets.contains(&edge.to) { last } else { edge.to };
            self.ir.set_successors(exit.branch, &exit.edges.iter().map(redirect).collect::<SmallVec<[_; 2]>>());
        }

        // The last block takes the arguments of each target, a flag for each but the first, and then what escapes without
        // dominating it.
        let tree = (!escaping.is_empty()).then(|| DominatorTree::new(self.ir.at(region)));
        let is_at_hand = |pass: &Self, value: Value, block: Block| {
            tree.as_ref().zip(pass.ir.at(value).block()).is_some_and(|(tree, home)| tree.dominates(home.id(), block))
        };
        let (direct, passed): (Vec<Value>, Vec<Value>) =
            escaping.into_iter().partition(|&value| is_at_hand(self, value, last));
        let is_image = |ty: TypeRef<'_>| IMAGES.iter().any(|&opcode| Declared::with(ty, opcode).is_some());
        ensure!(!passed.iter().any(|&value| is_image(self.ir.at(value).ty())), "would need a phi of an image");
        let slots: Vec<(Block, Type)> =
            targets.iter().flat_map(|&to| self.ir.at(to).arguments().map(move |own| (to, own.ty().id()))).collect();
        let flags = targets[1..].iter().map(|_| Type::I1);
        let types: Vec<Type> = slots
            .iter()
            .map(|&(_, ty)| ty)
            .chain(flags)
            .chain(passed.iter().map(|&value| self.ir.at(value).ty().id()))
            .collect();
        for mut exit in exits.into_iter().filter(|_| !types.is_empty()) {
            for edge in exit.edges.iter_mut().filter(|edge| targets.contains(&edge.to)) {
                let mut given = std::mem::take(&mut edge.values).into_iter();
                for &(to, ty) in &slots {
                    let own = if to == edge.to { given.next() } else { None };
                    edge.values.push(own.map_or_else(|| self.undef(prologue, ty), Ok)?);
                }
                for &to in &targets[1..] {
                    edge.values.push(self.value(prologue, Source::Attr(Attr::from(to == edge.to)), Type::I1)?);
                }
                for &value in &passed {
                    let ty = self.ir.at(value).ty().id();
                    edge.values.push(if is_at_hand(self, value, exit.from) {
                        value
                    } else {
                        self.undef(prologue, ty)?
                    });
                }
                edge.to = last;
            }
            branches::set_edges(self.ir, exit.branch, &exit.edges)?;
        }

        let mut yielded: Vec<Value> =
            types.iter().map(|&ty| self.ir.add_argument(last, ty, Location::UNKNOWN)).collect();
        yielded.extend(&direct);
        let results: Vec<Value> =
            yielded.iter().map(|&value| self.ir.add_result(op, self.ir.at(value).ty().id())).collect();
        for (&inner, &outer) in passed.iter().chain(&direct).zip(&results[types.len() - passed.len()..]) {
            self.ir.replace_uses_if(inner, outer, |ir, usage| !ir.at(op).contains(usage.op));
        }
        self.ir.builder(Position::End(last)).op("spirv.mlir.merge").operands(yielded).build();
        let added = self.dispatch(construct.header, &targets, &slots, &results);
        if let Some(OpKind::Loop) = OpKind::of(self.ir.at(op)) {
            let unused = targets.iter().flat_map(|&to| self.ir.at(to).arguments()).map(|argument| !argument.is_used());
            self.reload_loop_exit(op, last, &unused.collect::<Vec<_>>(), prologue)?;
        }
        Ok(added)
    }

    /// The branches that leave a region, and where to. The first target is the merge block.
    fn exits(&self, region: Region, merge: Block) -> Result<(Vec<Exit>, SmallVec<[Block; MOST_TARGETS]>)> {
        let (mut exits, mut targets) = (Vec::new(), SmallVec::from_slice(&[merge]));
        for (from, branch) in self.ir.at(region).blocks().filter_map(|block| Some((block.id(), block.last_op()?))) {
            let mut outside = branch.successors().filter(|to| to.region().is_none_or(|own| own != region)).peekable();
            if outside.peek().is_some() {
                let is_branch =
                    matches!(OpKind::of(branch), Some(OpKind::Branch | OpKind::BranchConditional | OpKind::Switch));
                ensure!(is_branch, "is left by '{}'", branch.name());
                exits.push(Exit { branch: branch.id(), from, edges: branches::edges(branch) });
            }
            for to in outside.map(Block::from) {
                if !targets.contains(&to) {
                    targets.push(to);
                    ensure!(
                        targets.len() <= MOST_TARGETS,
                        "is left for more blocks than structured control flow allows"
                    );
                }
            }
        }
        Ok((exits, targets))
    }

    /// A phi of a pointer needs a capability, so whatever uses an access chain from outside `op` gets its own.
    fn repeat_access_chains(&mut self, op: Op) {
        let mut pending = self.escaping(op);
        while let Some(value) = pending.pop() {
            let is_chain = |own: &OpRef<'_>| own.name().ends_with(b"AccessChain") && self.ir.at(op).contains(own.id());
            let Some(chain) = self.ir.at(value).defining_op().filter(is_chain) else { continue };
            pending.push(chain.operand(0).id());
            let outside = self.ir.at(value).uses().filter(|usage| !self.ir.at(op).contains(usage.op));
            let chain = chain.id();
            for usage in outside.collect::<Vec<_>>() {
                let copy = self.ir.clone_op(chain, &mut Mapping::default());
                self.ir.move_op(copy, Position::Before(usage.op));
                self.ir.set_operand(usage.op, usage.index, self.ir.at(copy).result(0).id());
            }
        }
    }

    /// The values of an op's region that are used outside it.
    fn escaping(&self, op: Op) -> Vec<Value> {
        let op = self.ir.at(op);
        let escapes = |&value: &Value| {
            let (value, is_outside) = (self.ir.at(value), |user: OpRef<'_>| !op.contains(user.id()));
            value.users().any(|user| user.block() != value.block() && is_outside(user))
        };
        op.region(0).blocks().flat_map(defined_values).filter(escapes).collect()
    }

    /// Ends `block` by going on to the target whose flag is set, or else to the first.
    fn dispatch(
        &mut self,
        mut block: Block,
        targets: &[Block],
        slots: &[(Block, Type)],
        results: &[Value],
    ) -> Vec<Block> {
        let edge = |to: Block| Edge {
            to,
            values: slots.iter().zip(results).filter(|(slot, _)| slot.0 == to).map(|(_, &value)| value).collect(),
        };
        let mut added = Vec::new();
        for (index, (&target, &flag)) in targets[1..].iter().zip(&results[slots.len()..]).enumerate() {
            let other = if index + 2 == targets.len() {
                edge(targets[0])
            } else {
                let next = self.ir.create_block();
                self.ir.move_block(next, BlockPosition::After(block));
                added.push(next);
                Edge { to: next, values: SmallVec::new() }
            };
            let (taken, next) = (edge(target), other.to);
            let segments = self.ir.dense_array_attr(&[1, taken.values.len() as i32, other.values.len() as i32]);
            let mut builder = self.ir.builder(Position::End(block));
            let branch = builder
                .op("spirv.BranchConditional")
                .property("operandSegmentSizes", segments)
                .successors([taken.to, other.to]);
            branch.operands([flag].into_iter().chain(taken.values).chain(other.values)).build();
            block = next;
        }
        if targets.len() == 1 {
            self.branch(block, edge(targets[0]));
        }
        added
    }
}

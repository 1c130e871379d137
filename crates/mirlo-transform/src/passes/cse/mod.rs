//! The pass `cse`.
//!
//! It is one sweep in the order of dominance, with a table of the ops that dominate the current one. As in MLIR, ops
//! are erased only afterwards, so an op that dies as a result of the sweep stays.

mod equality;

use std::hash::BuildHasher;

use hashbrown::HashTable;
use mirlo_core::registry::Trait;
use mirlo_core::{Block, Error, Ir, Location, Op, OpRef};
use mirlo_verify::DominatorTree;
use rustc_hash::FxBuildHasher;

use self::equality::{insides, is_twin, outline};
use crate::effects::{Effects, is_plain, is_unused};

/// Inside `root`, replaces each op without effects by an equal one that dominates it, and erases the ops that are dead.
///
/// Ops that only read are merged within a block, if nothing between them may write. Nothing is carried into an op that
/// is isolated or unknown, and an op that holds anything [undecoded](mirlo_core::Undecoded) is not merged.
///
/// # Errors
/// Only if `root` does not verify.
pub fn cse(ir: &mut Ir, root: Op) -> Result<(), Error> {
    let mut sweep = Sweep::default();
    sweep.enter(ir, root);
    while let Some(step) = sweep.steps.pop() {
        match step {
            Step::Block { block, tree } => {
                sweep.steps.push(Step::Forget(sweep.known.len()));
                let children = tree.map_or(Vec::new(), |tree| sweep.trees[tree].children(block).collect());
                sweep.steps.extend(children.into_iter().map(|block| Step::Block { block, tree }));
                sweep.start_epoch();
                sweep.run_from(ir, ir.at(block).first_op().map(Op::from));
            }
            Step::Forget(count) => sweep.forget(count),
            Step::Leave { op, outer, doomed } => {
                // Nothing later depends on the ops of a function, and they are still in the processor's cache.
                if [Trait::Symbol, Trait::IsolatedFromAbove].iter().all(|&wanted| ir.at(op).has_trait(wanted)) {
                    sweep.doomed.drain(doomed..).try_for_each(|op| ir.erase_op(op))?;
                }
                let inner = std::mem::replace(&mut sweep.frame, outer);
                if op != root {
                    let next = ir.at(op).next().map(Op::from);
                    sweep.visit(ir, op, inner);
                    sweep.run_from(ir, next);
                }
            }
        }
    }
    sweep.doomed.into_iter().try_for_each(|op| ir.erase_op(op))
}

enum Step {
    /// Visit a block, and then those that it dominates in the tree at this position.
    Block { block: Block, tree: Option<usize> },
    /// Keep only so many known ops.
    Forget(usize),
    /// Visit an op whose regions are done, and go on after it. So many ops were doomed before it.
    Leave { op: Op, outer: Frame, doomed: usize },
}

/// The state within the regions of one op.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The known ops before this position are hidden by isolation.
    horizon: usize,
    /// Changes with the block and at each write, so that reads are only equal within one epoch.
    epoch: u32,
    /// Those of the ops so far.
    effects: Effects,
    /// How many ops there were so far, at any depth.
    size: u32,
}

#[derive(Clone, Copy)]
struct Known {
    op: Op,
    hash: u32,
    /// 0 for an op without effects.
    epoch: u32,
}

#[derive(Default)]
struct Sweep {
    steps: Vec<Step>,
    trees: Vec<DominatorTree>,
    frame: Frame,
    epochs: u32,
    /// The ops that dominate the current one, outermost first.
    known: Vec<Known>,
    /// Positions in `known`.
    table: HashTable<u32>,
    doomed: Vec<Op>,
}

impl Sweep {
    /// Visits ops up to the end of their block, or to one whose regions must come first.
    fn run_from(&mut self, ir: &mut Ir, mut next: Option<Op>) {
        while let Some(op) = next {
            let current = ir.at(op);
            if current.regions().len() > 0 {
                return self.enter(ir, op);
            }
            next = current.next().map(Op::from);
            self.visit(ir, op, Frame::default());
        }
    }

    fn enter(&mut self, ir: &Ir, op: Op) {
        self.steps.push(Step::Leave { op, outer: self.frame, doomed: self.doomed.len() });
        let is_open = ir.at(op).definition().is_some_and(|known| !known.has_trait(Trait::IsolatedFromAbove));
        self.frame = Frame { horizon: if is_open { self.frame.horizon } else { self.known.len() }, ..Frame::default() };
        for region in ir.at(op).regions().rev() {
            let Some(entry) = region.entry() else { continue };
            let tree = (!region.has_one_block()).then(|| {
                self.trees.push(DominatorTree::new(region));
                self.trees.len() - 1
            });
            if let Some(tree) = tree {
                // The sweep does not come to blocks that cannot be reached, but what they do counts.
                let unreached = region.blocks().filter(|block| !self.trees[tree].is_reachable(block.id()));
                if unreached.count() > 0 {
                    self.frame.effects |= Effects::WRITES | Effects::LASTING;
                }
            }
            self.steps.push(Step::Block { block: entry.id(), tree });
        }
    }

    fn start_epoch(&mut self) {
        self.epochs += 1;
        self.frame.epoch = self.epochs;
    }

    /// `inner` is what was found inside the op.
    #[inline]
    fn visit(&mut self, ir: &mut Ir, op: Op, inner: Frame) {
        let current = ir.at(op);
        let own = Effects::of(current);
        let effects = if current.has_trait(Trait::RecursiveMemoryEffects) { own | inner.effects } else { own };
        self.frame.effects |= effects;
        self.frame.size += 1 + inner.size;
        if effects.has(Effects::WRITES) {
            self.start_epoch();
        }
        if effects.has(Effects::LASTING) || !is_plain(current) {
            return;
        }
        if is_unused(current) {
            return self.doomed.push(op);
        }
        let epoch = match effects {
            _ if current.regions().any(|region| !region.is_empty() && !region.has_one_block()) => return,
            Effects::NONE => 0,
            Effects::READS if own == Effects::READS => self.frame.epoch,
            _ => return,
        };
        let mut hash = FxBuildHasher.hash_one((outline(current), epoch, inner.size, self.frame.horizon));
        let mut twin = self.find(current, hash as u32, epoch);
        // The insides are only hashed once a second op of the same outline and size turns up. So an op is hashed
        // only for those around it that at least double the size.
        if inner.size > 0 && twin.is_none() && self.candidates(hash as u32, epoch).next().is_some() {
            hash = FxBuildHasher.hash_one((hash, insides(current)));
            twin = self.find(current, hash as u32, epoch);
        }
        match twin {
            Some(_) if current.find_undecoded().is_some() => {}
            Some(twin) => self.merge(ir, op, twin),
            None => self.remember(Known { op, hash: hash as u32, epoch }),
        }
    }

    #[inline]
    fn candidates(&self, hash: u32, epoch: u32) -> impl Iterator<Item = Op> {
        let visible = self.table.iter_hash(widen(hash)).map(|&at| at as usize).filter(|&at| at >= self.frame.horizon);
        let known = visible.map(|at| self.known[at]);
        known.filter(move |known| known.hash == hash && known.epoch == epoch).map(|known| known.op)
    }

    #[inline]
    fn find(&self, op: OpRef<'_>, hash: u32, epoch: u32) -> Option<Op> {
        self.candidates(hash, epoch).find(|&other| is_twin(op, op.ir().at(other)))
    }

    #[inline]
    fn remember(&mut self, new: Known) {
        self.known.push(new);
        let position = self.known.len() as u32 - 1;
        self.table.insert_unique(widen(new.hash), position, |&at| widen(self.known[at as usize].hash));
    }

    fn forget(&mut self, count: usize) {
        for (position, known) in (count as u32..).zip(self.known.drain(count..)) {
            if let Ok(entry) = self.table.find_entry(widen(known.hash), |&at| at == position) {
                entry.remove();
            }
        }
    }

    fn merge(&mut self, ir: &mut Ir, op: Op, twin: Op) {
        let count = ir.at(op).results().len();
        for index in 0..count {
            ir.replace_uses(ir.at(op).result(index).id(), ir.at(twin).result(index).id());
        }
        if ir.at(twin).location() == Location::UNKNOWN {
            ir.set_location(twin, ir.at(op).location().id());
        }
        self.doomed.push(op);
    }
}

/// The table takes bits from both ends of a hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

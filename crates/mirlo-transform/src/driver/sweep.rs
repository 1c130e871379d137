//! One sweep of a driver: every op, and then whatever the changes have touched.

use mirlo_core::registry::Trait;
use mirlo_core::{Change, Ir, Op, OpRef, Region, Value, ValueRef};
use smallvec::SmallVec;

use super::{Driver, blocks, constants};
use crate::effects::DeadOps;
use crate::fold::{self, Folded, Outcome};
use crate::rewrite::{Attempts, PatternTable, Verdict};
use crate::worklist::Worklist;
use crate::{Decline, Failure, Rewriter};

pub(super) struct Sweeper<'a> {
    options: Driver<'a>,
    root: Op,
    is_closed: bool,
    table: PatternTable<'a>,
    attempts: Attempts,
    next: Worklist,
    /// Ops whose insides changed. They wait until `next` is empty, so that many changes cost one visit.
    parents: Worklist,
    dead: DeadOps,
    has_changed: bool,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(options: Driver<'a>, root: OpRef<'_>, limit: usize) -> Self {
        let table = if options.canonicalizes { PatternTable::with_canonical } else { PatternTable::new };
        let (table, attempts) = (table(options.patterns), Attempts::new(limit));
        let (next, parents, dead) = Default::default();
        let is_closed = root.block().is_none() || root.has_trait(Trait::IsolatedFromAbove);
        Self { options, root: root.id(), is_closed, table, attempts, next, parents, dead, has_changed: false }
    }

    pub(super) fn applied(&self) -> usize {
        self.attempts.applied
    }

    /// Tells whether another sweep might find more to do.
    pub(super) fn sweep(&mut self, ir: &mut Ir) -> Result<bool, Failure> {
        (self.next, self.parents, self.dead, self.has_changed) = Default::default();
        let mut branching: Vec<Region> = Vec::new();
        for op in ir.at(self.root).walk() {
            self.next.push(op.id());
            let regions = op.regions().filter(|region| !region.is_empty() && !region.has_one_block());
            branching.extend(regions.filter(|_| self.options.simplifies_regions).map(Region::from));
        }
        for region in branching {
            if ir.is_live(region) {
                blocks::simplify(ir, region)?;
            }
        }
        if self.options.folds {
            constants::gather(ir, self.root)?;
        }
        while let Some(op) = self.next.pop(ir).or_else(|| self.parents.pop(ir)) {
            if self.is_inside_root(ir.at(op)) && self.visit(ir, op)? {
                self.has_changed = true;
                self.follow_changes(ir, op);
            }
        }
        Ok(self.has_changed)
    }

    /// Uses lead out of the root only if it is neither isolated nor at the top, so mostly no ancestor is looked at.
    fn is_inside_root(&self, op: OpRef<'_>) -> bool {
        op != self.root && op.block().is_some() && (self.is_closed || op.ancestors().any(|outer| outer == self.root))
    }

    /// Does the first thing that can be done with `op`, and tells whether there was one.
    fn visit(&mut self, ir: &mut Ir, op: Op) -> Result<bool, Failure> {
        if self.options.is_greedy && self.dead.contains(ir.at(op)) {
            ir.record(&mut self.attempts.changes, |ir| ir.erase_op(op))?;
            return Ok(true);
        }
        if self.options.folds && !ir.at(op).has_trait(Trait::ConstantLike) {
            if let Some(operands) = with_constants_last(ir.at(op)) {
                ir.set_operands(op, &operands);
            }
            if let Some(folded) = fold::fold(ir, op)
                && let Verdict::Applied = self.attempts.attempt(ir, op, "fold", |rw, op| adopt(rw, op, &folded))?
            {
                return Ok(true);
            }
        }
        for pattern in self.table.patterns(ir.at(op).name()) {
            match (self.attempts.attempt(ir, op, pattern.name(), &*pattern.function)?, &mut self.options.listener) {
                (Verdict::Applied, _) => return Ok(true),
                (Verdict::Declined(reason), Some(listener)) => listener(ir.at(op), pattern, &reason),
                (Verdict::Declined(_), None) => {}
            }
        }
        Ok(false)
    }

    /// Queues the ops that may have become dead or rewritable through what was just done with `visited`.
    fn follow_changes(&mut self, ir: &Ir, visited: Op) {
        if !self.options.is_greedy {
            return;
        }
        for change in self.attempts.changes.iter().rev() {
            if let Change::CreatedOp(op) = *change
                && ir.is_live(op)
            {
                self.next.push_new(op);
            }
        }
        for &change in self.attempts.changes.iter().chain(&[Change::ChangedOp(visited)]) {
            let changed_inside = match change {
                Change::ChangedOp(op) if ir.is_live(op) => {
                    self.next.push(op);
                    Some(ir.at(op)).filter(|op| op.next().is_none()).and_then(OpRef::parent)
                }
                Change::LostOp(block) | Change::ChangedBlock(block) if ir.is_live(block) => ir.at(block).parent(),
                Change::LostUse(value) if ir.is_live(value) => {
                    let value = ir.at(value);
                    if value.is_used() && !value.has_one_use() {
                        continue;
                    }
                    value.users().chain(value.defining_op()).for_each(|op| self.next.push(op.id()));
                    value.block().filter(|_| value.defining_op().is_none()).and_then(|block| block.parent())
                }
                _ => None,
            };
            changed_inside.inspect(|parent| self.parents.push(parent.id()));
        }
    }
}

/// The operands of a commutative op with the constants at the end, unless they are there already.
fn with_constants_last(op: OpRef<'_>) -> Option<SmallVec<[Value; 4]>> {
    let is_constant = |value: &ValueRef<'_>| value.defining_op().is_some_and(|op| op.has_trait(Trait::ConstantLike));
    if !op.has_trait(Trait::Commutative) || op.operands().is_sorted_by_key(|value| is_constant(&value)) {
        return None;
    }
    let others = op.operands().filter(|value| !is_constant(value));
    Some(others.chain(op.operands().filter(is_constant)).map(Value::from).collect())
}

/// Replaces `op` by what it was folded to.
fn adopt(rw: &mut Rewriter<'_>, op: Op, folded: &Folded) -> Result<(), Decline> {
    let name = rw.at(op).name().id();
    let values = folded.iter().enumerate().map(|(index, outcome)| match outcome {
        Outcome::Value(value) => Some(value),
        Outcome::Constant(constant) => {
            let ty = rw.at(op).result(index).ty().id();
            fold::materialize(rw, name, constant, ty)
        }
    });
    let values: Option<SmallVec<[Value; 2]>> = values.collect();
    rw.replace(op, values.ok_or(Decline::because("the dialect cannot build the constant"))?);
    Ok(())
}

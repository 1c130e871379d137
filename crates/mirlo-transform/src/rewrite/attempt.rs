//! Trying a pattern: seeing what it did, clearing up if it declined, and noticing that patterns never settle.

use mirlo_core::{Change, Ir, Op, Position};
use rustc_hash::FxHashSet;

use crate::convert::Bridge;
use crate::{Decline, Failure, Rewriter};

/// How many of the last rewrites before the limit are blamed for reaching it.
const BLAMED: usize = 1000;

pub(crate) enum Verdict {
    Applied,
    Declined(Decline),
}

/// The attempts of one run of a driver.
pub(crate) struct Attempts {
    /// What the last attempt did, which is nothing if it declined.
    pub(crate) changes: Vec<Change>,
    pub(crate) bridge: Option<Bridge>,
    pub(crate) applied: usize,
    pub(crate) limit: usize,
    suspects: Vec<&'static str>,
}

impl Attempts {
    pub(crate) fn new(limit: usize) -> Self {
        Self { changes: Vec::new(), bridge: None, applied: 0, limit, suspects: Vec::new() }
    }

    /// Calls `rewrite`, which is the pattern called `name`, with a rewriter that stands before `op`.
    #[inline]
    pub(crate) fn attempt(
        &mut self,
        ir: &mut Ir,
        op: Op,
        name: &'static str,
        rewrite: impl FnOnce(&mut Rewriter<'_>, Op) -> Result<(), Decline>,
    ) -> Result<Verdict, Failure> {
        let (root, location) = (ir.at(op).name().id(), ir.at(op).location().id());
        let outcome = ir.record(&mut self.changes, |ir| {
            let builder = ir.builder(Position::Before(op));
            let mut rewriter = Rewriter { builder, bridge: self.bridge.as_mut(), refusal: None };
            let outcome = rewrite(&mut rewriter, op);
            rewriter.refusal.map_or(outcome, Err)
        });
        let fault = match outcome {
            Ok(()) if self.changes.is_empty() => return Ok(Verdict::Declined(Decline::because("it changed nothing"))),
            Ok(()) if self.count(name) => return Ok(Verdict::Applied),
            Ok(()) => format!(
                "is still being rewritten after the limit of {} rewrites; these patterns do not settle: {}",
                self.limit,
                self.suspects.join(", ")
            ),
            Err(decline) if self.changes.is_empty() || self.take_back(ir) => return Ok(Verdict::Declined(decline)),
            Err(decline) => format!("was declined by '{name}' after that pattern had changed the IR: {decline}"),
        };
        Err(Failure::new(format_args!("'{}' op {fault}", ir.at(root))).at(ir.at(location)))
    }

    /// Counts a rewrite, and tells whether it is within the limit.
    fn count(&mut self, name: &'static str) -> bool {
        self.applied += 1;
        if self.applied + BLAMED.min(self.limit / 2) > self.limit && !self.suspects.contains(&name) {
            self.suspects.push(name);
            self.suspects.sort_unstable();
        }
        self.applied <= self.limit
    }

    /// Erases what the last attempt built, unless it also changed something older.
    #[cold]
    fn take_back(&mut self, ir: &mut Ir) -> bool {
        let (mut ops, mut blocks) = (FxHashSet::default(), FxHashSet::default());
        let touches_only_new = self.changes.iter().all(|change| match *change {
            Change::CreatedOp(op) => ops.insert(op),
            Change::CreatedBlock(block) => blocks.insert(block),
            Change::ChangedOp(op) | Change::ErasedOp(op) => ops.contains(&op),
            Change::ChangedBlock(block) | Change::ErasedBlock(block) => blocks.contains(&block),
            _ => true,
        });
        if !touches_only_new {
            return false;
        }
        // Once nothing new uses anything, the order of erasing does not matter.
        for change in &self.changes {
            if let Change::CreatedOp(op) = *change
                && ir.is_live(op)
            {
                ir.set_operands(op, &[]);
                if ir.at(op).successors().len() > 0 {
                    ir.set_successors(op, &[]);
                }
            }
        }
        self.changes.drain(..).all(|change| match change {
            Change::CreatedOp(op) if ir.is_live(op) => ir.erase_op(op).is_ok(),
            Change::CreatedBlock(block) if ir.is_live(block) => ir.erase_block(block).is_ok(),
            Change::CreatedRegion(region) if ir.is_live(region) => ir.clear_region(region).is_ok(),
            _ => true,
        })
    }
}

//! Applying patterns to all ops under one: once each, or until nothing changes.

mod blocks;
mod constants;
mod sweep;

use std::fmt;

use mirlo_core::{Ir, Op, OpRef, limits};

use self::sweep::Sweeper;
use crate::{Decline, Failure, Pattern};

type Listener<'a> = Box<dyn FnMut(OpRef<'_>, &Pattern, &Decline) + 'a>;

/// Applies patterns to the ops inside an op, each op before those that it holds.
///
/// ```
/// use mirlo_core::{Ir, Position};
/// use mirlo_transform::{Decline, Driver, Pattern};
///
/// let mut ir = Ir::default();
/// let (root, body) = (ir.root().id(), ir.root().body().unwrap().id());
/// ir.builder(Position::End(body)).op("my.trace").build();
/// ir.builder(Position::End(body)).op("my.trace").attribute("keep", true).build();
///
/// let patterns = [Pattern::for_op("my.trace", |rw, op| match rw.at(op).attribute("keep") {
///     Some(_) => Err(Decline::because("it is to be kept")),
///     None => Ok(rw.erase(op)),
/// })];
/// let mut reasons = Vec::new();
/// let driver = Driver::walk(&patterns).on_decline(|op, _, why| reasons.push(format!("{}: {why}", op.name())));
/// assert_eq!(driver.run(&mut ir, root)?, 1);
/// assert_eq!(reasons, ["my.trace: it is to be kept"]);
/// # Ok::<(), mirlo_transform::Failure>(())
/// ```
#[must_use]
pub struct Driver<'a> {
    patterns: &'a [Pattern],
    is_greedy: bool,
    canonicalizes: bool,
    folds: bool,
    simplifies_regions: bool,
    max_sweeps: usize,
    max_rewrites: Option<usize>,
    listener: Option<Listener<'a>>,
}

impl<'a> Driver<'a> {
    /// A driver that tries the patterns once on each op that is there at the start, and does nothing else.
    pub fn walk(patterns: &'a [Pattern]) -> Self {
        Self { is_greedy: false, folds: false, simplifies_regions: false, max_sweeps: 1, ..Self::greedy(patterns) }
    }

    /// A driver that goes on until nothing changes. It also erases dead ops, [folds](Self::fold), and
    /// [simplifies regions](Self::simplify_regions).
    pub fn greedy(patterns: &'a [Pattern]) -> Self {
        Self {
            patterns,
            is_greedy: true,
            canonicalizes: false,
            folds: true,
            simplifies_regions: true,
            max_sweeps: 10,
            max_rewrites: None,
            listener: None,
        }
    }

    /// Whether the patterns that each op's definition names are tried too, after the given ones.
    pub fn canonicalize(self, canonicalizes: bool) -> Self {
        Self { canonicalizes, ..self }
    }

    /// Whether ops are [folded](crate::fold), and constants are merged and moved to the top of their function.
    pub fn fold(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Whether blocks that cannot be reached, and block arguments that lead nowhere, are erased.
    pub fn simplify_regions(self, simplifies_regions: bool) -> Self {
        Self { simplifies_regions, ..self }
    }

    /// Sets how often all ops are visited at most: 10 for a greedy driver. Stopping there is no failure.
    ///
    /// Within a sweep, a greedy driver returns to the ops beside each change. So it takes another only for what merged
    /// constants and erased blocks allow, and for patterns that look further than their root's operands.
    pub fn max_sweeps(self, max_sweeps: usize) -> Self {
        Self { max_sweeps, ..self }
    }

    /// Sets after how many rewrites the patterns are taken never to settle, in place of [`limits::rewrites`].
    pub fn max_rewrites(self, max_rewrites: usize) -> Self {
        Self { max_rewrites: Some(max_rewrites), ..self }
    }

    /// Calls `listener` whenever a pattern declines an op.
    pub fn on_decline(self, listener: impl FnMut(OpRef<'_>, &Pattern, &Decline) + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Rewrites what is inside `root`, which must verify. Returns how many patterns and folds were applied.
    ///
    /// # Errors
    /// If the patterns never settle, or one declines after it has changed the IR. The IR stays as they left it.
    pub fn run(self, ir: &mut Ir, root: Op) -> Result<usize, Failure> {
        let (max_sweeps, limit) = (self.max_sweeps, self.max_rewrites.unwrap_or(limits::rewrites(ir.op_count())));
        let mut sweeper = Sweeper::new(self, ir.at(root), limit);
        for _ in 0..max_sweeps {
            if !sweeper.sweep(ir)? {
                break;
            }
        }
        Ok(sweeper.applied())
    }
}

impl fmt::Debug for Driver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").field("patterns", &self.patterns).finish_non_exhaustive()
    }
}

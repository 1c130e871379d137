//! The order of the checks: one walk, which follows the IR's own links and so needs no recursion.

use std::iter::successors;

use mirlo_core::{BlockRef, Ir, Op, OpName, OpRef, RegionRef, SideTable};

use crate::rules::Rules;
use crate::scopes::Scopes;
use crate::{Context, Error, structure};

/// One thread's state.
pub(crate) struct Walker<'a> {
    rules: SideTable<OpName, Option<Rules<'a>>>,
    scopes: Scopes<'a>,
    context: Context<'a>,
    /// The ops whose faults are listed in `misfits`, and do not end the walk.
    may_differ: &'a dyn Fn(OpRef<'_>) -> bool,
    misfits: Vec<Op>,
    /// The block whose ops go to other threads.
    #[cfg(feature = "parallel")]
    shared: Option<BlockRef<'a>>,
}

enum Step<'a> {
    EnterOp(OpRef<'a>),
    EnterBlock(BlockRef<'a>),
    LeaveBlock(BlockRef<'a>),
    LeaveOp(OpRef<'a>),
    Done,
}

impl<'a> Walker<'a> {
    /// A walker for ops of `block`, or for an op that is in none.
    pub(crate) fn within(ir: &'a Ir, block: Option<BlockRef<'a>>) -> Self {
        let around: Vec<_> = successors(block, |block| block.parent()?.block()).collect();
        let mut scopes = Scopes::default();
        around.into_iter().rev().for_each(|block| scopes.enter(block));
        Self {
            rules: SideTable::default(),
            scopes,
            context: Context::new(ir),
            may_differ: &|_| false,
            misfits: Vec::new(),
            #[cfg(feature = "parallel")]
            shared: None,
        }
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn share(&mut self, block: Option<BlockRef<'a>>) {
        self.shared = block;
    }

    /// Checks `root` and all inside it, and keeps a failure of dominance for [later](Self::take_undominated). After
    /// an error the walker is of no more use.
    pub(crate) fn verify(&mut self, root: OpRef<'a>) -> Result<(), Error> {
        let mut step = Step::EnterOp(root);
        loop {
            step = match step {
                Step::EnterOp(op) => self.enter(op, root)?,
                Step::EnterBlock(block) => {
                    let (owner, region) = owners(block);
                    structure::check_block_start(owner, region, block)?;
                    self.first_step_in(block)?
                }
                Step::LeaveBlock(block) => {
                    let (owner, region) = owners(block);
                    structure::check_block_end(owner, region, block)?;
                    if let Some(next) = block.next() {
                        self.scopes.advance(next);
                        Step::EnterBlock(next)
                    } else {
                        self.scopes.leave();
                        self.enter_region(owner, region.number() + 1)
                    }
                }
                Step::LeaveOp(op) => {
                    if !self.misfits.last().is_some_and(|&misfit| op.contains(misfit)) {
                        let verdict = rules(&mut self.rules, op)?.after_regions(op, &mut self.context);
                        verdict.or_else(|error| self.excuse(op, error))?;
                    }
                    after(op, root)
                }
                Step::Done => return Ok(()),
            };
        }
    }

    pub(crate) fn misfits(mut self, root: OpRef<'a>, may_differ: &'a dyn Fn(OpRef<'_>) -> bool) -> Vec<Op> {
        self.may_differ = may_differ;
        _ = self.verify(root);
        self.misfits
    }

    /// Checks `op`, and those after it up to one that has regions.
    fn enter(&mut self, mut op: OpRef<'a>, root: OpRef<'a>) -> Result<Step<'a>, Error> {
        loop {
            self.scopes.check_operands(op)?;
            let rules = rules(&mut self.rules, op)?;
            if let Err(error) = rules.before_regions(op, &mut self.context) {
                return self.excuse(op, error).map(|()| Step::LeaveOp(op));
            }
            if op.regions().len() > 0 {
                return Ok(self.enter_region(op, 0));
            }
            rules.after_regions(op, &mut self.context).or_else(|error| self.excuse(op, error))?;
            match op.next().filter(|_| op != root) {
                Some(next) => op = next,
                None => return Ok(after(op, root)),
            }
        }
    }

    #[cold]
    fn excuse(&mut self, op: OpRef<'_>, error: Error) -> Result<(), Error> {
        (self.may_differ)(op).then(|| self.misfits.push(op.id())).ok_or(error)
    }

    pub(crate) fn take_undominated(&mut self) -> Option<Error> {
        self.scopes.undominated.take()
    }

    /// Goes into the first region of `op`, from number `first` on, that has a block.
    #[inline]
    fn enter_region(&mut self, op: OpRef<'a>, first: usize) -> Step<'a> {
        let Some(entry) = (first..op.regions().len()).find_map(|number| op.region(number).entry()) else {
            return Step::LeaveOp(op);
        };
        self.scopes.enter(entry);
        Step::EnterBlock(entry)
    }

    fn first_step_in(&mut self, block: BlockRef<'a>) -> Result<Step<'a>, Error> {
        #[cfg(feature = "parallel")]
        if self.shared == Some(block) {
            let undominated = crate::parallel::verify_ops(block)?;
            self.scopes.undominated = self.take_undominated().or(undominated);
            return Ok(Step::LeaveBlock(block));
        }
        Ok(block.first_op().map_or(Step::LeaveBlock(block), Step::EnterOp))
    }
}

#[inline(always)]
fn rules<'t, 'a>(known: &'t mut SideTable<OpName, Option<Rules<'a>>>, op: OpRef<'a>) -> Result<&'t Rules<'a>, Error> {
    match &mut known[op.name().id()] {
        Some(rules) => Ok(rules),
        unknown => Ok(unknown.insert(Rules::of(op)?)),
    }
}

#[inline]
fn after<'a>(op: OpRef<'a>, root: OpRef<'a>) -> Step<'a> {
    match op.next() {
        _ if op == root => Step::Done,
        Some(next) => Step::EnterOp(next),
        None => Step::LeaveBlock(op.block().expect("the walk came to this op through its block")),
    }
}

fn owners(block: BlockRef<'_>) -> (OpRef<'_>, RegionRef<'_>) {
    block.parent().zip(block.region()).expect("the walk came to this block through its op")
}

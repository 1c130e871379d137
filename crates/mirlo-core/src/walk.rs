//! Visiting every op of a tree, without recursion.

use crate::{BlockRef, Ir, Op, OpRef, RegionRef};

/// When a walk visits an op that holds others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Before them, as text has it.
    BeforeChildren,
    /// After them.
    AfterChildren,
}

/// How a walk goes on from an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// With the next op.
    Continue,
    /// Without the ops inside this one. After them, this is the same as `Continue`.
    Skip,
    /// Not at all.
    Stop,
}

/// An iterator over an op and all ops inside it. See [`OpRef::walk`].
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    root: OpRef<'a>,
    order: Order,
    state: State<'a>,
}

#[derive(Clone, Copy, Debug)]
enum State<'a> {
    Fresh,
    At(OpRef<'a>),
    Skipping(OpRef<'a>),
    Done,
}

impl<'a> OpRef<'a> {
    /// This op and all ops inside it, each before its children.
    #[inline]
    pub fn walk(self) -> Walk<'a> {
        self.walk_in(Order::BeforeChildren)
    }

    /// This op and all ops inside it, in the given order.
    #[inline]
    pub fn walk_in(self, order: Order) -> Walk<'a> {
        Walk { root: self, order, state: State::Fresh }
    }

    #[inline]
    fn first_child(self) -> Option<OpRef<'a>> {
        self.regions().find_map(|region| region.ops().next())
    }

    /// The next op with the same parent, which may be in a later block or region.
    #[inline]
    fn next_sibling(self) -> Option<OpRef<'a>> {
        self.next().or_else(|| {
            let block = self.block()?;
            let later_regions = std::iter::successors(block.region()?.next(), |region| region.next());
            let later_blocks = std::iter::successors(block.next(), |block| block.next());
            later_blocks.chain(later_regions.flat_map(RegionRef::blocks)).find_map(BlockRef::first_op)
        })
    }

    fn first_leaf(mut self) -> OpRef<'a> {
        while let Some(child) = self.first_child() {
            self = child;
        }
        self
    }
}

impl<'a> Walk<'a> {
    /// Leaves out the ops inside the one that was returned last.
    pub fn skip_children(&mut self) {
        if let State::At(op) = self.state {
            self.state = State::Skipping(op);
        }
    }

    #[inline]
    fn after_subtree(&self, mut op: OpRef<'a>) -> Option<OpRef<'a>> {
        while op != self.root {
            match op.next_sibling() {
                Some(sibling) => return Some(sibling),
                None => op = op.parent()?,
            }
        }
        None
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = OpRef<'a>;

    #[inline]
    fn next(&mut self) -> Option<OpRef<'a>> {
        let next = match (self.order, self.state) {
            (_, State::Done) => None,
            (Order::BeforeChildren, State::Fresh) => Some(self.root),
            (Order::BeforeChildren, State::At(op)) => op.first_child().or_else(|| self.after_subtree(op)),
            (Order::BeforeChildren, State::Skipping(op)) => self.after_subtree(op),
            (Order::AfterChildren, State::Fresh) => Some(self.root.first_leaf()),
            (Order::AfterChildren, State::At(op) | State::Skipping(op)) if op == self.root => None,
            (Order::AfterChildren, State::At(op) | State::Skipping(op)) => {
                op.next_sibling().map(OpRef::first_leaf).or_else(|| op.parent())
            }
        };
        self.state = next.map_or(State::Done, State::At);
        next
    }
}

/// One step of [`Ir::walk_mut`] that is still to come.
enum Step {
    Enter(Op),
    Leave(Op),
}

/// # Walking
impl Ir {
    /// Visits `root` and all ops inside it, and lets `visit` change the IR. Returns [`Flow::Stop`] if it stopped.
    ///
    /// An op's children are listed when the walk descends into it. So `visit` may erase or move any op, the one that
    /// it stands on included: what was erased is passed over, and ops that are added to a list already made are
    /// not visited.
    ///
    /// ```
    /// # use mirlo_core::{Flow, Ir, Order, Position};
    /// # let mut ir = Ir::default();
    /// # let body = ir.root().body().unwrap().id();
    /// # ir.builder(Position::End(body)).op("debug.trace").build();
    /// ir.walk_mut(ir.root().id(), Order::AfterChildren, |ir, op| {
    ///     if ir.at(op).dialect() == "debug" {
    ///         ir.erase_op(op).expect("debug ops have no results");
    ///     }
    ///     Flow::Continue
    /// });
    /// assert_eq!(ir.root().walk().count(), 1);
    /// ```
    #[track_caller]
    pub fn walk_mut(&mut self, root: Op, order: Order, mut visit: impl FnMut(&mut Ir, Op) -> Flow) -> Flow {
        self.ops.expect_live(root);
        let mut steps = vec![Step::Enter(root)];
        while let Some(step) = steps.pop() {
            let (Step::Enter(op) | Step::Leave(op)) = step;
            if !self.is_live(op) {
                continue;
            }
            let descends = match (step, order) {
                (Step::Enter(_), Order::AfterChildren) => {
                    steps.push(Step::Leave(op));
                    true
                }
                (step, _) => match visit(self, op) {
                    Flow::Stop => return Flow::Stop,
                    flow => flow == Flow::Continue && matches!(step, Step::Enter(_)) && self.is_live(op),
                },
            };
            if descends {
                let first = steps.len();
                steps.extend(self.at(op).regions().flat_map(RegionRef::ops).map(|child| Step::Enter(child.id())));
                steps[first..].reverse();
            }
        }
        Flow::Continue
    }
}

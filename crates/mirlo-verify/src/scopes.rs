//! Which values an op may use.
//!
//! The blocks around the op are kept on a stack, and found by their regions. So a use is checked in constant time,
//! however far out its value is defined.

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, OpRef, Region, ValueKind, ValueRef};
use rustc_hash::FxHashMap;

use crate::{Dominance, Error, is_graph};

/// The blocks around the op that is being verified, from the outermost inwards.
#[derive(Default)]
pub(crate) struct Scopes<'a> {
    stack: Vec<Scope<'a>>,
    depths: FxHashMap<Region, usize>,
    dominance: Dominance,
    /// The first use that its definition does not dominate, which is reported only if nothing else is wrong.
    pub(crate) undominated: Option<Error>,
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    block: BlockRef<'a>,
    is_graph: bool,
    is_reachable: bool,
    /// The depth of the outermost block that no isolated op hides from this one.
    horizon: usize,
}

impl<'a> Scopes<'a> {
    pub(crate) fn enter(&mut self, block: BlockRef<'a>) {
        let (depth, region) = (self.stack.len(), block.region());
        let is_isolated = block.parent().is_some_and(|owner| owner.has_trait(Trait::IsolatedFromAbove));
        self.depths.extend(region.map(|region| (region.id(), depth)));
        self.stack.push(Scope {
            block,
            is_graph: region.is_some_and(is_graph),
            is_reachable: self.dominance.is_reachable(block),
            horizon: self.stack.last().filter(|_| !is_isolated).map_or(depth, |outer| outer.horizon),
        });
    }

    pub(crate) fn leave(&mut self) {
        if let Some(region) = self.stack.pop().and_then(|scope| scope.block.region()) {
            self.depths.remove(&region.id());
            self.dominance.forget(region.id());
        }
    }

    /// Goes on to `block`, which is in the same region as the innermost.
    pub(crate) fn advance(&mut self, block: BlockRef<'a>) {
        if let Some(scope) = self.stack.last_mut() {
            (scope.block, scope.is_reachable) = (block, self.dominance.is_reachable(block));
        }
    }

    /// Checks the operands of `user`, which is in the innermost block.
    #[inline]
    pub(crate) fn check_operands(&mut self, user: OpRef<'a>) -> Result<(), Error> {
        for (index, value) in user.operands().enumerate() {
            // Most uses are of an earlier result in the same block.
            if !value.defining_op().is_some_and(|definition| definition.is_before(user.id())) {
                self.check_operand(user, index, value)?;
            }
        }
        Ok(())
    }

    fn check_operand(&mut self, user: OpRef<'a>, index: usize, value: ValueRef<'a>) -> Result<(), Error> {
        if value.kind() == ValueKind::Placeholder {
            return Err(Error::new(user, format_args!("uses a placeholder as operand #{index}")));
        }
        let error = |message: &str| Error::new(user, message).with_note(value.location(), "the value is defined here");
        let Some((home, depth)) = value.block().and_then(|home| Some((home, self.depth_of(home)?))) else {
            return Err(error(&format!("uses operand #{index}, which is defined in no region around it")));
        };
        let (outer, inner) = (self.stack[depth], self.stack[self.stack.len() - 1]);
        if depth < inner.horizon
            && let Some(isolated) = self.stack[inner.horizon].block.parent()
        {
            return Err(error(&format!("uses a value that is defined outside the isolated '{}'", isolated.name())));
        }
        let dominates = match value.defining_op() {
            _ if home != outer.block => self.dominance.block_dominates(home, outer.block),
            Some(definition) if !outer.is_graph => {
                let holder = self.stack.get(depth + 1).and_then(|scope| scope.block.parent()).unwrap_or(user);
                definition.is_before(holder.id())
            }
            _ => true,
        };
        if !dominates && inner.is_reachable && self.undominated.is_none() {
            self.undominated = Some(error(&format!("is not dominated by the definition of operand #{index}")));
        }
        Ok(())
    }

    /// The depth of the scope that is `block` or another block of its region.
    #[inline]
    fn depth_of(&self, block: BlockRef<'a>) -> Option<usize> {
        const NEAR: usize = 4;
        if let Some(distance) = self.stack.iter().rev().take(NEAR).position(|scope| scope.block == block) {
            return Some(self.stack.len() - 1 - distance);
        }
        match block.region() {
            Some(region) => self.depths.get(&region.id()).copied(),
            None => (self.stack.first()?.block == block).then_some(0),
        }
    }
}

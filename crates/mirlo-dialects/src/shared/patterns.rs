//! What the patterns of several dialects have in common.

use mirlo_core::{Attr, BlockRef, Op, Type, Value, ValueRef};
use mirlo_transform::{Decline, Rewriter};

use super::sources::inner_operand;
use crate::arith;
use crate::numbers::{Int, filled};

/// What a pattern gives.
pub(crate) type Rewritten<T = ()> = Result<T, Decline>;

/// Something that a pattern cannot do without.
pub(crate) trait Needed<T> {
    /// Declines for this reason if it is `false` or `None`.
    fn or_decline(self, reason: &'static str) -> Rewritten<T>;
}

impl<T> Needed<T> for Option<T> {
    #[inline]
    fn or_decline(self, reason: &'static str) -> Rewritten<T> {
        self.ok_or_else(|| Decline::because(reason))
    }
}

impl Needed<()> for bool {
    #[inline]
    fn or_decline(self, reason: &'static str) -> Rewritten {
        self.then_some(()).or_decline(reason)
    }
}

/// The handles of some values, which outlast an edit.
pub(crate) fn ids<'a>(values: impl Iterator<Item = ValueRef<'a>>) -> Vec<Value> {
    values.map(ValueRef::id).collect()
}

/// Builds an `arith.constant` that has `number` for each element.
pub(crate) fn build_number(rw: &mut Rewriter<'_>, ty: Type, number: impl Into<Int>) -> Rewritten<Value> {
    let constant = filled(rw, ty, number).and_then(|constant| arith::materialize(rw, constant, ty));
    constant.or_decline("the type has no constants")
}

/// Builds the negation of an `i1`.
pub(crate) fn build_not(rw: &mut Rewriter<'_>, condition: Value) -> Rewritten<Value> {
    let truth = build_number(rw, Type::I1, true)?;
    Ok(arith::xori(rw, condition, truth)?.result(rw))
}

/// Makes the `users` of a condition use the constant that it is known to be there.
pub(crate) fn assume(rw: &mut Rewriter<'_>, condition: Value, truth: bool, users: &[Op]) -> Rewritten {
    if !users.is_empty() {
        let known = build_number(rw, Type::I1, truth)?;
        for &user in users {
            let operands =
                rw.at(user).operands().map(|operand| if operand == condition { known } else { operand.id() });
            let operands: Vec<Value> = operands.collect();
            rw.set_operands(user, &operands);
        }
    }
    Ok(())
}

/// Whether a block holds nothing but its terminator.
pub(crate) fn is_bare(block: BlockRef<'_>) -> bool {
    block.first_op() == block.last_op()
}

/// Gives an op these groups of operands, and their sizes if it keeps those in a property.
pub(crate) fn set_operand_groups(rw: &mut Rewriter<'_>, op: Op, groups: &[&[Value]]) -> Rewritten {
    rw.set_operands(op, &groups.concat());
    if rw.at(op).property("operandSegmentSizes").is_some() {
        let sizes: Vec<i32> = groups.iter().map(|group| group.len() as i32).collect();
        let sizes: Attr = rw.dense_array_attr(&sizes);
        rw.set_property(op, "operandSegmentSizes", sizes)?;
    }
    Ok(())
}

/// An `if` of `scf` or `affine` needs no second region that does nothing.
pub(crate) fn drop_empty_else(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let region = rw.at(op).region(1);
    let is_idle = rw.at(op).results().len() == 0 && region.entry().is_some_and(is_bare);
    is_idle.or_decline("the second region does something, or is absent")?;
    let region = region.id();
    Ok(rw.clear_region(region)?)
}

/// An op whose result does not depend on what an op like it has done to its first operand skips that one.
pub(crate) fn skip_twin(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let earlier = inner_operand(rw.at(op)).or_decline("the operand comes from another kind of op")?.id();
    rw.set_operand(op, 0, earlier);
    Ok(())
}

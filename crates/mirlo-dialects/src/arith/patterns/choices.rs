//! Simplifying comparisons and `select`.

use mirlo_core::{Type, ValueRef};
use mirlo_transform::Rewriter;

use super::casts::before_extension;
use crate::arith::CmpIPredicate::{self, *};
use crate::arith::{self, Cmpi, Select, Xori};
use crate::numbers::{constant, equals};
use crate::shared::patterns::{Needed, Rewritten, build_not};
use crate::shared::sources::source;

/// The other predicate of the pair that has this one, or else the same.
fn partner(predicate: CmpIPredicate, pairs: &[[CmpIPredicate; 2]]) -> CmpIPredicate {
    let pair = pairs.iter().find(|pair| pair.contains(&predicate));
    pair.map_or(predicate, |&[a, b]| if predicate == a { b } else { a })
}

/// `3 < x` is `x > 3`.
pub(crate) fn constant_to_the_right(rw: &mut Rewriter<'_>, op: Cmpi) -> Rewritten {
    let test = op.at(rw);
    (constant(test.lhs()).is_some() && constant(test.rhs()).is_none())
        .or_decline("the left side is not the constant")?;
    let swapped = [test.rhs().id(), test.lhs().id()];
    let mirrored = partner(test.predicate(), &[[Slt, Sgt], [Sle, Sge], [Ult, Ugt], [Ule, Uge]]);
    op.set_predicate(rw, mirrored)?;
    rw.set_operands(op.into(), &swapped);
    Ok(())
}

/// `extend(x) == extend(y)` is `x == y`.
pub(crate) fn compare_before_extension(rw: &mut Rewriter<'_>, op: Cmpi) -> Rewritten {
    let (_, sides) = before_extension(*op.at(rw))?;
    op.predicate(rw).is_equality().or_decline("the comparison is of order")?;
    rw.set_operands(op.into(), &sides);
    Ok(())
}

/// The `x` of `x ^ true`, for a scalar.
pub(crate) fn negated(condition: ValueRef<'_>) -> Option<ValueRef<'_>> {
    source::<Xori>(condition).filter(|not| condition.ty() == Type::I1 && equals(not.rhs(), 1)).map(|not| not.lhs())
}

/// `!(x < y)` is `x >= y`.
pub(crate) fn invert_comparison(rw: &mut Rewriter<'_>, op: Xori) -> Rewritten {
    let test = negated(op.at(rw).result()).and_then(source::<Cmpi>).or_decline("no comparison is negated")?;
    let inverse = partner(test.predicate(), &[[Eq, Ne], [Slt, Sge], [Sle, Sgt], [Ult, Uge], [Ule, Ugt]]);
    let (lhs, rhs) = (test.lhs().id(), test.rhs().id());
    let inverse = arith::cmpi(rw, lhs, rhs, inverse)?;
    rw.replace(op, [inverse]);
    Ok(())
}

/// A choice within a choice on the same condition is made already, and a negated condition swaps the values.
pub(crate) fn choose_directly(rw: &mut Rewriter<'_>, op: Select) -> Rewritten {
    let (condition, a, b) = (op.at(rw).condition(), op.at(rw).true_value(), op.at(rw).false_value());
    let nested = |value| source::<Select>(value).filter(|inner| inner.condition() == condition);
    let operands = nested(b).map(|inner| [condition, a, inner.false_value()]);
    let operands = operands.or_else(|| Some([condition, nested(a)?.true_value(), b]));
    let operands = operands.or_else(|| Some([negated(condition)?, b, a])).or_decline("the choice is direct")?;
    let operands = operands.map(ValueRef::id);
    rw.set_operands(op.into(), &operands);
    Ok(())
}

/// A choice between 1 and 0 is the condition, or its negation, as a number.
pub(crate) fn choose_a_bit(rw: &mut Rewriter<'_>, op: Select) -> Rewritten {
    let (a, b, ty) = (op.at(rw).true_value(), op.at(rw).false_value(), op.at(rw).result().ty());
    let (is_plain, is_negated) = (equals(a, 1) && equals(b, 0), equals(a, 0) && equals(b, 1));
    let is_integer = ty != Type::INDEX && ty.as_integer().is_some_and(|(width, _)| width > 0);
    (is_integer && (is_negated || is_plain && ty != Type::I1)).or_decline("the values are not 1 and 0")?;
    let (ty, condition) = (ty.id(), op.condition(rw));
    let bit = if is_negated { build_not(rw, condition)? } else { condition };
    let number = if ty == Type::I1 { bit } else { arith::extui(rw, bit, ty)?.out(rw) };
    rw.replace(op, [number]);
    Ok(())
}

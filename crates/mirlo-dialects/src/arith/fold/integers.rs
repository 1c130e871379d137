//! Folds of arithmetic on integers.

use mirlo_core::{Ir, Op, OpRef, Value, ValueRef};
use mirlo_transform::fold::{Folded, Outcome};

use crate::arith::{Addi, Andi, Muli, Overflow, Subi, Xori};
use crate::numbers::Operation::{self, *};
use crate::numbers::{Int, constant, equals, evaluate, evaluate_result, filled, takes_poison, uniform, width};
use crate::shared::sources::source;

/// What is known of the two operands of an op.
struct Sides<'a> {
    lhs: ValueRef<'a>,
    rhs: ValueRef<'a>,
    width: u32,
    /// The right side, if it is a scalar constant or a splat.
    right: Option<Int>,
}

/// What an identity tells of a result.
enum Known {
    Value(Value),
    Number(i64),
}

impl From<ValueRef<'_>> for Known {
    fn from(value: ValueRef<'_>) -> Self {
        Self::Value(value.id())
    }
}

impl<'a> Sides<'a> {
    #[inline]
    fn of(op: OpRef<'a>) -> Self {
        let (lhs, rhs) = (op.operand(0), op.operand(1));
        Self { lhs, rhs, width: width(lhs.ty()), right: constant(rhs).and_then(uniform) }
    }

    fn is_right(&self, number: impl Into<Int>) -> bool {
        self.right.as_ref().is_some_and(|right| *right == number.into().signed(self.width))
    }

    /// `x op number` is `x`.
    fn neutral(&self, number: impl Into<Int>) -> Option<Known> {
        self.is_right(number).then(|| self.lhs.into())
    }

    /// `x op number` is `number`.
    fn absorbing(&self, number: impl Into<Int>) -> Option<Known> {
        self.is_right(number).then(|| self.rhs.into())
    }

    /// `x op x` is `x`.
    fn idempotent(&self) -> Option<Known> {
        (self.lhs == self.rhs).then(|| self.lhs.into())
    }

    /// `x op x` is zero.
    fn cancelling(&self) -> Option<Known> {
        (self.lhs == self.rhs).then_some(Known::Number(0))
    }

    /// Tries an identity of a commutative op with the sides in both orders.
    fn either_way<T: Into<Known>>(&self, rule: impl Fn(ValueRef<'a>, ValueRef<'a>) -> Option<T>) -> Option<Known> {
        rule(self.lhs, self.rhs).or_else(|| rule(self.rhs, self.lhs)).map(T::into)
    }

    /// `x op ~x` is `number`.
    fn complementary(&self, number: i64) -> Option<Known> {
        self.either_way(|x, not| {
            source::<Xori>(not).filter(|not| not.lhs() == x && equals(not.rhs(), -1)).map(|_| Known::Number(number))
        })
    }

    /// The greater or the less of two numbers, which cannot pass the ends of their range.
    fn extreme(&self, neutral: Int, absorbing: Int) -> Option<Known> {
        self.idempotent().or_else(|| self.absorbing(absorbing)).or_else(|| self.neutral(neutral))
    }

    /// `(x * y) / y` is `x`, if the product has a promise not to wrap.
    fn quotient(&self, promise: Overflow) -> Option<Known> {
        self.neutral(1).or_else(|| {
            let product = source::<Muli>(self.lhs).filter(|product| product.overflow_flags().contains(promise))?;
            other_operand(*product, self.rhs).map(Known::from)
        })
    }
}

/// The operand that is left when one of two is `taken`.
fn other_operand<'a>(op: OpRef<'a>, taken: ValueRef<'a>) -> Option<ValueRef<'a>> {
    let (lhs, rhs) = (op.operand(0), op.operand(1));
    if rhs == taken { Some(lhs) } else { (lhs == taken).then_some(rhs) }
}

/// Folds by an identity, or else by computing.
#[inline]
fn fold(
    ir: &mut Ir,
    op: Op,
    operation: Operation,
    identity: impl FnOnce(&Sides<'_>) -> Option<Known>,
) -> Option<Folded> {
    let sides = Sides::of(ir.at(op));
    let (known, width, ty) = (identity(&sides), sides.width, sides.lhs.ty().id());
    match known {
        Some(Known::Value(value)) => Some(value.into()),
        Some(Known::Number(number)) => filled(ir, ty, number).map(Folded::from),
        None => compute(ir, op, operation, width),
    }
}

fn compute(ir: &mut Ir, op: Op, operation: Operation, width: u32) -> Option<Folded> {
    if matches!(operation, Shl | ShrS | ShrU) && takes_poison(ir, op) {
        return None;
    }
    evaluate(ir, op, |[a, b]| match operation {
        // MLIR negates the operands, and so gives up on the least number.
        CeilDivS if a != Int::ZERO && [&a, &b].contains(&&Int::least(width)) => None,
        DivS | FloorDivS => operation.apply(a, b, width).filter(|quotient| quotient.fits_signed(width)),
        _ => operation.apply(a, b, width),
    })
}

/// For each op: its operation, and its identities in the order that they are tried.
macro_rules! folds {
    ($($name:ident $operation:ident |$sides:ident| $first:expr $(, $identity:expr)*;)*) => {$(
        pub(crate) fn $name(ir: &mut Ir, op: Op) -> Option<Folded> {
            fold(ir, op, $operation, |$sides| $first$(.or_else(|| $identity))*)
        }
    )*};
}

folds! {
    addi       Add       |s| s.neutral(0), s.either_way(undo_subtraction);
    subi       Sub       |s| s.cancelling(), s.neutral(0), undo_term(s.lhs, s.rhs).map(Known::from);
    muli       Mul       |s| s.absorbing(0), s.neutral(1);
    andi       And       |s| s.absorbing(0), s.neutral(-1), s.complementary(0), s.either_way(masked), s.idempotent();
    ori        Or        |s| s.neutral(0), s.absorbing(-1), s.complementary(-1), s.idempotent();
    xori       Xor       |s| s.neutral(0), s.cancelling(), s.either_way(undo_xor);
    divsi      DivS      |s| s.quotient(Overflow::NSW);
    divui      DivU      |s| s.quotient(Overflow::NUW);
    ceildivsi  CeilDivS  |s| s.neutral(1);
    ceildivui  CeilDivU  |s| s.neutral(1);
    floordivsi FloorDivS |s| s.neutral(1);
    remsi      RemS      |s| s.is_right(1).then_some(Known::Number(0));
    remui      RemU      |s| s.is_right(1).then_some(Known::Number(0));
    maxsi      MaxS      |s| s.extreme(Int::least(s.width), Int::greatest(s.width));
    minsi      MinS      |s| s.extreme(Int::greatest(s.width), Int::least(s.width));
    maxui      MaxU      |s| s.extreme(0.into(), (-1).into());
    minui      MinU      |s| s.extreme((-1).into(), 0.into());
    shli       Shl       |s| s.neutral(0);
    shrsi      ShrS      |s| s.neutral(0);
    shrui      ShrU      |s| s.neutral(0);
}

/// `(x - y) + y` is `x`.
fn undo_subtraction<'a>(difference: ValueRef<'a>, y: ValueRef<'a>) -> Option<ValueRef<'a>> {
    source::<Subi>(difference).filter(|difference| difference.rhs() == y).map(|difference| difference.lhs())
}

/// `(x + y) - y` is `x`, and so is `y - (y - x)`.
fn undo_term<'a>(lhs: ValueRef<'a>, rhs: ValueRef<'a>) -> Option<ValueRef<'a>> {
    let of_sum = source::<Addi>(lhs).and_then(|sum| other_operand(*sum, rhs));
    of_sum.or_else(|| source::<Subi>(rhs).filter(|inner| inner.lhs() == lhs).map(|inner| inner.rhs()))
}

/// `(x ^ y) ^ y` is `x`.
fn undo_xor<'a>(inner: ValueRef<'a>, y: ValueRef<'a>) -> Option<ValueRef<'a>> {
    other_operand(*source::<Xori>(inner)?, y)
}

/// `(x & y) & y` is `x & y`.
fn masked<'a>(inner: ValueRef<'a>, y: ValueRef<'a>) -> Option<ValueRef<'a>> {
    other_operand(*source::<Andi>(inner)?, y).map(|_| inner)
}

pub(crate) fn addui_extended(ir: &mut Ir, op: Op) -> Option<Folded> {
    extended(ir, op, Add, Some(0), |a, b, width| (a.unsigned(width) + b.unsigned(width)) >> width)
}

pub(crate) fn mulsi_extended(ir: &mut Ir, op: Op) -> Option<Folded> {
    extended(ir, op, Mul, None, |a, b, width| (a * b) >> width)
}

pub(crate) fn mului_extended(ir: &mut Ir, op: Op) -> Option<Folded> {
    extended(ir, op, Mul, Some(1), |a, b, width| {
        // The signed product of two words fits in an `i128`. Each sign bit adds the other factor to the high half.
        let correction = b.clone() * a.is_negative().into() + a.clone() * b.is_negative().into();
        ((a * b) >> width) + correction
    })
}

/// Folds an op whose second result is what the first has no room for.
fn extended(
    ir: &mut Ir,
    op: Op,
    low: Operation,
    neutral: Option<i64>,
    high: fn(Int, Int, u32) -> Int,
) -> Option<Folded> {
    let (sides, high_type) = (Sides::of(ir.at(op)), ir.at(op).result(1).ty().id());
    let (lhs, rhs, width) = (sides.lhs.id(), sides.rhs.id(), sides.width);
    if low == Mul && sides.is_right(0) {
        return Some(Folded::from_iter([rhs, rhs]));
    }
    if neutral.is_some_and(|neutral| sides.is_right(neutral)) {
        return Some(Folded::from_iter([Outcome::from(lhs), filled(ir, high_type, 0)?.into()]));
    }
    let low = evaluate_result(ir, op, 0, |[a, b]| low.apply(a, b, width))?;
    Some(Folded::from_iter([low, evaluate_result(ir, op, 1, |[a, b]| Some(high(a, b, width)))?]))
}

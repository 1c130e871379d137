//! Simplifying chains of arithmetic.

use mirlo_core::{Op, OpRef, Type, Value, ValueRef};
use mirlo_transform::Rewriter;

use crate::arith::{self, Addi, CmpIPredicate, Muli, MulsiExtended, Negf, Overflow, Subi};
use crate::numbers::{Int, constant, equals, scalar_bits, width};
use crate::shared::element_or_self;
use crate::shared::patterns::{Needed, Rewritten, build_number};
use crate::shared::sources::source;

/// A constant that is computed from others, exactly, once with all read as signed and once as unsigned.
#[derive(Clone)]
struct Exact {
    signed: Int,
    unsigned: Int,
}

impl Exact {
    fn of(value: ValueRef<'_>) -> Option<Self> {
        let signed = scalar_bits(constant(value)?)?;
        Some(Self { unsigned: signed.clone().unsigned(width(value.ty())), signed })
    }

    fn zip(self, other: Self, operator: fn(Int, Int) -> Int) -> Self {
        Self { signed: operator(self.signed, other.signed), unsigned: operator(self.unsigned, other.unsigned) }
    }

    fn negated(self) -> Self {
        Self { signed: -self.signed, unsigned: -self.unsigned }
    }

    /// The promises that an op can keep with this constant: those under which the constant itself has not wrapped.
    fn promises(&self, width: u32) -> Overflow {
        let promise = |holds, flag| if holds { flag } else { Overflow::NONE };
        promise(self.signed.fits_signed(width), Overflow::NSW)
            | promise(self.unsigned.fits_unsigned(width), Overflow::NUW)
    }
}

/// An `addi` or a `subi` with one constant side, as `term + offset` or `offset - term`.
struct Offset<'a> {
    term: ValueRef<'a>,
    is_negated: bool,
    offset: Exact,
    is_difference: bool,
    promises: Overflow,
}

impl<'a> Offset<'a> {
    fn of_sum(sum: arith::AddiRef<'a>) -> Option<Self> {
        let offset = Exact::of(sum.rhs())?;
        Some(Self { term: sum.lhs(), is_negated: false, offset, is_difference: false, promises: sum.overflow_flags() })
    }

    fn of_difference(difference: arith::SubiRef<'a>) -> Option<Self> {
        let (term, is_negated, offset) = match Exact::of(difference.rhs()) {
            Some(subtracted) => (difference.lhs(), false, subtracted.negated()),
            None => (difference.rhs(), true, Exact::of(difference.lhs())?),
        };
        Some(Self { term, is_negated, offset, is_difference: true, promises: difference.overflow_flags() })
    }

    fn of(value: ValueRef<'a>) -> Option<Self> {
        source::<Addi>(value).and_then(Self::of_sum).or_else(|| Self::of_difference(source::<Subi>(value)?))
    }
}

/// `(x + 3) - 5` is `x + -2`, and likewise for all sums and differences with two constants.
pub(crate) fn combine_offsets(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let result = rw.at(op).result(0);
    let pair = Offset::of(result).and_then(|outer| Some((Offset::of(outer.term)?, outer)));
    let (inner, outer) = pair.or_decline("there are not two constants to combine")?;
    let (term, ty, width) = (inner.term.id(), result.ty().id(), width(result.ty()));
    let offset = outer.offset.zip(inner.offset, if outer.is_negated { |a, b| a - b } else { |a, b| a + b });
    let is_negated = inner.is_negated != outer.is_negated;
    let subtracts = !inner.is_negated && !outer.is_negated && inner.is_difference && outer.is_difference;
    let offset = if subtracts { offset.negated() } else { offset };
    let promises = inner.promises & outer.promises & offset.promises(width);

    let offset = build_number(rw, ty, offset.signed)?;
    match (is_negated, subtracts) {
        (true, _) => subtract(rw, op, offset, term, promises),
        (_, true) => subtract(rw, op, term, offset, promises),
        _ => {
            let sum = arith::addi(rw, term, offset)?.set_overflow_flags(rw, promises)?;
            rw.replace(op, [sum]);
            Ok(())
        }
    }
}

fn subtract(rw: &mut Rewriter<'_>, op: Op, lhs: Value, rhs: Value, promises: Overflow) -> Rewritten {
    let difference = arith::subi(rw, lhs, rhs)?.set_overflow_flags(rw, promises)?;
    rw.replace(op, [difference]);
    Ok(())
}

/// `(x * 3) * 5` is `x * 15`.
pub(crate) fn combine_factors(rw: &mut Rewriter<'_>, op: Muli) -> Rewritten {
    let outer = op.at(rw);
    let inner = source::<Muli>(outer.lhs()).or_decline("the left side is no product")?;
    let factors = Exact::of(inner.rhs()).zip(Exact::of(outer.rhs())).or_decline("a factor is no constant")?;
    let (factor, ty) = (factors.0.zip(factors.1, |a, b| a * b), outer.result().ty());
    let promises = inner.overflow_flags() & outer.overflow_flags() & factor.promises(width(ty));
    let (term, ty) = (inner.lhs().id(), ty.id());
    let factor = build_number(rw, ty, factor.signed)?;
    rw.set_operands(op.into(), &[term, factor]);
    op.set_overflow_flags(rw, promises)?;
    Ok(())
}

/// `x + y * -1` is `x - y`.
pub(crate) fn add_negated(rw: &mut Rewriter<'_>, op: Addi) -> Rewritten {
    let (lhs, rhs) = (op.at(rw).lhs(), op.at(rw).rhs());
    let terms = |x: ValueRef<'_>, product| {
        source::<Muli>(product).filter(|product| equals(product.rhs(), -1)).map(|product| (x.id(), product.lhs().id()))
    };
    let (x, y) = terms(lhs, rhs).or_else(|| terms(rhs, lhs)).or_decline("no term is negated")?;
    subtract(rw, op.into(), x, y, Overflow::NONE)
}

/// `(x - y) - x` is `0 - y`.
pub(crate) fn subtract_minuend(rw: &mut Rewriter<'_>, op: Subi) -> Rewritten {
    let outer = op.at(rw);
    let inner = source::<Subi>(outer.lhs()).filter(|inner| inner.lhs() == outer.rhs());
    let inner = inner.or_decline("the right side is not what the left subtracts from")?;
    let (y, ty, promises) =
        (inner.rhs().id(), outer.result().ty().id(), inner.overflow_flags() & outer.overflow_flags());
    let zero = build_number(rw, ty, 0)?;
    subtract(rw, op.into(), zero, y, promises)
}

/// An extended sum or product whose second result is not used is a plain one.
pub(crate) fn drop_extension(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let extended = rw.at(op);
    (!extended.result(1).is_used()).or_decline("the second result is used")?;
    let ([lhs, rhs], low) = (sides(extended), extended.result(0).id());
    let plain = match extended.name() == "arith.addui_extended" {
        true => arith::addi(rw, lhs, rhs)?.result(rw),
        false => arith::muli(rw, lhs, rhs)?.result(rw),
    };
    rw.replace_uses(low, plain);
    rw.erase(op);
    Ok(())
}

fn sides(op: OpRef<'_>) -> [Value; 2] {
    [op.operand(0).id(), op.operand(1).id()]
}

/// The high half of `x * 1` is the sign of `x`.
pub(crate) fn extend_by_sign(rw: &mut Rewriter<'_>, op: MulsiExtended) -> Rewritten {
    let (x, ty) = (op.lhs(rw), op.at(rw).low().ty());
    let is_sized = element_or_self(ty) != Type::INDEX && width(ty) > 1;
    (is_sized && equals(op.at(rw).rhs(), 1)).or_decline("the factor is not 1")?;
    let ty = ty.id();
    let zero = build_number(rw, ty, 0)?;
    let is_negative = arith::cmpi(rw, x, zero, CmpIPredicate::Slt)?;
    let high = arith::extsi(rw, is_negative, ty)?.out(rw);
    rw.replace(op, [x, high]);
    Ok(())
}

/// `-x * -y` is `x * y`, and likewise for a quotient.
pub(crate) fn cancel_signs(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let original = |index| source::<Negf>(rw.at(op).operand(index)).map(|negated| negated.operand().id());
    let both = original(0).and_then(|x| Some([x, original(1)?])).or_decline("a side is not negated")?;
    rw.set_operands(op, &both);
    Ok(())
}

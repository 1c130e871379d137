//! Comparisons.

use mirlo_core::Type;
use mirlo_dialects::arith::{CmpFPredicate as F, CmpIPredicate as I};
use mirlo_stablehlo::stablehlo::ComparisonDirection as Direction;

use crate::code::{Class, Number};

/// Only `NE` holds for NaN. Complex numbers are ordered by their real parts, and then by their imaginary ones.
pub(crate) fn comparison<'c>(direction: Direction, x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let (signed, unsigned, float) = match direction {
        Direction::Eq => (I::Eq, I::Eq, F::Oeq),
        Direction::Ne => (I::Ne, I::Ne, F::Une),
        Direction::Ge => (I::Sge, I::Uge, F::Oge),
        Direction::Gt => (I::Sgt, I::Ugt, F::Ogt),
        Direction::Le => (I::Sle, I::Ule, F::Ole),
        Direction::Lt => (I::Slt, I::Ult, F::Olt),
        _ => return x.unsupported("compare"),
    };
    match (x.class(), direction) {
        (Class::Signed, _) => cmpi(signed, x, y),
        (Class::Boolean | Class::Unsigned, _) => cmpi(unsigned, x, y),
        (Class::Float, _) => cmpf(float, x, y),
        (Class::Complex, Direction::Eq) => x.code.op("complex.eq", &[x, y], Type::I1),
        (Class::Complex, Direction::Ne) => x.code.op("complex.neq", &[x, y], Type::I1),
        (Class::Complex, _) => {
            let (left, right) = (x.real(), y.real());
            left.eq(right).select(cmpf(float, x.imag(), y.imag()), cmpf(float, left, right))
        }
        (Class::Other, _) => x.unsupported("compare"),
    }
}

/// Orders floats by their bits: -NaN, -∞, ..., -0, +0, ..., +∞, +NaN.
pub(crate) fn total<'c>(direction: Direction, x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let key = |x: Number<'c>| {
        if x.class() != Class::Float {
            return x;
        }
        let bits = x.bitcast(x.code.integer_type(x.width()));
        bits.lt(0.0).select(bits ^ bits.like_bits((1 << (x.width() - 1)) - 1), bits)
    };
    key(x).compare(direction, key(y))
}

pub(super) fn cmpi<'c>(predicate: I, x: Number<'c>, y: Number<'c>) -> Number<'c> {
    test("arith.cmpi", predicate as i64, x, y)
}

pub(super) fn cmpf<'c>(predicate: F, x: Number<'c>, y: Number<'c>) -> Number<'c> {
    test("arith.cmpf", predicate as i64, x, y)
}

fn test<'c>(name: &str, predicate: i64, x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let predicate = x.code.builder().integer_attr(Type::I64, predicate);
    x.code
        .checked(predicate)
        .map_or(x, |predicate| x.code.op_with(name, &[x, y], &[("predicate", predicate)], Type::I1))
}

//! The lowering that docs/rewriting.md builds.

use mirlo::dialects::arith;
use mirlo::transform::{Conversion, Target, TypeConverter};
use mirlo::{Decline, Pattern, Rewriter, Type};

use crate::{Add, FixedType, Mul, Overflow};

/// Lowers the toy dialect's arithmetic to arith, and its fixed-point numbers to integers.
pub fn to_arith() -> Conversion {
    let types = TypeConverter::new().rule(|types, ty| FixedType::of(types.at(ty)).map(|_| Type::I32));
    let target = Target::new().illegal("toy").legal("arith").retype("func").retype("scf");
    Conversion::full(target, [Pattern::new(lower_add), Pattern::new(lower_mul)]).types(types)
}

fn lower_add(rw: &mut Rewriter, op: Add) -> Result<(), Decline> {
    if op.overflow(rw) == Overflow::Saturate {
        return Err(Decline::because("arith has no saturating sum"));
    }
    let (lhs, rhs) = (op.lhs(rw), op.rhs(rw));
    let sum = arith::addi(rw, lhs, rhs)?;
    rw.replace(op, [sum]);
    Ok(())
}

fn lower_mul(rw: &mut Rewriter, op: Mul) -> Result<(), Decline> {
    // The op still has its old types, which tell where the point is.
    let fixed = FixedType::of(op.at(rw).product().ty()).ok_or(Decline::because("it is not on fixed-point numbers"))?;
    let fraction = fixed.fraction();
    let (lhs, rhs) = (rw.converted(op.lhs(rw))?, rw.converted(op.rhs(rw))?);

    let (lhs, rhs) = (arith::extsi(rw, lhs, Type::I64)?, arith::extsi(rw, rhs, Type::I64)?);
    let product = arith::muli(rw, lhs, rhs)?;
    let fraction = rw.integer_attr(Type::I64, fraction)?;
    let fraction = arith::constant(rw, fraction)?;
    let shifted = arith::shrsi(rw, product, fraction)?;
    let narrow = arith::trunci(rw, shifted, Type::I32)?;
    rw.replace(op, [narrow]);
    Ok(())
}

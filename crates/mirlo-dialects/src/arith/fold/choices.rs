//! Folds of comparisons and of `select`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use mirlo_core::{Attr, Ir, Type, TypeKind, ValueRef};
use mirlo_transform::fold::Folded;

use super::extended;
use crate::arith::{CmpFPredicate, CmpIPredicate, Cmpf, Cmpi, CmpiRef, Select, SelectRef};
use crate::numbers::{Float, Int, constant, equals, filled, is_poison, map, scalar_bits, width};
use crate::shared::sources::source;

impl CmpIPredicate {
    /// Whether it holds for the low `width` bits of two numbers.
    pub(crate) fn holds(self, a: Int, b: Int, width: u32) -> bool {
        let order = match self {
            Self::Ult | Self::Ule | Self::Ugt | Self::Uge => a.unsigned(width).cmp(&b.unsigned(width)),
            _ => a.signed(width).cmp(&b.signed(width)),
        };
        self.accepts(order)
    }

    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }
}

impl CmpFPredicate {
    /// Whether it holds for floats in this order, or with `None` in none.
    fn accepts(self, order: Option<Ordering>) -> bool {
        use CmpFPredicate::*;
        match order {
            None => matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True),
            Some(Less) => matches!(self, Olt | Ole | One | Ord | Ult | Ule | Une | True),
            Some(Equal) => matches!(self, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule | True),
            Some(Greater) => matches!(self, Ogt | Oge | One | Ord | Ugt | Uge | Une | True),
        }
    }
}

pub(crate) fn cmpi(ir: &mut Ir, op: Cmpi) -> Option<Folded> {
    let op = op.at(ir);
    let (lhs, rhs, ty) = (op.lhs(), op.rhs(), op.result().ty().id());
    if lhs == rhs {
        let truth = op.predicate().accepts(Equal);
        return filled(ir, ty, truth).map(Folded::from);
    }
    let right = constant(rhs)?;
    if let Some(truth) = tested_truth(op) {
        return Some(truth.id().into());
    }
    let (operands, predicate, width) = ([constant(lhs)?.id(), right.id()], op.predicate(), width(lhs.ty()));
    map(ir, operands, ty, |[a, b]| Some(predicate.holds(a, b, width).into())).map(Folded::from)
}

/// The `x` of `x != false`, `x == true` or `extend(x) != 0`.
fn tested_truth(op: CmpiRef<'_>) -> Option<ValueRef<'_>> {
    let (lhs, rhs) = (op.lhs(), op.rhs());
    let truth = match op.predicate() {
        CmpIPredicate::Ne if equals(rhs, 0) => extended(lhs).unwrap_or(lhs),
        CmpIPredicate::Eq if equals(rhs, 1) => lhs,
        _ => return None,
    };
    (truth.ty() == op.result().ty()).then_some(truth)
}

/// Only scalars are compared, as in MLIR. One NaN decides, whatever the other side is.
pub(crate) fn cmpf(ir: &mut Ir, op: Cmpf) -> Option<Folded> {
    let op = op.at(ir);
    let float = |side: ValueRef<'_>| {
        let bits = scalar_bits(constant(side)?)?;
        Some(Float::new(side.ty().as_float()?, &bits))
    };
    let order = match (float(op.lhs()), float(op.rhs())) {
        (Some(a), Some(b)) => a.compare(b),
        (Some(nan), _) | (_, Some(nan)) if nan.is_nan() => None,
        _ => return None,
    };
    Some(Attr::from(op.predicate().accepts(order)).into())
}

pub(crate) fn select(ir: &mut Ir, op: Select) -> Option<Folded> {
    let op = op.at(ir);
    if let Some(chosen) = chosen(op) {
        return Some(chosen.id().into());
    }
    let operands = [constant(op.condition())?.id(), constant(op.true_value())?.id(), constant(op.false_value())?.id()];
    let ty = op.result().ty();
    let ty = matches!(ty.kind(), TypeKind::Vector { .. } | TypeKind::Tensor { .. }).then(|| ty.id())?;
    map(ir, operands, ty, |[condition, a, b]| Some(if condition == Int::ZERO { b } else { a })).map(Folded::from)
}

fn chosen(op: SelectRef<'_>) -> Option<ValueRef<'_>> {
    let (condition, a, b) = (op.condition(), op.true_value(), op.false_value());
    let is_poisoned = |value| constant(value).is_some_and(is_poison);
    if a == b || equals(condition, 1) {
        Some(a)
    } else if equals(condition, 0) || is_poisoned(a) {
        Some(b)
    } else if is_poisoned(b) {
        Some(a)
    } else if a.ty() == Type::I1 && equals(a, 1) && equals(b, 0) {
        Some(condition)
    } else {
        // Where the two are equal, either will do.
        let test = source::<Cmpi>(condition).filter(|test| [(a, b), (b, a)].contains(&(test.lhs(), test.rhs())))?;
        match test.predicate() {
            CmpIPredicate::Eq => Some(b),
            CmpIPredicate::Ne => Some(a),
            _ => None,
        }
    }
}

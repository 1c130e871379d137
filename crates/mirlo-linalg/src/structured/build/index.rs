//! Sizes and positions, with arithmetic that builds an op only for what is not known.

use mirlo_core::{DYNAMIC, Type, Value};
use mirlo_dialects::arith::{self, CmpIPredicate};
use mirlo_transform::Rewriter;

use self::Index::{Dynamic, Known};
use super::Result;
use crate::code::Class;
use crate::scalar;

/// A number of the type `index`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Index {
    Known(i64),
    Dynamic(Value),
}

pub(crate) const ZERO: Index = Known(0);
pub(crate) const ONE: Index = Known(1);

pub(crate) fn known(numbers: &[i64]) -> Vec<Index> {
    numbers.iter().copied().map(Known).collect()
}

impl Index {
    /// An integer with the HLO type `element`. One that is too large becomes the largest index.
    pub(crate) fn of(rw: &mut Rewriter<'_>, integer: Value, element: Type) -> Result<Self> {
        Ok(match Class::of(rw.at(element)) {
            Class::Signed => Dynamic(arith::index_cast(rw, integer, Type::INDEX)?.out(rw)),
            Class::Boolean | Class::Unsigned => {
                let index = Dynamic(arith::index_castui(rw, integer, Type::INDEX)?.out(rw));
                if element == Type::UI64 { index.build(rw, "arith.minui", Known(i64::MAX)) } else { index }
            }
            _ => {
                super::require!(element == Type::INDEX, "it takes {} as an index", rw.at(element));
                Dynamic(integer)
            }
        })
    }

    /// The size that a type declares, unless that is dynamic.
    pub(crate) fn declared_or(size: i64, compute: impl FnOnce() -> Result<Self>) -> Result<Self> {
        if size == DYNAMIC { compute() } else { Ok(Known(size)) }
    }

    /// A list as ops take it: the values that are dynamic, and the numbers with [`DYNAMIC`] in their places.
    pub(crate) fn split(list: &[Self]) -> (Vec<Value>, Vec<i64>) {
        let values = list.iter().filter_map(|&index| if let Dynamic(value) = index { Some(value) } else { None });
        (values.collect(), list.iter().map(|index| index.known().unwrap_or(DYNAMIC)).collect())
    }

    pub(crate) fn known(self) -> Option<i64> {
        if let Known(number) = self { Some(number) } else { None }
    }

    pub(crate) fn value(self, rw: &mut Rewriter<'_>) -> Value {
        match self {
            Dynamic(value) => value,
            Known(number) => {
                let number = rw.integer_attr(Type::INDEX, number).expect("an index has 64 bits");
                rw.op("arith.constant").results([Type::INDEX]).property("value", number).value()
            }
        }
    }

    /// The same number with the HLO type `element`.
    pub(crate) fn to_element(self, rw: &mut Rewriter<'_>, element: Type) -> Result<Value> {
        if let Known(number) = self {
            return scalar::number(rw, element, number as f64);
        }
        let index = self.value(rw);
        let integer = arith::index_cast(rw, index, Type::I64)?.out(rw);
        scalar::convert(rw, integer, Type::I64, element)
    }

    pub(crate) fn add(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        match (self, other) {
            (ZERO, same) | (same, ZERO) => same,
            _ => self.fold(rw, "arith.addi", other, i64::checked_add),
        }
    }

    pub(crate) fn sub(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        if other == ZERO { self } else { self.fold(rw, "arith.subi", other, i64::checked_sub) }
    }

    pub(crate) fn mul(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        match (self, other) {
            (ZERO, _) | (_, ZERO) => ZERO,
            (ONE, same) | (same, ONE) => same,
            _ => self.fold(rw, "arith.muli", other, i64::checked_mul),
        }
    }

    /// Neither side may be negative.
    pub(crate) fn div(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        if other == ONE || self == ZERO { self } else { self.fold(rw, "arith.divui", other, i64::checked_div) }
    }

    /// Neither side may be negative.
    pub(crate) fn rem(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        if other == ONE { ZERO } else { self.fold(rw, "arith.remui", other, i64::checked_rem) }
    }

    /// How many steps of this length it takes from 0 to reach or pass `self`, which is none if that is negative.
    pub(crate) fn steps(self, rw: &mut Rewriter<'_>, length: Self) -> Self {
        match self.max(rw, ZERO) {
            ZERO => ZERO,
            distance => length.sub(rw, ONE).add(rw, distance).div(rw, length),
        }
    }

    pub(crate) fn min(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        self.fold(rw, "arith.minsi", other, |a, b| Some(a.min(b)))
    }

    pub(crate) fn max(self, rw: &mut Rewriter<'_>, other: Self) -> Self {
        self.fold(rw, "arith.maxsi", other, |a, b| Some(a.max(b)))
    }

    /// The nearest start from which `length` elements lie within `size`.
    pub(crate) fn clamp(self, rw: &mut Rewriter<'_>, length: Self, size: Self) -> Self {
        match size.sub(rw, length) {
            ZERO => ZERO,
            last => self.min(rw, last).max(rw, ZERO),
        }
    }

    pub(crate) fn product(rw: &mut Rewriter<'_>, factors: &[Self]) -> Self {
        factors.iter().fold(ONE, |product, &factor| product.mul(rw, factor))
    }

    /// Gives an `i1`.
    pub(crate) fn compare(self, rw: &mut Rewriter<'_>, predicate: CmpIPredicate, other: Self) -> Result<Value> {
        let (lhs, rhs) = (self.value(rw), other.value(rw));
        Ok(arith::cmpi(rw, lhs, rhs, predicate)?.result(rw))
    }

    pub(crate) fn select(rw: &mut Rewriter<'_>, condition: Value, on_true: Self, on_false: Self) -> Result<Self> {
        let (on_true, on_false) = (on_true.value(rw), on_false.value(rw));
        Ok(Dynamic(arith::select(rw, condition, on_true, on_false)?.result(rw)))
    }

    /// Builds the op of this name.
    pub(crate) fn build(self, rw: &mut Rewriter<'_>, name: &str, other: Self) -> Self {
        let operands = [self.value(rw), other.value(rw)];
        Dynamic(rw.op(name).operands(operands).results([Type::INDEX]).value())
    }

    fn fold(self, rw: &mut Rewriter<'_>, name: &str, other: Self, fold: fn(i64, i64) -> Option<i64>) -> Self {
        let folded = self.known().zip(other.known()).and_then(|(a, b)| fold(a, b));
        folded.map_or_else(|| self.build(rw, name, other), Known)
    }
}

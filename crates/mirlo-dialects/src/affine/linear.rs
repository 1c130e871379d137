//! The normal form of an affine expression: multiples of dimensions, of symbols and of quotients, and then a constant.
//!
//! It is the form that MLIR's passes print. A remainder is taken as `x - (x floordiv c) * c`, which the core's own
//! identities turn back into `x mod c` where they can.

use std::collections::BTreeMap;

use mirlo_core::AffineExprKind::{Binary, Constant, Dimension, Symbol};
use mirlo_core::AffineOp::{Add, FloorDiv, Mod, Mul};
use mirlo_core::{AffineExpr, AffineOp, Ir};

/// What a sum has multiples of, in the order that they are printed in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dimension(u32),
    Symbol(u32),
    /// A part that is not linear, by the order in which those were met.
    Other(usize),
    One,
}

/// A factor for each term that does not have 0.
#[derive(Clone, Default)]
struct Sum(BTreeMap<Term, i64>);

impl Sum {
    fn of(term: Term, factor: i64) -> Self {
        Self((factor != 0).then_some((term, factor)).into_iter().collect())
    }

    fn as_constant(&self) -> Option<i64> {
        self.0.keys().all(|&term| term == Term::One).then(|| self.0.values().sum())
    }

    /// Adds a multiple of another sum, unless a number overflows.
    fn plus(mut self, other: &Self, multiple: i64) -> Option<Self> {
        for (&term, &factor) in &other.0 {
            let total = self.0.remove(&term).unwrap_or(0).checked_add(factor.checked_mul(multiple)?)?;
            self.0.extend((total != 0).then_some((term, total)));
        }
        Some(self)
    }

    /// Reduces the fraction of the sum over a positive divisor.
    fn over(&self, divisor: i64) -> (Self, i64) {
        let common = self.0.values().fold(divisor, |mut a, &factor| {
            let mut b = factor.rem_euclid(a);
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        });
        (Self(self.0.iter().map(|(&term, &factor)| (term, factor / common)).collect()), divisor / common)
    }
}

struct Flattener<'a> {
    ir: &'a mut Ir,
    others: Vec<AffineExpr>,
}

impl Flattener<'_> {
    fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        let (op, lhs, rhs) = match self.ir.at(expr).kind() {
            Dimension(index) => return Some(Sum::of(Term::Dimension(index), 1)),
            Symbol(index) => return Some(Sum::of(Term::Symbol(index), 1)),
            Constant(number) => return Some(Sum::of(Term::One, number)),
            Binary(op, lhs, rhs) => (op, self.flatten(lhs)?, self.flatten(rhs)?),
            _ => return None,
        };
        match (op, rhs.as_constant()) {
            (Add, _) => lhs.plus(&rhs, 1),
            (Mul, Some(factor)) => Sum::default().plus(&lhs, factor),
            (_, None) => self.other(op, &lhs, &rhs),
            (_, Some(..=0)) => None,
            (Mod, Some(modulus)) => lhs.clone().plus(&self.quotient(FloorDiv, &lhs, modulus)?, -modulus),
            (_, Some(divisor)) => self.quotient(op, &lhs, divisor),
        }
    }

    fn quotient(&mut self, op: AffineOp, dividend: &Sum, divisor: i64) -> Option<Sum> {
        match dividend.over(divisor) {
            (whole, 1) => Some(whole),
            (dividend, divisor) => self.other(op, &dividend, &Sum::of(Term::One, divisor)),
        }
    }

    fn other(&mut self, op: AffineOp, lhs: &Sum, rhs: &Sum) -> Option<Sum> {
        let (lhs, rhs) = (self.build(lhs)?, self.build(rhs)?);
        let expr = self.ir.affine_expr(Binary(op, lhs, rhs)).ok()?;
        let index = self.others.iter().position(|&known| known == expr).unwrap_or_else(|| {
            self.others.push(expr);
            self.others.len() - 1
        });
        Some(Sum::of(Term::Other(index), 1))
    }

    fn build(&mut self, sum: &Sum) -> Option<AffineExpr> {
        let mut total = self.ir.affine_expr(Constant(0)).ok()?;
        for (&term, &factor) in &sum.0 {
            let mut intern = |kind| self.ir.affine_expr(kind).ok();
            let term = match term {
                Term::Dimension(index) => intern(Dimension(index))?,
                Term::Symbol(index) => intern(Symbol(index))?,
                Term::Other(index) => self.others[index],
                Term::One => intern(Constant(1))?,
            };
            let factor = intern(Constant(factor))?;
            let multiple = intern(Binary(Mul, term, factor))?;
            total = intern(Binary(Add, total, multiple))?;
        }
        Some(total)
    }
}

/// The normal form, or the expression itself if a number would overflow or a divisor is not positive.
pub(super) fn normalize(ir: &mut Ir, expr: AffineExpr) -> AffineExpr {
    let mut flattener = Flattener { ir, others: Vec::new() };
    flattener.flatten(expr).and_then(|sum| flattener.build(&sum)).unwrap_or(expr)
}

/// The factor of each dimension and symbol and then the constant, if the expression is linear.
pub(super) fn factors(ir: &mut Ir, expr: AffineExpr, dimensions: u32, symbols: u32) -> Option<Vec<i64>> {
    let mut flattener = Flattener { ir, others: Vec::new() };
    let sum = flattener.flatten(expr).filter(|_| flattener.others.is_empty())?;
    let terms = (0..dimensions).map(Term::Dimension).chain((0..symbols).map(Term::Symbol)).chain([Term::One]);
    Some(terms.map(|term| sum.0.get(&term).copied().unwrap_or(0)).collect())
}

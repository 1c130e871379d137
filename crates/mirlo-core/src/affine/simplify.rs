//! The identities that are applied as an expression is built.
//!
//! They are local, and give no normal form: `i + i` is `i * 2`, but `i + j + i` stays. Text shows the result, so it has
//! to be the one that MLIR reaches. The exception is a fold that would overflow, which is left undone.

use super::AffineExprKind::{Binary, Constant, Dimension, Symbol};
use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineExprRef, AffineOp, Node};
use crate::{Error, Ir};

/// The right side of an identity, which is simplified in turn as it is built.
enum Term {
    Expr(AffineExpr),
    Number(i64),
    Apply(AffineOp, Box<[Term; 2]>),
}

impl From<AffineExprRef<'_>> for Term {
    fn from(expr: AffineExprRef<'_>) -> Self {
        Self::Expr(expr.id())
    }
}

impl From<i64> for Term {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

fn apply(lhs: impl Into<Term>, op: AffineOp, rhs: impl Into<Term>) -> Option<Term> {
    Some(Term::Apply(op, Box::new([lhs.into(), rhs.into()])))
}

pub(super) fn binary(ir: &mut Ir, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr, Error> {
    match identity(op, ir.at(lhs), ir.at(rhs)) {
        Some(term) => build(ir, term),
        None => ir.unsimplified_expr(Binary(op, lhs, rhs)),
    }
}

fn build(ir: &mut Ir, term: Term) -> Result<AffineExpr, Error> {
    match term {
        Term::Expr(expr) => Ok(expr),
        Term::Number(number) => ir.unsimplified_expr(Constant(number)),
        Term::Apply(op, sides) => {
            let [lhs, rhs] = *sides;
            let (lhs, rhs) = (build(ir, lhs)?, build(ir, rhs)?);
            binary(ir, op, lhs, rhs)
        }
    }
}

fn identity<'a>(op: AffineOp, lhs: AffineExprRef<'a>, rhs: AffineExprRef<'a>) -> Option<Term> {
    match (op, lhs.as_constant(), rhs.as_constant()) {
        (_, Some(a), Some(b)) => fold(op, a, b).map(Term::Number),
        (Add | Mul, ..) if belongs_right(lhs, rhs) => apply(rhs, op, lhs),
        (Add, _, Some(0)) | (Mul | FloorDiv | CeilDiv, _, Some(1)) => Some(lhs.into()),
        (Mul, _, Some(0)) => Some(Term::Number(0)),
        (Add, ..) => gather_constants(op, lhs, rhs, false)
            .or_else(|| like_terms(lhs, rhs))
            .or_else(|| gather_constants(op, lhs, rhs, true))
            .or_else(|| remainder(lhs, rhs))
            .or_else(|| with_last_term(lhs, rhs)),
        (Mul, _, constant) => gather_constants(op, lhs, rhs, constant.is_none()),
        (FloorDiv | CeilDiv, _, Some(divisor)) if divisor != 0 => divide(op, lhs, divisor),
        (Mod, _, Some(modulus @ 1..)) => reduce(lhs, modulus),
        _ => None,
    }
}

fn fold(op: AffineOp, a: i64, b: i64) -> Option<i64> {
    let rounds = |up: bool| i64::from(a % b != 0 && ((a < 0) == (b < 0)) == up);
    match op {
        Add => a.checked_add(b),
        Mul => a.checked_mul(b),
        Mod => (b > 0).then(|| a.rem_euclid(b)),
        FloorDiv => Some(a.checked_div(b)? - rounds(false)),
        CeilDiv => Some(a.checked_div(b)? + rounds(true)),
    }
}

/// Constants go right of all else, and symbols right of dimensions. Two of a kind go by their numbers.
fn belongs_right(lhs: AffineExprRef<'_>, rhs: AffineExprRef<'_>) -> bool {
    match (lhs.kind(), rhs.kind()) {
        (Constant(_), _) => true,
        (Dimension(left), Dimension(right)) | (Symbol(left), Symbol(right)) => left > right,
        _ => lhs.is_symbolic() && !rhs.is_symbolic(),
    }
}

/// `expr` as `x op c`, for a constant `c`.
fn with_constant(expr: AffineExprRef<'_>, op: AffineOp) -> Option<(AffineExprRef<'_>, i64)> {
    expr.sides_of(op).and_then(|(x, c)| Some((x, c.as_constant()?)))
}

/// `(x + 2) + 3` is `x + 5`, and, if `moving`, `(x + 2) + y` is `(x + y) + 2`. The same holds for products.
fn gather_constants(op: AffineOp, lhs: AffineExprRef<'_>, rhs: AffineExprRef<'_>, moving: bool) -> Option<Term> {
    let (x, c) = with_constant(lhs, op)?;
    match rhs.as_constant() {
        Some(d) if !moving => apply(x, op, fold(op, c, d)?),
        None if moving => apply(apply(x, op, rhs)?, op, c),
        _ => None,
    }
}

/// `x * 2 + x` is `x * 3`.
fn like_terms<'a>(lhs: AffineExprRef<'a>, rhs: AffineExprRef<'a>) -> Option<Term> {
    let [(x, c), (y, d)] = [lhs, rhs].map(|side| with_constant(side, Mul).unwrap_or((side, 1)));
    if x == y { apply(x, Mul, c.checked_add(d)?) } else { None }
}

/// `x - (x floordiv q) * q` is `x mod q`, for a symbolic or positive `q`.
fn remainder<'a>(x: AffineExprRef<'a>, rhs: AffineExprRef<'a>) -> Option<Term> {
    let (product, factor) = with_constant(rhs, Mul)?;
    let divisor_of =
        |quotient: AffineExprRef<'a>| quotient.sides_of(FloorDiv).filter(|sides| sides.0 == x).map(|sides| sides.1);
    let q = match product.sides_of(Mul) {
        Some((quotient, q)) => divisor_of(quotient).filter(|&divisor| factor == -1 && divisor == q),
        None => divisor_of(product).filter(|q| q.as_constant().is_some_and(|q| q > 0 && factor == -q)),
    };
    apply(x, Mod, q?)
}

/// A multiple of a quotient is also tried on the last term of a sum: `y + x - (x floordiv 4) * 4` is `y + x mod 4`.
fn with_last_term<'a>(sum: AffineExprRef<'a>, rhs: AffineExprRef<'a>) -> Option<Term> {
    rhs.sides_of(Mul)?.0.sides_of(FloorDiv)?;
    let (rest, last) = sum.sides_of(Add)?;
    apply(rest, Add, identity(Add, last, rhs)?)
}

fn is_multiple(expr: AffineExprRef<'_>, of: i64) -> bool {
    expr.node.divisor.is_multiple_of(of.unsigned_abs())
}

/// `(x * 8) floordiv 4` is `x * 2`. A sum is divided term by term if one term leaves no remainder.
fn divide(op: AffineOp, lhs: AffineExprRef<'_>, divisor: i64) -> Option<Term> {
    if let Some((x, c)) = with_constant(lhs, Mul) {
        return if c.checked_rem(divisor)? == 0 { apply(x, Mul, c / divisor) } else { None };
    }
    let (a, b) =
        lhs.sides_of(Add).filter(|&(a, b)| op == FloorDiv && (is_multiple(a, divisor) || is_multiple(b, divisor)))?;
    apply(apply(a, op, divisor)?, Add, apply(b, op, divisor)?)
}

/// Multiples of the modulus drop out, and `(x mod 8) mod 4` is `x mod 4`.
fn reduce(lhs: AffineExprRef<'_>, modulus: i64) -> Option<Term> {
    let rest = match (lhs.sides_of(Add), with_constant(lhs, Mod)) {
        _ if is_multiple(lhs, modulus) => return Some(Term::Number(0)),
        (Some((multiple, rest)), _) | (Some((rest, multiple)), _) if is_multiple(multiple, modulus) => rest,
        (_, Some((rest, inner @ 1..))) if inner % modulus == 0 => rest,
        _ => return None,
    };
    apply(rest, Mod, modulus)
}

/// The largest number that is known to divide `lhs op rhs`.
pub(super) fn known_divisor(op: AffineOp, lhs: &Node, rhs: &Node) -> u64 {
    let (mut a, mut b) = (lhs.divisor, rhs.divisor);
    match op {
        Mul => a.checked_mul(b).unwrap_or(a.max(b)),
        FloorDiv | CeilDiv if matches!(rhs.kind, Constant(_)) && b != 0 && a.is_multiple_of(b) => a / b,
        FloorDiv | CeilDiv => 1,
        Add | Mod => {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        }
    }
}

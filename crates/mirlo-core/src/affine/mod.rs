//! Affine expressions, and the maps and sets that hold them.

mod simplify;

use std::sync::Arc;

use crate::error::require;
use crate::handle::handle;
use crate::interner::{Id, Table, depth_above, hash_of};
use crate::{Attr, AttrKind, Error, Ir};

/// An interned affine expression. Read it through an [`AffineExprRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineExpr(Id);

/// An operator of affine expressions. A difference is a sum with a factor of -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`, of which one side has no dimension in it.
    Mul,
    /// `mod`, of which the right side has no dimension in it, as for the two divisions.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

/// What an affine expression is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AffineExprKind {
    /// `d0`
    Dimension(u32),
    /// `s0`
    Symbol(u32),
    /// `42`
    Constant(i64),
    /// An operator with its left and right side.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// A function from dimensions and symbols to a list of results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "MLIR's formats fix its parts")]
pub struct AffineMap<'a> {
    /// How many dimensions it takes.
    pub dimensions: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// What it gives.
    pub results: &'a [AffineExpr],
}

impl AffineMap<'_> {
    /// Whether the results are the dimensions, in order.
    pub fn is_identity(self, ir: &Ir) -> bool {
        let dimensions = (0..self.dimensions).map(AffineExprKind::Dimension);
        self.results.iter().map(|&result| ir.at(result).kind()).eq(dimensions)
    }
}

/// One condition of an [`IntegerSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "MLIR's formats fix its parts")]
pub struct Constraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether it must be zero, and not merely at least zero.
    pub is_equality: bool,
}

/// The points that meet a list of affine conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "MLIR's formats fix its parts")]
pub struct IntegerSet<'a> {
    /// How many dimensions a point has.
    pub dimensions: u32,
    /// How many symbols the conditions take.
    pub symbols: u32,
    /// The conditions. None at all is interned as `0 == 0`.
    pub constraints: &'a [Constraint],
}

/// An expression, with what would otherwise take a walk over it.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    kind: AffineExprKind,
    /// One more than the highest dimension in it, and than the highest symbol.
    needs: (u64, u64),
    /// The largest number that is known to divide it. Zero has 0.
    divisor: u64,
}

pub(crate) type Exprs = Table<Node>;

/// An [`AffineExpr`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct AffineExprRef<'a> {
    ir: &'a Ir,
    id: AffineExpr,
    node: &'a Node,
}

handle!(AffineExpr => AffineExprRef, index |expr| expr.0.index(), node |ir| ir.interner.exprs.get(expr.0));

impl AffineExprRef<'_> {
    /// What the expression is.
    pub fn kind(self) -> AffineExprKind {
        self.node.kind
    }

    /// The value of a constant.
    pub fn as_constant(self) -> Option<i64> {
        if let AffineExprKind::Constant(value) = self.kind() { Some(value) } else { None }
    }

    /// The two sides, if `op` is the outermost operator.
    pub fn sides_of(self, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind() {
            AffineExprKind::Binary(found, lhs, rhs) if found == op => Some((self.ir.at(lhs), self.ir.at(rhs))),
            _ => None,
        }
    }

    /// Whether there is no dimension in it.
    pub fn is_symbolic(self) -> bool {
        self.node.needs.0 == 0
    }
}

/// # Affine expressions
impl Ir {
    /// Interns an affine expression, after the local simplifications that MLIR makes: `d0 + d0` is `d0 * 2`.
    ///
    /// # Errors
    /// If it is not affine, as a product of two dimensions, or nests deeper than the [limit](crate::limits::NESTING).
    pub fn affine_expr(&mut self, kind: AffineExprKind) -> Result<AffineExpr, Error> {
        let AffineExprKind::Binary(op, lhs, rhs) = kind else { return self.unsimplified_expr(kind) };
        let (left, right) = (self.at(lhs).is_symbolic(), self.at(rhs).is_symbolic());
        match op {
            AffineOp::Add => {}
            AffineOp::Mul => require!(left || right, "a product is not affine if both sides depend on a dimension"),
            _ => require!(right, "a division is not affine if the divisor depends on a dimension"),
        }
        simplify::binary(self, op, lhs, rhs)
    }

    /// The map of `rank` dimensions that gives them back.
    pub fn identity_map(&mut self, rank: u32) -> Attr {
        let results = (0..rank).map(|index| self.unsimplified_expr(AffineExprKind::Dimension(index)));
        let map = results.collect::<Result<Vec<_>, _>>().and_then(|results| {
            self.interner.attr(AttrKind::AffineMap(AffineMap { dimensions: rank, symbols: 0, results: &results }))
        });
        map.expect("dimensions do not nest, so they pass no limit")
    }

    pub(crate) fn unsimplified_expr(&mut self, kind: AffineExprKind) -> Result<AffineExpr, Error> {
        let (table, hash) = (&self.interner.exprs, hash_of(kind));
        if let Some(id) = table.find(hash, |id| table.get(id).kind == kind) {
            return Ok(AffineExpr(id));
        }
        let (needs, divisor, deepest) = match kind {
            AffineExprKind::Dimension(index) => ((u64::from(index) + 1, 0), 1, 0),
            AffineExprKind::Symbol(index) => ((0, u64::from(index) + 1), 1, 0),
            AffineExprKind::Constant(value) => ((0, 0), value.unsigned_abs(), 0),
            AffineExprKind::Binary(op, lhs, rhs) => {
                let (left, right) = (table.get(lhs.0), table.get(rhs.0));
                let needs = (left.needs.0.max(right.needs.0), left.needs.1.max(right.needs.1));
                (needs, simplify::known_divisor(op, left, right), table.depth(lhs.0).max(table.depth(rhs.0)))
            }
        };
        let depth = depth_above(deepest)?;
        Ok(AffineExpr(Arc::make_mut(&mut self.interner.exprs).insert(hash, Node { kind, needs, divisor }, depth)))
    }

    pub(crate) fn check_inputs(
        &self,
        dimensions: u32,
        symbols: u32,
        exprs: impl Iterator<Item = AffineExpr>,
    ) -> Result<(), Error> {
        for needs in exprs.map(|expr| self.at(expr).node.needs) {
            require!(needs.0 <= dimensions.into(), "d{} is used, but there are {dimensions} dimensions", needs.0 - 1);
            require!(needs.1 <= symbols.into(), "s{} is used, but there are {symbols} symbols", needs.1 - 1);
        }
        Ok(())
    }

    pub(crate) fn checked_set(&mut self, set: IntegerSet<'_>) -> Result<Attr, Error> {
        self.check_inputs(set.dimensions, set.symbols, set.constraints.iter().map(|constraint| constraint.expr))?;
        let always = [Constraint { expr: self.unsimplified_expr(AffineExprKind::Constant(0))?, is_equality: true }];
        let constraints = if set.constraints.is_empty() { &always } else { set.constraints };
        self.interner.attr(AttrKind::IntegerSet(IntegerSet { constraints, ..set }))
    }
}

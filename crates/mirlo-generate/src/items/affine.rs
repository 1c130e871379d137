//! Affine maps and integer sets.

use mirlo_core::{AffineExpr, AffineExprKind, AffineMap, AffineOp, Attr, AttrKind, Constraint, IntegerSet};

use crate::generator::Generator;

impl Generator<'_, '_> {
    pub(crate) fn affine_map(&mut self) -> Option<Attr> {
        let (dimensions, symbols) = (self.dice.below(4), self.dice.below(3));
        self.affine_map_of(dimensions, symbols)
    }

    pub(crate) fn affine_map_of(&mut self, dimensions: usize, symbols: usize) -> Option<Attr> {
        let count = self.dice.of([1, dimensions, 1, 2, 0]);
        let results = &(0..count).map(|_| self.affine_expr(dimensions, symbols, 3)).collect::<Option<Vec<_>>>()?;
        let (dimensions, symbols) = (dimensions as u32, symbols as u32);
        self.intern_attr(AttrKind::AffineMap(AffineMap { dimensions, symbols, results }))
    }

    pub(crate) fn integer_set(&mut self) -> Option<Attr> {
        let (dimensions, symbols) = (self.dice.below(4), self.dice.below(3));
        self.integer_set_of(dimensions, symbols)
    }

    pub(crate) fn integer_set_of(&mut self, dimensions: usize, symbols: usize) -> Option<Attr> {
        let mut constraints = Vec::new();
        for _ in 0..=self.dice.below(3) {
            let expr = self.affine_expr(dimensions, symbols, 2)?;
            constraints.push(Constraint { expr, is_equality: self.dice.one_in(3) });
        }
        let (dimensions, symbols) = (dimensions as u32, symbols as u32);
        self.intern_attr(AttrKind::IntegerSet(IntegerSet { dimensions, symbols, constraints: &constraints }))
    }

    fn affine_expr(&mut self, dimensions: usize, symbols: usize, depth: usize) -> Option<AffineExpr> {
        use AffineOp::*;
        let kind = if depth > 0 && self.dice.one_in(2) {
            let op = self.dice.of([Add, Mul, Add, Mod, FloorDiv, CeilDiv]);
            let lhs = self.affine_expr(dimensions, symbols, depth - 1)?;
            // Only a sum may have dimensions on both sides.
            let rhs = self.affine_expr(if op == Add { dimensions } else { 0 }, symbols, depth - 1)?;
            AffineExprKind::Binary(op, lhs, rhs)
        } else {
            match self.dice.below(dimensions + symbols + 1) {
                input if input < dimensions => AffineExprKind::Dimension(input as u32),
                input if input < dimensions + symbols => AffineExprKind::Symbol((input - dimensions) as u32),
                // MLIR lets products wrap around, so its constants stay small.
                _ if self.options.beyond_upstream => AffineExprKind::Constant(self.dice.number()),
                _ => AffineExprKind::Constant(self.dice.of([2, 1, 0, -1, 3, 4, 8, -5, 100])),
            }
        };
        self.ir.affine_expr(kind).ok()
    }
}

//! Affine maps, sets and expressions.

use mirlo_core::{AffineExpr, AffineExprKind, AffineExprRef, AffineMap, AffineOp, IntegerSet, Value};

use super::Printer;

/// How dimensions and symbols are spelled.
type Input<'f, 'a> = &'f dyn for<'p> Fn(&'p mut Printer<'a>, AffineExprKind) -> &'p mut Printer<'a>;

fn numbered<'p, 'a>(printer: &'p mut Printer<'a>, input: AffineExprKind) -> &'p mut Printer<'a> {
    match input {
        AffineExprKind::Dimension(index) => printer.text("d").integer(index),
        AffineExprKind::Symbol(index) => printer.text("s").integer(index),
        _ => printer,
    }
}

/// # Affine structures
impl<'a> Printer<'a> {
    /// Prints `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: AffineMap<'_>) -> &mut Self {
        self.inputs(map.dimensions, map.symbols).text(" -> (");
        self.parts(map.results, |printer, &result| printer.affine_expr(result)).text(")")
    }

    /// Prints `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self, set: IntegerSet<'_>) -> &mut Self {
        self.inputs(set.dimensions, set.symbols).text(" : (").parts(set.constraints, |printer, constraint| {
            printer.affine_expr(constraint.expr).text(if constraint.is_equality { " == 0" } else { " >= 0" })
        });
        self.text(")")
    }

    /// Prints an expression over `d0`, `s0` and so on.
    pub fn affine_expr(&mut self, expr: AffineExpr) -> &mut Self {
        self.expr(self.ir.at(expr), &numbered)
    }

    /// Prints an expression with values in place of its dimensions and symbols: `%i + symbol(%n)`.
    pub fn affine_expr_of_values(&mut self, expr: AffineExpr, dimensions: &[Value], symbols: &[Value]) -> &mut Self {
        self.expr(self.ir.at(expr), &|printer, input| match input {
            AffineExprKind::Dimension(index) => printer.value(dimensions[index as usize]),
            AffineExprKind::Symbol(index) => printer.text("symbol(").value(symbols[index as usize]).text(")"),
            _ => printer,
        })
    }

    fn inputs(&mut self, dimensions: u32, symbols: u32) -> &mut Self {
        self.text("(").parts((0..dimensions).map(AffineExprKind::Dimension), numbered).text(")");
        if symbols > 0 {
            self.text("[").parts((0..symbols).map(AffineExprKind::Symbol), numbered).text("]")
        } else {
            self
        }
    }

    fn expr(&mut self, expr: AffineExprRef<'a>, input: Input<'_, 'a>) -> &mut Self {
        let (op, lhs, rhs) = match expr.kind() {
            _ if self.is_full() => return self,
            AffineExprKind::Binary(op, lhs, rhs) => (op, self.ir.at(lhs), self.ir.at(rhs)),
            AffineExprKind::Constant(value) => return self.integer(value),
            other => return input(self, other),
        };
        let operator = match op {
            AffineOp::Add => return self.expr(lhs, input).next_term(rhs, input),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => return self.text("-").operand(lhs, input),
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
            op => unreachable!("{op:?} is newer than this printer"),
        };
        self.operand(lhs, input).text(operator).operand(rhs, input)
    }

    /// Prints the right side of a sum, as a subtraction where it is negative.
    fn next_term(&mut self, term: AffineExprRef<'a>, input: Input<'_, 'a>) -> &mut Self {
        let product = term.sides_of(AffineOp::Mul).and_then(|(x, factor)| Some((x, factor.as_constant()?)));
        // The most negative number has no positive one to be subtracted in its place.
        let is_negatable = |value: i64| value < 0 && value != i64::MIN;
        match (product, term.as_constant()) {
            (Some((x, -1)), _) if x.sides_of(AffineOp::Add).is_some() => self.text(" - ").operand(x, input),
            (Some((x, -1)), _) => self.text(" - ").expr(x, input),
            (Some((x, factor)), _) if is_negatable(factor) => {
                self.text(" - ").operand(x, input).text(" * ").integer(-factor)
            }
            (_, Some(value)) if is_negatable(value) => self.text(" - ").integer(-value),
            _ if self.options.is_exact && term.sides_of(AffineOp::Add).is_some() => {
                self.text(" + ").operand(term, input)
            }
            _ => self.text(" + ").expr(term, input),
        }
    }

    /// Prints a side of an operator that binds tightly.
    fn operand(&mut self, expr: AffineExprRef<'a>, input: Input<'_, 'a>) -> &mut Self {
        match expr.kind() {
            AffineExprKind::Binary(..) => self.text("(").expr(expr, input).text(")"),
            _ => self.expr(expr, input),
        }
    }
}

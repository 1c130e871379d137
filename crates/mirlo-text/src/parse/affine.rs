//! Affine maps, sets and expressions.

use mirlo_core::{AffineExpr, AffineExprKind, AffineMap, AffineOp, Attr, AttrKind, Constraint, Escaped, IntegerSet};
use rustc_hash::FxHashMap;

use super::{Mark, Operand, Parser, Result};

/// The values that were written in place of dimensions and symbols, as in `%i + symbol(%n)`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AffineOperands {
    /// The value of each dimension.
    pub dimensions: Vec<Operand>,
    /// The value of each symbol.
    pub symbols: Vec<Operand>,
}

type Meaning<'o> = &'o dyn Fn(&str) -> Option<AffineExprKind>;

/// What the names in an expression stand for.
#[derive(Default)]
struct Inputs<'a, 'o> {
    names: FxHashMap<(&'a [u8], u32), AffineExprKind>,
    /// The values that are dimensions, and also symbols where only a symbol can stand.
    in_both_roles: FxHashMap<(&'a [u8], u32), AffineExprKind>,
    needs_symbols: bool,
    dimensions: u32,
    symbols: u32,
    /// Set where inputs are values, each declared by its first use.
    operands: Option<&'o mut AffineOperands>,
    /// Set where a hook has declared the names.
    meaning: Option<Meaning<'o>>,
}

impl Inputs<'_, '_> {
    fn next(&mut self, is_symbol: bool) -> AffineExprKind {
        let count = if is_symbol { &mut self.symbols } else { &mut self.dimensions };
        *count += 1;
        if is_symbol { AffineExprKind::Symbol(*count - 1) } else { AffineExprKind::Dimension(*count - 1) }
    }
}

/// # Affine structures
impl<'a> Parser<'a> {
    /// Takes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<Attr> {
        let (mark, mut inputs) = (self.mark(), self.affine_inputs()?);
        self.expect("->")?;
        let results = self.collect("(", ")", |parser| parser.sum(&mut inputs))?;
        let map = AffineMap { dimensions: inputs.dimensions, symbols: inputs.symbols, results: &results };
        mark.blame(self.ir.intern_attr(AttrKind::AffineMap(map)))
    }

    /// Takes `(d0)[s0] : (d0 >= s0)`.
    pub fn integer_set(&mut self) -> Result<Attr> {
        let (mark, mut inputs) = (self.mark(), self.affine_inputs()?);
        self.expect(":")?;
        let constraints = self.collect("(", ")", |parser| parser.constraint(&mut inputs))?;
        let set = IntegerSet { dimensions: inputs.dimensions, symbols: inputs.symbols, constraints: &constraints };
        mark.blame(self.ir.intern_attr(AttrKind::IntegerSet(set)))
    }

    /// Takes a list of expressions over values, such as `[%i + 1, symbol(%n)]`, and gives their map and the values.
    pub fn affine_map_of_values(&mut self, open: &str, close: &str) -> Result<(Attr, AffineOperands)> {
        let (mark, mut operands) = (self.mark(), AffineOperands::default());
        let mut inputs = Inputs { operands: Some(&mut operands), ..Inputs::default() };
        let results = self.collect(open, close, |parser| parser.sum(&mut inputs))?;
        let map = AffineMap { dimensions: inputs.dimensions, symbols: inputs.symbols, results: &results };
        Ok((mark.blame(self.ir.intern_attr(AttrKind::AffineMap(map)))?, operands))
    }

    /// Takes one expression over values, and gives it with the values.
    pub fn affine_expr_of_values(&mut self) -> Result<(AffineExpr, AffineOperands)> {
        let mut operands = AffineOperands::default();
        let expr = self.sum(&mut Inputs { operands: Some(&mut operands), ..Inputs::default() })?;
        Ok((expr, operands))
    }

    /// Takes one expression, in which `meaning` tells the dimension or the symbol that a name stands for.
    pub fn affine_expr_over(&mut self, meaning: impl Fn(&str) -> Option<AffineExprKind>) -> Result<AffineExpr> {
        self.sum(&mut Inputs { meaning: Some(&meaning), ..Inputs::default() })
    }

    fn affine_inputs(&mut self) -> Result<Inputs<'a, 'static>> {
        let mut inputs = Inputs::default();
        let mut declare = |parser: &mut Self, is_symbol: bool| {
            let (mark, name, kind) = (parser.mark(), parser.keyword()?, inputs.next(is_symbol));
            match inputs.names.insert((name.as_bytes(), 0), kind) {
                Some(_) => Err(mark.error(format_args!("'{name}' is declared twice"))),
                None => Ok(()),
            }
        };
        self.list("(", ")", |parser| declare(parser, false))?;
        if self.is_at("[") {
            self.list("[", "]", |parser| declare(parser, true))?;
        }
        Ok(inputs)
    }

    fn constraint(&mut self, inputs: &mut Inputs<'a, '_>) -> Result<Constraint> {
        let (lhs, mark, relation) = (self.sum(inputs)?, self.mark(), self.peek());
        if !((self.eat(">") || self.eat("<") || self.eat("=")) && self.eat("=")) {
            return Err(mark.error("expected '>=', '<=' or '=='"));
        }
        let rhs = self.sum(inputs)?;
        let (larger, smaller) = if relation == b'<' { (rhs, lhs) } else { (lhs, rhs) };
        let negated = self.negate(mark, smaller)?;
        Ok(Constraint { expr: self.apply(mark, AffineOp::Add, larger, negated)?, is_equality: relation == b'=' })
    }

    fn sum(&mut self, inputs: &mut Inputs<'a, '_>) -> Result<AffineExpr> {
        let mut sum = self.product(inputs)?;
        while let (mark, sign @ (b'+' | b'-')) = (self.mark(), self.peek()) {
            self.advance(1);
            let term = self.product(inputs)?;
            let term = if sign == b'-' { self.negate(mark, term)? } else { term };
            sum = self.apply(mark, AffineOp::Add, sum, term)?;
        }
        Ok(sum)
    }

    fn product(&mut self, inputs: &mut Inputs<'a, '_>) -> Result<AffineExpr> {
        const OPERATORS: [(&str, AffineOp); 4] = [
            ("*", AffineOp::Mul),
            ("mod", AffineOp::Mod),
            ("floordiv", AffineOp::FloorDiv),
            ("ceildiv", AffineOp::CeilDiv),
        ];
        let mut product = self.factor(inputs)?;
        while let (mark, Some(&(_, op))) = (self.mark(), OPERATORS.iter().find(|(token, _)| self.eat(token))) {
            let outer = inputs.needs_symbols;
            inputs.needs_symbols |= op != AffineOp::Mul || !self.ir.at(product).is_symbolic();
            let factor = self.factor(inputs)?;
            inputs.needs_symbols = outer;
            product = self.apply(mark, op, product, factor)?;
        }
        Ok(product)
    }

    fn factor(&mut self, inputs: &mut Inputs<'a, '_>) -> Result<AffineExpr> {
        let mark = self.mark();
        let kind = match self.rest() {
            [b'(', ..] => return self.nested(|parser| parser.bracketed("(", ")", |parser| parser.sum(inputs))),
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => AffineExprKind::Constant(self.integer()?),
            [b'-', ..] => {
                self.advance(1);
                return self.nested(|parser| parser.factor(inputs)).and_then(|factor| self.negate(mark, factor));
            }
            _ if inputs.operands.is_some() => self.value_input(inputs)?,
            _ => self.named_input(inputs)?,
        };
        mark.blame(self.ir.affine_expr(kind))
    }

    fn named_input(&mut self, inputs: &Inputs<'a, '_>) -> Result<AffineExprKind> {
        let name = self.peek_word();
        match inputs.names.get(&(name, 0)).copied().or_else(|| inputs.meaning?(self.peek_keyword())) {
            None if name.is_empty() => Err(self.unexpected("an affine expression")),
            None => Err(self.mark().error(format_args!("'{}' is not a dimension or a symbol", Escaped(name)))),
            Some(kind) => {
                self.advance(name.len());
                Ok(kind)
            }
        }
    }

    fn value_input(&mut self, inputs: &mut Inputs<'a, '_>) -> Result<AffineExprKind> {
        let is_symbol = self.eat("symbol");
        let operand = if is_symbol { self.bracketed("(", ")", Self::operand)? } else { self.operand()? };
        let key = (operand.name(self.source), operand.number);
        // As upstream, a value keeps the role of its first mention. Where that would not be affine, it takes a second.
        let is_second =
            is_symbol && inputs.needs_symbols && matches!(inputs.names.get(&key), Some(AffineExprKind::Dimension(_)));
        if let Some(&known) = if is_second { &inputs.in_both_roles } else { &inputs.names }.get(&key) {
            return Ok(known);
        }
        let kind = inputs.next(is_symbol);
        if is_second { &mut inputs.in_both_roles } else { &mut inputs.names }.insert(key, kind);
        if let Some(operands) = &mut inputs.operands {
            if is_symbol { &mut operands.symbols } else { &mut operands.dimensions }.push(operand);
        }
        Ok(kind)
    }

    fn negate(&mut self, mark: Mark, expr: AffineExpr) -> Result<AffineExpr> {
        let minus_one = mark.blame(self.ir.affine_expr(AffineExprKind::Constant(-1)))?;
        self.apply(mark, AffineOp::Mul, expr, minus_one)
    }

    fn apply(&mut self, mark: Mark, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr> {
        mark.blame(self.ir.affine_expr(AffineExprKind::Binary(op, lhs, rhs)))
    }
}

//! Indexing maps in a form that can be made and compared without interning anything.

use mirlo_core::{AffineExpr, AffineExprKind, AffineMap, AffineOp, Attr, AttrKind, AttrRef, Error, Ir};
use smallvec::SmallVec;

/// The discardable attribute in which MLIR keeps the maps of a named op, once it has worked them out.
pub(super) const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// Which element of an operand each turn of the loops takes.
#[derive(Clone, PartialEq)]
pub(super) struct Access {
    pub(super) loops: usize,
    pub(super) symbols: u32,
    pub(super) subscripts: SmallVec<[Subscript; 6]>,
}

/// One result of an indexing map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subscript {
    Loop(u32),
    /// The sum of two loops, each with a factor.
    Window([(u32, i64); 2]),
    Other(AffineExpr),
}

/// The strides and the dilations of a window.
pub(super) struct Steps([[i64; 3]; 2]);

impl Steps {
    pub(super) const ONES: Self = Self([[1; 3]; 2]);

    /// Takes 1 for whatever is absent or malformed.
    pub(super) fn new<'a>(property: impl Fn(&str) -> Option<AttrRef<'a>>) -> Self {
        Self(["strides", "dilations"].map(|name| {
            let (mut steps, given) = ([1; 3], property(name).and_then(|attr| attr.as_dense()?.values::<i64>()));
            steps.iter_mut().zip(given.into_iter().flatten()).for_each(|(step, given)| *step = given);
            steps
        }))
    }
}

impl Access {
    /// Takes some of `loops` loops, in this order.
    pub(super) fn of_loops(loops: usize, taken: impl IntoIterator<Item = usize>) -> Self {
        Self { loops, symbols: 0, subscripts: taken.into_iter().map(|index| Subscript::Loop(index as u32)).collect() }
    }

    /// What a word of the [table](super::table::Maps::Fixed) stands for.
    pub(super) fn of_word(loops: &str, word: &str, steps: &Steps) -> Self {
        let position = |letter: u8| loops.bytes().take_while(|&other| other != letter).count() as u32;
        let (mut subscripts, mut rest, mut window) = (SmallVec::new(), word.as_bytes(), 0);
        loop {
            rest = match *rest {
                [] | [b'_'] => return Self { loops: loops.len(), symbols: 0, subscripts },
                [b'(', outer, inner, b')', ref rest @ ..] => {
                    let [stride, dilation] = steps.0.map(|steps| steps[window]);
                    subscripts.push(Subscript::Window([(position(outer), stride), (position(inner), dilation)]));
                    window += 1;
                    rest
                }
                [letter, ref rest @ ..] => {
                    subscripts.push(Subscript::Loop(position(letter)));
                    rest
                }
            };
        }
    }

    pub(super) fn of_map(map: AttrRef<'_>) -> Option<Self> {
        let AffineMap { dimensions, symbols, results } = map.as_affine_map()?;
        let subscripts = results.iter().map(|&result| Subscript::of(map.ir(), result)).collect();
        Some(Self { loops: dimensions as usize, symbols, subscripts })
    }

    /// Whether one renaming of the loops turns the first of each pair into the second.
    pub(super) fn differ_only_in_order(pairs: &[(Self, Self)]) -> bool {
        let mut renamed = SmallVec::<[(u32, u32); 16]>::new();
        let mut matches = |old: u32, new: u32| {
            let is_consistent = renamed.iter().all(|&(from, to)| (from == old) == (to == new));
            renamed.push((old, new));
            is_consistent
        };
        pairs.iter().all(|(a, b)| {
            (a.loops, a.symbols, a.subscripts.len()) == (b.loops, b.symbols, b.subscripts.len())
                && a.subscripts.iter().zip(&b.subscripts).all(|pair| match pair {
                    (&Subscript::Loop(old), &Subscript::Loop(new)) => matches(old, new),
                    (Subscript::Window(old), Subscript::Window(new)) => {
                        old.iter().zip(new).all(|(old, new)| old.1 == new.1 && matches(old.0, new.0))
                    }
                    _ => false,
                })
        })
    }

    /// Which loops it takes, if each subscript is a loop and none is there twice.
    pub(super) fn distinct_loops(&self) -> Option<SmallVec<[bool; 16]>> {
        let mut taken = SmallVec::from_elem(false, self.loops);
        let mut take = |subscript: &Subscript| match *subscript {
            Subscript::Loop(index) => taken.get_mut(index as usize).is_some_and(|seen| !std::mem::replace(seen, true)),
            _ => false,
        };
        (self.symbols == 0 && self.subscripts.iter().all(&mut take)).then_some(taken)
    }

    pub(super) fn intern(&self, ir: &mut Ir) -> Result<Attr, Error> {
        let results: SmallVec<[_; 6]> = self.subscripts.iter().map(|each| each.intern(ir)).collect::<Result<_, _>>()?;
        let (dimensions, symbols) = (self.loops as u32, self.symbols);
        ir.intern_attr(AttrKind::AffineMap(AffineMap { dimensions, symbols, results: &results }))
    }
}

impl Subscript {
    fn of(ir: &Ir, expr: AffineExpr) -> Self {
        let term = |expr: AffineExpr| {
            let (base, factor) = match ir.at(expr).sides_of(AffineOp::Mul) {
                Some((base, factor)) => (base, factor.as_constant()?),
                None => (ir.at(expr), 1),
            };
            if let AffineExprKind::Dimension(index) = base.kind() { Some((index, factor)) } else { None }
        };
        match ir.at(expr).kind() {
            AffineExprKind::Dimension(index) => Self::Loop(index),
            AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
                term(lhs).zip(term(rhs)).map_or(Self::Other(expr), |terms| Self::Window(terms.into()))
            }
            _ => Self::Other(expr),
        }
    }

    fn intern(self, ir: &mut Ir) -> Result<AffineExpr, Error> {
        let mut term = |(index, factor)| {
            let base = ir.affine_expr(AffineExprKind::Dimension(index))?;
            if factor == 1 {
                return Ok(base);
            }
            let factor = ir.affine_expr(AffineExprKind::Constant(factor))?;
            ir.affine_expr(AffineExprKind::Binary(AffineOp::Mul, base, factor))
        };
        match self {
            Self::Loop(index) => term((index, 1)),
            Self::Window([outer, inner]) => {
                let sum = AffineExprKind::Binary(AffineOp::Add, term(outer)?, term(inner)?);
                ir.affine_expr(sum)
            }
            Self::Other(expr) => Ok(expr),
        }
    }

    /// Its value when each loop is at `turn(loop)`, unless that overflows or is undefined.
    pub(super) fn at(self, ir: &Ir, turn: &impl Fn(u32) -> i64) -> Option<i64> {
        match self {
            Self::Loop(index) => Some(turn(index)),
            Self::Window(terms) => {
                terms.iter().try_fold(0i64, |sum, &(index, factor)| sum.checked_add(turn(index).checked_mul(factor)?))
            }
            Self::Other(expr) => evaluate(ir, expr, turn),
        }
    }
}

fn evaluate(ir: &Ir, expr: AffineExpr, turn: &impl Fn(u32) -> i64) -> Option<i64> {
    let (op, lhs, rhs) = match ir.at(expr).kind() {
        AffineExprKind::Dimension(index) => return Some(turn(index)),
        AffineExprKind::Binary(op, lhs, rhs) => (op, evaluate(ir, lhs, turn)?, evaluate(ir, rhs, turn)?),
        _ => return ir.at(expr).as_constant(),
    };
    // The sign of what a division towards zero drops.
    let dropped = || Some(lhs.checked_rem(rhs)?.signum() * rhs.signum());
    match op {
        AffineOp::Add => lhs.checked_add(rhs),
        AffineOp::Mul => lhs.checked_mul(rhs),
        AffineOp::FloorDiv => Some(lhs.checked_div(rhs)? + dropped()?.min(0)),
        AffineOp::CeilDiv => Some(lhs.checked_div(rhs)? + dropped()?.max(0)),
        _ => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
    }
}

//! Affine expressions together with the values that they take, and how to make both as simple as they can be.

use mirlo_core::AffineExprKind::{Binary, Constant, Dimension, Symbol};
use mirlo_core::{AffineExpr, AffineExprKind, AffineMap, Attr, AttrKind, AttrRef, Ir, Op, Value, ValueRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::linear::normalize;
use super::roles::{Role, Roles};
use super::{Apply, map_of};
use crate::shared::constant_integer;
use crate::shared::patterns::{Rewritten, ids};
use crate::shared::sources::source;

/// How many operators and operands an expression may have and still be simplified. Composing can double them.
const SIZE: u32 = 256;

/// The results of a map, or the conditions of a set, with their inputs.
#[derive(Clone, PartialEq)]
pub(super) struct Formula {
    pub(super) exprs: Vec<AffineExpr>,
    pub(super) dimensions: Vec<Value>,
    pub(super) symbols: Vec<Value>,
}

impl Formula {
    pub(super) fn new<'a>(exprs: Vec<AffineExpr>, dimensions: u32, inputs: impl Iterator<Item = ValueRef<'a>>) -> Self {
        let mut all = ids(inputs);
        Self { exprs, symbols: all.split_off(dimensions as usize), dimensions: all }
    }

    pub(super) fn of_map<'a>(map: AttrRef<'_>, inputs: impl Iterator<Item = ValueRef<'a>>) -> Self {
        Self::new(map_of(map).results.to_vec(), map_of(map).dimensions, inputs)
    }

    pub(super) fn counts(&self) -> (u32, u32) {
        (self.dimensions.len() as u32, self.symbols.len() as u32)
    }

    pub(super) fn map(&self, ir: &mut Ir) -> Rewritten<Attr> {
        let (dimensions, symbols) = self.counts();
        Ok(ir.intern_attr(AttrKind::AffineMap(AffineMap { dimensions, symbols, results: &self.exprs }))?)
    }

    pub(super) fn inputs(&self) -> Vec<Value> {
        [&self.dimensions[..], &self.symbols].concat()
    }

    /// The value that a dimension or a symbol stands for.
    pub(super) fn input(&self, leaf: AffineExprKind) -> Option<Value> {
        match leaf {
            Dimension(index) => Some(self.dimensions[index as usize]),
            Symbol(index) => Some(self.symbols[index as usize]),
            _ => None,
        }
    }

    /// Takes the inputs of another formula after its own, and gives that one's expressions in those terms.
    pub(super) fn adopt(&mut self, ir: &mut Ir, other: Self) -> Option<Vec<AffineExpr>> {
        let (dimensions, symbols) = self.counts();
        let exprs = substitute(ir, &other.exprs, &mut |ir, leaf| {
            let shifted = match leaf {
                Dimension(index) => Dimension(dimensions + index),
                Symbol(index) => Symbol(symbols + index),
                other => other,
            };
            ir.affine_expr(shifted).ok()
        });
        self.dimensions.extend(other.dimensions);
        self.symbols.extend(other.symbols);
        exprs
    }

    /// The simplest formula that `user` can have instead. It is its own simplest, so that rewriting comes to an end.
    pub(super) fn simplest(&self, ir: &mut Ir, user: Op) -> Option<Self> {
        let mut current = self.clone();
        for _ in 0..16 {
            let composed = current.composed(ir, user).and_then(|all| all.tidied(ir, user));
            let mut next = composed.or_else(|| current.tidied(ir, user))?;
            next.exprs.iter_mut().for_each(|expr| *expr = normalize(ir, *expr));
            if next == current {
                return Some(current);
            }
            current = next;
        }
        None
    }

    /// With the expression of each `affine.apply` in place of its result, if there is one.
    fn composed(&self, ir: &mut Ir, user: Op) -> Option<Self> {
        let (mut wider, mut meanings) = (self.clone(), FxHashMap::default());
        for input in self.inputs() {
            let Some(apply) = source::<Apply>(ir.at(input)).filter(|_| !meanings.contains_key(&input)) else {
                continue;
            };
            let inner = Self::of_map(apply.map(), apply.operands()).tidied(ir, user)?;
            meanings.insert(input, wider.adopt(ir, inner)?[0]);
        }
        if meanings.is_empty() {
            return None;
        }
        wider.exprs = substitute(ir, &self.exprs, &mut |ir, leaf| {
            self.input(leaf).and_then(|input| meanings.get(&input).copied()).or_else(|| ir.affine_expr(leaf).ok())
        })?;
        Some(wider)
    }

    /// With each input once and in the role that it can have, and without those that are constant or unused.
    fn tidied(&self, ir: &mut Ir, user: Op) -> Option<Self> {
        let mut used = FxHashSet::default();
        substitute(ir, &self.exprs, &mut |ir, leaf| {
            used.insert(leaf);
            ir.affine_expr(leaf).ok()
        })?;
        let (dimensions, symbols) = self.counts();
        let (mut tidy, mut leaves) =
            (Self { exprs: Vec::new(), dimensions: Vec::new(), symbols: Vec::new() }, FxHashMap::default());
        // Dimensions that turn out to be symbols come after those that always were.
        for leaf in (0..symbols).map(Symbol).chain((0..dimensions).map(Dimension)).filter(|leaf| used.contains(leaf)) {
            let input = ir.at(self.input(leaf)?);
            let can_be = |role| Roles::glance(ir.at(user), input, role);
            leaves.entry(input.id()).or_insert_with(|| {
                if let Some(number) = constant_integer(input) {
                    Constant(number)
                } else if can_be(Role::Symbol) == Some(true)
                    || matches!(leaf, Symbol(_)) && can_be(Role::Dimension) == Some(false)
                {
                    tidy.symbols.push(input.id());
                    Symbol(tidy.counts().1 - 1)
                } else {
                    tidy.dimensions.push(input.id());
                    Dimension(tidy.counts().0 - 1)
                }
            });
        }
        tidy.exprs = substitute(ir, &self.exprs, &mut |ir, leaf| {
            ir.affine_expr(self.input(leaf).map_or(leaf, |input| leaves[&input])).ok()
        })?;
        Some(tidy)
    }
}

type Leaves<'a> = dyn FnMut(&mut Ir, AffineExprKind) -> Option<AffineExpr> + 'a;

/// Builds expressions anew from other leaves, unless one is too large or would not be affine.
fn substitute(ir: &mut Ir, exprs: &[AffineExpr], leaves: &mut Leaves<'_>) -> Option<Vec<AffineExpr>> {
    fn rebuild(ir: &mut Ir, expr: AffineExpr, leaves: &mut Leaves<'_>, budget: &mut u32) -> Option<AffineExpr> {
        *budget = budget.checked_sub(1)?;
        match ir.at(expr).kind() {
            Binary(op, lhs, rhs) => {
                let (lhs, rhs) = (rebuild(ir, lhs, leaves, budget)?, rebuild(ir, rhs, leaves, budget)?);
                ir.affine_expr(Binary(op, lhs, rhs)).ok()
            }
            // mlir-opt could not read this back.
            Constant(i64::MIN) => None,
            leaf => leaves(ir, leaf),
        }
    }
    exprs.iter().map(|&expr| rebuild(ir, expr, leaves, &mut { SIZE })).collect()
}

//! The folds and patterns of `affine`.

use mirlo_core::{AffineExpr, AttrKind, AttrRef, BlockRef, Constraint, IntegerSet, Ir, Op, OpRef, Type};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::Folded;
use rustc_hash::FxHashSet;

use super::formula::Formula;
use super::linear::factors;
use super::{For, If, inputs, map_of, own_map};
use crate::shared::patterns::{Needed, Rewritten, ids, is_bare, set_operand_groups};
use crate::shared::sources::twin;

/// The map of an op and its last operands, which that takes.
fn own_formula(op: OpRef<'_>) -> Formula {
    let map = own_map(op);
    Formula::of_map(map, op.operands().skip(op.operands().len() - inputs::count(map)))
}

fn store(rw: &mut Rewriter<'_>, op: Op, formula: &Formula) -> Rewritten {
    let mut operands = ids(rw.at(op).operands());
    operands.splice(operands.len() - inputs::count(own_map(rw.at(op))).., formula.inputs());
    let map = formula.map(rw)?;
    rw.set_property(op, "map", map)?;
    rw.set_operands(op, &operands);
    Ok(())
}

/// The results of a map, if all are constants.
fn constants(map: AttrRef<'_>) -> Option<Vec<i64>> {
    map_of(map).results.iter().map(|&result| map.ir().at(result).as_constant()).collect()
}

/// An `apply`, a `min` or a `max` of constants is one, and of one of its operands is that.
pub(super) fn fold_map(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (op, map) = (ir.at(op), own_map(ir.at(op)));
    let Some(numbers) = constants(map) else {
        let &[only] = map_of(map).results else { return None };
        return own_formula(op).input(ir.at(only).kind()).map(Folded::from);
    };
    let number = if op.name() == "affine.min" { numbers.into_iter().min() } else { numbers.into_iter().max() }?;
    ir.integer_attr(Type::INDEX, number).ok().map(Folded::from)
}

/// Composes the op's map with those of its operands, and brings it into normal form.
pub(super) fn simplify_map(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let old = own_formula(rw.at(op));
    let new = old.simplest(rw, op).filter(|new| *new != old).or_decline("the map is as simple as it can be")?;
    store(rw, op, &new)
}

/// A `min` or a `max` takes in those like it, and has each result once and in a fixed order.
pub(super) fn simplify_extremum(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    /// Taking in a shared op copies its results, so a long chain would be quadratic.
    const RESULTS: usize = 256;
    let old = own_formula(rw.at(op));
    let (mut new, mut taken_in) = (Formula { exprs: Vec::new(), ..old.clone() }, Vec::new());
    for &expr in &old.exprs {
        let inner = old.input(rw.at(expr).kind()).and_then(|input| twin(rw.at(op), rw.at(input))).map(own_formula);
        match inner.filter(|inner| inner.exprs.len() < RESULTS).and_then(|inner| new.adopt(rw, inner)) {
            Some(exprs) => taken_in.extend(exprs),
            None => new.exprs.push(expr),
        }
    }
    let (mut seen, (dimensions, symbols)) = (FxHashSet::default(), new.counts());
    new.exprs.extend(taken_in);
    new.exprs.retain(|&expr| seen.insert(expr));
    let keyed = new.exprs.iter().map(|&expr| Some((factors(rw, expr, dimensions, symbols)?, expr)));
    if let Some(mut keyed) = keyed.collect::<Option<Vec<_>>>() {
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        new.exprs = keyed.into_iter().map(|(_, expr)| expr).collect();
    }
    (new != old).or_decline("the results are unique and in order")?;
    store(rw, op, &new)
}

/// A `min` or a `max` of one result is an `apply`, if its operands have the roles that this asks for.
pub(super) fn apply_only_result(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let formula = own_formula(rw.at(op));
    let formula = (formula.exprs.len() == 1).then(|| formula.simplest(rw, op)).flatten();
    store(rw, op, &formula.or_decline("there are several results")?)?;
    let apply = rw.op_name("affine.apply");
    rw.rename_op(op, apply);
    Ok(())
}

/// Simplifies the maps of a loop's bounds. Of several constants, only the tightest is kept.
pub(super) fn simplify_bounds(rw: &mut Rewriter<'_>, op: For) -> Rewritten {
    let view = op.at(rw);
    let old = [
        Formula::of_map(view.lower_bound_map(), view.lower_bound_operands()),
        Formula::of_map(view.upper_bound_map(), view.upper_bound_operands()),
    ];
    let new = [(&old[0], 1), (&old[1], -1)].map(|(old, sign)| {
        let (mut new, mut seen) = (old.simplest(rw, op.into()).unwrap_or_else(|| old.clone()), FxHashSet::default());
        new.exprs.retain(|&expr| seen.insert(expr));
        if new.exprs.iter().all(|&expr| rw.at(expr).as_constant().is_some()) {
            let tightness = |expr: &AffineExpr| rw.at(*expr).as_constant().map(|number| i128::from(number) * sign);
            new.exprs = new.exprs.into_iter().max_by_key(tightness).into_iter().collect();
        }
        new
    });
    (new != old).or_decline("the bounds are as simple as they can be")?;
    let (lower, upper, inits) = (new[0].map(rw)?, new[1].map(rw)?, op.inits(rw));
    op.set_lower_bound_map(rw, lower)?.set_upper_bound_map(rw, upper)?;
    set_operand_groups(rw, op.into(), &[&new[0].inputs(), &new[1].inputs(), &inits])
}

/// The results of a loop that never runs, or that only hands on each value as it got it, are its initial values.
pub(super) fn fold_for(ir: &mut Ir, op: For) -> Option<Folded> {
    let (op, body) = (op.at(ir), op.at(ir).body()?);
    let bounds = || {
        Some((constants(op.lower_bound_map())?.into_iter().max()?, constants(op.upper_bound_map())?.into_iter().min()?))
    };
    let is_idle = is_bare(body) && body.last_op()?.operands().eq(body.arguments().skip(1));
    let is_void = op.results().len() > 0 && (is_idle || bounds().is_some_and(|(low, high)| low >= high));
    is_void.then(|| op.inits().map(|init| init.id()).collect())
}

fn set_of(condition: AttrRef<'_>) -> Rewritten<IntegerSet<'_>> {
    if let AttrKind::IntegerSet(set) = condition.kind() { Some(set) } else { None }
        .or_decline("the condition is no set")
}

pub(super) fn simplify_set(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let set = set_of(op.at(rw).condition())?;
    let mut constraints = set.constraints.to_vec();
    let old = Formula::new(constraints.iter().map(|each| each.expr).collect(), set.dimensions, op.at(rw).operands());
    let new = old.simplest(rw, op.into()).filter(|new| *new != old).or_decline("the set is as simple as it can be")?;
    constraints.iter_mut().zip(&new.exprs).for_each(|(constraint, &expr)| constraint.expr = expr);
    let (dimensions, symbols) = new.counts();
    let set = rw.intern_attr(AttrKind::IntegerSet(IntegerSet { dimensions, symbols, constraints: &constraints }))?;
    op.set_condition(rw, set)?;
    rw.set_operands(op.into(), &new.inputs());
    Ok(())
}

/// An `if` whose conditions all hold, or of which one fails, is one of its regions.
pub(super) fn take_known_branch(rw: &mut Rewriter<'_>, op: If) -> Rewritten {
    let holds = |constraint: &Constraint| {
        rw.at(constraint.expr).as_constant().map(|number| number == 0 || number > 0 && !constraint.is_equality)
    };
    let constraints = set_of(op.at(rw).condition())?.constraints;
    let fails = constraints.iter().any(|constraint| holds(constraint) == Some(false));
    (fails || constraints.iter().all(|constraint| holds(constraint).is_some()))
        .or_decline("the condition is not known")?;
    let block = op.at(rw).region(fails.into()).entry().map(BlockRef::id);
    let yielded = block.map(|block| rw.inline(block, &[])).transpose()?;
    rw.replace(op, yielded.unwrap_or_default());
    Ok(())
}

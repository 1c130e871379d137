//! Simplifying `delinearize_index` and `linearize_index`.

use mirlo_core::{Ir, Op, Type};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::Folded;

use super::{DelinearizeIndex, DelinearizeIndexRef, LinearizeIndex, LinearizeIndexRef};
use crate::shared::constant_integer;
use crate::shared::mixed::Mixed;
use crate::shared::patterns::{Needed, Rewritten, ids, set_operand_groups};
use crate::shared::shapes::{count_dynamic, sizes_in};
use crate::shared::sources::source;

/// Whether two ops have as many digits, and the same size for each but the first, whose size changes no result.
fn have_one_basis(split: DelinearizeIndexRef<'_>, joined: LinearizeIndexRef<'_>) -> bool {
    let (count, a, b) = (split.results().len(), split.static_basis(), joined.static_basis());
    count == joined.multi_index().len() && count > 0 && {
        let inner = &a[a.len() + 1 - count..];
        let dynamic = count_dynamic(inner);
        b.ends_with(inner) && split.operands().rev().take(dynamic).eq(joined.operands().rev().take(dynamic))
    }
}

pub(super) fn fold_delinearize(ir: &mut Ir, op: DelinearizeIndex) -> Option<Folded> {
    let (op, basis) = (op.at(ir), op.static_basis(ir));
    let inner = &basis[basis.len().checked_sub(op.results().len().checked_sub(1)?)?..];
    if inner.is_empty() {
        return Some(op.linear_index().id().into());
    }
    let joined = source::<LinearizeIndex>(op.linear_index());
    if let Some(joined) = joined.filter(|joined| joined.disjoint() && have_one_basis(op, *joined)) {
        return Some(joined.multi_index().map(|digit| digit.id()).collect());
    }
    let (mut rest, mut digits) =
        (constant_integer(op.linear_index()).filter(|_| op.dynamic_basis().len() == 0)?, Vec::new());
    for &size in inner.iter().rev() {
        digits.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    digits.into_iter().chain([rest]).rev().map(|digit| ir.integer_attr(Type::INDEX, digit).ok()).collect()
}

pub(super) fn fold_linearize(ir: &mut Ir, op: LinearizeIndex) -> Option<Folded> {
    let (op, basis) = (op.at(ir), op.static_basis(ir));
    let mut digits = op.multi_index();
    let first = digits.next()?;
    if digits.len() == 0 {
        return Some(first.id().into());
    }
    let split = source::<DelinearizeIndex>(first).filter(|split| split.results().eq(op.multi_index()));
    if let Some(split) = split.filter(|split| have_one_basis(*split, op)) {
        return Some(split.linear_index().id().into());
    }
    let (first, inner) =
        (constant_integer(first).filter(|_| op.dynamic_basis().len() == 0)?, &basis[basis.len() - digits.len()..]);
    let whole = digits
        .zip(inner)
        .try_fold(first, |high, (digit, &size)| high.checked_mul(size)?.checked_add(constant_integer(digit)?))?;
    ir.integer_attr(Type::INDEX, whole).ok().map(Folded::from)
}

/// Constants in the basis become static.
pub(super) fn make_basis_static(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let (old, mut operands) = (sizes_in(rw.at(op), "static_basis"), rw.at(op).operands());
    let count = operands.len() - count_dynamic(&old);
    let indices = ids(operands.by_ref().take(count));
    let basis = Mixed::new(&old, &mut operands, |size| size > 0);
    drop(operands);
    (basis.numbers != old).or_decline("no size is a valid constant")?;
    basis.store(rw, op, "static_basis")?;
    set_operand_groups(rw, op, &[&indices, &basis.values])
}

//! The gradient of pooling, as two parallel generics: one finds what each window selects, and in the other each element
//! collects from the windows that selected it.

use mirlo_core::{Op, Type, Value};
use mirlo_dialects::arith::{self, CmpIPredicate};
use mirlo_stablehlo::stablehlo::{SelectAndScatterRef, WindowDimension};
use mirlo_transform::Rewriter;

use super::build::{Body, Index, ONE, Result, Tensor, ZERO, finish, nest, tabulate, view, when};
use crate::scalar;

/// What a window selects if it covers only padding.
const NOTHING: Index = Index::Known(-1);

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let window = view(rw, op, SelectAndScatterRef::like)?.window()?;
    let (select, scatter) = (Body::of(rw, op, 0)?, Body::of(rw, op, 1)?);
    let [operand, source, initial] = Tensor::operands(rw, op)?;
    let (whole, positions, element) = (operand.sizes(rw), source.sizes(rw), scatter.parameters[0]);
    let item = initial.item(rw)?;
    let initial = scalar::convert(rw, item, initial.element, element)?;
    if operand.is_empty(rw) || source.is_empty(rw) {
        let untouched = Tensor::filled(rw, &whole, element, initial)?;
        return finish(rw, op, [untouched]);
    }
    let source = source.convert(rw, scatter.parameters[1])?;
    let selected = tabulate(rw, &positions, Type::INDEX, |rw, at| choose(rw, &select, operand, &whole, &window, at))?;

    let scattered = tabulate(rw, &whole, element, |rw, at| {
        let mut covering = Vec::new();
        for ((each, &at), &count) in window.iter().zip(at).zip(&positions) {
            if *each == WindowDimension::new(1) {
                covering.push(None);
                continue;
            }
            let (stride, next) = (Index::Known(each.stride), Index::Known(each.padding_low).add(rw, ONE).add(rw, at));
            let first = next.sub(rw, Index::Known(each.size)).steps(rw, stride);
            covering.push(Some(first..next.steps(rw, stride).min(rw, count)));
        }
        let own = offset(rw, at, &whole);
        let sum = around(rw, at, &covering, &[initial], |rw, position, sum| {
            let is_selected = selected.index(rw, position)?.compare(rw, CmpIPredicate::Eq, own)?;
            when(rw, is_selected, sum, |rw| {
                let next = source.get(rw, position)?;
                scatter.call(rw, &[sum[0], next])
            })
        })?;
        Ok(sum[0])
    })?;
    finish(rw, op, [scattered])
}

/// The offset in `operand` of what the window at `position` selects. Padding is never selected.
fn choose(
    rw: &mut Rewriter<'_>,
    select: &Body,
    operand: Tensor,
    whole: &[Index],
    window: &[WindowDimension],
    position: &[Index],
) -> Result<Value> {
    let mut covered = Vec::new();
    for ((each, &at), &size) in window.iter().zip(position).zip(whole) {
        covered.push((*each != WindowDimension::new(1)).then(|| {
            let start = at.mul(rw, Index::Known(each.stride)).sub(rw, Index::Known(each.padding_low));
            start.max(rw, ZERO)..start.add(rw, Index::Known(each.size)).min(rw, size)
        }));
    }
    let initial = [NOTHING.value(rw), scalar::number(rw, operand.element, 0.0)?];
    let best = around(rw, position, &covered, &initial, |rw, at, best| {
        let (place, candidate) = (offset(rw, at, whole).value(rw), operand.get(rw, at)?);
        let left = scalar::convert(rw, best[1], operand.element, select.parameters[0])?;
        let right = scalar::convert(rw, candidate, operand.element, select.parameters[1])?;
        let is_better = select.call(rw, &[left, right])?[0];
        let is_real = Index::Dynamic(best[0]).compare(rw, CmpIPredicate::Ne, NOTHING)?;
        let stays = arith::andi(rw, is_real, is_better)?.result(rw);
        best.iter()
            .zip([place, candidate])
            .map(|(&old, new)| Ok(arith::select(rw, stays, old, new)?.result(rw)))
            .collect()
    })?;
    Ok(best[0])
}

/// Loops along the axes that have a range, and stays at `center` along the others.
fn around(
    rw: &mut Rewriter<'_>,
    center: &[Index],
    ranges: &[Option<std::ops::Range<Index>>],
    carried: &[Value],
    body: impl FnOnce(&mut Rewriter<'_>, &[Index], &[Value]) -> Result<Vec<Value>>,
) -> Result<Vec<Value>> {
    nest(rw, &ranges.iter().flatten().cloned().collect::<Vec<_>>(), carried, |rw, turns, carried| {
        let mut at = center.to_vec();
        let moving = at.iter_mut().zip(ranges).filter(|(_, range)| range.is_some());
        moving.zip(turns).for_each(|((index, _), &turn)| *index = turn);
        body(rw, &at, carried)
    })
}

fn offset(rw: &mut Rewriter<'_>, at: &[Index], sizes: &[Index]) -> Index {
    at.iter().zip(sizes).fold(ZERO, |offset, (&index, &size)| offset.mul(rw, size).add(rw, index))
}

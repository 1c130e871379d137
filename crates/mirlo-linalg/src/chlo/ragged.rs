//! `ragged_dot`, as a `dot_general` with one copy of the left side for each group, in which all else is zero.

use mirlo_core::{Attr, Op, OpRef, Payload, Type, Value};
use mirlo_stablehlo::chlo;
use mirlo_stablehlo::stablehlo::{self as hlo, DotAttr};
use mirlo_transform::{Decline, Rewriter};

use super::{malformed, replace};
use crate::code::compute_tensor;
use crate::sizes::{self, Size, Sizes};
use crate::types::{element_of, shape_of};

/// The dimension numbers. Of each pair, the first is for the left side.
struct Numbers {
    batching: [Vec<i64>; 2],
    contracting: [Vec<i64>; 2],
    ragged: Vec<i64>,
    group: Vec<i64>,
}

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let mut numbers = Numbers::of(rw.at(op)).ok_or_else(malformed)?;
    let [mut lhs, rhs, group_sizes] = [0, 1, 2].map(|index| rw.at(op).operand(index).id());
    let &[ragged] = &numbers.ragged[..] else { return Err(malformed()) };
    let groups_lead = numbers.contracting[0].contains(&ragged);
    // Groups of batches make no difference.
    if !numbers.batching[0].contains(&ragged) {
        lhs = split(rw, lhs, group_sizes, &numbers, ragged)?;
        numbers.batching[0].iter_mut().chain(&mut numbers.contracting[0]).for_each(|axis| *axis += 1);
        for &group in &numbers.group {
            numbers.contracting[0].push(0);
            numbers.contracting[1].push(group);
        }
    }
    let Numbers { batching, contracting, .. } = &numbers;
    let dimensions = hlo::DotAttr::builder()
        .lhs_batching_dimensions(&batching[0])
        .rhs_batching_dimensions(&batching[1])
        .lhs_contracting_dimensions(&contracting[0])
        .rhs_contracting_dimensions(&contracting[1])
        .build(rw)?;
    let mut product = hlo::dot_general(rw, lhs, rhs, dimensions)?.result(rw);
    let (ty, element) = (rw.at(product).ty().id(), element_of(rw.at(op).result(0).ty()));
    let ty = rw.with_element_type(ty, element)?;
    rw.set_type(product, ty);
    if groups_lead && !batching[0].is_empty() {
        let mut order: Vec<i64> = (0..shape_of(rw.at(ty))?.len() as i64).collect();
        order[..=batching[0].len()].rotate_right(1);
        product = hlo::transpose(rw, product, &order)?.result(rw);
    }
    replace(rw, op, &[product])
}

/// The left side with a new first dimension for the groups.
fn split(rw: &mut Rewriter<'_>, lhs: Value, counts: Value, numbers: &Numbers, ragged: i64) -> Result<Value, Decline> {
    let last = shape_of(rw.at(counts).ty())?.len().checked_sub(1).ok_or_else(malformed)?;
    let (counts_element, element) = (element_of(rw.at(counts).ty()), element_of(rw.at(lhs).ty()));
    let counts = compute_tensor(rw, counts, |code| code.value(counts, counts_element).convert(Type::I64))?;
    let groups = Size::of(rw, counts, last)?;
    let ends = running_sums(rw, counts, last, groups)?;

    let sizes = [vec![groups], sizes::each(rw, lhs)?].concat();
    let (rank, sizes) = (sizes.len() as i64 - 1, Sizes::new(rw, &sizes)?);
    // With several lists of sizes, there is one for each position before the ragged dimension.
    let ([batching, _], [contracting, _]) = (&numbers.batching, &numbers.contracting);
    let free = (0..rank).filter(|axis| !batching.contains(axis) && !contracting.contains(axis));
    let peers = if contracting.contains(&ragged) { contracting.clone() } else { free.collect() };
    let places: Vec<i64> = batching.iter().chain(&peers).take(last).map(|axis| axis + 1).chain([0]).collect();
    let (counts, ends) = (sizes.broadcast(rw, counts, &places)?, sizes.broadcast(rw, ends, &places)?);
    let positions = sizes.iota(rw, Type::I64, ragged as usize + 1)?;
    let copies = sizes.broadcast(rw, lhs, &(1..=rank).collect::<Vec<_>>())?;
    compute_tensor(rw, copies, |code| {
        let [counts, ends, positions] = [counts, ends, positions].map(|value| code.value(value, Type::I64));
        (positions.lt(ends - counts) | positions.ge(ends)).select(0.0, code.value(copies, element))
    })
}

/// Sums along the last dimension, as a product with a triangle of ones.
fn running_sums(rw: &mut Rewriter<'_>, counts: Value, last: usize, size: Size) -> Result<Value, Decline> {
    let square = Sizes::new(rw, &[size, size])?;
    let (rows, columns) = (square.iota(rw, Type::I64, 0)?, square.iota(rw, Type::I64, 1)?);
    let triangle = compute_tensor(rw, rows, |code| {
        code.value(rows, Type::I64).le(code.value(columns, Type::I64)).convert(Type::I64)
    })?;
    let dimensions = hlo::DotAttr::builder()
        .lhs_contracting_dimensions(&[last as i64])
        .rhs_contracting_dimensions(&[0])
        .build(rw)?;
    Ok(hlo::dot_general(rw, counts, triangle, dimensions)?.result(rw))
}

impl Numbers {
    fn of(op: OpRef<'_>) -> Option<Self> {
        let attr = op.property("ragged_dot_dimension_numbers")?;
        if let Some(all) = chlo::RaggedDotAttr::of(attr) {
            return Some(Self {
                batching: [all.lhs_batching_dimensions(), all.rhs_batching_dimensions()],
                contracting: [all.lhs_contracting_dimensions(), all.rhs_contracting_dimensions()],
                ragged: all.lhs_ragged_dimensions(),
                group: all.rhs_group_dimensions(),
            });
        }
        // MHLO has no views, and nests the numbers of an ordinary product.
        let (_, Payload::Parameters { parameters: &[dot, ragged, group], .. }) = op.ir().payload(attr.id())? else {
            return None;
        };
        let list = |list: Option<Attr>| list.and_then(|list| Some(op.ir().at(list).as_dense_array()?.collect()));
        let dot = DotAttr::like(op.ir().at(dot?))?;
        Some(Self {
            batching: [dot.lhs_batching_dimensions(), dot.rhs_batching_dimensions()],
            contracting: [dot.lhs_contracting_dimensions(), dot.rhs_contracting_dimensions()],
            ragged: list(ragged)?,
            group: list(group).unwrap_or_default(),
        })
    }
}

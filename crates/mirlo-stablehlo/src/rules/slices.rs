//! Ops that cut blocks out of a tensor, or put them in.

use mirlo_core::{Ir, OpRef};
use mirlo_define::Inputs;
use mirlo_verify::Context;

use super::dimensions::one_each;
use super::{Facts, Inferred, Integers, Result, Shape, Size, Tensor, require};

pub(crate) fn slice(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let mut result = op.tensor(0);
    let [starts, limits, strides] = lists(&op, ["start_indices", "limit_indices", "strides"], result.shape.len())?;
    for (dimension, size) in result.shape.iter_mut().enumerate() {
        let (start, limit) = (starts[dimension], limits[dimension]);
        let is_inside = start <= limit && size.limit().is_none_or(|most| limit <= most);
        require!(is_inside, "cannot take {start}:{limit} of dimension {dimension}, whose size is {size}");
        let count = (limit - start).cast_unsigned().div_ceil(strides[dimension].max(1).cast_unsigned());
        *size = Size::Exact(count.cast_signed());
    }
    result.inferred(ir)
}

pub(crate) fn pad(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let mut result = op.tensor(0);
    let amounts = lists(&op, ["edge_padding_low", "edge_padding_high", "interior_padding"], result.shape.len())?;
    result.shape = padded(&result.shape, &amounts)?;
    result.inferred(ir)
}

/// The amounts are those before, after and between the elements, for each dimension.
pub(super) fn padded(shape: &Shape, amounts: &[Integers; 3]) -> Result<Shape> {
    let each = shape.iter().enumerate().map(|(dimension, size)| {
        let [low, high, interior] = amounts.each_ref().map(|list| i128::from(list[dimension]));
        let padded = size.map(|size| low + size + (size - 1).max(0) * interior + high)?;
        require!(padded.limit().is_none_or(|most| most >= 0), "cuts more from dimension {dimension} than there is");
        Ok(padded)
    });
    each.collect()
}

pub(crate) fn dynamic_slice(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let Tensor { shape: whole, element } = op.tensor(0);
    let shape: Shape = op.integers("slice_sizes").into_iter().map(Size::Exact).collect();
    one_each("start_indices", op.operands.len() - 1, whole.len())?;
    inside("slice", &shape, &whole)?;
    Tensor { shape, element }.inferred(ir)
}

pub(crate) fn dynamic_update_slice(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let whole = op.shape(0);
    one_each("start_indices", op.operands.len() - 2, whole.len())?;
    inside("update", &op.shape(1), &whole)?;
    Ok(vec![op.operands[0]])
}

pub(crate) fn real_dynamic_slice(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    has_entries(op, 1, "start_indices", Shape::of(op.operand(0).ty()).len())
}

/// Requires an operand of rank 1 to have an entry for each of `rank` dimensions, unless its size is dynamic.
pub(super) fn has_entries(op: OpRef<'_>, operand: usize, name: &str, rank: usize) -> Result {
    op.operand(operand).ty().element_count().map_or(Ok(()), |count| one_each(name, count as usize, rank))
}

pub(super) fn inside(name: &str, part: &Shape, whole: &Shape) -> Result {
    let is_outside = |(&part, whole): (&Size, &Size)| part.is_below(Size::Exact(0)) || whole.is_below(part);
    let fits = part.len() == whole.len() && !part.iter().zip(whole.iter()).any(is_outside);
    require!(fits, "needs its {name} to fit into {whole}, but that has the shape {part}");
    Ok(())
}

fn lists(op: &Facts<'_>, names: [&str; 3], rank: usize) -> Result<[Integers; 3]> {
    let lists = names.map(|name| op.integers(name));
    names.iter().zip(&lists).try_for_each(|(name, list)| one_each(name, list.len(), rank))?;
    Ok(lists)
}

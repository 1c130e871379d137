//! Ops that take a shape as a value. Where that is a constant, it has to fit their types.

use mirlo_core::registry::Trait;
use mirlo_core::{AttrKind, OpRef};
use mirlo_verify::Context;

use super::dimensions::Roles;
use super::slices::{has_entries, padded};
use super::{Facts, Integers, Result, Shape, Size, elementwise, quantized, require, shapes};
use crate::stablehlo::RngDistribution;

pub(crate) fn iota(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    result_shape(op, 0).map(drop)
}

pub(crate) fn rng(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (result, numbers) = (Shape::of(op.result(0).ty()), super::element(op.operand(0).ty()));
    let is_uniform = Facts::of(op).case("rng_distribution") == Some(RngDistribution::Uniform);
    require!(is_uniform || numbers.as_float().is_some(), "needs floats for a normal distribution, but has {numbers}");
    has_entries(op, 2, "shape", result.len())?;
    constant(op, 2, result.len()).map_or(Ok(()), |sizes| gives(&exact(&sizes), &result))
}

pub(crate) fn broadcast_in_dim(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    const HINTS: [&str; 2] = ["known_expanding_dimensions", "known_nonexpanding_dimensions"];
    let (facts, operand) = (Facts::of(op), Shape::of(op.operand(0).ty()));
    plain_elements_alike(op)?;
    shapes::spread(op, &Shape::of(op.result(0).ty()), Size::agrees)?;
    HINTS
        .iter()
        .try_fold(Roles::new("operand", operand.len()), |roles, name| roles.take(name, &facts.integers(name)))?;
    let given = result_shape(op, 1)?.filter(|_| operand.is_static());
    given.map_or(Ok(()), |given| shapes::spread(op, &given, Size::agrees))
}

pub(crate) fn reshape(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    plain_elements_alike(op)?;
    shapes::same_count(op)?;
    has_entries(op, 1, "output_shape", Shape::of(op.result(0).ty()).len())?;
    if let Some((given, count)) = result_shape(op, 1)?.zip(op.operand(0).ty().element_count()) {
        let product = given.iter().filter_map(|size| size.exact()).fold(1, i64::saturating_mul);
        require!(
            product.cast_unsigned() == count,
            "needs to keep its {count} element(s), but is given the shape {given}"
        );
    }
    quantized::reshape(op)
}

pub(crate) fn pad(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let [operand, result] = [op.operand(0), op.result(0)].map(|value| Shape::of(value.ty()));
    let rank = operand.len();
    require!(result.len() == rank, "needs a result of rank {rank}, but it has the shape {result}");
    has_entries(op, 2, "edge_padding_low", rank)?;
    let amounts = [2, 3, 4].map(|index| constant(op, index, rank).filter(|amounts| amounts.len() == rank));
    require!(amounts[2].iter().flatten().all(|&amount| amount >= 0), "needs interior padding that is not negative");
    match amounts {
        [Some(low), Some(high), Some(interior)] if operand.is_static() && result.is_static() => {
            gives(&padded(&operand, &[low, high, interior])?, &result)
        }
        _ => Ok(()),
    }
}

/// A size that is known to be the bound makes the dimension static.
pub(crate) fn set_dimension_size(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (mut shape, along) = (Shape::of(op.operand(0).ty()), Facts::of(op).integer("dimension") as usize);
    match (constant(op, 1, 1).as_deref(), shape[along].limit()) {
        (Some(&[size]), Some(bound)) if size == bound => shape[along] = Size::Exact(size),
        _ => return Ok(()),
    }
    gives(&shape, &Shape::of(op.result(0).ty()))
}

/// The integers in an operand that is a constant, read as signed. Past `most`, only one more is read.
pub(super) fn constant(op: OpRef<'_>, operand: usize, most: usize) -> Option<Integers> {
    let source = op.operand(operand).defining_op().filter(|source| source.has_trait(Trait::ConstantLike))?;
    let value = source.property("value").or(source.property("shape"))?;
    let dense = value.as_dense().filter(|_| matches!(value.kind(), AttrKind::Dense { .. }))?;
    let spare = 64u32.checked_sub(dense.element_type().bit_width()?.max(1))?;
    Some(dense.integers()?.take(most + 1).map(|value| (value as i64) << spare >> spare).collect())
}

pub(super) fn exact(sizes: &[i64]) -> Shape {
    sizes.iter().copied().map(Size::Exact).collect()
}

pub(super) fn gives(known: &Shape, result: &Shape) -> Result {
    require!(known.fits(result), "gives the shape {known}, but its result has {result}");
    Ok(())
}

/// The shape in an operand that is a constant, once it is found to be the result's.
fn result_shape(op: OpRef<'_>, operand: usize) -> Result<Option<Shape>> {
    let result = Shape::of(op.result(0).ty());
    let Some(sizes) = constant(op, operand, result.len()) else { return Ok(None) };
    require!(sizes.iter().all(|&size| size >= 0), "is given a negative size in {sizes:?}");
    let given = exact(&sizes);
    gives(&given, &result).map(|()| Some(given))
}

/// Like jaxlib, this lets quantized elements turn into any others.
fn plain_elements_alike(op: OpRef<'_>) -> Result {
    let types = [op.operand(0).ty(), op.result(0).ty()];
    if types.into_iter().any(quantized::is_quantized) { Ok(()) } else { elementwise::alike(types.into_iter()) }
}

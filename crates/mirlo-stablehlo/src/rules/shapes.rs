//! Ops that make a shape, or put elements into another.

use mirlo_core::{Ir, OpRef, Type};
use mirlo_define::{Error, Inputs};
use mirlo_verify::Context;

use super::dimensions::{Roles, dimension_of, one_each};
use super::{Facts, Inferred, Result, Shape, Size, Tensor, quantized, require};

pub(crate) fn constant(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    Ok(inputs.property(ir, "value").and_then(|value| ir.at(value).ty()).map(Type::from).into_iter().collect())
}

pub(crate) fn iota(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let rank = Shape::of(op.result(0).ty()).len();
    dimension_of("result", rank, "iota_dimension", Facts::of(op).integer("iota_dimension")).map(drop)
}

pub(crate) fn broadcast(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let mut result = op.tensor(0);
    result.shape = result.shape.unbounded();
    result.shape.insert_many(0, op.integers("broadcast_sizes").into_iter().map(Size::Exact));
    result.inferred(ir)
}

pub(crate) fn broadcast_in_dim(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    quantized::same_scales(op)?;
    spread(op, &Shape::of(op.result(0).ty()), |size, target| size.exact().is_none() || size == target)
}

/// Requires that each of the operand's dimensions has a place in `result`, where it is repeated or `is_kept`.
pub(super) fn spread(op: OpRef<'_>, result: &Shape, is_kept: fn(Size, Size) -> bool) -> Result {
    const NAME: &str = "broadcast_dimensions";
    let (operand, dimensions) = (Shape::of(op.operand(0).ty()), Facts::of(op).integers(NAME));
    one_each(NAME, dimensions.len(), operand.len())?;
    Roles::new("result", result.len()).take(NAME, &dimensions)?;
    for (from, (&size, &to)) in operand.iter().zip(&dimensions).enumerate() {
        let target = result.at(to);
        let fits = size == Size::Exact(1) || is_kept(size, target);
        require!(fits, "cannot broadcast dimension {from}, of size {size}, to dimension {to}, of size {target}");
    }
    quantized::broadcast(op, &dimensions)
}

pub(crate) fn reshape(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let is_static = [op.operand(0), op.result(0)].iter().all(|value| Shape::of(value.ty()).is_static());
    if is_static { same_count(op).and_then(|()| quantized::reshape(op)) } else { Ok(()) }
}

/// Requires as many elements after as before, where both numbers are known.
pub(super) fn same_count(op: OpRef<'_>) -> Result {
    if let [Some(before), Some(after)] = [op.operand(0), op.result(0)].map(|value| value.ty().element_count()) {
        require!(before == after, "needs to keep its {before} element(s), but its result has {after}");
    }
    Ok(())
}

pub(crate) fn transpose(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (Tensor { shape, element }, permutation) = (op.tensor(0), op.integers("permutation"));
    one_each("permutation", permutation.len(), shape.len())?;
    Roles::new("operand", shape.len()).take("permutation", &permutation)?;
    Tensor { shape: permutation.iter().map(|&source| shape.at(source)).collect(), element }.inferred(ir)
}

pub(crate) fn reverse(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    Roles::new("operand", op.shape(0).len()).take("dimensions", &op.integers("dimensions"))?;
    Ok(op.operands.to_vec())
}

pub(crate) fn concatenate(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    require!(!op.operands.is_empty(), "needs one or more inputs");
    let mut result = op.tensor(0);
    let along = dimension_of("first input", result.shape.len(), "dimension", op.integer("dimension"))?;
    let mut total = std::mem::replace(&mut result.shape[along], Size::Any);
    for input in 1..op.operands.len() {
        let (first, other) = (op.ty(0), op.ty(input));
        let conflict = || {
            Error::new(format_args!("needs inputs that differ only in dimension {along}, but has {first} and {other}"))
        };
        let mut merged = result.shape.merged(&Shape::of(other), Size::narrowest).ok_or_else(conflict)?;
        total = sum(total, std::mem::replace(&mut merged[along], Size::Any))?;
        result.shape = merged;
    }
    result.shape[along] = total;
    result.inferred(ir)
}

fn sum(a: Size, b: Size) -> Result<Size> {
    match (a.limit(), b) {
        (_, Size::Exact(size)) => a.map(|total| total + i128::from(size)),
        (Some(most), _) => b.map(|bound| bound + i128::from(most)),
        (None, _) => Ok(Size::Any),
    }
}

pub(crate) fn get_dimension_size(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    dimension_of("operand", op.shape(0).len(), "dimension", op.integer("dimension"))?;
    Ok(vec![ir.tensor_type(&[], Type::I32)?])
}

pub(crate) fn set_dimension_size(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let mut result = op.tensor(0);
    let along = dimension_of("operand", result.shape.len(), "dimension", op.integer("dimension"))?;
    result.shape[along] = result.shape[along].limit().map_or(Size::Any, Size::AtMost);
    result.inferred(ir)
}

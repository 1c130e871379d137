//! Ops that make a tensor from no elements.

use mirlo_core::{Attr, AttrKind, Op, Type};
use mirlo_dialects::arith;
use mirlo_stablehlo::stablehlo::{ConstantRef, DynamicIotaRef, GetDimensionSizeRef, IotaRef};
use mirlo_transform::{Decline, Rewriter};

use super::build::{Result, Tensor, declared, finish, known, require, tabulate, view};
use crate::types::{element_of, shape_of};

pub(super) fn constant(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (value, (shape, element)) = (view(rw, op, ConstantRef::like)?.value().id(), declared(rw, op)?);
    let ty = Tensor::ty(rw, &shape, element)?;
    let value = retyped(rw, value, ty)?;
    let value = arith::constant(rw, value)?.result(rw);
    finish(rw, op, [Tensor { value, element }])
}

/// The same bytes as elements of another type. They are shared, not copied.
fn retyped(rw: &mut Rewriter<'_>, elements: Attr, ty: Type) -> Result<Attr> {
    if rw.at(elements).ty().is_some_and(|own| own == ty) {
        return Ok(elements);
    }
    Ok(match rw.at(elements).kind() {
        AttrKind::Dense { data, .. } => {
            let data = data.clone();
            rw.intern_attr(AttrKind::Dense { ty, data: &data })?
        }
        AttrKind::DenseResource { resource, .. } => rw.intern_attr(AttrKind::DenseResource { ty, resource })?,
        AttrKind::Sparse { indices, values, .. } => {
            let (list, element) = (rw.at(values).ty().unwrap_or(rw.at(ty)), element_of(rw.at(ty)));
            let length = shape_of(list)?.to_vec();
            let list = rw.tensor_type(&length, element)?;
            let values = retyped(rw, values, list)?;
            rw.intern_attr(AttrKind::Sparse { ty, indices, values })?
        }
        _ => return Err(Decline::because("its value holds no numbers")),
    })
}

pub(super) fn iota(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (shape, element) = declared(rw, op)?;
    let (axis, sizes) = match IotaRef::like(rw.at(op)) {
        Some(iota) => (iota.iota_dimension(), known(&shape)),
        None => {
            let axis = view(rw, op, DynamicIotaRef::like)?.iota_dimension();
            let [sizes] = Tensor::operands(rw, op)?;
            (axis, sizes.as_sizes(rw, &shape)?)
        }
    };
    require!((axis as usize) < shape.len(), "it has no dimension {axis}");
    let counted = tabulate(rw, &sizes, element, |rw, at| at[axis as usize].to_element(rw, element))?;
    finish(rw, op, [counted])
}

pub(super) fn get_dimension_size(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, GetDimensionSizeRef::like)?;
    let (operand, axis) = (read.operand().id(), read.dimension() as usize);
    let size = Tensor::maybe_sparse(rw, operand)?.size(rw, axis).to_element(rw, Type::I32)?;
    let size = Tensor::holding(rw, size, Type::I32)?;
    finish(rw, op, [size])
}

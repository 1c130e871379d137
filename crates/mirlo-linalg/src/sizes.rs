//! The sizes of a tensor, as StableHLO ops take them.

use mirlo_core::{Builder, DYNAMIC, Type, Value};
use mirlo_stablehlo::stablehlo as hlo;
use mirlo_transform::Decline;

use crate::types::{element_of, shape_of};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Static(i64),
    /// A `tensor<1xi64>`.
    Dynamic(Value),
}

impl Size {
    pub(crate) fn of(builder: &mut Builder<'_>, tensor: Value, axis: usize) -> Result<Self, Decline> {
        let size = shape_of(builder.at(tensor).ty())?[axis];
        if size != DYNAMIC {
            return Ok(Self::Static(size));
        }
        let (scalar, list) = (builder.tensor_type(&[], Type::I64)?, builder.tensor_type(&[1], Type::I64)?);
        let size = hlo::get_dimension_size(builder, tensor, axis as i64)?;
        let size = hlo::convert(builder, size, scalar)?;
        Ok(Self::Dynamic(hlo::reshape(builder, size, list)?.result(builder)))
    }

    /// What a type says of it.
    fn known(self) -> i64 {
        if let Self::Static(size) = self { size } else { DYNAMIC }
    }
}

/// A shape that may be known only at run time.
#[derive(Clone)]
pub(crate) struct Sizes {
    known: Vec<i64>,
    /// A tensor of all sizes, if any is dynamic.
    list: Option<Value>,
}

impl Sizes {
    pub(crate) fn new(builder: &mut Builder<'_>, sizes: &[Size]) -> Result<Self, Decline> {
        let known: Vec<i64> = sizes.iter().map(|size| size.known()).collect();
        let list = known.contains(&DYNAMIC).then(|| list(builder, sizes)).transpose()?;
        Ok(Self { known, list })
    }

    pub(crate) fn of(builder: &mut Builder<'_>, tensor: Value) -> Result<Self, Decline> {
        let sizes = each(builder, tensor)?;
        Self::new(builder, &sizes)
    }

    /// Gives `operand` this shape, with its dimensions at `places`.
    pub(crate) fn broadcast(
        &self,
        builder: &mut Builder<'_>,
        operand: Value,
        places: &[i64],
    ) -> Result<Value, Decline> {
        let element = element_of(builder.at(operand).ty());
        let ty = builder.tensor_type(&self.known, element)?;
        Ok(match self.list {
            Some(list) => hlo::dynamic_broadcast_in_dim(builder, operand, list, ty, places)?.result(builder),
            None if builder.at(operand).ty() == ty && places.is_sorted() => operand,
            None if shape_of(builder.at(operand).ty())?.contains(&DYNAMIC) => {
                let list = constant(builder, &self.known)?;
                hlo::dynamic_broadcast_in_dim(builder, operand, list, ty, places)?.result(builder)
            }
            None => hlo::broadcast_in_dim(builder, operand, ty, places)?.result(builder),
        })
    }

    /// A tensor of this shape that counts along one dimension.
    pub(crate) fn iota(&self, builder: &mut Builder<'_>, element: Type, axis: usize) -> Result<Value, Decline> {
        let ty = builder.tensor_type(&self.known, element)?;
        Ok(match self.list {
            Some(list) => hlo::dynamic_iota(builder, list, ty, axis as i64)?.result(builder),
            None => hlo::iota(builder, ty, axis as i64)?.output(builder),
        })
    }

    /// The part of `operand` that starts at its origin and has this shape.
    pub(crate) fn corner(&self, builder: &mut Builder<'_>, operand: Value) -> Result<Value, Decline> {
        let (starts, strides) = (vec![0; self.known.len()], vec![1; self.known.len()]);
        let Some(limits) = self.list else {
            return Ok(hlo::slice(builder, operand, &starts, &self.known, &strides)?.result(builder));
        };
        let element = element_of(builder.at(operand).ty());
        let ty = builder.tensor_type(&self.known, element)?;
        let (starts, strides) = (constant(builder, &starts)?, constant(builder, &strides)?);
        Ok(hlo::real_dynamic_slice(builder, operand, starts, limits, strides, ty)?.result(builder))
    }
}

pub(crate) fn each(builder: &mut Builder<'_>, tensor: Value) -> Result<Vec<Size>, Decline> {
    let rank = shape_of(builder.at(tensor).ty())?.len();
    (0..rank).map(|axis| Size::of(builder, tensor, axis)).collect()
}

/// The same tensor, in a type that knows more or less of its sizes.
pub(crate) fn cast(builder: &mut Builder<'_>, tensor: Value, ty: Type) -> Result<Value, Decline> {
    let (from, to) = (builder.at(tensor).ty(), builder.at(ty));
    if from == to {
        return Ok(tensor);
    }
    let (old, new) = (shape_of(from)?, shape_of(to)?);
    if old.len() != new.len() || old.iter().zip(new).any(|(old, new)| old != new && ![old, new].contains(&&DYNAMIC)) {
        return Err(Decline::because(format!("it gives {from}, not {to}")));
    }
    Ok(hlo::convert(builder, tensor, ty)?.result(builder))
}

pub(crate) fn constant(builder: &mut Builder<'_>, numbers: &[i64]) -> Result<Value, Decline> {
    let ty = builder.tensor_type(&[numbers.len() as i64], Type::I64)?;
    let numbers = builder.dense_attr(ty, numbers)?;
    Ok(hlo::constant(builder, numbers)?.output(builder))
}

fn list(builder: &mut Builder<'_>, sizes: &[Size]) -> Result<Value, Decline> {
    let parts = sizes.iter().map(|&size| match size {
        Size::Static(size) => constant(builder, &[size]),
        Size::Dynamic(size) => Ok(size),
    });
    match parts.collect::<Result<Vec<_>, _>>()?[..] {
        [one] => Ok(one),
        ref parts => Ok(hlo::concatenate(builder, parts, 0)?.result(builder)),
    }
}

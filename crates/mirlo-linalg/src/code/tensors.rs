//! Formulas as StableHLO ops on whole tensors.

use std::cell::OnceCell;

use mirlo_core::{Attr, AttrKind, Builder, DYNAMIC, Type, Value};
use mirlo_stablehlo::stablehlo as hlo;
use mirlo_transform::Decline;

use crate::sizes::Sizes;
use crate::types::shape_of;

/// The tensor whose shape all values of a formula have.
pub(super) struct Model {
    value: Value,
    shape: Vec<i64>,
    /// Measured when a constant first needs it.
    sizes: OnceCell<Result<Sizes, Decline>>,
}

impl Model {
    pub(super) fn new(builder: &Builder<'_>, value: Value) -> Result<Self, Decline> {
        Ok(Self { value, shape: shape_of(builder.at(value).ty())?.to_vec(), sizes: OnceCell::new() })
    }

    pub(super) fn ty(&self, builder: &mut Builder<'_>, element: Type) -> Result<Type, Decline> {
        Ok(builder.tensor_type(&self.shape, element)?)
    }

    /// A tensor in which each element is `number`, a float or an integer attribute.
    pub(super) fn splat(&self, builder: &mut Builder<'_>, element: Type, number: Attr) -> Result<Value, Decline> {
        let bits = match builder.at(number).kind() {
            AttrKind::Float { bits, .. } => Some(bits),
            // A splat of `true` has all its bits set.
            _ if number == Attr::TRUE => Some(u128::MAX),
            _ => builder.at(number).as_integer().and_then(|number| number.to_i128()).map(i128::cast_unsigned),
        };
        let bytes = bits
            .zip(builder.at(element).dense_size())
            .map(|(bits, size)| bits.to_le_bytes().into_iter().take(size).collect::<Vec<u8>>());
        let data = bytes.ok_or(Decline::because("its elements are not numbers"))?.into();
        let is_static = !self.shape.contains(&DYNAMIC);
        let ty = builder.tensor_type(if is_static { &self.shape } else { &[] }, element)?;
        let dense = builder.intern_attr(AttrKind::Dense { ty, data: &data })?;
        let constant = hlo::constant(builder, dense)?.output(builder);
        if is_static {
            return Ok(constant);
        }
        let sizes = self.sizes.get_or_init(|| Sizes::of(builder, self.value));
        sizes.as_ref().map_err(Decline::clone)?.broadcast(builder, constant, &[])
    }
}

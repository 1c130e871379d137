//! Dimension numbers and windows, as they are read and set from Rust.

use mirlo_core::{Attr, Ir, Op, OpRef, Type, TypeRef};
use mirlo_define::Error;

use super::*;
use crate::rules::window::{Dilations, OF_CONVOLUTION, OF_REDUCTION};
use crate::rules::{Facts, Tensor, convolution as convolutions, element, reductions, window};

macro_rules! dimensions {
    ($($op:ident.$property:ident: $attr:ident,)*) => {$(
        impl<'a> $op<'a> {
            #[doc = concat!("The view of the property `", stringify!($property), "`.")]
            pub fn dimensions(self) -> $attr<'a> {
                $attr::like(self.$property()).expect("the op no longer fits its definition")
            }
        }
    )*};
}

dimensions! {
    ConvolutionRef.dimension_numbers: ConvAttr,
    DotGeneralRef.dot_dimension_numbers: DotAttr,
    DynamicConvRef.dimension_numbers: ConvAttr,
    DynamicGatherRef.dimension_numbers: GatherAttr,
    GatherRef.dimension_numbers: GatherAttr,
    ScatterRef.scatter_dimension_numbers: ScatterAttr,
}

impl DotGeneralRef<'_> {
    /// The dimensions of `lhs` that are neither batching nor contracting, in order.
    pub fn lhs_free_dimensions(self) -> Vec<i64> {
        let numbers = self.dimensions();
        others(self.lhs().ty(), [numbers.lhs_batching_dimensions(), numbers.lhs_contracting_dimensions()])
    }

    /// The same for `rhs`.
    pub fn rhs_free_dimensions(self) -> Vec<i64> {
        let numbers = self.dimensions();
        others(self.rhs().ty(), [numbers.rhs_batching_dimensions(), numbers.rhs_contracting_dimensions()])
    }
}

fn others(ty: TypeRef<'_>, lists: [Vec<i64>; 2]) -> Vec<i64> {
    let mut taken = lists.concat();
    taken.sort_unstable();
    (0..ty.shape().unwrap_or_default().len() as i64)
        .filter(|dimension| taken.binary_search(dimension).is_err())
        .collect()
}

macro_rules! windows {
    ($($op:ident: $read:path, $dimensions:literal;)*) => {$(
        impl $op<'_> {
            #[doc = concat!("How the window slides along each ", $dimensions, ", with all defaults filled in.")]
            ///
            /// # Errors
            /// Only if the op does not verify.
            pub fn window(self) -> Result<Vec<WindowDimension>, Error> {
                $read(&Facts::of(*self))
            }
        }
    )*};
}

windows! {
    ConvolutionRef: convolutions::window_of, "spatial dimension";
    DynamicConvRef: convolutions::window_of, "spatial dimension, padding apart";
    ReduceWindowRef: window::of_reduction, "dimension";
    SelectAndScatterRef: window::of_reduction, "dimension";
}

impl Convolution {
    /// Sets the strides, padding, dilations and reversals, and gives the result the shape that follows. The sizes in
    /// `window` are ignored: they are the kernel's.
    ///
    /// # Errors
    /// If the window does not fit the op, which is then unchanged.
    pub fn set_window(self, ir: &mut Ir, window: &[WindowDimension]) -> Result<Self, Error> {
        let reversal = ir.dense_array_attr(&column(window, |dimension| dimension.is_reversed));
        let reshape = |op: &Facts<'_>| convolutions::convolved(op).map(|result| vec![result]);
        set_window(ir, self.into(), window, OF_CONVOLUTION, ("window_reversal", reversal), reshape).map(|()| self)
    }
}

impl ReduceWindow {
    /// Sets the sizes, strides, padding and dilations, and gives the results the shape that follows.
    ///
    /// # Errors
    /// If the window does not fit the op, which is then unchanged. It cannot be reversed.
    pub fn set_window(self, ir: &mut Ir, window: &[WindowDimension]) -> Result<Self, Error> {
        rules::require!(
            window.iter().all(|dimension| !dimension.is_reversed),
            "only a convolution's window can be reversed"
        );
        let sizes = ir.dense_array_attr(&column(window, |dimension| dimension.size));
        set_window(ir, self.into(), window, OF_REDUCTION, ("window_dimensions", sizes), reductions::pooled)
            .map(|()| self)
    }
}

fn set_window(
    ir: &mut Ir,
    op: Op,
    window: &[WindowDimension],
    [base, own]: Dilations,
    particular: (&str, Attr),
    reshape: fn(&Facts<'_>) -> Result<Vec<Tensor>, Error>,
) -> Result<(), Error> {
    let pairs = column(window, |dimension| [dimension.padding_low, dimension.padding_high]);
    let table = ir.tensor_type(&[window.len() as i64, 2], Type::I64)?;
    let properties = [
        particular,
        ("padding", ir.dense_attr(table, pairs.as_flattened())?),
        ("window_strides", ir.dense_array_attr(&column(window, |dimension| dimension.stride))),
        (base, ir.dense_array_attr(&column(window, |dimension| dimension.base_dilation))),
        (own, ir.dense_array_attr(&column(window, |dimension| dimension.window_dilation))),
    ];
    let before = ir.at(op).properties().map(Attr::from);
    properties.into_iter().try_for_each(|(name, value)| ir.set_property(op, name, value))?;
    let types = reshape(&Facts::of(ir.at(op))).and_then(|results| {
        let kept: Vec<Tensor> = with_elements_of(ir.at(op), results);
        kept.iter().map(|result| result.intern(ir)).collect::<Result<Vec<_>, _>>()
    });
    let types = types.map_err(|error| {
        ir.set_properties(op, before);
        Error::new(format_args!("'{}' op {error}", ir.at(op).name()))
    })?;
    for (index, ty) in types.into_iter().enumerate() {
        ir.set_type(ir.at(op).result(index).id(), ty);
    }
    Ok(())
}

fn with_elements_of(op: OpRef<'_>, results: Vec<Tensor>) -> Vec<Tensor> {
    results.into_iter().zip(op.result_types()).map(|(new, old)| Tensor { element: element(old).id(), ..new }).collect()
}

fn column<T>(window: &[WindowDimension], field: fn(&WindowDimension) -> T) -> Vec<T> {
    window.iter().map(field).collect()
}

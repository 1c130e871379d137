//! Windows that slide over a tensor.

use mirlo_core::DYNAMIC;

use super::attrs::dense_tensor;
use super::dimensions::one_each;
use super::{Facts, Result, Shape, Size, integers, require};

/// How a window slides along one dimension.
///
/// The input is first dilated and then padded. A dilation of `n` leaves `n - 1` gaps between neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WindowDimension {
    /// How many elements the window has. A convolution's has the size of its kernel, which may be [`DYNAMIC`].
    pub size: i64,
    /// How far it moves in one step.
    pub stride: i64,
    /// How many elements are put before the input, or cut off if this is negative.
    pub padding_low: i64,
    /// The same for after the input.
    pub padding_high: i64,
    /// The dilation of the input.
    pub base_dilation: i64,
    /// The dilation of the window.
    pub window_dilation: i64,
    /// Whether a convolution reads the window back to front.
    pub is_reversed: bool,
}

impl WindowDimension {
    /// A window that moves one element at a time, with no padding and no gaps.
    pub fn new(size: i64) -> Self {
        Self {
            size,
            stride: 1,
            padding_low: 0,
            padding_high: 0,
            base_dilation: 1,
            window_dilation: 1,
            is_reversed: false,
        }
    }

    /// How many positions it has over an input of this size.
    pub(crate) fn positions(self, input: Size) -> Result<Size> {
        let dilated = |size: i128, dilation: i64| if size == 0 { 0 } else { (size - 1) * i128::from(dilation) + 1 };
        let input = if self.size == DYNAMIC { Size::Any } else { input };
        input.map(|size| {
            let padded =
                i128::from(self.padding_low) + dilated(size, self.base_dilation) + i128::from(self.padding_high);
            let extent = dilated(self.size.into(), self.window_dilation);
            if padded < extent { 0 } else { (padded - extent) / i128::from(self.stride) + 1 }
        })
    }
}

/// What an op calls the dilations of its input and of its window.
pub(crate) type Dilations = [&'static str; 2];
pub(crate) const OF_REDUCTION: Dilations = ["base_dilations", "window_dilations"];
pub(crate) const OF_CONVOLUTION: Dilations = ["lhs_dilation", "rhs_dilation"];

/// The window of an op, given its sizes. A property that is absent or empty has its default throughout.
pub(crate) fn window(op: &Facts<'_>, sizes: &[i64], [base, own]: Dilations) -> Result<Vec<WindowDimension>> {
    type Set = fn(&mut WindowDimension, i64);
    let is_positive = sizes.iter().all(|&size| size > 0 || size == DYNAMIC);
    require!(
        is_positive,
        "needs a window of positive sizes, but has {}",
        sizes.iter().map(|&size| Size::new(size)).collect::<Shape>()
    );
    let mut window: Vec<_> = sizes.iter().map(|&size| WindowDimension::new(size)).collect();
    let lists: [(&str, i64, Set); 4] = [
        ("window_strides", 1, |dimension, value| dimension.stride = value),
        (base, 1, |dimension, value| dimension.base_dilation = value),
        (own, 1, |dimension, value| dimension.window_dilation = value),
        ("window_reversal", 0, |dimension, value| dimension.is_reversed = value != 0),
    ];
    for (name, least, set) in lists {
        let values = op.integers(name);
        if !values.is_empty() {
            one_each(name, values.len(), sizes.len())?;
        }
        require!(values.iter().all(|&value| value >= least), "needs '{name}' to be positive, but it is {values:?}");
        window.iter_mut().zip(values).for_each(|(dimension, value)| set(dimension, value));
    }
    if let Some(padding) = op.property("padding") {
        let is_in_pairs =
            matches!(dense_tensor(padding), Some((&[rows, 2], _)) if rows == 0 || rows == sizes.len() as i64);
        require!(
            is_in_pairs,
            "needs 'padding' to have a pair for each of {} dimension(s), but it is {padding}",
            sizes.len()
        );
        for (dimension, &[low, high]) in window.iter_mut().zip(integers(padding).as_chunks().0) {
            (dimension.padding_low, dimension.padding_high) = (low, high);
        }
    }
    Ok(window)
}

/// The window of an op that has `window_dimensions`, and slides it over its first operand.
pub(crate) fn of_reduction(op: &Facts<'_>) -> Result<Vec<WindowDimension>> {
    require!(!op.operands.is_empty(), "needs one or more inputs");
    let sizes = op.integers("window_dimensions");
    one_each("window_dimensions", sizes.len(), op.shape(0).len())?;
    window(op, &sizes, OF_REDUCTION)
}

/// The shape that has an element for each position of the window over `input`.
pub(super) fn positions(window: &[WindowDimension], input: &Shape) -> Result<Shape> {
    window.iter().zip(input.iter()).map(|(dimension, &size)| dimension.positions(size)).collect()
}

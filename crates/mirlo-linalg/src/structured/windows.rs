//! What convolutions and `reduce_window` have in common: a window that slides over a padded tensor.

use mirlo_stablehlo::stablehlo::WindowDimension;
use mirlo_transform::Rewriter;

use super::build::{Index, ONE, Padding, Subscript, ZERO};

/// What makes the input into the tensor over which the window slides.
pub(super) fn padding(window: &WindowDimension) -> Padding {
    let [low, high, interior] = [window.padding_low, window.padding_high, window.base_dilation - 1].map(Index::Known);
    Padding { low, high, interior }
}

/// How many positions a window of `size` elements has over a padded input.
pub(super) fn positions(rw: &mut Rewriter<'_>, window: &WindowDimension, size: Index, padded: Index) -> Index {
    let reach = size.sub(rw, ONE).mul(rw, Index::Known(window.window_dilation));
    match (reach, window.stride) {
        (ZERO, 1) => padded,
        (_, stride) => padded.sub(rw, reach).steps(rw, Index::Known(stride)),
    }
}

/// Where the input is read, given the loops over the window's positions and over its elements.
pub(super) fn subscript(window: &WindowDimension, position: usize, offset: usize) -> Subscript {
    Subscript::Window { position, stride: window.stride, offset, dilation: window.window_dilation }
}

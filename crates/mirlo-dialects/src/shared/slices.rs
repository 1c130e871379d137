//! Ops that take a part of a tensor or a memref by offsets, sizes and strides.
//!
//! Such an op has the properties `static_offsets`, `static_sizes` and `static_strides`, and its last three groups of
//! operands give what is [`DYNAMIC`] in those.

use mirlo_core::{DYNAMIC, OpRef, TypeRef};
use mirlo_verify::require;

use super::Verdict;
use super::shapes::{Sizes, add, check_mixed_list, multiply, shape, show_sizes, sizes_in};
use super::strides::Strides;

/// What is known of a slice before run time.
pub(crate) struct Slice {
    pub(crate) offsets: Sizes,
    pub(crate) sizes: Sizes,
    pub(crate) strides: Sizes,
}

impl Slice {
    /// The slice of `op`, which must have this many offsets, and a size and a stride for each of `rank` dimensions.
    pub(crate) fn of(op: OpRef<'_>, offsets: usize, rank: usize) -> Verdict<Self> {
        let segments = op.property("operandSegmentSizes").and_then(|segments| segments.as_dense());
        let groups = segments.and_then(|segments| segments.raw().as_chunks().0.last_chunk().copied());
        let operands: [usize; 3] = groups.unwrap_or_default().map(|count| u32::from_le_bytes(count) as usize);
        let slice = Self {
            offsets: sizes_in(op, "static_offsets"),
            sizes: sizes_in(op, "static_sizes"),
            strides: sizes_in(op, "static_strides"),
        };
        check_mixed_list(op, "offsets", &slice.offsets, offsets, operands[0])?;
        check_mixed_list(op, "sizes", &slice.sizes, rank, operands[1])?;
        check_mixed_list(op, "strides", &slice.strides, rank, operands[2])?;
        for (noun, list) in [("offsets", &slice.offsets), ("sizes", &slice.sizes)] {
            let is_valid = list.iter().all(|&number| number >= 0 || number == DYNAMIC);
            require!(op, is_valid, "cannot have negative {noun}, but has {}", show_sizes(list));
        }
        Ok(slice)
    }

    /// The slice of `op`, which must lie in `whole`, and have the shape of `part` but for sizes of 1.
    pub(crate) fn between(op: OpRef<'_>, whole: TypeRef<'_>, part: TypeRef<'_>) -> Verdict<Self> {
        let rank = shape(whole).len();
        let slice = Self::of(op, rank, rank)?;
        require!(
            op,
            is_reduction(&slice.sizes, shape(part)),
            "needs a slice of the shape {}, from which only sizes of 1 may be dropped, but has {part}",
            show_sizes(&slice.sizes)
        );
        for (dimension, &limit) in shape(whole).iter().enumerate().filter(|(_, limit)| **limit != DYNAMIC) {
            let reach = slice.reach(dimension);
            require!(op, reach < limit.into(), "reaches position {reach} in dimension {dimension}, outside {whole}");
        }
        Ok(slice)
    }

    /// Whether nothing is known of the slice that puts it outside `whole`.
    pub(crate) fn lies_in(&self, whole: TypeRef<'_>) -> bool {
        shape(whole).iter().enumerate().all(|(at, &limit)| limit == DYNAMIC || self.reach(at) < limit.into())
    }

    /// Where the slice's elements lie in a memref with this layout.
    pub(crate) fn strides_in(&self, mut layout: Strides) -> Strides {
        for (at, stride) in layout.strides.iter_mut().enumerate() {
            layout.offset = add(layout.offset, multiply(self.offsets[at], *stride));
            *stride = multiply(*stride, self.strides[at]);
        }
        layout
    }

    /// The highest position that the slice is known to touch in one dimension, or else a negative number.
    fn reach(&self, dimension: usize) -> i128 {
        let known = [&self.offsets, &self.sizes, &self.strides].map(|list| list[dimension]);
        let [offset, size, stride] = known.map(i128::from);
        if known.contains(&DYNAMIC) { offset } else { offset.max(offset + (size - 1) * stride) }
    }
}

/// Whether dropping sizes of 1 from `full` can give `reduced`.
fn is_reduction(full: &[i64], reduced: &[i64]) -> bool {
    let mut rest = reduced.iter().peekable();
    full.iter().all(|size| rest.next_if_eq(&size).is_some() || *size == 1) && rest.next().is_none()
}

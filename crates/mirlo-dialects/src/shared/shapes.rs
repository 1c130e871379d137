//! The sizes of tensors and memrefs, any of which may be [`DYNAMIC`].

use std::fmt;

use mirlo_core::{DYNAMIC, OpRef, TypeRef};
use mirlo_verify::require;
use smallvec::SmallVec;

use super::Verdict;

/// One number for each dimension.
pub(crate) type Sizes = SmallVec<[i64; 6]>;

/// The sizes of a type that is known to be ranked.
pub(crate) fn shape(ty: TypeRef<'_>) -> &[i64] {
    ty.shape().unwrap_or_default()
}

/// The numbers in a property that is known to be an `array<i64>`.
pub(crate) fn sizes_in(op: OpRef<'_>, property: &str) -> Sizes {
    let data = op.property(property).and_then(|array| array.as_dense()).map_or(&[][..], |array| array.raw());
    data.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).collect()
}

pub(crate) fn count_dynamic(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// A sum, which is dynamic if a term is. Like MLIR's, it wraps.
pub(crate) fn add(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.wrapping_add(b) }
}

/// A product, which is dynamic if one factor is and the other is not zero. Like MLIR's, it wraps.
pub(crate) fn multiply(a: i64, b: i64) -> i64 {
    if (a == DYNAMIC || b == DYNAMIC) && a != 0 && b != 0 { DYNAMIC } else { a.wrapping_mul(b) }
}

/// Whether two sizes can be equal at run time.
pub(crate) fn sizes_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two lists of sizes can be equal at run time.
pub(crate) fn shapes_agree(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| sizes_agree(a, b))
}

/// Shows a size, stride or offset: `4` or `?`.
pub(crate) fn show_size(size: i64) -> impl fmt::Display {
    fmt::from_fn(move |f| if size == DYNAMIC { f.write_str("?") } else { write!(f, "{size}") })
}

/// Shows a list of them: `[4, ?]`.
pub(crate) fn show_sizes(sizes: &[i64]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let each = sizes.iter().map(|&size| show_size(size).to_string());
        write!(f, "[{}]", each.collect::<Vec<_>>().join(", "))
    })
}

/// Checks that two shaped types, ranked or not, can have one shape at run time.
pub(crate) fn check_shapes_agree(op: OpRef<'_>, a: TypeRef<'_>, b: TypeRef<'_>) -> Verdict {
    let agree = a.shape().zip(b.shape()).is_none_or(|(a, b)| shapes_agree(a, b));
    require!(op, agree, "needs shapes that can be equal, but has {a} and {b}");
    Ok(())
}

/// Checks that there is an index for each dimension of `ty`.
pub(crate) fn check_indices(op: OpRef<'_>, ty: TypeRef<'_>, found: usize) -> Verdict {
    require!(op, found == shape(ty).len(), "needs one index for each dimension of {ty}, but has {found}");
    Ok(())
}

/// Checks that there is an operand for each dynamic size of `ty`.
pub(crate) fn check_dynamic_sizes(op: OpRef<'_>, ty: TypeRef<'_>, found: usize) -> Verdict {
    require!(op, found == count_dynamic(shape(ty)), "needs one operand for each '?' in {ty}, but has {found}");
    Ok(())
}

/// Checks that a list of constants and values has `length` items, and that there is an operand for each value.
pub(crate) fn check_mixed_list(op: OpRef<'_>, noun: &str, list: &[i64], length: usize, operands: usize) -> Verdict {
    let (found, dynamic) = (list.len(), count_dynamic(list));
    require!(op, found == length, "needs a list of {noun} of length {length}, but its length is {found}");
    require!(
        op,
        operands == dynamic,
        "needs one operand for each '?' in its {noun} {}, but has {operands}",
        show_sizes(list)
    );
    Ok(())
}

/// Checks that a one-dimensional tensor or memref has room for exactly the sizes of `result`, if that is ranked.
pub(crate) fn check_shape_operand(op: OpRef<'_>, sizes: TypeRef<'_>, result: TypeRef<'_>) -> Verdict {
    let Some(rank) = result.shape().map(<[i64]>::len) else { return Ok(()) };
    require!(op, shape(sizes) == [rank as i64], "needs a shape of length {rank} for {result}, but has {sizes}");
    Ok(())
}

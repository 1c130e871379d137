//! `quant`: floats that are stored as small integers.

mod bytecode;
mod casts;
mod scales;
mod storage;

use mirlo_core::{AttrKind, AttrRef, limits};
use mirlo_define::Error;

use self::casts::{verify_float_cast, verify_storage_cast};

include!(concat!(env!("OUT_DIR"), "/quant.rs"));

fn verify_any(ty: AnyType<'_>) -> Result<(), Error> {
    storage::check(ty.storage(), ty.is_signed(), ty.min(), ty.max())
}

fn verify_calibrated(ty: CalibratedType<'_>) -> Result<(), Error> {
    let (min, max) = (ty.min(), ty.max());
    if max <= min {
        Err(Error::new(format_args!("needs a minimum below its maximum, but has {min}:{max}")))
    } else {
        Ok(())
    }
}

fn verify_uniform(ty: UniformType<'_>) -> Result<(), Error> {
    storage::check(ty.storage(), ty.is_signed(), ty.min(), ty.max())?;
    let (scales, zero_points) = (ty.scales(), ty.zero_points());
    let (is_laid_out, wanted) = match (ty.axes(), ty.block_sizes()) {
        (None, None) => (array_length(scales) == Some(1) && array_length(zero_points) == Some(1), "arrays of one"),
        (Some(axes), None) if axes.len() == 1 => {
            let length = array_length(scales).filter(|&length| length > 0);
            (length.is_some() && length == array_length(zero_points), "arrays of one length, and not empty")
        }
        (Some(axes), Some(sizes)) if axes.len() == sizes.len() => {
            let shape = dense_shape(scales).filter(|_| can_be_spelled(scales));
            (shape.is_some() && shape == dense_shape(zero_points), "dense tensors of one shape, within mirlo's limits")
        }
        _ => return Err(Error::new("needs a block size for each axis, or at most one axis and no block sizes")),
    };
    if is_laid_out { Ok(()) } else { Err(Error::new(format_args!("needs scales and zero points that are {wanted}"))) }
}

fn array_length(array: AttrRef<'_>) -> Option<u64> {
    array.as_dense().filter(|_| matches!(array.kind(), AttrKind::DenseArray { .. })).map(|array| array.len())
}

fn dense_shape(elements: AttrRef<'_>) -> Option<&[i64]> {
    elements.ty()?.shape().filter(|_| matches!(elements.kind(), AttrKind::Dense { .. }))
}

/// Whether nested braces can hold these elements, one by one.
fn can_be_spelled(elements: AttrRef<'_>) -> bool {
    let Some((dense, shape)) = elements.as_dense().zip(dense_shape(elements)) else { return false };
    let most = if dense.is_splat() { limits::SPELLED_SPLAT } else { u64::MAX };
    (1..=limits::NESTING).contains(&shape.len()) && (1..=most).contains(&dense.len())
}

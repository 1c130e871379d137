//! Telling which constant a value is.

use mirlo_core::registry::Trait;
use mirlo_core::{AttrKind, AttrRef, Dense, Signedness, ValueRef};

/// The `value` of the constant op that defines a value.
#[inline]
pub fn constant(value: ValueRef<'_>) -> Option<AttrRef<'_>> {
    value.defining_op().filter(|op| op.has_trait(Trait::ConstantLike))?.property("value")
}

/// The number that a value is, or that all its elements are, if `T` can hold it exactly.
///
/// `splat::<f64>` takes floats of any format, and `splat::<i64>` integers of any width.
#[inline]
pub fn splat<T: Scalar>(value: ValueRef<'_>) -> Option<T> {
    T::of(constant(value)?)
}

/// What [`splat`] reads a constant as: `bool`, `i64` or `f64`. A signless integer reads as signed, but `i1` as 0 or 1.
pub trait Scalar: sealed::Read {}

impl Scalar for bool {}
impl Scalar for i64 {}
impl Scalar for f64 {}

mod sealed {
    pub trait Read: Sized {
        fn of(constant: mirlo_core::AttrRef<'_>) -> Option<Self>;
    }
}

impl sealed::Read for bool {
    fn of(constant: AttrRef<'_>) -> Option<Self> {
        constant.as_bool().or_else(|| uniform(constant)?.values().and_then(|mut bits| bits.next()))
    }
}

impl sealed::Read for i64 {
    #[inline]
    fn of(constant: AttrRef<'_>) -> Option<Self> {
        if let Some(scalar) = constant.as_integer() {
            return scalar.to_i64();
        }
        let dense = uniform(constant)?;
        if let Some(mut narrow) = dense.integers() {
            return narrow.next()?.try_into().ok();
        }
        // A wide one fits if every bit from the 64th on is its sign.
        let ((width, signedness), bytes) = (dense.element_type().as_integer()?, dense.element_bytes(0));
        let low = Self::from_le_bytes(*bytes.first_chunk()?);
        let is_sign = |bit: usize| (bytes[bit / 8] >> (bit % 8) & 1 == 1) == (low < 0);
        let is_readable = low >= 0 || signedness != Signedness::Unsigned;
        (is_readable && (64..width as usize).all(is_sign)).then_some(low)
    }
}

impl sealed::Read for f64 {
    fn of(constant: AttrRef<'_>) -> Option<Self> {
        let (kind, bits) = match constant.kind() {
            AttrKind::Float { ty, bits } => (constant.ir().at(ty).as_float()?, bits),
            _ => {
                let dense = uniform(constant)?;
                let bits = dense.element_bytes(0).iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
                (dense.element_type().as_float()?, bits)
            }
        };
        let number = kind.to_f64(bits);
        (kind.width() <= 64 || number.is_nan() || kind.bits_of(number) == bits).then_some(number)
    }
}

fn uniform(constant: AttrRef<'_>) -> Option<Dense<'_>> {
    constant.as_dense().filter(|dense| dense.is_splat())
}

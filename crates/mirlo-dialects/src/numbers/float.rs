//! Arithmetic on floats of every format, with the NaNs that LLVM gives.
//!
//! A format narrower than `f64` is computed in `f64` and rounded again. That is exact, since `f64` has more than twice
//! its digits. Only `f80` and `f128` need software.

use std::cmp::Ordering;

use mirlo_core::FloatKind::{self, F8E8M0FNU, F32, F64, F80, F128};
use mirlo_core::FloatValue::{self, Finite, Infinite, Nan};
use rustc_apfloat::Float as Soft;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::Int;

/// A float of any format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Float {
    pub(crate) kind: FloatKind,
    pub(crate) bits: u128,
}

/// Which whole number stands for one that is not.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    Up,
    Down,
    NearestEven,
}

macro_rules! arithmetic {
    ($($name:ident $operator:tt $soft:expr;)*) => {$(
        /// `None` if the format cannot tell the result, as one without NaN cannot for `0 / 0`.
        pub(crate) fn $name(self, other: Self) -> Option<Self> {
            fn soft<T: Soft>(a: Float, b: Float) -> Option<Float> {
                let operation: fn(T, T) -> rustc_apfloat::StatusAnd<T> = $soft;
                Some(Float { bits: operation(T::from_bits(a.bits), T::from_bits(b.bits)).value.to_bits(), ..a })
            }
            match self.kind {
                _ if self.is_nan() => Some(self.quiet()),
                _ if other.is_nan() => Some(other.quiet()),
                F80 => soft::<X87DoubleExtended>(self, other),
                F128 => soft::<Quad>(self, other),
                kind => Self::from_f64(kind, self.to_f64() $operator other.to_f64()),
            }
        }
    )*};
}

impl Float {
    pub(crate) fn new(kind: FloatKind, bits: &Int) -> Self {
        Self { kind, bits: bits.low_bits() & u128::MAX >> (128 - kind.width()) }
    }

    arithmetic! {
        add + |a, b| a + b;
        subtract - |a, b| a - b;
        multiply * |a, b| a * b;
        divide / |a, b| a / b;
        remainder % |a, b| a.c_fmod(b);
    }

    pub(crate) fn value(self) -> FloatValue {
        self.kind.decode(self.bits)
    }

    pub(crate) fn to_f64(self) -> f64 {
        if self.kind == F32 { f32::from_bits(self.bits as u32).into() } else { self.kind.to_f64(self.bits) }
    }

    fn from_f64(kind: FloatKind, number: f64) -> Option<Self> {
        match kind {
            _ if number.is_nan() => Self::nearest(kind, Nan),
            F64 => Some(Self { kind, bits: number.to_bits().into() }),
            F32 => Some(Self { kind, bits: (number as f32).to_bits().into() }),
            _ => Self::nearest(kind, F64.decode(number.to_bits().into())),
        }
    }

    /// The nearest float, unless the format has nothing of the sort: no NaN, or no sign and no zero.
    fn nearest(kind: FloatKind, value: FloatValue) -> Option<Self> {
        let rounded = Self { kind, bits: kind.encode(value) };
        let is_told = match value {
            Finite { negative, significand, .. } => kind != F8E8M0FNU || !negative && significand != 0,
            Nan | Infinite { .. } => !rounded.is_finite(),
        };
        is_told.then_some(rounded)
    }

    fn exactly(kind: FloatKind, value: FloatValue) -> Option<Self> {
        Self::nearest(kind, value).filter(|float| reduced(float.value()) == reduced(value))
    }

    pub(crate) fn is_nan(self) -> bool {
        self.value() == Nan
    }

    pub(crate) fn is_infinite(self) -> bool {
        matches!(self.value(), Infinite { .. })
    }

    pub(crate) fn is_finite(self) -> bool {
        matches!(self.value(), Finite { .. })
    }

    pub(crate) fn is_zero(self) -> bool {
        matches!(self.value(), Finite { significand: 0, .. })
    }

    pub(crate) fn is_one(self) -> bool {
        reduced(self.value()) == Finite { negative: false, significand: 1, exponent: 0 }
    }

    pub(crate) fn is_normal(self) -> bool {
        matches!(self.value(), Finite { significand, .. } if significand >> (self.kind.precision() - 1) == 1)
    }

    /// Whether the sign bit is set, which it can be for a zero and for a NaN.
    pub(crate) fn is_negative(self) -> bool {
        self.bits & self.sign_bit() != 0
    }

    fn sign_bit(self) -> u128 {
        u128::from(self.kind != F8E8M0FNU) << (self.kind.width() - 1)
    }

    /// The float with this sign, if the format has signs. One with a single zero has a single NaN too, and both stay.
    pub(crate) fn with_sign(self, negative: bool) -> Option<Self> {
        let (sign, magnitude) = (self.sign_bit(), self.bits & !self.sign_bit());
        match negative {
            true if sign == 0 => None,
            _ if magnitude == 0 && self.kind.decode(sign) == Nan => Some(self),
            _ => Some(Self { bits: if negative { magnitude | sign } else { magnitude }, ..self }),
        }
    }

    /// The bit that tells a quiet NaN, in a format that has two kinds.
    fn quiet_bit(self) -> u128 {
        if has_infinity(self.kind) { 1 << (self.kind.precision() - 2) } else { 0 }
    }

    pub(crate) fn is_signaling(self) -> bool {
        self.is_nan() && !self.bits & self.quiet_bit() != 0
    }

    /// A NaN, made quiet.
    pub(crate) fn quiet(self) -> Self {
        Self { bits: self.bits | self.kind.encode(Nan), ..self }
    }

    /// Compares by value: both zeros are equal, and a NaN has no order.
    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        // Encoding anew settles the numbers that `f80` can spell in two ways.
        let rank = |float: Self| {
            let magnitude = (float.kind.encode(float.value()) & !float.sign_bit()).cast_signed();
            (!float.is_nan()).then_some(if float.is_negative() { -magnitude } else { magnitude })
        };
        Some(rank(self)?.cmp(&rank(other)?))
    }

    /// The same float in another format, if that loses nothing, not even the payload of a NaN.
    pub(crate) fn convert(self, kind: FloatKind) -> Option<Self> {
        if !self.is_nan() {
            return Self::exactly(kind, self.value());
        }
        let (nan, digits) = (Self::nearest(kind, Nan)?, |kind: FloatKind| kind.precision() - 1);
        if self.is_signaling() || has_infinity(self.kind) && !has_infinity(kind) {
            return None;
        }
        // The payload is aligned at the top. A NaN that is a format's only one has no sign to pass on.
        let payload = self.bits.unbounded_shl(128 - digits(self.kind));
        let kept = if has_infinity(kind) { payload >> (128 - digits(kind)) } else { 0 };
        let is_whole = !has_infinity(kind) || payload << digits(kind) == 0;
        let negative = self.is_negative() && payload != 0;
        Self { bits: nan.bits | kept, kind }.with_sign(negative).filter(|_| is_whole)
    }

    /// The float that is nearest to an integer.
    pub(crate) fn from_int(kind: FloatKind, number: Int) -> Option<Self> {
        let (negative, magnitude) = (number.is_negative(), number.abs());
        // Of the bits beyond any format's precision, it only matters whether one is set.
        let dropped = magnitude.bit_length().saturating_sub(120);
        let is_inexact = magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let significand = (magnitude >> dropped).low_bits() | u128::from(is_inexact);
        Self::nearest(kind, Finite { negative, significand, exponent: dropped.cast_signed() })
    }

    /// The integer that is left without the fraction.
    pub(crate) fn to_int(self) -> Option<Int> {
        let Finite { negative, significand, exponent } = self.value() else { return None };
        let (digits, shift) = (Int::Small(significand.cast_signed()), exponent.unsigned_abs());
        let magnitude = if exponent < 0 { digits >> shift } else { digits << shift };
        Some(if negative { -magnitude } else { magnitude })
    }

    /// The whole number beside it, if the format has that.
    pub(crate) fn round(self, rounding: Rounding) -> Option<Self> {
        let Finite { negative, significand, exponent: exponent @ ..0 } = self.value() else {
            return Some(if self.is_nan() { self.quiet() } else { self });
        };
        // No significand reaches bit 126, so a longer fraction rounds as this one does.
        let places = exponent.unsigned_abs().min(127);
        let (whole, fraction) = (significand >> places, significand & ((1 << places) - 1));
        let grows = match rounding {
            Rounding::Up => fraction != 0 && !negative,
            Rounding::Down => fraction != 0 && negative,
            Rounding::NearestEven => (fraction, whole & 1) > (1 << (places - 1), 0),
        };
        let rounded = Finite { negative, significand: whole + u128::from(grows), exponent: 0 };
        Self::exactly(self.kind, rounded).or_else(|| Self::nearest(self.kind, rounded).filter(|float| float.is_zero()))
    }
}

impl From<Float> for Int {
    fn from(float: Float) -> Self {
        Self::Small(float.bits.cast_signed())
    }
}

fn has_infinity(kind: FloatKind) -> bool {
    matches!(kind.decode(kind.encode(Infinite { negative: false })), Infinite { .. })
}

/// The one spelling of a value that has no trailing zeros.
fn reduced(value: FloatValue) -> FloatValue {
    let Finite { negative, significand, exponent } = value else { return value };
    match significand.trailing_zeros() {
        128 => Finite { negative, significand, exponent: 0 },
        zeros => Finite { negative, significand: significand >> zeros, exponent: exponent + zeros.cast_signed() },
    }
}

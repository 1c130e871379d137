//! Whole numbers of any size.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Rem, Shl, Shr, Sub};

use mirlo_core::Integer;
use num_bigint::{BigInt, Sign};

/// A whole number. Arithmetic on it is exact, and allocates only beyond 128 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Int {
    Small(i128),
    /// A number that is not small.
    Big(BigInt),
}

impl Int {
    pub(crate) const ZERO: Self = Self::Small(0);
    pub(crate) const ONE: Self = Self::Small(1);

    /// Reads bytes in two's complement, the lowest first.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        match bytes.split_last() {
            None => Self::ZERO,
            Some(_) if bytes.len() > 16 => BigInt::from_signed_bytes_le(bytes).into(),
            Some((&top, rest)) => {
                Self::Small(rest.iter().rfold(top.cast_signed().into(), |high, &byte| high << 8 | i128::from(byte)))
            }
        }
    }

    /// Appends the lowest `count` bytes of its two's complement.
    pub(crate) fn write_bytes(&self, count: usize, out: &mut Vec<u8>) {
        let end = out.len() + count;
        match self {
            Self::Small(small) => out.extend(small.to_le_bytes().iter().take(count)),
            Self::Big(big) => out.extend(big.to_signed_bytes_le()),
        }
        out.resize(end, if self.is_negative() { 0xFF } else { 0 });
    }

    /// The lowest `width` bits, read as a signed number.
    #[inline]
    pub(crate) fn signed(self, width: u32) -> Self {
        match (self, width) {
            (_, 0) => Self::ZERO,
            (Self::Small(small), ..128) => Self::Small(small << (128 - width) >> (128 - width)),
            (small @ Self::Small(_), _) => small,
            (big, _) => {
                let half = Self::ONE << (width - 1);
                (big + half.clone()).unsigned(width) - half
            }
        }
    }

    /// The lowest `width` bits, read as an unsigned number.
    #[inline]
    pub(crate) fn unsigned(self, width: u32) -> Self {
        match (self, width) {
            (Self::Small(small), ..128) => Self::Small(small & !(-1 << width)),
            (small @ Self::Small(0..), _) => small,
            (other, _) => other & ((Self::ONE << width) - Self::ONE),
        }
    }

    pub(crate) fn fits_signed(&self, width: u32) -> bool {
        self.clone().signed(width) == *self
    }

    pub(crate) fn fits_unsigned(&self, width: u32) -> bool {
        !self.is_negative() && self.bit_length() <= width
    }

    /// The least signed number of this width.
    pub(crate) fn least(width: u32) -> Self {
        (Self::ONE << width.saturating_sub(1)).signed(width)
    }

    /// The greatest signed number of this width.
    pub(crate) fn greatest(width: u32) -> Self {
        (Self::least(width) - Self::ONE).signed(width)
    }

    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Self::Small(small) => *small < 0,
            Self::Big(big) => big.sign() == Sign::Minus,
        }
    }

    pub(crate) fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// How many bits its magnitude has.
    pub(crate) fn bit_length(&self) -> u32 {
        match self {
            Self::Small(small) => 128 - small.unsigned_abs().leading_zeros(),
            Self::Big(big) => big.bits() as u32,
        }
    }

    /// How many bits of its magnitude are set.
    pub(crate) fn count_ones(&self) -> u32 {
        match self {
            Self::Small(small) => small.unsigned_abs().count_ones(),
            Self::Big(big) => big.magnitude().count_ones() as u32,
        }
    }

    /// The position of the lowest bit that is set, if any is.
    pub(crate) fn trailing_zeros(&self) -> Option<u32> {
        match self {
            Self::Small(small) => (*small != 0).then(|| small.trailing_zeros()),
            Self::Big(big) => big.trailing_zeros().map(|count| count as u32),
        }
    }

    /// The lowest 128 bits of its two's complement.
    #[inline]
    pub(crate) fn low_bits(&self) -> u128 {
        match self {
            Self::Small(small) => small.cast_unsigned(),
            Self::Big(_) => self.clone().signed(128).low_bits(),
        }
    }

    /// The number as a `T`, if it is small and fits.
    pub(crate) fn to<T: TryFrom<i128>>(&self) -> Option<T> {
        if let Self::Small(small) = *self { small.try_into().ok() } else { None }
    }

    fn into_big(self) -> BigInt {
        match self {
            Self::Small(small) => small.into(),
            Self::Big(big) => big,
        }
    }
}

impl From<BigInt> for Int {
    fn from(big: BigInt) -> Self {
        i128::try_from(&big).map_or(Self::Big(big), Self::Small)
    }
}

impl From<Integer<'_>> for Int {
    #[inline]
    fn from(integer: Integer<'_>) -> Self {
        integer.to_i128().map(Self::Small).unwrap_or_else(|| {
            let bytes: Vec<u8> = (0..integer.word_count()).flat_map(|at| integer.word(at).to_le_bytes()).collect();
            Self::from_bytes(&bytes)
        })
    }
}

macro_rules! from_small {
    ($($small:ty),*) => {$(
        impl From<$small> for Int {
            fn from(small: $small) -> Self {
                Self::Small(small.into())
            }
        }
    )*};
}

from_small!(bool, i32, i64, u32);

macro_rules! operators {
    ($($trait:ident $method:ident $checked:expr;)*) => {$(
        impl $trait for Int {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                if let (&Self::Small(a), &Self::Small(b)) = (&self, &other)
                    && let Some(small) = $checked(a, b)
                {
                    return Self::Small(small);
                }
                self.into_big().$method(other.into_big()).into()
            }
        }
    )*};
}

operators! {
    Add add i128::checked_add;
    Sub sub i128::checked_sub;
    Mul mul i128::checked_mul;
    Div div i128::checked_div;
    Rem rem i128::checked_rem;
    BitAnd bitand |a, b| Some(a & b);
    BitOr bitor |a, b| Some(a | b);
    BitXor bitxor |a, b| Some(a ^ b);
}

impl Neg for Int {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Shl<u32> for Int {
    type Output = Self;

    fn shl(self, count: u32) -> Self {
        match self {
            Self::Small(small) if self.bit_length() + count < 128 => Self::Small(small << count),
            _ => (self.into_big() << count).into(),
        }
    }
}

impl Shr<u32> for Int {
    type Output = Self;

    fn shr(self, count: u32) -> Self {
        match self {
            Self::Small(small) => Self::Small(small >> count.min(127)),
            Self::Big(big) => (big >> count).into(),
        }
    }
}

impl Ord for Int {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => self.clone().into_big().cmp(&other.clone().into_big()),
        }
    }
}

impl PartialOrd for Int {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

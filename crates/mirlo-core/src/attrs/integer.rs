//! Integers of any width.

use smallvec::SmallVec;

use crate::error::require;
use crate::{Attr, AttrKind, Error, Ir, Signedness, Type};

/// A whole number of any size. It takes room for its value only, however wide its type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Integer<'a>(Repr<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Repr<'a> {
    Small(i64),
    /// Two words or more, of which the last is not merely the sign of the one before.
    Wide(&'a [u64]),
}

/// The word that continues `word` in two's complement.
fn sign_of(word: u64) -> u64 {
    (word as i64 >> 63) as u64
}

impl<'a> Integer<'a> {
    /// A number that fits in 64 bits.
    #[inline]
    pub const fn new(value: i64) -> Self {
        Self(Repr::Small(value))
    }

    /// A number in two's complement, low word first. The top bit of the last word is its sign.
    #[inline]
    pub fn from_words(mut words: &'a [u64]) -> Self {
        while let [.., below, top] = *words
            && top == sign_of(below)
        {
            words = &words[..words.len() - 1];
        }
        match *words {
            [] => Self::new(0),
            [word] => Self::new(word as i64),
            _ => Self(Repr::Wide(words)),
        }
    }

    /// The number, if it fits.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        if let Repr::Small(value) = self.0 { Some(value) } else { None }
    }

    /// The number, if it fits.
    pub fn to_i128(self) -> Option<i128> {
        (self.word_count() <= 2).then(|| (u128::from(self.word(1)) << 64 | u128::from(self.word(0))) as i128)
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.word(usize::MAX) != 0
    }

    /// Whether an integer type can hold it. A signless one holds what either of the others does.
    #[inline]
    pub fn fits(self, width: u32, signedness: Signedness) -> bool {
        let (bits, width) = (self.significant_bits(), u64::from(width));
        let as_signed = bits < width || self == Self::new(0);
        let as_unsigned = bits <= width && !self.is_negative();
        match signedness {
            Signedness::Signed => as_signed,
            Signedness::Unsigned => as_unsigned,
            Signedness::Signless => as_signed || as_unsigned,
        }
    }

    /// How many words it needs in two's complement.
    pub fn word_count(self) -> usize {
        self.wide_words().map_or(1, <[u64]>::len)
    }

    /// A word of its two's complement, which goes on for ever. Word 0 is the lowest.
    #[inline]
    pub fn word(self, index: usize) -> u64 {
        match self.0 {
            Repr::Small(value) if index == 0 => value as u64,
            Repr::Small(value) => sign_of(value as u64),
            Repr::Wide(words) => words.get(index).copied().unwrap_or(sign_of(words[words.len() - 1])),
        }
    }

    #[inline]
    pub(crate) fn wide_words(self) -> Option<&'a [u64]> {
        if let Repr::Wide(words) = self.0 { Some(words) } else { None }
    }

    /// How many bits differ from the sign, counting up to the highest that does.
    fn significant_bits(self) -> u64 {
        let sign = self.word(usize::MAX);
        let top = (0..self.word_count()).rfind(|&index| self.word(index) != sign);
        top.map_or(0, |index| 64 * (index as u64 + 1) - u64::from((self.word(index) ^ sign).leading_zeros()))
    }
}

impl Ir {
    /// An integer attribute.
    ///
    /// # Errors
    /// If `ty` is neither an integer type nor `index`, or cannot hold `value`.
    pub fn integer_attr(&mut self, ty: Type, value: impl Into<i128>) -> Result<Attr, Error> {
        let value = value.into();
        self.checked_integer(ty, Integer::from_words(&[value as u64, (value >> 64) as u64]))
    }

    /// The integer attribute that has these bits, low word first. Missing bits are zero, and spare ones are ignored.
    ///
    /// # Errors
    /// If `ty` is neither an integer type nor `index`.
    pub fn integer_attr_from_bits(&mut self, ty: Type, bits: &[u64]) -> Result<Attr, Error> {
        let (width, signedness) = self.integer_format(ty)?;
        let count = width.div_ceil(64) as usize;
        let mut words = SmallVec::<[u64; 3]>::from_slice(&bits[..bits.len().min(count)]);
        let mut sign = 0;
        if let Some(top) = count.checked_sub(1).and_then(|last| words.get_mut(last)) {
            let spare = 64 * count as u32 - width;
            if signedness == Signedness::Unsigned || ty == Type::I1 {
                *top = *top << spare >> spare;
            } else {
                *top = ((*top << spare) as i64 >> spare) as u64;
                sign = sign_of(*top);
            }
        }
        words.push(sign);
        self.interner.attr(AttrKind::Integer { ty, value: Integer::from_words(&words) })
    }

    pub(super) fn checked_integer(&mut self, ty: Type, value: Integer<'_>) -> Result<Attr, Error> {
        let (width, signedness) = self.integer_format(ty)?;
        require!(value.fits(width, signedness), "the integer is out of range for {}", self.at(ty));
        if value.fits(width, Signedness::Signed) && ty != Type::I1 {
            return self.interner.attr(AttrKind::Integer { ty, value });
        }
        self.integer_attr_from_bits(ty, value.wide_words().unwrap_or(&[value.word(0)]))
    }

    fn integer_format(&self, ty: Type) -> Result<(u32, Signedness), Error> {
        let ty = self.at(ty);
        ty.as_integer().ok_or_else(|| Error::invalid(format_args!("an integer cannot have the type {ty}")))
    }
}

//! Number literals, and what they mean in a type.

use mirlo_core::{Attr, AttrKind, FloatKind, Integer, Signedness, Type, limits};
use num_bigint::{BigInt, Sign};
use smallvec::{SmallVec, smallvec};

use super::{Mark, Parser, Result};
use crate::lexical::run;

/// A number in two's complement, low word first.
pub(super) type Words = SmallVec<[u64; 3]>;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Decimal,
    Hex,
    Float,
}

/// A literal whose type is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub(super) mark: Mark,
    is_negative: bool,
    form: Form,
    /// Without the sign and the `0x`.
    digits: &'a [u8],
}

impl Number<'_> {
    /// The value, unless it is a float or its magnitude needs more than 64 bits.
    #[inline]
    fn small(self) -> Option<i128> {
        let radix = if self.form == Form::Hex { 16 } else { 10 };
        let push = |value: u64, &digit: &u8| {
            value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
        };
        let magnitude = i128::from(self.digits.iter().try_fold(0, push)?);
        Some(if self.is_negative { -magnitude } else { magnitude })
    }

    /// The value of an integer.
    #[inline]
    pub(super) fn words(self) -> Result<Words> {
        match self.small() {
            Some(value) => Ok(smallvec![value as u64, (value >> 64) as u64]),
            None => self.wide_words(),
        }
    }

    fn wide_words(self) -> Result<Words> {
        if self.form == Form::Float {
            return Err(self.mark.error("expected an integer, found a float"));
        }
        // A decimal digit holds a little more than three bits.
        if self.form == Form::Decimal && self.digits.len() as u64 > limits::INTEGER_TEXT_BITS / 3 {
            let limit = limits::INTEGER_TEXT_BITS;
            return Err(self
                .mark
                .error(format_args!("past the limit of {limit} bits, an integer must be written in hex"))
                .past_limit());
        }
        let magnitude =
            BigInt::parse_bytes(self.digits, if self.form == Form::Hex { 16 } else { 10 }).unwrap_or_default();
        let value = if self.is_negative { -magnitude } else { magnitude };
        let mut bytes = value.to_signed_bytes_le();
        bytes.resize(bytes.len().next_multiple_of(8), if value.sign() == Sign::Minus { 0xFF } else { 0 });
        Ok(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
    }

    /// The bits of a float: a hex integer gives them as they are, and a decimal is read as an `f64` and rounded.
    pub(super) fn float_bits(self, kind: FloatKind) -> Result<u128> {
        let text = str::from_utf8(self.digits).expect("a number is ASCII");
        let fault = match self.form {
            Form::Float if self.is_negative && kind == FloatKind::F8E8M0FNU => "this type has no negative numbers",
            Form::Float => {
                let magnitude: f64 = self.mark.blame(text.parse())?;
                return Ok(kind.bits_of(if self.is_negative { -magnitude } else { magnitude }));
            }
            Form::Decimal => "expected a float, found an integer: add a '.' to it",
            Form::Hex if self.is_negative => "a float in hex gives its bits, and takes no '-'",
            Form::Hex => match u128::from_str_radix(text, 16) {
                Ok(bits) if bits >> (kind.width() - 1) <= 1 => return Ok(bits),
                _ => "these are more bits than the float type has",
            },
        };
        Err(self.mark.error(fault))
    }
}

/// # Numbers
impl<'a> Parser<'a> {
    /// Whether a number, with or without a sign, comes next.
    #[inline]
    pub fn is_at_number(&self) -> bool {
        matches!(self.rest(), [b'0'..=b'9', ..] | [b'-', ..]) && !self.is_at("->")
    }

    /// Takes an integer that must fit in `T`.
    #[inline]
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let number = self.number()?;
        number.small().and_then(|value| T::try_from(value).ok()).ok_or_else(|| match number.form {
            Form::Float => number.mark.error("expected an integer, found a float"),
            _ => number.mark.error(format_args!("this integer is out of range for {}", std::any::type_name::<T>())),
        })
    }

    /// Takes a float that is meant for the type `kind`, without rounding it to that.
    ///
    /// Sixteen hex digits are the bits of an `f64`, as MLIR reads them. Any other number of them are those of `kind`,
    /// as it prints them.
    pub fn float(&mut self, kind: FloatKind) -> Result<f64> {
        let number = self.number()?;
        let kind = if number.form == Form::Hex && number.digits.len() != 16 { kind } else { FloatKind::F64 };
        Ok(kind.to_f64(number.float_bits(kind)?))
    }

    #[inline]
    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let is_negative = self.eat("-");
        let (mark, rest) = (self.mark(), self.rest());
        let digits_from = |start: usize| start + run(&rest[start..], |byte| byte.is_ascii_digit());
        let (form, start, end) = match (rest, digits_from(0)) {
            (_, 0) => return Err(self.expected("a number")),
            ([b'0', b'x', digit, ..], _) if digit.is_ascii_hexdigit() => {
                (Form::Hex, 2, 2 + run(&rest[2..], |byte| byte.is_ascii_hexdigit()))
            }
            (_, point) if rest.get(point) == Some(&b'.') => {
                let end = digits_from(point + 1);
                match rest[end..] {
                    [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
                        (Form::Float, 0, digits_from(end + 2))
                    }
                    _ => (Form::Float, 0, end),
                }
            }
            (_, end) => (Form::Decimal, 0, end),
        };
        self.advance(end);
        Ok(Number { mark, is_negative, form, digits: &rest[start..end] })
    }

    /// Takes a number, and its type unless that is `known`.
    /// Takes a number, which has the type that is `known` or that follows it. Failing both, an integer is a `plain`.
    pub(super) fn number_attr(&mut self, known: Option<Type>, plain: Type) -> Result<Attr> {
        let number = self.number()?;
        let ty = match known {
            Some(ty) => ty,
            None if self.eat(":") => self.ty()?,
            None if number.form == Form::Float => Type::F64,
            None => plain,
        };
        if let Some(kind) = self.at(ty).as_float() {
            let bits = number.float_bits(kind)?;
            return number.mark.blame(self.ir.intern_attr(AttrKind::Float { ty, bits }));
        }
        let words = number.words()?;
        let value = Integer::from_words(&words);
        if ty == Type::INDEX && value.to_i64().is_none() {
            return Err(number.mark.error("the integer is out of range for index"));
        }
        number.mark.blame(self.ir.intern_attr(AttrKind::Integer { ty, value }))
    }

    /// Takes a number of the integer or float type `ty`, or `true` or `false`, and appends its bytes to `data`.
    pub(super) fn element(&mut self, ty: Type, data: &mut Vec<u8>) -> Result<()> {
        let (mark, element) = (self.mark(), self.at(ty));
        let (size, float, integer) = (element.dense_size().unwrap_or(0), element.as_float(), element.as_integer());
        if let Some(kind) = float {
            data.extend(&self.number()?.float_bits(kind)?.to_le_bytes()[..size]);
            return Ok(());
        }
        let (width, signedness) = integer.unwrap_or((0, Signedness::Signless));
        let truth = self.eat("true");
        if truth || self.eat("false") {
            data.push(truth.into());
            return if width == 1 { Ok(()) } else { Err(mark.error("'true' and 'false' need a type of one bit")) };
        }
        let words = self.number()?.words()?;
        let value = Integer::from_words(&words);
        if !value.fits(width, if ty == Type::INDEX { Signedness::Signed } else { signedness }) {
            return Err(mark.error(format_args!("the integer is out of range for {}", self.at(ty))));
        }
        self.spend(size as u64, mark)?;
        data.extend((0..).flat_map(|index| value.word(index).to_le_bytes()).take(size));
        if let (Some(top), used @ 1..) = (data.last_mut(), width % 8) {
            *top &= (1 << used) - 1;
        }
        Ok(())
    }
}

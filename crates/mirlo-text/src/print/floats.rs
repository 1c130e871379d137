//! Floats, with exactly the digits that LLVM gives them.
//!
//! Those are not always the nearest: LLVM cuts the exact value short before it rounds, so `0.1 : f16` is
//! `9.997550e-02` where the nearest six digits are `9.99756`. Hence Rust's formatter is of no use here.

use std::io::Write;

use mirlo_core::{FloatKind, FloatValue};
use num_bigint::BigUint;

use super::Printer;

/// `digits` times ten to the `exponent`. The digits do not end in a zero, unless they are one.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Printer<'_> {
    /// Prints the float that `bits` stand for: as a decimal if there is one that reads back as a float, and as those
    /// bits in hex otherwise.
    pub fn float(&mut self, kind: FloatKind, bits: u128) -> &mut Self {
        self.float_is_decimal(kind, bits);
        self
    }

    /// Prints a [float](Self::float), and tells whether it came out as a decimal.
    pub(super) fn float_is_decimal(&mut self, kind: FloatKind, bits: u128) -> bool {
        let start = self.out.len();
        // Every decimal is read as an `f64`.
        let is_readable = kind.width() <= 64 || !self.options.is_exact;
        if is_readable && let FloatValue::Finite { negative, significand, exponent } = kind.decode(bits) {
            let sign = if negative { "-" } else { "" };
            let short = Decimal::of(significand, exponent, 6);
            self.text(sign).padded(short);
            if short.reads_as(kind, negative, &self.out[start..]) == bits {
                return true;
            }
            self.out.truncate(start);
            let precision = 2 + kind.precision() * 59 / 196;
            if self.text(sign).natural(Decimal::of(significand, exponent, precision), precision as i32) {
                return true;
            }
            self.out.truncate(start);
        }
        write!(self.out, "0x{bits:X}").expect("a vector takes any bytes");
        false
    }

    /// `1.500000e+02`
    fn padded(&mut self, decimal: Decimal) {
        let mut buffer = itoa::Buffer::new();
        let (first, rest) = buffer.format(decimal.digits as u32).split_at(1);
        let exponent = decimal.exponent + rest.len() as i32;
        self.text(first).text(".").text(rest).text(&"000000"[rest.len()..]).text(if exponent < 0 {
            "e-"
        } else {
            "e+"
        });
        self.text(if exponent.abs() < 10 { "0" } else { "" }).integer(exponent.abs());
    }

    /// `0.0015` or `1.5E-9`. Fails for a whole number, which would have no point in it.
    fn natural(&mut self, decimal: Decimal, precision: i32) -> bool {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(decimal.digits);
        let whole = digits.len() as i32 + decimal.exponent;
        if decimal.exponent > 3 || whole > precision || whole < -2 {
            let (first, rest) = digits.split_at(1);
            self.text(first).text(".").text(if rest.is_empty() { "0" } else { rest });
            self.text(if whole < 1 { "E-" } else { "E+" }).integer((whole - 1).abs());
        } else if decimal.exponent >= 0 {
            return false;
        } else if whole > 0 {
            self.text(&digits[..whole as usize]).text(".").text(&digits[whole as usize..]);
        } else {
            self.text(&"0.00"[..(2 - whole) as usize]).text(digits);
        }
        true
    }
}

impl Decimal {
    /// At most `precision` digits of `significand` times two to the `exponent`.
    fn of(significand: u128, exponent: i32, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, exponent: 0 };
        }
        // Halving is multiplying by five and dividing by ten, so the value is an integer times a power of ten.
        let (odd, twos) = (significand >> significand.trailing_zeros(), exponent + significand.trailing_zeros() as i32);
        let (base, power) = (if twos < 0 { 5u128 } else { 2 }, twos.unsigned_abs());
        // 196/59 is a little more than the bits in a digit.
        let excess = |bits: u64| (bits.saturating_sub(u64::from(precision * 196).div_ceil(59)) * 59 / 196) as u32;
        let (mut digits, cut) = match base.checked_pow(power).and_then(|scale| scale.checked_mul(odd)) {
            Some(exact) => {
                let cut = excess(u64::from(exact.ilog2()) + 1);
                (exact / 10u128.pow(cut), cut)
            }
            None => {
                let exact = BigUint::from(base).pow(power) * odd;
                let cut = excess(exact.bits());
                (u128::try_from(exact / BigUint::from(10u8).pow(cut)).expect("few digits are left"), cut)
            }
        };
        let spare = (digits.ilog10() + 1).saturating_sub(precision);
        if spare > 0 {
            digits = (digits / 10u128.pow(spare - 1) + 5) / 10;
        }
        let mut exponent = twos.min(0) + (cut + spare) as i32;
        while digits.is_multiple_of(10) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self { digits, exponent }
    }

    /// The bits of the float of this kind that is nearest to the decimal, whose text is `text`.
    fn reads_as(self, kind: FloatKind, negative: bool, text: &[u8]) -> u128 {
        if kind.width() <= 64 {
            return kind.bits_of(str::from_utf8(text).ok().and_then(|text| text.parse().ok()).unwrap_or(f64::NAN));
        }
        let ten_to = |exponent: i32| BigUint::from(10u8).pow(exponent.max(0).unsigned_abs());
        let (numerator, denominator) = (ten_to(self.exponent) * self.digits, ten_to(-self.exponent));
        // 120 bits of the quotient are more than any format keeps. One more tells whether anything was left over.
        let shift = 120 + denominator.bits() as i64 - numerator.bits() as i64;
        let (numerator, denominator) = (numerator << shift.max(0), denominator << (-shift).max(0));
        let quotient = u128::try_from(&numerator / &denominator).expect("the quotient has about 120 bits");
        let significand = quotient << 1 | u128::from(numerator % denominator != BigUint::ZERO);
        kind.encode(FloatValue::Finite { negative, significand, exponent: -(shift as i32) - 1 })
    }
}

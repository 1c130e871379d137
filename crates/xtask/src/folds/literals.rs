//! Random numbers as text. Most are at an edge, or near to one.

use fastrand::Rng;
use mirlo::{FloatKind, FloatValue};

/// The type of a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Integer(u32),
    Index,
    Float(FloatKind),
}

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// One of the words in `choices`.
pub(super) fn word(rng: &mut Rng, choices: &'static str) -> &'static str {
    pick(rng, &choices.split_whitespace().collect::<Vec<_>>())
}

impl Number {
    pub(super) fn integer(rng: &mut Rng) -> Self {
        Self::Integer(pick(rng, &[1, 2, 3, 7, 8, 16, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200, 256]))
    }

    pub(super) fn float(rng: &mut Rng) -> Self {
        Self::Float(if rng.bool() { pick(rng, FloatKind::ALL) } else { pick(rng, &[FloatKind::F32, FloatKind::F64]) })
    }

    pub(super) fn width(self) -> u32 {
        match self {
            Self::Integer(width) => width,
            Self::Index => 64,
            Self::Float(kind) => kind.width(),
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Integer(width) => format!("i{width}"),
            Self::Index => "index".to_owned(),
            Self::Float(kind) => kind.name().to_owned(),
        }
    }

    pub(super) fn literal(self, rng: &mut Rng) -> String {
        match self {
            Self::Float(kind) => format!("{:#X}", float_bits(rng, kind)),
            Self::Index => {
                let (width, sign) = (pick(rng, &[32, 64]), pick(rng, &[1, 1, -1]));
                let bits = integer_bits(rng, width).into_iter().fold(0, |high: i64, bit| high << 1 | i64::from(bit));
                bits.wrapping_mul(sign).to_string()
            }
            Self::Integer(width) => {
                let digit =
                    |bits: &[bool]| format!("{:X}", bits.iter().fold(0, |digit, &bit| digit << 1 | u8::from(bit)));
                "0x".to_owned() + &integer_bits(rng, width).rchunks(4).rev().map(digit).collect::<String>()
            }
        }
    }
}

/// Bits from the highest down: all random, or a top bit, a run of equal ones and a short tail.
fn integer_bits(rng: &mut Rng, width: u32) -> Vec<bool> {
    let (run, tail) = (rng.bool(), pick(rng, &[0, 0, 1, 2, 3, 8, width / 2, width]));
    let top = run != (rng.u8(..4) == 0);
    (0..width)
        .rev()
        .map(|at| {
            if at < tail {
                rng.bool()
            } else if at + 1 == width {
                top
            } else {
                run
            }
        })
        .collect()
}

fn float_bits(rng: &mut Rng, kind: FloatKind) -> u128 {
    let (mask, negative) = (u128::MAX >> (128 - kind.width()), rng.bool());
    let nearby = |value, rng: &mut Rng| kind.encode(value).wrapping_add_signed(pick(rng, &[0, 0, 0, 1, -1])) & mask;
    let finite = |significand, exponent| FloatValue::Finite { negative, significand, exponent };
    let bits = match rng.u8(..10) {
        0 => rng.u128(..) & mask,
        1 => nearby(FloatValue::Infinite { negative }, rng),
        2 => nearby(FloatValue::Nan, rng),
        3 => nearby(finite(0, 0), rng),
        4 => nearby(finite(1, pick(rng, &[0, 0, 7, 8, 31, 32, 63, 64, 127])), rng),
        5 | 6 => kind.encode(finite(rng.u128(..40), rng.i32(-2..1))),
        _ => kind.encode(finite(rng.u128(..), rng.i32(-136..-118))),
    };
    // An `f80` whose leading digit is wrong is no number that either tool computes with.
    if kind == FloatKind::F80 { bits & !(1 << 63) | u128::from(bits >> 64 & 0x7FFF != 0) << 63 } else { bits }
}

//! The float formats, and what their bits stand for. There is no arithmetic here.

/// What a format does with the bit patterns that IEEE 754 keeps for infinities, NaNs and negative zero.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    Ieee,
    /// No infinity. NaN is the pattern of all ones, with either sign.
    NanIsAllOnes,
    /// No infinity, and one zero. NaN is what would be the other.
    NanIsNegativeZero,
    /// Every pattern is a number.
    None,
}

struct Format {
    name: &'static str,
    width: u32,
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! formats {
    ($($kind:ident $name:literal $width:literal $exponent:literal $fraction:literal $bias:literal $specials:ident)*) => {
        /// The format of a float type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            const fn format(self) -> &'static Format {
                match self {$(
                    Self::$kind => &Format {
                        name: $name,
                        width: $width,
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },
                )*}
            }
        }
    };
}

formats! {
    // kind       name            width exponent fraction bias
    F4E2M1FN      "f4E2M1FN"      4     2        1        1     None
    F6E2M3FN      "f6E2M3FN"      6     2        3        1     None
    F6E3M2FN      "f6E3M2FN"      6     3        2        3     None
    F8E3M4        "f8E3M4"        8     3        4        3     Ieee
    F8E4M3        "f8E4M3"        8     4        3        7     Ieee
    F8E4M3FN      "f8E4M3FN"      8     4        3        7     NanIsAllOnes
    F8E4M3FNUZ    "f8E4M3FNUZ"    8     4        3        8     NanIsNegativeZero
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8     4        3        11    NanIsNegativeZero
    F8E5M2        "f8E5M2"        8     5        2        15    Ieee
    F8E5M2FNUZ    "f8E5M2FNUZ"    8     5        2        16    NanIsNegativeZero
    F8E8M0FNU     "f8E8M0FNU"     8     8        0        127   NanIsAllOnes
    BF16          "bf16"          16    8        7        127   Ieee
    F16           "f16"           16    5        10       15    Ieee
    TF32          "tf32"          19    8        10       127   Ieee
    F32           "f32"           32    8        23       127   Ieee
    F64           "f64"           64    11       52       1023  Ieee
    F80           "f80"           80    15       63       16383 Ieee
    F128          "f128"          128   15       112      16383 Ieee
}

/// The exact value of a float, in no particular format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a float is one of these in every format")]
pub enum FloatValue {
    /// Not a number.
    Nan,
    /// An infinity.
    Infinite {
        /// The sign.
        negative: bool,
    },
    /// `significand` times two to the `exponent`.
    Finite {
        /// The sign, which a zero has too.
        negative: bool,
        /// The digits.
        significand: u128,
        /// The scale.
        exponent: i32,
    },
}

const fn ones(count: u32) -> u128 {
    if count == 0 { 0 } else { u128::MAX >> (128 - count) }
}

impl FloatKind {
    /// The name of the type, such as `bf16`.
    pub const fn name(self) -> &'static str {
        self.format().name
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        self.format().width
    }

    /// The number of bits of the significand, the implicit one included.
    pub const fn precision(self) -> u32 {
        self.format().fraction_bits + 1
    }

    /// The bits of the number in this format that is nearest to `value`. See [`encode`](Self::encode).
    pub fn bits_of(self, value: f64) -> u128 {
        match self {
            Self::F64 => value.to_bits().into(),
            _ => self.encode(Self::F64.decode(value.to_bits().into())),
        }
    }

    /// The `f64` that is nearest to `bits` of this format. Only `f80` and `f128` need rounding.
    pub fn to_f64(self, bits: u128) -> f64 {
        f64::from_bits(if self == Self::F64 { bits } else { Self::F64.encode(self.decode(bits)) } as u64)
    }

    /// What `bits` stand for.
    pub fn decode(self, bits: u128) -> FloatValue {
        let &Format { width, exponent_bits, fraction_bits, bias, specials, .. } = self.format();
        let stored_bits = fraction_bits + u32::from(self == Self::F80);
        let (field, fraction) = (bits >> stored_bits & ones(exponent_bits), bits & ones(fraction_bits));
        let negative = self != Self::F8E8M0FNU && bits >> (width - 1) & 1 == 1;
        let is_normal = field != 0 || self == Self::F8E8M0FNU;
        // `f80` stores its leading digit, and takes a wrong one for NaN.
        let leading = if self == Self::F80 { bits >> fraction_bits & 1 == 1 } else { is_normal };
        let is_top = field == ones(exponent_bits);
        match specials {
            _ if is_normal && !leading => FloatValue::Nan,
            Specials::Ieee if is_top && fraction == 0 => FloatValue::Infinite { negative },
            Specials::Ieee if is_top => FloatValue::Nan,
            Specials::NanIsAllOnes if is_top && fraction == ones(fraction_bits) => FloatValue::Nan,
            Specials::NanIsNegativeZero if negative && field == 0 && fraction == 0 => FloatValue::Nan,
            _ => FloatValue::Finite {
                negative,
                significand: u128::from(leading) << fraction_bits | fraction,
                exponent: if is_normal { field as i32 } else { 1 } - bias - fraction_bits as i32,
            },
        }
    }

    /// The bits of the number that is nearest to `value`, ties going to an even significand.
    ///
    /// What is too large becomes infinite; in a format without infinities NaN; and in one without NaN either, its
    /// largest number. `f8E8M0FNU` has no sign and no zero: it gives NaN for negatives, and its least number for zero.
    pub fn encode(self, value: FloatValue) -> u128 {
        let &Format { width, exponent_bits, fraction_bits, specials, .. } = self.format();
        let (all_ones, infinity) = (ones(exponent_bits + fraction_bits), ones(exponent_bits) << fraction_bits);
        let (negative, magnitude) = match value {
            FloatValue::Nan if specials == Specials::Ieee => {
                return self.with_leading(infinity | 1 << fraction_bits >> 1);
            }
            FloatValue::Nan => (false, u128::MAX),
            FloatValue::Infinite { negative } => (negative, u128::MAX),
            FloatValue::Finite { negative, significand: 0, .. } => (negative && self != Self::F8E8M0FNU, 0),
            FloatValue::Finite { negative, significand, exponent } => (negative, self.round(significand, exponent)),
        };
        let sign = u128::from(negative) << (width - 1);
        match specials {
            _ if negative && self == Self::F8E8M0FNU => all_ones,
            Specials::Ieee => sign | self.with_leading(magnitude.min(infinity)),
            Specials::NanIsNegativeZero if magnitude > all_ones => all_ones + 1,
            Specials::NanIsNegativeZero if magnitude == 0 => 0,
            _ => sign | magnitude.min(all_ones),
        }
    }

    /// The exponent and fraction fields of a number that is not zero. They may overflow the format.
    fn round(self, significand: u128, exponent: i32) -> u128 {
        let &Format { exponent_bits, fraction_bits, bias, .. } = self.format();
        let has_subnormals = self != Self::F8E8M0FNU;
        let least = i64::from(has_subnormals) - i64::from(bias);
        let binade = (i64::from(exponent) + i64::from(significand.ilog2())).max(least);
        if binade - least >= 1 << exponent_bits {
            return u128::MAX;
        }
        let digits = match binade - i64::from(fraction_bits) - i64::from(exponent) {
            dropped @ ..=0 => significand << -dropped,
            dropped @ 1..=128 => {
                let (kept, rest) = (significand >> (dropped - 1) >> 1, significand & ones(dropped as u32));
                kept + u128::from((rest, kept & 1) > (1 << (dropped - 1), 0))
            }
            _ => 0,
        };
        // The leading digit carries into the exponent field, as does rounding up to the next power of two.
        ((((binade - least) as u128) << fraction_bits) + digits).saturating_sub((!has_subnormals).into())
    }

    fn with_leading(self, magnitude: u128) -> u128 {
        match (self, magnitude >> 63) {
            (Self::F80, field @ 1..) => field << 64 | 1 << 63 | magnitude & ones(63),
            _ => magnitude,
        }
    }
}

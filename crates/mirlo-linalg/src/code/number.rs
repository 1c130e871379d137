//! The values of a formula, and their operators.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Sub};

use mirlo_core::{Type, Value};
use mirlo_define::Enumeration;
use mirlo_stablehlo::stablehlo::ComparisonDirection as Direction;
use mirlo_transform::Decline;
use smallvec::SmallVec;

use super::{Class, Code};
use crate::scalar::{self, Function};

/// A value in a formula.
#[derive(Clone, Copy)]
pub(crate) struct Number<'c> {
    pub(crate) code: &'c Code<'c>,
    value: Value,
    /// Its type, or that of its elements, as HLO has it.
    pub(crate) element: Type,
}

/// A [`Number`], or a literal that takes the type of the one beside it.
pub(crate) trait Operand<'c> {
    fn beside(self, other: Number<'c>) -> Number<'c>;
}

impl<'c> Operand<'c> for Number<'c> {
    fn beside(self, _: Self) -> Self {
        self
    }
}

impl<'c> Operand<'c> for f64 {
    fn beside(self, other: Number<'c>) -> Number<'c> {
        other.like(self)
    }
}

macro_rules! methods {
    (unary $($name:ident $function:ident),*) => {$(
        pub(crate) fn $name(self) -> Self {
            Function::$function.apply(&[self])
        }
    )*};
    (binary $($name:ident $function:ident),*) => {$(
        pub(crate) fn $name(self, other: impl Operand<'c>) -> Self {
            Function::$function.apply(&[self, other.beside(self)])
        }
    )*};
    (compare $($name:ident $direction:ident),*) => {$(
        pub(crate) fn $name(self, other: impl Operand<'c>) -> Self {
            self.compare(Direction::$direction, other.beside(self))
        }
    )*};
}

impl<'c> Number<'c> {
    methods!(unary abs Abs, cosine Cosine, exp Exponential, expm1 ExponentialMinusOne, floor Floor, imag Imag,
        is_finite IsFinite, log Log, log1p LogPlusOne, real Real, round RoundNearestEven, sign Sign, sine Sine,
        sqrt Sqrt, tan Tan);
    methods!(binary atan2 Atan2, complex Complex, max Maximum, min Minimum, pow Power,
        shift_right ShiftRightLogical, shift_right_signed ShiftRightArithmetic);
    methods!(compare eq Eq, ne Ne, lt Lt, le Le, gt Gt, ge Ge);

    pub(super) fn new(code: &'c Code<'c>, value: Value, element: Type) -> Self {
        Self { code, value, element }
    }

    pub(crate) fn value(self) -> Value {
        self.value
    }

    pub(crate) fn class(self) -> Class {
        self.code.class(self.element)
    }

    pub(crate) fn width(self) -> u32 {
        self.code.width(self.element)
    }

    /// A constant of the same type.
    pub(crate) fn like(self, number: f64) -> Self {
        self.code.number(self.element, number)
    }

    /// An integer constant of the same type.
    pub(crate) fn like_bits(self, bits: i128) -> Self {
        self.code.integer(self.element, bits)
    }

    pub(crate) fn compare(self, direction: Direction, other: Self) -> Self {
        if self.code.is_scalar() {
            return scalar::comparison(direction, self, other);
        }
        let direction = direction.to_attr(&mut self.code.builder());
        let properties = self.code.checked(direction).map(|direction| ("comparison_direction", direction));
        self.code.op_with("stablehlo.compare", &[self, other], properties.as_slice(), Type::I1)
    }

    /// `on_true` where this holds, and else `on_false`.
    pub(crate) fn select(self, on_true: impl Operand<'c>, on_false: Self) -> Self {
        let name = if self.code.is_scalar() { "arith.select" } else { "stablehlo.select" };
        self.code.op(name, &[self, on_true.beside(on_false), on_false], on_false.element)
    }

    /// The nearest value of another type.
    pub(crate) fn convert(self, element: Type) -> Self {
        match self.code.is_scalar() {
            _ if element == self.element => self,
            true => scalar::conversion(self, element),
            false => self.code.op("stablehlo.convert", &[self], element),
        }
    }

    /// The same bits as another type of the same width.
    pub(crate) fn bitcast(self, element: Type) -> Self {
        match self.code.is_scalar() {
            true => scalar::reinterpretation(self, element),
            false => self.code.op("stablehlo.bitcast_convert", &[self], element),
        }
    }

    /// The same bits as an unsigned integer.
    pub(crate) fn bits(self) -> Self {
        self.bitcast(self.code.unsigned_type(self.width()))
    }

    /// Builds the op of this name, which takes this and `others`, and gives the same type.
    pub(crate) fn op(self, name: &str, others: &[Self]) -> Self {
        let operands: SmallVec<[Self; 3]> = std::iter::once(self).chain(others.iter().copied()).collect();
        self.code.op(name, &operands, self.element)
    }

    /// Notes that `what` cannot be done with this type.
    pub(crate) fn unsupported(self, what: &str) -> Self {
        let reason = format!("there is no rule for '{what}' on {}", self.code.builder().at(self.element));
        self.code.checked(Err(Decline::because(reason))).unwrap_or(self)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident),*) => {$(
        impl<'c, T: Operand<'c>> $operator<T> for Number<'c> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Function::$function.apply(&[self, other.beside(self)])
            }
        }

        impl<'c> $operator<Number<'c>> for f64 {
            type Output = Number<'c>;

            fn $method(self, other: Number<'c>) -> Number<'c> {
                other.like(self).$method(other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Remainder, BitAnd bitand And,
    BitOr bitor Or, BitXor bitxor Xor, Shl shl ShiftLeft);

impl Neg for Number<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        Function::Negate.apply(&[self])
    }
}

impl Not for Number<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Function::Not.apply(&[self])
    }
}

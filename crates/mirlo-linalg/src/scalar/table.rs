//! The rule for each function and each kind of element.

use mirlo_core::{Type, TypeKind, TypeRef};

use self::How::{Binary, No, Op, Same, Ternary, Unary};
use super::{floats, integers};
use crate::code::{Class, Number};

#[derive(Clone, Copy)]
enum How {
    No,
    /// The result is the operand.
    Same,
    /// One op does it.
    Op(&'static str),
    Unary(for<'c> fn(Number<'c>) -> Number<'c>),
    Binary(for<'c> fn(Number<'c>, Number<'c>) -> Number<'c>),
    Ternary(for<'c> fn(Number<'c>, Number<'c>, Number<'c>) -> Number<'c>),
}

/// A row names the kinds of element that it has a rule for.
struct Rules {
    boolean: How,
    signed: How,
    unsigned: How,
    float: How,
    complex: How,
}

const NONE: Rules = Rules { boolean: No, signed: No, unsigned: No, float: No, complex: No };

macro_rules! functions {
    ($($function:ident $name:literal { $($($class:ident)|+: $how:expr),* })*) => {
        /// A pointwise op that has no properties, and whose operands have one type.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Function {
            $($function,)*
        }

        impl Function {
            pub(crate) const ALL: &[Self] = &[$(Self::$function),*];

            pub(crate) fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            fn stablehlo_op(self) -> &'static str {
                [$(concat!("stablehlo.", $name)),*][self as usize]
            }

            #[allow(clippy::needless_update)]
            fn rules(self) -> &'static Rules {
                static ROWS: &[Rules] = &[$(Rules { $($($class: $how,)+)* ..NONE }),*];
                &ROWS[self as usize]
            }
        }
    };
}

// Sorted by name. As in XLA, the larger or smaller of two complex numbers is told by their real parts alone.
functions! {
    Abs "abs" { signed: Op("math.absi"), unsigned: Same, float: Op("math.absf"), complex: Op("complex.abs") }
    Add "add" {
        boolean: Op("arith.ori"), signed | unsigned: Op("arith.addi"), float: Op("arith.addf"), complex: Op("complex.add")
    }
    And "and" { boolean | signed | unsigned: Op("arith.andi") }
    Atan2 "atan2" { float: Op("math.atan2"), complex: Op("complex.atan2") }
    Cbrt "cbrt" { float: Op("math.cbrt"), complex: Unary(floats::complex_cbrt) }
    Ceil "ceil" { float: Op("math.ceil") }
    Clamp "clamp" { boolean | signed | unsigned | float | complex: Ternary(|low, x, high| x.max(low).min(high)) }
    Complex "complex" { float: Op("complex.create") }
    Cosine "cosine" { float: Op("math.cos"), complex: Op("complex.cos") }
    CountLeadingZeros "count_leading_zeros" { signed | unsigned: Op("math.ctlz") }
    Divide "divide" {
        signed | unsigned: Binary(integers::divide), float: Op("arith.divf"), complex: Op("complex.div")
    }
    Exponential "exponential" { float: Op("math.exp"), complex: Op("complex.exp") }
    ExponentialMinusOne "exponential_minus_one" { float: Unary(floats::expm1), complex: Unary(floats::complex_expm1) }
    Floor "floor" { float: Op("math.floor") }
    Imag "imag" { float: Unary(|x| x.like(0.0)), complex: Op("complex.im") }
    IsFinite "is_finite" { float: Op("math.isfinite") }
    Log "log" { float: Op("math.log"), complex: Op("complex.log") }
    LogPlusOne "log_plus_one" { float: Op("math.log1p"), complex: Op("complex.log1p") }
    Logistic "logistic" { float | complex: Unary(|x| 1.0 / ((-x).exp() + 1.0)) }
    Maximum "maximum" {
        boolean: Op("arith.ori"), signed: Op("arith.maxsi"), unsigned: Op("arith.maxui"), float: Op("arith.maximumf"),
        complex: Binary(|x, y| x.real().ge(y.real()).select(x, y))
    }
    Minimum "minimum" {
        boolean: Op("arith.andi"), signed: Op("arith.minsi"), unsigned: Op("arith.minui"), float: Op("arith.minimumf"),
        complex: Binary(|x, y| x.real().le(y.real()).select(x, y))
    }
    Multiply "multiply" {
        boolean: Op("arith.andi"), signed | unsigned: Op("arith.muli"), float: Op("arith.mulf"), complex: Op("complex.mul")
    }
    Negate "negate" { signed | unsigned: Unary(|x| 0.0 - x), float: Op("arith.negf"), complex: Op("complex.neg") }
    Not "not" { boolean | signed | unsigned: Unary(|x| x ^ x.like_bits(-1)) }
    Or "or" { boolean | signed | unsigned: Op("arith.ori") }
    Popcnt "popcnt" { signed | unsigned: Op("math.ctpop") }
    Power "power" {
        signed: Binary(integers::signed_power), unsigned: Binary(integers::unsigned_power), float: Op("math.powf"),
        complex: Op("complex.pow")
    }
    Real "real" { float: Same, complex: Op("complex.re") }
    Remainder "remainder" { signed | unsigned: Binary(integers::remainder), float: Op("arith.remf") }
    RoundNearestAfz "round_nearest_afz" { float: Op("math.round") }
    RoundNearestEven "round_nearest_even" { float: Op("math.roundeven") }
    Rsqrt "rsqrt" { float: Op("math.rsqrt"), complex: Op("complex.rsqrt") }
    ShiftLeft "shift_left" { signed | unsigned: Binary(|x, count| integers::shift_out("arith.shli", x, count)) }
    ShiftRightArithmetic "shift_right_arithmetic" { signed | unsigned: Binary(integers::shift_right_arithmetic) }
    ShiftRightLogical "shift_right_logical" {
        signed | unsigned: Binary(|x, count| integers::shift_out("arith.shrui", x, count))
    }
    Sign "sign" { signed: Unary(|x| x.max(-1.0).min(1.0)), float: Unary(floats::sign), complex: Op("complex.sign") }
    Sine "sine" { float: Op("math.sin"), complex: Op("complex.sin") }
    Sqrt "sqrt" { float: Op("math.sqrt"), complex: Unary(floats::complex_sqrt) }
    Subtract "subtract" { signed | unsigned: Op("arith.subi"), float: Op("arith.subf"), complex: Op("complex.sub") }
    Tan "tan" { float: Op("math.tan"), complex: Op("complex.tan") }
    Tanh "tanh" { float: Op("math.tanh"), complex: Op("complex.tanh") }
    Xor "xor" { boolean | signed | unsigned: Op("arith.xori") }
}

impl Function {
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        let index = Self::ALL.binary_search_by_key(&name, |function| function.name().as_bytes()).ok()?;
        Some(Self::ALL[index])
    }

    /// Whether there is a rule for such elements.
    pub(crate) fn takes(self, element: TypeRef<'_>) -> bool {
        !matches!(self.rule(Class::of(element)), No)
    }

    pub(crate) fn apply<'c>(self, operands: &[Number<'c>]) -> Number<'c> {
        let x = operands[0];
        match self.rule(x.class()) {
            No => x.unsupported(self.name()),
            // A formula for real numbers was given a complex one, and has taken its magnitude.
            _ if operands.iter().any(|y| (y.class() == Class::Complex) != (x.class() == Class::Complex)) => {
                x.unsupported(&format!("{} of a real and a complex number", self.name()))
            }
            Same => x,
            _ if !x.code.is_scalar() => x.code.op(self.stablehlo_op(), operands, self.result(x)),
            Op(name) => x.code.op(name, operands, self.result(x)),
            Unary(rule) => rule(x),
            Binary(rule) => rule(x, operands[1]),
            Ternary(rule) => rule(x, operands[1], operands[2]),
        }
    }

    fn rule(self, class: Class) -> How {
        match class {
            Class::Boolean => self.rules().boolean,
            Class::Signed => self.rules().signed,
            Class::Unsigned => self.rules().unsigned,
            Class::Float => self.rules().float,
            Class::Complex => self.rules().complex,
            Class::Other => No,
        }
    }

    fn result(self, x: Number<'_>) -> Type {
        match self {
            Self::Abs | Self::Imag | Self::Real => x.code.part(x.element),
            Self::Complex => x.code.intern(TypeKind::Complex(x.element)),
            Self::IsFinite => Type::I1,
            _ => x.element,
        }
    }
}

//! CHLO's pointwise functions, which MHLO has in part, as [formulas](crate::code) of StableHLO's.

mod bits;
mod elementary;
mod fitted;
mod gamma;
mod series;
#[cfg(test)]
mod tests;

use mirlo_core::Type;
use smallvec::SmallVec;

use crate::code::{Class, Number};

type Formula = for<'c> fn(&[Number<'c>]) -> Number<'c>;

/// One such function.
pub(crate) struct Special {
    /// The name of its op, without the dialect.
    pub(crate) name: &'static str,
    /// The op that scalar code has for it, on real numbers.
    native: Option<&'static str>,
    formula: Formula,
    /// Whether floats of under 32 bits are computed as `f32`.
    widens: bool,
}

const fn special(name: &'static str, formula: Formula) -> Special {
    Special { name, native: None, formula, widens: true }
}

const fn native(name: &'static str, op: &'static str, formula: Formula) -> Special {
    Special { native: Some(op), ..special(name, formula) }
}

const fn exact(name: &'static str, formula: Formula) -> Special {
    Special { widens: false, ..special(name, formula) }
}

pub(crate) static ALL: &[Special] = &[
    special("_asin_acos_kernel", |x| elementary::asin_acos_kernel(x[0])),
    native("acos", "math.acos", |x| elementary::acos(x[0])),
    native("acosh", "math.acosh", |x| elementary::acosh(x[0])),
    native("asin", "math.asin", |x| elementary::asin(x[0])),
    native("asinh", "math.asinh", |x| elementary::asinh(x[0])),
    native("atan", "math.atan", |x| elementary::atan(x[0])),
    native("atanh", "math.atanh", |x| elementary::atanh(x[0])),
    special("bessel_i1e", |x| fitted::bessel_i1e(x[0])),
    exact("conj", |x| elementary::conj(x[0])),
    native("cosh", "math.cosh", |x| elementary::cosh(x[0])),
    special("digamma", |x| gamma::digamma(x[0])),
    native("erf", "math.erf", |x| fitted::erf(x[0])),
    special("erf_inv", |x| fitted::erf_inv(x[0])),
    native("erfc", "math.erfc", |x| fitted::erfc(x[0])),
    special("is_inf", |x| x[0].abs().eq(f64::INFINITY)),
    special("is_neg_inf", |x| x[0].eq(f64::NEG_INFINITY)),
    special("is_pos_inf", |x| x[0].eq(f64::INFINITY)),
    special("lgamma", |x| gamma::lgamma(x[0])),
    exact("mulhi", |x| bits::mulhi(x[0], x[1])),
    exact("next_after", |x| bits::next_after(x[0], x[1])),
    special("polygamma", |x| gamma::polygamma(x[0], x[1])),
    native("sinh", "math.sinh", |x| elementary::sinh(x[0])),
    exact("square", |x| elementary::square(x[0])),
    exact("tan", |x| x[0].tan()),
    special("zeta", |x| gamma::zeta(x[0], x[1])),
];

impl Special {
    pub(crate) fn named(name: &[u8]) -> Option<&'static Self> {
        ALL.iter().find(|special| special.name.as_bytes() == name)
    }

    pub(crate) fn apply<'c>(&self, operands: &[Number<'c>]) -> Number<'c> {
        let x = operands[0];
        match (x.class(), self.native) {
            (Class::Float, _) if self.widens && x.width() < 32 => {
                let wide: SmallVec<[_; 2]> = operands.iter().map(|operand| operand.convert(Type::F32)).collect();
                let result = self.apply(&wide);
                if result.class() == Class::Float { result.convert(x.element) } else { result }
            }
            (Class::Float, Some(op)) if x.code.is_scalar() => x.op(op, &[]),
            _ => (self.formula)(operands),
        }
    }
}

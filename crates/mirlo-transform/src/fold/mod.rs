//! Folding: what the results of an op are known to be, without building or changing any op.
//!
//! A definition names an op's fold in its `fold` clause, and with `constants` the function that builds the dialect's
//! constants. `docs/dialects.md` has an example. The greedy driver calls both.
//!
//! ```
//! use mirlo_core::{Ir, Op};
//! use mirlo_transform::fold::{Folded, splat};
//!
//! fn fold_add(ir: &mut Ir, op: Op) -> Option<Folded> {
//!     let op = ir.at(op);
//!     let (lhs, ty) = (op.operand(0), op.result(0).ty().id());
//!     match (splat::<i64>(lhs), splat::<i64>(op.operand(1))?) {
//!         (_, 0) => Some(lhs.id().into()),
//!         (lhs, rhs) => ir.integer_attr(ty, lhs?.checked_add(rhs)?).ok().map(Folded::from),
//!     }
//! }
//! ```
//!
//! A fold may intern types and attributes. Whatever edits an op, or builds one, is a pattern.

mod constants;
pub(crate) mod hooks;

pub use constants::{Scalar, constant, splat};
use mirlo_core::{Attr, Builder, Ir, Op, OpName, Type, Value};
use smallvec::SmallVec;

/// What a result is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A value of the same type that is at hand where the op is.
    Value(Value),
    /// A constant.
    Constant(Attr),
}

impl From<Value> for Outcome {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Outcome {
    fn from(constant: Attr) -> Self {
        Self::Constant(constant)
    }
}

/// An [`Outcome`] for each result of an op. Make it of a value or an attribute with `into`, or of several with `collect`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folded(SmallVec<[Outcome; 2]>);

impl Folded {
    /// The outcomes, in the order of the results.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Outcome> + Clone {
        self.0.iter().copied()
    }
}

impl<T: Into<Outcome>> From<T> for Folded {
    fn from(outcome: T) -> Self {
        Self::from_iter([outcome])
    }
}

impl<T: Into<Outcome>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(outcomes: I) -> Self {
        Self(outcomes.into_iter().map(Into::into).collect())
    }
}

/// What the results of a verified op are known to be, if it has a fold and that succeeds. No op changes.
///
/// # Panics
/// If the fold does not give one outcome for each result.
pub fn fold(ir: &mut Ir, op: Op) -> Option<Folded> {
    let hook = ir.at(op).definition()?.extensions().get::<hooks::Fold>()?.0;
    let (folded, op) = (hook(ir, op)?, ir.at(op));
    let (found, wanted) = (folded.0.len(), op.results().len());
    assert!(found == wanted, "the fold of '{}' gives {found} outcomes for {wanted} results", op.name());
    // In a graph region an op can be its own operand, so that an identity leads back to it.
    let stands_in = |(outcome, ty)| match outcome {
        Outcome::Value(value) => op.ir().at(value).ty() == ty && op.results().all(|own| own != value),
        Outcome::Constant(_) => true,
    };
    let is_usable = folded.iter().zip(op.result_types()).all(stands_in);
    is_usable.then_some(folded)
}

/// Builds a constant of type `ty`, as the dialect of the op that was `folded` to it does. Not every dialect can.
pub fn materialize(builder: &mut Builder<'_>, folded: OpName, constant: Attr, ty: Type) -> Option<Value> {
    let dialect = builder.registry().dialect(builder.at(folded).dialect())?;
    let hook = dialect.extensions().get::<hooks::Constants>()?.0;
    hook(builder, constant, ty)
}

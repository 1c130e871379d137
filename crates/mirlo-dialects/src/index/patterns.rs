//! The simplifications of `index` that edit ops.

use mirlo_core::{Op, Type};
use mirlo_transform::Rewriter;

use super::fold::{apply, materialize, number, operation};
use super::{Cmp, Sub};
use crate::numbers::{equals, scalar};
use crate::shared::patterns::{Needed, Rewritten};
use crate::shared::sources::{source, twin};

/// `(x + 3) + 5` is `x + 8`, and likewise for every associative op.
pub(super) fn combine_constants(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let outer = rw.at(op);
    let combined = twin(outer, outer.operand(0)).and_then(|inner| {
        let both = apply(operation(outer)?, number(inner.operand(1))?, number(outer.operand(1))?)?;
        Some((inner.operand(0).id(), both))
    });
    let (x, both) = combined.or_decline("there are not two constants to combine")?;
    let both = scalar(rw, Type::INDEX, both).and_then(|both| materialize(rw, both, Type::INDEX));
    rw.set_operands(op, &[x, both.or_decline("the constant is no index")?]);
    Ok(())
}

/// `x - y == 0` is `x == y`. That does not hold for an order, since the difference may wrap.
pub(super) fn compare_terms(rw: &mut Rewriter<'_>, op: Cmp) -> Rewritten {
    let test = op.at(rw);
    let terms = |difference, zero| {
        let difference =
            source::<Sub>(difference).filter(|_| equals(zero, 0) && test.pred().in_arith().is_equality())?;
        Some([difference.lhs().id(), difference.rhs().id()])
    };
    let terms = terms(test.lhs(), test.rhs()).or_else(|| terms(test.rhs(), test.lhs()).map(|[x, y]| [y, x]));
    rw.set_operands(op.into(), &terms.or_decline("no difference is tested for zero")?);
    Ok(())
}

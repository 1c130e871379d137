//! The simplifications of `complex` that build ops.

use mirlo_core::{Op, TypeKind};
use mirlo_transform::Rewriter;

use super::{Bitcast, Create, Neg};
use crate::arith;
use crate::shared::patterns::{Needed, Rewritten};
use crate::shared::sources::source;

/// A part of `-create(x, y)` is `-x` or `-y`.
pub(super) fn negate_part(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let whole = source::<Neg>(rw.at(op).operand(0)).and_then(|negated| source::<Create>(negated.complex()));
    let whole = whole.or_decline("the operand is not the negation of known parts")?;
    let part = if rw.at(op).name() == "complex.re" { whole.real() } else { whole.imaginary() }.id();
    let negated = arith::negf(rw, part)?;
    rw.replace(op, [negated]);
    Ok(())
}

/// Two bit casts are one, which is that of `arith` if neither end is complex.
pub(super) fn cast_once(rw: &mut Rewriter<'_>, op: Bitcast) -> Rewritten {
    let (between, end) = (op.at(rw).operand(), op.at(rw).result().ty());
    let start = source::<Bitcast>(between).map(|inner| inner.operand());
    let start =
        start.or_else(|| Some(source::<arith::Bitcast>(between)?.operand(0))).or_decline("there is one cast")?;
    let complex_ends = [start.ty(), end].iter().filter(|ty| matches!(ty.kind(), TypeKind::Complex(_))).count();
    let (start, end) = (start.id(), end.id());
    match complex_ends {
        0 => {
            let cast = arith::bitcast(rw, start, end)?;
            rw.replace(op, [cast]);
        }
        _ => {
            (complex_ends == 1).or_decline("no cast leads from one complex type to another")?;
            rw.set_operand(op.into(), 0, start);
        }
    }
    Ok(())
}

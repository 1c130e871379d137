//! Simplifying chains of casts, and moving casts past other ops.

use mirlo_core::{Op, OpRef, Value, ValueRef};
use mirlo_transform::Rewriter;

use crate::arith::fold::{exactly_extended, extended, widths};
use crate::arith::{self, Extsi, Extui, IndexCast, IndexCastui, Shrsi, Sitofp, Truncf, Trunci, Uitofp};
use crate::numbers::{equals, format, width};
use crate::shared::patterns::{Needed, Rewritten};
use crate::shared::sources::{source, twin};

/// Lets a cast start from an earlier value.
fn start_from(rw: &mut Rewriter<'_>, op: impl Into<Op>, earlier: Option<Value>) -> Rewritten {
    rw.set_operand(op.into(), 0, earlier.or_decline("there is no cast to skip")?);
    Ok(())
}

/// What was extended with zeros has no sign to extend.
pub(crate) fn extend_with_zeros(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let inner = source::<Extui>(rw.at(op).operand(0)).or_decline("the operand is not extended with zeros")?;
    redo(rw, op, inner.id())
}

/// Replaces `op` by a cast like `inner`, from the same operand.
fn redo(rw: &mut Rewriter<'_>, op: Op, inner: Op) -> Rewritten {
    let (name, operand) = (rw.at(inner).name().id(), rw.at(inner).operand(0).id());
    rw.rename_op(op, name);
    rw.set_properties(op, None);
    start_from(rw, op, Some(operand))
}

pub(crate) fn index_of_signed(rw: &mut Rewriter<'_>, op: IndexCast) -> Rewritten {
    start_from(rw, op, source::<Extsi>(op.at(rw).operand(0)).map(|wide| wide.operand(0).id()))
}

pub(crate) fn index_of_unsigned(rw: &mut Rewriter<'_>, op: IndexCastui) -> Rewritten {
    start_from(rw, op, source::<Extui>(op.at(rw).operand(0)).map(|wide| wide.operand(0).id()))
}

/// Truncating an extension or a truncation is one cast.
pub(crate) fn truncate_once(rw: &mut Rewriter<'_>, op: Trunci) -> Rewritten {
    let outer = op.at(rw);
    if let Some(inner) = source::<Trunci>(outer.operand(0)) {
        let (original, promises) = (inner.operand(0).id(), inner.overflow_flags() & outer.overflow_flags());
        op.set_overflow_flags(rw, promises)?;
        return start_from(rw, op, Some(original));
    }
    let original = extended(outer.operand(0)).or_decline("the operand is no cast")?;
    match outer.operand(0).defining_op() {
        Some(extension) if width(original.ty()) < widths(*outer).1 => redo(rw, op.into(), extension.id()),
        _ => start_from(rw, op, (width(original.ty()) > widths(*outer).1).then(|| original.id())),
    }
}

/// The bits that a shift brings in do not matter if they are truncated.
pub(crate) fn truncate_shift(rw: &mut Rewriter<'_>, op: Trunci) -> Rewritten {
    let (from, to) = widths(*op.at(rw));
    let shift = source::<Shrsi>(op.at(rw).operand(0)).filter(|shift| equals(shift.rhs(), (from - to).into()));
    let shift = shift.or_decline("the operand is not shifted by the bits that are dropped")?;
    let (lhs, rhs, is_exact) = (shift.lhs().id(), shift.rhs().id(), shift.is_exact());
    let unsigned = arith::shrui(rw, lhs, rhs)?.set_is_exact(rw, is_exact)?.result(rw);
    op.set_overflow_flags(rw, arith::Overflow::NONE)?;
    start_from(rw, op, Some(unsigned))
}

/// Rounding what was made without rounding is one cast.
pub(crate) fn round_once(rw: &mut Rewriter<'_>, op: Truncf) -> Rewritten {
    let (outer, wide) = (op.at(rw), op.at(rw).operand(0));
    let conversion = source::<Sitofp>(wide).map(OpRef::from).or_else(|| source::<Uitofp>(wide).map(OpRef::from));
    let is_exact =
        |conversion: &OpRef<'_>| format(wide.ty()).is_some_and(|kind| widths(*conversion).0 <= kind.precision());
    match conversion.filter(|conversion| is_exact(conversion) && outer.roundingmode().is_none()) {
        Some(conversion) => redo(rw, op.into(), conversion.id()),
        None => {
            let original = exactly_extended(wide).filter(|original| width(original.ty()) > widths(*outer).1);
            start_from(rw, op, original.map(ValueRef::id))
        }
    }
}

/// The operands of an op before they were extended, if both were in one way and from one type.
pub(super) fn before_extension(op: OpRef<'_>) -> Rewritten<(Op, [Value; 2])> {
    let both = extended(op.operand(0)).and_then(|lhs| {
        let extension = op.operand(0).defining_op()?;
        let rhs = twin(extension, op.operand(1))?.operand(0);
        (lhs.ty() == rhs.ty()).then(|| (extension.id(), [lhs.id(), rhs.id()]))
    });
    both.or_decline("the sides are not extended alike")
}

/// `extend(x) & extend(y)` is `extend(x & y)`, and likewise for `|` and `^`.
pub(crate) fn extend_afterwards(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let (extension, sides) = before_extension(rw.at(op))?;
    let (name, ty, extension) = (rw.at(op).name().to_vec(), rw.at(sides[0]).ty().id(), rw.at(extension).name().id());
    let narrow = rw.op(name).operands(sides).results([ty]).value();
    rw.rename_op(op, extension);
    rw.set_operands(op, &[narrow]);
    Ok(())
}

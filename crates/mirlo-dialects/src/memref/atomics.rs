//! The rules of atomic updates.

use mirlo_core::registry::Knowledge;
use mirlo_core::{OpRef, Order, ValueRef};
use mirlo_define::effects;
use mirlo_verify::{Context, require};

use super::AtomicRmwRef;
use crate::arith::AtomicRmwKind;
use crate::shared::{Verdict, same_types};

pub(super) fn verify_kind(op: AtomicRmwRef<'_>, _: &mut Context<'_>) -> Verdict {
    use AtomicRmwKind::*;
    let ty = op.value().ty();
    match op.kind() {
        Addf | Mulf | Maximumf | Minimumf => {
            require!(op, ty.as_float().is_some(), "needs a float for this kind of update, but has {ty}");
        }
        // MLIR lets the two `num` kinds have integers too.
        Assign | Maxnumf | Minnumf => {}
        _ => require!(op, ty.as_float().is_none(), "needs an integer for this kind of update, but has {ty}"),
    }
    Ok(())
}

pub(super) fn verify_argument(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let element = op.result(0).ty();
    let fits = op.body().is_some_and(|body| body.arguments().map(ValueRef::ty).eq([element]));
    require!(op, fits, "needs its region to take one argument, of type {element}");
    Ok(())
}

pub(super) fn verify_no_effects(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let inside = op.walk_in(Order::AfterChildren).filter(|&inner| inner != op);
    for inner in inside.filter(|inner| inner.name().knowledge() != Knowledge::Unknown) {
        let is_pure = effects(inner).is_some_and(|effects| effects.is_empty());
        require!(inner, is_pure, "has effects on memory, so it cannot stand in '{}'", op.name());
    }
    Ok(())
}

pub(super) fn verify_yield(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(update) = op.parent() else { return Ok(()) };
    same_types(op, "operand", op.operand_types(), "the element is", update.result_types())
}

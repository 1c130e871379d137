//! The folds of `arith`, each with the name of its op. They expect the constant of a commutative op on the right.

mod casts;
mod choices;
mod floats;
mod integers;

pub(super) use casts::*;
pub(super) use choices::*;
pub(super) use floats::*;
pub(super) use integers::*;
use mirlo_core::{Attr, AttrKind, Builder, Signedness, Type, Value};

use crate::numbers::is_poison;

/// Builds an `arith.constant`, or a `ub.poison`.
pub(crate) fn materialize(builder: &mut Builder<'_>, constant: Attr, ty: Type) -> Option<Value> {
    let value = builder.at(constant);
    let is_signless = builder.at(ty).as_integer().is_none_or(|(_, signedness)| signedness == Signedness::Signless);
    let name = match value.kind() {
        _ if is_poison(value) => "ub.poison",
        AttrKind::String { .. } | AttrKind::Dialect { .. } => return None,
        _ if is_signless && value.ty()? == ty => "arith.constant",
        _ => return None,
    };
    Some(builder.op(name).property("value", constant).results([ty]).value())
}

//! How generated code hands over the functions that a definition names. It is no part of the API.

use mirlo_core::registry::{Dialect, OpDefinition};
use mirlo_core::{Attr, Builder, Ir, Op, Type, Value};

use super::Folded;

pub(super) struct Fold(pub(super) fn(&mut Ir, Op) -> Option<Folded>);

pub(super) struct Constants(pub(super) fn(&mut Builder<'_>, Attr, Type) -> Option<Value>);

/// `fold`
pub fn set_fold(op: &mut OpDefinition, hook: fn(&mut Ir, Op) -> Option<Folded>) {
    op.extensions_mut().insert(Fold(hook));
}

/// `constants`
pub fn set_constants(dialect: &mut Dialect, hook: fn(&mut Builder<'_>, Attr, Type) -> Option<Value>) {
    dialect.extensions_mut().insert(Constants(hook));
}

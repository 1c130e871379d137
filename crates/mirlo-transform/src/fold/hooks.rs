//! How generated code hands over the functions that a definition names. It is no part of the API.

use mirlo_core::registry::{Dialect, OpDefinition};
use mirlo_core::{Attr, Builder, Ir, Op, Type, Value};

use super::Folded;
use crate::rewrite::Canonical;
use crate::{Decline, Pattern, Rewriter};

pub(super) struct Fold(pub(super) fn(&mut Ir, Op) -> Option<Folded>);

pub(super) struct Constants(pub(super) fn(&mut Builder<'_>, Attr, Type) -> Option<Value>);

/// `fold`
pub fn set_fold(op: &mut OpDefinition, hook: fn(&mut Ir, Op) -> Option<Folded>) {
    op.extensions_mut().insert(Fold(hook));
}

/// `canonicalize`
pub fn add_pattern(op: &mut OpDefinition, name: &'static str, hook: fn(&mut Rewriter<'_>, Op) -> Result<(), Decline>) {
    let mut patterns: Canonical = op.extensions().get().cloned().unwrap_or_default();
    patterns.0.push(Pattern::for_all(hook).called(name));
    op.extensions_mut().insert(patterns);
}

/// `constants`
pub fn set_constants(dialect: &mut Dialect, hook: fn(&mut Builder<'_>, Attr, Type) -> Option<Value>) {
    dialect.extensions_mut().insert(Constants(hook));
}

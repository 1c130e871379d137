//! Which hook prints the ops of each name.

use mirlo_core::{OpName, OpRef, SideTable};
use mirlo_define::internal::OpSchema;

use crate::syntax::{self, OpSyntax};

#[derive(Default)]
pub(super) struct Syntaxes<'a>(SideTable<OpName, Option<Syntax<'a>>>);

#[derive(Clone, Copy, Default)]
pub(super) struct Syntax<'a> {
    pub(super) hook: Option<&'a dyn OpSyntax>,
    /// Whether the hook does more than name values.
    pub(super) is_custom: bool,
    /// Whether it is a format that calls no code, and so fits every op and can be a template.
    pub(super) is_plain: bool,
}

impl<'a> Syntaxes<'a> {
    #[inline]
    pub(super) fn of(&mut self, op: OpRef<'a>) -> Syntax<'a> {
        *self.0[op.name().id()].get_or_insert_with(|| find(op))
    }
}

#[cold]
fn find(op: OpRef<'_>) -> Syntax<'_> {
    let Some(hook) = op.definition().and_then(|definition| syntax::of_op(&op.name(), definition)) else {
        return Syntax::default();
    };
    let schema = OpSchema::of(op).filter(|&schema| std::ptr::addr_eq(schema, hook));
    let is_plain = schema.is_some_and(|schema| crate::format::is_plain(schema.declaration()));
    Syntax { hook: Some(hook), is_custom: !hook.is_generic(), is_plain }
}

//! `index`: arithmetic on integers of the target's own width.

mod fold;
mod patterns;

use mirlo_text::syntax::Namer;

use crate::arith::verify_one_index;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// `%idx4`
fn name_constant(namer: &mut Namer<'_>, op: ConstantRef<'_>) {
    namer.name(op.result(), format!("idx{}", op.value()));
}

fn name_truth(namer: &mut Namer<'_>, op: BoolConstantRef<'_>) {
    namer.name(op.result(), if op.value() { "true" } else { "false" });
}

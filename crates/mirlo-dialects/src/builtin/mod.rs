//! `builtin`: the module, and the cast that conversions leave behind.

use mirlo_core::{Ir, Op, OpRef};
use mirlo_transform::fold::Folded;

use crate::shared::sources::twin;

include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

/// A cast to the types that it is given, or back to those that another cast was given, is none.
fn fold_cast(ir: &mut Ir, op: Op) -> Option<Folded> {
    let op = ir.at(op);
    let inputs = |cast: OpRef<'_>| {
        cast.operand_types().eq(op.result_types()).then(|| cast.operands().map(|input| input.id()).collect())
    };
    let first = op.operands().next()?;
    inputs(op).or_else(|| inputs(twin(op, first).filter(|inner| inner.results().eq(op.operands()))?))
}

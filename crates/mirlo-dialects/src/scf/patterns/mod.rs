//! The simplifications of `scf`.

mod branches;
mod carried;
mod execute;
mod loops;

pub(super) use branches::*;
pub(super) use carried::*;
pub(super) use execute::*;
pub(super) use loops::*;
use mirlo_core::{Block, BlockRef, Op, OpRef, RegionRef, Value, ValueRef};
use mirlo_transform::Rewriter;

use crate::shared::patterns::Rewritten;
pub(super) use crate::shared::patterns::drop_empty_else;

/// The op that ends the one block of a region.
fn exit(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    region.entry()?.last_op()
}

/// Whether a value that is used directly in a region of `op` is at hand before `op` too.
fn comes_from_outside(value: ValueRef<'_>, op: OpRef<'_>) -> bool {
    value.block().and_then(BlockRef::parent) != Some(op) && value.defining_op() != Some(op)
}

/// Replaces `op` by what one of its blocks does and yields.
fn run_once(rw: &mut Rewriter<'_>, op: impl Into<Op>, block: Block, arguments: &[Value]) -> Rewritten {
    let yielded = rw.inline(block, arguments)?;
    rw.replace(op.into(), yielded);
    Ok(())
}

//! Sharing the ops of one block among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use mirlo_core::{BlockRef, Op, OpRef};
use rayon::prelude::*;

use crate::Error;
use crate::walker::Walker;

/// With fewer ops than this, starting threads costs more than it saves.
const LEAST_OPS: usize = 50_000;

/// Many small shares even out functions of different sizes.
const SHARES_PER_THREAD: usize = 32;

/// The outermost block that is more than a wrapper around one other, if `root` is large: that of a module's
/// functions, or the body of its only one.
pub(crate) fn block_worth_sharing(root: OpRef<'_>) -> Option<BlockRef<'_>> {
    const WRAPPER_OPS: usize = 64;
    if root.ir().op_count() < LEAST_OPS || root.walk().nth(LEAST_OPS - 1).is_none() {
        return None;
    }
    let mut block = root.body()?;
    while block.ops().nth(WRAPPER_OPS).is_none() {
        let mut bodies = block.ops().filter_map(OpRef::body);
        match (bodies.next(), bodies.next()) {
            (Some(only), None) => block = only,
            (Some(_), Some(_)) => break,
            (None, _) => return None,
        }
    }
    Some(block)
}

/// Verifies the ops of `block`, with the result that one thread would reach: the first error, or else the first use
/// that is not dominated, if there is one.
pub(crate) fn verify_ops(block: BlockRef<'_>) -> Result<Option<Error>, Error> {
    let (ir, threads) = (block.ir(), rayon::current_num_threads());
    let ops: Vec<Op> = block.ops().map(Op::from).collect();
    let shares: Vec<&[Op]> = ops.chunks(ops.len().div_ceil(threads * SHARES_PER_THREAD).max(1)).collect();

    // Each thread keeps one walker, with its caches, for all the shares that it takes. Those are taken in order, so
    // when a thread stops at an error, all the shares before that one are in other hands.
    let taken = AtomicUsize::new(0);
    let work = |_| {
        let (mut walker, mut verdicts) = (Walker::within(ir, Some(block)), Vec::new());
        while !matches!(verdicts.last(), Some((_, Err(_)))) {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(share) = shares.get(index) else { break };
            let verdict = share.iter().try_for_each(|&op| walker.verify(ir.at(op)));
            verdicts.push((index, verdict.map(|()| walker.take_undominated())));
        }
        verdicts
    };
    let mut verdicts: Vec<_> = (0..threads).into_par_iter().flat_map_iter(work).collect();
    verdicts.sort_by_key(|&(index, _)| index);
    verdicts.into_iter().try_fold(None, |first, (_, verdict)| Ok(first.or(verdict?)))
}

//! The pass `inline`.
//!
//! A function that is called from several places is finished first, and then copied. One that only a single call needs
//! is moved there as it is, and its own calls are inlined afterwards. So a long chain moves each op once.

mod graph;
mod hooks;
mod splice;

pub use hooks::Inlining;
use mirlo_core::{Ir, Mapping, Op, limits};

use self::graph::Function;
use self::splice::Needs;
use crate::{Failure, Pipeline};

pub(super) const ROUNDS: usize = 4;

/// Replaces calls inside `root` by the bodies of their callees, and erases the functions that are then unused and not
/// public. `simplify` runs on each function before, and on each that has changed after.
///
/// A call is an op with the trait [`Call`](mirlo_core::registry::Trait::Call). It stays if it or its callee has the
/// property `no_inline`, if the callee is recursive or holds an unknown op, or if a dialect [objects](Inlining).
///
/// # Errors
/// If `root` is not a symbol table, if the copies would pass the [limit](limits::inlined_ops), or if `simplify` fails.
pub fn inline(ir: &mut Ir, root: Op, simplify: &Pipeline) -> Result<(), Failure> {
    in_rounds(ir, root, simplify, ROUNDS)
}

/// Simplifying can reveal calls, so there may be more to do after a round.
pub(super) fn in_rounds(ir: &mut Ir, root: Op, simplify: &Pipeline, rounds: usize) -> Result<(), Failure> {
    if !simplify.is_empty() {
        graph::functions(ir.at(root))?.iter().try_for_each(|function| simplify_if_live(ir, function.op, simplify))?;
    }
    let (mut functions, mut allowance) = (graph::functions(ir.at(root))?, limits::inlined_ops(ir.op_count()));
    for _ in 0..rounds {
        let order = graph::bottom_up(&mut functions);
        let mut round = Round::new(functions);
        allowance = allowance.checked_sub(round.copies(&order)).ok_or_else(|| {
            Failure::of(
                ir.at(root),
                format_args!("has calls whose inlining would pass the limit of {allowance} new ops"),
            )
        })?;
        let mut has_inlined = false;
        for function in order {
            if !round.moves[function] && round.finish(ir, function)? {
                has_inlined = true;
                simplify_if_live(ir, round.functions[function].op, simplify)?;
            }
        }
        functions = graph::functions(ir.at(root))?;
        if !has_inlined || simplify.is_empty() {
            break;
        }
    }
    for function in functions.iter().filter(|function| function.is_discardable && function.uses == 0) {
        if ir.is_live(function.op) {
            ir.erase_op(function.op)?;
        }
    }
    Ok(())
}

/// A function in a module inside another function goes when that one is simplified or erased.
fn simplify_if_live(ir: &mut Ir, function: Op, simplify: &Pipeline) -> Result<(), Failure> {
    if ir.is_live(function) { simplify.run_within_pass(ir, function) } else { Ok(()) }
}

struct Round {
    functions: Vec<Function>,
    /// For each function, whether one call is all that needs it.
    moves: Vec<bool>,
    needs: Vec<Option<Needs>>,
}

impl Round {
    fn new(functions: Vec<Function>) -> Self {
        let mut moves = vec![false; functions.len()];
        for &(_, callee) in functions.iter().flat_map(|function| &function.calls) {
            moves[callee] = functions[callee].is_discardable && functions[callee].uses == 1;
        }
        Self { needs: functions.iter().map(|_| None).collect(), functions, moves }
    }

    /// How many ops are copied at most.
    fn copies(&self, order: &[usize]) -> usize {
        let (mut sizes, mut copies) = (Vec::from_iter(self.functions.iter().map(|function| function.size)), 0usize);
        for &caller in order {
            for &(_, callee) in &self.functions[caller].calls {
                sizes[caller] = sizes[caller].saturating_add(sizes[callee]);
                copies = copies.saturating_add(if self.moves[callee] { 0 } else { sizes[callee] });
            }
        }
        copies
    }

    /// Inlines the calls in a function, and tells whether there were any.
    fn finish(&mut self, ir: &mut Ir, function: usize) -> Result<bool, Failure> {
        let (mut calls, revision) = (std::mem::take(&mut self.functions[function].calls), ir.revision());
        // From the last to the first, so that splitting a block moves only the ops up to the next call.
        while let Some((call, index)) = calls.pop() {
            let (callee, moves) = (self.functions[index].op, self.moves[index]);
            if moves {
                calls.append(&mut self.functions[index].calls);
            }
            if !ir.is_live(call) {
                continue;
            }
            let needs = self.needs[index].get_or_insert_with(|| Needs::of(ir.at(callee)));
            if !needs.are_met(ir.at(call), ir.at(callee)) {
                continue;
            }
            let body = ir.at(callee).region(0).id();
            if moves {
                needs.splice(ir, call, body)?;
                ir.erase_op(callee)?;
            } else {
                let copy = ir.clone_region(body, &mut Mapping::default());
                needs.splice(ir, call, copy)?;
                ir.clear_region(copy)?;
            }
        }
        Ok(ir.revision() != revision)
    }
}

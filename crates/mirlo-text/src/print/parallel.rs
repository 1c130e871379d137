//! Printing the ops of a large block on several threads.
//!
//! Names and aliases are settled beforehand, so any run of ops can be printed by itself. While the other threads print
//! one batch of runs, this one writes the batch before it and cuts the next. That keeps memory flat.

use std::sync::Mutex;

use mirlo_core::OpRef;

use super::Printer;
use super::printer::{Cache, Target};

/// How many ops, nested ones included, are worth a thread's while.
const RUN: usize = 2048;

/// Several runs for each thread even out their sizes.
const RUNS_PER_THREAD: usize = 4;

/// Sharing takes more stack for each level of regions, so it is only for the outer ones.
const DEEPEST_INDENT: usize = 32;

struct Run<'a> {
    ops: Vec<OpRef<'a>>,
    text: Vec<u8>,
}

/// The runs that are printed at one time.
#[derive(Default)]
struct Batch<'a> {
    runs: Vec<Run<'a>>,
    /// An op after them whose own blocks are large enough to be shared out.
    large: Option<OpRef<'a>>,
}

impl<'a> Batch<'a> {
    fn cut(ops: &mut impl Iterator<Item = OpRef<'a>>) -> Self {
        let (mut batch, mut weight) = (Self::default(), RUN);
        for op in ops {
            let size = op.walk().take(4 * RUN).count();
            if size == 4 * RUN {
                return Self { large: Some(op), ..batch };
            }
            match batch.runs.last_mut() {
                Some(run) if weight < RUN => run.ops.push(op),
                _ => {
                    weight = 0;
                    batch.runs.push(Run { ops: vec![op], text: Vec::new() });
                }
            }
            weight += size;
            if weight >= RUN && batch.runs.len() == RUNS_PER_THREAD * rayon::current_num_threads() {
                break;
            }
        }
        batch
    }
}

impl<'a> Printer<'a> {
    pub(super) fn can_share_work(&self) -> bool {
        self.options.parallel
            && self.indent < DEEPEST_INDENT
            && matches!(self.target, Target::Stream(..))
            && self.plan.is_some_and(|plan| !plan.survey.sizes.needs_one_pass)
    }

    pub(super) fn lines_in_parallel(&mut self, ops: impl Iterator<Item = OpRef<'a>>) {
        let (ops, mut done) = (&mut ops.fuse(), Vec::new());
        let mut caches: Vec<Cache<'a>> = (1..rayon::current_num_threads()).map(|_| Cache::default()).collect();
        let mut batch = Batch::cut(ops);
        while (!batch.runs.is_empty() || batch.large.is_some()) && !self.has_failed() {
            let next = self.print_runs(&mut batch.runs, &mut caches, |printer| {
                printer.write_runs(&mut done);
                Batch::cut(ops)
            });
            done = batch.runs;
            if let Some(op) = batch.large {
                self.write_runs(&mut done);
                self.line(op);
            }
            batch = next;
        }
        self.write_runs(&mut done);
    }

    /// Has a thread for each of `caches` print `runs`. This one does something else `first`, and then joins in.
    fn print_runs<T>(
        &mut self,
        runs: &mut [Run<'a>],
        caches: &mut [Cache<'a>],
        first: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Self { ir, options, plan, indent, default_dialect, .. } = *self;
        let helpers = runs.len().saturating_sub(1);
        let queue = Mutex::new(runs.iter_mut());
        let take = || queue.lock().ok()?.next();
        let work = |cache: &mut Cache<'a>| {
            let mut printer = Printer::new(ir, options, plan, Target::Memory);
            (printer.indent, printer.default_dialect, printer.cache) = (indent, default_dialect, std::mem::take(cache));
            while let Some(run) = take() {
                run.ops.iter().for_each(|&op| printer.line(op));
                let room = Vec::with_capacity(printer.out.len());
                run.text = std::mem::replace(&mut printer.out, room);
            }
            *cache = printer.cache;
        };
        rayon::in_place_scope(|scope| {
            caches.iter_mut().take(helpers).for_each(|cache| scope.spawn(|_| work(cache)));
            let outcome = first(self);
            work(&mut self.cache);
            outcome
        })
    }

    fn write_runs(&mut self, runs: &mut Vec<Run<'a>>) {
        for run in runs.drain(..) {
            self.text(run.text).flush_if_full();
        }
    }
}

//! Printing the ops of a large block on several threads.
//!
//! Names and aliases are settled beforehand, so any run of ops can be printed by itself. The runs are written in
//! order, a few at a time, which keeps memory flat.

use mirlo_core::OpRef;
use rayon::prelude::*;

use super::Printer;
use super::printer::{Cache, Target};

/// How many ops, nested ones included, are worth a thread's while.
const RUN: usize = 4096;

/// What one thread prints, and keeps from one run to the next.
#[derive(Default)]
struct Worker<'a> {
    ops: Vec<OpRef<'a>>,
    weight: usize,
    out: Vec<u8>,
    cache: Cache,
}

impl<'a> Printer<'a> {
    pub(super) fn can_share_work(&self) -> bool {
        self.options.parallel
            && matches!(self.target, Target::Stream(..))
            && self.plan.is_some_and(|plan| !plan.survey.sizes.needs_one_pass)
    }

    pub(super) fn lines_in_parallel(&mut self, ops: impl Iterator<Item = OpRef<'a>>) {
        let mut workers: Vec<Worker<'a>> = Vec::new();
        workers.resize_with(rayon::current_num_threads(), Worker::default);
        let mut filling = 0;
        for op in ops {
            let weight = op.walk().take(2 * RUN).count();
            if weight == 2 * RUN {
                // Its own blocks are large enough to be shared out.
                self.print_runs(&mut workers);
                filling = 0;
                self.line(op);
                continue;
            }
            workers[filling].ops.push(op);
            workers[filling].weight += weight;
            filling += usize::from(workers[filling].weight >= RUN);
            if filling == workers.len() {
                self.print_runs(&mut workers);
                filling = 0;
            }
        }
        self.print_runs(&mut workers);
    }

    fn print_runs(&mut self, workers: &mut [Worker<'a>]) {
        let Self { ir, options, plan, indent, default_dialect, .. } = *self;
        let print = |worker: &mut Worker<'a>| {
            let mut printer = Printer::new(ir, options, plan, Target::Memory);
            (printer.indent, printer.default_dialect) = (indent, default_dialect);
            (printer.out, printer.cache) = (std::mem::take(&mut worker.out), std::mem::take(&mut worker.cache));
            worker.ops.drain(..).for_each(|op| printer.line(op));
            (worker.out, worker.cache, worker.weight) = (printer.out, printer.cache, 0);
        };
        match workers {
            _ if self.has_failed() => workers.fill_with(Worker::default),
            [first, second, ..] if second.ops.is_empty() => print(first),
            _ => workers.par_iter_mut().for_each(print),
        }
        for worker in workers {
            self.text(&worker.out).flush_if_full();
            worker.out.clear();
        }
    }
}

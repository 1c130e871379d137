//! Showing on standard error what the passes do, and how long all takes.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::Args;
use mirlo::OpRef;
use mirlo::text::PrintOptions;
use mirlo::transform::{Pass, Progress};

const HEADING: &str = "Watching the passes, on standard error";

// This is no doc comment, which would become the summary of the subcommand.
#[derive(Args)]
pub(super) struct Watching {
    /// Print the IR before each pass
    #[arg(long, help_heading = HEADING)]
    mlir_print_ir_before_all: bool,
    /// Print the IR after each pass
    #[arg(long, help_heading = HEADING)]
    mlir_print_ir_after_all: bool,
    /// Print the IR before the passes with these names
    #[arg(long, help_heading = HEADING, value_name = "PASSES", value_delimiter = ',')]
    mlir_print_ir_before: Vec<String>,
    /// Print the IR after the passes with these names
    #[arg(long, help_heading = HEADING, value_name = "PASSES", value_delimiter = ',')]
    mlir_print_ir_after: Vec<String>,
    /// Report the time that reading, each pass, verifying and writing take
    #[arg(long, help_heading = HEADING)]
    pub(super) mlir_timing: bool,
}

impl Watching {
    pub(super) fn prints_ir(&self) -> bool {
        self.mlir_print_ir_before_all || self.mlir_print_ir_after_all || self.named_passes().next().is_some()
    }

    pub(super) fn named_passes(&self) -> impl Iterator<Item = &String> {
        self.mlir_print_ir_before.iter().chain(&self.mlir_print_ir_after)
    }
}

pub(super) struct Watcher<'a> {
    flags: &'a Watching,
    printing: PrintOptions,
    lap_start: Instant,
    /// In the order of their first mention.
    laps: Vec<(&'static str, Duration)>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(flags: &'a Watching, printing: PrintOptions) -> Self {
        Self { flags, printing, lap_start: Instant::now(), laps: Vec::new() }
    }

    pub(super) fn see(&mut self, progress: Progress<'_>) {
        let flags = self.flags;
        let is_among = |names: &[String], pass: &Pass| names.iter().any(|name| name == pass.name());
        match progress {
            Progress::Before(pass, op)
                if flags.mlir_print_ir_before_all || is_among(&flags.mlir_print_ir_before, pass) =>
            {
                self.dump("Before", pass, op);
            }
            Progress::After(pass, op) => {
                self.lap(pass.name());
                if flags.mlir_print_ir_after_all || is_among(&flags.mlir_print_ir_after, pass) {
                    self.dump("After", pass, op);
                }
            }
            Progress::Verified(_) => self.lap("Verifier"),
            _ => {}
        }
    }

    /// Counts the time since the last lap under `name`.
    pub(super) fn lap(&mut self, name: &'static str) {
        let time = std::mem::replace(&mut self.lap_start, Instant::now()).elapsed();
        match self.laps.iter_mut().find(|(known, _)| *known == name) {
            Some((_, sum)) => *sum += time,
            None => self.laps.push((name, time)),
        }
    }

    fn dump(&mut self, when: &str, pass: &Pass, op: OpRef<'_>) {
        // An op inside the module is printed to stand alone, with no aliases.
        let options =
            if op.parent().is_some() { self.printing.clone().local_scope(true) } else { self.printing.clone() };
        let text = mirlo::text::to_text(op, &options).unwrap_or_else(|error| format!("// {error}").into_bytes());
        let header = format!("// -----// IR Dump {when} {} //----- //\n", pass.name());
        tell(&[header.as_bytes(), text.trim_ascii_end(), b"\n\n"].concat());
        self.lap("IR dumps");
    }

    pub(super) fn report(&self) {
        if !self.flags.mlir_timing {
            return;
        }
        let total: Duration = self.laps.iter().map(|(_, time)| *time).sum();
        let rows = self.laps.iter().copied().chain([("Total", total)]).map(|(name, time)| {
            format!("{:10.4} ({:5.1}%)  {name}\n", time.as_secs_f64(), 100.0 * time.div_duration_f64(total))
        });
        tell(format!("  ----Wall Time----  ----Name----\n{}", rows.collect::<String>()).as_bytes());
    }
}

/// The output is what matters, so it is no failure if nobody listens here.
fn tell(text: &[u8]) {
    _ = io::stderr().write_all(text);
}

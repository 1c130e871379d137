//! `mirlo diff`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use mirlo::diff::{DiffOptions, Hunk, LineKind};
use mirlo::{Error, Escaped};

use crate::flags::Dialects;
use crate::progress::Progress;
use crate::{help, streams, style};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("See what a pass did", "diff model.jaxexport optimized.jaxexport"),
    ("Check that a conversion lost nothing", "diff --locations shader.mlir shader.mlirbc"),
    ("Ask only whether two files hold the same program", "diff -q old.spv new.spv"),
], "The exit status is 0 if the programs are equal, 1 if they differ, and 2 for trouble."))]
pub(crate) struct Diff {
    /// The first input, whose format is told by content; `-` is standard input
    old: PathBuf,
    /// The second, which may be in another format
    new: PathBuf,
    /// Compare locations too
    #[arg(long)]
    locations: bool,
    /// How many unchanged lines to show around a change
    #[arg(short = 'U', long, value_name = "LINES", default_value_t = 3)]
    context: usize,
    /// Changes nothing, since the output is always unified
    #[arg(short = 'u', long = "unified")]
    _unified: bool,
    /// Say only whether they differ
    #[arg(short = 'q', long)]
    brief: bool,
    #[command(flatten)]
    dialects: Dialects,
}

impl Diff {
    pub(crate) fn run(&self) -> ExitCode {
        const TROUBLE: u8 = 2;
        match self.compare() {
            Ok(differ) => u8::from(differ).into(),
            Err(error) => {
                crate::report(&error);
                TROUBLE.into()
            }
        }
    }

    /// Tells whether they differ.
    fn compare(&self) -> Result<bool, Error> {
        if self.old == Path::new("-") && self.new == self.old {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "only one input can be standard input").into());
        }
        let registry = self.dialects.registry()?;
        let (old, new) = (streams::open(&self.old, registry.clone())?, streams::open(&self.new, registry)?);
        let options = DiffOptions::new().locations(self.locations).context(self.context);
        let diff = Progress::during("comparing", || old.diff(&new, &options))?;
        let [old, new] = [&self.old, &self.new].map(|path| Escaped(streams::name(path).as_os_str().as_encoded_bytes()));
        match diff.hunks() {
            [] => return Ok(false),
            _ if self.brief => streams::print(&format!("{old} and {new} differ\n"))?,
            hunks => {
                let names = [format!("--- {old}"), format!("+++ {new}")].map(|name| style::paint(style::HEADING, name));
                streams::print_styled(&format!("{}\n{}\n", names[0], names[1]))?;
                hunks.iter().try_for_each(|hunk| streams::print_styled(&painted(hunk)))?;
            }
        }
        Ok(true)
    }
}

fn painted(hunk: &Hunk) -> String {
    let lines = hunk.lines.iter().map(|line| match line.kind {
        LineKind::Context => line.to_string(),
        LineKind::Removed => style::paint(style::REMOVED, line),
        LineKind::Added => style::paint(style::ADDED, line),
        _ => style::paint(style::CHANGED, line),
    });
    let heading = style::paint(style::PLACE, format_args!("@@ {} @@", hunk.place));
    [heading].into_iter().chain(lines).map(|line| line + "\n").collect()
}

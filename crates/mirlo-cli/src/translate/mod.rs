//! `mirlo translate`. Each format has a module with its flags, of which those that name a translation are in a group.

mod spirv;
mod stablehlo;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgGroup, Args};
use mirlo::{Blob, Error, Module, OpenOptions};

use crate::flags::{Printing, with_optional_value};
use crate::help;
use crate::progress::Progress;
use crate::streams::{self, Output};

/// The group of flags of which exactly one must be given.
const TRANSLATION: &str = "translation";

#[derive(Args)]
#[command(mut_args = with_value_unless_translation, next_line_help = true)]
#[command(group = ArgGroup::new(TRANSLATION).required(true))]
#[command(after_help = help::examples(&[
    ("Read a shader as text", "translate --deserialize-spirv shader.spv -o shader.mlir"),
    ("Write it back", "translate --serialize-spirv shader.mlir -o shader.spv"),
    ("Write a model for an older StableHLO", "translate --serialize --target=1.0.0 model.jaxexport -o old.mlirbc"),
], "One dash works as well as two, and a switch may be given a value: --strip-debuginfo=false."))]
pub(crate) struct Translate {
    /// The input, whose format is told by content; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// Where to write; a file is replaced only by a complete result
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Accepted, and changes nothing: unknown dialects are always allowed
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Use one thread
    #[arg(long)]
    mlir_disable_threading: bool,

    #[command(flatten)]
    spirv: spirv::Spirv,
    #[command(flatten)]
    stablehlo: stablehlo::StableHlo,
    #[command(flatten)]
    printing: Printing,
}

/// `--deserialize=false` would count as a choice, and translate nothing.
fn with_value_unless_translation(flag: Arg) -> Arg {
    if flag.get_id().as_str().contains("serialize") { flag } else { with_optional_value(flag) }
}

/// What a translation works with.
struct Job<'a> {
    name: &'a Path,
    input: Blob,
    options: OpenOptions,
    printing: &'a Printing,
    output: Output,
}

impl Translate {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let output = Output::create(&self.output)?;
        let (input, options) = streams::read(&self.input)?;
        let options = options.parallel(!self.mlir_disable_threading);
        let mut job = Job { name: streams::name(&self.input), input, options, printing: &self.printing, output };
        // Each does nothing unless one of its translations was asked for.
        self.spirv.run(&mut job)?;
        self.stablehlo.run(&mut job)?;
        job.output.finish().map(|()| ExitCode::SUCCESS)
    }
}

impl Job<'_> {
    fn open(&self) -> Result<Module, Error> {
        Progress::during("reading", || self.options.read(self.input.clone()))
    }

    fn print(&mut self, module: Module) -> Result<(), Error> {
        self.output.write(|stream| module.write_text(&self.printing.options(), stream))?;
        // Freeing a large module takes a while, and the process is about to end.
        std::mem::forget(module);
        Ok(())
    }
}

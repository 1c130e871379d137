//! `mirlo embed`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::Error;
use mirlo::weights::Weights;

use crate::flags::Dialects;
use crate::help;
use crate::progress::Progress;
use crate::streams::{self, Output};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("Take a model apart", "extract model.mlirbc --weights -o weights.safetensors --skeleton small.mlirbc"),
    ("Put it together again, with those weights or others", "embed small.mlirbc --weights weights.safetensors -o new.mlirbc"),
], "The module is written in the format of the skeleton."))]
pub(crate) struct Embed {
    /// The module without its weights, whose format is told by content; `-` is standard input
    skeleton: PathBuf,
    /// The safetensors file that has a tensor of the right type and shape for each reference
    #[arg(long, value_name = "FILE")]
    weights: PathBuf,
    /// The file to write; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    dialects: Dialects,
}

impl Embed {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let mut output = Output::create_sparing(&self.output, self.dialects.definitions.iter().chain([&self.weights]))?;
        let mut module = streams::open(&self.skeleton, self.dialects.registry()?)?;
        let weights = Weights::read(streams::read(&self.weights)?.0);
        let weights = weights.map_err(|error| error.in_file(streams::name(&self.weights)))?;
        Progress::during("placing the weights", || module.embed_weights(&weights))?;
        output.write_module(&module)?;
        output.finish().map(|()| ExitCode::SUCCESS)
    }
}

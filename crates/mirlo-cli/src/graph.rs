//! `mirlo graph`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::Error;
use mirlo::graph::{GraphOptions, View};

use crate::flags::Dialects;
use crate::help;
use crate::streams::{self, Output};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("Draw the data flow of a model, with Graphviz", "graph model.jaxexport | dot -Tsvg -o model.svg"),
    ("Draw the control flow of one function of a shader", "graph shader.spv --function shade --blocks -o shade.dot"),
], ""))]
pub(crate) struct Graph {
    /// The input, whose format is told by content; `-` is standard input
    file: PathBuf,
    /// The function to draw, as NAME or MODULE::NAME; by default `main`, or else the only entry point or public one
    #[arg(long, value_name = "NAME")]
    function: Option<OsString>,
    /// Draw blocks and branches in place of the data flow
    #[arg(long)]
    blocks: bool,
    /// Where the DOT goes
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    dialects: Dialects,
}

impl Graph {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let mut options = GraphOptions::new().view(if self.blocks { View::Blocks } else { View::DataFlow });
        if let Some(name) = &self.function {
            options = options.function(name.as_encoded_bytes());
        }
        let (module, mut output) = (
            streams::open(&self.file, self.dialects.registry()?)?,
            Output::create_sparing(&self.output, self.dialects.definitions.iter().chain([&self.file]))?,
        );
        output.write(|out| module.write_graph(&options, out))?;
        output.finish().map(|()| ExitCode::SUCCESS)
    }
}

//! `mirlo extract`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::{Error, OutputFile, kernels};

use crate::{help, streams};

#[derive(Args)]
#[command(after_help = help::examples(&[("Write each TPU kernel to a folder", "extract model.jaxexport --kernels -o kernels")], ""))]
pub(crate) struct Extract {
    /// The input, whose format is told by content; `-` is standard input
    file: PathBuf,
    /// Write the module of each TPU kernel, as INDEX-NAME.mlirbc
    #[arg(long, required = true)]
    kernels: bool,
    /// The folder to write to, which is made if it is missing
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

impl Extract {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let (input, options) = streams::read(&self.file)?;
        let kernels =
            kernels::find(&*options.read(input)?).map_err(|error| error.in_file(streams::name(&self.file)))?;
        fs::create_dir_all(&self.output).map_err(|error| Error::writing(&self.output, error))?;
        for kernel in kernels {
            let path = self.output.join(&kernel.file_name);
            let mut file = OutputFile::create(&path)?;
            kernel.bytes.write_to(&mut file).map_err(|error| Error::writing(&path, error))?;
            file.commit()?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

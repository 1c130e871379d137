//! `mirlo extract`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use clap::{ArgGroup, Args};
use mirlo::weights::ExtractOptions;
use mirlo::{Error, Module, OutputFile, kernels};

use crate::flags::Dialects;
use crate::help;
use crate::progress::Progress;
use crate::streams::{self, Output};

#[derive(Args)]
#[command(group = ArgGroup::new("part").required(true).multiple(true))]
#[command(after_help = help::examples(&[
    ("Write the weights as safetensors", "extract model.mlirbc --weights -o weights.safetensors"),
    ("Also write the model without them", "extract model.mlirbc --weights -o weights.safetensors --skeleton small.mlirbc"),
    ("Read one function of a large file", "extract model.mlirbc --function attention | mirlo opt"),
    ("Write each TPU kernel to a folder", "extract model.jaxexport --kernels -o kernels"),
], "A module is written in the format of the input. With --function, the other flags apply to that function alone."))]
pub(crate) struct Extract {
    /// The input, whose format is told by content; `-` is standard input
    file: PathBuf,
    /// Write the large constants and the resources, as safetensors
    #[arg(long, group = "part", requires = "output")]
    weights: bool,
    /// Also write the module with references in place of the weights, for `embed`
    #[arg(long, value_name = "FILE", requires = "weights", conflicts_with = "kernels")]
    skeleton: Option<PathBuf>,
    /// The size from which a constant is a weight
    #[arg(long, value_name = "COUNT", requires = "weights", default_value_t = ExtractOptions::MIN_BYTES)]
    #[arg(conflicts_with = "kernels")]
    min_bytes: u64,
    /// Write one function with all that it refers to; NAME may be a path, such as kernels::blur
    #[arg(long, value_name = "NAME", group = "part")]
    function: Option<OsString>,
    /// Write the module of each TPU kernel, as INDEX-NAME.mlirbc
    #[arg(long, group = "part", requires = "output", conflicts_with = "weights")]
    kernels: bool,
    /// The file to write, where `-` is standard output; for kernels the folder, which is made if it is missing
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    dialects: Dialects,
}

impl Extract {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let path = self.output.as_deref().unwrap_or("-".as_ref());
        if self.weights {
            self.write_weights(path)?;
        } else if self.kernels {
            self.write_kernels(path)?;
        } else {
            let mut output = Output::create_sparing(path, &self.dialects.definitions)?;
            output.write_module(&self.open()?)?;
            output.finish()?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn open(&self) -> Result<Module, Error> {
        /// The weights of a smaller text may as well be in memory.
        const WORTH_SPILLING: usize = 16 << 20;
        let (input, options) = streams::read(&self.file)?;
        let options = options.registry(self.dialects.registry()?);
        let options = if input.len() >= WORTH_SPILLING { options.spill_to(env::temp_dir()) } else { options };
        Progress::during("reading", || match &self.function {
            Some(name) => options.read_function(input, name.as_encoded_bytes()),
            None => options.read(input),
        })
    }

    /// Neither file takes its place before both are written.
    fn write_weights(&self, path: &Path) -> Result<(), Error> {
        let mut output = Output::create_sparing(path, self.dialects.definitions.iter().chain([&self.file]))?;
        output.refuse_terminal("safetensors")?;
        let mut skeleton = self.skeleton.as_deref().map(|other| output.create_beside(other)).transpose()?;
        let (mut module, options) = (self.open()?, ExtractOptions::new().min_bytes(self.min_bytes));
        let weights = Progress::during("finding the weights", || module.extract_weights(&options))?;
        skeleton.iter_mut().try_for_each(|skeleton| skeleton.write_module(&module))?;
        output.write_sized(Some(weights.size()), |stream| weights.write(stream))?;
        [output].into_iter().chain(skeleton).try_for_each(Output::finish)?;
        module.warnings().iter().filter(|it| it.kind() != mirlo::WarningKind::Undecoded).for_each(crate::warn);
        Ok(())
    }

    fn write_kernels(&self, folder: &Path) -> Result<(), Error> {
        if folder == "-" {
            let advice = "kernels are not written to standard output: name a folder with -o";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, advice).into());
        }
        let kernels = kernels::find(&*self.open()?).map_err(|error| error.in_file(streams::name(&self.file)))?;
        fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error))?;
        kernels.into_iter().try_for_each(|kernel| {
            let path = folder.join(&kernel.file_name);
            let mut file = OutputFile::create(&path)?;
            kernel.bytes.write_to(&mut file).map_err(|error| Error::writing(&path, error))?;
            file.commit()
        })
    }
}

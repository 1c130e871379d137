//! `mirlo retarget`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, Args};
use mirlo::artifact::Version;
use mirlo::retarget::Target;
use mirlo::{Error, Format, WarningKind};

use crate::flags::Dialects;
use crate::help;
use crate::streams::{self, Output};

#[derive(Args)]
#[command(group = ArgGroup::new("target").required(true).multiple(true))]
#[command(after_help = help::examples(&[
    ("Make bytecode of another release readable by MLIR 22", "retarget old.mlirbc --mlir 22 -o new.mlirbc"),
    ("Make a model readable by an older runtime", "retarget model.jaxexport --stablehlo 1.12.0 --mosaic 9 -o old.jaxexport"),
], "What cannot be said in the target is refused, and nothing is written."))]
pub(crate) struct Retarget {
    /// The input, whose format is told by content; `-` is standard input
    file: PathBuf,
    /// Where to write; a file is replaced only by a complete result
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The release of MLIR that is to read plain bytecode: 16, 17, or 19 to 24
    #[arg(long, value_name = "RELEASE", group = "target", conflicts_with = "stablehlo")]
    mlir: Option<u32>,
    /// The oldest StableHLO that is to read an artifact or a jax.export file; `current` is the newest that mirlo knows
    #[arg(long, value_name = "VERSION", group = "target", value_parser = version)]
    stablehlo: Option<Version>,
    /// The version of Mosaic that the TPU kernels are to have
    #[arg(long, value_name = "VERSION", group = "target")]
    mosaic: Option<u32>,
    /// Remove locations first; StableHLO before 1.8.0 cannot hold the ranges that JAX records
    #[arg(long)]
    strip_debuginfo: bool,
    #[command(flatten)]
    dialects: Dialects,
}

fn version(text: &str) -> Result<Version, mirlo::artifact::Error> {
    if text == "current" { Ok(Version::NEWEST) } else { text.parse() }
}

impl Retarget {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let target = self.mlir.into_iter().fold(Target::new(), Target::mlir);
        let target = self.stablehlo.into_iter().fold(target, Target::stablehlo);
        let target = self.mosaic.into_iter().fold(target, Target::mosaic);
        let (mut output, mut module) = (
            Output::create_sparing(&self.output, &self.dialects.definitions)?,
            streams::open(&self.file, self.dialects.registry()?)?,
        );
        if self.mlir.is_some() || *module.format() != Format::Text {
            output.refuse_terminal("a binary format")?;
        }
        if self.strip_debuginfo {
            module.run("strip-debuginfo")?;
            module.warnings().iter().filter(|it| it.kind() == WarningKind::NamesRemain).for_each(crate::warn);
        }
        output.write(|stream| module.retarget(&target, stream))?;
        output.finish().map(|()| ExitCode::SUCCESS)
    }
}

//! The translations of stablehlo-translate.

use clap::Args;
use mirlo::artifact::{Version, WriteOptions};
use mirlo::{Error, Module};

use super::{Job, TRANSLATION};

#[derive(Args)]
#[command(next_help_heading = "StableHLO")]
pub(super) struct StableHlo {
    /// Print a portable artifact, or the function of a jax.export file, as StableHLO
    #[arg(long, group = TRANSLATION)]
    deserialize: bool,
    /// Write a portable artifact
    #[arg(long, group = TRANSLATION, requires = "target")]
    serialize: bool,
    /// The oldest StableHLO that is to read the artifact, such as 1.15.0; `current` is the newest that mirlo knows
    #[arg(long, value_name = "VERSION")]
    target: Option<String>,
    /// Write what is not StableHLO, such as Shardy's ops, as it is
    #[arg(long)]
    allow_other_dialects: bool,
    /// Make all locations unknown first
    #[arg(long)]
    strip_debuginfo: bool,
    /// Begin the text with a comment that has the version of the artifact
    #[arg(long)]
    print_stablehlo_version: bool,
}

impl StableHlo {
    pub(super) fn run(&self, job: &mut Job<'_>) -> Result<(), Error> {
        if self.deserialize {
            let module = self.open(job)?;
            if self.print_stablehlo_version {
                job.output.write_str(&match module.format().artifact_header().and_then(|header| header.version()) {
                    Some(version) => format!("// Reading portable artifact with StableHLO version: {version}\n"),
                    None => "// The input names no version of StableHLO\n".to_owned(),
                })?;
            }
            job.print(module)?;
        } else if let Some(target) = self.target.as_ref().filter(|_| self.serialize) {
            let target = if target == "current" { Version::NEWEST } else { target.parse()? };
            let options = WriteOptions::new(target).allow_other_dialects(self.allow_other_dialects);
            job.output.refuse_terminal("an artifact")?;
            let module = self.open(job)?;
            job.output.write(|stream| module.write_artifact(&options, stream))?;
        }
        Ok(())
    }

    fn open(&self, job: &Job<'_>) -> Result<Module, Error> {
        let mut module = job.open()?;
        if self.strip_debuginfo {
            module.run("strip-debuginfo")?;
        }
        Ok(module)
    }
}

//! The translations of mlir-translate to and from SPIR-V.

use clap::Args;
use mirlo::spirv::Binary;
use mirlo::{Error, Module};

use super::{Job, TRANSLATION};

#[derive(Args)]
#[command(next_help_heading = "SPIR-V")]
pub(super) struct Spirv {
    /// Print a SPIR-V binary as a spirv.module, with nothing lost
    #[arg(long, group = TRANSLATION)]
    deserialize_spirv: bool,
    /// Write a spirv.module, in either form, as a SPIR-V binary
    #[arg(long, group = TRANSLATION)]
    serialize_spirv: bool,
    /// Build structured selections and loops and drop debug information, so that mlir-translate accepts the text
    #[arg(long)]
    spirv_upstream_form: bool,
    /// Accepted, and changes nothing: the spirv.module may be inside a builtin.module or not
    #[arg(long)]
    no_implicit_module: bool,
}

impl Spirv {
    pub(super) fn run(&self, job: &mut Job<'_>) -> Result<(), Error> {
        if self.deserialize_spirv {
            let binary = Binary::from_bytes(&job.input).map_err(|error| Error::from(error).in_file(job.name))?;
            let module = self.in_form(job.options.read_spirv(&binary)?)?;
            job.print(module)?;
        } else if self.serialize_spirv {
            job.output.refuse_terminal("SPIR-V")?;
            let module = self.in_form(job.open()?)?;
            job.output.write(|stream| module.write_spirv(stream))?;
        }
        Ok(())
    }

    fn in_form(&self, mut module: Module) -> Result<Module, Error> {
        if self.spirv_upstream_form {
            module.run("spirv-upstream-form")?;
        }
        Ok(module)
    }
}

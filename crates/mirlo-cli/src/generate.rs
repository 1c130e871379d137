//! `mirlo generate`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{fs, io};

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args};
use mirlo::bytecode::{VERSION, WriteOptions};
use mirlo::generate::{self, Dice, GenerateOptions};
use mirlo::registry::Knowledge;
use mirlo::{Error, Module, Registry};

use crate::flags::{Dialects, Printing};
use crate::help;
use crate::streams::{self, Output};

#[derive(Args)]
#[command(group = ArgGroup::new("binary"))]
#[command(after_help = help::examples(&[
    ("Print a valid module", "generate --seed 7"),
    ("Fill a folder with seeds for a reader of bytecode", "generate --count 1000 --emit-bytecode -o seeds"),
    ("Fill another with damaged copies of a shader", "generate --count 1000 --from shader.spv --damage 2 -o damaged"),
], "The same flags give the same bytes on every platform, but not in every version of mirlo."))]
pub(crate) struct Generate {
    /// What all choices follow from
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
    /// Write a file for each of this many seeds, from --seed on, as SEED.mlir, SEED.mlirbc, or with the extension of --from
    #[arg(long, requires = "output")]
    count: Option<u64>,
    /// The file to write, where `-` is standard output; with --count the folder, which is made if it is missing
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// About how many ops a module has
    #[arg(long, value_name = "COUNT", default_value_t = 60)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=GenerateOptions::MOST_OPS as u64))]
    ops: usize,
    /// Draw only from these dialects; `any` stands for one that nobody defines
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Option<Vec<String>>,
    /// Also make what mirlo keeps, and MLIR refuses or drops
    #[arg(long)]
    beyond_upstream: bool,
    #[command(flatten)]
    dialects: Dialects,
    /// Write bytecode, and not text
    #[arg(long, help_heading = "Binary files", group = "binary")]
    emit_bytecode: bool,
    /// The version of the format
    #[arg(long, help_heading = "Binary files", value_name = "VERSION", requires = "emit_bytecode")]
    #[arg(default_value_t = VERSION, value_parser = clap::value_parser!(u32).range(..=i64::from(VERSION)))]
    emit_bytecode_version: u32,
    /// Damage each file this many times, behind its framing
    #[arg(long, help_heading = "Binary files", value_name = "TIMES", requires = "binary")]
    damage: Option<NonZero<usize>>,
    /// Damage this bytecode or SPIR-V, and not a generated module
    #[arg(long, help_heading = "Binary files", value_name = "FILE", group = "binary", requires = "damage")]
    #[arg(conflicts_with_all = ["ops", "only", "beyond_upstream", "definitions", "emit_bytecode_version", "Printing"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
}

impl Generate {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let (path, registry) = (self.output.as_deref().unwrap_or("-".as_ref()), self.dialects.registry()?);
        let options = self.options(&registry)?;
        let original = self.from.as_deref().map(streams::read).transpose()?;
        let write = |seed, path: &Path| {
            let dice = &mut Dice::from_seed(seed);
            let bytes = match &original {
                Some((bytes, _)) => bytes.to_vec(),
                None => self.module(&registry, &options, dice)?,
            };
            let (bytes, mut output) = (
                self.damaged(bytes, dice)?,
                Output::create_sparing(path, self.dialects.definitions.iter().chain(&self.from))?,
            );
            if self.emit_bytecode || self.from.is_some() {
                output.refuse_terminal("a binary file")?;
            }
            output.write(|stream| Ok(stream.write_all(&bytes)?))?;
            output.finish()
        };
        match self.count {
            None => write(self.seed, path)?,
            Some(_) if path == "-" => return Err(refusal("several files are not written to standard output")),
            Some(count) => {
                fs::create_dir_all(path).map_err(|error| Error::writing(path, error))?;
                let own = if self.emit_bytecode { "mlirbc" } else { "mlir" };
                let extension = self.from.as_ref().map_or(own.as_ref(), |file| file.extension().unwrap_or_default());
                let mut seeds = (0..count).map(|offset| self.seed.wrapping_add(offset));
                seeds.try_for_each(|seed| write(seed, &path.join(seed.to_string()).with_extension(extension)))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn options(&self, registry: &Registry) -> Result<GenerateOptions, Error> {
        let options = GenerateOptions::new().ops(self.ops).beyond_upstream(self.beyond_upstream);
        let options = options.bytecode_version(self.emit_bytecode_version);
        let Some(names) = &self.only else { return Ok(options) };
        match names.iter().find(|&name| name != "any" && registry.knowledge(name) != Knowledge::Defined) {
            Some(name) => Err(refusal(&format!("the dialect '{name}' is not defined: load it with --dialect"))),
            None => Ok(options.dialects(names).unknown_dialects(names.iter().any(|name| name == "any"))),
        }
    }

    fn module(
        &self,
        registry: &Arc<Registry>,
        options: &GenerateOptions,
        dice: &mut Dice<'_>,
    ) -> Result<Vec<u8>, Error> {
        let (module, mut bytes) = (Module::from(generate::module(registry.clone(), options, dice)), Vec::new());
        match self.emit_bytecode {
            true => module.write_bytecode(&WriteOptions::new().version(self.emit_bytecode_version), &mut bytes)?,
            false => module.write_text(&self.printing.options(), &mut bytes)?,
        }
        Ok(bytes)
    }

    fn damaged(&self, bytes: Vec<u8>, dice: &mut Dice<'_>) -> Result<Vec<u8>, Error> {
        let Some(times) = self.damage else { return Ok(bytes) };
        let in_file =
            |error| self.from.iter().fold(Error::from(error), |error, file| error.in_file(streams::name(file)));
        let mut bytes = generate::damage(&bytes, dice).map_err(in_file)?;
        for _ in 1..times.get() {
            // Once a size lies, nothing finds the way behind it.
            let Ok(damaged) = generate::damage(&bytes, dice) else { break };
            bytes = damaged;
        }
        Ok(bytes)
    }
}

fn refusal(message: &str) -> Error {
    io::Error::new(io::ErrorKind::InvalidInput, message).into()
}

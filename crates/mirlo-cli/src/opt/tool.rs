//! `opt` as a command of its own, with more dialects and passes.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use mirlo::registry::Dialect;
use mirlo::transform::Pass;
use mirlo::{Error, Registry};

use super::{Opt, passes};

/// A command with all the flags, dialects and passes of `mirlo opt`, and those that are added to it.
#[derive(Clone, Debug)]
#[must_use]
pub struct OptTool {
    name: &'static str,
    registry: Registry,
    passes: Vec<Pass>,
}

impl OptTool {
    /// A tool that its help calls `name`.
    pub fn new(name: &'static str) -> Self {
        Self { name, registry: Registry::clone(&mirlo::default_registry()), passes: mirlo::passes().cloned().collect() }
    }

    /// Adds a dialect, in place of any with the same name.
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.registry.add(dialect);
        self
    }

    /// Adds a pass and its flag, in place of any pass with the same name.
    pub fn pass(mut self, pass: Pass) -> Self {
        self.passes.retain(|known| known.name() != pass.name());
        self.passes.push(pass);
        self
    }

    /// Does what the process's arguments say, and gives the status to exit with.
    ///
    /// As in `mirlo opt`, the input is mapped into memory, so no other program may change it meanwhile.
    pub fn main(self) -> ExitCode {
        self.main_with(std::env::args_os().skip(1))
    }

    /// The same for other arguments, as a test has them. They do not start with the program's name.
    pub fn main_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments = [self.name.into()].into_iter().chain(arguments.into_iter().map(Into::into));
        // The examples would name another program.
        let command = Opt::augment_args(Command::new(self.name)).after_help(super::flags::NOTE);
        let command = self.with_passes(command.args_override_self(true));
        let matches = command.try_get_matches_from(crate::as_llvm_reads(arguments));
        match matches.and_then(|matches| Ok((Opt::from_arg_matches(&matches)?, matches))) {
            Ok((flags, matches)) => self.run(&flags, &matches).unwrap_or_else(|error| crate::report(&error)),
            // That is also how clap gives the help, with the status 0.
            Err(error) => {
                _ = error.print();
                u8::try_from(error.exit_code()).map_or(ExitCode::FAILURE, ExitCode::from)
            }
        }
    }

    pub(crate) fn with_passes(&self, command: Command) -> Command {
        passes::with_flags(command, &self.passes)
    }

    pub(crate) fn run(self, flags: &Opt, matches: &ArgMatches) -> Result<ExitCode, Error> {
        flags.run(self.registry, passes::pipeline(matches, &self.passes)?)
    }
}

//! `mirlo opt`.

mod flags;
mod overlap;
mod passes;
mod split;
mod tool;
mod watch;

use std::process::ExitCode;

use mirlo::bytecode::{Header, VERSION, WriteOptions, undecoded};
use mirlo::transform::Pipeline;
use mirlo::{Blob, Error, ErrorKind, Module, OpenOptions, Registry, WarningKind};

pub(crate) use self::flags::Opt;
pub use self::tool::OptTool;
use self::watch::Watcher;
use crate::progress::Progress;
use crate::streams::{self, Output};

impl Opt {
    fn run(&self, mut registry: Registry, pipeline: Pipeline) -> Result<ExitCode, Error> {
        self.dialects.iter().try_for_each(|path| mirlo::load_dialect(&mut registry, path))?;
        if self.show_dialects {
            let names = registry.dialect_names().collect::<Vec<_>>().join(",");
            return streams::print(&format!("Available Dialects: {names}\n")).map(|()| ExitCode::SUCCESS);
        }
        let mut output = Output::create_sparing(&self.output, &self.dialects)?;
        if self.emit_bytecode {
            output.refuse_terminal("bytecode")?;
        }
        let (input, options) = streams::read(&self.input)?;
        if self.keep_format && !mirlo::is_text(&input) {
            output.refuse_terminal("a binary format")?;
        }
        let options = options
            .registry(registry.into())
            .verify(!self.mlir_very_unsafe_disable_verifier_on_parsing)
            .implicit_module(!self.no_implicit_module)
            .parallel(!self.mlir_disable_threading);
        let pipeline = pipeline.verify_each(self.verify_each).parallel(!self.mlir_disable_threading);

        match self.split_marker().filter(|_| mirlo::is_text(&input)) {
            // Freeing a large module takes a while, and the process is about to end.
            None => std::mem::forget(self.process(input, &options, &pipeline, &mut output)?),
            Some(marker) => {
                if let Some(failure) = self.process_each(&input, marker, &options, &pipeline, &mut output)? {
                    return Ok(failure);
                }
            }
        }
        output.finish().map(|()| ExitCode::SUCCESS)
    }

    /// Goes on after a piece is refused, so that one run shows all errors, and then gives the status for those.
    fn process_each(
        &self,
        input: &Blob,
        marker: &str,
        options: &OpenOptions,
        pipeline: &Pipeline,
        output: &mut Output,
    ) -> Result<Option<ExitCode>, Error> {
        let mut failure = None;
        for (index, piece) in split::pieces(input, marker).into_iter().enumerate() {
            if index > 0 {
                output.write_str(&format!("{}\n", self.output_split_marker))?;
            }
            let options = options.clone().starting_at(piece.line, piece.column);
            match self.process(input.slice(piece.range), &options, pipeline, output) {
                Ok(_) => {}
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
                Err(error) => failure = Some(crate::report(&error)),
            }
        }
        Ok(failure)
    }

    fn process(
        &self,
        input: Blob,
        options: &OpenOptions,
        pipeline: &Pipeline,
        output: &mut Output,
    ) -> Result<Module, Error> {
        let mut watcher = Watcher::new(&self.watching, self.printing.options());
        if self.verifies_while_writing(pipeline) {
            let reader = options.clone().verify(!pipeline.is_empty());
            let mut module = Progress::during("reading", || reader.read(input.clone()))?;
            input.release();
            Progress::during("running passes", || module.run_pipeline(&pipeline.clone().verify_each(false)))?;
            if output.write(|stream| overlap::write_if_valid(&module, &self.write_options(&module), stream))? {
                self.show_warnings(&module);
                return Ok(module);
            }
            // It is refused below, by the reader or the pipeline, which know where to put the blame.
        }
        let mut module = Progress::during("reading", || options.read(input))?;
        watcher.lap("Parser");
        let is_quiet = !pipeline.is_empty() && !self.watching.prints_ir();
        let progress = is_quiet.then(|| Progress::spinning("running passes"));
        module.run_watched(pipeline, &mut |progress| watcher.see(progress))?;
        drop(progress);
        if self.keep_format {
            output.write(|stream| module.write(stream))?;
        } else if self.emit_bytecode {
            output.write(|stream| module.write_bytecode(&self.write_options(&module), stream))?;
        } else {
            output.write(|stream| module.write_text(&self.printing.options(), stream))?;
            output.write_str("\n")?;
        }
        self.show_warnings(&module);
        watcher.lap("Output");
        watcher.report();
        Ok(module)
    }

    /// Whether the last verification can wait until bytecode is encoded, which leaves a thread idle.
    fn verifies_while_writing(&self, pipeline: &Pipeline) -> bool {
        let is_last_step = pipeline.is_empty() || pipeline.verifies_each() && pipeline.passes().count() == 1;
        let is_watched = self.watching.mlir_timing || self.watching.prints_ir();
        let is_ruled_out = self.mlir_disable_threading || self.mlir_very_unsafe_disable_verifier_on_parsing;
        self.emit_bytecode && is_last_step && !is_watched && !is_ruled_out
    }

    /// Shows those that matter in the form that was written.
    fn show_warnings(&self, module: &Module) {
        let is_binary = self.emit_bytecode || self.keep_format;
        let beside_the_point = if is_binary { WarningKind::Undecoded } else { WarningKind::NamesRemain };
        module.warnings().iter().filter(|warning| warning.kind() != beside_the_point).for_each(crate::warn);
    }

    fn write_options(&self, module: &Module) -> WriteOptions {
        // MLIR 16 reads no other version than its own.
        let is_tied = |header: &&Header| !undecoded(module).is_empty() || header.release() == Some(16);
        let own = module.format().bytecode_header().filter(is_tied).map(Header::version);
        let version = self.emit_bytecode_version.or(own).unwrap_or(VERSION);
        module.bytecode_options().version(version).parallel(!self.mlir_disable_threading)
    }
}

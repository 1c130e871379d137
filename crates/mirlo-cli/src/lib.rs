//! The `mirlo` command, and the makings of an `opt` tool of your own.
//!
//! ```
//! use std::process::ExitCode;
//!
//! use mirlo::Attr;
//! use mirlo::transform::Pass;
//!
//! const STAMP: Pass = Pass::new("stamp", "Mark the module", |ir, op, _| Ok(ir.set_attribute(op, "my.seen", Attr::UNIT)?));
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! std::fs::write("in.mlir", "module {}")?;
//! let tool = mirlo_cli::OptTool::new("my-opt").pass(STAMP);
//! // A binary's `main` returns `tool.main()`, which takes the arguments of the process.
//! assert_eq!(tool.clone().main_with(["in.mlir", "--stamp", "-o", "out.mlir"]), ExitCode::SUCCESS);
//! assert!(std::fs::read_to_string("out.mlir")?.contains("my.seen"));
//! assert_eq!(tool.main_with(["--stomp"]), ExitCode::from(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Flags, streams and exit statuses are here; all else is in the crate `mirlo`.

mod completions;
mod diff;
mod embed;
mod extract;
mod flags;
mod generate;
mod graph;
mod help;
mod import_dialect;
mod inspect;
mod opt;
mod progress;
mod retarget;
mod signature;
mod streams;
mod style;
mod translate;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use mirlo::{Error, ErrorKind};
pub use opt::OptTool;

/// Open, check, edit and write MLIR, with no LLVM
#[derive(Parser)]
#[command(name = "mirlo", bin_name = "mirlo", version, args_override_self = true, defer = true)]
#[command(after_help = help::examples(&[
    ("See what a file is, and why it is so big", "inspect model.jaxexport"),
    ("Read any format as text", "opt model.jaxexport"),
    ("See the flags of a command, with more examples", "help extract"),
], "The exit status is 0 for success, 1 for a refusal, and 2 for a mistake in the flags."))]
enum Command {
    /// Read and verify a module, run passes on it, and write it, with the flags of mlir-opt
    Opt(opt::Opt),
    /// Convert between MLIR and another format, with the flags of mlir-translate and stablehlo-translate
    Translate(translate::Translate),
    /// Show what a file is, why it is so big, and who can read it
    Inspect(inspect::Inspect),
    /// Show what a function takes and gives, as the types that a runtime works with
    Signature(signature::Signature),
    /// Compare two programs, whatever their formats and the names of their values
    Diff(diff::Diff),
    /// Draw the data flow or the blocks of a function, as Graphviz DOT
    Graph(graph::Graph),
    /// Write a model's weights, one of its functions, or its kernels to files of their own
    Extract(extract::Extract),
    /// Put weights back into the skeleton of a model
    Embed(embed::Embed),
    /// Make a file readable by another release of MLIR, or another version of StableHLO or Mosaic
    Retarget(retarget::Retarget),
    /// Turn the TableGen records of a dialect into a definition that `opt --dialect` loads
    ImportDialect(import_dialect::ImportDialect),
    /// Make input for a fuzzer: valid modules, or damaged bytecode and SPIR-V
    Generate(generate::Generate),
    /// Print a script with which a shell completes commands and flags
    Completions(completions::Completions),
}

/// All that the `mirlo` binary does.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let tool = OptTool::new("opt");
    let matches = command(&tool).get_matches_from(as_llvm_reads(std::env::args_os()));
    let outcome = match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Opt(opt) => tool.run(&opt, matches.subcommand_matches("opt").expect("that is the subcommand")),
        Command::Translate(translate) => translate.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Signature(signature) => signature.run(),
        Command::Diff(diff) => Ok(diff.run()),
        Command::Graph(graph) => graph.run(),
        Command::Extract(extract) => extract.run(),
        Command::Embed(embed) => embed.run(),
        Command::Retarget(retarget) => retarget.run(),
        Command::ImportDialect(import) => import.run(),
        Command::Generate(generate) => generate.run(),
        Command::Completions(completions) => completions.run(command(&tool)),
    };
    outcome.unwrap_or_else(|error| report(&error))
}

fn command(tool: &OptTool) -> clap::Command {
    Command::command().mut_subcommand("opt", |opt| tool.with_passes(opt))
}

fn as_llvm_reads(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.scan(false, with_two_dashes)
}

/// LLVM's tools take `-flag` for `--flag`, where clap would see a run of one-letter flags.
fn with_two_dashes(flags_have_ended: &mut bool, argument: OsString) -> Option<OsString> {
    *flags_have_ended |= argument == "--";
    let is_long = match argument.as_encoded_bytes() {
        [b'-', first, second, ..] => first.is_ascii_alphabetic() && *second != b'=' && !second.is_ascii_digit(),
        _ => false,
    };
    Some(if is_long && !*flags_have_ended { OsString::from_iter(["-".into(), argument]) } else { argument })
}

fn warn(warning: &mirlo::Warning) {
    _ = io::stderr().write_all(format!("{warning}\n").as_bytes());
}

/// Shows a refusal, and gives its status. A reader that has seen enough, as `head` does, is not worth a message.
fn report(error: &Error) -> ExitCode {
    if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) {
        let text = format!("{error}\n").replacen("error:", &style::paint(style::ERROR, "error:"), 1);
        // If this fails too, there is nowhere left to say so.
        _ = anstream::stderr().write_all(text.as_bytes());
    }
    ExitCode::FAILURE
}

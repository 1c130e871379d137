//! The flags of `mirlo opt`, which have the names and meanings of mlir-opt's.

use std::path::PathBuf;

use clap::Args;

use super::watch::Watching;
use crate::flags::{Printing, with_optional_value};
use crate::help;

pub(super) const NOTE: &str = "One dash works as well as two, and a switch may be given a value: --verify-each=false.";

const DEFAULT_MARKER: &str = "// -----";

#[derive(Args)]
#[command(mut_args = with_optional_value, next_line_help = true)]
#[command(after_help = help::examples(&[
    ("Read a model without its weights", "opt model.mlirbc --mlir-elide-elementsattrs-if-larger=8 --mlir-elide-resource-strings-if-larger=8"),
    ("Simplify it, and write bytecode", "opt model.mlir --canonicalize --cse --emit-bytecode -o model.mlirbc"),
    ("Edit an export, and keep it one", "opt model.jaxexport --strip-debuginfo --keep-format -o small.jaxexport"),
], NOTE))]
pub(crate) struct Opt {
    /// The input, whose format is told by content; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(super) input: PathBuf,
    /// Where to write; a file is replaced only by a complete result
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub(super) output: PathBuf,
    /// Write the format and the versions that the input has, such as a portable artifact or a jax.export file
    #[arg(long, conflicts_with_all = ["emit_bytecode", "split_input_file"])]
    pub(super) keep_format: bool,
    /// List the dialects that are known, and exit
    #[arg(long)]
    pub(super) show_dialects: bool,
    /// Use one thread
    #[arg(long)]
    pub(super) mlir_disable_threading: bool,

    /// Load the definition of a dialect; may be given more than once
    #[arg(long = "dialect", help_heading = "Reading", value_name = "FILE")]
    pub(super) dialects: Vec<PathBuf>,
    /// Accepted, and changes nothing: unknown dialects are always allowed
    #[arg(long, help_heading = "Reading")]
    allow_unregistered_dialect: bool,
    /// Take the one op at the top as the root, and put no module around it
    #[arg(long, help_heading = "Reading")]
    pub(super) no_implicit_module: bool,
    /// Do not verify the input
    #[arg(long, help_heading = "Reading")]
    pub(super) mlir_very_unsafe_disable_verifier_on_parsing: bool,
    /// Treat each piece of text between markers, by default `// -----`, as a file of its own
    #[arg(long, help_heading = "Reading", value_name = "MARKER")]
    #[arg(num_args = ..=1, require_equals = true, default_missing_value = "")]
    split_input_file: Option<String>,

    /// Verify after each pass, as is the default
    #[arg(long, help_heading = super::passes::HEADING, default_value_t = true)]
    pub(super) verify_each: bool,
    #[command(flatten)]
    pub(super) watching: Watching,

    #[command(flatten)]
    pub(super) printing: Printing,
    /// The line between the results of a split input
    #[arg(long, help_heading = "Text", value_name = "MARKER", default_value = DEFAULT_MARKER)]
    pub(super) output_split_marker: String,

    /// Write bytecode, and not text
    #[arg(long, help_heading = "Bytecode")]
    pub(super) emit_bytecode: bool,
    /// The version of the format, by default the newest
    #[arg(long, help_heading = "Bytecode", value_name = "VERSION", requires = "emit_bytecode")]
    pub(super) emit_bytecode_version: Option<u32>,
}

impl Opt {
    pub(super) fn split_marker(&self) -> Option<&str> {
        self.split_input_file.as_deref().map(|marker| if marker.is_empty() { DEFAULT_MARKER } else { marker })
    }
}

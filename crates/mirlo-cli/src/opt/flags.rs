//! The flags of `mirlo opt`, which have the names and meanings of mlir-opt's.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Args};
use mirlo::text::PrintOptions;

use super::passes::Passes;

const DEFAULT_MARKER: &str = "// -----";

#[derive(Args)]
#[command(mut_args = with_optional_value, next_line_help = true)]
#[command(after_help = "One dash works as well as two, and a switch may be given a value: --verify-each=false.")]
pub(crate) struct Opt {
    /// Text or bytecode, told by content; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(super) input: PathBuf,
    /// Where to write; a file is replaced only by a complete result
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub(super) output: PathBuf,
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

    #[command(flatten)]
    pub(super) passes: Passes,
    /// Verify after each pass, as is the default
    #[arg(long, help_heading = super::passes::HEADING, default_value_t = true)]
    pub(super) verify_each: bool,

    /// Print every op in generic syntax
    #[arg(long, help_heading = "Text")]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long, help_heading = "Text")]
    mlir_print_debuginfo: bool,
    /// Print no aliases and no resources
    #[arg(long, help_heading = "Text")]
    mlir_print_local_scope: bool,
    /// Leave out the data of attributes with more elements than this
    #[arg(long, help_heading = "Text", value_name = "COUNT")]
    mlir_elide_elementsattrs_if_larger: Option<u64>,
    /// Leave out resources whose text is longer than this
    #[arg(long, help_heading = "Text", value_name = "LENGTH")]
    mlir_elide_resource_strings_if_larger: Option<u64>,
    /// Print more elements than this as one hex string; -1 for never
    #[arg(long, help_heading = "Text", value_name = "COUNT", default_value_t = 100, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(-1..))]
    mlir_print_elementsattrs_with_hex_if_larger: i64,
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

/// In LLVM's tools, every switch can be written as `--switch=false`.
fn with_optional_value(flag: Arg) -> Arg {
    if !matches!(flag.get_action(), ArgAction::SetTrue) {
        return flag;
    }
    let flag = if flag.get_default_values().is_empty() { flag.default_value("false") } else { flag };
    let flag = flag.action(ArgAction::Set).num_args(..=1).require_equals(true).default_missing_value("true");
    flag.value_parser(BoolishValueParser::new()).value_name("BOOL").hide_possible_values(true).hide_default_value(true)
}

impl Opt {
    pub(super) fn split_marker(&self) -> Option<&str> {
        self.split_input_file.as_deref().map(|marker| if marker.is_empty() { DEFAULT_MARKER } else { marker })
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        let mut options = PrintOptions::new()
            .generic(self.mlir_print_op_generic)
            .debug_info(self.mlir_print_debuginfo)
            .local_scope(self.mlir_print_local_scope)
            .hex_elements_over(self.mlir_print_elementsattrs_with_hex_if_larger.try_into().ok());
        if let Some(count) = self.mlir_elide_elementsattrs_if_larger {
            options = options.elide_elements_over(count);
        }
        if let Some(length) = self.mlir_elide_resource_strings_if_larger {
            options = options.elide_resources_over(length);
        }
        options
    }
}

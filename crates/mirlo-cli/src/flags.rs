//! The flags that several commands have.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Args};
use mirlo::text::PrintOptions;
use mirlo::{Error, Registry};

// The dialects to know beside the usual ones.
#[derive(Args)]
pub(crate) struct Dialects {
    /// Load the definition of a dialect; may be given more than once
    #[arg(long = "dialect", value_name = "FILE")]
    pub(crate) definitions: Vec<PathBuf>,
}

impl Dialects {
    pub(crate) fn registry(&self) -> Result<Arc<Registry>, Error> {
        let mut registry = mirlo::default_registry();
        self.definitions.iter().try_for_each(|path| mirlo::load_dialect(Arc::make_mut(&mut registry), path))?;
        Ok(registry)
    }
}

// How to print text. This is no doc comment, which would become the summary of the subcommand.
#[derive(Args)]
pub(crate) struct Printing {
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
}

impl Printing {
    pub(crate) fn options(&self) -> PrintOptions {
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

/// In LLVM's tools, every switch can be written as `--switch=false`.
pub(crate) fn with_optional_value(flag: Arg) -> Arg {
    if !matches!(flag.get_action(), ArgAction::SetTrue) {
        return flag;
    }
    let flag = if flag.get_default_values().is_empty() { flag.default_value("false") } else { flag };
    let flag = flag.action(ArgAction::Set).num_args(..=1).require_equals(true).default_missing_value("true");
    flag.value_parser(BoolishValueParser::new()).value_name("BOOL").hide_possible_values(true).hide_default_value(true)
}

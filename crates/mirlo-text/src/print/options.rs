//! The options of the printer.

use mirlo_core::OpRef;
use mirlo_verify::VerifyOptions;

/// How an op is printed. The defaults are those of `mlir-opt`.
#[derive(Clone, Debug)]
#[must_use]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) debug_info: bool,
    pub(super) local_scope: bool,
    pub(super) assume_verified: bool,
    pub(super) parallel: bool,
    pub(super) elide_elements_over: Option<u64>,
    pub(super) elide_resources_over: Option<u64>,
    pub(super) hex_elements_over: Option<u64>,
    /// Whether to depart from mlir-opt where its text reads back as something slightly different.
    pub(super) is_exact: bool,
}

impl PrintOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            assume_verified: false,
            parallel: true,
            elide_elements_over: None,
            elide_resources_over: None,
            hex_elements_over: Some(100),
            is_exact: false,
        }
    }

    /// Sets whether every op is in generic syntax, even one that has its own.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Sets whether locations are printed.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Sets whether aliases and resources are left out, so that the op's text is all there is.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Sets whether the op is known to verify. Custom syntax relies on that, so otherwise the printer verifies it,
    /// and prints generic syntax if it fails. A false promise can make the printer panic.
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }

    /// Sets whether a large module is printed on several threads, as it is by default with the feature `parallel`.
    /// The text is the same either way.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    pub(super) fn verifies(&self, op: OpRef<'_>) -> bool {
        mirlo_verify::verify_with(op, &VerifyOptions::new().parallel(self.parallel)).is_ok()
    }

    /// Prints `dense_resource<__elided__>` for more elements than `count` that are no splat. They are not read.
    pub fn elide_elements_over(self, count: u64) -> Self {
        Self { elide_elements_over: Some(count), ..self }
    }

    /// Leaves out each resource whose text would be longer than `length`. It is not read.
    pub fn elide_resources_over(self, length: u64) -> Self {
        Self { elide_resources_over: Some(length), ..self }
    }

    /// Sets above how many elements dense numbers are one hex string: 100 by default, and never with `None`.
    pub fn hex_elements_over(self, count: Option<u64>) -> Self {
        Self { hex_elements_over: count, ..self }
    }
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self::new()
    }
}

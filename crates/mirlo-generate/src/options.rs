//! What a generated module may hold.

use mirlo_core::limits;

/// How to [generate](crate::module) a module.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct GenerateOptions {
    pub(crate) ops: usize,
    pub(crate) dialects: Option<Vec<String>>,
    pub(crate) unknown_dialects: bool,
    pub(crate) any_properties: bool,
    pub(crate) beyond_upstream: bool,
}

impl GenerateOptions {
    /// The most [ops](Self::ops) that can be asked for. With their values and the attempts that were dropped, they stay
    /// far below the [limit](limits::ENTITIES) of an IR.
    pub const MOST_OPS: usize = limits::ENTITIES / 128;

    /// About 60 ops, of any dialects.
    pub fn new() -> Self {
        Self { ops: 60, dialects: None, unknown_dialects: true, any_properties: true, beyond_upstream: false }
    }

    /// About how many ops there are, up to [`MOST_OPS`](Self::MOST_OPS). Dice that are spent give fewer.
    pub fn ops(self, ops: usize) -> Self {
        Self { ops: ops.min(Self::MOST_OPS), ..self }
    }

    /// The dialects to draw ops from, beside `builtin`; by default, all that the registry defines. Functions take
    /// `func`, and branches `cf`. A module has up to three of the others, so it has all of a list that short.
    ///
    /// One that the registry does not define gives no op. Unknown ones have [their own switch](Self::unknown_dialects).
    pub fn dialects(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { dialects: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Whether there are ops, types and attributes of `any`, a dialect that nobody defines. By default there are, unless
    /// the registry forbids them. The names of discardable attributes have the prefix `any.` either way.
    pub fn unknown_dialects(self, unknown_dialects: bool) -> Self {
        Self { unknown_dialects, ..self }
    }

    /// Keeps to what this version of bytecode can hold; by default, the newest. Before version 5, that leaves out the
    /// properties of unknown ops, and those that are no attributes to MLIR.
    pub fn bytecode_version(self, version: u32) -> Self {
        Self { any_properties: version >= 5, ..self }
    }

    /// Whether there is also what mirlo keeps and MLIR refuses or drops, such as the resources of an unknown dialect or
    /// tool. By default there is not.
    pub fn beyond_upstream(self, beyond_upstream: bool) -> Self {
        Self { beyond_upstream, ..self }
    }

    pub(crate) fn allows(&self, dialect: &str) -> bool {
        self.dialects.as_ref().is_none_or(|names| names.iter().any(|name| name == dialect))
    }
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self::new()
    }
}

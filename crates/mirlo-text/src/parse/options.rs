//! The options of the parser.

/// How a file is parsed.
#[derive(Clone, Debug)]
#[must_use]
pub struct ParseOptions {
    pub(super) file_name: Vec<u8>,
    pub(super) first_line: u32,
    pub(super) first_column: u32,
    pub(super) implicit_module: bool,
    pub(super) ignore_locations: bool,
    #[cfg_attr(not(feature = "parallel"), expect(dead_code, reason = "there are no threads to turn off"))]
    pub(super) parallel: bool,
}

impl ParseOptions {
    /// The defaults.
    pub fn new() -> Self {
        let file_name = b"-".to_vec();
        Self {
            file_name,
            first_line: 1,
            first_column: 1,
            implicit_module: true,
            ignore_locations: false,
            parallel: true,
        }
    }

    /// Sets the file that an op without a `loc(...)` is located in. The default is `-`.
    pub fn file_name(self, name: impl AsRef<[u8]>) -> Self {
        Self { file_name: name.as_ref().to_vec(), ..self }
    }

    /// Sets where a text starts that is part of a larger file.
    pub fn starting_at(self, line: u32, column: u32) -> Self {
        Self { first_line: line, first_column: column, ..self }
    }

    /// Sets whether the ops are put in a module unless they are one, as is the default. If not, there must be exactly
    /// one op, which becomes the root.
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }

    /// Sets whether ops and arguments are located where they stand in the text, whatever their `loc(...)` says.
    pub fn ignore_locations(self, ignore_locations: bool) -> Self {
        Self { ignore_locations, ..self }
    }

    /// Sets whether a large module is parsed on several threads, as it is by default with the feature `parallel`. The
    /// result is the same either way.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// The column of what has `before` bytes of the text before it on `line`.
    #[inline]
    pub(super) fn column(&self, line: u32, before: usize) -> u32 {
        let first = if line == self.first_line { self.first_column } else { 1 };
        first.saturating_add(u32::try_from(before).unwrap_or(u32::MAX))
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self::new()
    }
}

//! The text that an error is about.

use std::fmt::Display;

use mirlo_core::Escaped;

use super::{Excerpt, Remark};

/// A text, for an error to quote.
pub(crate) struct Source<'a> {
    file_name: &'a [u8],
    text: &'a [u8],
    start: (u32, u32),
}

impl<'a> Source<'a> {
    pub(crate) fn new(file_name: &'a [u8], text: &'a [u8], start: (u32, u32)) -> Self {
        Self { file_name, text: text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text), start }
    }

    fn offset_of(&self, line: u32, column: u32) -> Option<usize> {
        let (line_start, first_column) = match line.checked_sub(self.start.0)? {
            0 => (0, self.start.1),
            later => (memchr::memchr_iter(b'\n', self.text).nth(later as usize - 1)? + 1, 1),
        };
        Some(line_start + column.checked_sub(first_column)? as usize)
    }

    pub(super) fn remark(&self, position: Option<(u32, u32)>, message: impl Display) -> Remark {
        let Some((line, column)) = position else { return Remark::at(Escaped(self.file_name), message) };
        let excerpt = self.offset_of(line, column).map(|offset| Excerpt::new(self.text, offset));
        Remark { excerpt, ..Remark::at(format_args!("{}:{line}:{column}", Escaped(self.file_name)), message) }
    }
}

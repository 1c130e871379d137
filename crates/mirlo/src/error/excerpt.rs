//! A source line, with a caret under one place in it.

use std::fmt;

use mirlo_core::Escaped;

/// How many bytes of a long line are shown on each side of the caret.
const REACH: usize = 100;

#[derive(Clone)]
pub(super) struct Excerpt {
    before: String,
    after: String,
}

impl Excerpt {
    /// The line of `text` around `offset`.
    pub(super) fn new(text: &[u8], offset: usize) -> Self {
        let (before, after) = text.split_at(offset.min(text.len()));
        let before = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        let after = &after[..memchr::memchr(b'\n', after).unwrap_or(after.len())];
        let after = after.strip_suffix(b"\r").unwrap_or(after);

        // A cut moves outwards to the start of a character, which in UTF-8 is at most three bytes away.
        let starts_character = |text: &[u8], at: usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        let (start, end) = (before.len().saturating_sub(REACH), after.len().min(REACH));
        let start = (start.saturating_sub(3)..=start).rfind(|&at| starts_character(before, at)).unwrap_or(start);
        let end = (end..end + 4).find(|&at| starts_character(after, at)).unwrap_or(end);
        let ellipsis = |is_cut| if is_cut { "..." } else { "" };
        Self {
            before: format!("{}{}", ellipsis(start > 0), harmless(&before[start..])),
            after: format!("{}{}", harmless(&after[..end]), ellipsis(end < after.len())),
        }
    }
}

/// A tab becomes spaces, and not an escape, since it is mostly indentation.
fn harmless(text: &[u8]) -> String {
    text.split(|&byte| byte == b'\t').map(|part| Escaped(part).to_string()).collect::<Vec<_>>().join("    ")
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}\n{:indent$}^", self.before, self.after, "", indent = self.before.chars().count())
    }
}

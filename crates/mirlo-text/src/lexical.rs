//! The rules about bytes that the parser and the printer have to agree on.

/// What the text of [undecoded](mirlo_core::Undecoded) bytecode starts with.
pub(crate) const PLACEHOLDER: &str = "undecoded<";

/// Whether `text` starts with a whole placeholder, and not with a dialect's own word that is spelled the same.
pub(crate) fn is_placeholder(text: &[u8]) -> bool {
    let Some(text) = text.strip_prefix(PLACEHOLDER.as_bytes()) else { return false };
    let dialect = if text.starts_with(b"\"") { string_length(text).map_or(0, |it| it.0) } else { run(text, is_bare) };
    let Some(text) = text[dialect..].strip_prefix(b" ") else { return false };
    let Some(text) = text[run(text, is_bare)..].strip_prefix(b" ") else { return false };
    text[run(text, |byte| byte.is_ascii_digit())..].starts_with(b": ")
}

const BARE_START: u8 = 1;
const BARE: u8 = 2;
const SUFFIX: u8 = 4;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0u8);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => BARE_START | BARE | SUFFIX,
            b'0'..=b'9' | b'$' | b'.' => BARE | SUFFIX,
            b'-' => SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether a keyword or an unquoted name can start with this.
#[inline]
pub(crate) fn starts_bare(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & BARE_START != 0
}

/// Whether a keyword or an unquoted name can go on with this.
#[inline]
pub(crate) fn is_bare(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & BARE != 0
}

/// Whether a name after `%`, `^`, `#` or `!` can hold this.
#[inline]
pub(crate) fn is_suffix(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & SUFFIX != 0
}

/// How many bytes at the start of `text` pass `test`.
#[inline]
pub(crate) fn run(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !test(byte)).unwrap_or(text.len())
}

/// The length of the name after a sigil: all digits, or none at its start.
#[inline]
pub(crate) fn suffix_length(text: &[u8]) -> usize {
    match text.first() {
        Some(b'0'..=b'9') => run(text, |byte| byte.is_ascii_digit()),
        _ => run(text, is_suffix),
    }
}

/// Where text goes wrong, and how.
pub(crate) type Fault = (usize, &'static str);

/// The length of the string literal that `text` starts with, quotes included, and whether it has escapes.
#[inline]
pub(crate) fn string_length(text: &[u8]) -> Result<(usize, bool), Fault> {
    let (mut at, mut has_escapes) = (1, false);
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', &text[at..]).unwrap_or(text.len() - at);
        at += match text[at..] {
            [b'"', ..] => return Ok((at + 1, has_escapes)),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            [b'\\', ..] => return Err((at, r#"unknown escape: a string has \", \\, \n, \t and two hex digits"#)),
            _ => return Err((0, "this string is not closed on its line")),
        };
        has_escapes = true;
    }
}

/// The length of the bracketed text that `text` starts with. Strings, `->` and a comparison in parentheses do not
/// count as brackets.
pub(crate) fn bracketed_length(text: &[u8]) -> Result<usize, Fault> {
    let mut open = smallvec::SmallVec::<[u8; 16]>::new();
    let mut at = 0;
    loop {
        at += match (&text[at..], open.last()) {
            ([], _) => return Err((0, "this '<' is never closed")),
            ([b'"', ..], _) => string_length(&text[at..]).map_err(|(offset, fault)| (at + offset, fault))?.0,
            ([b'-', b'>', ..], _) | ([b'<' | b'>', b'=', ..], Some(b'(')) => 2,
            (&[opener @ (b'<' | b'[' | b'(' | b'{'), ..], _) => {
                open.push(opener);
                1
            }
            ([b'>', ..], Some(b'<'))
            | ([b']', ..], Some(b'['))
            | ([b')', ..], Some(b'('))
            | ([b'}', ..], Some(b'{')) => {
                open.pop();
                1
            }
            ([b'>' | b']' | b')' | b'}', ..], _) => return Err((at, "this does not match the bracket that is open")),
            _ => 1,
        };
        if open.is_empty() {
            return Ok(at);
        }
    }
}

//! Punctuation, keywords, names, strings and lists.

use std::borrow::Cow;
use std::fmt::Display;

use mirlo_core::{Escaped, Name};

use super::{ParseError, Parser, Result};
use crate::lexical::{self, is_bare, run, starts_bare};

pub(super) fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}

/// Where the parser stands. Putting an earlier one back makes it read the same text again.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) offset: usize,
    /// Where the token before ended.
    pub(super) token_end: usize,
    pub(super) line: u32,
    pub(super) line_start: usize,
}

impl Cursor {
    pub(super) fn new(source: &[u8], line: u32) -> Self {
        let offset = source.len() - without_byte_order_mark(source).len();
        Self { offset, token_end: offset, line, line_start: offset }
    }
}

/// A place in the text that an error can be reported at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub(super) usize);

impl Mark {
    /// An error at this place.
    #[cold]
    pub fn error(self, message: impl Display) -> ParseError {
        ParseError::new(self.0, message)
    }

    /// Places the error of `result`, such as the IR's refusal to intern something, here.
    #[inline]
    pub fn blame<T>(self, result: Result<T, impl Display + 'static>) -> Result<T> {
        result.map_err(|error| ParseError::caused_by(self.0, &error))
    }
}

/// # Tokens
impl<'a> Parser<'a> {
    /// The place of the next token.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.cursor.offset)
    }

    /// Whether the next token is this keyword, or starts with this punctuation.
    #[inline]
    pub fn is_at(&self, token: &str) -> bool {
        let (token, rest) = (token.as_bytes(), self.rest());
        // A format's tokens are not constants, and most are one byte, for which a call of `memcmp` is too much.
        (token.is_empty() || rest.first() == token.first())
            && (token.len() == 1 || rest.starts_with(token))
            && !(token.first().copied().is_some_and(starts_bare) && rest.get(token.len()).copied().is_some_and(is_bare))
    }

    /// Takes a keyword or punctuation if it comes next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let is_there = self.is_at(token);
        if is_there {
            self.advance(token.len());
        }
        is_there
    }

    /// Takes a keyword or punctuation that must come next.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    /// The error for when `what` does not come next. It points just behind the token before, where it is missing.
    #[cold]
    pub fn expected(&self, what: impl Display) -> ParseError {
        Mark(self.cursor.token_end).error(self.unexpected(what).message())
    }

    /// Whether nothing comes next. For the hook of a type or an attribute, the text ends where that does.
    pub fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// The keyword that comes next, without taking it. It is empty if none does.
    #[inline]
    pub fn peek_keyword(&self) -> &'a str {
        str::from_utf8(self.peek_word()).expect("a keyword is ASCII")
    }

    /// Takes any keyword.
    pub fn keyword(&mut self) -> Result<&'a str> {
        let keyword = self.peek_keyword();
        if keyword.is_empty() {
            return Err(self.expected("a keyword"));
        }
        self.advance(keyword.len());
        Ok(keyword)
    }

    /// Takes a string literal, and gives the bytes that it stands for.
    #[inline]
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        let (spelled, has_escapes) = self.raw_string()?;
        Ok(if has_escapes { unescape(spelled).into() } else { spelled.into() })
    }

    /// Takes a name that is spelled as a keyword or as a string.
    #[inline]
    pub fn keyword_or_string(&mut self) -> Result<Name> {
        match self.peek_word() {
            [] if self.peek() == b'"' => self.string().map(|bytes| self.ir.name(bytes)),
            [] => Err(self.expected("a name or a string")),
            word => {
                self.advance(word.len());
                Ok(self.ir.name(word))
            }
        }
    }

    /// Takes `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        match self.rest() {
            &[b'@', first, ..] if first == b'"' || starts_bare(first) => self.cursor.offset += 1,
            [b'@', ..] => return Err(self.mark().error("a symbol's name starts with a letter or '_', or is quoted")),
            _ => return Err(self.expected("a symbol, such as '@name'")),
        }
        self.keyword_or_string()
    }

    /// Reads `open`, one item, and `close`.
    #[inline]
    pub fn bracketed<T>(&mut self, open: &str, close: &str, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(open)?;
        let parsed = item(self)?;
        self.expect(close)?;
        Ok(parsed)
    }

    /// Reads one item or more, with commas between them.
    #[inline]
    pub fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Reads `open`, any number of items with commas between them, and `close`.
    #[inline]
    pub fn list(&mut self, open: &str, close: &str, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(",") {
                return if self.eat(close) { Ok(()) } else { Err(self.unclosed(close)) };
            }
        }
    }

    /// Reads a [list](Self::list) into a vector.
    pub fn collect<T>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.list(open, close, |parser| item(parser).map(|parsed| items.push(parsed)))?;
        Ok(items)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.source[self.cursor.offset..]
    }

    /// The next byte, or zero at the end.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.source.get(self.cursor.offset).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn peek_word(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..if starts_bare(self.peek()) { run(rest, is_bare) } else { 0 }]
    }

    /// Takes a token of `length` bytes, and the white space and comments after it.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.cursor.offset += length;
        self.cursor.token_end = self.cursor.offset;
        self.cursor.offset += usize::from(self.peek() == b' ');
        if matches!(self.peek(), 0..=b' ' | b'/') {
            self.skip_trivia();
        }
    }

    fn skip_trivia(&mut self) {
        loop {
            let rest = self.rest();
            self.cursor.offset += match rest {
                [b' ', ..] => run(rest, |byte| byte == b' '),
                [b'\t' | b'\r', ..] => 1,
                [b'\n', ..] => {
                    self.cursor.line = self.cursor.line.saturating_add(1);
                    self.cursor.line_start = self.cursor.offset + 1;
                    1
                }
                [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                _ => return,
            };
        }
    }

    /// Moves on to `offset`, over text that may hold line ends, and skips white space there.
    pub(super) fn advance_to(&mut self, offset: usize) {
        for line_end in memchr::memchr_iter(b'\n', &self.source[self.cursor.offset..offset]) {
            self.cursor.line = self.cursor.line.saturating_add(1);
            self.cursor.line_start = self.cursor.offset + line_end + 1;
        }
        self.advance(offset - self.cursor.offset);
    }

    /// The name after the sigil that comes next, without taking either.
    #[inline]
    pub(super) fn peek_suffix(&self) -> Result<&'a [u8]> {
        let after = &self.rest()[1..];
        match lexical::suffix_length(after) {
            0 => Err(self.mark().error(format_args!("expected a name directly after '{}'", char::from(self.peek())))),
            length => Ok(&after[..length]),
        }
    }

    /// Takes `sigil` and the name after it.
    #[inline]
    pub(super) fn suffix(&mut self, sigil: u8, what: &str) -> Result<&'a [u8]> {
        if self.peek() != sigil {
            return Err(self.expected(what));
        }
        let name = self.peek_suffix()?;
        self.advance(1 + name.len());
        Ok(name)
    }

    /// Takes a string literal, and gives what stands between its quotes and whether that has escapes.
    #[inline]
    pub(super) fn raw_string(&mut self) -> Result<(&'a [u8], bool)> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let rest = self.rest();
        let (length, has_escapes) = lexical::string_length(rest).map_err(|fault| self.fault(fault))?;
        self.advance(length);
        Ok((&rest[1..length - 1], has_escapes))
    }

    #[cold]
    pub(super) fn fault(&self, (offset, message): lexical::Fault) -> ParseError {
        Mark(self.cursor.offset + offset).error(message)
    }

    /// Like [`expected`](Self::expected), but points at the token that is in the way.
    #[cold]
    pub(super) fn unexpected(&self, what: impl Display) -> ParseError {
        let rest = self.rest();
        if rest.is_empty() {
            return Mark(self.cursor.token_end).error(format_args!("expected {what}, but the text ends"));
        }
        if rest.starts_with(lexical::PLACEHOLDER.as_bytes()) {
            return placeholder(self.mark());
        }
        let tail = match rest[0] {
            b'%' | b'^' | b'#' | b'!' | b'@' => run(&rest[1..], lexical::is_suffix),
            first if is_bare(first) => run(&rest[1..], is_bare),
            _ => run(&rest[1..], |byte| byte & 0xC0 == 0x80),
        };
        self.mark().error(format_args!("expected {what}, found '{}'", Escaped(&rest[..=tail.min(40)])))
    }

    #[cold]
    fn expected_token(&self, token: &str) -> ParseError {
        self.expected(format_args!("'{token}'"))
    }

    #[cold]
    pub(super) fn unclosed(&self, close: &str) -> ParseError {
        self.expected(format_args!("',' or '{close}'"))
    }
}

/// Its escapes have been checked.
fn unescape(mut spelled: &[u8]) -> Vec<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(spelled.len());
    loop {
        let (byte, length) = match *spelled {
            [] => return bytes,
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', high, low, ..] => (digit(high) << 4 | digit(low), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        spelled = &spelled[length..];
    }
}

#[cold]
pub(super) fn placeholder(mark: Mark) -> ParseError {
    mark.error(
        "this is a placeholder for bytecode that was not decoded, which text cannot hold: \
         use the bytecode that this was printed from, or have the tool that wrote it print it",
    )
}

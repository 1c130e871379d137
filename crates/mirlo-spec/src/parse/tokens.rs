//! Tokens, and the layout that ends declarations and clauses.
//!
//! A declaration or a clause goes on over the lines that are indented further than its first word.

use crate::Error;
use crate::ast::Position;
use crate::error::require;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A name, which may hold `.`, `-` and `::`.
    Word(&'a str),
    Number(&'a str),
    /// Between backquotes.
    Literal(&'a str),
    /// Between double quotes.
    String(&'a str),
    /// A line after `///`.
    Doc(&'a str),
    Mark(&'a str),
    End,
}

struct Placed<'a> {
    token: Token<'a>,
    at: Position,
    starts_line: bool,
    length: usize,
}

pub(super) struct Tokens<'a> {
    list: Vec<Placed<'a>>,
    next: usize,
    /// A line that starts at this column, or left of it, belongs to something else.
    pub(super) margin: u32,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a [u8]) -> Result<Self, Error> {
        let mut list = Vec::with_capacity(source.len() / 4);
        let text = source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(source);
        let mut line_start = source.len() - text.len();
        for (index, bytes) in text.split(|&byte| byte == b'\n').enumerate() {
            let at = |before: usize| Position {
                offset: line_start + before,
                line: index as u32 + 1,
                column: before as u32 + 1,
            };
            let line = str::from_utf8(bytes).map_err(|error| at(error.valid_up_to()).error("this is not UTF-8"))?;
            let (mut rest, first) = (line.trim_ascii_start(), list.len());
            while !rest.is_empty() && (!rest.starts_with("//") || rest.starts_with("///")) {
                let at = at(line.len() - rest.len());
                let (token, length) = token(rest).map_err(|message| at.error(message))?;
                list.push(Placed { token, at, starts_line: list.len() == first, length });
                rest = rest[length..].trim_ascii_start();
            }
            line_start += bytes.len() + 1;
        }
        Ok(Self { list, next: 0, margin: 0 })
    }

    pub(super) fn peek(&self) -> Token<'a> {
        let next = self.list.get(self.next).filter(|next| !next.starts_line || next.at.column > self.margin);
        next.map_or(Token::End, |next| next.token)
    }

    /// Where the next token stands, or where the last one ended if there is none within the margin.
    pub(super) fn at(&self) -> Position {
        match (self.peek(), self.list[..self.next].last()) {
            (Token::End, Some(&Placed { at, length, .. })) => {
                Position { offset: at.offset + length, column: at.column + length as u32, ..at }
            }
            _ => self.list.get(self.next).map_or(Position { offset: 0, line: 1, column: 1 }, |next| next.at),
        }
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token != Token::End);
        token
    }

    /// Takes all that is within the margin.
    pub(super) fn skip_rest(&mut self) {
        while self.take() != Token::End {}
    }

    /// The place of the next token, to [`resume`](Self::resume) from.
    pub(super) fn bookmark(&self) -> usize {
        self.next
    }

    pub(super) fn resume(&mut self, bookmark: usize) {
        self.next = bookmark;
    }

    pub(super) fn is_at(&self, text: &str) -> bool {
        matches!(self.peek(), Token::Word(found) | Token::Mark(found) if found == text)
    }

    /// Whether the next token is the first of its line.
    pub(super) fn starts_line(&self) -> bool {
        self.list.get(self.next).is_none_or(|next| next.starts_line)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is_at(text);
        self.next += usize::from(is_there);
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("'{text}'"))) }
    }

    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, Error> {
        let Token::Word(word) = self.peek() else { return Err(self.expected(what)) };
        self.next += 1;
        Ok(word)
    }

    /// Takes a name that can be one in MLIR's text and in Rust. Dots are allowed in it if `dotted`.
    pub(super) fn name(&mut self, what: &str, dotted: bool) -> Result<&'a str, Error> {
        let (at, word) = (self.at(), self.word(what)?);
        let is_plain = !word.contains(['-', ':']) && (dotted || !word.contains('.'));
        require!(
            at,
            is_plain && word.starts_with(|first: char| first.is_ascii_alphabetic()),
            "'{word}' cannot be {what}"
        );
        Ok(word)
    }

    pub(super) fn string(&mut self) -> Result<&'a str, Error> {
        let Token::String(text) = self.peek() else { return Err(self.expected("a string")) };
        self.next += 1;
        Ok(text)
    }

    pub(super) fn integer(&mut self) -> Result<i64, Error> {
        let value = match self.peek() {
            Token::Number(text) => {
                text.strip_prefix("0x").map_or(text.parse().ok(), |hex| i64::from_str_radix(hex, 16).ok())
            }
            _ => None,
        };
        let value = value.ok_or_else(|| self.expected("an integer of 64 bits"))?;
        self.next += 1;
        Ok(value)
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let found = match self.peek() {
            Token::End => return self.at().error(format_args!("expected {what}")),
            Token::Doc(_) => "///",
            Token::Word(text)
            | Token::Number(text)
            | Token::Literal(text)
            | Token::String(text)
            | Token::Mark(text) => text,
        };
        self.at().error(format_args!("expected {what}, found '{}'", found.escape_debug()))
    }
}

/// The token that `text` starts with, and its length.
fn token(text: &str) -> Result<(Token<'_>, usize), &'static str> {
    let bytes = text.as_bytes();
    // A joiner is part of a word or a number only if more of that follows.
    let extent = |joiners: &[&str]| {
        let is_part = |at: usize| bytes.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let mut end = 1;
        loop {
            while is_part(end) {
                end += 1;
            }
            if !matches!(bytes.get(end), Some(b'.' | b'-' | b':')) {
                return end;
            }
            match joiners.iter().find(|joiner| text[end..].starts_with(**joiner) && is_part(end + joiner.len())) {
                Some(joiner) => end += joiner.len(),
                None => return end,
            }
        }
    };
    let quoted =
        |quote: char| text[1..].find(quote).map(|length| &text[1..=length]).ok_or("this is not closed on its line");
    let sized = |token: fn(&'_ str) -> Token<'_>, length: usize| (token(&text[..length]), length);
    Ok(match bytes {
        [b'/', b'/', b'/', ..] => {
            (Token::Doc(text[3..].strip_prefix(' ').unwrap_or(&text[3..]).trim_ascii_end()), text.len())
        }
        [b'`', ..] => quoted('`').map(|inner| (Token::Literal(inner), inner.len() + 2))?,
        [b'"', ..] => quoted('"').map(|inner| (Token::String(inner), inner.len() + 2))?,
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => sized(|text| Token::Number(text), extent(&[".", "-"])),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let end = extent(&[".", "-", "::"]);
            sized(|text| Token::Word(text), if text[end..].starts_with("::*") { end + 3 } else { end })
        }
        [b'-', b'>', ..] | [b'.', b'.', ..] => sized(|text| Token::Mark(text), 2),
        [mark, ..] if b"(){}[]<>,:=?*^$|&#!".contains(mark) => sized(|text| Token::Mark(text), 1),
        _ => return Err("this character has no meaning in a definition"),
    })
}

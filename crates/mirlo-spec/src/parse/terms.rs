//! The expressions that rules are written in, before it is known whether they are about types or attributes.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::tokens::Token;
use super::{MOST_NESTING, MOST_TERMS, Parser};
use crate::Error;
use crate::ast::Position;
use crate::error::require;

#[derive(Clone)]
pub(super) struct Term<'a> {
    pub(super) at: Position,
    pub(super) head: Head<'a>,
    pub(super) parts: Vec<Term<'a>>,
    /// How many terms it is made of, and how deeply they nest.
    extent: (usize, usize),
}

#[derive(Clone)]
pub(super) enum Head<'a> {
    Word(&'a str),
    /// `!d.name` or `#d.name`
    Dialect(char, Cow<'a, str>),
    Range(RangeInclusive<i64>),
    Either,
    All,
}

impl<'a> Term<'a> {
    fn new(at: Position, head: Head<'a>, parts: Vec<Self>) -> Result<Self, Error> {
        let extent =
            parts.iter().fold((1, 1), |(size, depth), part| (size + part.extent.0, depth.max(part.extent.1 + 1)));
        let fits = extent.0 <= MOST_TERMS && extent.1 <= MOST_NESTING;
        require!(at, fits, "this rule passes the limit of {MOST_TERMS} terms or {MOST_NESTING} levels");
        Ok(Self { at, head, parts, extent })
    }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn term(&mut self) -> Result<Term<'a>, Error> {
        self.nested(|parser| parser.joined("|", Head::Either, |parser| parser.joined("&", Head::All, Self::atom)))
    }

    fn joined(
        &mut self,
        operator: &str,
        head: Head<'a>,
        part: fn(&mut Self) -> Result<Term<'a>, Error>,
    ) -> Result<Term<'a>, Error> {
        let first = part(self)?;
        if !self.tokens.eat(operator) {
            return Ok(first);
        }
        let mut parts = self.separated(operator, part)?;
        parts.insert(0, first);
        Term::new(parts[0].at, head, parts)
    }

    fn atom(&mut self) -> Result<Term<'a>, Error> {
        let at = self.tokens.at();
        let head = match self.tokens.peek() {
            Token::Number(_) | Token::Mark("..") => return Term::new(at, Head::Range(self.range()?), Vec::new()),
            _ if self.tokens.eat("(") => {
                let inner = self.term()?;
                return self.tokens.expect(")").map(|()| inner);
            }
            _ if self.tokens.eat("!") => Head::Dialect('!', self.path("a dialect's type")?),
            _ if self.tokens.eat("#") => Head::Dialect('#', self.path("a dialect's attribute")?),
            _ => {
                let word = self.tokens.word("a rule")?;
                match self.lets.iter().find(|(name, _)| *name == word) {
                    Some((_, term)) => return Ok(Term { at, ..term.clone() }),
                    None => Head::Word(word),
                }
            }
        };
        let parts = if self.tokens.is_at("(") { self.list(["(", ")"], Self::term)? } else { Vec::new() };
        Term::new(at, head, parts)
    }

    /// `3`, `1..`, `..4` or `1..4`, with both ends included.
    fn range(&mut self) -> Result<RangeInclusive<i64>, Error> {
        let start = if self.tokens.is_at("..") { i64::MIN } else { self.tokens.integer()? };
        if !self.tokens.eat("..") {
            return Ok(start..=start);
        }
        Ok(start..=if let Token::Number(_) = self.tokens.peek() { self.tokens.integer()? } else { i64::MAX })
    }
}

//! `inherit` and `amend`: a dialect that is another one under a new name, with some changes.
//!
//! The base's text is read again, as if it stood in the heir's. So it gives no syntax of ops, no codes and no hooks of
//! the dialect as a whole, all of which belong to the base's name.

use super::Parser;
use super::tokens::{Token, Tokens};
use crate::Error;
use crate::ast::{Kind, Position};
use crate::error::require;

/// The clauses of an op that are not inherited.
pub(super) const OWN_CLAUSES: [&str; 6] = ["format", "syntax", "names", "argument_names", "fold", "canonicalize"];

/// A declaration of the base, by its keyword and first name, and what becomes of it.
struct Change<'a> {
    at: Position,
    key: (&'a str, &'a str),
    /// Where the heir has what takes its place. Without that it is left out.
    replacement: Option<usize>,
}

impl<'a> Parser<'a> {
    /// `inherit base`, with `without` clauses and replacements under it
    pub(super) fn inherit(&mut self) -> Result<(), Error> {
        let (at, name) = (self.tokens.at(), self.tokens.name("the name of a dialect", false)?);
        let missing = || at.error(format_args!("the text of '{name}' is not at hand: give it to 'Generator::base'"));
        let mut other = Tokens::new(self.base.take().ok_or_else(missing)?)?;
        while let Token::Doc(_) = other.peek() {
            other.take();
        }
        if !other.eat("dialect") || !other.eat(name) {
            return Err(missing());
        }
        let mut changes = self.changes()?;
        let end = self.tokens.bookmark();

        self.dialect.base = Some(name.to_owned());
        std::mem::swap(&mut self.tokens, &mut other);
        let inherited = self.inherit_all(at, &mut other, &mut changes);
        self.tokens = other;
        inherited?;
        self.tokens.resume(end);
        changes.first().map_or(Ok(()), |Change { at, key: (keyword, unknown), .. }| {
            Err(at.error(format_args!("'{name}' has no {keyword} '{unknown}'")))
        })
    }

    fn changes(&mut self) -> Result<Vec<Change<'a>>, Error> {
        let mut changes = Vec::new();
        while self.tokens.peek() != Token::End {
            let start = self.tokens.bookmark();
            self.doc();
            self.indented(|parser, at, keyword| {
                if keyword != "without" {
                    changes.push(Change {
                        at,
                        key: (keyword, parser.tokens.word("a name")?),
                        replacement: Some(start),
                    });
                    parser.tokens.skip_rest();
                    return Ok(());
                }
                let keyword = parser.tokens.word("a keyword")?;
                changes.extend(parser.separated(",", |parser| {
                    Ok(Change {
                        at: parser.tokens.at(),
                        key: (keyword, parser.tokens.word("a name")?),
                        replacement: None,
                    })
                })?);
                Ok(())
            })?;
        }
        Ok(changes)
    }

    /// Reads the base's declarations, and removes the changes that it has made.
    fn inherit_all(
        &mut self,
        from: Position,
        heir: &mut Tokens<'a>,
        changes: &mut Vec<Change<'a>>,
    ) -> Result<(), Error> {
        while self.tokens.peek() != Token::End {
            let doc = self.doc();
            self.indented(|parser, at, keyword| {
                let is_changed = |change: &Change<'_>| change.key.0 == keyword && parser.tokens.is_at(change.key.1);
                let change = changes.iter().position(is_changed).map(|index| changes.remove(index));
                if change.is_none() && ["let", "use", "enum", "flags", "op", "type", "attr"].contains(&keyword) {
                    parser.is_inheriting = true;
                    let parsed = parser.item(at, keyword, doc);
                    parser.is_inheriting = false;
                    return parsed.map_err(|error| from.error(format_args!("in the text of this dialect, {error}")));
                }
                parser.tokens.skip_rest();
                let Some(start) = change.and_then(|change| change.replacement) else { return Ok(()) };
                heir.resume(start);
                std::mem::swap(&mut parser.tokens, heir);
                let doc = Some(parser.doc()).filter(|own| !own.is_empty()).unwrap_or(doc);
                let parsed = parser.indented(|parser, at, keyword| parser.item(at, keyword, doc));
                std::mem::swap(&mut parser.tokens, heir);
                parsed
            })?;
        }
        Ok(())
    }

    /// `amend name`, with clauses under it. `props` adds to those of the op, and other clauses take their place.
    pub(super) fn amend(&mut self) -> Result<(), Error> {
        let (at, name) = (self.tokens.at(), self.tokens.word("an op's name")?);
        let index = self.dialect.declarations.iter().position(|known| known.kind == Kind::Op && known.names == [name]);
        let index = index.ok_or_else(|| at.error(format_args!("no op '{name}' is declared by itself above this")))?;
        let mut op = self.dialect.declarations[index].clone();
        require!(at, op.format.is_none(), "'{name}' has a format already, so it cannot change");
        self.clauses(&mut op)?;
        self.dialect.declarations[index] = op;
        Ok(())
    }

    /// The name that `dialect` stands for. In the base's text, its own is the heir's.
    pub(super) fn meant<'s>(&'s self, dialect: &'s str) -> &'s str {
        if self.is_inheriting && self.dialect.base.as_deref() == Some(dialect) { &self.dialect.name } else { dialect }
    }
}

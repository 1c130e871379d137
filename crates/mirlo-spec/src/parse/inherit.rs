//! `inherit` and `amend`: a dialect that is another one under a new name, with some changes.
//!
//! The base's text is read again, as if it stood in the heir's. So it gives no syntax of ops, no codes and no hooks of
//! the dialect as a whole, all of which belong to the base's name.

use std::borrow::Cow;

use super::Parser;
use super::tokens::{Token, Tokens};
use crate::Error;
use crate::ast::{Declaration, Position};

/// The clauses of an op that are not inherited.
pub(super) const OWN_CLAUSES: [&str; 6] = ["format", "syntax", "names", "argument_names", "fold", "canonicalize"];

/// A declaration of the base, by its keyword and first name, and what becomes of it.
struct Change<'a> {
    at: Position,
    key: (&'a str, &'a str),
    /// Where the heir has what takes its place. Without that it is left out.
    replacement: Option<usize>,
}

impl<'a> Parser<'a, '_> {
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

    /// `amend a, b without verify`, with clauses under it. `props` adds to an op's, and other clauses replace its own.
    pub(super) fn amend(&mut self) -> Result<(), Error> {
        let names = self.separated(",", |parser| Ok((parser.tokens.at(), parser.tokens.word("an op's name")?)))?;
        let start = self.tokens.bookmark();
        for (at, name) in names {
            let mut op = self.take_out(name).ok_or_else(|| at.error(format_args!("no op '{name}' is inherited")))?;
            self.tokens.resume(start);
            if self.tokens.eat("without") {
                self.separated(",", |parser| {
                    match () {
                        () if parser.tokens.eat("verify") => op.verify.clear(),
                        () if parser.tokens.eat("verify_types") => op.verify_types.clear(),
                        () => return Err(parser.tokens.expected("'verify' or 'verify_types'")),
                    }
                    Ok(())
                })?;
            }
            self.clauses(&mut op)?;
            self.dialect.ops.push(op);
        }
        Ok(())
    }

    /// Removes an inherited op that has no format, and gives it a declaration of its own.
    fn take_out(&mut self, name: &str) -> Option<Declaration> {
        let has_it = |op: &Declaration| op.names.iter().any(|known| known == name);
        let all = &mut self.dialect.ops;
        let index = all.iter().position(|op| op.is_inherited && op.format.is_none() && has_it(op))?;
        let op = Declaration { names: vec![name.to_owned()], ..all[index].clone() };
        all[index].names.retain(|known| known != name);
        if all[index].names.is_empty() {
            all.remove(index);
        }
        Some(op)
    }

    /// Takes `dialect.name`. In the base's text, its own dialect is the heir.
    pub(super) fn path(&mut self, what: &str) -> Result<Cow<'a, str>, Error> {
        let (path, base) = (self.tokens.name(what, true)?, self.dialect.base.as_deref().filter(|_| self.is_inheriting));
        Ok(match path.split_once('.') {
            Some((dialect, name)) if Some(dialect) == base => format!("{}.{name}", self.dialect.name).into(),
            _ => path.into(),
        })
    }
}

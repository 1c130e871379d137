//! What starts with `#` or `!`: an alias, or an attribute or a type of a dialect.
//!
//! Where the dialect has no syntax hook, its text is kept byte for byte, with three exceptions. CRLF becomes LF. An
//! alias is replaced by its text, since its name means nothing outside this file. And a few attributes are cut out,
//! to be [embedded](Embedded).

use std::borrow::Cow;

use mirlo_core::{Attr, AttrKind, Embedded, Escaped, Item, Name, Payload, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::tokens::Cursor;
use super::{Mark, Parser, Result, over_budget};
use crate::lexical::{self, is_bare, run};
use crate::syntax::{self, DialectSyntax};

pub(super) type Dialects<'a> = FxHashMap<&'a [u8], (Name, Option<&'a dyn DialectSyntax>)>;

/// A dialect's attribute or type whose extent is known. The parser stands behind it.
struct Spelled<'a> {
    mark: Mark,
    dialect: Name,
    syntax: Option<&'a dyn DialectSyntax>,
    /// From the mnemonic on, or what is inside the brackets of `!dialect<...>`.
    start: Cursor,
    end: usize,
}

enum Prefixed<'a> {
    Alias(&'a [u8]),
    Spelled(Spelled<'a>),
}

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        let mark = self.mark();
        let spelled = match self.prefixed()? {
            Prefixed::Alias(name) => return self.aliases.ty(name).ok_or_else(|| undefined(mark, '!', name)),
            Prefixed::Spelled(spelled) => spelled,
        };
        if let Some(ty) = self.with_hook(&spelled, |syntax, parser| syntax.parse_type(parser))? {
            return Ok(ty);
        }
        let (text, embedded) = self.kept_text(&spelled)?;
        let payload = Payload::Text { text: &text, embedded: &embedded };
        mark.blame(self.ir.intern_type(TypeKind::Dialect { dialect: spelled.dialect, payload }))
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let mark = self.mark();
        let spelled = match self.prefixed()? {
            Prefixed::Alias(name) => return self.aliases.attr(name).ok_or_else(|| undefined(mark, '#', name)),
            Prefixed::Spelled(spelled) => spelled,
        };
        let ty = self.optional_type(known)?;
        if let Some(attr) = self.with_hook(&spelled, |syntax, parser| syntax.parse_attr(parser, ty))? {
            return Ok(attr);
        }
        let (text, embedded) = self.kept_text(&spelled)?;
        let payload = Payload::Text { text: &text, embedded: &embedded };
        mark.blame(self.ir.intern_attr(AttrKind::Dialect { dialect: spelled.dialect, payload, ty }))
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Result<Prefixed<'a>> {
        let (mark, name, mut start) = (self.mark(), self.peek_suffix()?, self.cursor);
        let (dot, after) = (name.iter().position(|&byte| byte == b'.'), mark.0 + 1 + name.len());
        let has_body = self.source.get(after) == Some(&b'<');
        if dot.is_none() && !has_body {
            self.advance(1 + name.len());
            return Ok(Prefixed::Alias(name));
        }
        self.cursor.offset = after;
        let body =
            if has_body { lexical::bracketed_length(self.rest()).map_err(|fault| self.fault(fault))? } else { 0 };
        self.advance_to(after + body);

        let name = &name[..dot.unwrap_or(name.len())];
        start.offset += name.len() + 2;
        let bind = || (self.ir.name(name), syntax::of_dialect(self.registry, name));
        let &mut (dialect, syntax) = self.dialects.entry(name).or_insert_with(bind);
        Ok(Prefixed::Spelled(Spelled { mark, dialect, syntax, start, end: after + body - usize::from(dot.is_none()) }))
    }

    /// Runs `parse` on the text from `start` up to `end`, and then goes on from where the parser stood.
    fn within<T>(&mut self, start: Cursor, end: usize, parse: impl FnOnce(&mut Self) -> T) -> T {
        let (source, cursor) = (self.source, std::mem::replace(&mut self.cursor, start));
        self.source = &source[..end];
        let parsed = parse(self);
        (self.source, self.cursor) = (source, cursor);
        parsed
    }

    fn with_hook<T>(
        &mut self,
        spelled: &Spelled<'a>,
        parse: impl FnOnce(&dyn DialectSyntax, &mut Self) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(syntax) = spelled.syntax else { return Ok(None) };
        self.within(spelled.start, spelled.end, |parser| {
            parser.advance(0);
            match parse(syntax, parser)? {
                Some(_) if !parser.rest().is_empty() => Err(parser.unexpected("nothing more")),
                parsed => Ok(parsed),
            }
        })
    }

    #[inline(never)]
    fn kept_text(&mut self, spelled: &Spelled<'a>) -> Result<(Cow<'a, [u8]>, Vec<Embedded>)> {
        let (mut at, source) = (spelled.start.offset, &self.source[..spelled.end]);
        let (mut text, mut embedded, mut copied) = (Vec::new(), Vec::new(), at);
        // The first word is the mnemonic, whatever it is.
        at += run(&source[at..], is_bare);
        while at < source.len() {
            let rest = &source[at..];
            let (length, replacement) = match rest {
                [b'"', ..] => (lexical::string_length(rest).map_or(1, |(length, _)| length), None),
                [b'\r', b'\n', ..] => (1, Some(None)),
                [sigil @ (b'#' | b'!'), after @ ..] => {
                    let (name, next) = after.split_at(lexical::suffix_length(after));
                    let item = match sigil {
                        _ if next.starts_with(b"<") => None,
                        b'#' => self.aliases.attr(name).map(Item::Attr),
                        _ => self.aliases.ty(name).map(Item::Type),
                    };
                    (1 + name.len(), item.map(Some))
                }
                _ => match self.embedded_attr(spelled, at)? {
                    Some((length, attr)) => (length, Some(Some(attr.into()))),
                    None => (run(rest, |byte| is_bare(byte) || byte == b'@').max(1), None),
                },
            };
            if let Some(item) = replacement {
                text.extend(&source[copied..at]);
                copied = at + length;
                if let Some(item) = item {
                    let (before, cap) = (text.len(), self.budget.min(u32::MAX.into()) as usize);
                    crate::print::substitute(self.ir, item, &mut text, &mut embedded, cap)
                        .ok_or_else(|| over_budget(spelled.mark))?;
                    self.spend((text.len() - before) as u64, spelled.mark)?;
                }
            }
            at += length;
        }
        if copied == spelled.start.offset {
            return Ok((source[copied..].into(), embedded));
        }
        text.extend(&source[copied..]);
        Ok((text.into(), embedded))
    }

    /// The attribute to embed that starts at `offset`, with its length.
    fn embedded_attr(&mut self, spelled: &Spelled<'a>, offset: usize) -> Result<Option<(usize, Attr)>> {
        let rest = &self.source[offset..spelled.end];
        if !["distinct[", "dense_resource<", "affine_set<"].iter().any(|start| rest.starts_with(start.as_bytes())) {
            return Ok(None);
        }
        let parsed = self.within(Cursor { offset, ..spelled.start }, spelled.end, |parser| {
            parser.attr().map(|attr| (parser.cursor.token_end - offset, attr))
        });
        // What does not parse is the dialect's own, and merely looks alike. The attempt is paid for, since such
        // look-alikes can nest.
        if parsed.is_err() {
            self.spend(rest.len() as u64, spelled.mark)?;
        }
        Ok(parsed.ok())
    }
}

#[cold]
fn undefined(mark: Mark, sigil: char, name: &[u8]) -> super::ParseError {
    mark.error(format_args!("the alias '{sigil}{}' is not defined above this", Escaped(name)))
}

//! What starts with `#` or `!`: an alias, or an attribute or a type of a dialect.

use mirlo_core::{Attr, AttrKind, Escaped, Item, Name, Payload, Type, TypeKind};
use mirlo_spec::ast::Kind;
use rustc_hash::FxHashMap;

use super::kept::Kept;
use super::tokens::Cursor;
use super::{Mark, Parser, Result};
use crate::lexical;
use crate::syntax::{self, DialectSyntax};

pub(super) type Dialects<'a> = FxHashMap<&'a [u8], (Name, Option<&'a dyn DialectSyntax>)>;

/// A dialect's attribute or type whose extent is known. The parser stands behind it.
pub(super) struct Spelled<'a> {
    pub(super) mark: Mark,
    dialect: Name,
    syntax: Option<&'a dyn DialectSyntax>,
    /// From the mnemonic on, or what is inside the brackets of `!dialect<...>`.
    pub(super) start: Cursor,
    pub(super) end: usize,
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
        let Kept { text, embedded } = self.kept_text(&spelled)?;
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
        let Kept { text, embedded } = self.kept_text(&spelled)?;
        let payload = Payload::Text { text: &text, embedded: &embedded };
        mark.blame(self.ir.intern_attr(AttrKind::Dialect { dialect: spelled.dialect, payload, ty }))
    }

    /// Takes the `<...>` of a type or an attribute that is kept as text, and whose name a format leaves out.
    pub(crate) fn stripped_kept(&mut self, kind: Kind, dialect: &str, mnemonic: &str) -> Result<Item> {
        let (mark, start, dialect) = (self.mark(), self.cursor, self.ir.name(dialect));
        let end = start.offset + lexical::bracketed_length(self.rest()).map_err(|fault| self.fault(fault))?;
        self.advance_to(end);
        let Kept { text, mut embedded } = self.kept_text(&Spelled { mark, dialect, syntax: None, start, end })?;
        embedded.iter_mut().for_each(|part| part.offset += mnemonic.len() as u32);
        let payload = Payload::Text { text: &[mnemonic.as_bytes(), &text].concat(), embedded: &embedded };
        mark.blame(match kind {
            Kind::Type => self.ir.intern_type(TypeKind::Dialect { dialect, payload }).map(Item::Type),
            _ => self.ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None }).map(Item::Attr),
        })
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
    pub(super) fn within<T>(&mut self, start: Cursor, end: usize, parse: impl FnOnce(&mut Self) -> T) -> T {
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
                // It will be read again as text, and so may all that is nested in it.
                None => parser.spend((parser.cursor.offset - spelled.start.offset) as u64, spelled.mark).map(|()| None),
                parsed => Ok(parsed),
            }
        })
    }
}

#[cold]
fn undefined(mark: Mark, sigil: char, name: &[u8]) -> super::ParseError {
    mark.error(format_args!("the alias '{sigil}{}' is not defined above this", Escaped(name)))
}

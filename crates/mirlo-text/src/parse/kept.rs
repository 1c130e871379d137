//! The text of a type or an attribute whose dialect has no syntax hook.
//!
//! It is kept byte for byte, with three exceptions. CRLF becomes LF. An alias is replaced by its text, since its name
//! means nothing outside this file. And some attributes are cut out, to be [embedded](Embedded): those whose text
//! depends on the rest of the file, and those of dialects that are too long to be copied for each use of an alias.

use std::borrow::Cow;

use mirlo_core::{Attr, AttrKind, Embedded, Item, limits};

use super::dialect::Spelled;
use super::tokens::{Cursor, Mark, placeholder};
use super::{ParseErrorKind, Parser, Result};
use crate::lexical::{self, is_bare, is_suffix, run};
use crate::print::{is_always_embedded, substitute};

#[derive(Default)]
pub(super) struct Kept<'a> {
    pub(super) text: Cow<'a, [u8]>,
    pub(super) embedded: Vec<Embedded>,
}

/// What becomes of a piece of the source.
enum Piece {
    Copied,
    Dropped,
    Replaced(Item),
}

impl Kept<'_> {
    /// It may be printed as an alias or spelled out, and neither may run into its neighbours.
    fn embed(&mut self, attr: Attr, next: Option<&u8>) {
        let text = self.text.to_mut();
        if text.last().is_none_or(|&last| is_suffix(last) || b"#!@".contains(&last)) {
            text.push(b' ');
        }
        self.embedded.push(Embedded { offset: text.len() as u32, attr });
        if next.is_some_and(|&next| is_suffix(next) || b"<#!".contains(&next)) {
            text.push(b' ');
        }
    }
}

impl<'a> Parser<'a> {
    #[inline(never)]
    pub(super) fn kept_text(&mut self, spelled: &Spelled<'a>) -> Result<Kept<'a>> {
        let (start, source) = (spelled.start.offset, &self.source[..spelled.end]);
        // The first word is the mnemonic, whatever it is.
        let (mut kept, mut copied, mut at) = (Kept::default(), start, start + run(&source[start..], is_bare));
        while at < source.len() {
            let (length, piece) = self.piece(spelled, at)?;
            if !matches!(piece, Piece::Copied) {
                kept.text.to_mut().extend(&source[copied..at]);
                copied = at + length;
            }
            if let Piece::Replaced(item) = piece {
                self.insert(&mut kept, item, source.get(copied)).ok_or_else(|| self.over_budget(spelled.mark))?;
            }
            at += length;
        }
        if copied == start {
            kept.text = source[start..].into();
        } else {
            kept.text.to_mut().extend(&source[copied..]);
        }
        Ok(kept)
    }

    /// The piece that starts at `offset`, with its length.
    #[inline]
    fn piece(&mut self, spelled: &Spelled<'a>, offset: usize) -> Result<(usize, Piece)> {
        const EMBEDDED: [&[u8]; 3] = [b"distinct[", b"dense_resource<", b"affine_set<"];
        let rest = &self.source[offset..spelled.end];
        let word = || (run(rest, |byte| is_bare(byte) || byte == b'@').max(1), Piece::Copied);
        Ok(match rest {
            [b'"', ..] => (lexical::string_length(rest).map_or(1, |(length, _)| length), Piece::Copied),
            [b'\r', ..] => match run(rest, |byte| byte == b'\r') {
                length if rest.get(length) == Some(&b'\n') => (length, Piece::Dropped),
                length => (length, Piece::Copied),
            },
            [sigil @ (b'#' | b'!'), after @ ..] => {
                let (name, next) = after.split_at(lexical::suffix_length(after));
                let item = match sigil {
                    _ if next.starts_with(b"<") => None,
                    b'#' => self.aliases.attr(name).map(Item::Attr),
                    _ => self.aliases.ty(name).map(Item::Type),
                };
                (1 + name.len(), item.map_or(Piece::Copied, Piece::Replaced))
            }
            _ if EMBEDDED.iter().any(|start| rest.starts_with(start)) => {
                self.embedded_attr(spelled, offset)?.unwrap_or_else(word)
            }
            // The text of a dialect that is known ends up here if a part of it is undecoded.
            [b'u', ..] if lexical::is_placeholder(rest) => return Err(placeholder(Mark(offset))),
            _ => word(),
        })
    }

    /// What does not parse is the dialect's own, and merely looks like an attribute to embed.
    fn embedded_attr(&mut self, spelled: &Spelled<'a>, offset: usize) -> Result<Option<(usize, Piece)>> {
        let parsed = self.within(Cursor { offset, ..spelled.start }, spelled.end, |parser| {
            parser.attr().map(|attr| (parser.cursor.token_end - offset, Piece::Replaced(attr.into())))
        });
        match parsed {
            Ok(parsed) => Ok(Some(parsed)),
            Err(error) if error.kind() == ParseErrorKind::Limit => Err(error),
            // The attempt is paid for, since look-alikes can nest.
            Err(_) => self.spend((spelled.end - offset) as u64, spelled.mark).map(|()| None),
        }
    }

    /// Appends `item`, which the byte `next` follows in the source. Fails if that passes the budget.
    #[inline(never)]
    fn insert(&mut self, kept: &mut Kept<'a>, item: Item, next: Option<&u8>) -> Option<()> {
        let (length, count) = (kept.text.len(), kept.embedded.len());
        match item {
            Item::Attr(attr) if is_always_embedded(self.at(attr)) || self.shared.contains(&attr) => {
                kept.embed(attr, next);
            }
            Item::Attr(attr) if matches!(self.at(attr).kind(), AttrKind::Dialect { .. }) => {
                let cap = length + count + limits::SUBSTITUTED_TEXT;
                let is_short = substitute(self.ir, item, kept.text.to_mut(), &mut kept.embedded, cap).is_some();
                // Whatever holds a shared attribute is at least as long as that.
                if !is_short || kept.embedded[count..].iter().any(|part| !is_always_embedded(self.at(part.attr))) {
                    kept.text.to_mut().truncate(length);
                    kept.embedded.truncate(count);
                    kept.embed(attr, next);
                    self.shared.insert(attr);
                }
            }
            // A type has to equal the same type written without the alias, and a builtin attribute may also stand
            // where no alias can, as a string does in a location.
            _ => {
                let cap = (length as u64).saturating_add(self.budget).min(u32::MAX.into()) as usize;
                substitute(self.ir, item, kept.text.to_mut(), &mut kept.embedded, cap)?;
            }
        }
        let made = kept.text.len() - length + size_of_val(&kept.embedded[count..]);
        self.budget = self.budget.checked_sub(made as u64)?;
        Some(())
    }
}

//! Showing parts of the IR to people, as error messages do.

use std::fmt::{self, Display, Write};

use crate::{AttrRef, Ir, Item, LocationKind, LocationRef, NameRef, OpNameRef, TypeRef};

/// Shows bytes from a file as harmless text: what is not printable UTF-8 becomes `\XX`.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "it only wraps")]
pub struct Escaped<'a>(pub &'a [u8]);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        let escape = |text: &mut String, bytes: &[u8]| bytes.iter().try_for_each(|byte| write!(text, "\\{byte:02X}"));
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                // Besides controls, these reorder the text around them or break its line.
                if character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
                    escape(&mut text, character.encode_utf8(&mut [0; 4]).as_bytes())?;
                } else {
                    text.push(character);
                }
            }
            escape(&mut text, chunk.invalid())?;
        }
        f.pad(&text)
    }
}

/// How `Display` spells types and attributes: an [extension](crate::Registry::extensions_mut) of the registry.
///
/// The core knows no syntax, so the crate that does puts this in. Without it, only the outermost structure is shown.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "internal")]
pub struct Spelling(pub fn(&Ir, Item, &mut fmt::Formatter<'_>) -> fmt::Result);

fn spell(ir: &Ir, item: Item, structure: impl fmt::Debug, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match ir.registry().extensions().get::<Spelling>() {
        Some(Spelling(spell)) => spell(ir, item, f),
        None => structure.fmt(f),
    }
}

impl Display for TypeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spell(self.ir(), self.id().into(), self.kind(), f)
    }
}

impl Display for AttrRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spell(self.ir(), self.id().into(), self.kind(), f)
    }
}

impl Display for NameRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self).fmt(f)
    }
}

impl Display for OpNameRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self).fmt(f)
    }
}

/// Shows the location's [place in a file](LocationRef::file_range) as `file:line:column`, or else its name.
impl Display for LocationRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file_range(), self.kind()) {
            (Some(range), _) => write!(f, "{}:{}:{}", self.ir().at(range.file), range.line, range.column),
            (None, LocationKind::Name { name, .. }) => write!(f, "\"{}\"", self.ir().at(name)),
            (None, _) => f.write_str("an unknown location"),
        }
    }
}

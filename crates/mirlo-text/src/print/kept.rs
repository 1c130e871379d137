//! What the kept text of unknown dialects has to say about aliases.

use mirlo_core::{Attr, AttrKind, AttrRef, Embedded, Ir, Item};
use rustc_hash::FxHashSet;

use crate::lexical::{string_length, suffix_length};

/// Whether kept text never holds this as text. A distinct attribute has another number in each file, a resource has
/// to be seen to be written, and mlir-opt takes the `>=` of a set for a bracket unless an alias hides it.
pub(crate) fn is_always_embedded(attr: AttrRef<'_>) -> bool {
    matches!(attr.kind(), AttrKind::Distinct { .. } | AttrKind::DenseResource { .. } | AttrKind::IntegerSet(_))
}

#[derive(Default)]
pub(super) struct Mentions<'a> {
    /// The attributes that were embedded for their length, and so need an alias.
    pub(super) shared: FxHashSet<Attr>,
    /// The aliases, with their sigils, that were not defined where the text was read. To define one now would give
    /// the text a meaning by accident.
    undefined: FxHashSet<&'a [u8]>,
}

impl<'a> Mentions<'a> {
    pub(super) fn add(&mut self, ir: &Ir, mut text: &'a [u8], embedded: &[Embedded]) {
        self.shared.extend(embedded.iter().map(|part| part.attr).filter(|&attr| !is_always_embedded(ir.at(attr))));
        while let Some(start) = memchr::memchr3(b'"', b'#', b'!', text) {
            let rest = &text[start..];
            let length = match rest[0] {
                b'"' => string_length(rest).map_or(1, |(length, _)| length),
                _ => 1 + suffix_length(&rest[1..]),
            };
            let (token, after) = rest.split_at(length);
            if token[0] != b'"' && !token.contains(&b'.') && !after.starts_with(b"<") {
                self.undefined.insert(token);
            }
            text = after;
        }
    }

    /// The lowest number, from `first` on, that the alias `name` of `item` can have.
    pub(super) fn free_number(&self, item: Item, name: &str, first: u32) -> u32 {
        let sigil = if let Item::Type(_) = item { '!' } else { '#' };
        let spelled = |number| if number == 0 { format!("{sigil}{name}") } else { format!("{sigil}{name}{number}") };
        let is_free = |&number: &u32| self.undefined.is_empty() || !self.undefined.contains(spelled(number).as_bytes());
        (first..).find(is_free).expect("a text mentions fewer names than there are numbers")
    }
}

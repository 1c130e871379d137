//! The text in a picture: short, and with no control character but the line ends that are put in here.

use mirlo_core::{BlockRef, Escaped, Item, OpRef, RegionRef, Type, ValueRef};
use mirlo_text::PrintOptions;
use mirlo_text::internal::Listing;
use rustc_hash::FxHashMap;

use crate::Module;

/// How many bytes of a line of a block are shown. The text of a type or an op's node is narrower.
const WIDE: usize = 100;
const NARROW: usize = 52;
/// How much of an op is printed, of which a label shows only the start.
const ROOM: usize = 2 << 10;

pub(super) struct Labels<'a> {
    listing: Listing<'a>,
    types: FxHashMap<Type, String>,
}

impl<'a> Labels<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let listing = Listing::new(module.root(), &PrintOptions::new().assume_verified(module.is_verified));
        Self { listing: listing.with_room(ROOM), types: FxHashMap::default() }
    }

    /// An op on a few narrow lines, without the types that its edges have.
    pub(super) fn op(&self, op: OpRef<'_>) -> String {
        let text = self.one_line(op);
        let has_edges = op.results().all(ValueRef::is_used) && op.successors().len() == 0;
        let label = wrapped(if has_edges { without_types(&text) } else { &text });
        // Edges have no order, so that must not be lost with the end of the text.
        if label.ends_with("...\n") && op.operands().len() > 1 {
            return format!("{label}  operands: {}\n", list(op.operands().map(|operand| self.value(operand))));
        }
        label
    }

    /// An op as a line of its block.
    pub(super) fn line(&self, op: OpRef<'_>) -> String {
        cut(&self.one_line(op), WIDE)
    }

    /// `^bb1(%0: i32):`
    pub(super) fn block(&self, block: BlockRef<'_>) -> String {
        cut(&self.listing.label(block), WIDE)
    }

    /// `^bb1`
    pub(super) fn block_name(&self, block: BlockRef<'_>) -> String {
        self.block(block).chars().take_while(|character| !matches!(character, '(' | ':')).collect()
    }

    /// `func.func @main`, or `scf.if, region 1`.
    pub(super) fn region(&self, region: RegionRef<'_>) -> String {
        let op = region.parent().expect("the region is under the root");
        let symbol = op.symbol_name().map(|name| format!(" @{}", cut(&name, WIDE))).unwrap_or_default();
        let number = if op.regions().len() > 1 { format!(", region {}", region.number()) } else { String::new() };
        format!("{}{symbol}{number}", cut(op.name().as_bytes(), NARROW))
    }

    pub(super) fn value(&self, value: ValueRef<'_>) -> String {
        cut(&self.listing.value(value.id()), NARROW)
    }

    pub(super) fn ty(&mut self, value: ValueRef<'_>) -> String {
        let (ty, listing) = (value.ty().id(), &self.listing);
        self.types.entry(ty).or_insert_with(|| cut(&listing.item(Item::Type(ty), WIDE), NARROW)).clone()
    }

    /// Some custom syntax has line ends of its own.
    fn one_line(&self, op: OpRef<'_>) -> Vec<u8> {
        let text = self.listing.line(op);
        Vec::from_iter(text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii)).join(&b' ')
    }
}

/// The first few of `all`, with commas between them.
pub(super) fn list(mut all: impl Iterator<Item = String>) -> String {
    let mut shown = Vec::from_iter(all.by_ref().take(4));
    shown.extend(all.next().map(|_| "...".into()));
    shown.join(", ")
}

fn cut(text: &[u8], longest: usize) -> String {
    let (start, rest) = split(text, longest);
    format!("{}{}", Escaped(start), if rest.is_empty() { "" } else { "..." })
}

/// Splits at or before `at`, and not inside a character.
fn split(text: &[u8], at: usize) -> (&[u8], &[u8]) {
    let is_start = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    text.split_at((at - 3..=at).rfind(is_start).unwrap_or(at).min(text.len()))
}

fn wrapped(mut text: &[u8]) -> String {
    const MOST_LINES: usize = 3;
    let mut lines = Vec::new();
    while text.len() > NARROW && lines.len() + 1 < MOST_LINES {
        let space = text[..=NARROW].iter().rposition(|&byte| byte == b' ').filter(|&at| at > NARROW / 4);
        let (line, rest) = space.map_or_else(|| split(text, NARROW), |at| (&text[..at], &text[at + 1..]));
        lines.push(Escaped(line).to_string());
        text = rest;
    }
    lines.push(cut(text, NARROW));
    lines.join("\n  ") + "\n"
}

/// The text before the last ` : ` that is in no bracket or string.
fn without_types(text: &[u8]) -> &[u8] {
    let (mut end, mut depth, mut is_quoted, mut bytes) = (text.len(), 0usize, false, text.iter().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' if is_quoted => _ = bytes.next(),
            _ if is_quoted => {}
            b'-' if text[at..].starts_with(b"->") => _ = bytes.next(),
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b' ' if depth == 0 && text[at..].starts_with(b" : ") => end = at,
            _ => {}
        }
    }
    &text[..end]
}

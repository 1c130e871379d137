//! Parsing one type or attribute by itself.

use std::collections::hash_map::Entry;

use mirlo_core::{Attr, Ir, Type, limits};
use rustc_hash::FxHashMap;

use super::{Backing, ParseOptions, Parser, Result, run};

/// Parses one type, such as `tensor<4xf32>`.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_type(ir: &mut Ir, text: impl AsRef<[u8]>) -> Result<Type> {
    ItemParser::default().ty(ir, text.as_ref())
}

/// Parses one attribute, such as `[1, 2]`.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_attr(ir: &mut Ir, text: impl AsRef<[u8]>) -> Result<Attr> {
    ItemParser::default().attr(ir, text.as_ref())
}

/// Parses the texts that one file of bytecode has for its types and attributes.
#[derive(Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "internal")]
pub struct ItemParser {
    /// The distinct attributes whose numbers hold in all texts, by that number and what they refer to.
    pub shared: FxHashMap<(u64, Attr), Attr>,
}

impl ItemParser {
    /// A distinct attribute with a lower number belongs to one text.
    pub const FIRST_SHARED: u64 = 10_000_000_000;

    /// Parses one type.
    pub fn ty(&mut self, ir: &mut Ir, text: &[u8]) -> Result<Type> {
        self.item(ir, text, |parser| parser.ty())
    }

    /// Parses one attribute.
    pub fn attr(&mut self, ir: &mut Ir, text: &[u8]) -> Result<Attr> {
        self.item(ir, text, |parser| parser.attr())
    }

    /// The shared distinct attribute with this number, which is made when it is first asked for.
    pub fn distinct(&mut self, ir: &mut Ir, number: u64, referenced: Attr) -> Result<Attr, mirlo_core::Error> {
        Ok(match self.shared.entry((number, referenced)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(ir.distinct_attr(referenced)?),
        })
    }

    fn item<T>(&mut self, ir: &mut Ir, text: &[u8], parse: fn(&mut Parser<'_>) -> Result<T>) -> Result<T> {
        run(ir, text, Backing::default(), &ParseOptions::new(), limits::item_expansion(text.len() as u64), |parser| {
            parser.items = Some(std::mem::take(self));
            let parsed = parse(parser);
            *self = parser.items.take().unwrap_or_default();
            parsed
        })
    }
}

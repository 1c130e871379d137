//! The printer's state, its buffer, and the smallest pieces of text.

use std::io::{self, Write};
use std::ops::Range;

use mirlo_core::{Attr, Embedded, Ir, Item, Resource, SideTable};
use rustc_hash::FxHashMap;

use super::PrintOptions;
use super::listing::Cuts;
use super::names::Names;
use super::survey::Survey;
use super::syntaxes::Syntaxes;
use super::templates::Templates;
use crate::lexical::{is_bare, run, starts_bare};

/// What was worked out about an op before it is written.
pub(super) struct Plan<'a> {
    pub(super) names: Names,
    pub(super) survey: Survey<'a>,
}

/// Where the text goes.
pub(super) enum Target<'a> {
    /// It stays in the buffer.
    Memory,
    /// It is written whenever the buffer is full, until that fails.
    Stream(&'a mut dyn Write, io::Result<()>),
    /// It becomes part of a dialect's text, so the attributes to embed are listed instead of printed.
    Template(&'a mut Vec<Embedded>),
    /// Nowhere. Only the types and attributes that a hook asks for are of interest.
    Survey(Box<Survey<'a>>),
    /// It stays in the buffer, and is cut at the regions, whose ops are left out.
    Listing(Box<Cuts>),
}

/// What is known from printing earlier ops.
#[derive(Default)]
pub(super) struct Cache<'a> {
    pub(super) syntaxes: Syntaxes<'a>,
    pub(super) templates: Templates,
    /// The text of types and attributes, most of which recur thousands of times.
    places: FxHashMap<(Item, bool), Range<u32>>,
    text: Vec<u8>,
}

/// The printer, as a [syntax hook](crate::syntax) sees it. Its methods return it, so that calls can be chained.
pub struct Printer<'a> {
    pub(super) ir: &'a Ir,
    pub(super) options: &'a PrintOptions,
    pub(super) plan: Option<&'a Plan<'a>>,
    pub(super) target: Target<'a>,
    pub(super) out: Vec<u8>,
    /// Once `out` is longer than this, types and attributes are skipped.
    pub(super) cap: usize,
    pub(super) indent: usize,
    pub(super) default_dialect: &'a str,
    pub(super) cache: Cache<'a>,
    /// How often `out` was emptied or a line was indented. A text with such a break in it cannot be used again.
    pub(super) breaks: u64,
    /// How many callers are going to look at what they printed, which must therefore stay in `out`.
    pub(super) pinned: u32,
    pub(super) distinct_numbers: FxHashMap<Attr, u64>,
    /// The resources that were referred to, in order.
    pub(super) resources: Vec<Resource>,
    pub(super) is_listed: SideTable<Resource, bool>,
}

impl<'a> Printer<'a> {
    const BUFFER: usize = 128 << 10;

    pub(super) fn new(ir: &'a Ir, options: &'a PrintOptions, plan: Option<&'a Plan<'a>>, target: Target<'a>) -> Self {
        Self {
            ir,
            options,
            plan,
            target,
            out: Vec::new(),
            cap: usize::MAX,
            indent: 0,
            default_dialect: "builtin",
            cache: Cache::default(),
            breaks: 0,
            pinned: 0,
            distinct_numbers: FxHashMap::default(),
            resources: Vec::new(),
            is_listed: SideTable::default(),
        }
    }

    /// The IR that is being printed.
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Prints `text` as it is.
    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.out.extend_from_slice(text.as_ref());
        self
    }

    /// Prints an integer.
    #[inline]
    pub fn integer(&mut self, value: impl Into<i128>) -> &mut Self {
        let (value, mut digits) = (value.into(), itoa::Buffer::new());
        self.text(match i64::try_from(value) {
            Ok(small) => digits.format(small),
            Err(_) => digits.format(value),
        })
    }

    /// Prints a string literal.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.text("\"").escaped(bytes.as_ref()).text("\"")
    }

    /// Prints a name as a keyword if it can be one, and as a string otherwise.
    #[inline]
    pub fn keyword_or_string(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        let name = name.as_ref();
        let is_keyword = name.first().copied().is_some_and(starts_bare) && name.iter().copied().all(is_bare);
        if is_keyword { self.text(name) } else { self.string(name) }
    }

    /// Prints `@name`.
    pub fn symbol_name(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        self.text("@").keyword_or_string(name)
    }

    /// Prints each of `items`, with commas between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }

    /// The same for the parts of a type or an attribute, of which there is no use in going past the cap.
    #[inline]
    pub(super) fn parts<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 && self.text(", ").is_full() {
                break;
            }
            print(self, item);
        }
        self
    }

    /// Starts a new line, indented as far as the op that is being printed.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        let indent = self.indent;
        self.breaks += 1;
        self.text("\n").spaces(indent)
    }

    /// Whether the text must read back as just the same, even if mlir-opt prints another. So it is inside bytecode.
    #[doc(hidden)]
    pub fn is_exact(&self) -> bool {
        self.options.is_exact
    }

    /// Runs `print` with one more level of indentation.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 2;
        print(self);
        self.indent -= 2;
        self
    }

    #[inline]
    pub(super) fn spaces(&mut self, count: usize) -> &mut Self {
        self.out.resize(self.out.len() + count, b' ');
        self
    }

    pub(super) fn escaped(&mut self, mut bytes: &[u8]) -> &mut Self {
        loop {
            let (plain, rest) =
                bytes.split_at(run(bytes, |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\'));
            self.text(plain);
            match rest.first() {
                None => return self,
                Some(b'\\') => self.text(r"\\"),
                Some(_) => self.text(r"\").hex(&rest[..1]),
            };
            bytes = &rest[1..];
        }
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        let start = self.out.len();
        self.out.resize(start + 2 * bytes.len(), 0);
        faster_hex::hex_encode_upper(bytes, &mut self.out[start..]).expect("there is room for two digits a byte");
        self
    }

    #[inline]
    pub(super) fn item(&mut self, item: Item) {
        match item {
            Item::Type(ty) => self.ty(ty),
            Item::Attr(attr) => self.attr(attr),
        };
    }

    /// Deals with an item that is not to be spelled out here: it is only surveyed, has an alias, or is past the cap.
    #[inline]
    pub(super) fn abbreviates(&mut self, item: Item) -> bool {
        if let Target::Survey(survey) = &mut self.target {
            survey.visit(item, false);
            return true;
        }
        match self.plan.and_then(|plan| plan.survey.alias(item)) {
            Some((name, number)) => self.alias(item, name, number),
            None => return self.is_full(),
        }
        true
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.out.len() + if let Target::Template(embedded) = &self.target { embedded.len() } else { 0 } > self.cap
    }

    #[inline]
    fn alias(&mut self, item: Item, name: &str, number: u32) {
        self.text(if let Item::Type(_) = item { "!" } else { "#" }).text(name);
        if number > 0 {
            self.integer(number);
        }
    }

    /// Defines the aliases that have to come before the op, or those that can be `deferred` until after it.
    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        for (item, name, number) in self.plan.into_iter().flat_map(|plan| plan.survey.aliases(deferred)) {
            self.alias(item, name, number);
            self.text(" = ");
            match item {
                Item::Type(ty) => self.spelled_type(ty),
                Item::Attr(attr) => self.spelled_attr(attr, super::attrs::TypeSuffix::Always),
            };
            self.text("\n").flush_if_full();
        }
    }

    /// Runs `print`, unless the text that it gave for the same key is still known.
    #[inline]
    pub(super) fn cached(&mut self, key: (Item, bool), print: impl FnOnce(&mut Self) -> &mut Self) {
        const LONGEST: usize = 512;
        const CAPACITY: usize = 4 << 20;
        if let Some(place) = self.cache.places.get(&key) {
            return self.out.extend_from_slice(&self.cache.text[place.start as usize..place.end as usize]);
        }
        let (start, breaks) = (self.out.len(), self.breaks);
        print(self);
        if self.plan.is_some() && self.breaks == breaks && self.out.len() - start <= LONGEST {
            if self.cache.text.len() > CAPACITY {
                self.cache.places.clear();
                self.cache.text.clear();
            }
            let place = self.cache.text.len() as u32;
            self.cache.text.extend_from_slice(&self.out[start..]);
            self.cache.places.insert(key, place..self.cache.text.len() as u32);
        }
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self) -> &mut Self {
        if self.out.len() >= Self::BUFFER && self.pinned == 0 {
            self.flush();
        }
        self
    }

    pub(super) fn flush(&mut self) {
        match &mut self.target {
            Target::Stream(out, result @ Ok(())) => *result = out.write_all(&self.out),
            Target::Stream(..) | Target::Survey(_) => {}
            Target::Memory | Target::Template(_) | Target::Listing(_) => return,
        }
        self.out.clear();
        self.breaks += 1;
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self.target, Target::Stream(_, Err(_)))
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.flush();
        if let Target::Stream(_, result) = self.target { result } else { Ok(()) }
    }
}

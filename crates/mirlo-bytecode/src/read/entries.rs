//! Decoding attributes and types, which refer to each other in any order. Damage counts only where it is reached.

use mirlo_core::{Attr, Dictionary, Ir, Item, Location, Name, Type, limits};
use mirlo_text::internal::ItemParser;
use rustc_hash::FxHashMap;

use super::{Decoder, Items, builtin};
use crate::codec::codec_of;
use crate::distinct::number_of_entry;
use crate::{File, ReadError, ReadErrorKind};

/// From this many nested calls on, codecs take a share of the stack that matters.
const DEEP: usize = 16;

pub(super) struct Entries {
    slots: Vec<Slot>,
    /// The entries to decode, each above the one that waits for it.
    wanted: Vec<usize>,
    /// How many calls of dialects' codecs are under way.
    codec_depth: usize,
    /// The entries whose text does not parse, once [all were tried](Items::parse_ahead).
    bad_texts: Option<FxHashMap<usize, ReadError>>,
    pub(super) parser: ItemParser,
}

impl Entries {
    pub(super) fn new(file: &File) -> Self {
        Self {
            slots: vec![Slot::Unread; file.entries.attr_count + file.entries.type_count],
            wanted: Vec::new(),
            codec_depth: 0,
            bad_texts: None,
            parser: ItemParser::default(),
        }
    }

    pub(super) fn is_done(&self, index: usize) -> bool {
        self.slots[index].is_done()
    }

    /// For each attribute, the location that it has become, if any.
    #[cfg(feature = "parallel")]
    pub(super) fn locations(&self, file: &File) -> impl Iterator<Item = Option<Location>> {
        let attrs = self.slots[..file.entries.attr_count].iter();
        attrs.map(|&slot| if let Slot::Location(location) = slot { Some(location) } else { None })
    }

    /// Each type, if it is done.
    #[cfg(feature = "parallel")]
    pub(super) fn types(&self, file: &File) -> impl Iterator<Item = Option<Type>> {
        let types = self.slots[file.entries.attr_count..].iter();
        types.map(|&slot| if let Slot::Type(ty) = slot { Some(ty) } else { None })
    }

    /// The attributes and types that are done, each with its index among those.
    pub(super) fn decoded(&self, file: &File) -> impl Iterator<Item = (Item, u32)> {
        let (attrs, types) = self.slots.split_at(file.entries.attr_count);
        let slots = attrs.iter().zip(0..).chain(types.iter().zip(0..)).filter(|(slot, _)| slot.is_done());
        slots.map(|(&slot, index)| (if let Slot::Type(ty) = slot { ty.into() } else { slot.attr().into() }, index))
    }
}

/// How far an entry is. What most references demand of it is noted here, which saves each a look into the IR.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Unread,
    /// It waits for the entries inside it.
    Open,
    Type(Type),
    Name(Name),
    Location(Location),
    Dictionary(Dictionary),
    OtherAttr(Attr),
}

impl Slot {
    #[inline]
    fn of(ir: &Ir, item: Item) -> Self {
        let attr = match item {
            Item::Type(ty) => return Self::Type(ty),
            Item::Attr(attr) => ir.at(attr),
        };
        (attr.as_location().map(|location| Self::Location(location.id())))
            .or_else(|| attr.as_name().map(|name| Self::Name(name.id())))
            .or_else(|| attr.as_dictionary().map(|dictionary| Self::Dictionary(dictionary.id())))
            .unwrap_or(Self::OtherAttr(attr.id()))
    }

    #[inline]
    fn is_done(self) -> bool {
        !matches!(self, Self::Unread | Self::Open)
    }

    /// The attribute of a slot that is known to hold one.
    #[inline]
    pub(super) fn attr(self) -> Attr {
        match self {
            Self::Name(name) => name.into(),
            Self::Location(location) => location.into(),
            Self::Dictionary(dictionary) => dictionary.into(),
            Self::OtherAttr(attr) => attr,
            _ => unreachable!("the first entries become attributes"),
        }
    }
}

impl Items {
    #[inline]
    pub(super) fn entry(&mut self, file: &File, index: usize) -> Result<Slot, ReadError> {
        if !self.entries.slots[index].is_done() {
            self.resolve(file, index)?;
        }
        Ok(self.entries.slots[index])
    }

    /// Decodes the entries in the file's order, which is much kinder to the cache than the order that ops want them in.
    ///
    /// It gives up quietly at the first that fails, since that is no error unless something reaches it.
    pub(super) fn decode_ahead(&mut self, file: &File) {
        if (0..self.entries.slots.len()).any(|index| self.entry(file, index).is_err()) {
            for index in self.entries.wanted.drain(..) {
                if !self.entries.slots[index].is_done() {
                    self.entries.slots[index] = Slot::Unread;
                }
            }
        }
    }

    /// The entry if it is decoded. If not, it will be, and the one that asked is then decoded again.
    #[inline]
    pub(super) fn request(&mut self, file: &File, index: usize) -> Result<Option<Slot>, ReadError> {
        match self.entries.slots[index] {
            Slot::Unread => self.entries.wanted.push(index),
            Slot::Open => {
                // This tells `recover` that the fault is not that of one entry alone.
                self.entries.wanted.push(index);
                let offset = file.entries.get(index).range.start;
                return Err(ReadError::malformed(offset, "an attribute or type contains itself"));
            }
            done => return Ok(Some(done)),
        }
        Ok(None)
    }

    /// The distinct attribute that the entry which is being decoded stands for. A text may have spelled it already.
    pub(super) fn distinct(&mut self, referenced: Attr) -> Result<Attr, ReadError> {
        let index = *self.entries.wanted.last().expect("an entry is being decoded");
        Ok(self.entries.parser.distinct(&mut self.ir, number_of_entry(index as u32), referenced)?)
    }

    /// Decodes an entry and all inside it. Builtin entries take no recursion, however deeply they nest.
    #[inline(never)]
    fn resolve(&mut self, file: &File, index: usize) -> Result<(), ReadError> {
        let base = self.entries.wanted.len();
        self.request(file, index)?;
        while let Some(&next) = self.entries.wanted[base..].last() {
            if self.entries.slots[next].is_done() {
                self.entries.wanted.pop();
                continue;
            }
            self.entries.slots[next] = Slot::Open;
            let height = self.entries.wanted.len();
            match self.decode(file, next).or_else(|error| self.recover(file, height, error).map(Some)) {
                Ok(Some(item)) => self.entries.slots[next] = Slot::of(&self.ir, item),
                Ok(None) => {}
                Err(error) => return Err(error.at(file.entries.get(next).range.start)),
            }
        }
        Ok(())
    }

    /// Keeps the entry that was on top when `wanted` had `height`, if the error is its own and not that of a part.
    #[cold]
    fn recover(&mut self, file: &File, height: usize, error: ReadError) -> Result<Item, ReadError> {
        let Entries { slots, wanted, .. } = &mut self.entries;
        if wanted[height..].iter().any(|&part| matches!(slots[part], Slot::Open)) {
            return Err(error);
        }
        wanted.truncate(height);
        let index = wanted[height - 1];
        self.keep_entry(file, index, error)
    }

    /// Gives `None` if the entry has requested others first.
    #[inline]
    fn decode(&mut self, file: &File, index: usize) -> Result<Option<Item>, ReadError> {
        let (entry, is_type) = (file.entries.get(index), index >= file.entries.attr_count);
        if entry.is_text {
            return self.parse(file, index).map(Some);
        }
        let mut decoder = Decoder::new(file, self, entry.range, entry.dialect);
        match file.dialect_name(entry.dialect) {
            b"builtin" => builtin::decode(&mut decoder, is_type),
            dialect => call_codec(&mut decoder, dialect, is_type).map(Some),
        }
    }

    /// Parses all texts now. The parser may need most of the stack, and so may codecs, so it must not run below them.
    #[inline(never)]
    fn parse_ahead(&mut self, file: &File) {
        let mut bad_texts = FxHashMap::default();
        for index in (0..self.entries.slots.len()).filter(|&index| file.entries.get(index).is_text) {
            if !self.entries.slots[index].is_done() {
                match self.parse(file, index) {
                    Ok(item) => self.entries.slots[index] = Slot::of(&self.ir, item),
                    Err(error) => drop(bad_texts.insert(index, error)),
                }
            }
        }
        self.entries.bad_texts = Some(bad_texts);
    }

    #[inline(never)]
    fn parse(&mut self, file: &File, index: usize) -> Result<Item, ReadError> {
        if let Some(error) = self.entries.bad_texts.as_ref().and_then(|bad_texts| bad_texts.get(&index)) {
            return Err(error.clone());
        }
        let (mut cursor, is_type) = (file.cursor(file.entries.get(index).range), index >= file.entries.attr_count);
        let text = &file.bytes[cursor.until_nul("the text of an attribute or type")?];
        cursor.finish("the text of an attribute or type")?;
        let item = match is_type {
            true => self.entries.parser.ty(&mut self.ir, text).map(Item::Type),
            false => self.entries.parser.attr(&mut self.ir, text).map(Item::Attr),
        };
        if item.is_err()
            && let Some(history) = self.history.as_ref().filter(|_| !is_type)
            && let Some(case) = history.other_case(&mut self.ir, self.origin, text)
        {
            return Ok(case.into());
        }
        item.map_err(|error| {
            let kind = if error.kind() == mirlo_text::ParseErrorKind::Limit {
                ReadErrorKind::Limit
            } else {
                ReadErrorKind::Malformed
            };
            let noun = if is_type { "a type" } else { "an attribute" };
            ReadError::new(kind, format_args!("in the text of {noun}: {}", error.message()))
        })
    }
}

#[inline(never)]
fn call_codec(decoder: &mut Decoder<'_>, dialect: &[u8], is_type: bool) -> Result<Item, ReadError> {
    let Some(codec) = codec_of(decoder.items.ir.registry(), dialect) else {
        return Err(decoder.undecodable(if is_type { "a type" } else { "an attribute" }));
    };
    // A codec gets its parts by recursion, and the IR would see how deep they go only on the way back.
    if decoder.items.entries.codec_depth == limits::NESTING {
        let message = format_args!("types and attributes nest deeper than the limit of {}", limits::NESTING);
        return Err(ReadError::new(ReadErrorKind::Limit, message));
    }
    if decoder.items.entries.codec_depth == DEEP && decoder.items.entries.bad_texts.is_none() {
        decoder.items.parse_ahead(decoder.file);
    }
    decoder.items.entries.codec_depth += 1;
    let item =
        if is_type { codec.read_type(decoder).map(Item::Type) } else { codec.read_attr(decoder).map(Item::Attr) };
    decoder.items.entries.codec_depth -= 1;
    item.and_then(|item| decoder.cursor.finish("an attribute or type").map(|()| item))
}

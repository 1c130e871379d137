//! Turning the rows of a file's tables into interned things: each once, and only if it is reached.

use mirlo_core::{
    Attr, AttrKind, AttrRef, Dictionary, Ir, Item, Location, Name, OpName, Resource, ResourceOwner, Type, limits,
};
use rustc_hash::FxHashMap;

use super::{Decoder, builtin, properties};
use crate::codec::codec_of;
use crate::error::require;
use crate::file::{Budget, Cursor};
use crate::{File, ReadError, ReadErrorKind};

/// The IR that is being built, and what each row has become in it.
pub(super) struct Items {
    pub(super) ir: Ir,
    pub(super) budget: Budget,
    names: Vec<Option<Name>>,
    op_names: Vec<Option<OpName>>,
    /// By the op's name and the row. The same bytes mean something else for each op.
    properties: FxHashMap<(usize, usize), Option<Attr>>,
    /// Those of dialects, which are the ones that entries refer to.
    pub(super) resources: Vec<Resource>,
    entries: Vec<Slot>,
    /// The entries to decode, each above the one that waits for it.
    wanted: Vec<usize>,
    /// How many calls of dialects' codecs are under way.
    codec_depth: usize,
}

#[derive(Clone, Copy)]
enum Slot {
    Unread,
    /// It waits for the entries inside it.
    Open,
    Done(Item),
}

impl Items {
    pub(super) fn new(file: &File, mut ir: Ir) -> Result<Self, ReadError> {
        Ok(Self {
            resources: add_resources(file, &mut ir)?,
            ir,
            budget: Budget::new(file.bytes.len()),
            names: vec![None; file.strings.len()],
            op_names: vec![None; file.dialects.op_names.len()],
            properties: FxHashMap::default(),
            entries: vec![Slot::Unread; file.entries.attr_count + file.entries.type_count],
            wanted: Vec::new(),
            codec_depth: 0,
        })
    }

    pub(super) fn into_ir(self) -> Ir {
        self.ir
    }

    #[inline]
    pub(super) fn name(&mut self, file: &File, index: usize) -> Result<Name, ReadError> {
        if let Some(name) = self.names[index] {
            return Ok(name);
        }
        // `Ir::name` would panic at the limit.
        let attr = self.ir.intern_attr(AttrKind::String { bytes: file.string(index), ty: None })?;
        Ok(*self.names[index].insert(self.ir.at(attr).as_name().expect("a string without a type is a name").id()))
    }

    #[inline]
    pub(super) fn op_name(&mut self, file: &File, index: usize) -> OpName {
        *self.op_names[index].get_or_insert_with(|| self.ir.op_name(file.op_name(index)))
    }

    #[inline]
    pub(super) fn properties(&mut self, file: &File, name: usize, index: usize) -> Result<Option<Attr>, ReadError> {
        if let Some(&known) = self.properties.get(&(name, index)) {
            return Ok(known);
        }
        let decoded = properties::decode(file, self, name, index)?;
        self.properties.insert((name, index), decoded);
        Ok(decoded)
    }

    #[inline]
    pub(super) fn location(&mut self, file: &File, index: usize) -> Result<Location, ReadError> {
        let attr = self.attr(file, index)?;
        let attr = self.ir.at(attr);
        attr.as_location().map(Location::from).ok_or_else(|| unexpected("a location", attr))
    }

    #[inline]
    pub(super) fn dictionary(&mut self, file: &File, index: usize) -> Result<Dictionary, ReadError> {
        let attr = self.attr(file, index)?;
        let attr = self.ir.at(attr);
        attr.as_dictionary().map(Dictionary::from).ok_or_else(|| unexpected("a dictionary", attr))
    }

    #[inline]
    pub(super) fn attr(&mut self, file: &File, index: usize) -> Result<Attr, ReadError> {
        let Item::Attr(attr) = self.entry(file, index)? else { unreachable!("attributes come first") };
        Ok(attr)
    }

    #[inline]
    pub(super) fn ty(&mut self, file: &File, index: usize) -> Result<Type, ReadError> {
        let Item::Type(ty) = self.entry(file, file.entries.attr_count + index)? else {
            unreachable!("types come last")
        };
        Ok(ty)
    }

    #[inline]
    fn entry(&mut self, file: &File, index: usize) -> Result<Item, ReadError> {
        match self.entries[index] {
            Slot::Done(item) => Ok(item),
            _ => self.resolve(file, index),
        }
    }

    /// The entry if it is decoded. If not, it will be, and the one that asked is then decoded again.
    #[inline]
    pub(super) fn request(&mut self, file: &File, index: usize) -> Result<Option<Item>, ReadError> {
        match self.entries[index] {
            Slot::Done(item) => return Ok(Some(item)),
            Slot::Unread => self.wanted.push(index),
            Slot::Open => {
                let offset = file.entries.get(index).range.start;
                return Err(ReadError::malformed(offset, "an attribute or type contains itself"));
            }
        }
        Ok(None)
    }

    /// Decodes an entry and all inside it. Builtin entries take no recursion, however deeply they nest.
    fn resolve(&mut self, file: &File, index: usize) -> Result<Item, ReadError> {
        let base = self.wanted.len();
        self.request(file, index)?;
        while let Some(&next) = self.wanted[base..].last() {
            if let Slot::Done(_) = self.entries[next] {
                self.wanted.pop();
                continue;
            }
            self.entries[next] = Slot::Open;
            match self.decode(file, next) {
                Ok(Some(item)) => self.entries[next] = Slot::Done(item),
                Ok(None) => {}
                Err(error) => return Err(error.at(file.entries.get(next).range.start)),
            }
        }
        self.entry(file, index)
    }

    /// Gives `None` if the entry has requested others first.
    #[inline]
    fn decode(&mut self, file: &File, index: usize) -> Result<Option<Item>, ReadError> {
        let (entry, is_type) = (file.entries.get(index), index >= file.entries.attr_count);
        if entry.is_text {
            return self.parse(file, file.cursor(entry.range), is_type).map(Some);
        }
        let mut decoder = Decoder::new(file, self, entry.range, entry.dialect);
        match file.dialect_name(entry.dialect) {
            b"builtin" => builtin::decode(&mut decoder, is_type),
            dialect => call_codec(&mut decoder, dialect, is_type).map(Some),
        }
    }

    #[inline(never)]
    fn parse(&mut self, file: &File, mut cursor: Cursor<'_>, is_type: bool) -> Result<Item, ReadError> {
        let text = &file.bytes[cursor.until_nul("the text of an attribute or type")?];
        cursor.finish("the text of an attribute or type")?;
        let item = match is_type {
            true => mirlo_text::parse_type(&mut self.ir, text).map(Item::Type),
            false => mirlo_text::parse_attr(&mut self.ir, text).map(Item::Attr),
        };
        item.map_err(|error| {
            let kind =
                if error.message().contains("the limit") { ReadErrorKind::Limit } else { ReadErrorKind::Malformed };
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
    if decoder.items.codec_depth == limits::NESTING {
        let message = format_args!("types and attributes nest deeper than the limit of {}", limits::NESTING);
        return Err(ReadError::new(ReadErrorKind::Limit, message));
    }
    decoder.items.codec_depth += 1;
    let item =
        if is_type { codec.read_type(decoder).map(Item::Type) } else { codec.read_attr(decoder).map(Item::Attr) };
    decoder.items.codec_depth -= 1;
    item.and_then(|item| decoder.cursor.finish("an attribute or type").map(|()| item))
}

fn add_resources(file: &File, ir: &mut Ir) -> Result<Vec<Resource>, ReadError> {
    let mut handles = Vec::new();
    for (entry, row) in file.resources().zip(&file.resources) {
        let (name, key) = (ir.name(entry.owner), ir.name(entry.key));
        let owner = if entry.is_external { ResourceOwner::External(name) } else { ResourceOwner::Dialect(name) };
        let is_first = ir.find_resource(owner, key).is_none();
        require!(row.offset, is_first, "expected one resource '{}' of '{}', found a second", ir.at(key), ir.at(name));
        let resource = ir.resource(owner, key);
        ir.set_resource(resource, entry.value.clone()).map_err(|error| ReadError::from(error).at(row.offset))?;
        handles.extend((!entry.is_external).then_some(resource));
    }
    Ok(handles)
}

#[cold]
pub(super) fn unexpected(expected: &str, found: AttrRef<'_>) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, format_args!("expected {expected}, found {found}"))
}

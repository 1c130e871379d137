//! Takes bytecode apart into a [tree](super::tree).
//!
//! This shares no code with mirlo's reader, whose blind spots it would then share too. It follows no index, and a
//! section that it cannot make sense of stays a row of numbers.

use super::tree::{ALIGNED, Frame, Node, varint_size};
use crate::{Dice, Error, require};

pub(super) const MAGIC: &[u8] = b"ML\xEFR";

// The ids of sections.
const STRINGS: u8 = 0;
const ENTRIES: u8 = 2;
const ENTRY_SIZES: u8 = 3;
const OPS: u8 = 4;
const PROPERTIES: u8 = 8;

/// The bits that tell which parts an op has.
mod part {
    pub(super) const ATTRIBUTES: u8 = 0x01;
    pub(super) const RESULTS: u8 = 0x02;
    pub(super) const OPERANDS: u8 = 0x04;
    pub(super) const SUCCESSORS: u8 = 0x08;
    pub(super) const REGIONS: u8 = 0x10;
    pub(super) const USE_ORDERS: u8 = 0x20;
    pub(super) const PROPERTIES: u8 = 0x40;
    pub(super) const IN_ORDER: [u8; 7] = [ATTRIBUTES, PROPERTIES, RESULTS, OPERANDS, SUCCESSORS, USE_ORDERS, REGIONS];
}

/// Deeper regions are not taken apart, since all that handles a tree recurses.
const REGION_DEPTH: usize = 32;

pub(super) fn damage(file: &[u8], dice: &mut Dice<'_>) -> Result<Vec<u8>, Error> {
    let mut tree = parse(file)?;
    tree.damage(dice);
    Ok(written(&tree))
}

fn written(tree: &Node) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    tree.write(&mut bytes, &mut Vec::new());
    bytes
}

fn parse(file: &[u8]) -> Result<Node, Error> {
    let mut reader = Reader { rest: &file[MAGIC.len()..], offset: MAGIC.len(), version: 0, depth: 0 };
    let (mut nodes, mut sections) = (reader.framing(Reader::header)?, Vec::new());
    while !reader.rest.is_empty() {
        sections.push(reader.framing(Reader::section)?);
    }

    // The entries are written after their sizes, which set them aside.
    let find = |wanted| sections.iter().position(|(frame, _)| id(*frame) == wanted);
    let pair = find(ENTRY_SIZES).zip(find(ENTRIES));
    let entries = pair.and_then(|(sizes, data)| { sections[sizes].1 }.entries(sections[data].1));
    let mut entries = entries.zip(pair).map(|(entries, (_, data))| (entries, sections.remove(data).0));
    for (frame, contents) in sections {
        if let Some((entries, data)) = entries.take_if(|_| id(frame) == ENTRY_SIZES) {
            nodes.extend([frame.around(entries), data.around(vec![Frame::Side.around(Vec::new())])]);
            continue;
        }
        let parsed = match id(frame) {
            STRINGS => contents.whole(Reader::strings),
            OPS => contents.whole(Reader::block),
            PROPERTIES => contents.whole(|reader| reader.list(Reader::properties)),
            _ => None,
        };
        nodes.push(frame.around(parsed.map_or_else(|| contents.numbers(), |node| vec![node])));
    }
    Ok(Frame::Fixed.around(nodes))
}

fn id(section: Frame) -> u8 {
    if let Frame::Section { id, .. } = section { id & !ALIGNED } else { ALIGNED }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a [u8],
    /// Where that starts in the file.
    offset: usize,
    version: u64,
    depth: usize,
}

/// # The framing
impl Reader<'_> {
    fn take(&mut self, size: u64) -> Option<Self> {
        let taken = Self { rest: self.rest.split_off(..usize::try_from(size).ok()?)?, ..*self };
        self.offset += taken.rest.len();
        Some(taken)
    }

    fn byte(&mut self) -> Option<u8> {
        Some(self.take(1)?.rest[0])
    }

    fn varint(&mut self) -> Option<u64> {
        let size = self.rest.first()?.trailing_zeros() + 1;
        let bits = self.take(size.into())?.rest.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Some((bits >> size.min(8)) as u64)
    }

    fn flagged(&mut self) -> Option<(u64, bool)> {
        self.varint().map(|both| (both >> 1, both & 1 == 1))
    }

    fn number(&mut self) -> Option<Node> {
        self.varint().map(Node::Number)
    }

    /// Each takes a byte at least, so a wrong count fails soon.
    fn repeat<T>(&mut self, count: u64, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }

    fn list(&mut self, read: impl FnMut(&mut Self) -> Option<Node>) -> Option<Node> {
        let count = self.varint()?;
        Some(Frame::Count(None).around(self.repeat(count, read)?))
    }

    fn until_end<T>(mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        std::iter::from_fn(|| (!self.rest.is_empty()).then(|| read(&mut self))).collect()
    }

    fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        read(&mut self).filter(|_| self.rest.is_empty())
    }

    /// Reads something without which the rest of the file cannot be found.
    fn framing<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Error> {
        let offset = self.offset;
        read(self).ok_or(Error::BrokenFraming { offset })
    }

    fn header(&mut self) -> Option<Vec<Node>> {
        self.version = self.varint()?;
        let producer = self.take(self.rest.iter().position(|&byte| byte == 0)? as u64 + 1)?.rest;
        Some(vec![Node::Number(self.version), Node::Bytes(producer.to_vec())])
    }

    fn section(&mut self) -> Option<(Frame, Self)> {
        let (id, size) = (self.byte()?, self.varint()?);
        let alignment = if id & ALIGNED == 0 { 1 } else { self.varint()? };
        self.take((self.offset as u64).checked_next_multiple_of(alignment)? - self.offset as u64)?;
        Some((Frame::Section { id, alignment }, self.take(size)?))
    }

    /// Bytes of no known form, as the varints that most are. What comes after the first few is taken for data.
    fn numbers(mut self) -> Vec<Node> {
        let mut nodes = Vec::new();
        while nodes.len() < 48 {
            let mut ahead = self;
            let Some(number) = ahead.varint().filter(|&it| varint_size(it) == ahead.offset - self.offset) else {
                break;
            };
            nodes.push(Node::Number(number));
            self = ahead;
        }
        nodes.extend((!self.rest.is_empty()).then(|| Node::Bytes(self.rest.to_vec())));
        nodes
    }
}

/// # The tables
impl Reader<'_> {
    fn strings(&mut self) -> Option<Node> {
        let count = self.varint()?;
        let sizes = self.repeat(count, Self::varint)?;
        let string = |size| Some(Node::Bytes(self.take(size)?.rest.strip_suffix(b"\0")?.to_vec()));
        Some(Frame::Strings.around(sizes.into_iter().rev().map(string).collect::<Option<_>>()?))
    }

    /// The numbers of attributes and types, and then the entries of each dialect.
    fn entries(&mut self, mut data: Self) -> Option<Vec<Node>> {
        let mut entry = |sizes: &mut Self| {
            let (size, is_encoded) = sizes.flagged()?;
            let contents = data.take(size)?;
            let items = if is_encoded { contents.numbers() } else { vec![Node::Bytes(contents.rest.to_vec())] };
            Some(Frame::Entry(is_encoded).around(items))
        };
        let mut nodes = self.repeat(2, Self::number)?;
        nodes
            .extend(self.until_end(|sizes| Some(Frame::Fixed.around(vec![sizes.number()?, sizes.list(&mut entry)?])))?);
        data.rest.is_empty().then_some(nodes)
    }

    fn properties(&mut self) -> Option<Node> {
        let size = self.varint()?;
        Some(Frame::Size.around(self.take(size)?.numbers()))
    }
}

/// # The ops
impl Reader<'_> {
    fn block(&mut self) -> Option<Node> {
        let (count, has_arguments) = self.flagged()?;
        if !has_arguments {
            return Some(Frame::Count(Some(false)).around(self.repeat(count, Self::op)?));
        }
        let arguments = self.clone().varint()?;
        let mut nodes = vec![self.list(Self::argument)?];
        if self.version >= 3 {
            let parts = self.byte()?;
            nodes.push(Node::Bytes(vec![parts]));
            nodes.extend(if parts == 0 { None } else { Some(self.use_orders(arguments)?) });
        }
        nodes.push(Frame::Counted.around(self.repeat(count, Self::op)?));
        Some(Frame::CountOfLast(Some(true)).around(nodes))
    }

    fn argument(&mut self) -> Option<Node> {
        let has_location = self.version < 4 || self.clone().flagged()?.1;
        Some(Frame::Fixed.around(self.repeat(1 + u64::from(has_location), Self::number)?))
    }

    fn op(&mut self) -> Option<Node> {
        let (name, parts, location) = (self.number()?, self.byte()?, self.number()?);
        let (mut nodes, mut results) = (vec![name, Node::Bytes(vec![parts]), location], 0);
        for part in part::IN_ORDER.into_iter().filter(|part| parts & part != 0) {
            if part == part::RESULTS {
                results = self.clone().varint()?;
            }
            nodes.push(match part {
                part::ATTRIBUTES | part::PROPERTIES => self.number()?,
                part::USE_ORDERS => self.use_orders(results)?,
                part::REGIONS => self.regions()?,
                _ => self.list(Self::number)?,
            });
        }
        Some(Frame::Fixed.around(nodes))
    }

    fn use_orders(&mut self, values: u64) -> Option<Node> {
        let order = |reader: &mut Self| {
            let (count, is_pairs) = reader.flagged()?;
            Some(Frame::Count(Some(is_pairs)).around(reader.repeat(count, Self::number)?))
        };
        let numbered = |reader: &mut Self| Some(Frame::Fixed.around(vec![reader.number()?, order(reader)?]));
        if values == 1 { order(self) } else { self.list(numbered) }
    }

    fn regions(&mut self) -> Option<Node> {
        let (count, is_isolated) = self.flagged()?;
        self.depth += 1;
        require(self.depth <= REGION_DEPTH)?;
        let regions = if is_isolated && self.version >= 2 {
            let (frame, contents) = self.section()?;
            frame.around(contents.whole(|contents| contents.repeat(count, Self::region))?)
        } else {
            Frame::Fixed.around(self.repeat(count, Self::region)?)
        };
        self.depth -= 1;
        Some(Frame::Fixed.around(vec![Node::Number(count << 1 | u64::from(is_isolated)), regions]))
    }

    fn region(&mut self) -> Option<Node> {
        let blocks = self.varint()?;
        if blocks == 0 {
            return Some(Node::Number(0));
        }
        let (values, blocks) = (self.number()?, self.repeat(blocks, Self::block)?);
        Some(Frame::CountOfLast(None).around(vec![values, Frame::Counted.around(blocks)]))
    }
}

#[test]
fn real_files_are_taken_apart_whole_and_written_as_they_were() {
    for name in ["structure.v0", "structure.v3", "structure.v6", "attributes.v6", "resources.v6"] {
        let file = std::fs::read(format!("{}/../../tests/bytecode/{name}.mlirbc", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(written(&parse(&file).unwrap()) == file, "{name}");

        let offset = file.iter().position(|&byte| byte == 0).unwrap() + 1;
        let reader = Reader { rest: &file[offset..], offset, version: (file[4] >> 1).into(), depth: 0 };
        let (_, ops) = reader.until_end(Reader::section).unwrap().into_iter().find(|it| id(it.0) == OPS).unwrap();
        assert!(ops.whole(Reader::block).is_some(), "{name}");
    }
}

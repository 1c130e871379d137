//! Bytecode as a tree that holds no size or count. Those are worked out when it is written, so any edit keeps them right.

use super::{other_number, rearrange};
use crate::Dice;

pub(super) const ALIGNED: u8 = 0x80;

#[derive(Clone)]
pub(super) enum Node {
    /// A varint.
    Number(u64),
    Bytes(Vec<u8>),
    Group {
        frame: Frame,
        items: Vec<Node>,
        /// What is added to its size or count.
        lie: i64,
    },
}

/// What is written around the items of a group.
#[derive(Clone, Copy)]
pub(super) enum Frame {
    /// Nothing, since the format tells how many there are.
    Fixed,
    /// Their number, perhaps with a flag in its lowest bit.
    Count(Option<bool>),
    /// The same for the items of the last item, which stand apart from their number.
    CountOfLast(Option<bool>),
    /// Nothing, since this is that last item.
    Counted,
    Size,
    Section {
        id: u8,
        alignment: u64,
    },
    /// Their number and their sizes in reverse, and a NUL after each.
    Strings,
    /// Their size, with a flag. They themselves go to the side.
    Entry(bool),
    /// What went to the side, in place of any items.
    Side,
}

impl Frame {
    pub(super) fn around(self, items: Vec<Node>) -> Node {
        Node::Group { frame: self, items, lie: 0 }
    }
}

impl Node {
    /// Damages one node, any as likely as another.
    pub(super) fn damage(&mut self, dice: &mut Dice<'_>) {
        let mut index = dice.below(self.count());
        match self.nth(&mut index).expect("it has so many") {
            Self::Number(number) => *number = other_number(*number, dice),
            Self::Bytes(bytes) if bytes.is_empty() || bytes.len() > 1 && dice.one_in(2) => match dice.below(3) {
                0 => bytes.insert(dice.below(bytes.len() + 1), dice.byte()),
                1 => bytes.truncate(dice.below(bytes.len())),
                _ => rearrange(bytes, dice),
            },
            Self::Bytes(bytes) => {
                let at = dice.below(bytes.len());
                bytes[at] ^= 1 << dice.below(8);
            }
            Self::Group { frame: Frame::Fixed, items, .. } if !items.is_empty() => {
                let (first, second) = (dice.below(items.len()), dice.below(items.len()));
                items.swap(first, second);
            }
            Self::Group { frame: Frame::CountOfLast(_), lie, .. } => *lie = dice.of([1, -1, 2, 1 << 32]),
            Self::Group { frame: Frame::Counted, items, .. } => rearrange(items, dice),
            Self::Group { frame, items, lie } => match (dice.below(12), frame) {
                (11, _) => *lie = dice.number(),
                (10, Frame::Entry(flag) | Frame::Count(Some(flag))) => *flag = !*flag,
                _ => rearrange(items, dice),
            },
        }
    }

    fn count(&self) -> usize {
        1 + if let Self::Group { items, .. } = self { items.iter().map(Self::count).sum() } else { 0 }
    }

    fn nth(&mut self, index: &mut usize) -> Option<&mut Self> {
        let Some(rest) = index.checked_sub(1) else { return Some(self) };
        *index = rest;
        let Self::Group { items, .. } = self else { return None };
        items.iter_mut().find_map(|item| item.nth(index))
    }

    pub(super) fn write(&self, out: &mut Vec<u8>, side: &mut Vec<u8>) {
        let (frame, items, lie) = match self {
            Self::Number(number) => return varint(out, *number),
            Self::Bytes(bytes) => return out.extend(bytes),
            Self::Group { frame, items, lie } => (*frame, items, *lie),
        };
        let told = |truth: usize, flag: Option<bool>| {
            let number = (truth as u64).wrapping_add_signed(lie);
            flag.map_or(number, |flag| number << 1 | u64::from(flag))
        };
        let mut written = |items: &[Node]| {
            let mut bytes = Vec::new();
            items.iter().for_each(|item| item.write(&mut bytes, side));
            bytes
        };
        match frame {
            // Straight to the output, since the padding of a section depends on its place in the file.
            Frame::Fixed | Frame::Counted => items.iter().for_each(|item| item.write(out, side)),
            Frame::Count(flag) => {
                varint(out, told(items.len(), flag));
                out.extend(written(items));
            }
            Frame::CountOfLast(flag) => {
                let Some(Self::Group { items: counted, .. }) = items.last() else { unreachable!("it ends in a group") };
                varint(out, told(counted.len(), flag));
                out.extend(written(items));
            }
            Frame::Size => {
                let contents = written(items);
                varint(out, told(contents.len(), None));
                out.extend(contents);
            }
            Frame::Section { id, alignment } => {
                let contents = written(items);
                out.push(id);
                varint(out, told(contents.len(), None));
                if id & ALIGNED != 0 {
                    varint(out, alignment);
                    out.resize(out.len().next_multiple_of(alignment as usize), 0xCB);
                }
                out.extend(contents);
            }
            Frame::Strings => {
                let strings = Vec::from_iter(items.chunks(1).map(written));
                varint(out, told(strings.len(), None));
                strings.iter().rev().for_each(|string| varint(out, string.len() as u64 + 1));
                strings.into_iter().for_each(|string| out.extend(string.into_iter().chain([0])));
            }
            Frame::Entry(flag) => {
                let contents = written(items);
                varint(out, told(contents.len(), Some(flag)));
                side.extend(contents);
            }
            Frame::Side => out.append(side),
        }
    }
}

/// How many bytes the shortest varint of `number` has.
pub(super) fn varint_size(number: u64) -> usize {
    (u64::BITS - number.leading_zeros()).div_ceil(7).clamp(1, 9) as usize
}

fn varint(out: &mut Vec<u8>, number: u64) {
    let size = varint_size(number);
    let bits = if size == 9 { u128::from(number) << 8 } else { (u128::from(number) << 1 | 1) << (size - 1) };
    out.extend(&bits.to_le_bytes()[..size]);
}

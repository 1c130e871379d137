//! The one place where bytes are taken from the input, and so where bounds are checked.

use std::ops::Range;

use mirlo_core::limits;

use crate::error::require;
use crate::format::{ALIGNED, PADDING};
use crate::{ReadError, Section, SectionKind};

/// A position in a part of a file. Methods take what the caller expects there, for their error.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    /// All of it, so that a position is an offset in the file.
    file: &'a [u8],
    position: usize,
    end: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(crate) fn new(file: &'a [u8], range: Range<usize>) -> Self {
        Self { file, position: range.start, end: range.end }
    }

    /// A cursor over another part of the same file.
    #[inline]
    pub(crate) fn within(&self, range: Range<usize>) -> Self {
        Self::new(self.file, range)
    }

    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub(crate) fn rest(&self) -> Range<usize> {
        self.position..self.end
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.position == self.end
    }

    /// Checks that nothing is left after `what`.
    #[inline]
    pub(crate) fn finish(&self, what: &str) -> Result<(), ReadError> {
        require!(self.position, self.is_empty(), "expected the end of {what}, found {} more bytes", self.rest().len());
        Ok(())
    }

    /// Passes over bytes without touching them.
    #[inline]
    pub(crate) fn skip(&mut self, len: u64, what: &str) -> Result<Range<usize>, ReadError> {
        if len > self.rest().len() as u64 {
            return Err(self.too_short(len, what));
        }
        let start = self.position;
        self.position += len as usize;
        Ok(start..self.position)
    }

    #[inline]
    pub(crate) fn bytes(&mut self, len: u64, what: &str) -> Result<&'a [u8], ReadError> {
        Ok(&self.file[self.skip(len, what)?])
    }

    /// A length, and that many bytes.
    #[inline]
    pub(crate) fn sized(&mut self, what: &str) -> Result<Range<usize>, ReadError> {
        let len = self.varint(what)?;
        self.skip(len, what)
    }

    pub(crate) fn until_nul(&mut self, what: &str) -> Result<Range<usize>, ReadError> {
        let Some(len) = self.file[self.rest()].iter().position(|&byte| byte == 0) else {
            return Err(ReadError::malformed(self.end, format_args!("expected a NUL after {what}, found the end")));
        };
        let start = self.position;
        self.position += len + 1;
        Ok(start..start + len)
    }

    #[inline]
    pub(crate) fn byte(&mut self, what: &str) -> Result<u8, ReadError> {
        Ok(self.bytes(1, what)?[0])
    }

    pub(crate) fn bool(&mut self, what: &str) -> Result<bool, ReadError> {
        let byte = self.byte(what)?;
        require!(self.position - 1, byte <= 1, "expected 0 or 1 for {what}, found {byte}");
        Ok(byte == 1)
    }

    /// A number whose first byte tells, by its trailing zeros, how many bytes follow.
    #[inline(always)]
    pub(crate) fn varint(&mut self, what: &str) -> Result<u64, ReadError> {
        // Lengths vary too much to predict, so load a whole word and shift away what is not wanted.
        if let Some(&word) = self.file[self.position..].first_chunk() {
            let word = u64::from_le_bytes(word);
            let len = word.trailing_zeros() as usize + 1;
            if len <= 8 && self.position + len <= self.end {
                self.position += len;
                return Ok(word << (64 - 8 * len) >> (64 - 7 * len));
            }
        }
        self.varint_by_bytes(what)
    }

    #[cold]
    fn varint_by_bytes(&mut self, what: &str) -> Result<u64, ReadError> {
        let len = self.clone().byte(what)?.trailing_zeros() + 1;
        let bits = self.bytes(len.into(), what)?.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Ok((bits >> len.min(8)) as u64)
    }

    #[inline]
    pub(crate) fn signed(&mut self, what: &str) -> Result<i64, ReadError> {
        let zigzag = self.varint(what)?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    #[inline]
    pub(crate) fn u32(&mut self, what: &str) -> Result<u32, ReadError> {
        let (offset, number) = (self.position, self.varint(what)?);
        require!(offset, number <= u32::MAX.into(), "expected {what} of at most 32 bits, found {number}");
        Ok(number as u32)
    }

    /// A number with a flag in its lowest bit.
    #[inline]
    pub(crate) fn flagged(&mut self, what: &str) -> Result<(u64, bool), ReadError> {
        self.varint(what).map(|both| (both >> 1, both & 1 == 1))
    }

    /// How many things follow. Each takes a byte at least, so the count is safe to allocate from.
    #[inline(always)]
    pub(crate) fn count(&mut self, things: &str) -> Result<usize, ReadError> {
        let (offset, count) = (self.position, self.varint(things)?);
        self.bounded(offset, count, things)
    }

    #[inline]
    pub(crate) fn flagged_count(&mut self, things: &str) -> Result<(usize, bool), ReadError> {
        let (offset, (count, flag)) = (self.position, self.flagged(things)?);
        Ok((self.bounded(offset, count, things)?, flag))
    }

    #[inline]
    pub(crate) fn bounded(&self, offset: usize, count: u64, things: &str) -> Result<usize, ReadError> {
        let left = self.rest().len();
        if count <= left as u64 { Ok(count as usize) } else { Err(too_many(offset, count, left, things)) }
    }

    /// An index into a table that has `len` rows.
    #[inline(always)]
    pub(crate) fn index(&mut self, len: usize, table: &str) -> Result<usize, ReadError> {
        let (offset, index) = (self.position, self.varint(table)?);
        in_range(offset, index, len, table)
    }

    #[inline]
    pub(crate) fn flagged_index(&mut self, len: usize, table: &str) -> Result<(usize, bool), ReadError> {
        let (offset, (index, flag)) = (self.position, self.flagged(table)?);
        Ok((in_range(offset, index, len, table)?, flag))
    }

    pub(crate) fn alignment(&mut self) -> Result<u32, ReadError> {
        let (offset, alignment) = (self.position, self.u32("an alignment")?);
        require!(offset, alignment.is_power_of_two(), "expected a power of two as an alignment, found {alignment}");
        Ok(alignment)
    }

    pub(crate) fn padding(&mut self, alignment: u32) -> Result<(), ReadError> {
        let start = self.position;
        let padding = self.bytes((start.wrapping_neg() % alignment as usize) as u64, "padding")?;
        match padding.iter().position(|&byte| byte != PADDING) {
            Some(at) => {
                Err(ReadError::malformed(start + at, format_args!("expected padding, found {:#04x}", padding[at])))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn section(&mut self) -> Result<Section, ReadError> {
        let (offset, id) = (self.position, self.byte("a section")?);
        let Some(kind) = SectionKind::from_code((id & !ALIGNED).into()) else {
            return Err(ReadError::malformed(offset, format_args!("expected the id of a section, found {id:#04x}")));
        };
        let len = self.varint("the size of a section")?;
        let alignment = if id & ALIGNED == 0 { 1 } else { self.alignment()? };
        self.padding(alignment)?;
        Ok(Section { kind, range: self.skip(len, "a section")?, alignment })
    }

    /// The contents of a section that must be of one kind.
    pub(crate) fn nested_section(&mut self, expected: SectionKind) -> Result<Range<usize>, ReadError> {
        let (offset, Section { kind, range, .. }) = (self.position, self.section()?);
        require!(offset, kind == expected, "expected the section '{expected}', found '{kind}'");
        Ok(range)
    }

    #[cold]
    fn too_short(&self, len: u64, what: &str) -> ReadError {
        let end = if self.end == self.file.len() { "the file" } else { "its section or entry" };
        match self.rest().len() {
            0 => ReadError::malformed(self.position, format_args!("expected {what}, found the end of {end}")),
            left => ReadError::malformed(
                self.position,
                format_args!("expected {len} bytes for {what}, found {left} before the end of {end}"),
            ),
        }
    }
}

#[inline]
pub(crate) fn in_range(offset: usize, index: u64, len: usize, what: &str) -> Result<usize, ReadError> {
    if index < len as u64 { Ok(index as usize) } else { Err(out_of_range(offset, index, len, what)) }
}

#[cold]
fn out_of_range(offset: usize, index: u64, len: usize, what: &str) -> ReadError {
    ReadError::malformed(offset, format_args!("index {index} is out of range for {what}: there are {len}"))
}

#[cold]
fn too_many(offset: usize, count: u64, left: usize, things: &str) -> ReadError {
    ReadError::malformed(offset, format_args!("{count} {things} are announced, but only {left} bytes are left"))
}

/// How much more data a reader may make or go through. An index of one byte can stand for a huge string, so all work
/// that is done anew for each reference is paid for here.
pub(crate) struct Budget(u64);

impl Budget {
    pub(crate) fn new(file_size: usize) -> Self {
        Self(limits::read_expansion(file_size as u64))
    }

    #[inline]
    pub(crate) fn spend(&mut self, offset: usize, bytes: usize) -> Result<(), ReadError> {
        let exceeded = || ReadError::limit(offset, "the file expands beyond the limit for one of its size");
        self.0 = self.0.checked_sub(bytes as u64).ok_or_else(exceeded)?;
        Ok(())
    }
}

#[test]
fn varints_of_every_length_read_back() {
    for number in (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([u64::MAX]) {
        let mut out = crate::write::Output::default();
        out.varint(number);
        out.signed(number.cast_signed());
        let mut bytes = out.into_bytes();
        let len = bytes.len();
        // Room at the end switches to the fast path.
        for room in [0, 8] {
            bytes.resize(len + room, 0xFF);
            let mut cursor = Cursor::new(&bytes, 0..len);
            assert_eq!((cursor.varint(""), cursor.signed("")), (Ok(number), Ok(number.cast_signed())));
            assert!(cursor.is_empty() && cursor.varint("").is_err());
        }
    }
}

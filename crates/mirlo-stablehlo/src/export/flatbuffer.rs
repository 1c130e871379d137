//! Following the offsets of a flatbuffer, each checked against the file's size.

use std::ops::Range;

use mirlo_bytecode::{ReadError, ReadErrorKind};

pub(super) type Read<T> = Result<T, ReadError>;

/// The size of an offset, and of a vector's length.
pub(super) const WORD: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Flatbuffer<'a>(pub(super) &'a [u8]);

impl<'a> Flatbuffer<'a> {
    /// The `size` bytes from `start` on.
    pub(super) fn range(self, start: usize, size: usize) -> Read<Range<usize>> {
        let (range, len) = (start..start.saturating_add(size), self.0.len());
        if range.end > len {
            let found = len.saturating_sub(start);
            return Err(damaged(start.min(len), format_args!("expected {size} bytes, found {found} before its end")));
        }
        Ok(range)
    }

    pub(super) fn number(self, start: usize, size: usize) -> Read<usize> {
        Ok(self.0[self.range(start, size)?].iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Where the offset at `link` leads. That is always forwards.
    pub(super) fn follow(self, link: usize) -> Read<usize> {
        match self.number(link, WORD)? {
            distance @ WORD.. if distance < self.0.len() - link => Ok(link + distance),
            _ => Err(damaged(link, "an offset leads out of it")),
        }
    }

    /// The elements of the vector at `start`, which take `size` bytes each.
    pub(super) fn elements(self, start: usize, size: usize) -> Read<Range<usize>> {
        self.range(start + WORD, self.number(start, WORD)?.saturating_mul(size))
    }

    /// The vtable of a table: its own size, the table's, and where in the table each field is.
    pub(super) fn vtable(self, table: usize) -> Read<Range<usize>> {
        let distance = (self.number(table, WORD)? as u32).cast_signed() as isize;
        let start = table.checked_sub_signed(distance).filter(|&start| start < self.0.len());
        let start = start.ok_or_else(|| damaged(table, "a table's layout lies outside it"))?;
        match self.number(start, 2)? {
            size @ 4.. if size.is_multiple_of(2) => self.range(start, size),
            size => Err(damaged(start, format_args!("a table's layout has the size {size}"))),
        }
    }

    /// The number and the position of each field that a table has.
    pub(super) fn fields(self, table: usize) -> Read<impl Iterator<Item = (usize, usize)>> {
        let (slots, _) = self.0[self.vtable(table)?][4..].as_chunks();
        let distances = slots.iter().map(|&slot| usize::from(u16::from_le_bytes(slot))).enumerate();
        Ok(distances.filter(|&(_, distance)| distance != 0).map(move |(number, distance)| (number, table + distance)))
    }

    /// The position of a field of the root table, if it has that one.
    pub(super) fn root_field(self, number: usize) -> Option<usize> {
        self.field(self.follow(0).ok()?, number).ok()?
    }

    /// The position of a field of a table, if it has that one.
    pub(super) fn field(self, table: usize, number: usize) -> Read<Option<usize>> {
        let slot = self.vtable(table)?.step_by(2).nth(2 + number);
        let distance = slot.map_or(Ok(0), |slot| self.number(slot, 2))?;
        Ok((distance != 0).then_some(table + distance))
    }

    /// The string that the offset at `link` leads to.
    pub(super) fn string(self, link: usize) -> Read<&'a [u8]> {
        Ok(&self.0[self.elements(self.follow(link)?, 1)?])
    }
}

pub(super) fn damaged(offset: usize, message: impl std::fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, format_args!("the jax.export file is damaged: {message}")).at(offset)
}

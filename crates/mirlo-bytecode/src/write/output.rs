//! Bytes on their way out, among which weights stand by reference.

use std::io::{self, Read, Write};

use mirlo_core::Blob;

use crate::SectionKind;
use crate::format::{ALIGNED, PADDING};

/// A sequence of bytes that can take in blobs and other such sequences without copying them.
#[derive(Default)]
pub(crate) struct Output {
    pieces: Vec<Piece>,
    pieces_len: u64,
    /// What follows the pieces.
    tail: Vec<u8>,
}

enum Piece {
    Bytes(Vec<u8>),
    Blob(Blob),
    Padding(u64),
}

/// Below this, copying is cheaper than keeping a piece.
const SMALL: usize = 256;

impl Output {
    #[inline]
    pub(crate) fn len(&self) -> u64 {
        self.pieces_len + self.tail.len() as u64
    }

    #[inline]
    pub(crate) fn byte(&mut self, byte: u8) {
        self.tail.push(byte);
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(bytes);
    }

    #[inline]
    pub(crate) fn varint(&mut self, number: impl Into<u64>) {
        let number = number.into();
        if number >> 56 != 0 {
            self.byte(0);
            return self.bytes(&number.to_le_bytes());
        }
        // Lengths vary too much to predict, so store a whole word and take back what is not wanted.
        let (start, extra) = (self.tail.len(), (number | 1).ilog2() as usize / 7);
        self.bytes(&((number << 1 | 1) << extra).to_le_bytes());
        self.tail.truncate(start + extra + 1);
    }

    #[inline]
    pub(crate) fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    #[inline]
    pub(crate) fn signed(&mut self, number: i64) {
        self.varint((number << 1 ^ number >> 63).cast_unsigned());
    }

    #[inline]
    pub(crate) fn flagged(&mut self, number: impl Into<u64>, flag: bool) {
        self.varint(number.into() << 1 | u64::from(flag));
    }

    pub(crate) fn blob(&mut self, blob: &Blob) {
        match blob.len() {
            ..SMALL => self.bytes(blob),
            len => self.push(Piece::Blob(blob.clone()), len as u64),
        }
    }

    /// Pads up to a multiple of `alignment`, and tells with how much.
    pub(crate) fn align(&mut self, alignment: u32) -> u64 {
        let len = self.len().wrapping_neg() % u64::from(alignment);
        if len < SMALL as u64 {
            self.tail.resize(self.tail.len() + len as usize, PADDING);
        } else {
            self.push(Piece::Padding(len), len);
        }
        len
    }

    pub(crate) fn append(&mut self, mut other: Self) {
        self.seal();
        other.seal();
        self.pieces.append(&mut other.pieces);
        self.pieces_len += other.pieces_len;
    }

    pub(crate) fn section(&mut self, kind: SectionKind, contents: Self) {
        self.aligned_section(kind, contents, 1);
    }

    pub(crate) fn aligned_section(&mut self, kind: SectionKind, contents: Self, alignment: u32) {
        self.byte(kind as u8 | if alignment > 1 { ALIGNED } else { 0 });
        self.varint(contents.len());
        if alignment > 1 {
            self.varint(alignment);
            self.align(alignment);
        }
        self.append(contents);
    }

    /// Puts the header of a section before all bytes from `start` on, among which there must be no piece.
    pub(crate) fn enclose(&mut self, start: u64, kind: SectionKind) {
        let (start, end) = ((start - self.pieces_len) as usize, self.tail.len());
        self.byte(kind as u8);
        self.count(end - start);
        let header = self.tail.len() - end;
        self.tail[start..].rotate_right(header);
    }

    /// Empties a buffer that holds no pieces, and keeps its memory.
    pub(crate) fn drain(&mut self) -> std::vec::Drain<'_, u8> {
        self.tail.drain(..)
    }

    pub(crate) fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        for piece in &self.pieces {
            match piece {
                Piece::Bytes(bytes) => out.write_all(bytes)?,
                Piece::Blob(blob) => blob.write_to(out)?,
                &Piece::Padding(len) => drop(io::copy(&mut io::repeat(PADDING).take(len), out)?),
            }
        }
        out.write_all(&self.tail)
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.len() as usize);
        self.write_to(&mut bytes).expect("a vector takes all that is written");
        bytes
    }

    fn push(&mut self, piece: Piece, len: u64) {
        self.seal();
        self.pieces.push(piece);
        self.pieces_len += len;
    }

    fn seal(&mut self) {
        self.pieces_len += self.tail.len() as u64;
        self.pieces.push(Piece::Bytes(std::mem::take(&mut self.tail)));
    }
}

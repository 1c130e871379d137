//! Decoding the data of constants and resources, of which neither the text nor the result need be in memory at once.

use std::io::{self, Write};

use mirlo_core::Blob;

use super::{Mark, Parser, Result};

/// How much of a string is gone through at once.
const PIECE: usize = 1 << 20;

/// A place other than memory for the data that a parser decodes.
pub trait Spill: Write {
    /// All that was written since the last call.
    fn take(&mut self) -> io::Result<Blob>;
}

/// Data that is being decoded.
pub(super) struct Data {
    mark: Mark,
    /// Those that are not spilled.
    pub(super) bytes: Vec<u8>,
    is_spilled: bool,
}

impl Data {
    pub(super) fn new(mark: Mark) -> Self {
        Self { mark, bytes: Vec::new(), is_spilled: false }
    }

    fn blame<T>(&self, result: io::Result<T>) -> Result<T> {
        result.map_err(|error| self.mark.error(format_args!("cannot keep this data in a temporary file: {error}")))
    }
}

impl<'a> Parser<'a> {
    /// Takes `"0x..."`, and gives its bytes.
    pub(super) fn hex_string(&mut self) -> Result<Blob> {
        let (mark, text) = (self.mark(), self.long_string()?);
        let refusal = || mark.error("expected a string of '0x' and pairs of hex digits");
        let digits = text.strip_prefix(b"0x").filter(|digits| digits.len() % 2 == 0).ok_or_else(refusal)?;
        let mut data = Data::new(mark);
        data.bytes.reserve_exact(if self.spill.is_some() { 0 } else { digits.len() / 2 });
        for (index, piece) in digits.chunks(PIECE).enumerate() {
            let start = data.bytes.len();
            data.bytes.resize(start + piece.len() / 2, 0);
            faster_hex::hex_decode(piece, &mut data.bytes[start..]).map_err(|_| refusal())?;
            self.spill_if_full(&mut data)?;
            self.release_text(mark.0 + index * PIECE);
        }
        self.finish_data(data)
    }

    /// Takes a string that may be huge, and gives what stands between its quotes. That has to be checked again.
    pub(super) fn long_string(&mut self) -> Result<&'a [u8]> {
        let (start, rest) = (self.cursor.offset, self.rest());
        for (index, piece) in rest[1..].chunks(PIECE).enumerate() {
            match memchr::memchr3(b'"', b'\\', b'\n', piece) {
                None => self.release_text(start + index * PIECE),
                Some(end) if piece[end] == b'"' => {
                    let length = index * PIECE + end;
                    self.advance(length + 2);
                    return Ok(&rest[1..=length]);
                }
                Some(_) => break,
            }
        }
        Ok(self.raw_string()?.0)
    }

    #[inline]
    pub(super) fn spill_if_full(&mut self, data: &mut Data) -> Result<()> {
        if data.bytes.len() >= PIECE
            && let Some(spill) = &mut self.spill
        {
            data.blame(spill.write_all(&data.bytes))?;
            data.bytes.clear();
            data.is_spilled = true;
        }
        Ok(())
    }

    pub(super) fn finish_data(&mut self, data: Data) -> Result<Blob> {
        const WORTH_SPILLING: usize = 1 << 10;
        match self.spill.as_mut().filter(|_| data.is_spilled || data.bytes.len() >= WORTH_SPILLING) {
            Some(spill) => data.blame(spill.write_all(&data.bytes).and_then(|()| spill.take())),
            None => Ok(data.bytes.into()),
        }
    }
}

//! Large data, shared and never copied.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// Memory that [`Blob`]s point into, such as a vector or a mapped file. Its contents must not change.
pub trait Buffer: Send + Sync + 'static {
    /// The contents.
    fn bytes(&self) -> &[u8];

    /// Tells that a range will not be needed soon, so a mapped file may drop its pages. It must still be readable.
    fn release(&self, range: Range<usize>) {
        let _ = range;
    }

    /// Whether large blobs of it are hashed and compared by where they lie, so that interning reads none of their
    /// bytes. Equal data in two places then makes two attributes, so such IR is only good for describing its file.
    #[doc(hidden)]
    fn goes_by_address(&self) -> bool {
        false
    }
}

impl Buffer for Vec<u8> {
    fn bytes(&self) -> &[u8] {
        self
    }
}

impl Buffer for &'static [u8] {
    fn bytes(&self) -> &[u8] {
        self
    }
}

/// A range of a shared [`Buffer`], which dereferences to its bytes. Cloning and slicing copy nothing.
#[derive(Clone)]
pub struct Blob {
    buffer: Arc<dyn Buffer>,
    range: Range<usize>,
}

impl Blob {
    /// How many bytes at each end go into the hash.
    pub(crate) const SAMPLE: usize = 256;
    /// How much of a blob is in memory at once, while all of it is gone through.
    const CHUNK: usize = 4 << 20;

    /// All of `buffer`.
    pub fn new(buffer: impl Buffer) -> Self {
        Self { range: 0..buffer.bytes().len(), buffer: Arc::new(buffer) }
    }

    /// A part of this blob.
    ///
    /// # Panics
    /// If the range is not within it.
    #[track_caller]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let (len, start) = (self[range.clone()].len(), self.range.start + range.start);
        Self { buffer: self.buffer.clone(), range: start..start + len }
    }

    /// All of the buffer that this is a part of.
    pub fn whole(&self) -> Self {
        Self { buffer: self.buffer.clone(), range: 0..self.buffer.bytes().len() }
    }

    /// Lets the buffer [release](Buffer::release) this blob's memory.
    pub fn release(&self) {
        self.buffer.release(self.range.clone());
    }

    /// Writes the bytes, and releases those of a large blob as it goes, so that they are never in memory at once.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_to(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        const WORTH_RELEASING: usize = 64 << 10;
        for start in (0..self.len()).step_by(Self::CHUNK) {
            let chunk = self.slice(start..self.len().min(start + Self::CHUNK));
            out.write_all(&chunk)?;
            if self.len() >= WORTH_RELEASING {
                chunk.release();
            }
        }
        Ok(())
    }

    /// The bytes in pieces, each of which is released when there is a next.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.chunks(Self::CHUNK).enumerate().map(|(index, piece)| {
            if index > 0 {
                self.slice((index - 1) * Self::CHUNK..index * Self::CHUNK).release();
            }
            piece
        })
    }

    /// Whether it is large, and its buffer [asks](Buffer::goes_by_address) not to be read.
    pub(crate) fn goes_by_address(&self) -> bool {
        const PAGE: usize = 4 << 10;
        self.range.len() > PAGE && self.buffer.goes_by_address()
    }
}

impl Deref for Blob {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.buffer.bytes()[self.range.clone()]
    }
}

impl AsRef<[u8]> for Blob {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        let is_same = std::ptr::eq::<[u8]>(&**self, &**other);
        match (self.goes_by_address(), other.goes_by_address()) {
            (false, false) => is_same || self.len() == other.len() && self.pieces().eq(other.pieces()),
            (one, other) => one == other && is_same,
        }
    }
}

impl Eq for Blob {}

/// Hashes the length and both ends, so that weights are not read.
impl Hash for Blob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.goes_by_address() {
            return self.range.hash(state);
        }
        let (head, rest) = self.split_at(self.len().min(Self::SAMPLE));
        (self.len(), head, &rest[rest.len().saturating_sub(Self::SAMPLE)..]).hash(state);
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.len())
    }
}

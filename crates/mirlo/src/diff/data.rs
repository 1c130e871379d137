//! Reading large data in pieces, so that the weights of a mapped file are never in memory at once.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;

use mirlo_core::Blob;
use rustc_hash::FxBuildHasher;

/// A blob as a key. Unlike a blob's own, its hash is of all bytes, since weights often have equal ends.
pub(super) struct Data<'a> {
    hash: u64,
    blob: &'a Blob,
}

impl<'a> Data<'a> {
    pub(super) fn new(blob: &'a Blob) -> Self {
        Self { hash: pieces(blob, 1).fold(0, |hash, piece| FxBuildHasher.hash_one((hash, &*piece))), blob }
    }
}

impl Hash for Data<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialEq for Data<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.blob.len()) == (other.hash, other.blob.len())
            && pieces(self.blob, 1).zip(pieces(other.blob, 1)).all(|(a, b)| *a == *b)
    }
}

impl Eq for Data<'_> {}

/// A part of a blob, whose memory is released with it.
pub(super) struct Piece(Blob);

/// The parts of a blob, each of whole elements of `size` bytes.
pub(super) fn pieces(blob: &Blob, size: usize) -> impl Iterator<Item = Piece> {
    let step = (4usize << 20).next_multiple_of(size);
    (0..blob.len()).step_by(step).map(move |start| Piece(blob.slice(start..blob.len().min(start + step))))
}

impl Deref for Piece {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        const WORTH_RELEASING: usize = 64 << 10;
        if self.len() >= WORTH_RELEASING {
            self.0.release();
        }
    }
}

//! Reading large data in pieces, so that the weights of a mapped file are never in memory at once.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;

use mirlo_core::{Blob, Dense, TypeKind};
use rustc_hash::FxBuildHasher;

/// A blob as a key. Unlike a blob's own, its hash is of all bytes, since weights often have equal ends.
pub(super) struct Data<'a> {
    hash: u64,
    blob: &'a Blob,
    mask: Mask,
}

/// Which bits of a blob count: of the last byte in each `period`, only the `last`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Mask {
    period: usize,
    last: u8,
}

impl<'a> Data<'a> {
    pub(super) fn new(blob: &'a Blob, mask: Mask) -> Self {
        Self { hash: mask.pieces(blob).fold(0, |hash, piece| FxBuildHasher.hash_one((hash, &*piece))), blob, mask }
    }
}

impl Mask {
    pub(super) const ALL: Self = Self { period: 1, last: u8::MAX };

    /// Writers leave what they like in the bits beside an `i4`, and after the last of packed booleans.
    pub(super) fn of(dense: Dense<'_>) -> Self {
        let element = dense.element_type();
        let part = if let TypeKind::Complex(part) = element.kind() { element.ir().at(part) } else { element };
        let bits = match element.bit_width() {
            Some(1) if !dense.is_splat() => dense.len(),
            _ => part.bit_width().map_or(0, u64::from),
        };
        if bits % 8 == 0 { Self::ALL } else { Self { period: bits.div_ceil(8) as usize, last: (1 << (bits % 8)) - 1 } }
    }

    fn pieces(self, blob: &Blob) -> impl Iterator<Item = Piece> {
        pieces(blob, self.period).map(move |piece| {
            if self == Self::ALL {
                return piece;
            }
            let mut bytes = piece.to_vec();
            bytes.iter_mut().skip(self.period - 1).step_by(self.period).for_each(|byte| *byte &= self.last);
            Piece(bytes.into())
        })
    }
}

impl Hash for Data<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialEq for Data<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.blob.len(), self.mask) == (other.hash, other.blob.len(), other.mask)
            && self.mask.pieces(self.blob).zip(other.mask.pieces(other.blob)).all(|(a, b)| *a == *b)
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

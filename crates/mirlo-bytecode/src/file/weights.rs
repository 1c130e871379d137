//! Keeping a mapped file out of memory while its blobs are passed.

use std::ops::Range;

use mirlo_core::Blob;

/// How many bytes of blobs were sliced since the file was last released.
///
/// Only a blob's ends are looked at, but the system maps far more around each than was asked for.
#[derive(Default)]
pub(crate) struct Weights(usize);

impl Weights {
    const BETWEEN_RELEASES: usize = 16 << 20;

    pub(crate) fn slice(&mut self, file: &Blob, range: Range<usize>) -> Blob {
        self.0 += range.len();
        if self.0 >= Self::BETWEEN_RELEASES {
            self.0 = 0;
            file.release();
        }
        file.slice(range)
    }
}

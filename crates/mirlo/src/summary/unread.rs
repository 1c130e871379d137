//! Reading a file without touching its weights.

use mirlo_core::{Blob, Buffer};

/// A file whose weights are interned without a look at them.
pub(super) struct Unread(pub(super) Blob);

impl Buffer for Unread {
    fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn release(&self, range: std::ops::Range<usize>) {
        self.0.slice(range).release();
    }

    fn goes_by_address(&self) -> bool {
        true
    }
}

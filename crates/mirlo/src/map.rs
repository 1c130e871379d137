//! Mapping a file into memory, which is all that mirlo needs `unsafe` for.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;
use mirlo_core::{Blob, Buffer};

/// The contents of a regular file, of which only what is touched is ever read.
///
/// Give it to [`OpenOptions::read`](crate::OpenOptions::read), and weights pass from that file to the output a few
/// megabytes at a time.
///
/// # Safety
/// Nothing, in any process, may write to the file or shorten it while the blob, a slice of it or IR that was read from
/// it is alive. The file may be removed or replaced by another, as [`Module::save`](crate::Module::save) does.
///
/// # Errors
/// If the system cannot map the file, as with a pipe.
pub unsafe fn map_file(file: &File) -> io::Result<Blob> {
    // SAFETY: the caller promises that the file does not change.
    Ok(Blob::new(Mapped(unsafe { Mmap::map(file) }?)))
}

struct Mapped(Mmap);

impl Buffer for Mapped {
    fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[cfg(unix)]
    fn release(&self, range: std::ops::Range<usize>) {
        // Touching the start of the range may have mapped up to a huge page before it, which was released already.
        let range = range.start & !((2 << 20) - 1)..range.end;
        if self.0.get(range.clone()).is_some_and(|part| !part.is_empty()) {
            // SAFETY: the range is inside a read-only mapping of a file that does not change, so a page that is
            // dropped comes back with the same bytes. If the advice fails, the pages merely stay.
            _ = unsafe { self.0.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len()) };
        }
    }
}

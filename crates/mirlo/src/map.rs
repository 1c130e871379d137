//! Mapping files into memory, which is all that mirlo needs `unsafe` for, and keeping their pages out of it.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use memmap2::Mmap;
use mirlo_core::{Blob, Buffer};
use mirlo_text::internal::Spill;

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

/// A temporary file that grows at its end, and whose finished parts are blobs.
pub(crate) struct SpillFile {
    file: File,
    /// Reaches far beyond what is written, since a process can have only so many mappings.
    mapped: Blob,
    /// What was written and not yet taken.
    pending: std::ops::Range<usize>,
    touched: Touched,
}

impl SpillFile {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        let file = tempfile::tempfile_in(folder)?;
        Ok(Self { file, mapped: Vec::new().into(), pending: 0..0, touched: Touched::default() })
    }
}

impl Write for SpillFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|count| self.pending.end += count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Spill for SpillFile {
    fn take(&mut self) -> io::Result<Blob> {
        const SMALLEST_MAPPING: usize = 64 << 20;
        if self.pending.end > self.mapped.len() {
            self.mapped.release();
            self.file.set_len(self.pending.end.saturating_mul(2).max(SMALLEST_MAPPING) as u64)?;
            // SAFETY: the file has no name, so only this writes to it, and never to a part that was handed out.
            self.mapped = unsafe { map_file(&self.file) }?;
        }
        let taken = self.mapped.slice(self.pending.clone());
        self.pending.start = self.pending.end;
        self.touched.add(&taken);
        Ok(taken)
    }
}

/// Keeps a mapped file out of memory while its blobs are touched, in any order and however small they are.
#[derive(Default)]
pub(crate) struct Touched(Vec<Blob>);

impl Touched {
    pub(crate) fn add(&mut self, blob: &Blob) {
        /// The system may map this much around a single byte.
        const AT_LEAST: usize = 1 << 20;
        const BETWEEN_RELEASES: usize = 16 << 20;
        self.0.push(blob.clone());
        if self.0.iter().map(|blob| blob.len().max(AT_LEAST)).sum::<usize>() >= BETWEEN_RELEASES {
            self.0.drain(..).for_each(|blob| blob.whole().release());
        }
    }
}

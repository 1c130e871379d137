//! Reading the bodies of functions and modules only when they are asked for.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use mirlo_core::{Blob, Ir, Op, OpRef, Registry};
use rustc_hash::FxHashMap;

use super::{OpReader, Reader};
use crate::file::{Deferred, OpStream};
use crate::{File, Header, ReadError, ReadOptions};

/// Reads a file bit by bit, and skips what is never asked for.
///
/// An op is *pending* while its regions are unread and look empty. That befalls the ops below the top that have a
/// symbol name or are known to be isolated from above, which is to say functions and modules. Files before version 2
/// cannot be skipped through, and are read at once.
///
/// ```
/// use mirlo_bytecode::{LazyReader, ReadOptions, WriteOptions};
/// # let source = "module @big { \"toy.a\"() : () -> () }\nmodule @small { \"toy.b\"() : () -> () }";
/// # let registry = std::sync::Arc::new(mirlo_core::Registry::new());
/// # let ir = mirlo_text::parse(registry.clone(), source, &mirlo_text::ParseOptions::new())?;
/// # let bytes = mirlo_bytecode::to_bytes(ir.root(), &WriteOptions::new())?;
///
/// let mut reader = LazyReader::new(registry, bytes, &ReadOptions::new())?;
/// assert_eq!(reader.pending().len(), 2);
/// let small = reader.ir().root().symbol("small").unwrap().id();
/// reader.materialize(small)?;
/// let (ir, _) = reader.finish(|_| false)?; // drops all that is still pending
/// assert!(ir.root().symbol("big").is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LazyReader {
    reader: Reader,
    pending: Pending,
    /// An op that failed is half read, and so the IR is never handed out.
    failure: Option<ReadError>,
}

impl LazyReader {
    /// Reads the file's tables and its outermost ops.
    ///
    /// # Errors
    /// As for [`read`](crate::read), in that part of the file.
    pub fn new(registry: Arc<Registry>, bytes: impl Into<Blob>, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut pending = Pending::default();
        let reader = Reader::open(registry, File::new(bytes)?, options, options.root, Some(&mut pending))?;
        Ok(Self { reader, pending, failure: None })
    }

    /// What was read so far. It is neither upgraded nor verified yet.
    pub fn ir(&self) -> &Ir {
        &self.reader.items.ir
    }

    /// The pending ops, in the file's order.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = OpRef<'_>> + Clone {
        self.pending.by_offset.values().map(|&op| self.ir().at(op))
    }

    /// Whether the regions of `op` are still unread.
    pub fn is_pending(&self, op: Op) -> bool {
        self.pending.regions.contains_key(&op)
    }

    /// Reads the regions of `op`, if it is pending. Functions and modules inside it then are.
    ///
    /// # Errors
    /// As for [`read`](crate::read), in that part of the file. After an error every call gives the same one.
    pub fn materialize(&mut self, op: Op) -> Result<(), ReadError> {
        if self.failure.is_none()
            && let Some(deferred) = self.pending.remove(op)
        {
            let Reader { file, items, .. } = &mut self.reader;
            let stream = OpStream::resume(file, deferred);
            self.failure = OpReader::new(file, items, stream, Some(&mut self.pending)).read_regions_of(op).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Reads each pending op that `keep` accepts and erases the others, and then upgrades and verifies the result.
    ///
    /// # Errors
    /// As for [`read`](crate::read), or if a result of an op that is to be erased is used. If the result is verified,
    /// also if an op is erased while another holds something [undecoded](mirlo_core::Undecoded), which may refer to it.
    pub fn finish(mut self, mut keep: impl FnMut(OpRef<'_>) -> bool) -> Result<(Ir, Header), ReadError> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        let mut dropped = Vec::new();
        while let Some((&offset, &op)) = self.pending.by_offset.first_key_value() {
            if keep(self.ir().at(op)) {
                self.materialize(op)?;
            } else {
                self.pending.remove(op);
                dropped.push((offset, op));
            }
        }
        // They may use each other's results.
        dropped.iter().for_each(|&(_, op)| self.reader.items.ir.set_operands(op, &[]));
        let first_offset = dropped.first().map(|&(offset, _)| offset);
        for (offset, op) in dropped {
            self.reader.first_op = None;
            self.reader.items.ir.erase_op(op).map_err(|error| ReadError::from(error).at(offset))?;
        }
        if let Some(offset) = first_offset.filter(|_| self.reader.verify)
            && let Some(holder) = self.ir().root().find_undecoded()
        {
            let message = format_args!(
                "cannot verify the module without the ops that were left out: '{}' at {} holds undecoded bytecode, \
                 which may refer to them; keep all, or read without verifying",
                holder.name(),
                holder.location()
            );
            return Err(ReadError::unsupported(offset, message));
        }
        self.reader.finish()
    }
}

impl fmt::Debug for LazyReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LazyReader({:?}, {} ops pending)", self.reader.file, self.pending().len())
    }
}

#[derive(Default)]
pub(super) struct Pending {
    by_offset: BTreeMap<usize, Op>,
    regions: FxHashMap<Op, Deferred>,
}

impl Pending {
    pub(super) fn insert(&mut self, op: Op, deferred: Deferred) {
        self.by_offset.insert(deferred.section.start, op);
        self.regions.insert(op, deferred);
    }

    fn remove(&mut self, op: Op) -> Option<Deferred> {
        let deferred = self.regions.remove(&op)?;
        self.by_offset.remove(&deferred.section.start);
        Some(deferred)
    }
}

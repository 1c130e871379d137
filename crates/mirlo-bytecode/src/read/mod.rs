//! The high level: from a [`File`] to IR.

mod affine;
mod builtin;
mod decoder;
mod entries;
mod into_block;
mod items;
mod lazy;
mod misfits;
mod ops;
#[cfg(feature = "parallel")]
mod parallel;
mod properties;
mod undecoded;
mod use_order;

use std::sync::Arc;

use mirlo_core::{Blob, Ir, Op, Registry};
use mirlo_verify::VerifyOptions;

pub use self::decoder::Decoder;
pub use self::into_block::read_into;
use self::items::Items;
pub use self::lazy::LazyReader;
use self::lazy::Pending;
pub use self::misfits::excuse_misfits;
use self::ops::OpReader;
use crate::codec::codec_of;
use crate::error::require;
use crate::file::OpStream;
use crate::{File, Header, ReadError};

/// Reads a file into a new IR, whose dense data and resources are slices of `bytes`.
///
/// # Errors
/// If the file is damaged, or does not verify. What `registry` cannot decode is [kept](ReadOptions::keep_undecoded).
pub fn read(registry: Arc<Registry>, bytes: impl Into<Blob>, options: &ReadOptions) -> Result<(Ir, Header), ReadError> {
    File::new(bytes)?.read(registry, options)
}

impl File {
    /// Goes on to [`read`] the file.
    ///
    /// # Errors
    /// As for that.
    pub fn read(self, registry: Arc<Registry>, options: &ReadOptions) -> Result<(Ir, Header), ReadError> {
        Reader::open(registry, self, options, options.root, None)?.finish()
    }
}

/// How to read.
#[derive(Clone, Debug)]
#[must_use]
pub struct ReadOptions {
    verify: bool,
    keeps_undecoded: bool,
    parallel: bool,
    root: Root,
    file_name: Option<Vec<u8>>,
}

/// What becomes the root.
#[derive(Clone, Copy, Debug)]
enum Root {
    /// The file's op.
    Own,
    /// The file's op if that is a module, and a new module otherwise.
    Module,
    NewModule,
}

impl ReadOptions {
    /// The defaults, which are those of mlir-opt.
    pub fn new() -> Self {
        Self { verify: true, keeps_undecoded: true, parallel: true, root: Root::Module, file_name: None }
    }

    /// Whether to verify what was read. By default it is.
    ///
    /// An op of another release of MLIR that breaks the rules of its definition is no error: it gets a
    /// [generic name](Ir::generic_op_name). So does any op of a module that holds something undecoded.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// How what was read is [verified](Self::verify), if it is.
    #[doc(hidden)]
    pub fn verification(&self) -> Option<VerifyOptions> {
        self.verify.then(|| VerifyOptions::new().parallel(self.parallel))
    }

    /// Whether attributes, types and properties in an encoding that is not known are kept as
    /// [`Undecoded`](mirlo_core::Undecoded) bytes, as they are by default, or refused.
    pub fn keep_undecoded(self, keeps_undecoded: bool) -> Self {
        Self { keeps_undecoded, ..self }
    }

    /// Whether an op that is not a `builtin.module` is put into one, as it is by default, or becomes the root itself.
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { root: if implicit_module { Root::Module } else { Root::Own }, ..self }
    }

    /// Whether a large file is read on several threads, as it is by default with the feature `parallel`. The result is
    /// the same either way.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// The file that an [implicit module](Self::implicit_module) is located in. Without one its location is unknown.
    pub fn file_name(self, name: impl AsRef<[u8]>) -> Self {
        Self { file_name: Some(name.as_ref().to_vec()), ..self }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A file whose ops are read, but for those that were deferred.
struct Reader {
    file: File,
    items: Items,
    verify: bool,
    parallel: bool,
    /// The first of the file's ops, as long as a walk from there meets them just as the file lists them.
    first_op: Option<Op>,
}

impl Reader {
    fn open(
        registry: Arc<Registry>,
        file: File,
        options: &ReadOptions,
        root: Root,
        pending: Option<&mut Pending>,
    ) -> Result<Self, ReadError> {
        let keeps_module = needs_module(&file, root)?;
        let mut items = read_top(registry, &file, options, keeps_module.into(), pending)?;
        let ir = &mut items.ir;
        let (module, body) = (ir.root().id(), ir.root().body().expect("a new module has a block").id());
        let first_op = ir.at(body).first_op().map(Op::from);
        if let Some(own) = first_op.filter(|_| !keeps_module) {
            ir.set_root(own);
            ir.erase_op(module)?;
        } else if let Some(name) = &options.file_name {
            let name = ir.name(name);
            let location = ir.file_location(name, 0, 0);
            ir.set_location(module, location);
        }
        Ok(Self { file, items, verify: options.verify, parallel: options.parallel, first_op })
    }

    fn finish(mut self) -> Result<(Ir, Header), ReadError> {
        let header = self.upgrade()?;
        if self.verify {
            let Items { ir, history, origin, .. } = &mut self.items;
            excuse_misfits(ir, history.as_ref().map(|history| (history, *origin)));
            mirlo_verify::verify_with(ir.root(), &VerifyOptions::new().parallel(self.parallel)).map_err(|error| {
                let offset = self.first_op.and_then(|first| offset_of(&self.file, ir, first, error.op()));
                ReadError::unverified(offset, error)
            })?;
        }
        Ok((self.items.into_ir(self.file), header))
    }

    fn upgrade(&mut self) -> Result<Header, ReadError> {
        let (mut header, ir) = (self.file.header(), &mut self.items.ir);
        for (name, version) in &mut header.dialect_versions {
            let Some(codec) = codec_of(ir.registry(), name) else { continue };
            let Some(current) = codec.version().filter(|current| current != version) else { continue };
            self.first_op = None;
            codec.upgrade(ir, ir.root().id(), version).map_err(|error| {
                let mut rows = self.file.dialects.rows.iter();
                let row = rows.find(|row| self.file.bytes[row.name.clone()] == **name);
                error.at(row.and_then(|row| row.version.as_ref()).map_or(0, |range| range.start))
            })?;
            *version = current;
        }
        Ok(header)
    }
}

/// Reads the file's ops into a new module, where they are to end up inside `depth` regions.
fn read_top(
    registry: Arc<Registry>,
    file: &File,
    options: &ReadOptions,
    depth: usize,
    pending: Option<&mut Pending>,
) -> Result<Items, ReadError> {
    let start = || {
        let mut items = Items::new(file, Ir::new(registry.clone()))?;
        items.kept.is_refused = !options.keeps_undecoded;
        OpStream::top(file, depth).map(|stream| (items, stream))
    };
    #[cfg(feature = "parallel")]
    if options.parallel && pending.is_none() && file.ops.len() >= parallel::WORTH_A_THREAD {
        let (mut items, stream) = start()?;
        if parallel::read_top(file, &mut items, stream).is_some() {
            return Ok(items);
        }
    }
    let (mut items, stream) = start()?;
    if pending.is_none() {
        items.decode_ahead(file);
    }
    let body = items.ir.root().body().expect("a new module has a block").id();
    OpReader::new(file, &mut items, stream, pending).read_top(body)?;
    Ok(items)
}

/// Whether the file's ops go inside a new module.
fn needs_module(file: &File, root: Root) -> Result<bool, ReadError> {
    let mut stream = OpStream::top(file, 0)?;
    let count = stream.top_ops();
    Ok(match root {
        Root::Own => {
            require!(file.ops.start, count == 1, "expected one op at the top of the file, found {count}");
            false
        }
        Root::Module => !(count == 1 && stream.next_op()? && file.op_name(stream.op.form.name) == b"builtin.module"),
        Root::NewModule => true,
    })
}

/// Finds an op in the file again. That is needed only for an error, so no offsets are kept while reading.
fn offset_of(file: &File, ir: &Ir, first: Op, wanted: Op) -> Option<usize> {
    let mut stream = OpStream::top(file, 0).ok()?;
    let ops = std::iter::successors(Some(ir.at(first)), |op| op.next()).flat_map(|op| op.walk());
    ops.take_while(|_| stream.next_op() == Ok(true)).find(|&op| op == wanted)?;
    Some(stream.offset)
}

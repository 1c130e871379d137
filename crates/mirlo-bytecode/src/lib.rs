//! Reads, inspects and writes MLIR bytecode, versions 0 to 6.
//!
//! ```
//! use mirlo_bytecode::{File, ReadOptions, WriteOptions};
//! use mirlo_core::{Ir, Locations, Position};
//!
//! let mut ir = Ir::default();
//! let body = ir.root().body().unwrap().id();
//! ir.builder(Position::End(body)).op("toy.hello").build();
//! let bytes = mirlo_bytecode::to_bytes(ir.root(), &WriteOptions::new().version(5))?;
//!
//! let file = File::new(bytes.clone())?; // builds no IR
//! assert_eq!(file.op_counts()?[b"toy.hello".as_slice()], 1);
//!
//! let (copy, header) = mirlo_bytecode::read(ir.registry().clone(), bytes.clone(), &ReadOptions::new())?;
//! assert!(copy.root().is_equivalent(ir.root(), Locations::Compare));
//! assert_eq!(mirlo_bytecode::to_bytes(copy.root(), &WriteOptions::like(&header))?, bytes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | list a file's sections, dialects, ops and resources | [`File`] |
//! | read it | [`read`], [`read_into`] |
//! | read only some of its functions | [`LazyReader`] |
//! | see what was kept without being understood | [`undecoded`], [`File::undecoded`] |
//! | write an op | [`write()`], [`to_bytes`] |
//! | give a dialect a version, or its own encodings | [`DialectCodec`] |
//!
//! Weights are never copied. The dense data and resources that a reader makes are slices of its input
//! [`Blob`](mirlo_core::Blob), and the writer passes them straight on to its output.
//!
//! Any bytes may be given to a reader. It takes time and memory in proportion to their size, and what it cannot read
//! is a [`ReadError`].

mod codec;
mod declared;
mod distinct;
mod error;
mod file;
mod format;
mod header;
mod read;
#[expect(clippy::exhaustive_structs, reason = "internal")]
mod releases;
mod source;
mod write;

pub use codec::{CodecHook, DialectCodec};
pub use error::{ReadError, ReadErrorKind, WriteError, WriteErrorKind};
pub use file::{DialectEntry, File, ResourceEntry, Section};
pub use format::{SectionKind, VERSION, is_bytecode};
pub use header::{DialectVersion, Header};
pub use read::{Decoder, LazyReader, ReadOptions, read, read_into};
pub use source::{UndecodedGroup, undecoded};
pub use write::{Encoder, PRODUCER, WriteOptions, to_bytes, write};

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::read::excuse_misfits;
    pub use crate::releases::{Entry, History, Member, OpHistory, Origin, Releases};
    pub use crate::source::{have_same_tables, kept_attrs};
}

//! The writer.
//!
//! Indices are varints, so what is used most should have the lowest. A first pass therefore counts all references,
//! the tables are ranked, and a second pass encodes. Only then is anything written, and weights join in at that point.

mod builtin;
mod encoder;
mod entries;
mod ops;
mod options;
mod output;
mod pinned;
mod properties;
mod releases;
mod resources;
mod survey;
mod tables;

use std::io::{BufWriter, Write};

use bumpalo::Bump;
use mirlo_core::OpRef;

pub use self::encoder::Encoder;
pub use self::options::{PRODUCER, WriteOptions};
pub(crate) use self::output::Output;
use self::survey::Survey;
use self::tables::Tables;
use crate::format::{MAGIC, since};
use crate::{SectionKind, VERSION, WriteError};

/// About how many ops it takes to pay for starting threads.
const WORTH_A_THREAD: usize = 20_000;

/// Writes `op` and all that is inside it, with the resources that it uses and all that are not builtin.
///
/// Dense data and resources go from their blobs straight to `out`, which needs no buffer of its own. The op is not
/// verified.
///
/// If it holds anything [undecoded](crate::undecoded), all tables and resources of the file that it came from are
/// written too, under that file's producer and versions of dialects.
///
/// # Errors
/// If `out` fails. Anything else is found before the first byte is written: that the op uses a value from outside
/// itself, passes a limit, or holds something that the version asked for cannot.
pub fn write(op: OpRef<'_>, options: &WriteOptions, mut out: impl Write) -> Result<(), WriteError> {
    let file = encode(op, options)?;
    let mut out = BufWriter::new(&mut out as &mut dyn Write);
    file.write_to(&mut out)?;
    Ok(out.flush()?)
}

/// [Writes](write()) into a new vector.
///
/// # Errors
/// As for that.
pub fn to_bytes(op: OpRef<'_>, options: &WriteOptions) -> Result<Vec<u8>, WriteError> {
    encode(op, options).map(Output::into_bytes)
}

fn encode(op: OpRef<'_>, options: &WriteOptions) -> Result<Output, WriteError> {
    if options.version > VERSION {
        let message = format_args!("there is no bytecode version {}: ask for one from 0 to {VERSION}", options.version);
        return Err(WriteError::unsupported(message));
    }
    if options.producer.contains(&0) {
        return Err(WriteError::unsupported("the producer of bytecode cannot hold a NUL"));
    }
    // Bytecode has entries that the IR does without, such as the identity layout of a memref.
    let (mut ir, bump) = (op.ir().scratch(), Bump::new());
    let source = pinned::source_for(op, options);
    let kept_options = source.as_ref().map(|source| pinned::options_for(op, source, options)).transpose()?;
    let options = kept_options.as_ref().unwrap_or(options);
    let mut tables = Tables::new(&ir, options, source.as_ref().map_or(&[], |source| &source.resources));
    if let Some(source) = source {
        tables.pin(&mut ir, source);
    }
    let survey = Survey::new(op, &mut ir, &mut tables, &bump)?;
    entries::count(&mut ir, &mut tables)?;
    tables.rank();
    pinned::drop_copies(&ir, &mut tables)?;

    let mut file = Output::default();
    file.bytes(MAGIC);
    file.varint(options.version);
    file.bytes(&options.producer);
    file.byte(0);

    let (properties, forms) = properties::section(&survey.forms, &tables, &bump);
    let indices = ops::Indices::new(&survey, &tables, forms);
    file.section(SectionKind::Dialects, tables.dialect_section(&ir)?);
    let (ops, entries) = both(
        options.parallel && survey.locations.len() >= WORTH_A_THREAD,
        || ops::section(op, &survey, &indices, options),
        || entries::sections(&ir, &mut tables),
    );
    let (offsets, entries) = entries?;
    file.section(SectionKind::EntryOffsets, offsets);
    file.section(SectionKind::Entries, entries);
    file.section(SectionKind::Ops, ops);
    resources::add_sections(&ir, &mut tables, &mut file)?;
    file.section(SectionKind::Strings, tables.strings.section());
    if options.version >= since::PROPERTIES {
        file.section(SectionKind::Properties, properties);
    }
    Ok(file)
}

fn both<A: Send, B: Send>(is_parallel: bool, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    match is_parallel {
        #[cfg(feature = "parallel")]
        true => rayon::join(a, b),
        _ => (a(), b()),
    }
}

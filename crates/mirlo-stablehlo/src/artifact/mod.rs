//! Portable artifacts: the form in which StableHLO stays readable from one release to another.
//!
//! ```
//! use mirlo_stablehlo::artifact::{self, Version, WriteOptions};
//!
//! # let mut registry = mirlo_core::Registry::new();
//! # mirlo_dialects::register(&mut registry);
//! # mirlo_stablehlo::register(&mut registry);
//! # mirlo_text::register(&mut registry);
//! # let registry = std::sync::Arc::new(registry);
//! let text = "func.func private @main(tensor<2xi2>)";
//! let ir = mirlo_text::parse(registry.clone(), text.as_bytes(), &Default::default())?;
//!
//! let mut bytes = Vec::new();
//! let refusal = artifact::write(&ir, &WriteOptions::new("1.0.0".parse()?), &mut bytes).unwrap_err();
//! assert_eq!(refusal.to_string(), "the type i2 in 'func.func' needs StableHLO 1.2.0, but the target is 1.0.0");
//! artifact::write(&ir, &WriteOptions::new("1.2.0".parse()?), &mut bytes)?;
//!
//! let (again, header) = artifact::read(ir.registry().clone(), bytes, &Default::default())?;
//! assert!(again.root().is_equivalent(ir.root(), mirlo_core::Locations::Compare));
//! assert_eq!(header.version(), Some(Version::new(1, 2, 0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An artifact is MLIR bytecode in the dialect VHLO, which has a frozen twin of each op, type and attribute. VHLO is
//! never seen in memory: reading gives stablehlo and func ops with builtin types, and writing takes those.

mod error;
mod needs;
mod version;

use std::io::Write;
use std::sync::Arc;

use mirlo_bytecode::{DialectVersion, File, LazyReader, ReadError, ReadErrorKind, ReadOptions};
use mirlo_core::{Attr, AttrKind, Blob, BlockRef, Ir, Item, LocationKind, RegionRef, Registry, SideTable, ValueRef};

pub use self::error::Error;
pub use self::needs::Needs;
pub use self::version::Version;
use crate::vhlo::{self, Others};

/// What the producer of an artifact has before the version.
const PRODUCER: &str = "StableHLO_v";

/// What an artifact says about its own form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    bytecode: mirlo_bytecode::Header,
    version: Option<Version>,
    names_other_dialects: bool,
}

impl Header {
    /// The header of a file of bytecode, if that is an artifact.
    pub fn of(file: &File) -> Option<Self> {
        let version = str::from_utf8(file.producer()).ok().and_then(|text| text.strip_prefix(PRODUCER)?.parse().ok());
        if version.is_none() && !file.has_encodings_of(vhlo::NAME) {
            return None;
        }
        let is_own = |name: &[u8]| name == b"builtin" || name == vhlo::NAME.as_bytes();
        let names_other_dialects = !file.dialects().all(|dialect| is_own(dialect.name));
        Some(Self { bytecode: file.header(), version, names_other_dialects })
    }

    /// The version that it was written for. The first artifacts, of early 2023, do not say.
    pub fn version(&self) -> Option<Version> {
        self.version
    }

    /// Its version and its producer as bytecode.
    pub fn bytecode(&self) -> &mirlo_bytecode::Header {
        &self.bytecode
    }
}

/// Reads an artifact into a new IR, whose dense data are slices of `bytes`.
///
/// `registry` must have [this crate's dialects](crate::register) and upstream's. What it cannot decode of dialects
/// other than VHLO is [kept](ReadOptions::keep_undecoded), and is then written only [like](WriteOptions::like) its file.
///
/// # Errors
/// If the file is no artifact, is damaged, holds something that came after the [newest version](Version::NEWEST), or
/// does not verify.
pub fn read(registry: Arc<Registry>, bytes: impl Into<Blob>, options: &ReadOptions) -> Result<(Ir, Header), ReadError> {
    read_with(registry, bytes.into(), options, |registry, file, options| Ok(file.read(registry, options)?.0))
}

/// As [`read`], but `select` decides which functions are read, and gives what the reader finished with. Until then the
/// ops are VHLO's, in which a reference to a symbol is a string.
#[doc(hidden)]
pub fn read_part(
    registry: Arc<Registry>,
    bytes: Blob,
    options: &ReadOptions,
    select: impl FnOnce(LazyReader) -> Result<Ir, ReadError>,
) -> Result<(Ir, Header), ReadError> {
    read_with(registry, bytes.clone(), options, |registry, _, options| {
        select(LazyReader::new(registry, bytes, options)?)
    })
}

fn read_with(
    registry: Arc<Registry>,
    bytes: Blob,
    options: &ReadOptions,
    read: impl FnOnce(Arc<Registry>, File, &ReadOptions) -> Result<Ir, ReadError>,
) -> Result<(Ir, Header), ReadError> {
    let file = File::new(bytes)?;
    let header = Header::of(&file).ok_or_else(not_an_artifact)?;
    let ir = read(for_reading(registry), file, &options.clone().verify(false)).and_then(|mut ir| {
        vhlo::raise(&mut ir)?;
        if let Some(options) = options.verification() {
            mirlo_bytecode::internal::excuse_misfits(&mut ir, None);
            mirlo_verify::verify_with(ir.root(), &options)?;
        }
        Ok(ir)
    });
    match (ir, header.version.filter(|&version| version > Version::NEWEST)) {
        (Err(error), Some(version)) => Err(too_new(&error, version)),
        (ir, _) => Ok((ir?, header)),
    }
}

fn for_reading(registry: Arc<Registry>) -> Arc<Registry> {
    let mut registry = Arc::unwrap_or_clone(registry);
    registry.add(vhlo::dialect_for_reading());
    registry.into()
}

pub(crate) fn not_an_artifact() -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, "expected a portable artifact of StableHLO, found other bytecode").at(0)
}

fn too_new(error: &ReadError, version: Version) -> ReadError {
    let (cause, newest) = (error.message(), Version::NEWEST);
    let message = format_args!("the artifact is of StableHLO {version}, and mirlo knows up to {newest}: {cause}");
    error.offset().into_iter().fold(ReadError::new(ReadErrorKind::Unsupported, message), ReadError::at)
}

/// How to write an artifact.
#[derive(Clone, Debug)]
#[must_use]
pub struct WriteOptions {
    /// Without one, it is the oldest that can hold the module.
    target: Option<Version>,
    others: Others,
    allows_ranges: bool,
    bytecode: mirlo_bytecode::WriteOptions,
}

impl WriteOptions {
    /// An artifact that StableHLO of version `target`, or of any later one, can read.
    pub fn new(target: Version) -> Self {
        Self { target: Some(target), others: Others::Refused, allows_ranges: false, bytecode: Default::default() }
    }

    /// The form of an artifact that was read. One that is newer than mirlo gets the [newest version](Version::NEWEST),
    /// and one without a version the oldest that can hold it.
    ///
    /// Other dialects are allowed if it had any, and from 1.11.0 on, as they are by JAX. Locations stay as they are,
    /// and so does a `dense_resource` without data, which stands for a weight that was extracted.
    pub fn like(header: &Header) -> Self {
        let allows_others = header.names_other_dialects || header.version >= Some(Version::new(1, 11, 0));
        Self {
            target: header.version.map(|version| version.clamp(Version::OLDEST, Version::NEWEST)),
            others: if allows_others { Others::Allowed } else { Others::References },
            allows_ranges: true,
            bytecode: mirlo_bytecode::WriteOptions::like(&header.bytecode),
        }
    }

    /// Another version to write for. Other dialects are then allowed from 1.11.0 on, and locations are those that a
    /// [new](Self::new) artifact of that version has.
    pub fn target(self, target: Version) -> Self {
        let others = if target >= Version::new(1, 11, 0) { Others::Allowed } else { Others::References };
        Self { others, bytecode: self.bytecode, ..Self::new(target) }
    }

    /// Whether ops, types and attributes that are not StableHLO's, such as Shardy's, are written as they are. No
    /// version vouches for those, so by default they are refused.
    pub fn allow_other_dialects(self, allows_other_dialects: bool) -> Self {
        Self { others: if allows_other_dialects { Others::Allowed } else { Others::Refused }, ..self }
    }

    /// The version to mark another dialect with, if the artifact uses it.
    pub fn dialect_version(self, dialect: impl AsRef<[u8]>, version: DialectVersion) -> Self {
        Self { bytecode: self.bytecode.dialect_version(dialect, version), ..self }
    }

    /// Whether a large module may be encoded on two threads, as it may by default.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { bytecode: self.bytecode.parallel(parallel), ..self }
    }
}

/// Writes the module at the root of `ir`, which is not verified. Dense data go straight to `out`.
///
/// # Errors
/// If the target cannot hold the module, which is found before the first byte is written, or if `out` fails.
pub fn write(ir: &Ir, options: &WriteOptions, mut out: impl Write) -> Result<(), Error> {
    Lowered::new(ir, options)?.write(&mut out)
}

/// A module in VHLO, ready to be written.
pub(crate) struct Lowered {
    ir: Ir,
    options: mirlo_bytecode::WriteOptions,
}

impl Lowered {
    pub(crate) fn new(ir: &Ir, options: &WriteOptions) -> Result<Self, Error> {
        let lower = |target| vhlo::lower(ir, target, options.others).map(|lowered| (lowered, target));
        let (lowered, target) = match options.target {
            Some(target) if (Version::OLDEST..=Version::NEWEST).contains(&target) => lower(target)?,
            Some(target) => return Err(Error::BadVersion { version: target.to_string() }),
            None => match lower(Version::OLDEST) {
                Err(Error::TooYoung { needs, .. }) => lower(needs)?,
                oldest => oldest?,
            },
        };
        if !options.allows_ranges {
            refuse_ranges(ir, target)?;
        }
        let bytecode = options.bytecode.clone().version(target.bytecode_version());
        Ok(Self { ir: lowered, options: bytecode.producer(format!("{PRODUCER}{target}")) })
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> Result<(), Error> {
        Ok(mirlo_bytecode::write(self.ir.root(), &self.options, out)?)
    }
}

/// Locations are not VHLO, and MLIR gained ranges while StableHLO was at 1.8.
fn refuse_ranges(ir: &Ir, target: Version) -> Result<(), Error> {
    let needs = Version::new(1, 8, 0);
    let (mut pending, mut seen) = (Vec::new(), SideTable::<Attr, bool>::default());
    for op in ir.root().walk().take_while(|_| target < needs) {
        let arguments = op.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
        pending.extend(arguments.map(ValueRef::location).chain([op.location()]).map(|it| Item::from(it.id())));
        while let Some(item) = pending.pop() {
            let Item::Attr(attr) = item else { continue };
            if let AttrKind::Location(LocationKind::File(range)) = ir.at(attr).kind()
                && (range.line, range.column) != (range.end_line, range.end_column)
            {
                let (op, place) = (op.name().to_string(), Box::new(op.location().into()));
                return Err(Error::RangeLocation { op, place, needs, target });
            }
            if !std::mem::replace(&mut seen[attr], true) {
                ir.for_each_child(item, |child| pending.push(child));
            }
        }
    }
    Ok(())
}

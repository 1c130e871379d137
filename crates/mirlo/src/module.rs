//! IR together with where it came from.

use std::io::Write;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use mirlo_bytecode::internal::Origin;
use mirlo_bytecode::{PRODUCER, WriteOptions};
use mirlo_core::{Blob, BlockRef, Ir, LocationKind, LocationRef, OpRef, RegionRef, ValueRef, Walk};
use mirlo_text::PrintOptions;
use mirlo_verify::VerifyOptions;

use crate::open::UNNAMED;
use crate::{Error, ErrorKind, Format, OpenOptions, OutputFile, Warning, default_registry};

/// An [`Ir`], to which it dereferences, and the form that it came in.
#[derive(Clone, Debug)]
pub struct Module {
    pub(crate) ir: Ir,
    pub(crate) format: Format,
    pub(crate) file_name: Vec<u8>,
    /// Whether it has verified, and was not borrowed for changing since.
    pub(crate) is_verified: bool,
    pub(crate) parallel: bool,
    pub(crate) warnings: Vec<Warning>,
}

impl Module {
    /// An empty `builtin.module` that knows the [default dialects](default_registry), and is saved as text.
    pub fn new() -> Self {
        Ir::new(default_registry()).into()
    }

    /// Opens and verifies a file in any [format](Format), told by content. [`OpenOptions`] has more ways to.
    ///
    /// # Errors
    /// If the file cannot be read, is in none of them, or does not verify.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        OpenOptions::new().open(path)
    }

    /// Opens and verifies a file that is in memory.
    ///
    /// # Errors
    /// If it is in no [format](Format), or does not verify.
    pub fn read(bytes: impl Into<Blob>) -> Result<Self, Error> {
        OpenOptions::new().read(bytes)
    }

    /// Parses and verifies text.
    ///
    /// # Errors
    /// If either fails.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        OpenOptions::new().parse(text)
    }

    /// The form that it came in.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// The IR alone.
    pub fn into_ir(self) -> Ir {
        self.ir
    }

    /// All ops, from the root on, each before those inside it.
    pub fn walk(&self) -> Walk<'_> {
        self.root().walk()
    }

    /// Verifies it, which costs nothing if it is unchanged since it was opened or passes ran.
    ///
    /// # Errors
    /// The first rule that is broken, at the location of the op at fault.
    pub fn verify(&self) -> Result<(), Error> {
        if self.is_verified {
            return Ok(());
        }
        let verdict = mirlo_verify::verify_with(self.root(), &VerifyOptions::new().parallel(self.parallel));
        verdict.map_err(|error| self.blame(error))
    }

    /// Verifies it, and [writes](Self::write) it in the form and version that it came in. The file is
    /// [replaced](OutputFile) only by a complete result.
    ///
    /// # Errors
    /// If it does not verify, cannot be written in that form, or the file fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut file = OutputFile::create(&path)?;
        self.write(&mut file).map_err(|error| error.in_file(&path))?;
        file.commit()
    }

    /// Verifies it, and writes it in the form and version that it came in. `out` needs no buffer.
    ///
    /// Text has locations if any says more than where in the input its op stood. A `jax.export` file keeps all its
    /// other fields, so the type of `main` must be what it was.
    ///
    /// # Errors
    /// If it does not verify, cannot be written in that form, or `out` fails.
    pub fn write(&self, mut out: impl Write) -> Result<(), Error> {
        let out: &mut dyn Write = &mut out;
        self.verify()?;
        match &self.format {
            Format::Text => {
                self.write_text(&PrintOptions::new().debug_info(self.has_own_locations()).assume_verified(true), out)
            }
            Format::Bytecode(_) => self.write_bytecode(&self.bytecode_options(), out),
            #[cfg(feature = "spirv")]
            Format::Spirv => self.write_spirv(out),
            #[cfg(feature = "stablehlo")]
            Format::Artifact(header) => self.write_artifact(&self.artifact_options(header), out),
            #[cfg(feature = "stablehlo")]
            Format::Export(export) => {
                export.write(self, &self.artifact_options(export.header()), out).map_err(|error| self.blame(error))
            }
        }
    }

    /// Writes text, in generic syntax if it does not verify. `out` needs no buffer.
    ///
    /// What is [undecoded](crate::WarningKind::Undecoded) becomes a placeholder, which no parser reads.
    ///
    /// # Errors
    /// If the text would pass a [limit](crate::limits), or `out` fails.
    pub fn write_text(&self, options: &PrintOptions, out: impl Write) -> Result<(), Error> {
        let mut options = options.clone();
        if self.is_verified {
            options = options.assume_verified(true);
        }
        if !self.parallel {
            options = options.parallel(false);
        }
        mirlo_text::print(self.root(), &options, out).map_err(|error| self.blame(error))
    }

    /// Writes bytecode, without verifying. `out` needs no buffer.
    ///
    /// # Errors
    /// If bytecode of that version cannot hold it, or `out` fails.
    pub fn write_bytecode(&self, options: &WriteOptions, mut out: impl Write) -> Result<(), Error> {
        mirlo_bytecode::write(self.root(), options, &mut out as &mut dyn Write).map_err(|error| self.blame(error))
    }

    /// The options that keep the versions of the bytecode that it came in and its release of MLIR, or else the defaults.
    pub fn bytecode_options(&self) -> WriteOptions {
        let Some(header) = self.format.bytecode_header() else { return WriteOptions::new() };
        // The producer is all that tells which release the ops are of.
        let keeps_producer = self.origin().is_other() || self.ops_of_other_release().next().is_some();
        if keeps_producer { WriteOptions::like(header) } else { WriteOptions::like(header).producer(PRODUCER) }
    }

    /// The release of MLIR that it came from.
    pub(crate) fn origin(&self) -> Origin {
        if let Format::Bytecode(header) = &self.format { Origin::of(header.producer()) } else { Origin::OWN }
    }

    /// The ops that were decoded, but that their definitions do not apply to.
    pub(crate) fn misfits(&self) -> impl Iterator<Item = OpRef<'_>> {
        let is_decoded = |op: &OpRef<'_>| op.properties().is_none_or(|all| self.undecoded(all.id()).is_none());
        self.walk().filter(|op| op.name().is_generic()).filter(is_decoded)
    }

    pub(crate) fn ops_of_other_release(&self) -> impl Iterator<Item = OpRef<'_>> {
        (self.origin() != Origin::OWN).then(|| self.misfits()).into_iter().flatten()
    }

    fn has_own_locations(&self) -> bool {
        let is_own = |location: LocationRef<'_>| match location.kind() {
            LocationKind::Unknown => false,
            LocationKind::File(range) => *self.at(range.file) != *self.file_name,
            _ => true,
        };
        let blocks = self.walk().flat_map(OpRef::regions).flat_map(RegionRef::blocks);
        let arguments = blocks.flat_map(BlockRef::arguments).map(ValueRef::location);
        self.walk().map(OpRef::location).chain(arguments).any(is_own)
    }

    /// Names this module's file in an error that has no better place, unless the output is at fault.
    pub(crate) fn blame(&self, error: impl Into<Error>) -> Error {
        let error = error.into();
        if matches!(error.kind(), ErrorKind::Io(_)) { error } else { error.in_named(&self.file_name) }
    }
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

/// A module that is saved as text.
impl From<Ir> for Module {
    fn from(ir: Ir) -> Self {
        Self {
            ir,
            format: Format::Text,
            file_name: UNNAMED.to_vec(),
            is_verified: false,
            parallel: true,
            warnings: Vec::new(),
        }
    }
}

impl Deref for Module {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.ir
    }
}

impl DerefMut for Module {
    fn deref_mut(&mut self) -> &mut Ir {
        self.is_verified = false;
        &mut self.ir
    }
}

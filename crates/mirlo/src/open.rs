//! From bytes to a verified module.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mirlo_bytecode::{File, ReadError, ReadOptions};
use mirlo_core::{Blob, Ir, Registry};
use mirlo_text::{ParseError, ParseOptions};
use mirlo_verify::VerifyOptions;

use crate::error::Source;
use crate::format::Content;
use crate::map::SpillFile;
use crate::{Error, Format, Module, default_registry};

/// How to open a [`Module`].
///
/// ```
/// let options = mirlo::OpenOptions::new().file_name("kernel.mlir").implicit_module(false);
/// let module = options.parse(r#""my.kernel"() : () -> ()"#)?;
/// assert_eq!(module.root().location().to_string(), "kernel.mlir:1:1");
/// # Ok::<(), mirlo::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct OpenOptions {
    pub(crate) registry: Arc<Registry>,
    file_name: Option<Vec<u8>>,
    start: (u32, u32),
    pub(crate) verify: bool,
    implicit_module: bool,
    pub(crate) parallel: bool,
    spill_folder: Option<PathBuf>,
}

impl OpenOptions {
    /// The options of [`Module::open`].
    pub fn new() -> Self {
        let registry = default_registry();
        Self {
            registry,
            file_name: None,
            start: (1, 1),
            verify: true,
            implicit_module: true,
            parallel: true,
            spill_folder: None,
        }
    }

    /// The dialects to know, in place of the [default](default_registry).
    pub fn registry(self, registry: Arc<Registry>) -> Self {
        Self { registry, ..self }
    }

    /// What errors and locations call the input. By default that is its path, or else `<input>`.
    pub fn file_name(self, name: impl AsRef<[u8]>) -> Self {
        Self { file_name: Some(name.as_ref().to_vec()), ..self }
    }

    /// Where a text starts that is part of a larger file.
    pub fn starting_at(self, line: u32, column: u32) -> Self {
        Self { start: (line, column), ..self }
    }

    /// Whether to verify what was read. By default it is.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Whether the ops are put in a `builtin.module` unless they are one, as they are by default. If not, there must
    /// be exactly one op, which becomes the root.
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }

    /// Whether the module may use threads, now and later. By default it may.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// Has [`read`](Self::read) decode the weights of a text into a temporary file in `folder`, and not into memory.
    /// That file has no name, and is gone once the weights are dropped.
    pub fn spill_to(self, folder: impl Into<PathBuf>) -> Self {
        Self { spill_folder: Some(folder.into()), ..self }
    }

    /// Reads a file into memory, and opens it. To leave its weights on disk, [map it](crate::map_file) instead.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Module, Error> {
        let (bytes, options) = self.load(path.as_ref())?;
        options.read(bytes)
    }

    /// Opens any [format](Format), told by content. The module keeps `bytes` only if it has weights that lie in them,
    /// holds what was not decoded, or is a `jax.export` file.
    ///
    /// # Errors
    /// If they are in none, or do not verify.
    pub fn read(&self, bytes: impl Into<Blob>) -> Result<Module, Error> {
        let (bytes, registry) = (bytes.into(), &self.registry);
        let opened = match Content::of(&bytes) {
            Ok(Content::Text) => return self.read_text(&bytes),
            Ok(Content::Bytecode(file)) => {
                let mut file = Some(*file);
                self.decode(|options| {
                    let file = file.take().map_or_else(|| File::new(bytes.clone()), Ok)?;
                    file.read(registry.clone(), options).map(|(ir, header)| (ir, Format::Bytecode(header)))
                })
            }
            #[cfg(feature = "stablehlo")]
            Ok(Content::Artifact(..)) => self.decode(|options| {
                crate::artifact::read(registry.clone(), bytes.clone(), options)
                    .map(|(ir, header)| (ir, Format::Artifact(header)))
            }),
            #[cfg(feature = "stablehlo")]
            Ok(Content::Export(export)) => self
                .decode(|options| Ok((export.read(0, registry.clone(), options)?.0, Format::Export(export.clone())))),
            #[cfg(feature = "spirv")]
            Ok(Content::Spirv) => {
                mirlo_spirv::Binary::from_bytes(&bytes).map_err(Error::from).and_then(|binary| self.read_spirv(&binary))
            }
            Err(error) => Err(error.into()),
        };
        // Only weights are still needed, and of a mapped file those come back when they are touched.
        bytes.release();
        opened.map_err(|error| error.in_named(self.name()))
    }

    /// Opens text.
    ///
    /// # Errors
    /// If it does not parse, or does not verify.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Module, Error> {
        self.parse_with(text.as_ref(), |options| mirlo_text::parse(self.registry.clone(), text.as_ref(), options))
    }

    fn read_text(&self, text: &Blob) -> Result<Module, Error> {
        let Some(folder) = &self.spill_folder else {
            return self
                .parse_with(text, |options| mirlo_text::internal::parse_blob(self.registry.clone(), text, options));
        };
        let mut spill = SpillFile::new(folder).map_err(|error| Error::writing(folder, error))?;
        self.parse_with(text, |options| {
            mirlo_text::internal::parse_spilling(self.registry.clone(), text, options, &mut spill)
        })
    }

    fn parse_with(
        &self,
        text: &[u8],
        mut parse: impl FnMut(&ParseOptions) -> Result<Ir, ParseError>,
    ) -> Result<Module, Error> {
        let (line, column) = self.start;
        let options = ParseOptions::new().file_name(self.name()).starting_at(line, column);
        let options = options.implicit_module(self.implicit_module).parallel(self.parallel);
        let source = Source::new(self.name(), text, self.start);

        let ir = parse(&options).map_err(|error| {
            let position = (error.line(), error.column());
            // Such as weights, an archive, or UTF-16. What the parser expected would only mislead.
            let is_binary = position == (1, 1) && text.iter().take(16).any(|&byte| byte == 0);
            let foreign = "this is neither UTF-8 text nor in a known binary format";
            Error::unparsed(&source, position, if is_binary { foreign } else { error.message() })
        })?;
        self.finish(ir, Format::Text).map_err(|error| {
            // An op that has a `loc(...)` does not know where it stood. Recording that would cost every valid file
            // memory, so an invalid one is parsed again.
            match parse(&options.clone().ignore_locations(true)).map(|ir| self.finish(ir, Format::Text)) {
                Ok(Err(in_source)) => Error::invalid_in(&source, &in_source, error.place()),
                _ => Error::from(error).in_named(self.name()),
            }
        })
    }

    /// Opens a binary format. `read` is called again, to verify, only if the module is invalid: the reader alone can
    /// tell the offset of the op at fault, or excuse it as one of another release.
    pub(crate) fn decode(
        &self,
        mut read: impl FnMut(&ReadOptions) -> Result<(Ir, Format), ReadError>,
    ) -> Result<Module, Error> {
        let options = self.read_options();
        let (ir, format) = read(&options.clone().verify(false))?;
        self.finish(ir, format).or_else(|error| match read(&options) {
            Ok((ir, format)) => Ok(self.finish(ir, format)?),
            Err(placed) if placed.offset().is_some() => Err(placed.into()),
            Err(_) => Err(error.into()),
        })
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        ReadOptions::new().file_name(self.name()).implicit_module(self.implicit_module).parallel(self.parallel)
    }

    pub(crate) fn finish(&self, ir: Ir, format: Format) -> Result<Module, mirlo_verify::Error> {
        if self.verify {
            mirlo_verify::verify_with(ir.root(), &VerifyOptions::new().parallel(self.parallel))?;
        }
        let (file_name, is_verified) = (self.name().to_vec(), self.verify);
        let mut module = Module { ir, format, file_name, is_verified, parallel: self.parallel, warnings: Vec::new() };
        module.warn_of_undecoded();
        module.warn_of_other_release();
        Ok(module)
    }

    /// The contents of a file, and these options with its name.
    pub(crate) fn load(&self, path: &Path) -> Result<(Vec<u8>, Self), Error> {
        let bytes = fs::read(path).map_err(|error| Error::reading(path, error))?;
        let name = self.file_name.as_deref().unwrap_or(path.as_os_str().as_encoded_bytes());
        Ok((bytes, self.clone().file_name(name)))
    }

    pub(crate) fn name(&self) -> &[u8] {
        self.file_name.as_deref().unwrap_or(UNNAMED)
    }
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) const UNNAMED: &[u8] = b"<input>";

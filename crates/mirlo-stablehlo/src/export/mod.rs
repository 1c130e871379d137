//! The files that `Exported.serialize()` of `jax.export` makes.
//!
//! Such a file is a flatbuffer. It holds a [portable artifact](crate::artifact), all that JAX needs to call that, and
//! perhaps the same again for the function's gradient, for the gradient's gradient, and so on. These are numbered by
//! their *order*, and the function itself has order 0.
//!
//! ```
//! use mirlo_stablehlo::{artifact::WriteOptions, export::Export};
//!
//! # let mut registry = mirlo_core::Registry::new();
//! # mirlo_dialects::register(&mut registry);
//! # mirlo_stablehlo::register(&mut registry);
//! # let bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/examples/model.jaxexport"))?;
//! let export = Export::new(bytes)?;
//! assert_eq!(export.gradient_count(), 1);
//! let (ir, header) = export.read(0, registry.into(), &Default::default())?;
//!
//! let mut saved = Vec::new();
//! export.write(&ir, &WriteOptions::like(&header), &mut saved)?;
//! assert_eq!(Export::new(saved)?.artifact(1), export.artifact(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fields;
mod flatbuffer;
mod layout;
mod schema;

use std::io::{self, Write};
use std::sync::Arc;

use mirlo_bytecode::{File, ReadError, ReadOptions, WriteError};
use mirlo_core::{Blob, Importer, Ir, Registry, TypeRef};

use self::flatbuffer::{Flatbuffer, WORD};
use self::layout::Layout;
use crate::artifact::{self, Error, Header, Lowered, WriteOptions};

/// Whether `bytes` start as a `jax.export` file does. Those have no magic number, but no text can pass for one.
pub fn is_export(bytes: &[u8]) -> bool {
    // The root table comes first, so the offset to it is small.
    bytes.get(WORD - 1) == Some(&0) && Flatbuffer(bytes).root_field(schema::ARTIFACT).is_some()
}

/// A `jax.export` file. Whatever is not an artifact is written back as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    bytes: Blob,
    layout: Arc<Layout>,
    header: Header,
    artifacts: Vec<Blob>,
}

impl Export {
    /// Finds the parts of a file. This builds no IR, and touches no weights.
    ///
    /// # Errors
    /// If the flatbuffer is damaged, or the function's module is no artifact.
    pub fn new(bytes: impl Into<Blob>) -> Result<Self, ReadError> {
        let bytes = bytes.into();
        let layout = Arc::new(Layout::of(Flatbuffer(&bytes))?);
        let artifacts: Vec<_> = layout.artifacts.iter().map(|it| bytes.slice(it.to.start + WORD..it.to.end)).collect();
        let header =
            File::new(artifacts[0].clone()).and_then(|file| Header::of(&file).ok_or_else(artifact::not_an_artifact));
        let header = header.map_err(|error| error.shifted(layout.artifacts[0].to.start + WORD))?;
        Ok(Self { bytes, layout, header, artifacts })
    }

    /// The name of the Python function.
    pub fn function_name(&self) -> &[u8] {
        let link = Flatbuffer(&self.bytes).root_field(schema::FUNCTION_NAME);
        link.and_then(|link| self.string(link)).unwrap_or_default()
    }

    /// The version of JAX that wrote it, which older ones leave out.
    pub fn jax_version(&self) -> Option<&[u8]> {
        self.string(Flatbuffer(&self.bytes).root_field(schema::JAX_VERSION)?)
    }

    /// The version of the convention by which JAX calls the module.
    pub fn calling_convention(&self) -> u16 {
        let file = Flatbuffer(&self.bytes);
        file.root_field(schema::CALLING_CONVENTION).and_then(|field| file.number(field, 2).ok()).unwrap_or(0) as u16
    }

    /// The platforms that it was exported for, such as `cpu`.
    pub fn platforms(&self) -> impl Iterator<Item = &[u8]> {
        let file = Flatbuffer(&self.bytes);
        let links = file.root_field(schema::PLATFORMS).and_then(|it| file.elements(file.follow(it).ok()?, WORD).ok());
        links.unwrap_or_default().step_by(WORD).filter_map(|link| self.string(link))
    }

    /// How many gradients it holds: the `vjp_order` that it was serialized with.
    pub fn gradient_count(&self) -> usize {
        self.artifacts.len() - 1
    }

    /// For each order, the names of the fields beside its artifact, with their values as text.
    #[doc(hidden)]
    pub fn fields(&self) -> Result<Vec<Vec<(&'static str, String)>>, ReadError> {
        fields::of(Flatbuffer(&self.bytes), self.gradient_count())
    }

    /// The file without its artifacts, if a later JAX gave it fields that [`fields`](Self::fields) does not know.
    #[doc(hidden)]
    pub fn unknown_fields(&self) -> Option<Vec<u8>> {
        self.layout.has_unknown_fields.then(|| self.layout.envelope(&self.bytes, &vec![0; self.artifacts.len()]))
    }

    /// The header that the function's artifact came with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The artifact of an order.
    ///
    /// # Panics
    /// If `order` is above the [number of gradients](Self::gradient_count).
    pub fn artifact(&self, order: usize) -> &Blob {
        &self.artifacts[order]
    }

    /// Where the artifact of an order began in the file that was read.
    ///
    /// # Panics
    /// If `order` is above the [number of gradients](Self::gradient_count).
    pub fn artifact_offset(&self, order: usize) -> usize {
        self.layout.artifacts[order].to.start + WORD
    }

    /// [Reads](artifact::read) the artifact of an order.
    ///
    /// # Errors
    /// As for that, with offsets that count from the start of this file.
    ///
    /// # Panics
    /// If `order` is above the [number of gradients](Self::gradient_count).
    pub fn read(
        &self,
        order: usize,
        registry: Arc<Registry>,
        options: &ReadOptions,
    ) -> Result<(Ir, Header), ReadError> {
        artifact::read(registry, self.artifacts[order].clone(), options)
            .map_err(|error| error.shifted(self.artifact_offset(order)))
    }

    /// Makes `ir` the module of an order. It is written to memory, and not verified.
    ///
    /// # Errors
    /// If its function `main` has another type than before, or as for [`artifact::write`].
    ///
    /// # Panics
    /// If `order` is above the [number of gradients](Self::gradient_count).
    pub fn replace(&mut self, order: usize, ir: &Ir, options: &WriteOptions) -> Result<(), Error> {
        let mut bytes = Vec::new();
        self.lower(order, ir, options)?.write(&mut bytes)?;
        self.artifacts[order] = bytes.into();
        Ok(())
    }

    /// Writes the file, with `ir` as the module of the function itself. That is not verified, and its dense data go
    /// straight to `out`.
    ///
    /// # Errors
    /// As for [`replace`](Self::replace), or if the file would pass the 2 GiB that a flatbuffer can have.
    pub fn write(&self, ir: &Ir, options: &WriteOptions, mut out: impl Write) -> Result<(), Error> {
        // Encoding twice, the first time only for the size, spares a copy of the weights.
        let (lowered, mut counter) = (self.lower(0, ir, options)?, Counter(0));
        lowered.write(&mut counter)?;
        let sizes: Vec<_> = [counter.0].into_iter().chain(self.artifacts[1..].iter().map(|it| it.len())).collect();
        let envelope = self.layout.envelope(&self.bytes, &sizes);
        if sizes.iter().map(|size| size + 2 * WORD).sum::<usize>() + envelope.len() > i32::MAX as usize {
            return Err(WriteError::unsupported("a jax.export file cannot pass the limit of 2 GiB").into());
        }
        out.write_all(&envelope).map_err(WriteError::from)?;
        for (order, &size) in sizes.iter().enumerate() {
            out.write_all(&(size as u32).to_le_bytes()).map_err(WriteError::from)?;
            match order {
                0 => lowered.write(&mut out)?,
                _ => self.artifacts[order].write_to(&mut out).map_err(WriteError::from)?,
            }
            out.write_all(&[0; WORD][..size.wrapping_neg() % WORD]).map_err(WriteError::from)?;
        }
        Ok(())
    }

    /// JAX calls `main` by what the rest of the file says, without a look at its type.
    fn lower(&self, order: usize, ir: &Ir, options: &WriteOptions) -> Result<Lowered, Error> {
        let (old, _) =
            (self.read(order, ir.registry().clone(), &ReadOptions::new().verify(false))).map_err(|error| {
                WriteError::unsupported(format_args!("cannot read the module that it replaces: {error}"))
            })?;
        let (before, after) = (signature(&old), signature(ir));
        let imported = before.and_then(|ty| Importer::new(&old, &mut ir.scratch()).ty(ty.id()).ok());
        if imported != after.map(Into::into) {
            let [before, after] = [before, after].map(|ty| ty.map_or("missing".into(), |ty| ty.to_string()));
            return Err(Error::ChangedSignature { before, after });
        }
        Lowered::new(ir, options)
    }

    fn string(&self, link: usize) -> Option<&[u8]> {
        Flatbuffer(&self.bytes).string(link).ok()
    }
}

fn signature(ir: &Ir) -> Option<TypeRef<'_>> {
    ir.root().symbol("main")?.property("function_type")?.as_type()
}

struct Counter(usize);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! What a file holds, in numbers: a [`Summary`] and its parts.

mod dialects;
#[cfg(feature = "stablehlo")]
mod model;
mod program;
#[cfg(feature = "spirv")]
mod shader;
mod unread;

use std::collections::BTreeMap;
use std::path::Path;

use mirlo_bytecode::{File, ReadError, ReadErrorKind, UndecodedGroup, is_bytecode};
use mirlo_core::{Blob, Escaped, Ir, OpRef, Registry, ResourceOwner, ResourceValue, SideTable};
use mirlo_verify::VerifyOptions;

pub use self::dialects::DialectSummary;
use self::dialects::{dialects, dialects_of_items};
#[cfg(feature = "stablehlo")]
pub use self::model::KernelSummary;
use self::program::Speller;
pub use self::program::{ConstantSummary, FunctionSummary};
#[cfg(feature = "spirv")]
pub use self::shader::{DescriptorSummary, EntryPointSummary, SpirvSummary};
use self::unread::Unread;
use crate::format::Content;
use crate::{Error, Format, OpenOptions};

/// What a file holds. Names are [escaped](Escaped), so they are safe to show.
///
/// ```
/// let text = br#"%0 = "arith.constant"() <{value = 1 : i8}> : () -> i8"#;
/// let summary = mirlo::Summary::read(text.to_vec(), &mirlo::OpenOptions::new())?;
/// assert_eq!(summary.ops["arith.constant"], 1);
/// assert_eq!(summary.dialects[0].name, "arith");
/// # Ok::<(), mirlo::Error>(())
/// ```
///
/// The weights in a binary file are not read. A file has a summary even if it is invalid, or is too new to be opened:
/// then that has a [`problem`](Self::problem).
///
/// The ops and dialects of a portable artifact are those that it stores, which are VHLO's. A `jax.export` file is
/// summarised by the artifact of its function, and its `gradients` and `envelope` count as two more sections.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its form.
    pub format: Format,
    /// Its size in bytes.
    pub size: u64,
    /// The sections of a binary file, in its order.
    pub sections: Vec<SectionSummary>,
    /// The dialects of its ops, types, attributes and resources, by name.
    pub dialects: Vec<DialectSummary>,
    /// How many ops of each name there are, the root included.
    pub ops: BTreeMap<String, u64>,
    /// The resources, in the file's order.
    pub resources: Vec<ResourceSummary>,
    /// The functions of any dialect, in the order in which they are printed.
    pub functions: Vec<FunctionSummary>,
    /// The constants, the largest first.
    pub constants: Vec<ConstantSummary>,
    /// The bytecode that was not decoded. A function whose name lies in it is not listed.
    pub undecoded: Vec<UndecodedGroup>,
    /// Why it cannot be opened or is invalid, if that is so.
    pub problem: Option<String>,
    /// How many custom calls each target has.
    #[cfg(feature = "stablehlo")]
    pub custom_calls: BTreeMap<String, u64>,
    /// The kernels of Mosaic and Triton that its custom calls hold.
    #[cfg(feature = "stablehlo")]
    pub kernels: Vec<KernelSummary>,
    /// If it is valid and has StableHLO: what an artifact needs to hold it with its gradients, or why none can.
    #[cfg(feature = "stablehlo")]
    pub needs: Option<Result<crate::artifact::Needs, String>>,
    /// What a module of SPIR-V offers, if it is that as a binary or as text.
    #[cfg(feature = "spirv")]
    pub spirv: Option<SpirvSummary>,
}

/// A section of a binary file, in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SectionSummary {
    /// What it holds, such as `strings`.
    pub name: String,
    /// Its size in bytes, without its header and padding.
    pub size: u64,
}

/// A resource, in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResourceSummary {
    /// The dialect or the tool whose it is.
    pub owner: String,
    /// Whether the owner is a tool.
    pub is_external: bool,
    /// Its name.
    pub key: String,
    /// What it holds. A blob of bytecode is a slice of the file.
    pub value: ResourceValue,
}

impl Summary {
    /// Reads a file into memory, and summarises it. To leave its weights on disk, [map it](crate::map_file) instead.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        let (bytes, options) = options.load(path.as_ref())?;
        Self::read(bytes, &options)
    }

    /// Summarises any [format](Format), told by content.
    ///
    /// # Errors
    /// If text does not parse, or a binary file is damaged.
    pub fn read(bytes: impl Into<Blob>, options: &OpenOptions) -> Result<Self, Error> {
        Self::of(bytes.into(), &options.clone().verify(false)).map_err(|error| error.in_named(options.name()))
    }

    fn of(bytes: Blob, options: &OpenOptions) -> Result<Self, Error> {
        let (size, registry) = (bytes.len() as u64, &options.registry);
        let (unread, unverified) = (Blob::new(Unread(bytes.clone())), options.read_options().verify(false));
        // Finding the resources of bytecode touches a page for each, so that is done only once.
        let content = Content::of(if is_bytecode(&bytes) { &unread } else { &bytes })?;
        let (mut summary, read) = match content {
            Content::Text => {
                let ir = options.read(bytes.clone())?.into_ir();
                (Self::of_ir(&ir, size), Ok(ir))
            }
            Content::Bytecode(file) => {
                let summary = Self::of_bytecode(&file, size, registry)?.sharing(&bytes);
                (summary, file.read(registry.clone(), &unverified).map(|(ir, _)| ir))
            }
            #[cfg(feature = "stablehlo")]
            Content::Artifact(file, header) => {
                let summary = Self { format: Format::Artifact(header), ..Self::of_bytecode(&file, size, registry)? };
                (
                    summary.sharing(&bytes),
                    crate::artifact::read(registry.clone(), unread, &unverified).map(|(ir, _)| ir),
                )
            }
            #[cfg(feature = "stablehlo")]
            Content::Export(export) => {
                let read = model::read_unread(&export, 0, registry);
                (Self::of_export(export, size, registry)?, read)
            }
            #[cfg(feature = "spirv")]
            Content::Spirv => {
                let binary = mirlo_spirv::Binary::from_bytes(&bytes)?;
                let (ir, sections) = (options.read_spirv(&binary)?.into_ir(), shader::sections(&binary));
                (Self { format: Format::Spirv, sections, ..Self::of_ir(&ir, size) }, Ok(ir))
            }
        };
        match read {
            Ok(ir) => summary.describe(&ir, options),
            Err(error) if error.kind() == ReadErrorKind::Malformed => return Err(error.into()),
            Err(error) => summary.problem = Some(error.to_string()),
        }
        // Only a reader that verifies excuses an op for being of another release, or for what was not decoded.
        let is_bytecode = summary.format.bytecode_header().is_some();
        summary.problem.take_if(|_| is_bytecode && options.clone().verify(true).read(bytes).is_ok());
        Ok(summary)
    }

    /// Makes its blobs ordinary slices of `file`, where they were those of an [`Unread`] one.
    fn sharing(mut self, file: &Blob) -> Self {
        for resource in &mut self.resources {
            if let ResourceValue::Blob { data, .. } = &mut resource.value {
                let start = data.as_ptr().addr() - file.as_ptr().addr();
                *data = file.slice(start..start + data.len());
            }
        }
        self
    }

    /// Adds what only the IR tells.
    fn describe(&mut self, ir: &Ir, options: &OpenOptions) {
        let mut speller = Speller::new(self.size);
        self.functions = program::functions(ir, &mut speller);
        self.constants = program::constants(ir, &mut speller);
        self.undecoded = mirlo_bytecode::undecoded(ir).to_vec();
        let verdict = mirlo_verify::verify_with(ir.root(), &VerifyOptions::new().parallel(options.parallel));
        self.problem = verdict.err().map(|error| format!("{}: {}", error.place(), error.message()));
        #[cfg(feature = "spirv")]
        {
            self.spirv = mirlo_spirv::ModuleRef::of(ir.root()).map(SpirvSummary::of);
        }
        #[cfg(feature = "stablehlo")]
        {
            self.custom_calls = model::custom_calls(ir);
            self.kernels = model::kernels(ir, options);
            self.needs = self.problem.is_none().then(|| model::needs(ir, &self.format)).flatten();
        }
    }

    fn new(format: Format, size: u64) -> Self {
        Self {
            format,
            size,
            sections: Vec::new(),
            dialects: Vec::new(),
            ops: BTreeMap::new(),
            resources: Vec::new(),
            functions: Vec::new(),
            constants: Vec::new(),
            undecoded: Vec::new(),
            problem: None,
            #[cfg(feature = "stablehlo")]
            custom_calls: BTreeMap::new(),
            #[cfg(feature = "stablehlo")]
            kernels: Vec::new(),
            #[cfg(feature = "stablehlo")]
            needs: None,
            #[cfg(feature = "spirv")]
            spirv: None,
        }
    }

    #[cfg(feature = "stablehlo")]
    fn of_export(export: crate::export::Export, size: u64, registry: &Registry) -> Result<Self, ReadError> {
        let summary = File::new(export.artifact(0).clone()).and_then(|file| Self::of_bytecode(&file, size, registry));
        let mut summary = summary.map_err(|error| error.shifted(export.artifact_offset(0)))?;
        let size_of = |order| export.artifact(order).len() as u64;
        let gradients = (1..=export.gradient_count()).map(size_of).sum();
        let others = [("gradients", gradients), ("envelope", size - size_of(0) - gradients)].into_iter();
        summary
            .sections
            .extend(others.filter(|it| it.1 > 0).map(|(name, size)| SectionSummary { name: name.into(), size }));
        Ok(Self { format: Format::Export(export), ..summary })
    }

    fn of_bytecode(file: &File, size: u64, registry: &Registry) -> Result<Self, ReadError> {
        let sections = file.sections().iter();
        let sections = sections.map(|it| SectionSummary { name: it.kind.to_string(), size: it.range.len() as u64 });
        let resources = file.resources().map(|it| ResourceSummary::new(it.owner, it.is_external, it.key, it.value));
        Ok(Self {
            sections: sections.collect(),
            dialects: dialects(registry, file.dialects().map(|dialect| dialect.name)),
            ops: totals(file.op_counts()?),
            resources: resources.collect(),
            ..Self::new(Format::Bytecode(file.header()), size)
        })
    }

    fn of_ir(ir: &Ir, size: u64) -> Self {
        let (mut counts, mut names) = (SideTable::<_, u64>::default(), Vec::new());
        for name in ir.root().walk().map(OpRef::name) {
            names.extend((counts[name.id()] == 0).then_some(name));
            counts[name.id()] += 1;
        }
        let mut mentioned: Vec<_> = names.iter().map(|name| name.dialect().as_bytes()).collect();
        mentioned.extend(dialects_of_items(ir));
        let resources = ir.resources().filter_map(|resource| {
            let (owner, is_external) = match resource.owner() {
                ResourceOwner::Dialect(name) => (ir.at(name).as_bytes(), false),
                ResourceOwner::External(name) => (ir.at(name).as_bytes(), true),
                _ => return None,
            };
            mentioned.extend((!is_external).then_some(owner));
            Some(ResourceSummary::new(owner, is_external, &resource.key(), resource.value()))
        });
        Self {
            resources: resources.collect(),
            dialects: dialects(ir.registry(), mentioned.into_iter()),
            ops: totals(names.iter().map(|&name| (name, counts[name.id()]))),
            ..Self::new(Format::Text, size)
        }
    }
}

impl ResourceSummary {
    fn new(owner: &[u8], is_external: bool, key: &[u8], value: &ResourceValue) -> Self {
        Self { owner: Escaped(owner).to_string(), is_external, key: Escaped(key).to_string(), value: value.clone() }
    }
}

/// Adds the counts up by escaped name, since two names may look the same once escaped.
fn totals(counts: impl IntoIterator<Item = (impl AsRef<[u8]>, u64)>) -> BTreeMap<String, u64> {
    let mut totals = BTreeMap::new();
    for (name, count) in counts {
        *totals.entry(Escaped(name.as_ref()).to_string()).or_default() += count;
    }
    totals
}

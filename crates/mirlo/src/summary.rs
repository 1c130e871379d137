//! What a file holds, in numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use mirlo_bytecode::{File, ReadError};
use mirlo_core::registry::Knowledge;
use mirlo_core::{
    AttrKind, Blob, BlockRef, Escaped, Ir, Item, Name, OpRef, RegionRef, Registry, ResourceOwner, ResourceValue,
    SideTable, TypeKind,
};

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
/// Of bytecode, only the tables and the list of ops are read. So it has a summary even if it cannot be opened, and
/// its weights are not touched. Text is parsed. Neither is verified. SPIR-V is opened.
///
/// A portable artifact is summarised as the bytecode that it is, so its ops are VHLO's. So is the artifact in a
/// `jax.export` file, whose `gradients` and `envelope` count as two more sections.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its form.
    pub format: Format,
    /// Its size in bytes.
    pub size: u64,
    /// The sections of bytecode, in the file's order.
    pub sections: Vec<SectionSummary>,
    /// The dialects of its ops, types, attributes and resources, by name.
    pub dialects: Vec<DialectSummary>,
    /// How many ops of each name there are, the root included.
    pub ops: BTreeMap<String, u64>,
    /// The resources, in the file's order.
    pub resources: Vec<ResourceSummary>,
    /// What a module of SPIR-V offers, if it is that as a binary or as text.
    #[cfg(feature = "spirv")]
    pub spirv: Option<crate::SpirvSummary>,
}

/// A section of bytecode, in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SectionSummary {
    /// What it holds, such as `strings`.
    pub name: String,
    /// Its size in bytes, without its header and padding.
    pub size: u64,
}

/// A dialect, in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DialectSummary {
    /// Its name.
    pub name: String,
    /// How well the registry knows it.
    pub knowledge: Knowledge,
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
    /// If text does not parse, or the tables or the list of ops of bytecode are damaged.
    pub fn read(bytes: impl Into<Blob>, options: &OpenOptions) -> Result<Self, Error> {
        let (bytes, registry) = (bytes.into(), &options.registry);
        let size = bytes.len() as u64;
        let summary = match Content::of(&bytes) {
            Ok(Content::Text) => return Ok(Self::of_ir(&*options.clone().verify(false).parse(bytes)?, size)),
            Ok(Content::Bytecode(file)) => Self::of_bytecode(&file, size, registry),
            #[cfg(feature = "stablehlo")]
            Ok(Content::Artifact(file, header)) => {
                Self::of_bytecode(&file, size, registry).map(|it| Self { format: Format::Artifact(header), ..it })
            }
            #[cfg(feature = "stablehlo")]
            Ok(Content::Export(export)) => Self::of_export(export, size, registry),
            #[cfg(feature = "spirv")]
            Ok(Content::Spirv) => {
                return Ok(Self { format: Format::Spirv, ..Self::of_ir(&*options.read(bytes)?, size) });
            }
            Err(error) => Err(error),
        };
        summary.map_err(|error| Error::from(error).in_named(options.name()))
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
            format: Format::Bytecode(file.header()),
            size,
            sections: sections.collect(),
            dialects: dialects(registry, file.dialects().map(|dialect| dialect.name)),
            ops: totals(file.op_counts()?),
            resources: resources.collect(),
            #[cfg(feature = "spirv")]
            spirv: None,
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
            format: Format::Text,
            size,
            sections: Vec::new(),
            #[cfg(feature = "spirv")]
            spirv: mirlo_spirv::ModuleRef::of(ir.root()).map(crate::SpirvSummary::of),
            resources: resources.collect(),
            dialects: dialects(ir.registry(), mentioned.into_iter()),
            ops: totals(names.iter().map(|&name| (name, counts[name.id()]))),
        }
    }
}

impl ResourceSummary {
    fn new(owner: &[u8], is_external: bool, key: &[u8], value: &ResourceValue) -> Self {
        Self { owner: Escaped(owner).to_string(), is_external, key: Escaped(key).to_string(), value: value.clone() }
    }
}

fn dialects<'a>(registry: &Registry, names: impl Iterator<Item = &'a [u8]>) -> Vec<DialectSummary> {
    let describe = |name| DialectSummary { name: Escaped(name).to_string(), knowledge: registry.knowledge(name) };
    BTreeSet::from_iter(names).into_iter().map(describe).collect()
}

/// Adds the counts up by escaped name, since two names may look the same once escaped.
fn totals(counts: impl IntoIterator<Item = (impl AsRef<[u8]>, u64)>) -> BTreeMap<String, u64> {
    let mut totals = BTreeMap::new();
    for (name, count) in counts {
        *totals.entry(Escaped(name.as_ref()).to_string()).or_default() += count;
    }
    totals
}

/// The dialects of the types and attributes that the ops have, at any depth.
fn dialects_of_items(ir: &Ir) -> Vec<&[u8]> {
    let (mut seen_types, mut seen_attrs) = (SideTable::<_, bool>::default(), SideTable::<_, bool>::default());
    let (mut pending, mut dialects) = (Vec::new(), Vec::new());
    for op in ir.root().walk() {
        let arguments = op.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
        pending
            .extend(op.results().chain(arguments).flat_map(|it| [Item::Type(it.ty().id()), it.location().id().into()]));
        pending.extend([op.location().id().into(), Item::Attr(op.discardable_attributes().id().into())]);
        pending.extend(op.properties().map(|properties| Item::Attr(properties.id())));
        while let Some(item) = pending.pop() {
            let (seen, dialect) = match item {
                Item::Type(ty) => match ir.at(ty).kind() {
                    TypeKind::Dialect { dialect, .. } => (&mut seen_types[ty], dialect),
                    _ => (&mut seen_types[ty], Name::BUILTIN),
                },
                Item::Attr(attr) => match ir.at(attr).kind() {
                    AttrKind::Dialect { dialect, .. } => (&mut seen_attrs[attr], dialect),
                    _ => (&mut seen_attrs[attr], Name::BUILTIN),
                },
            };
            if !std::mem::replace(seen, true) {
                dialects.push(ir.at(dialect).as_bytes());
                ir.for_each_child(item, |child| pending.push(child));
            }
        }
    }
    dialects
}

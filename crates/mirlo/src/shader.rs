//! SPIR-V as a [`Module`].

use std::io::Write;

use mirlo_core::Escaped;
use mirlo_spirv::{Binary, Binding, Enumerant, Generator, ModuleRef, Version};
use rustc_hash::FxHashSet;

use crate::{Error, ErrorKind, Format, Module, OpenOptions, SectionSummary};

impl OpenOptions {
    /// Opens SPIR-V in either byte order, in the [faithful form](crate::spirv). It is always verified.
    ///
    /// # Errors
    /// If the binary is damaged, or the registry lacks the dialect of [`spirv`](crate::spirv).
    pub fn read_spirv(&self, binary: &Binary<'_>) -> Result<Module, Error> {
        if !mirlo_spirv::is_registered(&self.registry) {
            return Err(Error::unreadable("this is SPIR-V, but the registry does not define that dialect")
                .in_named(self.name()));
        }
        let ir = mirlo_spirv::read(self.registry.clone(), binary)
            .map_err(|error| Error::from(error).in_named(self.name()))?;
        Ok(Module {
            warnings: Vec::new(),
            ir,
            format: Format::Spirv,
            file_name: self.name().to_vec(),
            is_verified: true,
            parallel: self.parallel,
        })
    }
}

impl Module {
    /// Verifies it, and writes it as little-endian SPIR-V. It must be a `spirv.module`, or hold one and nothing else.
    ///
    /// # Errors
    /// If it does not verify, holds what SPIR-V cannot, or `out` fails.
    pub fn write_spirv(&self, mut out: impl Write) -> Result<(), Error> {
        self.verify()?;
        let words = mirlo_spirv::write(self.root())
            .map_err(|error| self.blame(Error::from(error).of_kind(ErrorKind::Unwritable)))?;
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        out.write_all(&bytes).map_err(|error| mirlo_text::PrintError::Io(error).into())
    }
}

/// A module of SPIR-V, in a [`Summary`](crate::Summary). Names are [escaped](Escaped).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpirvSummary {
    /// The version, unless a text leaves it open.
    pub version: Option<Version>,
    /// The tool that made it, if that is known.
    pub generator: Option<Generator>,
    /// The capabilities that it declares.
    pub capabilities: Vec<Enumerant>,
    /// The extensions that it declares.
    pub extensions: Vec<String>,
    /// The name of each entry point, with its stage.
    pub entry_points: Vec<(String, Enumerant)>,
    /// The variables that have a binding, sorted by that.
    pub descriptors: Vec<DescriptorSummary>,
}

/// A variable that a resource is bound to, in a [`SpirvSummary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DescriptorSummary {
    /// Where it is bound.
    pub binding: Binding,
    /// Its name, or failing that the name of its struct, if it has either.
    pub name: Option<String>,
    /// Its storage class.
    pub storage_class: Enumerant,
    /// Its type in a word: `struct`, `image`, `array of sampler`.
    pub holds: String,
}

impl SpirvSummary {
    pub(crate) fn of(module: ModuleRef<'_>) -> Self {
        let escaped = |name: &[u8]| Escaped(name).to_string();
        let descriptors = module.descriptors().map(|own| DescriptorSummary {
            binding: own.binding,
            name: own.name.or(own.struct_name()).map(escaped),
            storage_class: own.storage_class,
            holds: own.holds(),
        });
        let mut descriptors = Vec::from_iter(descriptors);
        descriptors.sort_by_key(|own| own.binding);
        Self {
            version: module.version(),
            generator: module.generator(),
            capabilities: module.capabilities().collect(),
            extensions: module.extensions().map(escaped).collect(),
            entry_points: module.entry_points().map(|point| (escaped(point.name), point.model)).collect(),
            descriptors,
        }
    }
}

/// The bytes of a binary by what they are for, in the order of its layout. Debug information counts wherever it stands.
pub(crate) fn sections(binary: &Binary<'_>) -> Vec<SectionSummary> {
    const NAMES: [&str; 5] = ["modes", "debug information", "decorations", "types and globals", "functions"];
    let [modes, debug, decorations, globals, functions] = [0, 1, 2, 3, 4];
    let (mut sizes, mut debug_sets, mut rest) = ([0; NAMES.len()], FxHashSet::default(), modes);
    for instruction in binary.instructions() {
        let operands = instruction.operands();
        let section = match instruction.name().unwrap_or_default() {
            "OpExtInstImport" => {
                let name = Vec::from_iter(operands.iter().flat_map(|word| word.to_le_bytes()));
                debug_sets.extend(memchr::memmem::find(&name, b"DebugInfo").and(instruction.result_id()));
                modes
            }
            "OpString" | "OpName" | "OpMemberName" | "OpLine" | "OpNoLine" | "OpModuleProcessed" => debug,
            name if name.starts_with("OpSource") => debug,
            name if name.starts_with("OpExtInst") && operands.first().is_some_and(|it| debug_sets.contains(it)) => {
                debug
            }
            name if name.contains("Decorat") => decorations,
            name => {
                rest = rest.max(match name {
                    "OpFunction" => functions,
                    _ if name.starts_with("OpType") => globals,
                    _ => modes,
                });
                rest
            }
        };
        sizes[section] += size_of_val(instruction.words()) as u64;
    }
    let all = NAMES.into_iter().zip(sizes).filter(|&(_, size)| size > 0);
    all.map(|(name, size)| SectionSummary { name: name.to_owned(), size }).collect()
}

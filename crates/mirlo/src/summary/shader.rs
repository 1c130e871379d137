//! What a module of SPIR-V holds.

use mirlo_core::Escaped;
use mirlo_spirv::{Binary, Binding, Enumerant, Generator, ModuleRef, Version};
use rustc_hash::FxHashSet;

use super::SectionSummary;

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
    /// The entry points, in order.
    pub entry_points: Vec<EntryPointSummary>,
    /// The variables that have a binding, sorted by that.
    pub descriptors: Vec<DescriptorSummary>,
}

/// A function that a pipeline can start with, in a [`SpirvSummary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryPointSummary {
    /// Its name.
    pub name: String,
    /// Its execution model, such as `Fragment`.
    pub model: Enumerant,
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
    pub(super) fn of(module: ModuleRef<'_>) -> Self {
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
            entry_points: module
                .entry_points()
                .map(|point| EntryPointSummary { name: escaped(point.name), model: point.model })
                .collect(),
            descriptors,
        }
    }
}

/// The bytes of a binary by what they are for, in the order of its layout. Debug information counts wherever it stands.
pub(super) fn sections(binary: &Binary<'_>) -> Vec<SectionSummary> {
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

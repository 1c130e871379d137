//! The traits of an op that mirlo's core has too.

use std::collections::HashSet;

use super::Record;

/// How a trait shows in the records of an op.
enum Sign {
    /// The op has the C++ trait of this name.
    Trait(&'static str),
    /// This holds of the op and its flattened traits.
    Rule(fn(Record, &[Record]) -> bool),
}

/// A trait of the core.
pub struct CoreTrait {
    /// What the core calls it.
    pub name: &'static str,
    /// What a definition calls it.
    pub(crate) word: &'static str,
    sign: Sign,
}

const fn core(name: &'static str, word: &'static str, sign: Sign) -> CoreTrait {
    CoreTrait { name, word, sign }
}

static CORE: [CoreTrait; 17] = [
    core("Terminator", "terminator", Sign::Trait("IsTerminator")),
    core("IsolatedFromAbove", "isolated", Sign::Trait("IsIsolatedFromAbove")),
    core("NoTerminator", "no_terminator", Sign::Trait("NoTerminator")),
    core("SingleBlock", "single_block", Sign::Trait("SingleBlock")),
    core("NoRegionArguments", "no_region_arguments", Sign::Trait("NoRegionArguments")),
    core("GraphRegions", "graph_regions", Sign::Rule(has_graph_regions)),
    core("SymbolTable", "symbol_table", Sign::Trait("SymbolTable")),
    core("Symbol", "symbol", Sign::Trait("SymbolOpInterface::Trait")),
    core("Commutative", "commutative", Sign::Trait("IsCommutative")),
    core("ConstantLike", "constant", Sign::Trait("ConstantLike")),
    core("ReturnLike", "return_like", Sign::Trait("ReturnLike")),
    core("Elementwise", "elementwise", Sign::Trait("Elementwise")),
    core("NoMemoryEffect", "no_effects", Sign::Rule(has_no_memory_effect)),
    core("RecursiveMemoryEffects", "recursive_effects", Sign::Trait("HasRecursiveMemoryEffects")),
    core("AlwaysSpeculatable", "speculatable", Sign::Trait("AlwaysSpeculatableImplTrait")),
    core("AffineScope", "affine_scope", Sign::Trait("AffineScope")),
    core("AllocationScope", "allocation_scope", Sign::Trait("AutomaticAllocationScope")),
];

pub(crate) const MEMORY_EFFECTS: &str = "MemoryEffectOpInterface::Trait";

/// The traits of the core that `op` has.
pub fn of(op: Record) -> Vec<&'static CoreTrait> {
    let traits = flatten(op);
    let shows = |known: &&CoreTrait| match known.sign {
        Sign::Trait(name) => contains(&traits, name),
        Sign::Rule(holds) => holds(op, &traits),
    };
    CORE.iter().filter(shows).collect()
}

/// Whether `op` has the C++ trait called `name`.
pub fn has(op: Record, name: &str) -> bool {
    contains(&flatten(op), name)
}

/// Whether the core has the C++ trait called `name`.
pub(crate) fn is_core(name: &str) -> bool {
    CORE.iter().any(|known| matches!(known.sign, Sign::Trait(own) if own == name))
}

pub(crate) fn contains(traits: &[Record], name: &str) -> bool {
    traits.iter().any(|record| record.text("trait") == Some(name))
}

/// The traits that an op, a type or an attribute lists, and all that those bring along, each once.
pub(crate) fn flatten(owner: Record) -> Vec<Record> {
    let (mut found, mut seen, mut next) = (vec![owner], HashSet::new(), 0);
    while let Some(&record) = found.get(next) {
        let brought = ["traits", "dependentTraits", "baseInterfaces"].into_iter().flat_map(|field| record.list(field));
        found.extend(brought.filter(|record| seen.insert(record.name())));
        next += 1;
    }
    found.split_off(1)
}

/// An op with `RegionKindInterface` picks the kind of its regions in C++. It is given the benefit of the doubt, since a
/// graph admits uses that control flow does not, unless that code is in the record and only ever picks control flow.
fn has_graph_regions(op: Record, traits: &[Record]) -> bool {
    let code = op.text("extraClassDeclaration").unwrap_or_default();
    let only_control_flow = code.contains("RegionKind::SSACFG") && !code.contains("RegionKind::Graph");
    contains(traits, "HasOnlyGraphRegion") || (contains(traits, "RegionKindInterface::Trait") && !only_control_flow)
}

/// `NoMemoryEffect` is only an empty list of effects, to which other traits, C++ and single operands can still add.
fn has_no_memory_effect(op: Record, traits: &[Record]) -> bool {
    let mut sources = traits.iter().filter(|record| record.text("trait") == Some(MEMORY_EFFECTS)).peekable();
    let mut decorators = op.dag("arguments").chain(op.dag("results")).flat_map(|(_, value)| value.list("decorators"));
    sources.peek().is_some()
        && sources.all(|source| source.is_a("MemoryEffects") && source.list("effects").next().is_none())
        && !decorators.any(|decorator| decorator.is_a("MemoryEffect"))
}

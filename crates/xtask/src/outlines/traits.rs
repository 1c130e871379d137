//! The traits of an op that mirlo acts on.

use crate::tablegen::Record;

/// How a trait shows in the records of an op.
enum Sign {
    /// The op has the C++ trait of this name.
    Trait(&'static str),
    /// This holds of the op and its flattened traits.
    Rule(fn(Record, &[Record]) -> bool),
}

/// The traits that are recorded, by their names in the tables.
const RECORDED: [(&str, Sign); 17] = [
    ("Terminator", Sign::Trait("IsTerminator")),
    ("IsolatedFromAbove", Sign::Trait("IsIsolatedFromAbove")),
    ("NoTerminator", Sign::Trait("NoTerminator")),
    ("SingleBlock", Sign::Trait("SingleBlock")),
    ("NoRegionArguments", Sign::Trait("NoRegionArguments")),
    ("GraphRegions", Sign::Rule(has_graph_regions)),
    ("SymbolTable", Sign::Trait("SymbolTable")),
    ("Symbol", Sign::Trait("SymbolOpInterface::Trait")),
    ("Commutative", Sign::Trait("IsCommutative")),
    ("ConstantLike", Sign::Trait("ConstantLike")),
    ("ReturnLike", Sign::Trait("ReturnLike")),
    ("Elementwise", Sign::Trait("Elementwise")),
    ("NoMemoryEffect", Sign::Rule(has_no_memory_effect)),
    ("RecursiveMemoryEffects", Sign::Trait("HasRecursiveMemoryEffects")),
    ("AlwaysSpeculatable", Sign::Trait("AlwaysSpeculatableImplTrait")),
    ("AffineScope", Sign::Trait("AffineScope")),
    ("AllocationScope", Sign::Trait("AutomaticAllocationScope")),
];

/// The names of the recorded traits that `op` has.
pub(super) fn of(op: Record) -> Vec<&'static str> {
    let traits = flatten(op);
    let shows = |sign: &Sign| match sign {
        Sign::Trait(name) => contains(&traits, name),
        Sign::Rule(holds) => holds(op, &traits),
    };
    RECORDED.iter().filter(|(_, sign)| shows(sign)).map(|&(name, _)| name).collect()
}

/// Whether `op` has the C++ trait called `name`.
pub(super) fn has(op: Record, name: &str) -> bool {
    contains(&flatten(op), name)
}

fn contains(traits: &[Record], name: &str) -> bool {
    traits.iter().any(|record| record.text("trait") == Some(name))
}

/// The traits that `op` lists, and all that those bring along.
fn flatten(op: Record) -> Vec<Record> {
    let mut traits: Vec<_> = op.list("traits").collect();
    let mut next = 0;
    while let Some(&record) = traits.get(next) {
        traits.extend(["traits", "dependentTraits", "baseInterfaces"].into_iter().flat_map(|field| record.list(field)));
        next += 1;
    }
    traits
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
    let mut sources =
        traits.iter().filter(|record| record.text("trait") == Some("MemoryEffectOpInterface::Trait")).peekable();
    let mut decorators = op.dag("arguments").chain(op.dag("results")).flat_map(|(_, value)| value.list("decorators"));
    sources.peek().is_some()
        && sources.all(|source| source.is_a("MemoryEffects") && source.list("effects").next().is_none())
        && !decorators.any(|decorator| decorator.is_a("MemoryEffect"))
}

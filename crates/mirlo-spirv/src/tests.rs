//! Holds `spirv.dialect` against what is derived from upstream's own declarations, and against the grammar.

use mirlo_core::Registry;
use mirlo_core::registry::{OpDefinition, Trait};

use crate::dialect::OpKind;
use crate::grammar::EnumKind;

fn describe(op: &OpDefinition) -> (Vec<&Trait>, String) {
    // Generic passes know nothing of merges and labels, so they are kept from rewiring blocks and from inlining.
    let has = |&&own: &&Trait| op.has_trait(own) && ![Trait::Branch, Trait::Call].contains(&own);
    (Trait::ALL.iter().filter(has).collect(), format!("{:?}", op.properties()))
}

fn outline() -> mirlo_core::registry::Dialect {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    registry.dialect("spirv").unwrap().clone()
}

/// Bytecode stores properties by position, so this is what lets mlir-opt read what mirlo writes.
#[test]
fn upstreams_ops_have_the_properties_and_traits_of_their_outlines() {
    let (ours, theirs) = (crate::dialect(), outline());
    let differs = |name: &&str| ours.op(name).map(describe) != theirs.op(name).map(describe);
    assert_eq!(theirs.op_names().filter(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_grammar_names_the_properties_that_upstream_has() {
    let (ours, theirs) = (crate::dialect(), outline());
    let mut unknown = Vec::new();
    for name in ours.op_names() {
        let kind = ours.op(name).unwrap().extensions().get::<OpKind>().copied();
        if let (Some(OpKind::Instruction(definition)), Some(op)) = (kind, theirs.op(name)) {
            unknown.extend(
                definition.properties().filter(|own| op.property(own).is_none()).map(|own| format!("{name}.{own}")),
            );
        }
    }
    assert_eq!(unknown, ["ARM.GraphEntryPoint.name", "EntryPoint.name", "GenericCastToPtrExplicit.storage"]);
}

#[test]
fn declared_enums_have_the_cases_of_the_grammar() {
    for declared in &crate::dialect::declared::schema().ast().enums {
        let kind = EnumKind::all().find(|kind| Some(kind.mnemonic) == declared.mnemonic.as_deref()).unwrap();
        for (name, value) in &declared.cases {
            let case = kind.case(*value as u32).unwrap();
            assert!(case.name() == name && case.is_upstreams, "{name} is {}", case.name());
        }
    }
}

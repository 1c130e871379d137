//! Holds the dialect against the two tables that are derived: upstream's outline, and the grammar.

use std::sync::Arc;

use mirlo_core::registry::{OpDefinition, Trait};
use mirlo_core::{Locations, Registry};
use mirlo_text::{ParseOptions, PrintOptions};

use crate::Binary;
use crate::dialect::OpKind;
use crate::grammar::{self, Definition, EnumKind, Kind, Results, Role, Section, opcode};

/// Generic passes know nothing of merges, labels and active invocations, so here they are told less than upstream's.
fn describe(name: &str, op: &OpDefinition) -> (Vec<Trait>, String) {
    let may_differ = |own| matches!(own, Trait::Branch | Trait::Call | Trait::FixedBlocks) || name.contains("Group");
    let traits = Trait::ALL.iter().copied().filter(|&own| op.has_trait(own) && !may_differ(own));
    (traits.collect(), format!("{:?}", op.properties()))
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
    let differs =
        |name: &&str| ours.op(name).map(|op| describe(name, op)) != theirs.op(name).map(|op| describe(name, op));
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

/// The words of an operand that stands once. `%1` is a type, `%2` a constant and `%4` an import.
fn any_words(kind: Kind) -> Vec<u32> {
    match kind {
        Kind::Id | Kind::EnumId(_) => vec![2],
        Kind::Integer | Kind::Float => vec![7],
        Kind::String => vec![u32::from_le_bytes(*b"abc\0")],
        Kind::Opcode => vec![128, 2, 2],
        Kind::Label => unreachable!("only merges have labels"),
        Kind::Enum(kind) => {
            let case = kind.cases().iter().max_by_key(|case| case.parameters.len()).unwrap();
            [case.value].into_iter().chain(case.parameters.iter().flat_map(|own| any_words(own.kind))).collect()
        }
    }
}

/// A module with one such instruction that has all its optional operands, and the words of that instruction.
fn module_with(definition: &Definition) -> (Vec<u32>, Vec<u32>) {
    let instruction =
        |opcode: u16, operands: &[u32]| [&[(operands.len() as u32 + 1) << 16 | u32::from(opcode)], operands].concat();
    let mut operands = [1, 9][2 - definition.results as usize..].to_vec();
    operands.extend(definition.set.iter().flat_map(|_| [4, definition.number.into()]));
    let mut own: Vec<u32> = definition.operands.iter().flat_map(|operand| any_words(operand.kind)).collect();
    if definition.set.is_none() && definition.number == opcode::EXT_INST {
        own[0] = 4;
    } else if definition.role == Role::Global(Section::AliasScopes) {
        // These come before all constants.
        own.fill(4);
    } else if definition.role == Role::Type && definition.operands.first().is_some_and(|first| first.kind == Kind::Id) {
        own[0] = 1;
    }
    let tested = instruction(definition.opcode(), &[operands, own].concat());

    let mut import = definition.set.map_or("NonSemantic.Other", |set| set.0).as_bytes().to_vec();
    import.resize(import.len() / 4 * 4 + 4, 0);
    let import = [vec![4], import.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()].concat();
    let mut words = vec![crate::binary::MAGIC, 0x1_0600, 0, 10, 0];
    let head: [(u16, &[u32]); 6] =
        [(11, &import), (14, &[0, 1]), (21, &[1, 32, 0]), (43, &[1, 2, 1]), (19, &[5]), (33, &[6, 5])];
    words.extend(head.iter().flat_map(|&(opcode, operands)| instruction(opcode, operands)));
    match definition.role {
        Role::Local | Role::Anywhere | Role::Terminator => {
            let end = if definition.role == Role::Terminator { vec![] } else { instruction(253, &[]) };
            words.extend(
                [instruction(54, &[5, 7, 0, 6]), instruction(248, &[8]), tested.clone(), end, instruction(56, &[])]
                    .concat(),
            );
        }
        // A name keeps a type or a constant that nothing uses.
        _ => words.extend(
            [tested.clone(), instruction(5, &[if definition.results == Results::None { 1 } else { 9 }, 0x78])].concat(),
        ),
    }
    (words, tested)
}

#[test]
fn every_instruction_of_the_table_comes_back_through_text() {
    const WITH_CODE_OF_THEIR_OWN: [&str; 19] = [
        "ARM.Graph",
        "ARM.GraphEnd",
        "Branch",
        "BranchConditional",
        "ConstantFalse",
        "ConstantTrue",
        "Function",
        "Label",
        "LoopMerge",
        "SelectionMerge",
        "SpecConstantFalse",
        "SpecConstantTrue",
        "Switch",
        "TypeFunction",
        "TypePointer",
        "TypeStruct",
        "TypeVector",
        "TypeVoid",
        "TypeBool",
    ];
    let mut registry = Registry::new();
    crate::register(&mut registry);
    mirlo_text::register(&mut registry);
    let (registry, mut count) = (Arc::new(registry), 0);
    for definition in
        grammar::all().iter().filter(|own| own.role != Role::Absorbed && !WITH_CODE_OF_THEIR_OWN.contains(&own.name))
    {
        let (words, tested) = module_with(definition);
        let read = |words: &[u32]| crate::read(registry.clone(), &Binary::from_words(words).unwrap());
        let ir = read(&words).unwrap_or_else(|error| panic!("{}: {error}", definition.name));
        let text = mirlo_text::to_text(ir.root(), &PrintOptions::new()).unwrap();
        let parsed = mirlo_text::parse(registry.clone(), &text, &ParseOptions::new());
        let written =
            crate::write(parsed.unwrap_or_else(|error| panic!("{}: {error}", definition.name)).root()).unwrap();
        let binary = Binary::from_words(&written).unwrap();
        assert!(binary.instructions().any(|own| own.words()[0] == tested[0]), "{} is lost", definition.name);
        assert!(
            read(&written).unwrap().root().is_equivalent(ir.root(), Locations::Compare),
            "{} changed",
            definition.name
        );
        count += 1;
    }
    assert!(count > 1300);
}

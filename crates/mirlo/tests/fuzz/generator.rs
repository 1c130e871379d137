//! What the generator and the damage reach.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::mem::discriminant;

use fastrand::Rng;
use mirlo::bytecode::{self, File, VERSION, WriteOptions};
use mirlo::generate::{self, Dice, GenerateOptions, damage};
use mirlo::spirv::Binary;
use mirlo::{AttrKind, Item, Locations, Module, Registry, TypeKind};

use crate::{properties, seeds};

fn modules(count: u64, options: GenerateOptions) -> impl Iterator<Item = Module> {
    (0..count).map(move |seed| Module::generate(&options, &mut Dice::from_seed(seed)))
}

fn op_names(modules: impl Iterator<Item = Module>) -> BTreeSet<String> {
    modules.flat_map(|module| Vec::from_iter(module.walk().map(|op| op.name().to_string()))).collect()
}

#[test]
fn every_builtin_type_attribute_and_location_occurs() {
    let (mut types, mut floats, mut attrs, mut locations) =
        <(HashSet<_>, HashSet<_>, HashSet<_>, HashSet<_>)>::default();
    let modules = Vec::from_iter(modules(40, GenerateOptions::new().dialects(["func"])));
    for module in &modules {
        for item in properties::items(module) {
            match item {
                Item::Type(ty) => {
                    types.insert(discriminant::<TypeKind<'_>>(&module.at(ty).kind()));
                    floats.extend(module.at(ty).as_float());
                }
                Item::Attr(attr) => {
                    attrs.insert(discriminant::<AttrKind<'_>>(&module.at(attr).kind()));
                    locations.extend(module.at(attr).as_location().map(|location| discriminant(&location.kind())));
                }
            }
        }
    }
    assert_eq!((types.len(), floats.len(), attrs.len(), locations.len()), (13, mirlo::FloatKind::ALL.len(), 19, 5));
}

#[test]
fn ops_follow_from_the_definitions() {
    let names =
        op_names(modules(60, GenerateOptions::new().dialects(["func", "cf", "scf", "arith"]).unknown_dialects(false)));
    for name in ["func.call", "cf.br", "cf.cond_br", "cf.switch", "scf.for", "scf.if", "scf.while", "scf.index_switch"]
    {
        assert!(names.contains(name), "no {name}");
    }
    assert!(names.iter().filter(|name| name.starts_with("arith.")).count() > 45, "{names:?}");
    let dialects = BTreeSet::from_iter(names.iter().filter_map(|name| name.split('.').next()));
    assert_eq!(dialects, ["arith", "builtin", "cf", "func", "scf"].into());
}

#[test]
fn a_dialect_of_your_own_needs_only_its_definition() {
    let definition = "dialect toy\ntype box (held: type, size: i64 & 1..)\n  format `<` params `>`\nop open (box: !toy.box(T)) -> (held: T)\n\
        op end (values: any*)\n  traits terminator\nop scope -> (values: any*)\n  regions body: block\n";
    let mut registry = Registry::new();
    registry.add(mirlo::define::load(&registry, definition).unwrap());
    registry.forbid_unknown_dialects();
    let module =
        Module::from(generate::module(registry.into(), &GenerateOptions::new().ops(200), &mut Dice::from_seed(0)));
    module.verify().unwrap();
    let expected = ["builtin.module", "builtin.unrealized_conversion_cast", "toy.end", "toy.open", "toy.scope"];
    assert_eq!(Vec::from_iter(op_names([module].into_iter())), expected);
}

#[test]
fn a_short_list_of_dialects_is_in_every_module() {
    for module in modules(10, GenerateOptions::new().dialects(["func", "cf", "math"]).ops(100)) {
        assert!(module.walk().any(|op| op.dialect() == "math"));
    }
}

#[test]
fn ranks_and_ranges_that_are_rare_are_met() {
    let definition = "dialect toy\nop image -> (it: tensor & rank(5))\nop wide\n  props size: i64 & 1000..2000";
    let mut registry = Registry::new();
    registry.add(mirlo::define::load(&registry, definition).unwrap());
    let module = generate::module(registry.into(), &GenerateOptions::new().ops(200), &mut Dice::from_seed(0));
    for name in ["toy.image", "toy.wide"] {
        assert!(module.root().walk().filter(|op| op.name() == name).count() > 10, "{name}");
    }
}

#[test]
fn a_module_fits_the_version_of_bytecode_that_it_is_for() {
    for options in [
        GenerateOptions::new().dialects(["func"]),
        GenerateOptions::new().dialects(["func", "affine"]).unknown_dialects(false),
    ] {
        for version in [0, VERSION] {
            let module =
                Module::generate(&options.clone().ops(2000).bytecode_version(version), &mut Dice::from_seed(0));
            assert_eq!(bytecode::to_bytes(module.root(), &WriteOptions::new().version(0)).is_ok(), version == 0);
        }
    }
}

#[test]
fn the_dice_alone_decide_and_the_size_is_as_asked() {
    let [first, again] = [0; 2].map(|_| Vec::from_iter(modules(2, GenerateOptions::new().ops(400))));
    assert!(first[0].root().is_equivalent(again[0].root(), Locations::Compare));
    assert!(!first[0].root().is_equivalent(first[1].root(), Locations::Ignore));
    assert!(first.iter().all(|module| (400..480).contains(&module.op_count())));
}

#[test]
fn any_bytes_give_a_valid_module() {
    let mut random = Rng::with_seed(0);
    let noise = (0..30).map(|length| Vec::from_iter((0..length * length).map(|_| random.u8(..))));
    for bytes in noise.chain([0, 1, 0x7F, 0xFF].map(|byte| vec![byte; 1000])) {
        Module::generate(&GenerateOptions::new(), &mut Dice::from_bytes(&bytes)).verify().unwrap();
    }
    assert_eq!(Module::generate(&GenerateOptions::new(), &mut Dice::from_bytes(&[])).op_count(), 1);
}

#[test]
fn damaged_bytecode_mostly_keeps_its_framing() {
    let module = Module::open(seeds().join("bytecode/structure.mlir")).unwrap();
    let (options, dice) = (WriteOptions::new().properties_as_attributes(true), &mut Dice::from_seed(0));
    for version in 0..=VERSION {
        let bytes = bytecode::to_bytes(module.root(), &options.clone().version(version)).unwrap();
        let damaged = Vec::from_iter((0..60).map(|_| damage(&bytes, dice).unwrap()));
        assert!(!damaged.contains(&bytes));
        let resized = damaged.iter().filter(|&other| other.len() != bytes.len());
        let is_framed = |other: &&Vec<u8>| File::new(other.to_vec()).is_ok_and(|file| file.op_counts().is_ok());
        assert!(resized.filter(is_framed).count() > 3, "version {version}");
        assert!(damaged.iter().filter(|other| File::new(other.to_vec()).is_ok()).count() > 40, "version {version}");
    }
}

#[test]
fn ops_are_dropped_and_repeated_in_a_block_with_arguments() {
    let module =
        Module::parse(r#""a.b"() ({ ^a(%x: i1): "a.c"() : () -> () "a.c"() : () -> () }) : () -> ()"#).unwrap();
    let (bytes, dice) = (bytecode::to_bytes(module.root(), &WriteOptions::new()).unwrap(), &mut Dice::from_seed(0));
    let opened = (0..1000).filter_map(|_| Module::read(damage(&bytes, dice).unwrap()).ok());
    let bodies = opened.filter_map(|it| Some(it.root().body()?.first_op()?.body()?.ops().count()));
    assert!(BTreeSet::from_iter(bodies).is_superset(&[1, 3].into()));
}

#[test]
fn damaged_spirv_keeps_its_framing_in_either_byte_order() {
    let little = fs::read(seeds().join("spirv/details.spv")).unwrap();
    let big = Vec::from_iter(little.chunks(4).flat_map(|word| word.iter().rev().copied()));
    let dice = &mut Dice::from_seed(0);
    for bytes in [little, big] {
        let damaged = Vec::from_iter((0..40).map(|_| damage(&bytes, dice).unwrap()));
        assert!(
            damaged
                .iter()
                .all(|other| *other != bytes && other[..4] == bytes[..4] && Binary::from_bytes(other).is_ok())
        );
        assert!((4..40).contains(&damaged.iter().filter(|other| properties::spirv(other)).count()));
    }
}

#[test]
fn what_has_no_framing_is_not_damaged() {
    let dice = &mut Dice::from_seed(0);
    for name in ["spirv/details.spv", "examples/model.mlirbc"] {
        let bytes = fs::read(seeds().join(name)).unwrap();
        let cut = mirlo::Error::from(damage(&bytes[..bytes.len() - 1], dice).unwrap_err());
        assert!((20..bytes.len()).contains(&cut.offset().unwrap()));
        assert_eq!(damage(&bytes[1..], dice), Err(generate::Error::UnknownFormat));
        // Damage upon damage reaches every kind of broken file.
        let rounds = std::iter::successors(Some(bytes), |bytes| damage(bytes, dice).ok());
        assert!(rounds.take(200).count() > 1);
    }
}

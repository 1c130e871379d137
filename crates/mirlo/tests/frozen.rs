//! What each released version wrote still opens, and means the same. The files in `tests/frozen` are never remade.

#![cfg(feature = "stablehlo")]

use std::fs;
use std::path::{Path, PathBuf};

use mirlo::registry::Knowledge;
use mirlo::{Locations, Module, OpenOptions, Registry};

/// Each file with its checksum, so that remaking one by mistake fails.
const FILES: &[(&str, u64)] = &[
    ("0.1/mill.dialect", 0xca189f619597ab83),
    ("0.1/mill.mlir", 0x0f7a80c4af0b9d8e),
    ("0.1/mill.mlirbc", 0xd04da0c15980dcdf),
];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen").join(name)
}

fn open(name: &str) -> Module {
    let mut registry = Registry::clone(&mirlo::default_registry());
    mirlo::load_dialect(&mut registry, path(name).with_extension("dialect")).unwrap();
    let module = OpenOptions::new().registry(registry.into()).open(path(name)).unwrap();
    assert_eq!(module.warnings(), []);
    module
}

#[test]
fn no_file_was_remade() {
    for &(name, expected) in FILES {
        let bytes = fs::read(path(name)).unwrap();
        let sum = bytes.iter().fold(0u64, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!(sum, expected, "{name} stands for the files that users have, so it must not change");
    }
}

#[test]
fn the_files_of_0_1_open() {
    let [text, bytecode] = ["0.1/mill.mlir", "0.1/mill.mlirbc"].map(open);
    assert!(text.root().is_equivalent(bytecode.root(), Locations::Compare));

    let op = |name| bytecode.walk().find(|op| op.name() == name).unwrap();
    let property = |name, property| op(name).property(property).unwrap().to_string();
    assert_eq!(op("mill.grind").name().knowledge(), Knowledge::Defined);
    assert_eq!(property("mill.grind", "care"), "#mill.care<dry,cool>");
    assert_eq!(property("mill.fill", "grain"), "4 : i32");
    assert_eq!(property("mill.fill", "label"), r#"#mill.label<origin = "north", years = [1, 2], lot = 7>"#);
    assert_eq!(op("mill.fill").result(0).ty().to_string(), "!mill.sack<f32, 8>");
    assert_eq!(op("arith.mulf").location().to_string(), "mill.py:6:5");
    let weights = op("stablehlo.constant").property("value").unwrap().as_dense().unwrap();
    assert!(weights.values::<i16>().unwrap().eq([1, -2]));
}

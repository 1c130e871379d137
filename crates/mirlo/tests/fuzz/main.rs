//! Replays the seeds of the fuzzers, which are the files in `tests/`, and the inputs that they found faults with.

#![cfg(feature = "default")]

mod edits;
mod findings;
mod generated;
mod generator;
pub mod properties;

use std::fs;
use std::path::Path;

/// How many of the files under `folder` are accepted.
fn replay(folder: &Path, check: fn(&[u8]) -> bool) -> usize {
    let accepted = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).map(|path| {
        // Shown only if the test fails.
        println!("{}", path.display());
        if path.is_dir() { replay(&path, check) } else { check(&fs::read(path).unwrap()).into() }
    });
    accepted.sum()
}

fn seeds() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests"))
}

/// `MIRLO_ROUNDS=100` searches a hundred times as long.
fn rounds(count: usize) -> usize {
    count * std::env::var("MIRLO_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn text_seeds() {
    assert!(replay(seeds(), properties::text) > 20);
}

#[test]
fn bytecode_seeds() {
    assert!(replay(seeds(), properties::bytecode) > 20);
}

#[test]
fn undecodable_bytecode_and_debug_info_with_a_byte_changed() {
    let mut random = fastrand::Rng::with_seed(0);
    for name in
        ["bytecode/undecodable.v5", "bytecode/undecodable.v6", "bytecode/debug-info.v6", "artifacts/foreign@1.15.0"]
    {
        let seed = fs::read(seeds().join(format!("{name}.mlirbc"))).unwrap();
        let changed = (0..100).map(|_| {
            let (mut bytes, at) = (seed.clone(), random.usize(..seed.len()));
            bytes[at] ^= 1 << random.u8(..8);
            println!("{name}: byte {at} is {}", bytes[at]);
            properties::bytecode(&bytes) || properties::artifact(&bytes)
        });
        assert!(changed.filter(|&accepted| accepted).count() > 10);
    }
}

#[test]
fn other_releases_with_a_byte_changed() {
    let mut random = fastrand::Rng::with_seed(0);
    for name in ["loops@16", "vectors@17", "stricter@17", "native@19", "tosa@19", "structured@20", "maps@24"] {
        let seed = fs::read(seeds().join(format!("releases/{name}.mlirbc"))).unwrap();
        let changed = (0..100).map(|_| {
            // An odd byte is a varint of its own, and most often another index.
            let (mut bytes, at) = (seed.clone(), random.usize(..seed.len()));
            bytes[at] = random.u8(..64) | 1;
            println!("{name}: byte {at} is {}", bytes[at]);
            properties::bytecode(&bytes)
        });
        assert!(changed.filter(|&accepted| accepted).count() > 10);
    }
}

#[test]
fn artifact_and_export_seeds() {
    assert!(replay(seeds(), properties::artifact) >= 5 && replay(seeds(), properties::export) >= 2);
}

#[test]
fn artifacts_and_exports_with_a_byte_changed() {
    let mut random = fastrand::Rng::with_seed(0);
    let [artifact, export]: [fn(&[u8]) -> bool; 2] = [properties::artifact, properties::export];
    for (name, check) in [
        ("artifacts/first@0.9.0.mlirbc", artifact),
        ("artifacts/later@1.17.0.mlirbc", artifact),
        ("artifacts/mixed@1.15.0.mlirbc", artifact),
        ("examples/model.jaxexport", export),
    ] {
        let seed = fs::read(seeds().join(name)).unwrap();
        let changed = (0..80).map(|_| {
            let (mut bytes, at) = (seed.clone(), random.usize(..seed.len()));
            bytes[at] ^= 1 << random.u8(..8);
            println!("{name}: byte {at} is {}", bytes[at]);
            check(&bytes)
        });
        assert!(changed.filter(|&accepted| accepted).count() > 0);
    }
}

#[test]
fn spirv_seeds_as_they_are_and_with_a_word_changed() {
    assert!(replay(seeds(), properties::spirv) >= 8);
    let mut random = fastrand::Rng::with_seed(0);
    for name in ["details", "kernel", "constants", "early-exits"] {
        let seed = fs::read(seeds().join(format!("spirv/{name}.spv"))).unwrap();
        let changed = (0..100).map(|_| {
            // A small number in place of a word is most often another id.
            let (mut bytes, at) = (seed.clone(), 4 * random.usize(..seed.len() / 4));
            bytes[at] = random.u8(..64);
            println!("{name}: byte {at} is {}", bytes[at]);
            properties::spirv(&bytes)
        });
        assert!(changed.filter(|&accepted| accepted).count() > 10);
    }
}

#[test]
fn long_aliases_in_an_unknown_dialect_survive() {
    let long = "s".repeat(2000);
    let source = format!(
        r#"#file = "{long}"  #entries = {{{long}}}  #node = #my.{long}
           "my.op"() <[#my.a<#file, #entries, #node>]> {{{long}}} : () -> () loc("{long}":1:2)"#
    );
    assert!(properties::text(source.as_bytes()));
}

#[test]
fn ops_that_custom_syntax_puts_in_a_standard_form_survive() {
    for op in [
        r#""affine.load"(%m, %n, %n) <{map = affine_map<(i)[s] -> (s, i * s)>}> : (memref<?x?xf32>, index, index) -> f32"#,
        r#""func.func"() <{arg_attrs = [], function_type = () -> (), sym_name = "g", sym_visibility = "private"}> ({})
            : () -> ()"#,
        r#""sdy.all_reduce"(%m) <{out_sharding = #sdy.sharding<mesh<[]>, [{}, {}]>, reduction_axes = #sdy<axis_ref_list{}>,
            reduction_op = 0 : i32}> : (memref<?x?xf32>) -> memref<?x?xf32>"#,
    ] {
        let source = format!(r#"%m, %n = "my.op"() : () -> (memref<?x?xf32>, index) {op}"#);
        assert!(properties::text(source.as_bytes()), "{:?}", mirlo::Module::parse(&source).err());
    }
}

#[test]
fn attributes_at_the_edge_of_the_syntax_survive() {
    for attr in [
        "affine_map<(i, j) -> (i + (i + j))>",
        "sparse<0, [1, 2, 3, 4, 5, 6, 7, 8]> : tensor<2xi8>",
        "sparse<[[], []], [1, 2]> : tensor<i8>",
        "[#my.a<#map>, affine_map<() -> ()>]",
        "#my.a<affine_set<() : ()>x>",
        "#my.a<\r\r\n>",
    ] {
        assert!(properties::text(format!("\"my.op\"() {{a = {attr}}} : () -> ()").as_bytes()), "{attr}");
    }
}

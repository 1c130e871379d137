//! The dialects' own encodings in plain bytecode, against the files that jaxlib wrote in `tests/stablehlo/bytecode`.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use mirlo_bytecode::{File, ReadOptions, SectionKind, WriteOptions, to_bytes};
use mirlo_core::{Ir, Locations, Registry};
use mirlo_text::{ParseOptions, PrintOptions};

fn registry() -> Arc<Registry> {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_stablehlo::register(&mut registry);
    mirlo_text::register(&mut registry);
    Arc::new(registry)
}

/// The name of each file, its bytes, and the text that it was written from.
fn files() -> Vec<(String, Vec<u8>, Ir)> {
    let (folder, registry) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stablehlo"), registry());
    let files = folder.join("bytecode").read_dir().unwrap().filter_map(|file| {
        let name = file.unwrap().file_name().into_string().unwrap();
        let source = fs::read(folder.join(name.strip_suffix(".mlirbc")?.split_once(".v")?.0).with_extension("mlir"));
        let ir = mirlo_text::parse(registry.clone(), source.unwrap(), &ParseOptions::new()).unwrap();
        Some((name.clone(), fs::read(folder.join("bytecode").join(name)).unwrap(), ir))
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by(|first, second| first.0.cmp(&second.0));
    assert!(files.len() > 2);
    files
}

/// The attributes and types of the HLO dialects that a file holds as text.
fn texts(bytes: &[u8]) -> usize {
    let file = File::new(bytes.to_vec()).unwrap();
    let entries = file.sections().iter().find(|section| section.kind == SectionKind::Entries).unwrap();
    let entries = String::from_utf8_lossy(&bytes[entries.range.clone()]);
    ["sdy", "hlo"].iter().map(|dialect| entries.matches(dialect).count()).sum()
}

#[test]
fn files_read_as_their_text_does() {
    for (name, bytes, source) in files() {
        let (ir, _) = mirlo_bytecode::read(source.registry().clone(), bytes, &ReadOptions::new()).unwrap();
        assert!(ir.root().is_equivalent(source.root(), Locations::Ignore), "{name}");
    }
}

#[test]
fn what_jaxlib_encodes_is_encoded_and_survives() {
    for (name, theirs, source) in files() {
        let version = File::new(theirs.clone()).unwrap().version();
        let ours = to_bytes(source.root(), &WriteOptions::new().version(version)).unwrap();
        assert_eq!(texts(&ours), texts(&theirs), "{name}");
        let (copy, _) = mirlo_bytecode::read(source.registry().clone(), ours, &ReadOptions::new()).unwrap();
        assert!(copy.root().is_equivalent(source.root(), Locations::Compare), "{name}");
    }
}

#[test]
fn damaged_files_are_refused_or_can_be_printed() {
    let mut random = fastrand::Rng::with_seed(7);
    for (_, bytes, source) in files() {
        let file = File::new(bytes.clone()).unwrap();
        let entries = &file.sections().iter().find(|section| section.kind == SectionKind::Entries).unwrap().range;
        for _ in 0..100 {
            let mut bytes = bytes.clone();
            // An odd byte is a whole varint, so what follows it still makes sense.
            bytes[random.usize(entries.clone())] = random.u8(..32) | 1;
            if let Ok((ir, _)) = mirlo_bytecode::read(source.registry().clone(), bytes, &ReadOptions::new()) {
                mirlo_text::to_text(ir.root(), &PrintOptions::new()).unwrap();
            }
        }
    }
}

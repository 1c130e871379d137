//! Agreement with mlir-opt.

use mirlo_bytecode::{File, SectionKind, WriteOptions, to_bytes};
use mirlo_core::Ir;
use mirlo_text::ParseOptions;

use crate::{assert_same, fixture, fixtures, read, registry, round_trip, use_orders};

/// Each file that mlir-opt wrote, with its version and the text that it wrote it from.
pub(crate) fn files() -> Vec<(Vec<u8>, u32, Ir)> {
    let mut names: Vec<_> = fixtures().read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    let files = names.iter().filter_map(|name| {
        let name = name.to_str()?;
        let (stem, version) = name.strip_suffix(".mlirbc")?.split_once(".v").filter(|name| name.0 != "undecodable")?;
        let source = format!("{stem}.mlir");
        let ir = mirlo_text::parse(registry(), fixture(&source), &ParseOptions::new().file_name(source)).unwrap();
        Some((fixture(name), version.parse().unwrap(), ir))
    });
    let files: Vec<_> = files.collect();
    assert!(files.len() > 20);
    files
}

#[test]
fn its_files_read_as_their_text_does() {
    for (bytes, version, source) in files() {
        let ir = read(bytes).unwrap();
        assert_same(&ir, &source);
        if version >= 3 {
            assert_eq!(use_orders(ir.root()), use_orders(source.root()));
        }
    }
}

#[test]
fn its_text_survives_writing() {
    for (_, version, source) in files() {
        let copy = round_trip(&source, &WriteOptions::new().version(version));
        if version >= 3 {
            assert_eq!(use_orders(copy.root()), use_orders(source.root()));
        }
    }
}

#[test]
fn files_are_at_most_a_hundredth_larger_than_its_own() {
    let size = |bytes| {
        let file = File::new(bytes).unwrap();
        let sections = file.sections().iter().filter(|section| section.kind != SectionKind::Resources);
        sections.map(|section| section.range.len()).sum::<usize>()
    };
    for (bytes, version, source) in files() {
        let (ours, theirs) =
            (size(to_bytes(source.root(), &WriteOptions::new().version(version)).unwrap()), size(bytes));
        assert!(100 * ours <= 101 * theirs, "{ours} bytes against {theirs}");
    }
}

#[test]
fn the_output_does_not_depend_on_the_order_of_interning() {
    for (bytes, version, source) in files().into_iter().filter(|file| file.1 >= 3) {
        let options = WriteOptions::new().version(version);
        assert_eq!(
            to_bytes(read(bytes).unwrap().root(), &options).unwrap(),
            to_bytes(source.root(), &options).unwrap()
        );
    }
}

#[test]
fn hex_data_keeps_its_numbers() {
    let ir = read(fixture("attributes.v6.mlirbc")).unwrap();
    let op = ir.root().walk().find(|op| op.name() == "t.hex").unwrap();
    let dense = |name| op.attribute(name).unwrap().as_dense().unwrap();
    assert!(dense("a").values::<i32>().unwrap().eq([1, -2]));
    assert!(dense("b").floats().unwrap().eq([1.0, -2.0]));
    assert!(dense("c").integers().unwrap().eq([1, 0, 1, 0, 0, 0, 0, 0, 1]));
}

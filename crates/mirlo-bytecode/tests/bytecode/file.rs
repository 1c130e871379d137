//! The section-level reader.

use mirlo_bytecode::{File, SectionKind, is_bytecode};
use mirlo_core::ResourceValue;

use crate::fixture;

fn op_counts(file: &File) -> Vec<String> {
    let counts = file.op_counts().unwrap().into_iter();
    counts.map(|(name, count)| format!("{count} {}", name.escape_ascii())).collect()
}

#[test]
fn bytecode_is_told_from_text() {
    assert!(is_bytecode(&fixture("types.v0.mlirbc")));
    assert!(!is_bytecode(&fixture("types.mlir")) && !is_bytecode(b"ML"));
}

#[test]
fn a_file_describes_itself() {
    let bytes = fixture("properties.v5.mlirbc");
    let file = File::new(bytes.clone()).unwrap();
    assert_eq!(file.version(), 5);
    assert!(file.producer().starts_with(b"MLIR22"));
    let dialects: Vec<_> = file.dialects().map(|dialect| str::from_utf8(dialect.name).unwrap()).collect();
    assert_eq!(dialects, ["builtin", "func", "arith", "memref", "cf"]);
    let last = file.sections().last().unwrap();
    assert_eq!((file.sections().len(), last.kind, last.range.end), (8, SectionKind::Properties, bytes.len()));
}

#[test]
fn ops_are_counted_in_every_version() {
    for version in 0..=6 {
        let counts = op_counts(&File::new(fixture(&format!("structure.v{version}.mlirbc"))).unwrap()).join(", ");
        let expected = "1 builtin.module, 2 t.a, 1 t.alone, 2 t.b, 2 t.branch, 1 t.captures, 1 t.deeper, 1 t.early, \
                        1 t.many.dots, 1 t.pair, 1 undotted";
        assert_eq!(counts, expected);
    }
}

#[test]
fn resources_are_listed() {
    let file = File::new(fixture("resources.v6.mlirbc")).unwrap();
    let describe = |value: &ResourceValue| match value {
        ResourceValue::Blob { data, alignment } => format!("{} bytes at {alignment}", data.len()),
        other => format!("{other:?}"),
    };
    let listed: Vec<_> = file
        .resources()
        .map(|at| {
            format!("{} {} {}: {}", at.is_external, at.owner.escape_ascii(), at.key.escape_ascii(), describe(at.value))
        })
        .collect();
    let expected = [
        "true tool data: 1 bytes at 8",
        "true tool flag: Bool(true)",
        "true tool note: String([116, 101, 120, 116])",
        "false builtin small: 3 bytes at 1",
        "false builtin odd key: 8 bytes at 16",
        "false builtin declared: Declared",
    ];
    assert_eq!(listed, expected);
}

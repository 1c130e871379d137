//! The lazy reader.

use mirlo_bytecode::{LazyReader, ReadErrorKind, ReadOptions, WriteOptions, to_bytes};
use mirlo_core::{Locations, Op};

use crate::upstream::files;
use crate::{assert_same, parse, registry, use_orders, write};

const NESTED: &str = r#"
    module @outer {
      "t.func"() ({ "t.loop"() ({ "t.a"() {v = "inner"} : () -> () }) : () -> () }) {sym_name = "inner"} : () -> ()
    }
    "t.func"() ({ "t.a"() {v = #t.marker} : () -> () }) {sym_name = "other"} : () -> ()"#;

fn open(bytes: Vec<u8>) -> LazyReader {
    LazyReader::new(registry(), bytes, &ReadOptions::new()).unwrap()
}

fn pending(reader: &LazyReader) -> Vec<String> {
    reader.pending().map(|op| op.symbol_name().unwrap().to_string()).collect()
}

fn first(reader: &LazyReader) -> Op {
    reader.pending().next().unwrap().id()
}

#[test]
fn bodies_are_read_one_level_at_a_time() {
    let mut reader = open(write(&parse(NESTED)));
    let outer = first(&reader);
    assert_eq!(pending(&reader), ["outer", "other"]);
    assert!(reader.is_pending(outer) && reader.ir().at(outer).body().is_none());

    reader.materialize(outer).unwrap();
    assert!(!reader.is_pending(outer));
    reader.materialize(outer).unwrap();
    assert_eq!(pending(&reader), ["inner", "other"]);

    // The loop uses nothing from outside either, but it comes with its function.
    reader.materialize(first(&reader)).unwrap();
    assert_eq!(pending(&reader), ["other"]);
    assert_eq!(reader.ir().at(outer).walk().count(), 4);
}

#[test]
fn finishing_with_all_is_reading() {
    for (bytes, version, source) in files().into_iter().chain([(write(&parse(NESTED)), 6, parse(NESTED))]) {
        let (ir, header) = open(bytes).finish(|_| true).unwrap();
        assert_same(&ir, &source);
        assert_eq!(header.version(), version);
        assert!(version < 3 || use_orders(ir.root()) == use_orders(source.root()));
    }
}

#[test]
fn finishing_erases_what_the_filter_rejects() {
    let (ir, _) = open(write(&parse(NESTED))).finish(|op| op.symbol_name().unwrap() == "outer").unwrap();
    assert!(ir.root().is_equivalent(parse("module { module @outer {} }").root(), Locations::Ignore));
}

#[test]
fn an_op_that_is_used_cannot_be_rejected() {
    let source = r#"%f = "t.func"() ({}) {sym_name = "f"} : () -> i1  "t.use"(%f) : (i1) -> ()"#;
    let error = open(write(&parse(source))).finish(|_| false).unwrap_err();
    assert!(error.message().starts_with("cannot erase a result of 't.func'"), "{error}");
}

#[test]
fn old_versions_are_read_at_once() {
    let reader = open(to_bytes(parse(NESTED).root(), &WriteOptions::new().version(1)).unwrap());
    assert_eq!((reader.pending().len(), reader.ir().op_count()), (0, 7));
}

#[test]
fn damage_shows_only_where_it_is_reached_and_then_stays() {
    let mut bytes = write(&parse(NESTED));
    let marker = bytes.windows(9).position(|text| text == b"#t.marker").unwrap();
    bytes[marker] = b'?';
    assert!(open(bytes.clone()).finish(|op| op.symbol_name().unwrap() != "other").is_ok());

    let mut reader = open(bytes);
    let error = reader.materialize(reader.pending().last().unwrap().id()).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ReadErrorKind::Malformed, Some(marker)));
    assert_eq!(reader.materialize(first(&reader)), Err(error.clone()));
    assert_eq!(reader.finish(|_| false).unwrap_err(), error);
}

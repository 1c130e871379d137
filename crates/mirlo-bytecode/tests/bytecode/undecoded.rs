//! Bytecode in encodings that are not known.

use std::sync::Arc;

use mirlo_bytecode::internal::have_same_tables;
use mirlo_bytecode::{
    DialectVersion, File, LazyReader, ReadErrorKind, ReadOptions, SectionKind, UndecodedGroup, WriteOptions, read_into,
    to_bytes, undecoded,
};
use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property};
use mirlo_core::{Attr, AttrKind, Embedded, Importer, Ir, Mapping, Op, Payload, Position, Registry, UndecodedKind};
use mirlo_text::ParseOptions;

use crate::handmade::Handmade;
use crate::{assert_same, assert_unwritable, fixture, parse, read, registry, round_trip, strictly, text, write};

fn foreign() -> Vec<u8> {
    fixture("undecodable.v6.mlirbc")
}

fn find(ir: &Ir, name: &str) -> Op {
    ir.root().walk().find(|op| op.name() == name).unwrap().id()
}

fn listed(groups: &[UndecodedGroup]) -> Vec<String> {
    groups.iter().map(|it| format!("{} {} of {}", it.count, it.kind, String::from_utf8_lossy(&it.owner))).collect()
}

/// Knows `t.op` with these properties.
fn knowing(properties: &[&str]) -> Arc<Registry> {
    let (mut registry, mut dialect) = (Registry::new(), Dialect::new("t", Knowledge::Defined));
    dialect.add_op("op", OpDefinition::new(properties.iter().copied().map(Property::new), []));
    registry.add(dialect);
    mirlo_text::register(&mut registry);
    Arc::new(registry)
}

#[test]
fn it_is_listed_with_and_without_building_ops() {
    let expected = [
        "2 properties of test.any_attr_of_i32_str",
        "1 properties of test.conversion_call_op",
        "1 properties of test.versionedA",
        "1 attribute of test",
        "1 type of test",
        "1 location of test",
        "1 version of test",
    ];
    assert_eq!(listed(undecoded(&read(foreign()).unwrap())), expected);
    assert_eq!(listed(&File::new(foreign()).unwrap().undecoded(registry())), expected);
    assert_eq!(File::new(fixture("debug-info.v6.mlirbc")).unwrap().undecoded(registry()), []);
}

#[test]
fn it_can_be_refused() {
    let error = mirlo_bytecode::read(registry(), foreign(), &strictly()).unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Unsupported);
    assert!(error.message().starts_with("a type is in an encoding of the dialect 'test' that mirlo cannot"), "{error}");
}

#[test]
fn an_unchanged_module_keeps_its_tables_and_gains_no_row() {
    let size = |bytes: &[u8], kind| {
        File::new(bytes.to_vec()).unwrap().sections().iter().find(|section| section.kind == kind).unwrap().range.len()
    };
    for version in [5, 6] {
        let before = fixture(&format!("undecodable.v{version}.mlirbc"));
        let ir = read(before.clone()).unwrap();
        let after = to_bytes(ir.root(), &WriteOptions::new().version(version)).unwrap();
        for kind in [SectionKind::Strings, SectionKind::Entries, SectionKind::Properties] {
            assert_eq!(size(&after, kind), size(&before, kind), "{kind}");
        }
        assert_eq!(File::new(after.clone()).unwrap().header(), File::new(before).unwrap().header());
        assert_same(&read(after).unwrap(), &ir);
    }
}

#[test]
fn its_owner_reads_it_after_an_edit() {
    let source = r#""t.op"() <{a = ["x", dense_resource<r> : tensor<1xi8>], b = i7}> {c = "y"} : () -> ()
                    {-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}"#;
    let mut expected = mirlo_text::parse(knowing(&["a", "b"]), source, &ParseOptions::new()).unwrap();
    // To the second the op is known, but by another layout.
    for stranger in [Arc::default(), knowing(&["a"])] {
        let (mut ir, _) = mirlo_bytecode::read(stranger, write(&expected), &ReadOptions::new()).unwrap();
        let op = ir.at(find(&ir, "t.op"));
        assert!(op.definition().is_none() && ir.undecoded(op.properties().unwrap().id()).is_some());
        for ir in [&mut ir, &mut expected] {
            // Something new that is used this often would get the lowest index.
            let new = ir.string_attr(format!("new after {}", ir.root().discardable_attributes().entries().len()));
            let (root, op, many) = (ir.root().id(), find(ir, "t.op"), ir.array_attr(&[new; 9]).unwrap());
            ir.set_attribute(root, "t.new", many).unwrap();
            ir.remove_attribute(op, "c");
        }
        let (again, _) = mirlo_bytecode::read(knowing(&["a", "b"]), write(&ir), &ReadOptions::new()).unwrap();
        assert_same(&again, &expected);
    }
}

#[test]
fn it_is_written_in_no_other_form() {
    let ir = read(foreign()).unwrap();
    let other_version = WriteOptions::new().dialect_version("test", DialectVersion::from_numbers(&[9]));
    for (options, expected) in [
        (WriteOptions::new().version(5), "holds undecoded bytecode, which cannot be written at version 5"),
        (WriteOptions::new().producer("MLIR19"), "under another producer than its own, 'MLIR22"),
        (other_version, "with another version of the dialect 'test'"),
    ] {
        assert_unwritable(ir.root(), &options, expected);
    }
}

#[test]
fn properties_stay_with_their_op() {
    let ir = read(foreign()).unwrap();
    let (op, other) = (find(&ir, "test.versionedA"), find(&ir, "t.weights"));
    let properties = ir.at(op).properties().unwrap().id();
    let refused = |edit: &dyn Fn(&mut Ir), expected| {
        let mut ir = ir.clone();
        edit(&mut ir);
        assert_unwritable(ir.root(), &WriteOptions::new(), expected);
    };
    refused(&|ir| ir.set_properties(other, Some(properties)), "were not read for an op of this name");
    refused(&|ir| ir.set_attribute(other, "p", properties).unwrap(), "can only stand where its file had it");
    refused(&|ir| ir.set_properties(op, Some(Attr::UNIT)), "by a layout that is not known: make them attributes");

    let mut ir = ir;
    let copy = ir.clone_op(op, &mut Mapping::default());
    ir.move_op(copy, Position::Before(op));
    round_trip(&ir, &WriteOptions::new());
}

#[test]
fn it_does_not_leave_its_module() {
    let (ir, mut other) = (read(foreign()).unwrap(), Ir::new(registry()));
    let error = Importer::new(&ir, &mut other).op(find(&ir, "test.versionedA"), &mut Mapping::default()).unwrap_err();
    assert!(error.to_string().starts_with("cannot import undecoded bytecode (properties)"));
    let body = other.root().body().unwrap().id();
    assert_eq!(
        read_into(&mut other, body, foreign(), &ReadOptions::new()).unwrap_err().kind(),
        ReadErrorKind::Unsupported
    );
    assert_eq!(other.root().walk().count(), 1);
}

#[test]
fn without_it_the_old_tables_go() {
    let mut ir = read(foreign()).unwrap();
    ir.erase_op(ir.root().symbol("main").unwrap().id()).unwrap();
    let has_secret = |bytes: Vec<u8>| bytes.windows(6).any(|window| window == b"secret");
    assert!(has_secret(foreign()) && !has_secret(to_bytes(ir.root(), &WriteOptions::new().version(2)).unwrap()));
}

#[test]
fn a_version_keeps_the_strings_that_it_may_refer_to() {
    let options = WriteOptions::new().dialect_version("t", DialectVersion::from_numbers(&[4]));
    let bytes = to_bytes(parse(r#""t.a"() {v = "1.2.3"} : () -> ()"#).root(), &options).unwrap();
    let (mut ir, header) = mirlo_bytecode::read(registry(), bytes, &ReadOptions::new()).unwrap();
    ir.remove_attribute(find(&ir, "t.a"), "v");
    let has_string = |options| to_bytes(ir.root(), &options).unwrap().windows(5).any(|window| window == b"1.2.3");
    assert!(has_string(WriteOptions::like(&header)) && !has_string(WriteOptions::new()));
}

#[test]
fn reading_lazily_keeps_it_too_and_leaves_out_nothing_unnoticed() {
    let open = |options: ReadOptions| LazyReader::new(registry(), foreign(), &options).unwrap();
    let (ir, _) = open(ReadOptions::new()).finish(|_| true).unwrap();
    assert_same(&round_trip(&ir, &WriteOptions::new()), &read(foreign()).unwrap());

    let is_main = |op: mirlo_core::OpRef<'_>| op.symbol_name().unwrap() == "main";
    assert!(open(ReadOptions::new()).finish(is_main).unwrap_err().message().contains("which may refer to them"));
    round_trip(&open(ReadOptions::new().verify(false)).finish(is_main).unwrap().0, &WriteOptions::new());
    assert!(open(ReadOptions::new()).finish(|op| !is_main(op)).unwrap().0.root().find_undecoded().is_none());
}

#[test]
fn unknown_builtin_codes_are_kept_with_the_numbers_that_depend_on_them() {
    // An array of an attribute with the code 99, and of a float whose type has that code.
    let mut file = Handmade::holding([vec![0, 2, 4, 5], vec![99, 1], vec![9, 1, 77]]);
    file.types.push(vec![99]);
    let mut bytes = file.bytes();
    bytes.splice(5..5, *b"MLIR22");
    let ir = read(bytes).unwrap();
    assert_eq!(listed(undecoded(&ir)), ["2 attribute of builtin", "1 type of builtin"]);
    assert!(text(ir.root()).contains(r#"[undecoded<builtin attribute 4: "0xC703">, undecoded<builtin attribute 5"#));
    assert_eq!(undecoded(&ir)[0].kind, UndecodedKind::Attribute);
    round_trip(&ir, &WriteOptions::new());
}

#[test]
fn damage_is_kept_only_if_it_may_be_another_release() {
    let by = |producer| {
        let ir = parse(r#""t.a"() {v = affine_map<(i) -> (i)>} : () -> ()"#);
        let mut bytes = to_bytes(ir.root(), &WriteOptions::new().producer(producer)).unwrap();
        let at = bytes.windows(10).position(|window| window == b"affine_map").unwrap();
        bytes[at] = b'o';
        read(bytes)
    };
    assert_eq!(by("MLIR22.1.8").unwrap_err().kind(), ReadErrorKind::Malformed);
    assert_eq!(listed(undecoded(&by("MLIR99.0.0").unwrap())), ["1 attribute of builtin"]);
}

#[test]
fn payloads_are_comparable_only_with_the_same_tables() {
    let mut ir = read(foreign()).unwrap();
    let new = ir.string_attr("new");
    ir.set_attribute(ir.root().id(), "t.new", new).unwrap();
    assert!(have_same_tables(&ir, &read(write(&ir)).unwrap()));
    let mut bytes = foreign();
    let at = bytes.windows(9).position(|window| window == b"only here").unwrap();
    bytes[at] = b'O';
    assert!(!have_same_tables(&ir, &read(bytes).unwrap()));
}

#[test]
fn a_distinct_attribute_in_a_pinned_text_gains_uses_only_if_it_is_shared_there() {
    let source = r#""t.op"() <{a = 1}> {v = [#t.a<distinct[0]<>>, #t.b<distinct[0]<>, distinct[1]<>, distinct[2]<>>,
                                             distinct[1]<>]} : () -> ()"#;
    let bytes = write(&mirlo_text::parse(knowing(&["a"]), source, &ParseOptions::new()).unwrap());
    for (position, as_text, as_entry) in [(0, true, false), (1, true, true), (2, false, false)] {
        let mut ir = read(bytes.clone()).unwrap();
        let op = find(&ir, "t.op");
        let holder = ir.at(op).attribute("v").unwrap().as_array().unwrap().nth(1).unwrap();
        let Some((_, Payload::Text { embedded, .. })) = ir.payload(holder.id()) else { panic!("it is text") };
        let distinct = embedded[position].attr;
        let (dialect, embedded) = (ir.name("t"), &[Embedded { offset: 2, attr: distinct }]);
        let payload = Payload::Text { text: b"c<>", embedded };
        let in_text = ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None }).unwrap();
        for (new, is_writable) in [(in_text, as_text), (distinct, as_entry)] {
            ir.set_attribute(op, "new", new).unwrap();
            match is_writable {
                true => drop(round_trip(&ir, &WriteOptions::new())),
                false => assert_unwritable(ir.root(), &WriteOptions::new(), "cannot write another use of distinct"),
            }
        }
    }
}

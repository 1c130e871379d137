//! Where the ops go, and verifying them.

use mirlo_bytecode::{File, ReadErrorKind, ReadOptions, SectionKind, WriteOptions, read_into, to_bytes};
use mirlo_core::{Ir, Locations};

use crate::{fixture, parse, read, registry, text, use_orders, write};

const UNDOMINATED: &str =
    r#""t.f"() ({ "t.use"(%0)[^next] : (i1) -> ()  ^next: %0 = "t.def"() : () -> i1 }) : () -> ()"#;

fn append(ir: &mut Ir, bytes: Vec<u8>) -> Result<(), mirlo_bytecode::ReadError> {
    read_into(ir, ir.root().body().unwrap().id(), bytes, &ReadOptions::new()).map(drop)
}

#[test]
fn an_op_is_put_in_a_module_unless_asked_otherwise() {
    let source = parse(r#"%0 = "t.f"() ({ "t.a"() : () -> () }) : () -> i1"#);
    let op = source.root().body().unwrap().first_op().unwrap();
    let bytes = to_bytes(op, &WriteOptions::new()).unwrap();
    let read = |options| mirlo_bytecode::read(registry(), bytes.clone(), &options).unwrap().0;

    let wrapped = read(ReadOptions::new().file_name("in.mlirbc"));
    assert!(wrapped.root().is_equivalent(source.root(), Locations::Ignore));
    assert_eq!(wrapped.root().location().to_string(), "in.mlirbc:0:0");
    let bare = read(ReadOptions::new().implicit_module(false));
    assert!(bare.root().is_equivalent(op, Locations::Compare));
    assert_eq!(bare.op_count(), 2);
}

#[test]
fn what_is_read_is_verified_unless_asked_otherwise() {
    let bytes = write(&parse(UNDOMINATED));
    let error = read(bytes.clone()).unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Invalid);
    assert!(error.verify_error().unwrap().message().starts_with("'t.use' op"));
    // The offset is that of the op, whose second byte says that it has operands and successors.
    let file = File::new(bytes.clone()).unwrap();
    let ops = file.sections().iter().find(|section| section.kind == SectionKind::Ops).unwrap();
    assert!(ops.range.contains(&error.offset().unwrap()));
    assert_eq!(bytes[error.offset().unwrap() + 1], 0x0C);

    let (ir, _) = mirlo_bytecode::read(registry(), bytes, &ReadOptions::new().verify(false)).unwrap();
    assert_eq!(ir.op_count(), 4);
}

#[test]
fn ops_are_read_onto_the_end_of_a_block() {
    let (mut ir, bytes) = (parse(r#""t.first"() : () -> ()"#), fixture("use-orders.v6.mlirbc"));
    append(&mut ir, bytes.clone()).unwrap();
    let (added, alone) = (ir.root().body().unwrap().last_op().unwrap(), read(bytes).unwrap());
    assert!(added.previous().unwrap().name() == "t.first");
    assert!(added.is_equivalent(alone.root(), Locations::Compare));
    assert_eq!(use_orders(added), use_orders(alone.root()));
}

#[test]
fn a_failure_leaves_the_block_as_it_was() {
    let mut ir = parse(r#""t.first"() : () -> ()"#);
    let before = text(ir.root());
    let source = format!("{UNDOMINATED} {{-# external_resources: {{ tool: {{ flag: true }} }} #-}}");
    assert!(append(&mut ir, write(&parse(&source))).is_err());
    assert_eq!((text(ir.root()), ir.op_count()), (before, 2));
}

#[test]
fn resources_that_meet_in_one_ir_stay_apart() {
    let holding = |data: u8, flag: bool| {
        parse(&format!(
            r#""t.a"() {{v = #t.in<dense_resource<w> : tensor<1xi8>>}} : () -> ()
               {{-# dialect_resources: {{ builtin: {{ w: "0x01000000{data:02X}" }} }},
                    external_resources: {{ tool: {{ flag: {flag} }} }} #-}}"#
        ))
    };
    let mut ir = holding(1, true);
    append(&mut ir, write(&holding(2, true))).unwrap();
    let printed = text(ir.root());
    for expected in ["dense_resource<w_1>", r#"w: "0x0100000001""#, r#"w_1: "0x0100000002""#] {
        assert!(printed.contains(expected), "{printed}");
    }

    let error = append(&mut ir, write(&holding(1, false))).unwrap_err();
    assert_eq!(error.message(), "the IR has another resource 'flag' of the same owner");
    assert_eq!(text(ir.root()), printed);
}

//! What the writer keeps, and what it refuses.

use mirlo_bytecode::{File, PRODUCER, ReadOptions, WriteErrorKind, WriteOptions, to_bytes};
use mirlo_core::limits::{INTEGER_WIDTH, NESTING, REGION_NESTING};
use mirlo_core::{Attr, AttrKind, Ir, Payload, Position, Type, Value};

use crate::{
    assert_same, assert_unwritable, fixture, on_small_stack, parse, read, registry, round_trip, use_orders, write,
};

fn holding(attr: impl FnOnce(&mut Ir) -> Attr) -> Ir {
    let mut ir = Ir::new(registry());
    let attr = attr(&mut ir);
    ir.set_attribute(ir.root().id(), "t.v", attr).unwrap();
    ir
}

/// A module whose regions nest `depth` deep, and whose innermost op has an attribute.
fn nested(depth: usize, attr: impl FnOnce(&mut Ir) -> Attr) -> Ir {
    let mut ir = Ir::default();
    let mut innermost = ir.root().id();
    for _ in 1..depth {
        let (body, module) = (ir.at(innermost).body().unwrap().id(), ir.create_module(mirlo_core::Location::UNKNOWN));
        ir.move_op(module, Position::End(body));
        innermost = module;
    }
    let attr = attr(&mut ir);
    ir.set_attribute(innermost, "t.v", attr).unwrap();
    ir
}

fn in_arrays(ir: &mut Ir, depth: usize, attr: Attr) -> Attr {
    (0..depth).fold(attr, |inner, _| ir.array_attr(&[inner]).unwrap())
}

#[test]
fn the_producer_names_mirlo_and_the_release() {
    let file = File::new(write(&Ir::default())).unwrap();
    assert_eq!((file.version(), file.producer()), (6, PRODUCER.as_bytes()));
    assert!(PRODUCER.starts_with("MLIR22") && PRODUCER.contains("mirlo"));
}

#[test]
fn a_file_is_saved_in_the_form_that_it_had() {
    let (ir, header) = mirlo_bytecode::read(registry(), fixture("structure.v2.mlirbc"), &ReadOptions::new()).unwrap();
    assert_eq!(File::new(to_bytes(ir.root(), &WriteOptions::like(&header)).unwrap()).unwrap().header(), header);
}

#[test]
fn impossible_headers_are_refused() {
    assert_unwritable(Ir::default().root(), &WriteOptions::new().version(7), "there is no bytecode version 7");
    assert_unwritable(Ir::default().root(), &WriteOptions::new().producer("a\0b"), "cannot hold a NUL");
}

#[test]
fn a_failing_output_gives_its_error() {
    let error = mirlo_bytecode::write(Ir::default().root(), &WriteOptions::new(), &mut [0; 10][..]).unwrap_err();
    assert_eq!(error.kind(), WriteErrorKind::Io);
    assert_eq!(error.into_io_error().unwrap().kind(), std::io::ErrorKind::WriteZero);
}

#[test]
fn odd_names_and_ranges_survive() {
    let source = r#""t."() : () -> ()  "t"() : () -> ()  "t.t"() : () -> () loc("a":1:0 to :9)  ".t"() : () -> ()"#;
    round_trip(&parse(source), &WriteOptions::new());
}

#[test]
fn an_integer_in_nested_arrays_survives() {
    for depth in 1..=12 {
        let source = format!(r#""t.a"() {{v = {}7{}}} : () -> ()"#, "[".repeat(depth), "]".repeat(depth));
        round_trip(&parse(&source), &WriteOptions::new());
    }
}

#[test]
fn any_order_of_uses_survives() {
    let mut random = fastrand::Rng::with_seed(1);
    let uses = r#""t.use"(%v#0, %v#1, %v#1) ({ "t.use"(%v#1) : (i1) -> () }) : (i1, i1, i1) -> ()"#.repeat(3);
    let mut ir = parse(&format!(r#"{uses} %v:2 = "t.def"() : () -> (i1, i1) {uses}"#));
    for swaps in (0..200).map(|round| round % 8) {
        ir = round_trip(&ir, &WriteOptions::new().version(2)); // which forgets the order
        for value in Vec::from_iter(ir.root().walk().flat_map(|op| op.results()).map(Value::from)) {
            let mut uses = Vec::from_iter(ir.at(value).uses());
            for _ in 0..swaps {
                let (a, b) = (random.usize(..uses.len()), random.usize(..uses.len()));
                uses.swap(a, b);
            }
            ir.reorder_uses(value, &uses);
        }
        assert_eq!(use_orders(round_trip(&ir, &WriteOptions::new()).root()), use_orders(ir.root()));
    }
}

#[test]
fn what_lies_outside_the_op_is_refused() {
    let source = r#"%v = "t.def"() : () -> i1
                    "t.f"() ({ "t.branch"()[^next] : () -> ()  ^next: "t.use"(%v) : (i1) -> () }) : () -> ()"#;
    let mut ir = parse(source);
    let find = |ir: &Ir, name| ir.root().walk().find(|op| op.name() == name).unwrap().id();
    let options = WriteOptions::new();
    assert_unwritable(ir.at(find(&ir, "t.f")), &options, "cannot write 't.use' at -:2:71 as bytecode: it uses a value");
    assert_unwritable(ir.at(find(&ir, "t.branch")), &options, "it branches to a block");

    let placeholder = ir.create_placeholder(Type::I1);
    ir.set_operand(find(&ir, "t.use"), 0, placeholder);
    assert_unwritable(ir.root(), &options, "it uses a value");
}

#[test]
fn a_distinct_attribute_in_text_can_be_shared() {
    let with = |attrs| parse(&format!(r#""t.a"() {{v = [{attrs}]}} : () -> ()"#));
    let alone =
        "#t.a<distinct[0]<>, distinct[0]<>>, #t.a<distinct[0]<>, distinct[0]<>>, #t.b<distinct[1]<>>, distinct[2]<>";
    round_trip(&with(alone), &WriteOptions::new());
    for shared in [
        "#t.a<distinct[0]<>>, #t.b<distinct[0]<>>",
        "#t.a<distinct[0]<>>, distinct[0]<>",
        "distinct[0]<1>, distinct[1]<1>, !t.a<distinct[1]<1>, distinct[2]<1>, distinct[0]<1>>",
        "#t.a<distinct[0]<>, distinct[1]<>>, #t.b<distinct[1]<>, distinct[2]<>>, !t.c<distinct[2]<>, distinct[3]<>>",
        "distinct[0]<#t.a<distinct[1]<>>>, #t.b<distinct[0]<#t.a<distinct[1]<>>>>",
    ] {
        round_trip(&with(shared), &WriteOptions::new());
    }
}

#[test]
fn text_cannot_hold_a_nul() {
    let ir = holding(|ir| {
        let dialect = ir.name("t");
        ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text("a<\"\0\">"), ty: None }).unwrap()
    });
    assert_unwritable(ir.root(), &WriteOptions::new(), "cannot hold a NUL");
}

#[test]
fn what_is_shared_stays_shared() {
    let ir = holding(|ir| (0..64).fold(Attr::UNIT, |half, _| ir.array_attr(&[half, half]).unwrap()));
    assert!(write(&ir).len() < 1000);
    round_trip(&ir, &WriteOptions::new());
}

#[test]
fn the_signs_of_wide_integers_have_a_limit() {
    let ir = holding(|ir| {
        let widest = ir.integer_type(INTEGER_WIDTH).unwrap();
        let numbers: Vec<_> = (-1000..0).map(|number| ir.integer_attr(widest, number).unwrap()).collect();
        ir.array_attr(&numbers).unwrap()
    });
    assert_unwritable(ir.root(), &WriteOptions::new(), "limit");
}

#[test]
fn the_deepest_nesting_fits_a_small_stack() {
    on_small_stack(|| {
        // The op's dictionary and the innermost attribute are two of the levels.
        let ir = nested(REGION_NESTING, |ir| in_arrays(ir, NESTING - 2, Attr::UNIT));
        assert_same(&read(write(&ir)).unwrap(), &ir);

        let ir = nested(REGION_NESTING, |ir| {
            let inner = in_arrays(ir, NESTING - 4, Attr::UNIT);
            let embedded = &[mirlo_core::Embedded { offset: 2, attr: ir.distinct_attr(inner).unwrap() }];
            let dialect = ir.name("t");
            ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::Text { text: b"a<>", embedded }, ty: None })
                .unwrap()
        });
        assert_same(&read(write(&ir)).unwrap(), &ir);
        assert_unwritable(nested(REGION_NESTING + 1, |_| Attr::UNIT).root(), &WriteOptions::new(), "limit");
    });
}

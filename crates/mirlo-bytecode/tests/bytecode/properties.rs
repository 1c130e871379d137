//! Properties that do not go plainly by their layout.

use std::sync::Arc;

use mirlo_bytecode::{ReadErrorKind, ReadOptions, WriteOptions, to_bytes};
use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property, Storage};
use mirlo_core::{Ir, Locations, Registry};
use mirlo_text::ParseOptions;

use crate::{assert_same, assert_unwritable, parse, read, round_trip, write};

fn op(name: &str, rest: &str) -> Ir {
    parse(&format!("\"{name}\"() {rest} : () -> ()"))
}

fn version(version: u32) -> WriteOptions {
    WriteOptions::new().version(version)
}

#[track_caller]
fn assert_becomes(ir: &Ir, options: &WriteOptions, expected: &Ir) {
    assert_same(&read(to_bytes(ir.root(), options).unwrap()).unwrap(), expected);
}

/// A registry in which `t.op` has these properties.
fn with_layout(layout: impl IntoIterator<Item = Property>) -> Arc<Registry> {
    let (mut registry, mut dialect) = (Registry::new(), Dialect::new("t", Knowledge::Outlined));
    dialect.add_op("op", OpDefinition::new(layout, []));
    registry.add(dialect);
    Arc::new(registry)
}

#[test]
fn what_does_not_fill_a_layout_goes_among_the_attributes() {
    for rest in ["", "<{alignment = 8}>", "<{operandSegmentSizes = array<i32: 1>}>", "<{operandSegmentSizes = \"no\"}>"]
    {
        for number in 4..=6 {
            round_trip(&op("memref.alloc", rest), &version(number));
        }
    }
    round_trip(&op("memref.alloc", "<{operandSegmentSizes = array<i32: -1, 0>}>"), &version(6));
    round_trip(&op("llvm.add", ""), &version(6));
}

#[test]
fn segment_sizes_of_every_pattern_survive() {
    for pattern in 0..16 {
        let [a, b, c, d] = [0, 1, 2, 3].map(|bit| (pattern >> bit & 1) * (i32::MAX >> (10 * bit)));
        let lists = "static_offsets = 0, static_sizes = 0, static_strides = 0";
        let rest = format!("<{{operandSegmentSizes = array<i32: {a}, {b}, {c}, {d}>, {lists}}}>");
        round_trip(&op("memref.subview", &rest), &version(6));
    }
}

#[test]
fn defaults_fill_the_gaps_beside_a_native_property() {
    let all = "<{alignment = [], invariantGroup = false, nontemporal = false, ordering = 0 : i32, volatile_}>";
    assert_becomes(&op("ptr.store", "<{volatile_}>"), &version(6), &op("ptr.store", all));
}

#[test]
fn before_version_5_a_native_property_must_have_its_default() {
    assert_becomes(&op("llvm.add", "<{overflowFlags = 0 : i32}>"), &version(4), &op("llvm.add", ""));
    assert_unwritable(op("llvm.add", "<{overflowFlags = 1 : i32}>").root(), &version(4), "write version 5 or later");
}

#[test]
fn what_a_layout_cannot_hold_is_refused() {
    let cases = [
        ("arith.addi", "<{extra}>", "its layout has no property 'extra': make that an attribute"),
        ("arith.addi", "<[1]>", "its properties are not a dictionary"),
        ("llvm.add", "<{overflowFlags = 1}>", "its layout cannot hold 1 : i64 as the property 'overflowFlags'"),
        ("affine.linearize_index", "<{disjoint}>", "it lacks the property 'static_basis'"),
    ];
    for (name, rest, expected) in cases {
        assert_unwritable(op(name, rest).root(), &version(6), expected);
    }
}

#[test]
fn properties_of_unknown_ops_become_attributes_only_on_request() {
    let ir = op("t.op", "<{a = 1}> {b}");
    assert_unwritable(ir.root(), &version(4), "cannot write 't.op' at -:1:1 as bytecode: it has properties");
    for number in [4, 6] {
        assert_becomes(&ir, &version(number).properties_as_attributes(true), &op("t.op", "{a = 1, b}"));
    }
    let clash = op("t.op", "<{a = 1}> {a = 2}");
    assert_unwritable(clash.root(), &version(6).properties_as_attributes(true), "the name 'a' is given twice");
}

#[test]
fn an_op_that_its_writer_did_not_know_is_not_read_by_layout() {
    let source = op("t.op", "<{a = 1, b = 2}>");
    let registry = with_layout([Property::new("a"), Property::new("b")]);
    let (ir, _) = mirlo_bytecode::read(registry, write(&source), &ReadOptions::new()).unwrap();
    assert!(ir.root().is_equivalent(source.root(), Locations::Compare));
}

#[test]
fn properties_in_another_layout_are_not_decoded() {
    let [a, b, c] = ["a", "b", "c"].map(Property::new);
    let source = r#""t.op"() <{a = 1, b = 2}> : () -> ()"#;
    let bytes = write(&mirlo_text::parse(with_layout([a.clone(), b.clone()]), source, &ParseOptions::new()).unwrap());
    let cases = [
        (Arc::default(), "are in a layout that mirlo does not know"),
        (with_layout([a.clone()]), "do not fit its layout: expected the end of the properties, found 1 more bytes"),
        (with_layout([a.clone(), b.clone(), c]), "do not fit its layout: expected an attribute, found the end"),
        (with_layout([a, b.stored_as(Storage::Native)]), "do not fit its layout: the encoding of 'b' is not known"),
    ];
    for (registry, expected) in cases {
        let error = mirlo_bytecode::read(registry, bytes.clone(), &crate::strictly()).unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Unsupported);
        assert!(error.message().starts_with(&format!("the properties of 't.op' {expected}")), "{error}");
    }
}

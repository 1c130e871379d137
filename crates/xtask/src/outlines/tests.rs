//! Outlines of ops made from `records.json`, a miniature of what `llvm-tblgen` dumps.

use serde_json::{Value, json};

use super::tables::Tables;
use crate::tablegen::Records;

/// An op of the dialect `toy`. An argument is written `Constraint:$name`.
fn op(name: &str, traits: &[&str], arguments: &[&str]) -> Value {
    let argument = |text: &&str| text.split_once(":$").map(|(def, name)| json!([{"def": def}, name]));
    json!({
        "!superclasses": ["Op"],
        "opDialect": {"def": "Toy"},
        "opName": name,
        "traits": traits.iter().map(|def| json!({"def": def})).collect::<Value>(),
        "arguments": {"args": arguments.iter().map(argument).collect::<Value>()},
    })
}

fn with(mut op: Value, field: &str, value: Value) -> Value {
    op[field] = value;
    op
}

/// Completes the records with `ops`, and with the names and the index by class that a real dump has.
fn records(ops: &[Value]) -> Records {
    let mut dump: Value = serde_json::from_str(include_str!("records.json")).unwrap();
    for (number, op) in ops.iter().enumerate() {
        dump[format!("Op{number}")] = op.clone();
    }
    for (name, record) in dump.as_object().unwrap().clone() {
        for class in record["!superclasses"].as_array().into_iter().flatten() {
            let classes = dump["!instanceof"].as_object_mut().unwrap();
            let instances = classes.entry(class.as_str().unwrap()).or_insert(json!([]));
            instances.as_array_mut().unwrap().push(json!(name));
        }
        dump[&name]["!name"] = json!(name);
    }
    dump.into()
}

fn tables(ops: &[Value]) -> anyhow::Result<Tables> {
    let mut tables = Tables::new(vec!["toy".to_owned(), "old".to_owned(), "absent".to_owned()]);
    tables.add(&records(ops))?;
    Ok(tables)
}

/// Compares the lines of all tables, or else the error, with `expected`.
#[track_caller]
fn check(ops: &[Value], expected: &[&str]) {
    let text = match tables(ops) {
        Ok(tables) => {
            tables.files().into_iter().filter(|(name, _)| name.ends_with(".txt")).map(|file| file.1).collect()
        }
        Err(error) => format!("{error:#}"),
    };
    assert_eq!(text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>(), expected);
}

#[test]
fn ops_with_one_outline_share_a_line() {
    let ops = [op("sub", &[], &[]), op("mul", &["Commutative"], &[]), op("add", &["Commutative"], &[])];
    check(&ops, &["add mul | Commutative |", "sub | |"]);
}

#[test]
fn a_dialect_has_a_file_if_it_is_both_wanted_and_found() {
    let files = tables(&[with(op("a", &[], &[]), "opDialect", json!({"def": "Unwanted"}))]).unwrap().files();
    assert_eq!(files.keys().collect::<Vec<_>>(), ["index.rs", "old.txt", "toy.txt"]);
    assert!(files["index.rs"].contains("(\"toy\", include_str!(\"toy.txt\")),"));
}

#[test]
fn attributes_are_sorted_and_native_properties_follow() {
    let arguments = ["UnitProp:$b", "StrAttr:$z", "I32:$x", "ModeProp:$a", "UnitAttr:$Z", "ReadArg:$y", "SizeProp:$c"];
    let op = op("a", &["OperandSegments", "ResultSegments"], &arguments);
    check(
        &[with(op, "results", json!({"args": [[{"def": "I32"}, null]]}))],
        &["a | | Z?; operandSegmentSizes:segments(2); resultSegmentSizes:segments(1); z; b:flag = false; \
           a:varint(i8) = 2 : i8; c:optional_varint(i64) = []"],
    );
}

#[test]
fn attributes_of_a_dialect_without_properties_are_left_out() {
    let op = op("a", &["OperandSegments"], &["StrAttr:$s", "UnitProp:$u"]);
    check(&[with(op, "opDialect", json!({"def": "Old"}))], &["a | | u:flag = false"]);
}

#[test]
fn defaults_are_printed_as_attributes() {
    for (attr, expected) in [
        ("TrueByDefault", "x? = true"),
        ("OptionalFalse", "x? else false"),
        ("HexByDefault", "x? = 15 : i32"),
        ("CastByDefault", "x? = -1 : i32"),
        ("TextByDefault", "x?"),
        ("IntegerMode", "x? = 2 : i8"),
        ("BareMode", "x? = #toy<mode off>"),
        ("HandWrittenMode", "x? = #toy.angled<quick>"),
    ] {
        check(&[op("a", &[], &[&format!("{attr}:$x")])], &[&format!("a | | {expected}")]);
    }
}

#[test]
fn traits_bring_others_along() {
    check(
        &[op("a", &["Function", "Pure"], &[])],
        &["a | IsolatedFromAbove Symbol NoMemoryEffect AlwaysSpeculatable |"],
    );
}

#[test]
fn any_effect_cancels_no_memory_effect() {
    let ops = [op("a", &["NoMemoryEffect"], &["ReadArg:$x"]), op("b", &["NoMemoryEffect", "Reads"], &[])];
    check(&ops, &["a b | |"]);
}

#[test]
fn regions_of_unknown_kind_are_graphs() {
    let unknown = op("a", &["RegionKindInterface"], &[]);
    let known = with(op("b", &["RegionKindInterface"], &[]), "extraClassDeclaration", json!("RegionKind::SSACFG"));
    check(&[unknown, known], &["a | GraphRegions |", "b | |"]);
}

#[test]
fn what_cannot_be_described_is_refused() {
    check(&[op("a", &[], &["StringProp:$s"])], &["cannot outline Op0: the encoding of s is unknown"]);
    check(
        &[with(op("a", &[], &[]), "useCustomPropertiesEncoding", json!(1))],
        &["cannot outline Op0: its properties are encoded by hand-written C++"],
    );
    check(
        &[op("a", &["Commutative"], &["StrAttr:$s"]), op("a", &["Commutative"], &["StrAttr:$t"])],
        &["cannot outline Op1: toy.a is both `Commutative | s` and `Commutative | t`"],
    );
}

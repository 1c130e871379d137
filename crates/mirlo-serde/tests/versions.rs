//! A user's own dialect through three versions, as docs/serde.md shows it, and all that the engine promises.

use mirlo_core::{Attr, Ir, Locations, Registry, Type};
use mirlo_serde::{Edit, Error, Refusal, Rule, Scheme};
use mirlo_text::{ParseOptions, PrintOptions};

// Version 1 had `img.blur` with a `radius`, and `img.invert`.
// Version 2 called the first `img.filter`, and gave it a `wrap` flag.
// Version 3 replaced `img.invert` by a subtraction from `img.white`.
const IMG: Scheme<'_> = Scheme::new("stable_img.", "stable_img.version", 3)
    .upgrades(&[Rule::new(2, "img.blur", to_filter), Rule::new(3, "img.invert", to_subtraction)])
    .downgrades(&[Rule::new(2, "img.filter", to_blur), Rule::new(3, "img.white", to_inverted_black)]);

fn to_filter(op: &mut Edit<'_>) -> Result<(), Refusal> {
    op.rename("img.filter");
    op.set("wrap", Attr::FALSE)
}

fn to_blur(op: &mut Edit<'_>) -> Result<(), Refusal> {
    if op.remove("wrap") != Some(Attr::FALSE) {
        return Err(Refusal::because("it wraps around the edges"));
    }
    op.rename("img.blur");
    Ok(())
}

fn to_subtraction(op: &mut Edit<'_>) -> Result<(), Refusal> {
    let ty = op.op().result_types().next().ok_or(Refusal::because("it has no result"))?.id();
    let white = op.insert("img.white").results([ty]).value();
    op.change_operands(|operands| operands.insert(0, white));
    op.rename("img.subtract");
    Ok(())
}

fn to_inverted_black(op: &mut Edit<'_>) -> Result<(), Refusal> {
    let ty = op.op().result_types().next().ok_or(Refusal::because("it has no result"))?.id();
    let black = op.insert("img.black").results([ty]).value();
    op.change_operands(|operands| operands.push(black));
    op.rename("img.invert");
    Ok(())
}

fn registry() -> Registry {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_text::register(&mut registry);
    registry
}

fn parse(text: &str) -> Ir {
    mirlo_text::parse(registry().into(), text, &ParseOptions::new()).unwrap()
}

fn text(ir: &Ir) -> String {
    String::from_utf8(mirlo_text::to_text(ir.root(), &PrintOptions::new()).unwrap()).unwrap()
}

const FIRST: &str = r#"module attributes {stable_img.version = 1 : i64} {
  %0 = "stable_img.img.load"() : () -> i8
  %1 = "stable_img.img.blur"(%0) {radius = 2 : i64} : (i8) -> i8
  %2 = "stable_img.img.invert"(%1) : (i8) -> i8
}
"#;

const LATEST: &str = r#"module {
  %0 = "img.load"() : () -> i8
  %1 = "img.filter"(%0) {radius = 2 : i64, wrap = false} : (i8) -> i8
  %2 = "img.white"() : () -> i8
  %3 = "img.subtract"(%2, %1) : (i8, i8) -> i8
}
"#;

#[test]
fn the_first_version_is_upgraded() {
    let mut ir = parse(FIRST);
    assert_eq!(IMG.deserialize(&mut ir), Ok(1));
    assert_eq!(text(&ir), LATEST);
}

#[test]
fn each_target_gets_the_rules_above_it() {
    let names_at = |target: u32| {
        let mut ir = parse(LATEST);
        IMG.serialize(&mut ir, target).unwrap();
        assert_eq!(IMG.version_of(&ir), Ok(target));
        let names = ir.root().walk().skip(1).map(|op| op.name().to_string().replace("stable_img.img.", ""));
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names_at(3), "load filter white subtract");
    assert_eq!(names_at(2), "load filter black invert subtract");
    assert_eq!(names_at(1), "load blur black invert subtract");
}

#[test]
fn later_steps_apply_to_what_a_rule_inserted_or_renamed() {
    const CHAIN: Scheme<'_> = Scheme::new("v.", "v.version", 3).upgrades(&[
        Rule::new(3, "my.new", |op| op.set("seen", Attr::UNIT)),
        Rule::new(3, "my.doomed", |op| op.replace(&[])),
        Rule::new(2, "my.old", |op| {
            op.insert("my.new").build();
            op.rename("my.doomed");
            Ok(())
        }),
    ]);
    let mut ir = parse(r#"module attributes {v.version = 0 : i8} { "v.my.old"() : () -> () }"#);
    CHAIN.deserialize(&mut ir).unwrap();
    assert_eq!(text(&ir), "module {\n  \"my.new\"() {seen} : () -> ()\n}\n");
}

#[track_caller]
fn refusal(source: &str, attempt: impl Fn(&mut Ir) -> Result<(), Error>) -> Error {
    let mut ir = parse(source);
    let (before, error) = (ir.clone(), attempt(&mut ir).unwrap_err());
    assert!(ir.root().is_equivalent(before.root(), Locations::Compare) && ir.op_count() == before.op_count());
    error
}

#[test]
fn serializing_refuses_and_changes_nothing() {
    for target in [-1, 4] {
        let error = refusal(LATEST, |ir| IMG.serialize(ir, target));
        assert!(matches!(error, Error::BadTarget { target: found, highest: 3, .. } if found == target));
    }
    // The rule of version 3 has inserted an op by then.
    let error = refusal(&LATEST.replace("false", "true"), |ir| IMG.serialize(ir, 1));
    assert!(matches!(error, Error::Refused { from: 2, to: 1, .. }));
    assert_eq!(error.to_string(), "'img.filter' cannot go from version 2 to 1: it wraps around the edges");
    assert_eq!(error.place().unwrap().line_and_column(), Some((3, 8)));

    let error = refusal(r#""my.op"() <{a = 1}> {a = 2} : () -> ()"#, |ir| IMG.serialize(ir, 3));
    assert!(matches!(error, Error::NameClash { name, .. } if name == "a"));

    let mut strict = registry();
    strict.forbid_unknown_dialects();
    assert_eq!(IMG.serialize(&mut Ir::new(strict.into()), 3), Err(Error::UnknownDialectsForbidden));
}

#[test]
fn deserializing_refuses_and_changes_nothing() {
    let error = |source: &str| refusal(source, |ir| IMG.deserialize(ir).map(drop));
    let stamped = |stamp: &str| error(&FIRST.replace("version = 1 : i64", &format!("version = {stamp}")));
    assert!(matches!(error(LATEST), Error::MissingStamp { .. }));
    assert!(matches!(stamped("\"1\""), Error::BadStamp { .. }));
    assert!(matches!(stamped("-1"), Error::BadStamp { .. }));
    assert!(matches!(stamped("4"), Error::TooNew { version: 4, highest: 3, .. }));
    assert!(matches!(stamped("0x10000000000000001 : i128"), Error::TooNew { version: u64::MAX, .. }));
    assert!(
        matches!(error(&FIRST.replace("stable_img.img.load", "img.load")), Error::MissingPrefix { op, .. } if op == "img.load")
    );
    let without_result = FIRST.replace("%2 = ", "").replace("(%1) : (i8) -> i8", "(%1) : (i8) -> ()");
    assert!(matches!(error(&without_result), Error::Refused { op, from: 2, to: 3, .. } if op == "img.invert"));
}

/// Ops of defined, outlined and unknown dialects, with properties of each sort, and with nested modules.
fn random_block(random: &mut fastrand::Rng, depth: u32) -> String {
    let mut text = format!("%x{depth} = arith.constant {} : i32\n", random.i32(..));
    for _ in 0..random.usize(..6) {
        let (x, number) = (format!("%x{depth}"), random.u8(..4));
        text += &match random.u8(..if depth < 3 { 6 } else { 4 }) {
            0 => format!("arith.addi {x}, {x} overflow<nsw> {{my.n = {number}}} : i32\n"),
            1 => format!("\"llvm.add\"({x}, {x}) <{{overflowFlags = {number} : i32}}> : (i32, i32) -> i32\n"),
            2 => format!("\"img.filter\"({x}) {{radius = {number}, wrap = false}} : (i32) -> i32\n"),
            3 => format!("\"my.odd\"() <[{number}]> : () -> () loc(\"place{number}\")\n"),
            4 => format!("builtin.module @m{} {{\n{}}}\n", random.u64(..), random_block(random, depth + 1)),
            _ => format!("\"my.scope\"({x}) ({{\n{}}}) : (i32) -> ()\n", random_block(random, depth + 1)),
        };
    }
    text
}

#[test]
fn deserializing_undoes_serializing() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (original, target) = (parse(&random_block(random, 0)), random.u32(..=3));
        let mut ir = original.clone();
        IMG.serialize(&mut ir, target).unwrap();
        assert!(ir.root().walk().all(|op| op.name() == "builtin.module" || op.dialect() == "stable_img"));
        assert_eq!(ir.root().attribute("stable_img.version").unwrap().ty().unwrap(), Type::I64);

        let wire = mirlo_text::to_text(ir.root(), &PrintOptions::new().debug_info(true)).unwrap();
        let mut ir = parse(str::from_utf8(&wire).unwrap());
        assert_eq!(IMG.deserialize(&mut ir), Ok(target));
        assert!(ir.root().is_equivalent(original.root(), Locations::Compare), "seed {seed}:\n{}", text(&ir));
    }
}

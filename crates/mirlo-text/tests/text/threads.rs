//! Parsing on several threads gives what one thread gives, whatever the text.

use mirlo_core::{Handle, Ir, OpRef};
use mirlo_text::{ParseError, ParseOptions, PrintOptions};

use crate::{registry, text};

const FUNCTIONS: usize = 100;

/// Functions that comments make large, with `odd` in place of one that is not for the first thread.
fn functions(odd: &str) -> String {
    let comment = format!("// {}\n", "-".repeat(45_000));
    let function = |i: usize| {
        format!(
            r#"  "my.function"() <{{number = {i}, map = affine_map<(d0) -> (d0 * {i} + d0 floordiv 2)>}}> ({{
  ^entry(%a: !early loc(callsite(#early at "caller":{i}:1)), %b: tensor<{i}xf32> loc(#late{late})):
    %twice = "my.add{late}"(%a, %ahead, %a) {{kept = #my.kept<#early, !early>}} : (!early, i{i}, !early) -> !early
    %cast = builtin.unrealized_conversion_cast %twice : !early to i{i} loc(#late{late})
    "my.branch"(%cast, %twice)[^next, ^next] : (i{i}, !early) -> () loc(#early)
  ^next:
    %ahead = "my.ahead"(%a) : (!early) -> i{i}
  }}) : () -> ()
{comment}"#,
            late = i % 3
        )
    };
    (1..=FUNCTIONS).map(|i| if i == 36 && !odd.is_empty() { format!("  {odd}\n") } else { function(i) }).collect()
}

fn file(ops: &str) -> String {
    let late: String = (0..3).map(|i| format!("#late{i} = loc(\"late\":{i}:0)\n")).collect();
    format!("#early = loc(\"early\")\n#number = 5\n!early = tuple<i1>\n{ops}{late}")
}

fn module(odd: &str) -> String {
    file(&format!("module {{\n{}}}\n", functions(odd)))
}

/// The outcome on one thread, and on three.
fn parse_both_ways(source: &str) -> [Result<Ir, ParseError>; 2] {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    [false, true].map(|it| pool.install(|| mirlo_text::parse(registry(), source, &ParseOptions::new().parallel(it))))
}

/// The text with locations, and where the users of each value are in the order of its uses.
fn observe(ir: &Ir) -> (String, Vec<String>) {
    let blocks = ir.root().walk().flat_map(OpRef::regions).flat_map(|region| region.blocks());
    let values = ir.root().walk().flat_map(OpRef::results).chain(blocks.clone().flat_map(|block| block.arguments()));
    let uses = values.flat_map(|value| value.uses()).map(|at| format!("{} {}", ir.at(at.op).location(), at.index));
    let branches = blocks.flat_map(|block| block.users()).map(|op| op.name().to_string());
    (text(ir, PrintOptions::new().debug_info(true)), uses.chain(branches).collect())
}

#[test]
fn pieces_are_grafted_and_change_nothing() {
    for source in [module(""), file(&functions("")), module("").replace('\n', "\r\n")] {
        let [one, mut three] = parse_both_ways(&source).map(Result::unwrap);
        assert!(observe(&one) == observe(&three));
        assert_eq!(one.op_count(), three.op_count());
        // A graft is told only by the handles, among which its module has left a gap.
        let handles = |ir: &Ir| ir.root().walk().map(|op| op.id().index()).collect::<Vec<_>>();
        assert_ne!(handles(&one), handles(&three));

        let functions: Vec<_> = three.root().body().unwrap().ops().map(OpRef::id).collect();
        functions.into_iter().for_each(|function| three.erase_op(function).unwrap());
        assert_eq!(three.op_count(), 1);
    }
}

#[test]
fn a_piece_that_does_not_stand_alone_is_parsed_again() {
    let around = |before: &str, odd: &str, after: &str| file(&format!("{before}\n{}{after}\n", functions(odd)));
    let holding = |attr: &str| format!(r#""my.op"() {{a = {attr}}} : () -> ()"#);
    let (define, consume) = (r#"%x = "my.op"() : () -> i1"#, r#""my.op"(%x) : (i1) -> ()"#);
    let sources = [
        around("", define, consume),
        around("", consume, define),
        around("", &holding("distinct[0]<>"), &holding("distinct[0]<>")),
        around("", &holding("dense_resource<a> : tensor<i8>"), &holding("dense_resource<b> : tensor<i8>")),
        around("", "#new = 1", &holding("#my.kept<#new>")),
        around("", &holding(&format!("{}{}", "[".repeat(900), "]".repeat(900))), ""),
        around(
            "",
            &holding(&format!("#my.kept<distinct[0]<{}{}>>", "[".repeat(70), "]".repeat(70))),
            &holding("distinct[1]<>"),
        ),
        around(
            "",
            &holding(&format!("#my.kept<affine_set<(d0) : ({}d0{} == 0)>>", "(".repeat(70), ")".repeat(70))),
            "",
        ),
        module("}\nmodule {"),
        module(&format!("\"my.outer\"() ({{\n{}}}) : () -> ()", functions(""))),
    ];
    for source in sources {
        let [one, three] = parse_both_ways(&source).map(|outcome| observe(&outcome.unwrap()));
        assert!(one == three);
    }
}

#[test]
fn a_fault_is_reported_alike() {
    let faults = [
        r#""my.op"() : () -> i"#,
        r#""my.op"(%nowhere) : (i1) -> ()"#,
        r#""my.op"()[^nowhere] : () -> ()"#,
        r#""my.op"() : () -> () loc(#number)"#,
        r#""my.op"() : () -> () loc(#nowhere)"#,
        r#"%a = "my.op"() : () -> i1"#,
        &format!("{}{}", "module {".repeat(500), "}".repeat(500)),
    ];
    for source in faults.map(module) {
        let [one, three] = parse_both_ways(&source).map(|outcome| outcome.unwrap_err().to_string());
        assert_eq!(one, three);
    }
}

#[test]
fn an_attribute_past_the_limit_is_not_taken_for_a_dialects_own_text() {
    let deep =
        format!(r#""my.op"() {{a = #my.kept<distinct[0]<{}{}>>}} : () -> ()"#, "[".repeat(1001), "]".repeat(1001));
    for outcome in parse_both_ways(&module(&deep)) {
        assert_eq!(outcome.unwrap_err().kind(), mirlo_text::ParseErrorKind::Limit);
    }
}

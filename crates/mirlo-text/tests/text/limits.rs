use mirlo_core::limits::{INTEGER_TEXT_BITS, NESTING, REGION_NESTING, SUBSTITUTED_TEXT};
use mirlo_core::{Location, NewOp, Position};
use mirlo_text::{PrintError, PrintOptions, parse_attr};

use crate::{attr_text, chain, holding, new_ir, parse, refusal, try_parse};

/// What Rust gives a new thread.
const STACK: usize = 2 << 20;

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// Checks that `source` is accepted up to about `limit`, is refused by name from there on, and fits in `stack`.
#[track_caller]
fn check_depth(stack: usize, limit: usize, source: impl Fn(usize) -> String + Sync) {
    let check = || {
        // An op's dictionary and the innermost item take a few of the levels.
        let deepest =
            (limit - 5..=limit + 1).rfind(|&depth| try_parse(source(depth)).is_ok()).expect("some depth is accepted");
        for depth in [deepest + 1, 20 * limit] {
            assert!(refusal(source(depth)).contains("deeper than the limit"));
        }
        let ir = parse(source(deepest));
        for is_plain in [false, true] {
            let options = PrintOptions::new().debug_info(true).generic(is_plain).local_scope(is_plain);
            let again = parse(mirlo_text::to_text(ir.root(), &options).unwrap());
            assert_eq!(again.op_count(), ir.op_count());
        }
    };
    std::thread::scope(|scope| drop(std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, check)));
}

macro_rules! depths {
    ($($name:ident: $limit:expr, $source:expr;)*) => {$(
        #[test]
        fn $name() {
            check_depth(STACK, $limit, $source);
        }
    )*};
}

fn located(location: String) -> String {
    format!("\"my.op\"() : () -> () loc({location})")
}

fn map(result: String) -> String {
    holding(&format!("affine_map<(i)[n] -> ({result})>"))
}

fn distinct(depth: usize) -> String {
    String::from_iter((0..depth).map(|id| format!("distinct[{id}]<"))) + &">".repeat(depth)
}

fn long_attr() -> String {
    format!("#my.{}", "s".repeat(SUBSTITUTED_TEXT))
}

depths! {
    deep_regions: REGION_NESTING, |n| nest("\"my.op\"() ({", "", "}) : () -> ()", n);
    deep_modules: REGION_NESTING, |n| nest("module {", "", "}", n);
    deep_tuples: NESTING, |n| holding(&nest("tuple<", "i1", ">", n));
    deep_functions: NESTING, |n| holding(&nest("(", "i1", ") -> i1", n));
    deep_memrefs: NESTING, |n| holding(&nest("memref<", "i1", ">", n));
    deep_encodings: NESTING / 2, |n| holding(&nest("tensor<i1, ", "1", ">", n));
    deep_element_types: NESTING / 2, |n| holding(&nest("dense<1> : tensor<i1, ", "1", ">", n));
    deep_arrays: NESTING, |n| holding(&nest("[", "", "]", n));
    deep_dictionaries: NESTING, |n| holding(&nest("{a = ", "1", "}", n));
    deep_distinct_attributes: NESTING, |n| holding(&distinct(n));
    deep_names: NESTING, |n| located(nest("\"n\"(", "unknown", ")", n));
    deep_call_sites: NESTING, |n| located(nest("callsite(unknown at ", "unknown", ")", n));
    deep_fusions: NESTING / 2, |n| located(nest("fused<1>[fused<2>[", "unknown", "]]", n));
    deep_parentheses: NESTING, |n| map(nest("(", "i", " floordiv n)", n));
    deep_sums: NESTING, |n| map(nest("i mod n + (", "i", ")", n));
    deep_aliases: NESTING, |n| chain("#a", "1", "[@]", n) + &holding(&format!("#a{n}"));
    deep_shared_aliases: NESTING, |n| chain("#a", &long_attr(), "#my.a<@>", n) + &holding(&format!("#a{n}"));
}

#[test]
fn deep_dictionaries_in_deep_regions() {
    let op = |depth| holding(&nest("{a = ", "1", "}", depth));
    check_depth(2 * STACK, NESTING, |n| nest("\"my.op\"() ({", &op(n), "}) : () -> ()", REGION_NESTING - 1));
}

#[test]
fn deep_regions_around_enough_ops_for_threads() {
    let ops = "\"my.op\"() : () -> ()\n".repeat(20_000);
    let ir = parse(nest("\"my.op\"() ({", &ops, "}) : () -> ()", REGION_NESTING - 1));
    let print = move || mirlo_text::print(ir.root(), &PrintOptions::new(), std::io::sink());
    std::thread::Builder::new().stack_size(STACK).spawn(print).unwrap().join().unwrap().unwrap();
}

#[test]
fn brackets_of_data_and_of_unknown_dialects_have_no_limit() {
    let (ir, depth) = (&mut new_ir(), 20 * NESTING);
    let dense = format!("dense<{}> : tensor<{}2xi8>", nest("[", "1, 2", "]", depth + 1), "1x".repeat(depth));
    for text in [dense, nest("#my.a<", "", ">", depth)] {
        let attr = parse_attr(ir, &text).unwrap();
        assert!(attr_text(ir, attr) == text);
    }
}

#[test]
fn regions_that_were_built_too_deep_are_not_printed() {
    let mut ir = new_ir();
    for _ in 0..REGION_NESTING {
        let outer = ir.create_module(Location::UNKNOWN);
        let (inner, body) = (ir.set_root(outer), ir.at(outer).body().unwrap().id());
        ir.move_op(inner, Position::End(body));
    }
    assert!(matches!(mirlo_text::to_text(ir.root(), &PrintOptions::new()), Err(PrintError::TooDeep)));
}

#[test]
fn nothing_is_written_of_a_text_that_would_never_end() {
    let (ir, mut out) = (parse(chain("#a", "1", "[@, @]", 64) + &holding("#a64")), Vec::new());
    let error = mirlo_text::print(ir.root(), &PrintOptions::new(), &mut out).unwrap_err();
    assert!(matches!(error, PrintError::TooLarge { .. }) && out.is_empty());
}

#[test]
fn long_names_and_slow_floats_count_towards_the_size() {
    let long = "a".repeat(10_000);
    for item in [format!("dense_resource<{long}> : tensor<i8>"), format!("#{long}.a"), "0x1 : f128".into()] {
        let ir = parse(chain("#a", &item, "[@, @]", 17) + &holding("#a17"));
        assert!(matches!(mirlo_text::to_text(ir.root(), &PrintOptions::new()), Err(PrintError::TooLarge { .. })));
    }

    let mut ir = new_ir();
    let (name, body) = (ir.op_name(format!("my.{}", long.repeat(10))), ir.root().body().unwrap().id());
    for _ in 0..5000 {
        let op = ir.create_op(NewOp::new(name, Location::UNKNOWN));
        ir.move_op(op, Position::End(body));
    }
    assert!(matches!(mirlo_text::to_text(ir.root(), &PrintOptions::new()), Err(PrintError::TooLarge { .. })));
}

#[test]
fn an_alias_cannot_ask_for_endless_results() {
    let source = format!("!f = () -> ({}i1)\n{}", "i1,".repeat(10_000), "\"my.op\"() : !f\n".repeat(1000));
    assert!(refusal(source).contains("more data than the limit"));
}

#[test]
fn a_few_bytes_cannot_ask_for_much_data() {
    let error = parse_attr(&mut new_ir(), "dense<[1, 2]> : tensor<2xi16777215>").unwrap_err();
    assert!(error.message().contains("more data than the limit"));
}

#[test]
fn a_huge_integer_is_in_hex_both_ways() {
    let (ir, digits) = (&mut new_ir(), INTEGER_TEXT_BITS as usize / 2);
    let hex = format!("-0x{} : i1000000", "F".repeat(digits));
    let attr = parse_attr(ir, &hex).unwrap();
    assert!(attr_text(ir, attr) == hex);
    assert!(parse_attr(ir, "9".repeat(digits) + " : i1000000").unwrap_err().message().contains("written in hex"));
}

#[test]
fn an_error_tells_a_limit_from_a_mistake() {
    use mirlo_text::ParseErrorKind::{Limit, Malformed};

    let kind = |source: String| try_parse(source).unwrap_err().kind();
    assert_eq!(kind(holding("i99999999")), Limit);
    assert_eq!(kind(holding(&format!("{} : i999999", "9".repeat(INTEGER_TEXT_BITS as usize)))), Limit);
    assert_eq!(kind(chain("#a", "1", "[@]", NESTING + 1)), Limit);
    assert_eq!(kind(holding("memref<2x() -> ()>")), Malformed);
    assert_eq!(kind(holding("{\"the limit\", \"the limit\"}")), Malformed);
}

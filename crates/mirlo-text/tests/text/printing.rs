use std::io::{self, Write};

use mirlo_core::Type;
use mirlo_text::internal::ItemPrinter;
use mirlo_text::{PrintError, PrintOptions, parse_attr};

use crate::{attr_text, holding, new_ir, parse, text};

/// Enough ops to be printed on several threads: some in small modules, and some in one large block.
fn large_source() -> String {
    let op = |index| format!("%{index} = \"my.op\"() {{a = affine_map<(i) -> (i + {})>}} : () -> i1\n", index % 7);
    let module = |count| format!("module {{\n{}}}\n", String::from_iter((0..count).map(op)));
    [module(100).repeat(60), module(9000), module(100).repeat(60)].concat()
}

#[test]
fn an_inner_op_has_its_names_from_the_module_and_no_aliases() {
    let ir = parse(r#"%a = "my.a"() : () -> i1  %b = "my.b"(%a) {m = affine_map<() -> ()>} : (i1) -> i1"#);
    let printed = mirlo_text::to_text(ir.root().walk().last().unwrap(), &PrintOptions::new()).unwrap();
    assert_eq!(printed, br#"%1 = "my.b"(%0) {m = affine_map<() -> ()>} : (i1) -> i1"#);
}

#[test]
fn what_does_not_verify_is_printed_in_generic_syntax() {
    let ir = parse(r#""builtin.module"() ({}) : () -> ()"#);
    assert_eq!(text(&ir, PrintOptions::new()), "\"builtin.module\"() ({\n}) : () -> ()\n");
}

#[test]
fn each_item_numbers_its_distinct_attributes_from_zero() {
    let ir = &mut new_ir();
    let items = ["distinct[4]<>", "[distinct[4]<1>, affine_map<() -> ()>]"].map(|text| parse_attr(ir, text).unwrap());
    let (mut printer, mut out) = (ItemPrinter::new(ir), Vec::new());
    items.into_iter().for_each(|attr| printer.print(attr.into(), &mut out).unwrap());
    assert_eq!(out, b"distinct[0]<>[distinct[0]<1 : i64>, affine_map<() -> ()>]");
}

#[test]
fn an_item_is_printed_exactly() {
    let ir = &mut new_ir();
    for text in ["affine_map<(d0, d1) -> (d0 + (d0 + d1))>", "0x3FFB999999999999999999999999999A : f128"] {
        let attr = parse_attr(ir, text).unwrap();
        assert_eq!(attr_text(ir, attr), text);
    }
}

#[test]
fn sparse_values_are_not_in_hex_if_nothing_else_shows_their_number() {
    let printed = |attr| text(&parse(holding(attr)), PrintOptions::new().hex_elements_over(Some(1)));
    assert!(printed("sparse<[0, 1], [1, 2]> : tensor<2xi8>").contains(r#"sparse<[0, 1], "0x0102">"#));
    assert!(printed("sparse<[0, 0], [1, 2]> : tensor<2xi8>").contains("sparse<0, [1, 2]>"));
}

#[test]
fn display_is_text_and_is_cut_short() {
    let ir = &mut new_ir();
    let (ty, long) = (ir.vector_type(&[2], Type::F32).unwrap(), ir.string_attr("a".repeat(5000)));
    assert_eq!(ir.at(ty).to_string(), "vector<2xf32>");
    assert_eq!(ir.at(long).to_string(), format!("\"{}...", "a".repeat(999)));
}

#[test]
fn a_resource_that_is_a_string_does_not_come_back_as_a_blob() {
    let printed = text(&parse(r#"{-# external_resources: {tool: {key: "\30x12"}} #-}"#), PrintOptions::new());
    assert!(printed.contains(r#"key: "\30x12""#));
}

#[test]
fn similar_ops_each_show_their_own_operands() {
    let uses = ["%0, %0", "%0, %1#0", "%1#1, %0", "%0, %0"].map(|it| format!("  \"my.use\"({it}) : (i1, i1) -> ()\n"));
    let definitions = "  %0 = \"my.one\"() : () -> i1\n  %1:2 = \"my.two\"() : () -> (i1, i1)\n";
    let source = format!("module {{\n{definitions}{}}}\n", uses.concat());
    assert_eq!(text(&parse(&source), PrintOptions::new()), source);
}

#[test]
fn threads_change_nothing() {
    let plain = large_source();
    let with_distinct = [holding("distinct[1]<>"), plain.clone(), holding("distinct[0]<>")].concat();
    for ir in [parse(plain), parse(with_distinct)] {
        for options in [PrintOptions::new(), PrintOptions::new().generic(true).debug_info(true)] {
            assert!(text(&ir, options.clone().parallel(true)) == text(&ir, options.parallel(false)));
        }
    }
}

#[test]
fn a_line_break_in_a_type_is_indented_as_each_place_needs() {
    let mut registry = mirlo_core::Registry::clone(&crate::registry());
    let definition = "dialect toy\ntype pair (a: type, b: type)\n  format `<` $a `,` `\\n` $b `>`";
    registry.add(mirlo_define::load(&registry, definition).unwrap());
    let op = r#""my.op"() : () -> !toy.pair<i1, i2>"#;
    let ir = mirlo_text::parse(registry.into(), format!("module {{ {op} }} {op}"), &Default::default()).unwrap();
    let printed = text(&ir, PrintOptions::new());
    let indents = Vec::from_iter(printed.lines().filter_map(|line| line.find("i2>")));
    assert_eq!(indents[0], indents[1] + 2, "{printed}");
}

#[test]
fn nothing_is_written_after_the_output_fails() {
    struct Full(usize);

    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            self.0 += 1;
            Err(io::ErrorKind::StorageFull.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut out = Full(0);
    let error = mirlo_text::print(parse(large_source()).root(), &PrintOptions::new(), &mut out).unwrap_err();
    assert!(matches!(error, PrintError::Io(error) if error.kind() == io::ErrorKind::StorageFull));
    assert_eq!(out.0, 1);
}

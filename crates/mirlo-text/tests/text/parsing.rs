use mirlo_core::{Attr, Ir, Locations, Type};
use mirlo_text::{ParseError, ParseOptions, PrintOptions, parse_attr, parse_type};

use crate::{holding, new_ir, parse, refusal, registry, text, try_parse};

fn parse_with(source: &str, options: ParseOptions) -> Result<Ir, ParseError> {
    mirlo_text::parse(registry(), source, &options)
}

fn locations(ir: &Ir) -> Vec<String> {
    ir.root().walk().map(|op| op.location().to_string()).collect()
}

#[test]
fn one_type_or_attribute_is_parsed_whole() {
    let ir = &mut new_ir();
    assert_eq!(parse_type(ir, " tensor<4xf32> // four").unwrap(), ir.tensor_type(&[4], Type::F32).unwrap());
    assert_eq!(parse_attr(ir, "[unit]").unwrap(), ir.array_attr(&[Attr::UNIT]).unwrap());
    assert_eq!(parse_type(ir, "i1 i2").unwrap_err().to_string(), "1:4: expected the end of the text, found 'i2'");
    assert_eq!(parse_attr(ir, "").unwrap_err().to_string(), "1:1: expected an attribute, but the text ends");
}

#[test]
fn an_error_knows_its_place_in_bytes() {
    let error = try_parse("// é\n\"é\"() : () -> ?").unwrap_err();
    assert_eq!((error.line(), error.column(), error.offset()), (2, 15, 20));
    assert_eq!(error.message(), "expected a type, found '?'");
}

#[test]
fn an_error_is_short_whatever_it_quotes() {
    assert!(refusal(holding(&format!("#{}", "a".repeat(100_000)))).len() < 5000);
}

#[test]
fn a_text_may_start_anywhere_in_its_file() {
    let options = || ParseOptions::new().file_name("f.py").starting_at(10, 5);
    let ir = parse_with(" \"my.a\"() : () -> ()\n \"my.b\"() : () -> ()", options()).unwrap();
    assert_eq!(locations(&ir), ["f.py:10:5", "f.py:10:6", "f.py:11:2"]);
    assert!(parse_with(" ?", options()).unwrap_err().to_string().starts_with("10:6: "));
    assert!(parse_with("\n ?", options()).unwrap_err().to_string().starts_with("11:2: "));
}

#[test]
fn lines_inside_a_dialects_text_are_counted() {
    let ir = parse("\"my.a\"() {a = #my.a<\n\n>} : () -> () \"my.b\"() : () -> ()");
    assert_eq!(locations(&ir)[2], "-:3:15");
}

#[test]
fn written_locations_can_be_ignored() {
    let ir = parse_with(r#""my.op"() : () -> () loc("f.py":7:7)"#, ParseOptions::new().ignore_locations(true));
    assert_eq!(locations(&ir.unwrap()), ["-:0:0", "-:1:1"]);
}

#[test]
fn a_module_is_implied_unless_there_is_just_one() {
    assert_eq!(["", "module {}", "module {} module {}"].map(|source| parse(source).op_count()), [1, 1, 3]);
    let alone = || ParseOptions::new().implicit_module(false);
    assert_eq!(parse_with(&holding("1"), alone()).unwrap().root().name(), "my.op");
    assert_eq!(parse_with("", alone()).unwrap_err().message(), "expected exactly one op at the top level");
}

#[test]
fn crlf_and_a_byte_order_mark_read_as_the_clean_text_does() {
    let clean = "\"my.a\"() {a = #my.a<one\n two>} : () -> () // note\n\n  \"my.b\"() ({\n^b(%x: i1):\n}) : () -> ()\n";
    let crlf = clean.replace('\n', "\r\n");
    for variant in [&crlf, &format!("\u{FEFF}{clean}"), &format!("\u{FEFF}{crlf}"), &crlf.replace('\n', "\r\n")] {
        assert!(parse(variant).root().is_equivalent(parse(clean).root(), Locations::Compare), "{variant:?}");
        assert_eq!(refusal(format!("{variant} ?")), refusal(format!("{clean} ?")));
    }
    assert_eq!(refusal("\u{FEFF}?"), refusal("?"));
}

#[test]
fn text_is_not_decoded() {
    let ir = parse(b"// \xFF\n\"my.op\"() {a = \"\xC3(\"} : () -> ()");
    assert!(text(&ir, PrintOptions::new()).contains(r#"{a = "\C3("}"#));
}

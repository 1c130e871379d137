//! Aliases inside the text of unknown dialects.

use mirlo_core::{Locations, limits};
use mirlo_text::{PrintError, PrintOptions};

use crate::{chain, holding, parse, refusal, text};

#[test]
fn a_long_attribute_keeps_an_alias() {
    for (length, is_shared) in [(limits::SUBSTITUTED_TEXT, false), (limits::SUBSTITUTED_TEXT + 1, true)] {
        let long = format!("#my.{}", "s".repeat(length - 4));
        let printed = text(&parse(format!("#s = {long}\n{}", holding("[#s, #my.a<#s>]"))), PrintOptions::new());
        let (definition, mention) =
            if is_shared { (format!("#shared = {long}\n"), "#shared") } else { (String::new(), &*long) };
        assert_eq!(
            printed,
            format!("{definition}module {{\n  {}}}\n", holding(&format!("[{mention}, #my.a<{mention}>]")))
        );
    }
}

#[test]
fn debug_info_stays_as_shared_as_it_was() {
    let nodes = chain("#n", "#my.file<\"a.cc\">", "#my.node<id = distinct[0]<>, scope = @, members = [@, @]>", 200);
    let ir = parse(format!("{nodes}\"my.op\"() : () -> () loc(fused<#n200>[\"a.cc\":1:2])"));
    let printed = text(&ir, PrintOptions::new().debug_info(true));
    assert!(printed.len() < 2 * nodes.len());
    assert!(parse(printed).root().is_equivalent(ir.root(), Locations::Compare));

    let spelled_out = mirlo_text::to_text(ir.root(), &PrintOptions::new().debug_info(true).local_scope(true));
    assert!(matches!(spelled_out, Err(PrintError::TooLarge { .. })));
}

#[test]
fn the_properties_of_an_unknown_op_stay_shared_too() {
    let nodes = chain("#n", "#my.leaf", "#my.node<@, @>", 64);
    let ir = parse(format!("{nodes}\"my.op\"() <{{p = #n64}}> : () -> ()"));
    assert!(parse(text(&ir, PrintOptions::new())).root().is_equivalent(ir.root(), Locations::Ignore));
}

#[test]
fn a_type_is_the_same_with_and_without_an_alias_in_it() {
    let long = format!("!my.t<{}>", "a".repeat(2 * limits::SUBSTITUTED_TEXT));
    let ir = parse(format!("!t = {long}\n%0:2 = \"my.op\"() : () -> (!my.ptr<!t>, !my.ptr<{long}>)"));
    let op = ir.root().walk().last().unwrap();
    assert_eq!(op.result(0).ty(), op.result(1).ty());
}

#[test]
fn types_that_multiply_are_refused() {
    let long = format!("!my<\"{}\">", "a".repeat(1 << 16));
    assert!(
        refusal(format!("!t = {long}\n!u = !my.many<{}>", "!t,".repeat(4000))).contains("more data than the limit")
    );
}

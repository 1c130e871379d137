//! Patterns, drivers, conversions and passes, on IR of upstream's dialects.

#![cfg(all(feature = "dialects", feature = "transform"))]

mod conversion;
mod patterns;
mod scale;

use mirlo::Module;

fn parse(text: &str) -> Module {
    Module::parse(text).unwrap()
}

fn text(module: &Module) -> String {
    let mut text = Vec::new();
    module.write_text(&Default::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Also checks that nothing was left outside the root.
#[track_caller]
fn assert_is(module: &Module, expected: &str) {
    assert_eq!(text(module), text(&parse(expected)));
    assert_eq!(module.op_count(), module.walk().count());
}

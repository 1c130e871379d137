//! Edits generated modules through the API.

#![no_main]

#[path = "../../crates/mirlo/tests/fuzz/properties/mod.rs"]
pub mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::edits(&mut mirlo::generate::Dice::from_bytes(input));
});

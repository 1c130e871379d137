//! Sends generated modules through text, every version of bytecode, and the wire forms.

#![no_main]

#[path = "../../crates/mirlo/tests/fuzz/properties/mod.rs"]
pub mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::round_trips(&mut mirlo::generate::Dice::from_bytes(input));
});

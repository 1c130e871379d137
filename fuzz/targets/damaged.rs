//! Damages the bytecode of generated modules by its structure, and reads it.

#![no_main]

#[path = "../../crates/mirlo/tests/fuzz/properties/mod.rs"]
pub mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::damaged(&mut mirlo::generate::Dice::from_bytes(input));
});

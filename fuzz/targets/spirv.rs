//! Fuzzes the reader of SPIR-V, and all writers with what it accepts.

#![no_main]

mod mutator;
#[path = "../../crates/mirlo/tests/fuzz/properties/mod.rs"]
pub mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::spirv(input);
});

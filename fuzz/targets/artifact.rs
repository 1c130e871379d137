//! Fuzzes the reader of portable artifacts, and all writers with what it accepts.

#![no_main]

mod mutator;
#[path = "../../crates/mirlo/tests/fuzz/properties/mod.rs"]
pub mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::artifact(input);
});

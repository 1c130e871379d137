//! Fuzzes the envelope of `jax.export` files, in reading and in writing.

#![no_main]

#[path = "../../crates/mirlo/tests/fuzz/properties/mod.rs"]
pub mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::export(input);
});

//! Changes every other input by its structure, and leaves the rest to libFuzzer.

use mirlo::generate::{Dice, damage};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let dice = &mut Dice::from_seed(seed.into());
    match dice.one_in(2).then(|| damage(&data[..size], dice).ok()).flatten() {
        Some(damaged) if damaged.len() <= max_size => {
            data[..damaged.len()].copy_from_slice(&damaged);
            damaged.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

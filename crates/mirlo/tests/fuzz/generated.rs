//! Replays the targets that take generated modules, on seeds.

use std::panic::catch_unwind;

use mirlo::generate::Dice;

use crate::{properties, rounds};

/// What `check` gives for each of the first seeds. It goes on after a panic, so that one run shows all findings.
fn replay<T>(seeds: usize, check: fn(&mut Dice<'_>) -> T) -> Vec<T> {
    let (mut outcomes, mut failed) = (Vec::new(), Vec::new());
    for seed in 0..rounds(seeds) as u64 {
        match catch_unwind(|| check(&mut Dice::from_seed(seed))) {
            Ok(outcome) => outcomes.push(outcome),
            Err(_) => {
                eprintln!("with seed {seed}");
                failed.push(seed);
            }
        }
    }
    assert!(failed.is_empty(), "the seeds {failed:?} fail");
    outcomes
}

#[test]
fn modules_come_back() {
    replay(10, properties::round_trips);
}

#[test]
fn passes_keep_modules_valid() {
    replay(40, properties::passes);
}

#[test]
fn edits_keep_links_right() {
    replay(15, properties::edits);
}

#[test]
fn damaged_bytecode_is_refused_or_survives() {
    let accepted = replay(40, properties::damaged);
    assert!(accepted.contains(&true) && accepted.contains(&false));
}

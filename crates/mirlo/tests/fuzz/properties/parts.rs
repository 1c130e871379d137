//! Whatever opens can be taken apart.

use mirlo::weights::{ExtractOptions, Weights};
use mirlo::{Locations, Module};

use super::assert_equivalent;

pub(super) fn taken_apart(module: &Module, dice: usize) {
    let (mut skeleton, mut file) = (module.clone(), Vec::new());
    if let Ok(weights) = skeleton.extract_weights(&ExtractOptions::new().min_bytes(0)) {
        weights.write(&mut file).expect("memory takes any weights");
        skeleton.verify().expect("a skeleton is valid");
        skeleton.embed_weights(&Weights::read(file).expect("written weights open")).expect("the weights fit");
        assert_equivalent(module, &skeleton, Locations::Compare, "taking the weights out and in");
    }
    // A verifier may ask for what no reference leads to, so only a crash is a fault here.
    let symbols = Vec::from_iter(module.walk().filter_map(|op| op.symbol_name()));
    if let Some(name) = symbols.get(dice % symbols.len().max(1)) {
        _ = module.clone().keep_function(name.as_bytes());
    }
}

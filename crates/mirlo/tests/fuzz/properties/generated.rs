//! What holds for a generated module. Each of these takes its module and all further choices from the dice.

use mirlo::bytecode::{self, VERSION, WriteOptions};
use mirlo::generate::{self, Dice, GenerateOptions};
use mirlo::{ErrorKind, Module, Use, ValueRef};

use super::edits::{check_links, edit};
use super::{serde, survives, through_bytecode, values};

/// Those that take any IR, and so may not fail.
const GENERIC_PASSES: [&str; 9] = [
    "canonicalize",
    "cse",
    "inline",
    "symbol-dce",
    "reconcile-unrealized-casts",
    "strip-debuginfo",
    "inline{default-pipeline=}",
    "canonicalize{region-simplify=disabled}",
    "any(cse,canonicalize)",
];

/// Passes with the dialects that they have most to do for. Among all dialects, they would seldom meet those.
const FOCUSES: [Option<(&str, &[&str])>; 6] = [
    None,
    None,
    Some(("canonicalize", &["func", "cf", "scf", "arith"])),
    Some(("canonicalize", &["func", "arith", "affine", "tensor", "memref"])),
    Some(("stablehlo-legalize-to-linalg{keep-unsupported}", &["func", "stablehlo"])),
    Some(("stablehlo-legalize-to-linalg{keep-unsupported}", &["func", "chlo", "mhlo"])),
];

/// How the names of the ops start that have rules about constant operands. Folding may show that one breaks them.
const MIND_CONSTANTS: [&str; 8] = [
    "'scf.parallel'",
    "'linalg.pack'",
    "'linalg.unpack'",
    "'sparse_tensor.push_back'",
    "'sparse_tensor.sort'",
    "'sparse_tensor.lvl'",
    "'stablehlo.dynamic_",
    "'mhlo.dynamic_",
];

/// These have rules about where their operand comes from, and who else uses it. Any simplification may change that.
const MIND_SOURCES: [&str; 2] = ["'sdy.data_flow_edge'", "'sdy.func_data_flow_edge'"];

/// It comes back from text, from every version of bytecode, and from the wire forms.
pub fn round_trips(dice: &mut Dice<'_>) {
    let (choice, module) = (dice.below(256), module(dice));
    survives(&module, choice);
    (0..VERSION).for_each(|version| through_bytecode(&module, version));

    let bytes = bytecode::to_bytes(module.root(), &WriteOptions::new()).expect("the newest version holds any module");
    assert_eq!(use_orders(&module), use_orders(&Module::read(bytes).expect("it has come back before")));
    serde::there_and_back(&module, choice);
    super::releases::retargets(&module, choice);
}

/// Passes leave it valid. Only one that lowers or converts may refuse it.
pub fn passes(dice: &mut Dice<'_>) {
    let others = Vec::from_iter(mirlo::passes().map(|pass| pass.name()));
    let pass = |dice: &mut Dice<'_>| if dice.one_in(8) { dice.pick(&others) } else { dice.pick(&GENERIC_PASSES) };
    let mut pipeline = Vec::from_iter((0..4).filter_map(|_| pass(dice)));
    let mut module = match dice.pick(&FOCUSES).flatten() {
        Some((first, dialects)) => {
            pipeline.insert(0, first);
            generated(GenerateOptions::new().dialects(dialects.iter().copied()), dice)
        }
        None => module(dice),
    };
    for pass in pipeline {
        let before = module.clone();
        if let Err(error) = module.run(pass) {
            let may_refuse = error.kind() == ErrorKind::Refused && !GENERIC_PASSES.contains(&pass);
            let blames = |names: &[&str]| names.iter().any(|name| error.message().starts_with(name));
            let folds = ["canonicalize", "inline", "reconcile"].iter().any(|name| pass.contains(name));
            let is_documented = blames(&MIND_CONSTANTS) && folds || blames(&MIND_SOURCES) && (folds || pass == "cse");
            assert!(may_refuse || is_documented, "{error}\nin {pass} of\n{}", super::generic_text(&before));
            module = before;
        }
        check_links(&module);
    }
    through_bytecode(&module, VERSION);
}

/// Edits keep its links right, and what they leave can be verified, printed and written, valid or not.
pub fn edits(dice: &mut Dice<'_>) {
    // A fuzzer's bytes would all go into the module, so some are set aside first.
    let script = Vec::from_iter((0..dice.below(200)).map(|_| dice.below(256) as u8));
    let (mut module, script) = (module(dice), &mut Dice::from_bytes(&script));
    while !script.is_spent() {
        let revision = module.revision();
        if edit(&mut module, script).is_none() {
            assert_eq!(module.revision(), revision, "an edit that was refused has changed something");
        }
        check_links(&module);
    }
    match module.verify() {
        Ok(()) => through_bytecode(&module, VERSION),
        Err(_) => drop(bytecode::to_bytes(module.root(), &WriteOptions::new())),
    }
    super::printed(&module, &Default::default());
}

/// Its bytecode, once damaged, is refused or survives as any other file. Tells whether it was accepted.
pub fn damaged(dice: &mut Dice<'_>) -> bool {
    let script: [u8; 24] = std::array::from_fn(|_| dice.below(256) as u8);
    let (module, script) = (module(dice), &mut Dice::from_bytes(&script));
    let options = WriteOptions::new().version(VERSION - script.below(VERSION as usize + 1) as u32);
    let Ok(mut bytes) = bytecode::to_bytes(module.root(), &options) else { return false };
    for _ in 0..=script.below(3) {
        bytes = generate::damage(&bytes, script).unwrap_or(bytes);
    }
    super::bytecode(&bytes)
}

fn module(dice: &mut Dice<'_>) -> Module {
    generated(GenerateOptions::new(), dice)
}

fn generated(options: GenerateOptions, dice: &mut Dice<'_>) -> Module {
    let module = Module::generate(&options.beyond_upstream(dice.one_in(2)), dice);
    module.verify().unwrap_or_else(|error| panic!("{error}\nin what was generated:\n{}", super::generic_text(&module)));
    module
}

/// For each value, its uses as positions in a walk.
fn use_orders(module: &Module) -> Vec<Vec<(Option<usize>, usize)>> {
    let position = |at: Use| (module.walk().position(|op| op == at.op), at.index);
    values(module).map(|value: ValueRef<'_>| value.uses().map(position).collect()).collect()
}

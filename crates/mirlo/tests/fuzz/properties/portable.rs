//! What holds for portable artifacts and `jax.export` files.

use mirlo::artifact::{Header, Version, WriteOptions};
use mirlo::bytecode::File;
use mirlo::export::{Export, is_export};
use mirlo::{Error, ErrorKind, Format, Locations, Module, OpenOptions, Summary, kernels};

use super::{assert_equivalent, survives, undecoded};

pub(super) fn is_artifact(input: &[u8]) -> bool {
    File::new(input.to_vec()).is_ok_and(|file| Header::of(&file).is_some())
}

/// Checks a portable artifact. Tells whether it was accepted.
pub fn artifact(input: &[u8]) -> bool {
    let Some(module) = is_artifact(input).then(|| opened(input)).flatten() else { return false };
    settles(&module, |module, out| module.write(out));
    match mirlo::bytecode::undecoded(&module) {
        [] => survives(&module, input.len()),
        _ => undecoded::is_not_lost_in_text(&module),
    }

    // A kernel may be refused, but what is made of one must be found again.
    let mut edited = module.clone();
    let count = kernels::find(&module).map(|all| all.len()).ok();
    if edited.run(&format!("mosaic-retarget{{target-version={}}},strip-debuginfo", input.len() % 16)).is_ok() {
        assert_eq!(kernels::find(&edited).map(|all| all.len()).ok(), count);
    }
    true
}

/// Checks a `jax.export` file. Tells whether it was accepted.
pub fn export(input: &[u8]) -> bool {
    if let Err(error) = Export::new(input.to_vec()) {
        assert!(error.offset().is_some_and(|offset| offset <= input.len()), "no offset in the file in {error}");
    }
    let Some(mut module) = is_export(input).then(|| opened(input)).flatten() else { return false };
    if input.len().is_multiple_of(2) {
        // A gradient that is damaged stays as it is.
        _ = module.edit_gradients(|_| Ok(()));
    }
    let Some(again) = settles(&module, |module, out| module.write(out)) else { return true };
    let (Format::Export(before), Format::Export(after)) = (module.format(), again.format()) else {
        panic!("an export came back as {:?}", again.format())
    };
    assert_eq!((before.function_name(), before.gradient_count()), (after.function_name(), after.gradient_count()));
    assert!(before.platforms().eq(after.platforms()));
    assert!((1..=before.gradient_count()).all(|order| before.artifact(order) == after.artifact(order)));
    true
}

pub(super) fn through_artifact(module: &Module, dice: usize) {
    let minor = dice as u32 % 33;
    let target = minor.checked_sub(12).map_or(Version::new(0, 9 + minor, 0), |minor| Version::new(1, minor, 0));
    settles(module, |module, out| module.write_artifact(&WriteOptions::new(target).allow_other_dialects(true), out));
}

fn opened(input: &[u8]) -> Option<Module> {
    let summary = Summary::read(input.to_vec(), &OpenOptions::new());
    let module = Module::read(input.to_vec()).ok()?;
    summary.expect("what opens has a summary");
    Some(module)
}

/// Unless writing is refused, the result opens. VHLO has one form for what StableHLO has several for, so it is from
/// then on that nothing may change.
fn settles(module: &Module, write: impl Fn(&Module, &mut Vec<u8>) -> Result<(), Error>) -> Option<Module> {
    let trip = |module: &Module| {
        let mut bytes = Vec::new();
        let refusal = write(module, &mut bytes).err();
        assert!(
            refusal.as_ref().is_none_or(|it| it.kind() == ErrorKind::Unwritable && bytes.is_empty()),
            "{refusal:?}"
        );
        refusal.map_or_else(|| Ok(Module::read(bytes).expect("what was written opens")), Err)
    };
    let once = trip(module).ok()?;
    assert_equivalent(
        &once,
        &trip(&once).expect("what was written once can be again"),
        Locations::Compare,
        "an artifact",
    );
    let names = |module: &Module| -> Vec<_> {
        let ops = module.walk().filter(|op| op.name() != "builtin.unrealized_conversion_cast");
        ops.map(|op| (op.name().without_dialect().to_vec(), op.operands().len(), op.results().len())).collect()
    };
    assert_eq!(names(module), names(&once));
    Some(once)
}

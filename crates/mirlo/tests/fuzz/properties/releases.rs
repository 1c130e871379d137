//! What holds for a module of another release of MLIR, and for any that is retargeted.

use mirlo::bytecode::{self, File, WriteErrorKind};
use mirlo::retarget::Target;
use mirlo::text::PrintOptions;
use mirlo::{ErrorKind, Locations, Module, WarningKind};

use super::{assert_equivalent, inexact, printed};

const RELEASES: [u32; 8] = [16, 17, 19, 20, 21, 22, 23, 24];

/// Whether it is saved under another producer than mirlo's own, and so perhaps with ops that text would not bring back.
pub(super) fn is_of_another(module: &Module) -> bool {
    let has_generic_ops = module.warnings().iter().any(|warning| warning.kind() == WarningKind::OtherRelease);
    let producer = module.format().bytecode_header().map_or(&[][..], |header| header.producer());
    has_generic_ops
        || producer.starts_with(b"MLIR")
            && !producer.starts_with(b"MLIR22.1")
            && !producer.starts_with(b"MLIR22 (mirlo")
}

/// It can be printed and simplified. It is saved with the same ops, and then changes no more.
pub(super) fn survives(module: &Module) {
    printed(module, &PrintOptions::new());
    _ = module.clone().run("canonicalize,cse");
    let Some(once) = saved(module) else { return };
    assert_eq!(names(&once), names(module));
    if let Some(twice) = saved(&once).filter(|_| !inexact::in_bytecode(&once)) {
        assert_equivalent(&once, &twice, Locations::Compare, "saving for its release");
    }
}

/// It is refused with nothing written, or becomes a file that opens, and that needs no more converting.
pub(super) fn retargets(module: &Module, dice: usize) {
    for release in [22, RELEASES[dice % RELEASES.len()]] {
        let Some(bytes) = retargeted(module, release) else { continue };
        let counts =
            |bytes: &[u8]| File::new(bytes.to_vec()).and_then(|file| file.op_counts()).expect("it was written");
        let converted = Module::read(bytes.clone()).unwrap_or_else(|error| panic!("for {release}: {error}"));
        let is_generic = converted.warnings().iter().any(|warning| warning.kind() == WarningKind::OtherRelease);
        assert!(release != 22 || !is_generic || module.root().find_undecoded().is_some(), "{:?}", converted.warnings());
        if let Some(again) = retargeted(&converted, release) {
            assert_eq!(counts(&again), counts(&bytes), "retargeting to {release} twice");
        }
    }
}

fn retargeted(module: &Module, release: u32) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let Err(error) = module.retarget(&Target::new().mlir(release), &mut bytes) else { return Some(bytes) };
    assert!(bytes.is_empty() && matches!(error.kind(), ErrorKind::Refused | ErrorKind::Unwritable), "{error}");
    None
}

fn saved(module: &Module) -> Option<Module> {
    match bytecode::to_bytes(module.root(), &module.bytecode_options()) {
        Ok(bytes) => Some(Module::read(bytes).unwrap_or_else(|error| panic!("{error}"))),
        Err(error) => {
            assert!(matches!(error.kind(), WriteErrorKind::Unsupported | WriteErrorKind::Limit), "{error}");
            None
        }
    }
}

fn names(module: &Module) -> Vec<String> {
    module.walk().map(|op| op.name().to_string()).collect()
}

//! Whatever SPIR-V is read can be printed, written and read back equal.

use std::collections::HashSet;

use mirlo::spirv::{self, Binary};
use mirlo::{ErrorKind, Locations, Module, OpenOptions, Summary};

use super::{assert_equivalent, survives};

/// Checks a binary. Tells whether it was accepted.
pub fn spirv(input: &[u8]) -> bool {
    if !spirv::is_spirv(input) {
        return false;
    }
    let module = match Module::read(input.to_vec()) {
        Ok(module) => module,
        Err(error) => {
            assert!(error.offset().is_some() && error.message().starts_with("word "), "no word in {error}");
            return false;
        }
    };
    Summary::read(input.to_vec(), &OpenOptions::new()).expect("what opens has a summary");
    let settled = if repeats_a_type(input) { written(&module) } else { Some(module.clone()) };
    if let Some((settled, again)) = settled.and_then(|settled| written(&settled).map(|again| (settled, again))) {
        assert_equivalent(&settled, &again, Locations::Compare, "SPIR-V");
    }
    // As any other text or bytecode, it comes back inside a builtin.module.
    let mut wrapped = module.clone();
    let outer = wrapped.create_module(mirlo::Location::UNKNOWN);
    let (inner, body) = (wrapped.set_root(outer), wrapped.root().body().expect("a module has a body").id());
    wrapped.move_op(inner, mirlo::Position::End(body));
    survives(&wrapped, input.len() / 4);

    // An invalid module may not make sense in that form, but one that does must be writable or refused.
    let (root, mut converted) = (module.root().id(), module);
    if spirv::to_upstream_form(&mut converted, root).is_ok() && converted.verify().is_ok() {
        let _ = converted.write_spirv(std::io::sink());
    }
    true
}

/// Gives `None` if writing would pass a limit.
fn written(module: &Module) -> Option<Module> {
    let mut bytes = Vec::new();
    match module.write(&mut bytes) {
        Err(error) if error.kind() == ErrorKind::Unwritable && error.message().contains("limit") => None,
        Err(error) => panic!("{error}"),
        Ok(()) => Some(Module::read(bytes).unwrap_or_else(|error| panic!("in what was written: {error}"))),
    }
}

/// Whether it declares a type twice that SPIR-V allows only once. The two become one, which may then move.
fn repeats_a_type(input: &[u8]) -> bool {
    let is_unique = |name: &str| {
        name.starts_with("OpType") && !["Struct", "Array", "Pointer"].iter().any(|part| name.contains(part))
    };
    let (binary, mut seen) = (Binary::from_bytes(input).expect("it has opened"), HashSet::new());
    let mut unique = binary.instructions().filter(|own| own.name().is_some_and(is_unique));
    unique.any(|own| !seen.insert((own.opcode(), own.operands())))
}

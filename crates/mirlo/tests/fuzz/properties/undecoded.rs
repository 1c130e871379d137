//! What holds for a module with bytecode that was not decoded.

use mirlo::bytecode::{self, File, SectionKind, UndecodedGroup, VERSION, WriteErrorKind};
use mirlo::registry::{Knowledge, Trait};
use mirlo::text::PrintOptions;
use mirlo::{Locations, Module, OpRef};

use super::{assert_equivalent, inexact, printed, shown};

pub(super) fn survives(module: &Module, input: &[u8]) {
    let original = File::new(input.to_vec()).expect("it has opened");
    let other = (original.version() + 1) % (VERSION + 1);
    assert!(bytecode::to_bytes(module.root(), &module.bytecode_options().version(other)).is_err());

    is_not_lost_in_text(module);
    comes_back(module, &original);

    let mut edited = module.clone();
    let (root, note) = (edited.root().id(), edited.string_attr("a string that is new"));
    edited.set_attribute(root, "fuzz.note", note).expect("a string passes no limit");
    // A `sym_name` on an op that is known to be no symbol does not keep it alive.
    let is_symbol = |op: OpRef<'_>| op.definition().is_none_or(|known| known.has_trait(Trait::Symbol));
    let symbols = |module: &Module| module.root().symbols().filter(|&(_, op)| is_symbol(op)).count();
    for passes in ["cse,symbol-dce", "strip-debuginfo", "canonicalize,inline"] {
        if edited.run(passes).is_err() || edited.root().find_undecoded().is_none() {
            return;
        }
        assert_eq!(symbols(&edited), symbols(module), "a symbol was erased");
        comes_back(&edited, &original);
    }
}

pub(super) fn is_not_lost_in_text(module: &Module) {
    let holds_any = module.root().find_undecoded().is_some();
    let generic = PrintOptions::new().generic(true);
    // Custom syntax leaves out the locations of what it implies, but nothing else.
    let is_in_an_op = printed(module, &generic).is_some_and(|text| Module::parse(text).is_err());
    let options = generic.generic(!is_in_an_op).debug_info(true);
    if let Some(text) = printed(module, &options).filter(|_| holds_any) {
        let error = Module::parse(&text).expect_err("text with a placeholder is refused");
        assert!(error.line_and_column().is_some(), "no position in {error}\nin\n{}", shown(&text));
    }
}

/// Checks that it is written in the form of its file, and reads back with each payload at its old index.
fn comes_back(module: &Module, original: &File) {
    let bytes = match bytecode::to_bytes(module.root(), &module.bytecode_options()) {
        Ok(bytes) => bytes,
        Err(error) => return assert!(matches!(error.kind(), WriteErrorKind::Unsupported | WriteErrorKind::Limit)),
    };
    let file = File::new(bytes.clone()).expect("what was written has its tables");
    assert_eq!(file.header(), original.header());
    let keys = |file: &File| {
        let own = file.resources().filter(|resource| !resource.is_external);
        own.map(|resource| (resource.owner.to_vec(), resource.key.to_vec())).collect::<Vec<_>>()
    };
    assert!(keys(&file).starts_with(&keys(original)), "the resources have moved");

    if may_decode_now(module, original, &file) {
        return;
    }
    let again = Module::read(bytes).unwrap_or_else(|error| panic!("{error}"));
    if !inexact::in_bytecode(module) {
        assert_equivalent(module, &again, Locations::Compare, "bytecode with pinned tables");
    }
}

/// A damaged payload of a known dialect may have been kept for an index past the end of a table, which has since grown.
fn may_decode_now(module: &Module, before: &File, after: &File) -> bool {
    let size = |file: &File, kind| file.sections().iter().find(|it| it.kind == kind).map(|it| it.range.len());
    let is_known = |group: &UndecodedGroup| {
        let dialect = group.owner.split(|&byte| byte == b'.').next().unwrap_or_default();
        module.registry().knowledge(dialect) != Knowledge::Unknown
    };
    [SectionKind::Strings, SectionKind::Entries].into_iter().any(|kind| size(before, kind) != size(after, kind))
        && bytecode::undecoded(module).iter().any(is_known)
}

//! What holds for any input: it is refused with its position, or it is written and read back unchanged.
//!
//! The targets in `fuzz/` look for input that breaks this, and the tests beside this folder replay what they found.

mod edits;
mod generated;
mod inexact;
mod parts;
mod portable;
mod releases;
mod serde;
mod spirv;
mod undecoded;

use mirlo::bytecode::{self, LazyReader, ReadOptions, VERSION, WriteErrorKind};
use mirlo::text::{self, PrintError, PrintOptions};
use mirlo::{Blob, BlockRef, Ir, Locations, Module, OpenOptions, Summary, ValueRef};

pub use self::edits::edit;
pub use self::generated::{damaged, edits, passes, round_trips};
pub use self::inexact::items;
pub use self::portable::{artifact, export};
pub use self::spirv::spirv;

/// Checks each piece of a text, which may be split as the file tests are. Tells whether any was accepted.
pub fn text(mut input: &[u8]) -> bool {
    const MARKER: &[u8] = b"// -----";
    let mut any_accepted = false;
    while let Some(end) = input.windows(MARKER.len()).position(|window| window == MARKER) {
        any_accepted |= piece(&input[..end]);
        input = &input[end + MARKER.len()..];
    }
    piece(input) || any_accepted
}

fn piece(input: &[u8]) -> bool {
    let opened = Module::parse(input);
    match &opened {
        Ok(module) => {
            survives(module, input.len());
            // Any text may be refused as SPIR-V, but none may crash the writer.
            let _ = module.write_spirv(std::io::sink());
        }
        Err(error) => assert!(error.line_and_column().is_some(), "no position in {error}"),
    }
    opened.is_ok()
}

/// Checks a file of bytecode, with all three readers. Tells whether it was accepted.
pub fn bytecode(input: &[u8]) -> bool {
    if !bytecode::is_bytecode(input) || portable::is_artifact(input) {
        return false;
    }
    let blob = Blob::from(input.to_vec());
    let summary = Summary::read(blob.clone(), &OpenOptions::new());
    let lazy = LazyReader::new(mirlo::default_registry(), blob.clone(), &ReadOptions::new().file_name("<input>"))
        .and_then(|reader| reader.finish(|_| true));
    let module = match Module::read(blob) {
        Ok(module) => module,
        Err(error) => {
            assert!(error.offset().is_some(), "no offset in {error}");
            assert!(lazy.is_err(), "only the lazy reader accepts a file with {error}");
            return false;
        }
    };
    summary.expect("what opens has a summary");
    assert_equivalent(
        &module,
        &lazy.expect("the lazy reader accepts what opens").0,
        Locations::Compare,
        "reading lazily",
    );
    match bytecode::undecoded(&module) {
        [] if releases::is_of_another(&module) => releases::survives(&module),
        [] => survives(&module, input.len()),
        _ => undecoded::survives(&module, input),
    }
    releases::retargets(&module, input.len());
    true
}

/// Trying every option on every input would slow the search, so `dice` picks some.
fn survives(module: &Module, dice: usize) {
    through_bytecode(module, VERSION);
    through_bytecode(module, dice as u32 % VERSION);
    portable::through_artifact(module, dice);
    parts::taken_apart(module, dice);

    let options = PrintOptions::new().debug_info(true).assume_verified(true);
    let generic = options.clone().generic(true).hex_elements_over(Some(dice as u64 % 8));
    through_text(module, &generic, Some(Locations::Compare));
    // Custom syntax has no place for the locations of what it implies, such as a terminator.
    let comparison = (!inexact::in_custom_syntax(module)).then_some(Locations::Ignore);
    through_text(module, &options.clone().debug_info(false), comparison);

    // These leave things out on purpose, but what remains must still open.
    let lossy = options.local_scope(dice.is_multiple_of(2)).debug_info(dice.is_multiple_of(3));
    if let Some(text) = printed(module, &lossy.elide_resources_over(dice as u64 % 32)) {
        reopened(&text);
    }
}

fn through_bytecode(module: &Module, version: u32) {
    match bytecode::to_bytes(module.root(), &module.bytecode_options().version(version)) {
        Ok(bytes) => {
            let again = Module::read(bytes).unwrap_or_else(|error| panic!("version {version}: {error}"));
            if !inexact::in_bytecode(module) {
                assert_equivalent(module, &again, Locations::Compare, &format!("bytecode version {version}"));
            }
        }
        Err(error) => assert!(matches!(error.kind(), WriteErrorKind::Unsupported | WriteErrorKind::Limit), "{error}"),
    }
}

/// With no `comparison`, only the text has to come back the same.
fn through_text(module: &Module, options: &PrintOptions, comparison: Option<Locations>) {
    let Some(mut text) = printed(module, options) else { return };
    let mut module = module.clone();
    // Each round settles a level of an affine expression at least, and there are fewer of those than bytes.
    for _ in 0..text.len() {
        let Some(again) = reopened(&text) else { return };
        let Some(next) = printed(&again, options) else { return };
        if !inexact::in_text(&module) && (comparison.is_some() || !inexact::in_subscripts(&module)) {
            if let Some(locations) = comparison {
                assert_equivalent(&module, &again, locations, "text");
            }
            assert!(next == text, "the text changed from\n{}\nto\n{}", shown(&text), shown(&next));
        }
        if next == text {
            return;
        }
        (module, text) = (again, next);
    }
    panic!("the text never settles:\n{}", shown(&text));
}

/// Gives `None` if the text would pass a limit.
fn printed(ir: &Ir, options: &PrintOptions) -> Option<Vec<u8>> {
    match text::to_text(ir.root(), options) {
        Err(PrintError::TooDeep | PrintError::TooLarge { .. }) => None,
        result => Some(result.expect("memory takes any text")),
    }
}

/// Gives `None` for the one thing that only text refuses, as upstream does: a quantized type's scale out of range.
fn reopened(text: &[u8]) -> Option<Module> {
    match Module::parse(text) {
        Err(error) if error.message().starts_with("the expressed type allows scales from") => None,
        opened => Some(opened.unwrap_or_else(|error| panic!("{error}\nin what was printed:\n{}", shown(text)))),
    }
}

fn assert_equivalent(before: &Ir, after: &Ir, locations: Locations, journey: &str) {
    let is_equivalent = before.root().is_equivalent(after.root(), locations);
    assert!(is_equivalent, "{journey} changed\n{}\nto\n{}", generic_text(before), generic_text(after));
}

fn blocks(ir: &Ir) -> impl Iterator<Item = BlockRef<'_>> {
    ir.root().walk().flat_map(|op| op.regions()).flat_map(|region| region.blocks())
}

fn values(ir: &Ir) -> impl Iterator<Item = ValueRef<'_>> {
    ir.root().walk().flat_map(|op| op.results()).chain(blocks(ir).flat_map(|block| block.arguments()))
}

fn generic_text(ir: &Ir) -> String {
    shown(&printed(ir, &PrintOptions::new().generic(true).debug_info(true)).unwrap_or_default())
}

fn shown(text: &[u8]) -> String {
    String::from_utf8_lossy(text).into_owned()
}

//! `diff` after random edits. `is_equivalent` is the judge, since it shares no code with it.

use std::fs;

use fastrand::Rng;
use mirlo::diff::{Diff, DiffOptions, LineKind};
use mirlo::generate::Dice;
use mirlo::text::{self, PrintOptions};
use mirlo::{Attr, Locations, Mapping, Module, Op, OpRef, OpenOptions, Position};

use crate::properties::edit;
use crate::{rounds, seeds};

const PROGRAMS: [&str; 6] = [
    "diff/flow.mlir",
    "bytecode/structure.mlir",
    "examples/model.mlirbc",
    "examples/model.jaxexport",
    "artifacts/first@1.17.0.mlirbc",
    "spirv/nested-loops.spv",
];

/// Between them, these have every kind of type, attribute and location.
const SPELLINGS: [&str; 5] = ["attributes", "types", "locations", "resources", "quant"];

#[test]
fn a_changed_structure_is_never_equal() {
    let dice = &mut Dice::from_seed(0);
    for name in PROGRAMS {
        let old = Module::open(seeds().join(name)).unwrap();
        let verdicts = (0..rounds(40)).map(|_| {
            let mut new = old.clone();
            (0..=dice.below(4)).for_each(|_| _ = edit(&mut new, dice));
            differs(&old, &new, Locations::Ignore)
        });
        assert!(verdicts.filter(|&differs| differs).count() > rounds(40) / 2, "{name}");
    }
}

#[test]
fn a_changed_character_is_never_missed() {
    let (mut random, options) = (Rng::with_seed(0), OpenOptions::new().verify(false));
    for name in SPELLINGS {
        let old = options.read(fs::read(seeds().join(format!("bytecode/{name}.v6.mlirbc"))).unwrap()).unwrap();
        let text = text::to_text(old.root(), &PrintOptions::new().generic(true).debug_info(true)).unwrap();
        let old = options.parse(&text).unwrap();
        let verdicts = (0..rounds(150)).filter_map(|_| {
            let (mut text, at) = (text.clone(), random.usize(..text.len()));
            text[at] = if text[at].is_ascii_digit() { random.u8(b'0'..=b'9') } else { random.u8(b'a'..=b'z') };
            let new = options.parse(text).ok()?;
            // The judge does not see the resources that no attribute names.
            let is_judged = !old.root().is_equivalent(new.root(), Locations::Compare) || old.resources().count() == 0;
            is_judged.then(|| differs(&old, &new, Locations::Compare))
        });
        assert!(verdicts.filter(|&differs| differs).count() > 3, "{name}");
    }
}

#[test]
fn the_bits_beside_elements_do_not_count() {
    for (ty, (start, times), [end, padded, changed]) in [
        ("120xi4", ("01", 119), ["0F", "FF", "07"]),
        ("120xi12", ("0100", 119), ["FF0F", "FFFF", "7F0F"]),
        ("120xcomplex<i4>", ("0102", 119), ["0F0F", "FF1F", "070F"]),
        ("101xi1", ("55", 12), ["15", "F5", "05"]),
    ] {
        let [old, padded, changed] = [end, padded, changed].map(|end| {
            let value = format!(r#"dense<"0x{}{end}"> : tensor<{ty}>"#, start.repeat(times));
            Module::parse(format!(r#""my.op"() {{a = {value}}} : () -> ()"#)).unwrap()
        });
        let verdicts = [padded, changed].map(|new| old.diff(&new, &DiffOptions::new()).unwrap().is_empty());
        assert_eq!(verdicts, [true, false], "{ty}");
    }
}

#[test]
fn each_op_that_shares_a_large_attribute_tells_how_that_differs() {
    const OPS: usize = 30;
    let [old, new] = [1, 2].map(|last| {
        let entries = String::from_iter((0..3000).map(|index| format!("k{index} = {index}, ")));
        let ops =
            String::from_iter((0..OPS).map(|index| format!(r#""my.op"() <#d> {{a = [#d, {index}]}} : () -> () "#)));
        Module::parse(format!("#d = {{{entries} z = dense<[{}{last}]> : tensor<41xi8>}} {ops}", "0, ".repeat(40)))
            .unwrap()
    });
    let diff = old.diff(&new, &DiffOptions::new()).unwrap().to_string();
    let note = "1 of 41 elements differs, [40] was 1 and is 2";
    assert_eq!(diff.matches(&format!("// z: {note}; a: {note}\n")).count(), OPS, "{diff}");
}

#[test]
fn an_inserted_op_is_one_line() {
    let mut random = Rng::with_seed(0);
    for name in PROGRAMS {
        let old = Module::open(seeds().join(name)).unwrap();
        for _ in 0..rounds(8) {
            let mut new = old.clone();
            // A twin is the hardest to tell from its neighbours.
            let twins = ops(&old).filter(|op| op.regions().len() == 0 && op.results().len() > 0);
            let op = pick(&mut random, twins).unwrap().id();
            let twin = new.clone_op(op, &mut Mapping::default());
            new.move_op(twin, Position::Before(op));
            assert_eq!(changes(&old, &new), [LineKind::Added], "{name}");
            assert_eq!(changes(&new, &old), [LineKind::Removed], "{name}");
        }
    }
}

#[test]
fn what_no_op_shows_counts_too() {
    let replaced = |name: &str, old: &[u8], new: &[u8]| {
        let mut bytes = fs::read(seeds().join(name)).unwrap();
        let (before, at) = (Module::read(bytes.clone()).unwrap(), memchr::memmem::find(&bytes, old).unwrap());
        bytes[at..][..new.len()].copy_from_slice(new);
        compare(&before, &Module::read(bytes).unwrap(), Locations::Ignore).to_string()
    };
    assert!(
        replaced("examples/model.jaxexport", b"cpu\0", b"tpu")
            .contains("-platforms = [\"cpu\"]\n+platforms = [\"tpu\"]")
    );
    // Only undecoded properties refer to this string.
    let undecodable = "bytecode/undecodable.v6.mlirbc";
    assert!(replaced(undecodable, b"only here", b"O").contains("// properties: undecoded bytecode"));

    let old = Module::open(seeds().join("examples/model.jaxexport")).unwrap();
    let mut new = old.clone();
    let mark = |gradient: &mut Module| {
        let root = gradient.root().id();
        Ok(gradient.set_attribute(root, "my.mark", Attr::TRUE)?)
    };
    new.edit_gradients(mark).unwrap();
    assert!(compare(&old, &new, Locations::Ignore).hunks()[0].place.starts_with("gradient 1, "));
}

/// Checks the verdict, and gives it.
fn differs(old: &Module, new: &Module, locations: Locations) -> bool {
    let diff = compare(old, new, locations);
    let are_equal = old.root().is_equivalent(new.root(), locations);
    let show = |module: &Module| text::to_text(module.root(), &PrintOptions::new().generic(true)).unwrap();
    assert_eq!(diff.is_empty(), are_equal, "{diff}\n{}\n{}", show(old).escape_ascii(), show(new).escape_ascii());
    let shows_a_change = |hunk: &mirlo::diff::Hunk| hunk.lines.iter().any(|line| line.kind != LineKind::Context);
    assert!(diff.hunks().iter().all(shows_a_change), "{diff}");
    !are_equal
}

fn compare(old: &Module, new: &Module, locations: Locations) -> Diff {
    old.diff(new, &DiffOptions::new().locations(locations == Locations::Compare)).unwrap()
}

fn changes(old: &Module, new: &Module) -> Vec<LineKind> {
    let diff = compare(old, new, Locations::Ignore);
    // Shown only if the test fails.
    println!("{diff}");
    let lines = diff.hunks().iter().flat_map(|hunk| &hunk.lines);
    lines.map(|line| line.kind).filter(|&kind| kind != LineKind::Context).collect()
}

/// All but the root.
fn ops(module: &Module) -> impl Iterator<Item = OpRef<'_>> {
    module.walk().filter(|&op| Op::from(op) != module.root().id())
}

fn pick<T>(random: &mut Rng, all: impl Iterator<Item = T>) -> Option<T> {
    random.choice(Vec::from_iter(all))
}

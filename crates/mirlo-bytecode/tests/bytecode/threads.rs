//! Modules that are large enough to be read and written on several threads.

use mirlo_bytecode::{File, ReadOptions, SectionKind, WriteOptions, to_bytes};
use mirlo_core::limits::REGION_NESTING;
use mirlo_core::{Ir, Use};

use crate::{assert_same, on_small_stack, parse, registry, round_trip};

/// Many dialects, properties, regions that capture and that do not, uses before definitions, and shuffled uses.
fn large() -> Ir {
    let ops = |i: usize| {
        format!(
            r#"%{i} = "d{}.op{}"(%{next}, %{i}) {{v = #d{}.a<{i}>}} : (i32, i32) -> i32
               "d.holder"() ({{
               ^entry(%a: !d.t<{}>, %b: i32 loc(unknown)):
                 %c = arith.addi %b, {other} overflow<nsw> : i32
               }}) : () -> ()
            "#,
            i % 3,
            i % 200,
            i % 5,
            i % 7,
            next = (i + 1) % 8000,
            other = if i.is_multiple_of(2) { "%b" } else { "%0" },
        )
    };
    let mut ir = parse(&(0..8000).map(ops).collect::<String>());
    let value = ir.root().body().unwrap().first_op().unwrap().result(0);
    let (value, mut uses) = (value.id(), value.uses().collect::<Vec<Use>>());
    fastrand::Rng::with_seed(1).shuffle(&mut uses);
    ir.reorder_uses(value, &uses);
    ir
}

fn read(bytes: &[u8], parallel: bool) -> Result<Ir, String> {
    let options = ReadOptions::new().verify(false).parallel(parallel);
    mirlo_bytecode::read(registry(), bytes.to_vec(), &options).map(|(ir, _)| ir).map_err(|error| error.to_string())
}

#[test]
fn threads_change_nothing() {
    let ir = large();
    for version in [1, 6] {
        let options = WriteOptions::new().version(version);
        let bytes = to_bytes(ir.root(), &options).unwrap();
        assert!(to_bytes(ir.root(), &options.clone().parallel(false)).unwrap() == bytes);
        let copy = read(&bytes, true).unwrap();
        assert_same(&copy, &ir);
        assert!(to_bytes(copy.root(), &options).unwrap() == bytes);
    }
}

#[test]
fn deep_regions_around_many_ops_fit_in_the_stack() {
    on_small_stack(|| {
        let ops = "\"d.op\"() : () -> ()\n".repeat(21_000);
        let (open, close) = ("\"d.op\"() ({".repeat(REGION_NESTING - 1), "}) : () -> ()".repeat(REGION_NESTING - 1));
        round_trip(&parse(&[open, ops, close].concat()), &WriteOptions::new());
    });
}

#[test]
fn damage_is_reported_as_by_one_thread() {
    let bytes = crate::write(&large());
    let file = File::new(bytes.clone()).unwrap();
    for kind in [SectionKind::Entries, SectionKind::Ops] {
        let range = file.sections().iter().find(|section| section.kind == kind).unwrap().range.clone();
        assert!(range.len() > 200_000);
        let mut damaged = bytes.clone();
        damaged[range.start + range.len() / 2..][..64].fill(0xFF);
        let [one, many] = [false, true].map(|parallel| read(&damaged, parallel).map(|ir| crate::text(ir.root())));
        assert!(one == many && one != Ok(crate::text(large().root())));
    }
}

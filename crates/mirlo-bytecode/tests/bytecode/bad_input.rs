//! Damaged and hostile files.

use mirlo_bytecode::{File, ReadErrorKind, ReadOptions, WriteOptions, to_bytes};
use mirlo_core::limits::REGION_NESTING;
use mirlo_core::{Attr, Ir, Location, NamedAttr, Position};

use crate::handmade::{Handmade, op, varints};
use crate::upstream::files;
use crate::{assert_same, fixture, on_small_stack, read, registry, write};

const HUGE: u64 = 1 << 40;

#[track_caller]
fn assert_refused(file: &Handmade, expected: &str) {
    let error = mirlo_bytecode::read(crate::registry(), file.bytes(), &crate::strictly()).unwrap_err();
    assert!(error.message().contains(expected) && error.offset().is_some(), "{error}");
    assert_eq!(error.kind() == ReadErrorKind::Limit, expected == "limit");
}

#[test]
fn every_prefix_is_refused() {
    let registry = registry();
    for (bytes, ..) in files() {
        for len in 0..bytes.len() {
            let error = mirlo_bytecode::read(registry.clone(), bytes[..len].to_vec(), &ReadOptions::new()).unwrap_err();
            assert!(error.offset().unwrap() <= len, "{error}");
        }
    }
}

#[test]
fn a_mutant_is_refused_or_survives_a_round_trip() {
    let (registry, mut random, mut accepted) = (registry(), fastrand::Rng::with_seed(2), 0);
    let read = |bytes| mirlo_bytecode::read(registry.clone(), bytes, &ReadOptions::new());
    for (bytes, ..) in files() {
        for _ in 0..500 {
            let mut mutant = bytes.clone();
            for _ in 0..random.usize(1..3) {
                let byte = &mut mutant[random.usize(4..bytes.len())];
                *byte = [*byte ^ 1 << random.u8(..8), byte.wrapping_add(2), 0, 0xFF][random.usize(..4)];
            }
            let counts = File::new(mutant.clone()).and_then(|file| file.op_counts());
            let Ok((ir, header)) = read(mutant) else { continue };
            assert!(ir.op_count() as u64 - counts.unwrap().values().sum::<u64>() <= 1);
            // Under the name of an older release, the writer would turn ranges of locations into points.
            match to_bytes(ir.root(), &WriteOptions::like(&header).producer(mirlo_bytecode::PRODUCER)) {
                Ok(again) => assert_same(&read(again).unwrap().0, &ir),
                // A known op can get any attribute as its properties, if the file says that its writer did not know it.
                Err(error) => assert!(error.to_string().contains("propert"), "{error}"),
            }
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn damaged_headers_are_explained() {
    let good = fixture("types.v6.mlirbc");
    let cases = [
        (b"module {}".to_vec(), r"offset 0x0: expected MLIR bytecode, which starts with 'ML\EFR', found 'modu'"),
        (b"ML\xEFR\x0F".to_vec(), "offset 0x4: the file has bytecode version 7, and the newest known is 6"),
        (b"ML\xEFR\x0Dabc".to_vec(), "offset 0x8: expected a NUL after the producer, found the end"),
        (b"ML\xEFR\x0D\0\x09".to_vec(), "offset 0x6: expected the id of a section, found 0x09"),
        (b"ML\xEFR\x0D\0\x80\x01\x07".to_vec(), "offset 0x8: expected a power of two as an alignment, found 3"),
        (b"ML\xEFR\x0D\0\x80\x01\x05\0".to_vec(), "offset 0x9: expected padding, found 0x00"),
        (
            b"ML\xEFR\x0D\0\0\x09a".to_vec(),
            "offset 0x8: expected 4 bytes for a section, found 1 before the end of the file",
        ),
        ([&good[..], b"\x04\x01"].concat(), "expected one section 'ops', found a second"),
    ];
    for (bytes, expected) in cases {
        let message = File::new(bytes).unwrap_err().to_string();
        assert!(message.ends_with(expected), "{message}");
    }
}

#[test]
fn a_fused_location_without_members_is_unknown() {
    let ir = read(Handmade::holding([vec![12, 0]]).bytes()).unwrap();
    assert_eq!(ir.root().walk().last().unwrap().attribute("t").unwrap(), Attr::from(Location::UNKNOWN));
    let ir = read(Handmade::holding([vec![13, 0, 1]]).bytes()).unwrap();
    assert_same(&read(write(&ir)).unwrap(), &ir);
}

#[test]
fn damaged_attributes_are_explained() {
    let cases: [(&[&[u64]], _); 11] = [
        (&[&[0, 1, 3]], "an attribute or type contains itself"),
        (&[&[0, 1, 4], &[0, 2, 0, 3]], "an attribute or type contains itself"),
        (&[&[0, 1, 9]], "index 9 is out of range for an attribute: there are 4"),
        (&[&[0, HUGE]], "1099511627776 elements are announced, but only 0 bytes are left"),
        (&[&[7, 0]], "expected the end of an attribute or type, found 1 more bytes"),
        (&[&[99]], "MLIR 22 has no builtin attribute with the code 99"),
        (&[&[14, 1, 1]], r#"expected a location, found "t""#),
        (&[&[9, 0, 0]], "expected the type of a float, found i1"),
        (&[&[17, 0, HUGE, 0]], "expected 1099511627776 elements of an array, found 0 bytes"),
        (&[&[22, 1, 5, 1, 1, 1, 1, 1]], "expected at most 4 lines and columns, found 5"),
        (&[&[1, 2, 1, 0, 1, 0]], "the name 't' is given twice"),
    ];
    for (attrs, expected) in cases {
        assert_refused(&Handmade::holding(attrs.iter().map(|attr| attr.to_vec())), expected);
    }
}

#[test]
fn data_must_fit_its_shape() {
    let of_tensor =
        |attr, element| Handmade { types: vec![element, vec![13, 1, 2 * HUGE, 0]], ..Handmade::holding([attr]) };
    assert_refused(&of_tensor(vec![18, 1, 2, 0, 0], vec![0, 32]), "2 bytes are neither the 1099511627776 elements");
    assert_refused(&of_tensor(vec![19, 1, 0], vec![0, 32]), "1099511627776 strings are announced");
}

#[test]
fn damage_that_nothing_reaches_does_not_count() {
    // Attribute 4 holds the damaged 5 and the sound 6.
    let mut file = Handmade::holding([vec![7], vec![0, 2, 6, 5], vec![99], vec![0, 0]]);
    assert_eq!(read(file.bytes()).unwrap().op_count(), 2);
    file.attrs.extend([vec![1, 1, 1, 6], vec![1, 1, 1, 4]]);
    file.ops = [varints(&[2]), op(0x01, &[7])].concat();
    assert_eq!(read(file.bytes()).unwrap().op_count(), 2);
    file.ops = [varints(&[2]), op(0x01, &[8])].concat();
    assert_refused(&file, "no builtin attribute with the code 99");
}

#[test]
fn damaged_ops_are_explained() {
    let defined_and_used =
        |order: &[u64]| vec![varints(&[1, 1, 4]), op(0x22, &[&[1, 0], order].concat()), op(0x04, &[3, 0, 0, 0])];
    let cases = [
        (vec![varints(&[HUGE, 0])], "1099511627776 blocks are announced"),
        (vec![varints(&[1, HUGE])], "1099511627776 values are announced"),
        (vec![varints(&[1, 0, 2 * HUGE])], "1099511627776 ops are announced"),
        (vec![varints(&[1, 0, 2]), op(0x10, &[2 * HUGE])], "1099511627776 regions are announced"),
        (vec![varints(&[1, 0, 2]), op(0x80, &[])], "an op has the parts 0x80"),
        (vec![varints(&[1, 0, 2]), op(0x01, &[0])], "expected a dictionary, found loc(unknown)"),
        (vec![varints(&[1, 0, 2]), op(0x04, &[1, 0])], "index 0 is out of range for a value: there are 0"),
        (vec![varints(&[1, 0, 2]), op(0x08, &[1, 1])], "index 1 is out of range for a block: there are 1"),
        (vec![varints(&[1, 1, 2]), op(0x04, &[1, 0])], "expected 1 values in a region, found 0"),
        (vec![varints(&[1, 0, 2]), op(0x02, &[1, 0])], "expected 0 values in a region, found more"),
        (vec![varints(&[1, 0, 0, 0])], "expected the end of the ops, found 1 more bytes"),
        (defined_and_used(&[4, 1, 0]), "expected an order of 3 uses, found one of 2"),
        (defined_and_used(&[6, 1, 1, 0]), "expected an order of uses, found place 1 twice"),
        (defined_and_used(&[5, 0, 3]), "index 3 is out of range for a use: there are 3"),
        (defined_and_used(&[3, 0]), "expected a use, found the end"),
    ];
    for (region, expected) in cases {
        assert_refused(&Handmade::with_region(&region), expected);
    }
}

#[test]
fn depth_has_a_limit() {
    on_small_stack(|| {
        let arrays = (4..100_000).map(|element| vec![0, 1, element]).chain([vec![7]]);
        assert_refused(&Handmade::holding(arrays), "limit");

        // The implicit module and the outermost op are two of the levels.
        let regions = |depth| {
            let level = [varints(&[1, 0, 2]), op(0x10, &[2])].concat();
            Handmade::with_region(&[level.repeat(depth - 2), varints(&[0])])
        };
        let deepest = read(regions(REGION_NESTING).bytes()).unwrap();
        assert_same(&read(write(&deepest)).unwrap(), &deepest);
        assert_refused(&regions(REGION_NESTING + 1), "limit");
        assert_eq!(File::new(regions(100_000).bytes()).unwrap().op_counts().unwrap_err().kind(), ReadErrorKind::Limit);
    });
}

#[test]
fn references_to_one_long_string_have_a_limit() {
    // Each is the same string of a megabyte, with a type.
    let count = 1000;
    let list = [0, count].into_iter().chain(4..4 + count).collect();
    let strings = (0..count).map(|_| vec![3, 3, 0]);
    assert_refused(
        &Handmade { strings: vec![vec![b's'; 1 << 20]], ..Handmade::holding([list].into_iter().chain(strings)) },
        "limit",
    );
}

#[test]
fn references_to_one_large_dictionary_have_a_limit() {
    let mut ir = Ir::default();
    let entries =
        Vec::from_iter((0..10_000).map(|key| NamedAttr { name: ir.name(key.to_string()), value: Attr::UNIT }));
    let (dictionary, body) = (ir.dictionary(&entries).unwrap(), ir.root().body().unwrap().id());
    for entry in entries {
        let op = ir.builder(Position::End(body)).op("t.op").property("p", entry.name).build();
        ir.set_discardable_attributes(op, dictionary);
    }
    assert_eq!(read(write(&ir)).unwrap_err().kind(), ReadErrorKind::Limit);
}

#[test]
fn a_message_stays_short() {
    let twice = Handmade::holding([vec![1, 2, 4, 0, 4, 0], vec![2, 3]]);
    let bytes = Handmade { strings: vec![vec![b's'; 1 << 20]], ..twice }.bytes();
    let error = mirlo_bytecode::read(crate::registry(), bytes, &crate::strictly()).unwrap_err();
    assert!(error.message().len() < 2000 && error.message().ends_with("is given twice"));
}

//! Integer attributes of every width.

use mirlo_core::Signedness::{Signed, Signless, Unsigned};
use mirlo_core::{Attr, AttrKind, Integer, Ir, Type, TypeKind, limits};

use crate::invalid;

#[test]
fn each_type_takes_exactly_its_range() {
    let mut ir = Ir::default();
    for (width, signedness) in (1..=126).flat_map(|width| [Signless, Signed, Unsigned].map(|it| (width, it))) {
        let (ty, half) = (ir.intern_type(TypeKind::Integer { width, signedness }).unwrap(), 1i128 << (width - 1));
        for value in [-half - 1, -half, -1, 0, half - 1, half, 2 * half - 1, 2 * half] {
            let expected = match signedness {
                Signed => (-half..half).contains(&value).then_some(value),
                Unsigned => (0..2 * half).contains(&value).then_some(value),
                Signless if !(-half..2 * half).contains(&value) => None,
                Signless if width == 1 => Some(value & 1),
                Signless => Some(if value >= half { value - 2 * half } else { value }),
            };
            let attr = ir.integer_attr(ty, value).ok();
            assert_eq!(attr.and_then(|attr| ir.at(attr).as_integer()?.to_i128()), expected, "{value} {width}");
            let from_bits = ir.integer_attr_from_bits(ty, &[value as u64, (value >> 64) as u64]).unwrap();
            assert!(attr.is_none_or(|attr| attr == from_bits), "{value} {width}");
        }
    }
}

#[test]
fn odd_types_have_integers_too() {
    let mut ir = Ir::default();
    let (empty, widest) = (ir.integer_type(0).unwrap(), ir.integer_type(limits::INTEGER_WIDTH).unwrap());
    assert_eq!(ir.integer_attr(empty, 0).unwrap(), ir.integer_attr_from_bits(empty, &[7]).unwrap());
    invalid(ir.integer_attr(empty, -1), "out of range");
    assert_eq!(ir.integer_attr(Type::I1, -1), Ok(Attr::TRUE));
    for (ty, value) in [(Type::INDEX, u64::MAX.into()), (widest, -1i128)] {
        let attr = ir.integer_attr(ty, value).unwrap();
        assert_eq!(ir.at(attr).as_i64(), Some(-1));
    }
    invalid(ir.integer_attr(Type::F32, 0), "an integer cannot have the type");
    invalid(ir.integer_attr_from_bits(Type::NONE, &[]), "an integer cannot have the type");
}

#[test]
fn missing_bits_are_zero_and_spare_ones_ignored() {
    let mut ir = Ir::default();
    let wide = ir.integer_type(200).unwrap();
    for (ty, bits, words) in [
        (wide, &[u64::MAX][..], &[u64::MAX, 0][..]),
        (wide, &[1, 2, 3, 0x180, 9], &[1, 2, 3, -0x80i64 as u64]),
        (Type::UI8, &[0x1FF], &[0xFF]),
        (Type::I8, &[], &[0]),
    ] {
        let kind = AttrKind::Integer { ty, value: Integer::from_words(words) };
        assert_eq!(ir.integer_attr_from_bits(ty, bits).unwrap(), ir.intern_attr(kind).unwrap());
    }
}

#[test]
fn a_number_has_one_form_and_endless_words() {
    assert_eq!(Integer::from_words(&[u64::MAX; 3]), Integer::new(-1));
    assert_eq!(Integer::from_words(&[]), Integer::new(0));
    let positive = Integer::from_words(&[1 << 63, 0, 0]);
    assert_eq!((positive.to_i64(), positive.to_i128(), positive.word_count()), (None, Some(1 << 63), 2));
    let negative = Integer::from_words(&[5, 0, u64::MAX]);
    assert_eq!((negative.to_i128(), negative.word(0), negative.word(99)), (None, 5, u64::MAX));
    assert!(negative.is_negative() && !positive.is_negative());
}

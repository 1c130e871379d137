//! The float formats: the small ones in full, and the large ones against the processor.

use mirlo_core::FloatKind::{self, *};
use mirlo_core::{AttrKind, FloatValue, Ir, Type};

use crate::invalid;

/// The least and the greatest positive number of each small format, and how many NaNs and infinities it has.
const SMALL: [(FloatKind, f64, f64, usize, usize); 14] = [
    (F4E2M1FN, 0.5, 6.0, 0, 0),
    (F6E2M3FN, 0.125, 7.5, 0, 0),
    (F6E3M2FN, 0.0625, 28.0, 0, 0),
    (F8E3M4, two_to(-6), 15.5, 30, 2),
    (F8E4M3, two_to(-9), 240.0, 14, 2),
    (F8E4M3FN, two_to(-9), 448.0, 2, 0),
    (F8E4M3FNUZ, two_to(-10), 240.0, 1, 0),
    (F8E4M3B11FNUZ, two_to(-13), 30.0, 1, 0),
    (F8E5M2, two_to(-16), 57344.0, 6, 2),
    (F8E5M2FNUZ, two_to(-17), 57344.0, 1, 0),
    (F8E8M0FNU, two_to(-127), two_to(127), 1, 0),
    (BF16, two_to(-133), 255.0 * two_to(120), 254, 2),
    (F16, two_to(-24), 65504.0, 2046, 2),
    (TF32, two_to(-136), 2047.0 * two_to(117), 2046, 2),
];

const fn two_to(power: i64) -> f64 {
    f64::from_bits(((1023 + power) as u64) << 52)
}

#[test]
fn every_pattern_of_a_small_format_reads_back_and_rounds_to_nearest() {
    assert!(FloatKind::ALL.iter().filter(|kind| kind.width() < 32).eq(SMALL.iter().map(|row| &row.0)));
    for (kind, least, greatest, nans, infinities) in SMALL {
        let values: Vec<_> = (0..1 << kind.width()).map(|bits| kind.to_f64(bits)).collect();
        let count = |is: fn(f64) -> bool| values.iter().filter(|&&value| is(value)).count();
        assert_eq!((count(f64::is_nan), count(f64::is_infinite)), (nans, infinities), "{kind:?}");
        assert!((0..).zip(&values).all(|(bits, &value)| value.is_nan() || kind.bits_of(value) == bits), "{kind:?}");

        let rising: Vec<_> = values.iter().copied().take_while(|it| it.is_finite() && it.is_sign_positive()).collect();
        assert_eq!((rising[usize::from(kind != F8E8M0FNU)], rising[rising.len() - 1]), (least, greatest));
        for (low, pair) in (0..).zip(rising.windows(2)) {
            let middle = pair[0].midpoint(pair[1]);
            // The significand of `f8E8M0FNU` is always 1, so its ties go up.
            let even = if kind == F8E8M0FNU { low + 1 } else { low + low % 2 };
            let rounded = [middle.next_down(), middle, middle.next_up()].map(|value| kind.bits_of(value));
            assert_eq!(rounded, [low, even, low + 1], "{kind:?} {middle}");
        }
    }
}

#[test]
fn what_a_format_cannot_hold_becomes_what_it_can() {
    for (kind, value, bits) in [
        (F16, 65519.9, 0x7BFF),
        (F16, -65520.0, 0xFC00),
        (F16, f64::NAN, 0x7E00),
        (F16, -1e-300, 0x8000),
        (F8E4M3FN, 464.0, 0x7E),
        (F8E4M3FN, 465.0, 0x7F),
        (F8E4M3FNUZ, f64::INFINITY, 0x80),
        (F8E4M3FNUZ, -0.0, 0),
        (F4E2M1FN, -1e300, 0xF),
        (F8E8M0FNU, -1.0, 0xFF),
        (F8E8M0FNU, 0.0, 0),
        (F80, -1.0, 0xBFFF_8000_0000_0000_0000),
        (F80, f64::INFINITY, 0x7FFF_8000_0000_0000_0000),
        (F128, 1.5, 0x3FFF_8000 << 96),
    ] {
        assert_eq!(kind.bits_of(value), bits, "{kind:?} {value}");
    }
    let extreme = |exponent| F32.encode(FloatValue::Finite { negative: false, significand: u128::MAX, exponent });
    assert_eq!((extreme(i32::MIN), extreme(i32::MAX)), (0, 0x7F80_0000));
    assert_eq!(F80.decode(0x3FFF << 64), FloatValue::Nan, "its leading digit is missing");
}

#[test]
fn large_formats_agree_with_the_processor() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let single = f32::from_bits(random.u32(..));
        let (near, any) = (f64::from(single) * (1.0 + random.f64()), f64::from_bits(random.u64(..)));
        assert!(single.is_nan() || F32.to_f64(single.to_bits().into()) == f64::from(single));
        for value in [near, any].into_iter().filter(|value| !value.is_nan()) {
            assert_eq!(F32.bits_of(value), (value as f32).to_bits().into());
            assert_eq!([F64, F80, F128].map(|kind| kind.to_f64(kind.bits_of(value))), [value; 3]);
        }
        let significand = random.u128(..);
        let bits = F64.encode(FloatValue::Finite { negative: false, significand, exponent: 0 });
        assert_eq!(bits, (significand as f64).to_bits().into());
    }
}

#[test]
fn a_float_attribute_holds_bits_of_its_type() {
    let mut ir = Ir::default();
    let tenth = ir.float_attr(Type::F16, 0.1).unwrap();
    assert_eq!(ir.at(tenth).kind(), AttrKind::Float { ty: Type::F16, bits: 0x2E66 });
    assert_eq!(ir.at(tenth).as_f64(), Some(0.0999755859375));
    assert_ne!(ir.float_attr(Type::F32, 0.0), ir.float_attr(Type::F32, -0.0));
    invalid(ir.float_attr(Type::I32, 1.0), "a float cannot have the type");
    invalid(ir.intern_attr(AttrKind::Float { ty: Type::F16, bits: 1 << 16 }), "are not a float");
    assert_eq!((BF16.name(), BF16.precision(), F80.precision()), ("bf16", 8, 64));
}

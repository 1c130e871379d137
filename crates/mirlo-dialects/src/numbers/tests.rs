//! The arithmetic against second opinions: Rust's own integers, and software floats of each narrow format.

use fastrand::Rng;
use mirlo_core::FloatKind;
use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Single};

use super::Operation::*;
use super::{Float, Int};

#[test]
fn integers_agree_with_rust() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| rng.i128(..) >> rng.u32(..128));
        let (x, y, count) = (a.cast_unsigned(), b.cast_unsigned(), u32::try_from(b).ok());
        let unsigned = |result: Option<u128>| result.map(u128::cast_signed);
        for (operation, wanted) in [
            (Add, Some(a.wrapping_add(b))),
            (Sub, Some(a.wrapping_sub(b))),
            (Mul, Some(a.wrapping_mul(b))),
            (Xor, Some(a ^ b)),
            (DivS, a.checked_div(b)),
            (RemS, a.checked_rem(b)),
            (DivU, unsigned(x.checked_div(y))),
            (RemU, unsigned(x.checked_rem(y))),
            (CeilDivU, unsigned((y != 0).then(|| x.div_ceil(y)))),
            (MaxU, unsigned(Some(x.max(y)))),
            (Shl, count.and_then(|count| a.checked_shl(count))),
            (ShrS, count.and_then(|count| a.checked_shr(count))),
            (ShrU, unsigned(count.and_then(|count| x.checked_shr(count)))),
        ] {
            let found = operation.apply(Int::Small(a), Int::Small(b), 128).map(|exact| exact.signed(128));
            assert_eq!(found, wanted.map(Int::Small), "{operation:?} of {a} and {b}");
        }
    }
}

#[test]
fn rounding_twice_is_exact() {
    fn check<T: rustc_apfloat::Float>(kind: FloatKind) {
        let rng = &mut Rng::with_seed(1);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| Float::new(kind, &Int::Small(rng.i128(..))));
            let (x, y) = (T::from_bits(a.bits), T::from_bits(b.bits));
            let found = [Float::add, Float::subtract, Float::multiply, Float::divide].map(|operation| operation(a, b));
            for (found, wanted) in found.into_iter().zip([x + y, x - y, x * y, x / y].map(|result| result.value)) {
                let found = found.unwrap();
                assert!(found.bits == wanted.to_bits() || found.is_nan() && wanted.is_nan(), "{a:?} and {b:?}");
            }
        }
    }
    check::<Float8E4M3FN>(FloatKind::F8E4M3FN);
    check::<Float8E5M2>(FloatKind::F8E5M2);
    check::<BFloat>(FloatKind::BF16);
    check::<Half>(FloatKind::F16);
    check::<Single>(FloatKind::F32);
    check::<Double>(FloatKind::F64);
}

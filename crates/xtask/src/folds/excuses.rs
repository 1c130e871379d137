//! The differences from mlir-opt 22 that `docs/compatibility.md` lists.

use mirlo::transform::fold::constant;
use mirlo::{AttrKind, ValueRef};

/// Why the two results of a case may differ, if they may.
pub(super) fn excuse(case: &str, ours: ValueRef<'_>, theirs: ValueRef<'_>) -> Option<&'static str> {
    let has = |words: &str| words.split('|').any(|word| case.contains(word));
    let is_left = constant(ours).is_none();
    if has("math.erf|math.asinh|math.acosh|math.atanh") && is_close(ours, theirs) == Some(true) {
        Some("another maths library, within 2 units in the last place")
    } else if is_left && has("arith.sh|floordivsi") && has("dense<[") {
        Some("mlir-opt folds dense elements of which one is undefined")
    } else if is_left && has("f4E|f6E|E8M0") && has("divf|remf|subf|negf|extf|truncf|itofp|math.") {
        Some("mlir-opt folds what a small float format cannot hold")
    } else if has("math.ceil|math.floor|math.roundeven") && has("f8E3M4|f6E2M3FN") {
        Some("mlir-opt overflows in rounding a format with a short exponent")
    } else if has("extf|truncf") && has("E8M0FNU to|E8M0FNU> to") && has("0xFF") {
        Some("mlir-opt converts the NaN of f8E8M0FNU to infinity")
    } else if has("bitcast") && has("to f80") && floats(ours)?.iter().all(|float| float.1.is_nan()) {
        Some("mlir-opt changes the bits of an f80 that lacks its integer bit")
    } else if is_left && has("atan2") && floats(theirs)?.iter().any(|float| float.1.is_nan()) {
        Some("mlir-opt folds atan2 of two zeros to NaN")
    } else if has("index.ceildivs") && starts_with_least(case)? {
        Some("mlir-opt negates the least index in ceildivs")
    } else {
        None
    }
}

/// Whether the first constant is the least index of 32 or of 64 bits.
fn starts_with_least(case: &str) -> Option<bool> {
    let number: i64 = case.split_once("arith.constant ")?.1.split_once(' ')?.0.parse().ok()?;
    Some(number as i32 == i32::MIN || number == i64::MIN)
}

/// The bits and the value of each float in a constant.
fn floats(value: ValueRef<'_>) -> Option<Vec<(u128, f64)>> {
    let constant = constant(value)?;
    if let AttrKind::Float { bits, .. } = constant.kind() {
        return Some(vec![(bits, constant.as_f64()?)]);
    }
    let dense = constant.as_dense()?;
    let bits = |at| dense.element_bytes(at).iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
    Some((0..dense.len()).map(bits).zip(dense.floats()?).collect())
}

fn is_close(ours: ValueRef<'_>, theirs: ValueRef<'_>) -> Option<bool> {
    let mut pairs = floats(ours)?.into_iter().zip(floats(theirs)?);
    Some(pairs.all(|(a, b)| a.0.abs_diff(b.0) <= 2 || a.1.is_nan() && b.1.is_nan()))
}

//! Reading the numbers in constants, and making constants of numbers.

use mirlo_core::limits::{FOLDED_WIDTH, item_expansion};
use mirlo_core::{Attr, AttrKind, AttrRef, Dense, Ir, Type, TypeRef};

use super::Int;

/// The width of a type of numbers that folds compute with.
#[inline]
fn folded_width(ty: TypeRef<'_>) -> Option<u32> {
    ty.bit_width().filter(|&width| width <= FOLDED_WIDTH)
}

/// The bits of an integer or a float.
#[inline]
pub(crate) fn scalar_bits(constant: AttrRef<'_>) -> Option<Int> {
    let (ty, bits) = match constant.kind() {
        AttrKind::Integer { ty, value } => (ty, value.into()),
        AttrKind::Float { ty, bits } => (ty, Int::Small(bits.cast_signed())),
        _ => return None,
    };
    Some(bits.signed(folded_width(constant.ir().at(ty))?))
}

/// Dense elements, with their width. A resource is left out: weights are not read.
fn elements(constant: AttrRef<'_>) -> Option<(Dense<'_>, u32)> {
    let dense = matches!(constant.kind(), AttrKind::Dense { .. }).then(|| constant.as_dense())??;
    Some((dense, folded_width(dense.element_type())?))
}

fn read((dense, width): (Dense<'_>, u32), index: u64) -> Int {
    Int::from_bytes(dense.element_bytes(index)).signed(width)
}

/// The bits of one of a constant's dense elements.
pub(crate) fn element(constant: AttrRef<'_>, index: u64) -> Option<Int> {
    elements(constant).filter(|(dense, _)| index < dense.len()).map(|all| read(all, index))
}

/// The bits of a scalar, or those that all elements have.
#[inline]
pub(crate) fn uniform(constant: AttrRef<'_>) -> Option<Int> {
    scalar_bits(constant).or_else(|| elements(constant).filter(|(dense, _)| dense.is_splat()).map(|all| read(all, 0)))
}

/// The integer or the float with the low bits of `bits`.
pub(crate) fn scalar(ir: &mut Ir, ty: Type, bits: Int) -> Option<Attr> {
    let width = folded_width(ir.at(ty))?;
    if ir.at(ty).as_float().is_some() {
        return ir.intern_attr(AttrKind::Float { ty, bits: bits.low_bits() & u128::MAX >> (128 - width) }).ok();
    }
    if width <= u64::BITS {
        return ir.integer_attr_from_bits(ty, &[bits.low_bits() as u64]).ok();
    }
    let mut bytes = Vec::new();
    bits.write_bytes(8 * width.div_ceil(u64::BITS) as usize, &mut bytes);
    let words: Vec<u64> = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    ir.integer_attr_from_bits(ty, &words).ok()
}

/// Dense elements that all have the low bits of `bits`. They take the room of one.
pub(crate) fn splat(ir: &mut Ir, ty: Type, bits: Int) -> Option<Attr> {
    let is_empty = ir.at(ty).element_count()? == 0;
    dense(ir, ty, (!is_empty).then_some(Some(bits)).into_iter())
}

/// Dense elements, if none is missing. One alone stands for all.
pub(crate) fn dense(ir: &mut Ir, ty: Type, numbers: impl ExactSizeIterator<Item = Option<Int>>) -> Option<Attr> {
    let data = encode(ir.at(ty), numbers)?;
    intern(ir, ty, data)
}

fn encode(ty: TypeRef<'_>, numbers: impl ExactSizeIterator<Item = Option<Int>>) -> Option<Vec<u8>> {
    let (width, count) = (folded_width(ty.element_type()?)?, numbers.len());
    let size = width.div_ceil(8) as usize;
    let mut data = Vec::with_capacity(count * size);
    for number in numbers {
        // `f128` and `i128` have no spare bits to clear, which would allocate.
        let number = if width.is_multiple_of(8) { number? } else { number?.unsigned(width) };
        number.write_bytes(size, &mut data);
    }
    Some(match (width, count) {
        (1, 1) => vec![0u8.wrapping_sub(data[0])],
        (1, _) => data.chunks(8).map(|flags| flags.iter().rfold(0, |byte, flag| byte << 1 | flag)).collect(),
        _ => data,
    })
}

fn intern(ir: &mut Ir, ty: Type, data: Vec<u8>) -> Option<Attr> {
    ir.intern_attr(AttrKind::Dense { ty, data: &data.into() }).ok()
}

/// Applies `rule` to scalars, or at each position of dense elements, for a constant of type `ty`.
#[inline]
pub(crate) fn map<const N: usize>(
    ir: &mut Ir,
    operands: [Attr; N],
    ty: Type,
    rule: impl Fn([Int; N]) -> Option<Int>,
) -> Option<Attr> {
    if ir.at(ty).element_type().is_some() {
        return map_elements(ir, operands, ty, &rule);
    }
    let result = rule(all(operands.map(|operand| scalar_bits(ir.at(operand))))?)?;
    scalar(ir, ty, result)
}

fn map_elements<const N: usize>(
    ir: &mut Ir,
    operands: [Attr; N],
    ty: Type,
    rule: &dyn Fn([Int; N]) -> Option<Int>,
) -> Option<Attr> {
    let (inputs, result) = (all(operands.map(|operand| elements(ir.at(operand))))?, ir.at(ty));
    let length = result.element_count().filter(|&length| inputs.iter().all(|(dense, _)| dense.len() == length))?;
    let count = if inputs.iter().all(|(dense, _)| dense.is_splat()) { length.min(1) } else { length };
    // A cast to a very wide integer could make gigabytes of a small file.
    let size = result.element_type()?.dense_size()? as u64;
    if size > 16 && count * size > item_expansion(inputs.iter().map(|(dense, _)| dense.raw().len() as u64).sum()) {
        return None;
    }
    let data = encode(result, (0..count as usize).map(|at| rule(inputs.map(|input| read(input, at as u64)))))?;
    intern(ir, ty, data)
}

fn all<T, const N: usize>(options: [Option<T>; N]) -> Option<[T; N]> {
    options.iter().all(Option::is_some).then(|| options.map(|option| option.expect("none is missing")))
}

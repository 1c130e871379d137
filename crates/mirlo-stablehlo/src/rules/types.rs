//! Which types ops take. Messages quote the names of these functions.

use mirlo_core::{FloatKind, Payload, Signedness, Type, TypeKind, TypeRef};
use rustc_hash::FxHashSet;

use super::quantized::Quantized;
use super::{Shape, Size, element};

pub(crate) fn supported_elements(ty: TypeRef<'_>) -> bool {
    let kinds = [supported_floats, supported_integers, supported_complex_numbers, numbers_quantized_per_tensor];
    ty == Type::I1 || kinds.iter().any(|is_of_kind| is_of_kind(ty))
}

pub(crate) fn supported_complex_numbers(ty: TypeRef<'_>) -> bool {
    part(ty).is_some_and(|part| part == Type::F32 || part == Type::F64)
}

pub(crate) fn supported_signless_integers(ty: TypeRef<'_>) -> bool {
    supported_integers(ty) && matches!(ty.as_integer(), Some((_, Signedness::Signless)))
}

pub(crate) fn supported_integers(ty: TypeRef<'_>) -> bool {
    use Signedness::{Signless, Unsigned};
    matches!(ty.kind(), TypeKind::Integer { width: 2 | 4 | 8 | 16 | 32 | 64, signedness: Signless | Unsigned })
}

pub(crate) fn supported_floats(ty: TypeRef<'_>) -> bool {
    ty.as_float().is_some_and(|kind| kind != FloatKind::TF32 && kind.width() <= 64)
}

pub(crate) fn numbers_quantized_per_tensor(ty: TypeRef<'_>) -> bool {
    Quantized::of(ty).is_some_and(|quantized| quantized.axis.is_none() && quantized.is_supported())
}

pub(crate) fn numbers_quantized_per_axis(ty: TypeRef<'_>) -> bool {
    Quantized::of(ty).is_some_and(|quantized| quantized.axis.is_some() && quantized.is_supported())
}

/// Whether a tensor that is quantized along an axis has that axis, and a scale for each position on it.
pub(crate) fn with_scales_that_fit(ty: TypeRef<'_>) -> bool {
    let Some((quantized, shape)) = Quantized::of(element(ty)).zip(ty.shape()) else { return true };
    let count = Size::Exact(quantized.scales().count() as i64);
    quantized.axis.is_none_or(|axis| shape.get(axis).is_some_and(|&size| Size::new(size).agrees(count)))
}

pub(crate) fn is_static_but_for_one_bounded_size(ty: TypeRef<'_>) -> bool {
    let shape = Shape::of(ty);
    let mut dynamic = shape.iter().filter(|size| size.exact().is_none());
    matches!((dynamic.next(), dynamic.next()), (None | Some(Size::AtMost(_)), None))
}

pub(crate) fn a_tuple_of_ranked_tensors_buffers_and_tokens(ty: TypeRef<'_>) -> bool {
    is_tuple_of(ty, |leaf| is_leaf(leaf) && !matches!(leaf.kind(), TypeKind::UnrankedTensor { .. }))
}

pub(crate) fn a_tuple_of_tensors_buffers_and_tokens(ty: TypeRef<'_>) -> bool {
    is_tuple_of(ty, is_leaf)
}

pub(crate) fn is_token(ty: TypeRef<'_>) -> bool {
    let Some((dialect, Payload::Parameters { mnemonic, .. })) = ty.ir().payload(ty.id()) else { return false };
    matches!(dialect.as_bytes(), b"stablehlo" | b"mhlo") && ty.ir().at(mnemonic) == "token"
}

pub(crate) fn is_tensor(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. })
}

pub(crate) fn is_buffer(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::MemRef { .. })
}

pub(crate) fn members(ty: TypeRef<'_>) -> Option<&[Type]> {
    if let TypeKind::Tuple(members) = ty.kind() { Some(members) } else { None }
}

/// The type of the parts of a complex number.
pub(crate) fn part(ty: TypeRef<'_>) -> Option<TypeRef<'_>> {
    if let TypeKind::Complex(part) = ty.kind() { Some(ty.ir().at(part)) } else { None }
}

/// How many bits an element takes.
pub(crate) fn width(ty: TypeRef<'_>) -> u32 {
    let stored = Quantized::of(ty).map_or(ty, |quantized| quantized.storage());
    part(ty).map_or(stored.bit_width().unwrap_or(0), |part| 2 * width(part))
}

fn is_leaf(ty: TypeRef<'_>) -> bool {
    let is_per_axis = || numbers_quantized_per_axis(element(ty)) && with_scales_that_fit(ty);
    is_token(ty)
        || (is_tensor(ty) || is_buffer(ty)) && supported_elements(element(ty))
        || is_tensor(ty) && is_per_axis()
}

/// Each type is looked at once, as tuples that share members can stand for exponentially many.
fn is_tuple_of(ty: TypeRef<'_>, fits: fn(TypeRef<'_>) -> bool) -> bool {
    let Some(mut pending) = members(ty).map(<[Type]>::to_vec) else { return false };
    let mut seen = FxHashSet::default();
    while let Some(next) = pending.pop().map(|next| ty.ir().at(next)) {
        match members(next) {
            _ if !seen.insert(next.id()) => {}
            Some(members) => pending.extend(members),
            None if fits(next) => {}
            None => return false,
        }
    }
    true
}

//! The rules of attributes.

use mirlo_core::{Attr, AttrKind, AttrRef, DYNAMIC, FloatKind, Ir, Type, TypeRef, limits};
use mirlo_define::Parameters;
use rustc_hash::FxHashSet;

use super::facts::case;
use super::types::is_tensor;
use super::{Result, integers, parameters, require};
use crate::stablehlo::{AxisRefAttr, ResultAccuracyMode};

/// Until 2024, StableHLO had dense elements of rank 1 where it now has an array.
pub(crate) fn array_of_elements(ir: &mut Ir, old: Attr) -> Option<Attr> {
    let old = ir.at(old);
    let dense = listed_type(old).and(old.as_dense())?;
    let ([_], element @ (Type::I64 | Type::I1)) = dense_tensor(old)? else { return None };
    let data: Vec<u8> = (0..dense.len()).flat_map(|index| dense.element_bytes(index)).copied().collect();
    ir.intern_attr(AttrKind::DenseArray { element, data: &data }).ok()
}

/// Such a list has an entry for each dimension. This is far more than any tensor has, and keeps the IR small.
const MOST_REPEATS: u64 = limits::NESTING as u64;

pub(crate) fn is_dense_i64_elements(attr: AttrRef<'_>) -> bool {
    matches!(dense_tensor(attr), Some((_, Type::I64)))
}

pub(crate) fn a_dense_list_of_i64(attr: AttrRef<'_>) -> bool {
    listed_type(attr) == Some(Type::I64)
}

pub(crate) fn a_dense_list_of_i1(attr: AttrRef<'_>) -> bool {
    listed_type(attr) == Some(Type::I1)
}

/// The type in dense elements that are few enough to be spelled out.
fn listed_type(attr: AttrRef<'_>) -> Option<Type> {
    let (_, element) = dense_tensor(attr)?;
    attr.as_dense().is_some_and(|dense| !dense.is_splat() || dense.len() <= MOST_REPEATS).then_some(element)
}

pub(crate) fn a_dense_list_of_indices(attr: AttrRef<'_>) -> bool {
    matches!(dense_tensor(attr), Some(([_], Type::INDEX)))
}

/// The shape and the element type of `dense<...> : tensor<...>`.
pub(crate) fn dense_tensor(attr: AttrRef<'_>) -> Option<(&[i64], Type)> {
    let ty = attr.ty().filter(|&ty| is_tensor(ty) && matches!(attr.kind(), AttrKind::Dense { .. }))?;
    Some((ty.shape()?, ty.element_type()?.id()))
}

pub(crate) fn bounds(attr: Parameters<'_>, shape: &[i64], _: TypeRef<'_>) -> Result {
    let bounds = attr.get(0).map(integers).unwrap_or_default();
    let (count, rank) = (bounds.len(), shape.len());
    require!(count == rank, "needs an entry for each of the tensor's {rank} dimension(s), but has {count}");
    for (dimension, (&size, bound)) in shape.iter().zip(bounds).enumerate() {
        require!(size == DYNAMIC || bound == DYNAMIC, "needs '?' for dimension {dimension}, as its size is static");
    }
    Ok(())
}

/// The formats of the factors and of the sum, and in how many steps hardware multiplies with them.
const ALGORITHMS: &[(FloatKind, FloatKind, &[i64])] = &[
    (FloatKind::F16, FloatKind::F16, &[1]),
    (FloatKind::F16, FloatKind::F32, &[1]),
    (FloatKind::BF16, FloatKind::BF16, &[1]),
    (FloatKind::BF16, FloatKind::F32, &[1, 3, 6, 9]),
    (FloatKind::TF32, FloatKind::F32, &[1, 3]),
    (FloatKind::F32, FloatKind::F32, &[1]),
    (FloatKind::F64, FloatKind::F64, &[1]),
];

pub(crate) fn dot_algorithm(attr: Parameters<'_>) -> Result {
    let formats = [0, 1, 2].map(|index| attr.get(index)?.as_type()?.as_float());
    let counts = [3, 4, 5].map(|index| attr.get(index)?.as_i64());
    let is_imprecise = attr.get(6).is_some_and(|flag| flag == Attr::TRUE);
    let is_byte = |kind: FloatKind| kind.width() == 8 && kind != FloatKind::F8E8M0FNU;
    let is_known = match (formats, counts) {
        ([Some(lhs), Some(rhs), Some(FloatKind::F32)], [Some(1), Some(1), Some(1)]) if is_byte(lhs) => is_byte(rhs),
        ([Some(lhs), Some(rhs), Some(sum)], [Some(1), Some(1), Some(steps)]) if lhs == rhs && !is_imprecise => {
            ALGORITHMS.iter().any(|known| (known.0, known.1) == (lhs, sum) && known.2.contains(&steps))
        }
        _ => false,
    };
    require!(is_known, "describes an algorithm that no hardware is known to have");
    Ok(())
}

pub(crate) fn result_accuracy(attr: Parameters<'_>) -> Result {
    let [absolute, relative] = [0, 1].map(|index| attr.get(index).and_then(|value| value.as_f64()).unwrap_or(0.0));
    require!(absolute.is_sign_positive() && relative.is_sign_positive(), "needs tolerances that are not negative");
    let is_exact = absolute == 0.0 && relative == 0.0 && attr.get(2).and_then(|ulps| ulps.as_i64()) == Some(0);
    let takes_tolerances = attr.get(3).and_then(case) == Some(ResultAccuracyMode::Tolerance);
    require!(is_exact || takes_tolerances, "has tolerances, so its mode must be TOLERANCE");
    Ok(())
}

/// A mesh that is only named is not looked into.
pub(crate) fn mesh_axes(attr: Parameters<'_>) -> Result {
    let Some(declared) = attr.get(0).and_then(|mesh| parameters(mesh).next()?.as_array()) else { return Ok(()) };
    let names: FxHashSet<&[u8]> = declared.filter_map(|axis| parameters(axis).next()?.as_bytes()).collect();
    for axis in attr.get(1).and_then(|axes| axes.as_array()).into_iter().flatten() {
        let is_known = AxisRefAttr::of(axis).is_some_and(|axis| names.contains(axis.name().as_bytes()));
        require!(is_known, "needs references to the axes of its mesh, but has {axis}");
    }
    Ok(())
}

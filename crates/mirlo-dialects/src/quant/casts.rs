//! The rules of the three casts.

use mirlo_core::{DYNAMIC, OpRef, TypeRef};
use mirlo_verify::{Context, require};

use super::{AnyType, CalibratedType, UniformType};
use crate::shared::{Verdict, element_or_self};

pub(super) fn verify_float_cast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (quantized, float) = sides(op)?;
    let expressed = UniformType::of(quantized)
        .map(UniformType::expressed)
        .or_else(|| AnyType::of(quantized)?.expressed())
        .or_else(|| CalibratedType::of(quantized).map(CalibratedType::expressed));
    require!(op, expressed == Some(float), "needs a type that expresses {float}, but has {quantized}");
    check_scales(op, quantized)
}

pub(super) fn verify_storage_cast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (quantized, integer) = sides(op)?;
    let storage =
        UniformType::of(quantized).map(UniformType::storage).or_else(|| AnyType::of(quantized).map(AnyType::storage));
    require!(op, storage == Some(integer), "needs a type that is stored as {integer}, but has {quantized}");
    check_scales(op, quantized)
}

/// The element types of the quantized side and of the plain one, which must have one shape.
fn sides(op: OpRef<'_>) -> Verdict<(TypeRef<'_>, TypeRef<'_>)> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    let is_same = from.shape() == to.shape() && from.element_type().is_some() == to.element_type().is_some();
    require!(op, is_same, "needs one shape on both sides, but casts {from} to {to}");
    let (from, to) = (element_or_self(from), element_or_self(to));
    let is_plain = |ty: TypeRef<'_>| ty.bit_width().is_some();
    require!(
        op,
        is_plain(from) != is_plain(to),
        "needs a quantized type on exactly one side, but casts {from} to {to}"
    );
    Ok(if is_plain(to) { (from, to) } else { (to, from) })
}

/// Checks that a type with several scales has those that the op's shape calls for.
fn check_scales(op: OpRef<'_>, quantized: TypeRef<'_>) -> Verdict {
    let Some((uniform, axes)) = UniformType::of(quantized).and_then(|ty| Some((ty, ty.axes()?))) else { return Ok(()) };
    let (ty, blocks) = (op.operand(0).ty(), uniform.block_sizes());
    require!(op, ty.element_type().is_some(), "has scales along axes, so it needs a tensor, but has {ty}");
    let Some(shape) = ty.shape() else {
        require!(op, blocks.is_none(), "has scales for blocks, so it needs a ranked tensor, but has {ty}");
        return Ok(());
    };
    for &axis in &axes {
        require!(op, (axis as usize) < shape.len(), "has scales along axis {axis}, which {ty} lacks");
    }
    let Some(blocks) = blocks else {
        let (size, count) = (shape[axes[0] as usize], uniform.scales().as_dense().map_or(0, |all| all.len() as i64));
        require!(op, size == DYNAMIC || size == count, "needs {size} scales along axis {}, but has {count}", axes[0]);
        return Ok(());
    };

    require!(op, !shape.contains(&0), "has scales for blocks, so it needs elements, but {ty} has none");
    let mut wanted = vec![1; shape.len()];
    for (axis, block) in axes.into_iter().map(|axis| axis as usize).zip(blocks) {
        let size = shape[axis];
        require!(
            op,
            size == DYNAMIC || size % block == 0,
            "cannot divide {size} along axis {axis} into blocks of {block}"
        );
        wanted[axis] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }
    let found = uniform.scales().ty().and_then(TypeRef::shape).unwrap_or_default();
    require!(op, found.len() == wanted.len(), "needs scales of rank {}, but they have {}", wanted.len(), found.len());
    for (axis, (&found, wanted)) in found.iter().zip(wanted).enumerate() {
        require!(op, wanted == DYNAMIC || found == wanted, "needs {wanted} scales along axis {axis}, but has {found}");
    }
    Ok(())
}

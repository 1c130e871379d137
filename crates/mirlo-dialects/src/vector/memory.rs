//! Loads and stores, and views of memrefs.

use mirlo_core::{OpRef, TypeRef, ValueRef};
use mirlo_verify::{Context, require};

use super::dimensions::{Dimension, dimensions, is_vector, sizes};
use super::{LoadRef, StoreRef, TypeCastRef};
use crate::shared::shapes::check_indices;
use crate::shared::strides::{Strides, has_identity_layout, has_opaque_layout, memory_space};
use crate::shared::{Verdict, element_or_self};

pub(super) fn verify_load(op: LoadRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_contiguous(*op, op.base(), op.result())?;
    check_indices(*op, op.base().ty(), op.indices().len())
}

pub(super) fn verify_store(op: StoreRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_contiguous(*op, op.base(), op.value_to_store())?;
    check_indices(*op, op.base().ty(), op.indices().len())
}

fn check_contiguous(op: OpRef<'_>, base: ValueRef<'_>, vector: ValueRef<'_>) -> Verdict {
    let (memory, ty) = (base.ty(), vector.ty());
    let is_single = dimensions(ty).iter().all(|&dimension| dimension == Dimension::ONE);
    let has_unit_stride = || Strides::of(memory).is_some_and(|known| matches!(known.strides[..], [] | [.., 1]));
    let is_contiguous = is_single || has_opaque_layout(memory) || has_unit_stride();
    require!(op, is_contiguous, "needs a last stride of 1, but has {memory}");
    require!(op, sizes(vector).len() <= sizes(base).len(), "needs a memref of at least the rank of {ty}, not {memory}");
    let stored = element_or_self(memory);
    let wanted = if is_vector(stored) { ty } else { element_or_self(ty) };
    require!(op, stored == wanted, "needs a memref of {wanted}, but has {memory}");
    Ok(())
}

/// Checks the indices of an op whose operands are a base, indices and `N` vectors, and gives those vectors.
fn vectors_after_indices<const N: usize>(op: OpRef<'_>) -> Verdict<[ValueRef<'_>; N]> {
    let first = op.operands().len() - N;
    check_indices(op, op.operand(0).ty(), first - 1)?;
    Ok(std::array::from_fn(|index| op.operand(first + index)))
}

fn check_sizes(op: OpRef<'_>, noun: &str, value: ValueRef<'_>, data: ValueRef<'_>) -> Verdict {
    require!(op, sizes(value) == sizes(data), "needs {noun} with the sizes of {}, but has {}", data.ty(), value.ty());
    Ok(())
}

pub(super) fn verify_masked(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [mask, data] = vectors_after_indices(op)?;
    check_sizes(op, "a mask", mask, data)
}

pub(super) fn verify_packed(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [mask, data] = vectors_after_indices(op)?;
    let fits = sizes(mask)[0] == sizes(data)[0];
    require!(op, fits, "needs a mask with the first size of {}, but has {}", data.ty(), mask.ty());
    Ok(())
}

pub(super) fn verify_indexed(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [indices, mask, data] = vectors_after_indices(op)?;
    check_sizes(op, "indices", indices, data)?;
    check_sizes(op, "a mask", mask, data)
}

pub(super) fn verify_type_cast(op: TypeCastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.memref().ty(), op.result().ty());
    let is_row_major = has_opaque_layout(from) || Strides::of(from) == Some(Strides::row_major(sizes(op.memref())));
    require!(op, is_row_major, "needs an operand that is contiguous in row-major order, but has {from}");
    require!(op, has_identity_layout(to), "needs a result with the identity layout, but has {to}");
    require!(op, memory_space(from) == memory_space(to), "needs one memory space, but casts {from} to {to}");
    let scalar = |ty| element_or_self(element_or_self(ty));
    require!(op, scalar(from) == scalar(to), "needs one scalar type on both sides, but casts {from} to {to}");
    let is_same = all_sizes(from).eq(all_sizes(to));
    require!(op, is_same, "needs the same sizes in the same order on both sides, but casts {from} to {to}");
    Ok(())
}

/// Those of a memref, and then those of its elements.
fn all_sizes(memref: TypeRef<'_>) -> impl Iterator<Item = &i64> {
    memref
        .shape()
        .into_iter()
        .chain(memref.element_type().filter(|&ty| is_vector(ty)).and_then(TypeRef::shape))
        .flatten()
}

//! The rules of casts, subviews and transposes.

use std::collections::BTreeMap;

use mirlo_core::{AffineExpr, AffineExprKind, DYNAMIC, OpRef, TypeRef};
use mirlo_verify::{Context, Error, require};

use super::{TransposeRef, ViewRef, from_and_to};
use crate::shared::Verdict;
use crate::shared::shapes::{self, Sizes, shape, shapes_agree, show_sizes, sizes_agree};
use crate::shared::slices::Slice;
use crate::shared::strides::{Strides, has_opaque_layout, layout};

pub(super) fn verify_cast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = from_and_to(op);
    shapes::check_shapes_agree(op, from, to)?;
    let ranked = [from, to].iter().filter(|ty| ty.shape().is_some()).count();
    require!(op, ranked > 0, "needs a ranked memref on one side, but casts {from} to {to}");
    let fits = can_cast(from, to) || has_opaque_layout(from) || has_opaque_layout(to);
    require!(op, fits, "needs layouts that can be equal, but has {from} and {to}");
    Ok(())
}

/// Whether the shapes and the layouts of two memrefs allow a cast.
pub(super) fn can_cast(from: TypeRef<'_>, to: TypeRef<'_>) -> bool {
    let Some((a, b)) = from.shape().zip(to.shape()) else { return from.shape().or(to.shape()).is_some() };
    let agree = |(a, b): (Strides, Strides)| sizes_agree(a.offset, b.offset) && shapes_agree(&a.strides, &b.strides);
    shapes_agree(a, b) && (layout(from) == layout(to) || Strides::of(from).zip(Strides::of(to)).is_some_and(agree))
}

pub(super) fn verify_memory_space_cast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = from_and_to(op);
    let fits = from.shape() == to.shape() && layout(from) == layout(to);
    require!(op, fits, "can change only the memory space, but casts {from} to {to}");
    Ok(())
}

pub(super) fn verify_reinterpret_cast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let result = op.result(0).ty();
    let given = Slice::of(op, 1, shape(result).len())?;
    // The type may tell less than the op does, but not more.
    let allows = |told: &[i64], given: &[i64]| told.iter().zip(given).all(|(&a, &b)| a == b || a == DYNAMIC);
    let sizes = show_sizes(&given.sizes);
    require!(op, allows(shape(result), &given.sizes), "needs a result of the shape {sizes}, but it is {result}");
    let wanted = Strides { offset: given.offsets[0], strides: given.strides };
    let fits = |told: Strides| allows(&[told.offset], &[wanted.offset]) && allows(&told.strides, &wanted.strides);
    require!(op, Strides::of(result).is_none_or(fits), "needs a result with the layout {wanted}, but it is {result}");
    Ok(())
}

pub(super) fn verify_subview(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, result) = from_and_to(op);
    let slice = Slice::between(op, source, result)?;
    let Some((whole, found)) = Strides::of(source).zip(Strides::of(result)) else { return Ok(()) };
    let wanted = slice.strides_in(whole);
    let fits = wanted == found || kept_dimensions(&slice.sizes, &wanted, &found).is_some();
    require!(op, fits, "needs the layout {wanted}, less the strides of dropped dimensions, but has {result}");
    Ok(())
}

/// The dimensions of `all` that are in `kept`, if that lacks only some of size 1. Among equal strides, the first go.
pub(super) fn kept_dimensions(sizes: &[i64], all: &Strides, kept: &Strides) -> Option<Vec<usize>> {
    let mut surplus = BTreeMap::<i64, isize>::new();
    for (layout, sign) in [(all, 1), (kept, -1)] {
        layout.strides.iter().for_each(|&stride| *surplus.entry(stride).or_default() += sign);
    }
    let mut drops = |stride| surplus.get_mut(&stride).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
    let dimensions: Vec<usize> = (0..sizes.len()).filter(|&at| sizes[at] != 1 || !drops(all.strides[at])).collect();
    let fits = all.offset == kept.offset && dimensions.iter().map(|&at| &all.strides[at]).eq(&kept.strides);
    fits.then_some(dimensions)
}

pub(super) fn verify_view(op: ViewRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_dynamic_sizes(*op, op.result().ty(), op.sizes().len())
}

pub(super) fn verify_transpose(op: TransposeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, result) = from_and_to(*op);
    let Some(order) = permutation(op, source) else {
        let map = op.permutation();
        return Err(Error::new(op, format_args!("needs a permutation of the dimensions of {source}, but has {map}")));
    };
    let permute = |numbers: &[i64]| order.iter().map(|&at| numbers[at]).collect::<Sizes>();
    let sizes = permute(shape(source));
    require!(op, shape(result) == &sizes[..], "needs a result of the shape {}, but it is {result}", show_sizes(&sizes));
    let Some((before, found)) = Strides::of(source).zip(Strides::of(result)) else { return Ok(()) };
    let wanted = Strides { offset: before.offset, strides: permute(&before.strides) };
    require!(op, found == wanted, "needs a result with the layout {wanted}, but it is {result}");
    Ok(())
}

/// Where each dimension of the result comes from, if the map gives each of `source` once.
fn permutation(op: TransposeRef<'_>, source: TypeRef<'_>) -> Option<Vec<usize>> {
    let (map, rank) = (op.permutation().as_affine_map()?, shape(source).len());
    let mut is_taken = vec![false; rank];
    let take = |&result: &AffineExpr| match op.ir().at(result).kind() {
        AffineExprKind::Dimension(at) if !std::mem::replace(&mut is_taken[at as usize], true) => Some(at as usize),
        _ => None,
    };
    let is_square = (map.dimensions as usize, map.symbols, map.results.len()) == (rank, 0, rank);
    if is_square { map.results.iter().map(take).collect() } else { None }
}

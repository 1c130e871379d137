//! The rules of ops that see the same elements in another shape.

use std::ops::Range;

use mirlo_core::{AttrKind, DYNAMIC, OpRef, TypeRef};
use mirlo_verify::{Context, Error, require};

use super::{ExpandShapeRef, ReshapeRef, from_and_to};
use crate::shared::Verdict;
use crate::shared::reassociation::{self, Groups};
use crate::shared::shapes::{self, Sizes, multiply, shape, show_sizes, sizes_agree, sizes_in};
use crate::shared::strides::{Strides, has_identity_layout, has_opaque_layout, layout};

pub(super) fn verify_reshape(op: ReshapeRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_shape_operand(*op, op.shape().ty(), op.result().ty())
}

pub(super) fn verify_collapse_shape(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, result) = from_and_to(op);
    let groups = groups(op, source, result)?;
    check_layout(op, |strides| {
        let merge = |group: &Range<usize>| {
            merged_stride(&shape(source)[group.clone()], &strides[group.clone()]).ok_or_else(|| {
                let dimensions = Vec::from_iter(group.clone());
                Error::new(op, format_args!("cannot merge {dimensions:?}, which are not contiguous in {source}"))
            })
        };
        groups.iter().map(merge).collect()
    })
}

/// The stride of the dimension that these merge into, unless they are known not to be contiguous.
fn merged_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let merged = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut wanted = merged;
    let is_contiguous = (1..sizes.len()).rev().all(|inner| {
        wanted = multiply(wanted, sizes[inner]);
        sizes[inner - 1] == 1 || sizes_agree(wanted, strides[inner - 1])
    });
    is_contiguous.then_some(merged)
}

pub(super) fn verify_expand_shape(op: ExpandShapeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, result) = from_and_to(*op);
    let (groups, sizes) = (groups(*op, result, source)?, shape(result));
    let given = sizes_in(*op, "static_output_shape");
    shapes::check_mixed_list(*op, "output sizes", &given, sizes.len(), op.output_shape().len())?;
    let fits = sizes.iter().zip(&given).all(|(&size, &given)| size == given || size == DYNAMIC);
    require!(op, fits, "needs a result of the shape {}, but it is {result}", show_sizes(&given));
    check_layout(*op, |strides| {
        let mut split = Sizes::from_elem(1, sizes.len());
        for (group, &stride) in groups.into_iter().zip(strides) {
            group.rev().fold(stride, |stride, at| {
                split[at] = stride;
                multiply(stride, sizes[at])
            });
        }
        Ok(split)
    })
}

fn groups(op: OpRef<'_>, expanded: TypeRef<'_>, collapsed: TypeRef<'_>) -> Verdict<Groups> {
    let groups = reassociation::groups(op, expanded, collapsed)?;
    let fits = !groups.is_empty() || shape(expanded).iter().all(|&size| size == 1);
    require!(op, fits, "needs all sizes of {expanded} to be 1, to go with {collapsed}");
    Ok(groups)
}

/// Checks that the result has no layout if the source has none, and else the strides that follow from the source's.
fn check_layout(op: OpRef<'_>, follow: impl FnOnce(&[i64]) -> Verdict<Sizes>) -> Verdict {
    let (source, result) = from_and_to(op);
    if has_identity_layout(source) {
        require!(op, layout(result).is_none(), "needs a result without a layout, but it is {result}");
    } else if let Some(Strides { offset, strides }) = Strides::of(source).filter(|_| !has_opaque_layout(result)) {
        let wanted = Strides { offset, strides: follow(&strides)? };
        let fits = layout(result).is_some_and(|it| it.kind() == AttrKind::Strided { offset, strides: &wanted.strides });
        require!(op, fits, "needs a result with the layout {wanted}, but it is {result}");
    }
    Ok(())
}

//! `tensor`: making tensors, changing their shapes, and taking them apart.

mod fold;
mod patterns;

use std::iter::repeat_n;

use mirlo_core::{DYNAMIC, OpRef, Type, TypeKind, TypeRef, ValueRef};
use mirlo_verify::{Context, require};

use crate::complex;
use crate::shared::shapes::{self, Sizes, shape, show_size, show_sizes, sizes_agree, sizes_in};
use crate::shared::slices::Slice;
use crate::shared::{Verdict, element_or_self, reassociation, refine, reshapes, same_types};

include!(concat!(env!("OUT_DIR"), "/tensor.rs"));

fn verify_empty(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_dynamic_sizes(op, op.result(0).ty(), op.operands().len())
}

fn verify_splat(op: SplatRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_dynamic_sizes(*op, op.aggregate().ty(), op.dynamic_sizes().len())
}

fn verify_from_elements(op: FromElementsRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (ty, found) = (op.result().ty(), op.elements().len());
    require!(
        op,
        ty.element_count() == Some(found as u64),
        "needs an operand for each element of {ty}, but has {found}"
    );
    Ok(())
}

/// The region takes the indices of an element of the result, and yields that element.
fn verify_element_region(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(body) = op.body() else { return Ok(()) };
    let ty = op.result(0).ty();
    let indices = repeat_n(Type::INDEX, shape(ty).len());
    same_types(op, "block argument", body.arguments().map(ValueRef::ty), "indexing its result takes", indices)?;
    for found in body.last_op().into_iter().flat_map(OpRef::operand_types) {
        require!(op, found == element_or_self(ty), "needs its region to yield an element of {ty}, not {found}");
    }
    Ok(())
}

fn verify_pad(op: PadRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, result) = (shape(op.source().ty()), op.result().ty());
    let (low, high) = (sizes_in(*op, "static_low"), sizes_in(*op, "static_high"));
    shapes::check_mixed_list(*op, "low paddings", &low, source.len(), op.low().len())?;
    shapes::check_mixed_list(*op, "high paddings", &high, source.len(), op.high().len())?;
    let padded: Sizes = (0..source.len()).map(|at| shapes::add(source[at], shapes::add(low[at], high[at]))).collect();
    let fits = padded.len() == shape(result).len()
        && padded.iter().zip(shape(result)).all(|(&wanted, &found)| wanted == found || wanted == DYNAMIC);
    require!(op, fits, "needs a result of the shape {}, but it is {result}", show_sizes(&padded));
    Ok(())
}

fn verify_concat(op: ConcatRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (result, dim) = (op.result().ty(), op.dim());
    let rank = shape(result).len();
    require!(op, op.inputs().len() > 0, "needs at least one input");
    require!(op, (0..rank as i64).contains(&dim), "joins along dimension {dim}, which {result} does not have");
    let mut joined = Sizes::from_elem(DYNAMIC, rank);
    joined[dim as usize] = 0;
    for input in op.operand_types() {
        require!(op, shape(input).len() == rank, "needs inputs of rank {rank}, but has {input}");
        for (at, (known, &size)) in joined.iter_mut().zip(shape(input)).enumerate() {
            if at == dim as usize {
                *known = shapes::add(*known, size);
            } else if size != DYNAMIC {
                require!(op, sizes_agree(*known, size), "needs dimension {at} of {input} to be {}", show_size(*known));
                *known = size;
            }
        }
    }
    let fits = shapes::shapes_agree(&joined, shape(result));
    require!(op, fits, "needs a result of the shape {}, but it is {result}", show_sizes(&joined));
    Ok(())
}

fn verify_cast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_shapes_agree(op, op.operand(0).ty(), op.result(0).ty())
}

fn verify_same_width(op: BitcastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [from, to] = [op.source(), op.dest()].map(|value| element_or_self(value.ty()));
    require!(op, from.bit_width() == to.bit_width(), "needs a result as wide as {from}, but it is {to}");
    Ok(())
}

fn verify_reshape(op: ReshapeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, result) = (op.source().ty(), op.result().ty());
    let keeps_all = source.element_count().zip(result.element_count()).is_none_or(|(from, to)| from == to);
    require!(op, keeps_all, "needs as many elements in {result} as in {source}");
    shapes::check_shape_operand(*op, op.shape().ty(), result)
}

fn verify_collapse_shape(op: CollapseShapeRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_groups(*op, op.src().ty(), op.result().ty())
}

fn verify_expand_shape(op: ExpandShapeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (sizes, result) = (sizes_in(*op, "static_output_shape"), op.result().ty());
    shapes::check_mixed_list(*op, "output sizes", &sizes, shape(result).len(), op.output_shape().len())?;
    check_groups(*op, result, op.src().ty())
}

fn check_groups(op: OpRef<'_>, expanded: TypeRef<'_>, collapsed: TypeRef<'_>) -> Verdict {
    let groups = reassociation::groups(op, expanded, collapsed)?;
    require!(op, groups.iter().all(|group| !group.is_empty()), "cannot have an empty group");
    Ok(())
}

fn verify_extract(op: ExtractRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_indices(*op, op.tensor().ty(), op.indices().len())
}

fn verify_insert(op: InsertRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_indices(*op, op.dest().ty(), op.indices().len())
}

fn verify_extract_slice(op: ExtractSliceRef<'_>, _: &mut Context<'_>) -> Verdict {
    Slice::between(*op, op.source().ty(), op.result().ty()).map(drop)
}

fn verify_insert_slice(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    Slice::between(op, op.operand(1).ty(), op.operand(0).ty()).map(drop)
}

fn verify_gather(op: GatherRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_gathered(*op, op.source().ty(), op.indices().ty(), &op.gather_dims(), op.result().ty())
}

fn verify_scatter(op: ScatterRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.unique(), "needs 'unique', since the result is not defined if coordinates repeat");
    check_gathered(*op, op.dest().ty(), op.indices().ty(), &op.scatter_dims(), op.source().ty())
}

/// Checks that `slices` has one slice of `whole` for each coordinate. The indexed dimensions are all 1 or all dropped.
fn check_gathered(
    op: OpRef<'_>,
    whole: TypeRef<'_>,
    indices: TypeRef<'_>,
    dimensions: &[i64],
    slices: TypeRef<'_>,
) -> Verdict {
    let (rank, count) = (shape(whole).len() as i64, dimensions.len());
    let are_valid = matches!((dimensions.first(), dimensions.last()), (Some(0..), Some(&last)) if last < rank)
        && dimensions.is_sorted_by(|a, b| a < b);
    require!(op, are_valid, "needs one dimension of {whole} or more, in rising order, but has {dimensions:?}");
    let batch = shape(indices).strip_suffix(&[count as i64]);
    require!(op, batch.is_some(), "needs the last size of its indices to be {count}, but they are {indices}");

    let shape_with = |indexed: Option<i64>| -> Sizes {
        let own = (0..).zip(shape(whole));
        let own =
            own.filter_map(|(at, &size)| if dimensions.binary_search(&at).is_ok() { indexed } else { Some(size) });
        batch.unwrap_or_default().iter().copied().chain(own).collect()
    };
    let (full, reduced) = (shape_with(Some(1)), shape_with(None));
    require!(
        op,
        shape(slices) == &full[..] || shape(slices) == &reduced[..],
        "needs slices of the shape {} or {}, but has {slices}",
        show_sizes(&full),
        show_sizes(&reduced)
    );
    let contents = |ty: TypeRef<'_>| match ty.kind() {
        TypeKind::Tensor { element, encoding, .. } => Some((element, encoding)),
        _ => None,
    };
    require!(op, contents(slices) == contents(whole), "needs {slices} to have the elements and encoding of {whole}");
    Ok(())
}

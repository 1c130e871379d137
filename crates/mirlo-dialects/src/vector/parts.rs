//! Ops that take elements and slices out of vectors, or put them in.

use mirlo_core::{DYNAMIC, OpRef, ValueRef};
use mirlo_verify::{Context, require};

use super::dimensions::{Dimension, describe, dimensions, is_vector, sizes};
use super::{
    ExtractRef, ExtractStridedSliceRef, FromElementsRef, InsertRef, InsertStridedSliceRef, ScalableExtractRef,
    ScalableInsertRef, ToElementsRef,
};
use crate::shared::Verdict;

pub(super) fn verify_from_elements(op: FromElementsRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_count(*op, op.dest(), op.elements().len())
}

pub(super) fn verify_to_elements(op: ToElementsRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_count(*op, op.source(), op.elements().len())
}

fn check_count(op: OpRef<'_>, vector: ValueRef<'_>, count: usize) -> Verdict {
    let ty = vector.ty();
    require!(op, ty.element_count() == Some(count as u64), "needs a value for each element of {ty}, but has {count}");
    Ok(())
}

/// `%v : vector<4xf32>`, where the type tells how many results there are.
pub(super) mod to_elements {
    use mirlo_text::syntax::{OpState, Parser, Printer};

    use super::{ToElementsRef, is_vector};
    use crate::shared::{Parsed, element_or_self};

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let source = parser.operand()?;
        parser.attr_dict(op)?;
        parser.expect(":")?;
        let (mark, ty) = (parser.mark(), parser.ty()?);
        if !is_vector(parser.at(ty)) {
            return Err(mark.error("expected a vector type"));
        }
        let (count, element) = (parser.at(ty).element_count(), element_or_self(parser.at(ty)).id());
        parser.repeated_results(op, element, count.unwrap_or(u64::MAX))?;
        parser.resolve_all(op, &[source], ty)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: ToElementsRef<'_>) {
        printer.text(" ").value(op.source()).attr_dict(*op, &[]).text(" : ").ty(op.source().ty());
    }
}

pub(super) fn verify_extract(op: ExtractRef<'_>, _: &mut Context<'_>) -> Verdict {
    let position = op.static_position();
    check_position(*op, &position, op.dynamic_position().len(), op.source())?;
    let (all, result) = (dimensions(op.source().ty()), op.result().ty());
    let (wanted, found) = (&all[position.len()..], &dimensions(result)[..]);
    // A scalar and a vector of one element may stand for each other.
    let fits = wanted == found || matches!((wanted, found), ([], [only]) | ([only], []) if only.size == 1);
    require!(op, fits, "needs a result with {}, but it is {result}", describe(wanted));
    Ok(())
}

pub(super) fn verify_insert(op: InsertRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (position, part) = (op.static_position(), op.value_to_store().ty());
    check_position(*op, &position, op.dynamic_position().len(), op.dest())?;
    let (wanted, found) = (sizes(op.dest()).len() - position.len(), dimensions(part).len());
    require!(op, found > 0 || !is_vector(part), "needs a scalar in place of {part}");
    require!(op, found == wanted, "needs a value of rank {wanted} at this position, but it is {part}");
    Ok(())
}

fn check_position(op: OpRef<'_>, position: &[i64], operands: usize, vector: ValueRef<'_>) -> Verdict {
    let (ty, dynamic) = (vector.ty(), position.iter().filter(|&&index| index == DYNAMIC).count());
    require!(
        op,
        operands == dynamic,
        "needs an operand for each dynamic position, {dynamic} in all, but has {operands}"
    );
    require!(op, position.len() <= sizes(vector).len(), "has {} positions, which is too many for {ty}", position.len());
    for (dimension, (&index, &size)) in position.iter().zip(sizes(vector)).enumerate() {
        let fits = index == DYNAMIC || (-1..size).contains(&index);
        require!(op, fits, "has the position {index}, which is outside dimension {dimension} of {ty}");
    }
    Ok(())
}

pub(super) fn verify_extract_slice(op: ExtractStridedSliceRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (offsets, sizes, strides) = (op.offsets(), op.sizes(), count_strides(*op, &op.strides())?);
    let (source, result, count) = (op.source().ty(), op.result().ty(), offsets.len());
    let agree = sizes.len() == count && strides == count;
    require!(op, agree, "needs as many offsets, sizes and strides, but has {count}, {} and {strides}", sizes.len());
    let mut wanted = dimensions(source);
    require!(op, count <= wanted.len(), "has {count} offsets, which is too many for {source}");
    for (index, (dimension, (offset, size))) in wanted.iter_mut().zip(offsets.into_iter().zip(sizes)).enumerate() {
        check_run(*op, index, offset, size, *dimension)?;
        dimension.size = size;
    }
    require!(op, dimensions(result) == wanted, "needs a result with {}, but it is {result}", describe(&wanted));
    Ok(())
}

pub(super) fn verify_insert_slice(op: InsertStridedSliceRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (part, whole) = (dimensions(op.value_to_store().ty()), dimensions(op.dest().ty()));
    let (offsets, strides) = (op.offsets(), count_strides(*op, &op.strides())?);
    require!(
        op,
        offsets.len() == whole.len(),
        "needs an offset for each dimension of 'dest', but has {}",
        offsets.len()
    );
    require!(op, strides == part.len(), "needs a stride for each dimension of the slice, but has {strides}");
    require!(op, part.len() <= whole.len(), "cannot insert a vector of rank {} into rank {}", part.len(), whole.len());
    let leading = whole.len() - part.len();
    for (index, (offset, whole)) in offsets.into_iter().zip(whole).enumerate() {
        let Some(part) = index.checked_sub(leading).map(|index| part[index]) else {
            check_run(*op, index, offset, 1, Dimension::fixed(whole.size))?;
            continue;
        };
        require!(op, part.is_scalable == whole.is_scalable, "mixes the sizes {part} and {whole} in dimension {index}");
        check_run(*op, index, offset, part.size, whole)?;
    }
    Ok(())
}

fn count_strides(op: OpRef<'_>, strides: &[i64]) -> Verdict<usize> {
    require!(op, strides.iter().all(|&stride| stride == 1), "needs all strides to be 1, but has {strides:?}");
    Ok(strides.len())
}

/// Checks a slice along the dimension `index`.
fn check_run(op: OpRef<'_>, index: usize, offset: i64, size: i64, whole: Dimension) -> Verdict {
    require!(op, size > 0, "needs a positive size in dimension {index}, but has {size}");
    let fits = (0..=whole.size - size).contains(&offset);
    require!(op, fits, "has a slice of size {size} at offset {offset}, but dimension {index} has the size {whole}");
    let is_whole = size == whole.size;
    require!(op, is_whole || !whole.is_scalable, "needs all of the scalable dimension {index}, not {size} of {whole}");
    Ok(())
}

pub(super) fn verify_scalable_extract(op: ScalableExtractRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_aligned(*op, op.pos(), op.result())
}

pub(super) fn verify_scalable_insert(op: ScalableInsertRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_aligned(*op, op.pos(), op.value_to_store())
}

fn check_aligned(op: OpRef<'_>, position: i64, part: ValueRef<'_>) -> Verdict {
    let length = sizes(part)[0];
    let is_aligned = position.cast_unsigned().is_multiple_of(length.cast_unsigned());
    require!(op, is_aligned, "needs a position that is a multiple of {length}, but has {position}");
    Ok(())
}

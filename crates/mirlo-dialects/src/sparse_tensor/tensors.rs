//! The rules of ops on whole tensors.

use mirlo_core::{AttrRef, DYNAMIC, OpRef, ValueRef};
use mirlo_verify::{Context, require};

use super::{
    ConcatenateRef, ConvertRef, CrdTranslateRef, Direction, EncodingAttr, LevelFormat, LvlRef, ReinterpretMapRef,
    ReorderCooRef, as_encoding, encoding_of, is_a_sparse_slice, shape_of,
};
use crate::shared::{Verdict, constant_integer};

pub(super) fn verify_convert(op: ConvertRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.source().ty(), op.dest().ty());
    let (sizes, wanted) = (shape_of(from), shape_of(to));
    let fits =
        sizes.len() == wanted.len() && sizes.iter().zip(wanted).all(|(size, wanted)| [*size, DYNAMIC].contains(wanted));
    require!(op, fits, "needs each size to stay or to become dynamic, but converts {from} to {to}");
    require!(op, !is_a_sparse_slice(to), "cannot make a slice, but its result is {to}");
    Ok(())
}

pub(super) fn verify_reinterpret_map(op: ReinterpretMapRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.source().ty(), op.dest().ty());
    let (source, dest) = (encoding_of(from), encoding_of(to));
    require!(op, source.lvl_types() == dest.lvl_types(), "needs the same levels in {from} and {to}");
    check_same_widths(*op, source, dest)?;
    let is_same = source.level_shape(shape_of(from)) == dest.level_shape(shape_of(to));
    require!(op, is_same, "needs the levels of {from} and {to} to have the same sizes");
    Ok(())
}

pub(super) fn verify_reorder_coo(op: ReorderCooRef<'_>, _: &mut Context<'_>) -> Verdict {
    let types = [op.input_coo().ty(), op.result_coo().ty()];
    for ty in types {
        let levels = encoding_of(ty).levels();
        let is_list = levels[0].has_positions()
            && levels[1..].iter().all(|level| level.format == LevelFormat::Singleton)
            && !levels[levels.len() - 1].is_nonunique;
        require!(op, is_list, "needs a compressed level, then only singleton ones, and the last unique, but has {ty}");
    }
    let [input, result] = types.map(encoding_of);
    let [from, to] =
        [input, result].map(|encoding| (encoding.level_rank(), encoding.map().filter(|map| !map.is_identity(op.ir()))));
    require!(op, from == to, "needs the same map of dimensions in {} and {}", types[0], types[1]);
    check_same_widths(*op, input, result)
}

fn check_same_widths(op: OpRef<'_>, from: EncodingAttr<'_>, to: EncodingAttr<'_>) -> Verdict {
    for (name, from, to) in
        [("posWidth", from.pos_width(), to.pos_width()), ("crdWidth", from.crd_width(), to.crd_width())]
    {
        require!(op, from == to, "needs one '{name}' on both sides, but has {from} and {to}");
    }
    Ok(())
}

pub(super) fn verify_concatenate(op: ConcatenateRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.inputs().len() >= 2, "needs at least two tensors, but has {}", op.inputs().len());
    let (first, result) = (op.operand(0).ty(), op.result().ty());
    let (rank, along) = (shape_of(result).len(), op.dimension());
    require!(op, along < rank as i64, "joins along dimension {along}, but its result has rank {rank}");
    let (along, mut total) = (along as usize, 0);
    for input in op.inputs().map(ValueRef::ty) {
        let sizes = shape_of(input);
        require!(op, sizes.len() == rank, "needs tensors of rank {rank}, but has {input}");
        let agrees = (0..rank).all(|dimension| dimension == along || sizes[dimension] == shape_of(first)[dimension]);
        require!(op, agrees, "needs tensors that differ only in dimension {along}, but has {first} and {input}");
        total += i128::from(sizes[along]);
    }
    for (dimension, &size) in shape_of(result).iter().enumerate().filter(|(_, size)| **size != DYNAMIC) {
        let wanted = if dimension == along { total } else { shape_of(first)[dimension].into() };
        require!(op, wanted == size.into(), "needs size {wanted} in dimension {dimension}, but its result has {size}");
    }
    Ok(())
}

pub(super) fn verify_lvl(op: LvlRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(level) = constant_integer(op.index()) else { return Ok(()) };
    let rank = encoding_of(op.source().ty()).level_rank() as i64;
    require!(op, (0..rank).contains(&level), "names level {level}, but the tensor has {rank} levels");
    Ok(())
}

pub(super) fn verify_slice_dimension(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let dimension = op.property("dim").and_then(AttrRef::as_i64).unwrap_or_default();
    let rank = shape_of(op.operand(0).ty()).len() as i64;
    require!(op, dimension < rank, "names dimension {dimension}, but the slice has rank {rank}");
    Ok(())
}

pub(super) fn verify_crd_translate(op: CrdTranslateRef<'_>, _: &mut Context<'_>) -> Verdict {
    let encoding = as_encoding(op.encoder());
    let (from, to) = match op.direction() {
        Direction::DimToLvl => (encoding.dimension_rank(), encoding.level_rank()),
        Direction::LvlToDim => (encoding.level_rank(), encoding.dimension_rank()),
    };
    let (inputs, outputs) = (op.in_crds().len(), op.out_crds().len());
    let fits = (inputs, outputs) == (from, to);
    require!(op, fits, "needs to turn {from} coordinates into {to}, but turns {inputs} into {outputs}");
    Ok(())
}

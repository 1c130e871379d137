//! The rules of ops on the buffers that a sparse tensor is stored in.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Ir, OpRef, Type, TypeKind, TypeRef, ValueRef};
use mirlo_define::Inputs;
use mirlo_verify::{Context, require};

use super::map::is_permutation;
use super::{
    AssembleRef, Checked, CompressRef, DisassembleRef, EncodingAttr, LevelFormat, PushBackRef, SortRef, encoding_of,
    shape_of,
};
use crate::shared::{Verdict, constant_integer, element_or_self, same_types};

pub(super) fn infer_positions(ir: &mut Ir, inputs: &Inputs<'_>) -> Checked<Vec<Type>> {
    level(ir, inputs)?;
    buffer(ir, inputs, encoding(ir, inputs).position_type(), None)
}

pub(super) fn infer_coordinates(ir: &mut Ir, inputs: &Inputs<'_>) -> Checked<Vec<Type>> {
    let (level, encoding) = (level(ir, inputs)?, encoding(ir, inputs));
    let element = encoding.coordinate_type();
    let is_interleaved = encoding.interleaved_levels().is_some_and(|levels| levels.contains(&level));
    let layout = is_interleaved.then(|| ir.intern_attr(AttrKind::Strided { offset: DYNAMIC, strides: &[DYNAMIC] }));
    buffer(ir, inputs, element, layout.transpose()?)
}

pub(super) fn infer_coordinates_buffer(ir: &mut Ir, inputs: &Inputs<'_>) -> Checked<Vec<Type>> {
    let encoding = encoding(ir, inputs);
    ensure!(encoding.interleaved_levels().is_some(), "needs a tensor that has singleton levels without 'soa'");
    buffer(ir, inputs, encoding.coordinate_type(), None)
}

pub(super) fn infer_values(ir: &mut Ir, inputs: &Inputs<'_>) -> Checked<Vec<Type>> {
    buffer(ir, inputs, element_or_self(ir.at(inputs.operand_types()[0])).id(), None)
}

fn encoding<'a>(ir: &'a Ir, inputs: &Inputs<'_>) -> EncodingAttr<'a> {
    encoding_of(ir.at(inputs.operand_types()[0]))
}

/// The property `level`, which must be one that the tensor has.
fn level(ir: &Ir, inputs: &Inputs<'_>) -> Checked<usize> {
    let level = inputs.property(ir, "level").and_then(|level| ir.at(level).as_i64()).unwrap_or_default();
    let rank = encoding(ir, inputs).level_rank();
    ensure!(level < rank as i64, "names level {level}, but the tensor has {rank} levels");
    Ok(level as usize)
}

/// The type of a buffer, which has a dimension for each batch level and then one for its entries.
fn buffer(ir: &mut Ir, inputs: &Inputs<'_>, element: Type, layout: Option<Attr>) -> Checked<Vec<Type>> {
    let encoding = encoding(ir, inputs);
    let mut shape = encoding.level_shape(shape_of(ir.at(inputs.operand_types()[0])));
    shape.truncate(encoding.levels().iter().take_while(|level| level.format == LevelFormat::Batch).count());
    shape.push(DYNAMIC);
    let ty = ir.intern_type(TypeKind::MemRef { shape: &shape, element, layout, memory_space: None });
    ty.map(|ty| vec![ty]).map_err(|error| mirlo_define::Error::new(format_args!("has no type for its result: {error}")))
}

pub(super) fn verify_assemble(op: AssembleRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_level_buffers(*op, op.result().ty(), op.levels())
}

pub(super) fn verify_disassemble(op: DisassembleRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (given, returned) = (op.out_levels().map(ValueRef::ty), op.ret_levels().map(ValueRef::ty));
    same_types(*op, "level buffer", given.clone(), "it returns", returned.take(given.len()))?;
    check_level_buffers(*op, op.tensor().ty(), op.ret_levels())
}

/// Checks that `buffers` can hold the positions and the coordinates of `tensor`, level by level.
fn check_level_buffers<'a>(
    op: OpRef<'a>,
    tensor: TypeRef<'_>,
    buffers: impl ExactSizeIterator<Item = ValueRef<'a>> + Clone,
) -> Verdict {
    let (encoding, mut wanted) = (encoding_of(tensor), Vec::new());
    for level in encoding.levels().into_iter().filter(|level| !level.is_interleaved()) {
        wanted.extend(level.has_positions().then(|| encoding.position_type()));
        wanted.extend(level.has_coordinates().then(|| encoding.coordinate_type()));
    }
    let elements = buffers.clone().map(|buffer| element_or_self(buffer.ty()));
    same_types(op, "level buffer", elements, "the encoding calls for", wanted.into_iter())?;
    if let Some((levels, last)) = encoding.interleaved_levels().zip(buffers.last()) {
        let (count, last) = (levels.len(), last.ty());
        let fits = matches!(*shape_of(last), [_, columns] if columns == count as i64);
        require!(op, fits, "needs its last level buffer to have rows of {count} coordinates, but it is {last}");
    }
    Ok(())
}

pub(super) fn verify_compress(op: CompressRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (wanted, found) = (encoding_of(op.tensor().ty()).level_rank() - 1, op.lvl_coords().len());
    require!(op, found == wanted, "needs {wanted} coordinates, one for each level but the last, but has {found}");
    Ok(())
}

pub(super) fn verify_push_back(op: PushBackRef<'_>, _: &mut Context<'_>) -> Verdict {
    let copies = op.n().and_then(constant_integer).unwrap_or(1);
    require!(op, copies >= 1, "needs to append at least one value, but 'n' is {copies}");
    Ok(())
}

pub(super) fn verify_sort(op: SortRef<'_>, _: &mut Context<'_>) -> Verdict {
    let map = op.perm_map().as_affine_map().filter(|&map| is_permutation(op.ir(), map));
    let keys = map.map_or(0, |map| map.dimensions);
    require!(op, keys > 0, "needs 'perm_map' to permute one key or more, but it is {}", op.perm_map());
    let Some(rows) = constant_integer(op.n()) else { return Ok(()) };
    let (rows, columns) = (i128::from(rows), i128::from(keys) + i128::from(op.ny().unwrap_or(0)));
    for (buffer, least) in op.ys().map(|buffer| (buffer, rows)).chain([(op.xy(), rows * columns)]) {
        let (ty, size) = (buffer.ty(), shape_of(buffer.ty())[0]);
        require!(op, size == DYNAMIC || least <= size.into(), "needs {least} elements for {rows} rows, but has {ty}");
    }
    Ok(())
}

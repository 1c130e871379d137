//! The parts of a `linalg.generic`.

use mirlo_core::{AffineExpr, AffineMap, Attr, AttrKind, Builder, DYNAMIC, Ir, Op, Type, Value};
use mirlo_define::Enumeration;
use mirlo_dialects::linalg::IteratorType;
use mirlo_dialects::{arith, bufferization, tensor};
use mirlo_transform::{Decline, Rewriter};
use smallvec::SmallVec;

use crate::sparse::is_sparse;
use crate::types::{element_of, shape_of};

/// The `iterator_types` of so many parallel loops, and then so many reductions.
///
/// # Errors
/// If the registry lacks linalg.
pub fn iterator_types(ir: &mut Ir, parallel: usize, reductions: usize) -> Result<Attr, Decline> {
    let mut all = SmallVec::<[Attr; 8]>::new();
    for (kind, count) in [(IteratorType::Parallel, parallel), (IteratorType::Reduction, reductions)] {
        if count > 0 {
            all.extend(std::iter::repeat_n(kind.to_attr(ir)?, count));
        }
    }
    Ok(ir.array_attr(&all)?)
}

/// A tensor for a result to be written to, given a value for each dynamic size of `ty`. A dense one holds garbage, and a
/// sparse one no entries.
///
/// # Errors
/// If `ty` is not a ranked tensor with that many dynamic sizes.
pub fn empty_tensor(builder: &mut Builder<'_>, ty: Type, dynamic_sizes: &[Value]) -> Result<Value, Decline> {
    let (wanted, given) =
        (shape_of(builder.at(ty))?.iter().filter(|&&size| size == DYNAMIC).count(), dynamic_sizes.len());
    if wanted != given {
        return Err(Decline::because(format!("{} has {wanted} dynamic sizes, not {given}", builder.at(ty))));
    }
    if is_sparse(builder.at(ty)) {
        return Ok(bufferization::alloc_tensor(builder, dynamic_sizes, None, None, ty)?.result(builder));
    }
    Ok(builder.op("tensor.empty").operands(dynamic_sizes.iter().copied()).results([ty]).value())
}

/// An [empty tensor](empty_tensor) that takes each dynamic size from the same dimension of `model`.
///
/// # Errors
/// If either is not a ranked tensor, or `model` lacks such a dimension.
pub fn empty_tensor_like(builder: &mut Builder<'_>, ty: Type, model: Value) -> Result<Value, Decline> {
    let rank = shape_of(builder.at(model).ty())?.len();
    let shape = shape_of(builder.at(ty))?;
    let dynamic: SmallVec<[usize; 4]> = (0..shape.len().min(rank)).filter(|&axis| shape[axis] == DYNAMIC).collect();
    let mut sizes = SmallVec::<[Value; 4]>::new();
    for axis in dynamic {
        let axis = builder.integer_attr(Type::INDEX, axis as i64)?;
        let axis = arith::constant(builder, axis)?;
        sizes.push(tensor::dim(builder, model, axis)?.result(builder));
    }
    empty_tensor(builder, ty, &sizes)
}

/// The map from `rank` loops to `results`.
pub(crate) fn affine_map(ir: &mut Ir, rank: usize, results: &[AffineExpr]) -> Result<Attr, Decline> {
    Ok(ir.intern_attr(AttrKind::AffineMap(AffineMap { dimensions: rank as u32, symbols: 0, results }))?)
}

/// Builds a generic with a parallel loop for each dimension of `output`. Each input comes with its map, and `body` makes
/// an element of the result from one of each input.
pub(crate) fn parallel(
    rw: &mut Rewriter<'_>,
    inputs: &[(Value, Attr)],
    output: Value,
    body: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> Result<Value, Decline>,
) -> Result<Op, Decline> {
    let (ty, rank) = (rw.at(output).ty().id(), shape_of(rw.at(output).ty())?.len());
    let (mut operands, mut maps): (SmallVec<[Value; 4]>, SmallVec<[Attr; 4]>) = inputs.iter().copied().unzip();
    operands.push(output);
    maps.push(rw.identity_map(rank as u32));
    let elements: SmallVec<[Type; 4]> = operands.iter().map(|&operand| element_of(rw.at(operand).ty())).collect();

    let (maps, iterators) = (rw.array_attr(&maps)?, iterator_types(rw, rank, 0)?);
    let (segments, region) = (rw.dense_array_attr(&[inputs.len() as i32, 1]), rw.create_region());
    let generic = rw.op("linalg.generic").operands(operands).results([ty]).regions([region]);
    let generic = generic.property("indexing_maps", maps).property("iterator_types", iterators);
    let generic = generic.property("operandSegmentSizes", segments).build();

    let block = rw.block(region, elements);
    let arguments: SmallVec<[Value; 4]> = rw.at(block).arguments().take(inputs.len()).map(Value::from).collect();
    rw.within(block, |rw| {
        let element = body(rw, &arguments)?;
        let (found, wanted) = (rw.at(element).ty(), rw.at(element_of(rw.at(ty))));
        if found != wanted {
            return Err(Decline::because(format!("its scalar code gives {found}, not {wanted}")));
        }
        rw.op("linalg.yield").operands([element]).build();
        Ok(generic)
    })
}

//! Loops: those of a structured op, and plain ones where the order matters.

use std::ops::Range;

use mirlo_core::{AffineExpr, AffineExprKind, AffineOp, Attr, Op, Position, Type, Value};
use mirlo_define::Enumeration;
use mirlo_dialects::linalg::{self, IteratorType};
use mirlo_dialects::scf;
use mirlo_transform::Rewriter;

use super::{Index, ONE, Result, Tensor, ZERO, results, types_of};
use crate::generic::affine_map;
use crate::types::element_of;

/// Where along one axis a turn of a generic's loops reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subscript {
    Zero,
    Loop(usize),
    /// `position * stride + offset * dilation`, of two loops.
    Window {
        position: usize,
        stride: i64,
        offset: usize,
        dilation: i64,
    },
}

impl Subscript {
    fn expression(self, rw: &mut Rewriter<'_>) -> Result<AffineExpr> {
        let kind = match self {
            Self::Zero => AffineExprKind::Constant(0),
            Self::Loop(number) => AffineExprKind::Dimension(number as u32),
            Self::Window { position, stride, offset, dilation } => {
                let mut term = |number, factor| -> Result<AffineExpr> {
                    let (turn, factor) = (Self::Loop(number).expression(rw)?, AffineExprKind::Constant(factor));
                    let factor = rw.affine_expr(factor)?;
                    Ok(rw.affine_expr(AffineExprKind::Binary(AffineOp::Mul, turn, factor))?)
                };
                AffineExprKind::Binary(AffineOp::Add, term(position, stride)?, term(offset, dilation)?)
            }
        };
        Ok(rw.affine_expr(kind)?)
    }
}

/// An input of a generic, with a subscript for each axis.
#[derive(Clone)]
pub(crate) struct Operand {
    pub(crate) tensor: Tensor,
    pub(crate) subscripts: Vec<Subscript>,
}

impl Operand {
    /// Each axis follows one of these loops.
    pub(crate) fn new(tensor: Tensor, loops: &[usize]) -> Self {
        Self { tensor, subscripts: loops.iter().copied().map(Subscript::Loop).collect() }
    }

    /// Each axis follows the loop with its number.
    pub(crate) fn whole(rw: &Rewriter<'_>, tensor: Tensor) -> Self {
        Self::new(tensor, &identity(tensor.rank(rw)))
    }
}

pub(crate) fn identity(rank: usize) -> Vec<usize> {
    (0..rank).collect()
}

/// Builds a `linalg.generic`. The axes of the outputs follow the loops `kept`, and all other loops are reductions.
///
/// `body` gets an element of each input and of each output, and gives the new elements of the outputs.
pub(crate) fn generic(
    rw: &mut Rewriter<'_>,
    inputs: &[Operand],
    outputs: &[Tensor],
    kept: &[usize],
    body: impl FnOnce(&mut Rewriter<'_>, &[Value], &[Value]) -> Result<Vec<Value>>,
) -> Result<Vec<Tensor>> {
    let all: Vec<Operand> = inputs.iter().cloned().chain(outputs.iter().map(|&it| Operand::new(it, kept))).collect();
    if all.iter().any(|operand| operand.tensor.is_empty(rw)) {
        return Ok(outputs.to_vec());
    }
    let loops = all.iter().flat_map(|operand| &operand.subscripts);
    let count = loops.map(|&subscript| if let Subscript::Loop(number) = subscript { number + 1 } else { 0 }).max();
    let mut iterators = vec![IteratorType::Reduction.to_attr(rw)?; count.unwrap_or(0)];
    let parallel = IteratorType::Parallel.to_attr(rw)?;
    kept.iter().for_each(|&number| iterators[number] = parallel);
    let mut maps = Vec::new();
    for Operand { subscripts, .. } in &all {
        let results: Vec<_> = subscripts.iter().map(|subscript| subscript.expression(rw)).collect::<Result<_>>()?;
        maps.push(affine_map(rw, iterators.len(), &results)?);
    }

    let values: Vec<Value> = all.iter().map(|operand| operand.tensor.value).collect();
    let (read, written) = values.split_at(inputs.len());
    let (types, maps, iterators) = (types_of(rw, written), rw.array_attr(&maps)?, rw.array_attr(&iterators)?);
    let op = linalg::generic(rw, read, written, &types, maps, iterators)?;
    let elements: Vec<Type> = values.iter().map(|&value| element_of(rw.at(value).ty())).collect();
    let region = op.region(rw);
    let block = rw.block(region, elements);
    let arguments: Vec<Value> = rw.at(block).arguments().map(Value::from).collect();
    rw.within(block, |rw| -> Result<_> {
        let yielded = body(rw, &arguments[..inputs.len()], &arguments[inputs.len()..])?;
        Ok(linalg::r#yield(rw, &yielded)?)
    })?;
    Ok(outputs.iter().zip(op.result_tensors(rw)).map(|(output, value)| output.with(value)).collect())
}

/// Builds the named structured op, with the body that goes without saying.
pub(crate) fn named(
    rw: &mut Rewriter<'_>,
    name: &str,
    inputs: &[Value],
    output: Tensor,
    properties: &[(&str, Attr)],
) -> Result<Tensor> {
    let operands = [inputs, &[output.value]].concat();
    if operands.iter().any(|&operand| output.with(operand).is_empty(rw)) {
        return Ok(output);
    }
    let (ty, region) = (rw.at(output.value).ty().id(), rw.create_region());
    let segments = rw.dense_array_attr(&[inputs.len() as i32, 1]);
    let op = rw.op(name).operands(operands).results([ty]).regions([region]).property("operandSegmentSizes", segments);
    let op = properties.iter().fold(op, |op, &(name, value)| op.property(name, value)).build();
    linalg::add_implicit_region(rw, op)?;
    Ok(output.with(results(rw, op)[0]))
}

/// A tensor whose elements `body` computes from their positions, in parallel.
pub(crate) fn tabulate(
    rw: &mut Rewriter<'_>,
    sizes: &[Index],
    element: Type,
    body: impl FnOnce(&mut Rewriter<'_>, &[Index]) -> Result<Value>,
) -> Result<Tensor> {
    let output = Tensor::empty(rw, sizes, element)?;
    let filled = generic(rw, &[], &[output], &identity(sizes.len()), |rw, _, _| {
        let mut at = Vec::new();
        for (axis, &size) in (0..).zip(sizes) {
            at.push(if size == ONE { ZERO } else { Index::Dynamic(linalg::index(rw, axis)?.result(rw)) });
        }
        Ok(vec![body(rw, &at)?])
    })?;
    Ok(filled[0])
}

/// The ranges that cover these sizes.
pub(crate) fn ranges(sizes: &[Index]) -> Vec<Range<Index>> {
    sizes.iter().map(|&size| ZERO..size).collect()
}

/// Builds an `scf.for` for each range of more than one turn. `body` gets the position and what is carried, and gives
/// what is carried on.
pub(crate) fn nest(
    rw: &mut Rewriter<'_>,
    ranges: &[Range<Index>],
    carried: &[Value],
    body: impl FnOnce(&mut Rewriter<'_>, &[Index], &[Value]) -> Result<Vec<Value>>,
) -> Result<Vec<Value>> {
    let turns = |range: &Range<Index>| Some(range.end.known()?.saturating_sub(range.start.known()?));
    let (types, mut carried) = (types_of(rw, carried), carried.to_vec());
    if ranges.iter().filter_map(turns).any(|turns| turns <= 0) {
        return Ok(carried);
    }
    let (mut at, mut open) = (Vec::new(), Vec::new());
    for range in ranges {
        if turns(range) == Some(1) {
            at.push(range.start);
            continue;
        }
        let [start, end, step] = [range.start, range.end, ONE].map(|index| index.value(rw));
        let op = scf::r#for(rw, start, end, step, &carried, &types)?;
        let region = op.region(rw);
        let block = rw.block(region, [Type::INDEX].into_iter().chain(types.iter().copied()));
        carried = rw.at(block).arguments().map(Value::from).collect();
        at.push(Index::Dynamic(carried.remove(0)));
        open.push((op, rw.position()));
        rw.move_to(Position::End(block));
    }
    carried = body(rw, &at, &carried)?;
    for (op, position) in open.into_iter().rev() {
        scf::r#yield(rw, &carried)?;
        rw.move_to(position);
        carried = op.results(rw);
    }
    Ok(carried)
}

/// What `change` gives if the condition holds, and else `unchanged`.
pub(crate) fn when(
    rw: &mut Rewriter<'_>,
    condition: Value,
    unchanged: &[Value],
    change: impl FnOnce(&mut Rewriter<'_>) -> Result<Vec<Value>>,
) -> Result<Vec<Value>> {
    let types = types_of(rw, unchanged);
    let op: Op = scf::r#if(rw, condition, &types)?.into();
    let [then, otherwise] = [0, 1].map(|number| {
        let region = rw.at(op).region(number).id();
        rw.block(region, [])
    });
    let changed = rw.within(then, change)?;
    rw.within(then, |rw| scf::r#yield(rw, &changed))?;
    rw.within(otherwise, |rw| scf::r#yield(rw, unchanged))?;
    Ok(results(rw, op))
}

//! Sums of products.

use mirlo_core::{Attr, Op, Type, Value};
use mirlo_stablehlo::stablehlo::DotGeneralRef;
use mirlo_transform::Rewriter;

use super::build::{
    Index, Operand, Result, Subscript, Tensor, axes, declared, finish, generic, identity, named, operands, other_axes,
    view,
};
use crate::code::{Class, width_of};
use crate::scalar;

/// The products that linalg has a name for, with the loops of each operand and the rank of the result.
const NAMED: [(&str, [&[usize]; 2], usize); 7] = [
    ("linalg.dot", [&[0], &[0]], 0),
    ("linalg.matvec", [&[0, 1], &[1]], 1),
    ("linalg.vecmat", [&[1], &[1, 0]], 1),
    ("linalg.matmul", [&[0, 2], &[2, 1]], 2),
    ("linalg.batch_matvec", [&[0, 1, 2], &[0, 2]], 2),
    ("linalg.batch_vecmat", [&[0, 2], &[0, 2, 1]], 2),
    ("linalg.batch_matmul", [&[0, 1, 3], &[0, 3, 2]], 3),
];

/// A named op that does what a generic would, and its properties.
pub(super) type Named = (&'static str, Vec<(&'static str, Attr)>);

pub(super) fn dot(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let last = rw.at(op).operand(0).ty().shape().unwrap_or_default().len().saturating_sub(1);
    product(rw, op, [Vec::new(), Vec::new()], [vec![last], vec![0]])
}

pub(super) fn dot_general(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let numbers = view(rw, op, DotGeneralRef::like)?.dimensions();
    let batching = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()].map(axes);
    let contracting = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()].map(axes);
    product(rw, op, batching, contracting)
}

/// The loops are those of the batch, those left of each operand, and the contracting ones.
fn product(rw: &mut Rewriter<'_>, op: Op, batching: [Vec<usize>; 2], contracting: [Vec<usize>; 2]) -> Result {
    let (rank, mut next, mut factors) = (declared(rw, op)?.0.len(), batching[0].len(), Vec::new());
    for ((operand, batching), contracting) in operands(rw, op).into_iter().zip(batching).zip(contracting) {
        let tensor = Tensor::maybe_sparse(rw, operand)?;
        let mut loops = vec![0; tensor.rank(rw)];
        let free = other_axes(loops.len(), &[&batching[..], &contracting].concat());
        let numbered = batching.iter().zip(0..).chain(free.iter().zip(next..)).chain(contracting.iter().zip(rank..));
        numbered.for_each(|(&axis, number)| loops[axis] = number);
        next += free.len();
        factors.push(Operand::new(tensor, &loops));
    }
    contract(rw, op, &factors)
}

/// Replaces `op` by the product of the factors, summed over all loops but the first ones, which its result has.
pub(super) fn contract(rw: &mut Rewriter<'_>, op: Op, factors: &[Operand]) -> Result {
    let (shape, element) = declared(rw, op)?;
    let mut sizes = vec![None; shape.len()];
    for Operand { tensor, subscripts } in factors {
        for (axis, subscript) in subscripts.iter().enumerate() {
            if let Subscript::Loop(number) = *subscript
                && let Some(size @ None) = sizes.get_mut(number)
            {
                *size = Some(tensor.size(rw, axis));
            }
        }
    }
    let sizes: Vec<Index> = sizes.into_iter().flatten().collect();
    let follows =
        |(factor, loops): (&Operand, &[usize])| factor.subscripts == Operand::new(factor.tensor, loops).subscripts;
    let row = NAMED
        .iter()
        .find(|&&(_, loops, rank)| rank == sizes.len() && factors.len() == 2 && factors.iter().zip(loops).all(follows));
    let sum = sum_of_products(rw, factors, &sizes, element, row.map(|&(name, ..)| (name, Vec::new())))?;
    finish(rw, op, [sum])
}

/// Builds a generic whose first loops have `sizes`, or the named op if that converts its operands as HLO does.
pub(super) fn sum_of_products(
    rw: &mut Rewriter<'_>,
    factors: &[Operand],
    sizes: &[Index],
    element: Type,
    name: Option<Named>,
) -> Result<Tensor> {
    let wide = accumulator(rw, factors.iter().map(|factor| factor.tensor.element).chain([element]));
    let zeros = Tensor::zeros(rw, sizes, wide)?;
    let widens = |factor: &Operand| match (Class::of(rw.at(factor.tensor.element)), Class::of(rw.at(wide))) {
        (Class::Boolean, _) => false,
        (Class::Signed, Class::Signed) | (Class::Float, Class::Float) => true,
        _ => factor.tensor.element == wide,
    };
    let sum = match name.filter(|_| factors.iter().all(widens)) {
        Some((name, properties)) => {
            let inputs: Vec<Value> = factors.iter().map(|factor| factor.tensor.value).collect();
            named(rw, name, &inputs, zeros, &properties)?
        }
        None => generic(rw, factors, &[zeros], &identity(sizes.len()), |rw, elements, sum| {
            let next = scalar::compute(rw, |code| {
                let term = |number: usize| code.value(elements[number], factors[number].tensor.element).convert(wide);
                code.value(sum[0], wide) + (1..factors.len()).fold(term(0), |product, number| product * term(number))
            });
            Ok(vec![next?])
        })?[0],
    };
    sum.convert(rw, element)
}

/// The type in which elements of these types are summed: the last of the widest, but no float narrower than `f32`.
pub(super) fn accumulator(rw: &Rewriter<'_>, elements: impl IntoIterator<Item = Type>) -> Type {
    let reach = |&element: &Type| {
        let class = Class::of(rw.at(element));
        (class == Class::Complex, class == Class::Float, width_of(rw.at(element)))
    };
    let widest = elements.into_iter().max_by_key(reach).unwrap_or(Type::F32);
    if rw.at(widest).as_float().is_some_and(|kind| kind.width() < 32) { Type::F32 } else { widest }
}

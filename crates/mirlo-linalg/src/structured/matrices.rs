//! Triangular matrices. A loop runs over their rows or columns, and generics do each one for the whole batch.
//!
//! The products are summed in a tensor of their own. Taking them from the matrix in place would make bufferization copy
//! all that they read.

use mirlo_core::{Op, Type};
use mirlo_dialects::arith::CmpIPredicate;
use mirlo_stablehlo::stablehlo::{CholeskyRef, Transposition, TriangularSolveRef};
use mirlo_transform::Rewriter;

use super::build::{
    ONE, Operand, Result, Slice, Subscript, Tensor, ZERO, finish, generic, identity, nest, ranges, tabulate, view,
};
use super::products::{accumulator, sum_of_products};
use crate::code::Class;
use crate::scalar;

pub(super) fn cholesky(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let is_lower = view(rw, op, CholeskyRef::like)?.lower();
    let [given] = Tensor::operands(rw, op)?;
    if given.is_empty(rw) {
        return finish(rw, op, [given]);
    }
    let element = accumulator(rw, [given.element]);
    let a = given.convert(rw, element)?;
    let a = transposed_if(rw, !is_lower, a)?;
    let (sizes, row, column) = (a.sizes(rw), a.rank(rw) - 2, a.rank(rw) - 1);
    let size = sizes[column];

    // Each column of `a` becomes that of the factor, from the diagonal down.
    let factor = nest(rw, &ranges(&[size]), &[a.value], |rw, j, carried| {
        let (a, j) = (a.with(carried[0]), j[0]);
        let below = Slice::whole(&sizes).along(row, j, size.sub(rw, j));
        let (place, done) = (below.clone().along(column, j, ONE), below.along(column, ZERO, j));
        let (rows, own_row) = (a.slice(rw, &done)?, a.slice(rw, &done.along(row, j, ONE))?);
        let own_row = conjugate(rw, own_row)?;
        let factors = [matrix(rw, rows, [row, column + 1]), matrix(rw, own_row, [column, column + 1])];
        let sums = sum_of_products(rw, &factors, &place.sizes, element, None)?;
        let rest = a.slice(rw, &place)?;
        let scaled = tabulate(rw, &place.sizes, element, |rw, at| {
            let is_diagonal = at[row].compare(rw, CmpIPredicate::Eq, ZERO)?;
            let [own, pivot] = [at, &[&at[..row], &[ZERO, ZERO]].concat()].map(|at| {
                let (whole, sum) = (rest.get(rw, at)?, sums.get(rw, at)?);
                scalar::compute(rw, |code| code.value(whole, element) - code.value(sum, element))
            });
            let (own, pivot) = (own?, pivot?);
            scalar::compute(rw, |code| {
                let pivot = code.value(pivot, element).real();
                let root = pivot.le(0.0).select(f64::NAN, pivot.sqrt()).convert(element);
                code.value(is_diagonal, Type::I1).select(root, code.value(own, element) / root)
            })
        })?;
        Ok(vec![a.insert(rw, &place, scaled)?.value])
    })?;

    // A pivot that is not positive leaves NaN in the last element, and that spreads to the whole matrix.
    let (factor, last) = (a.with(factor[0]), size.sub(rw, ONE));
    let triangle = tabulate(rw, &sizes, given.element, |rw, at| {
        let is_inside = at[row].compare(rw, CmpIPredicate::Sge, at[column])?;
        let (own, corner) = (factor.get(rw, at)?, factor.get(rw, &[&at[..row], &[last, last]].concat())?);
        scalar::compute(rw, |code| {
            let (own, corner) = (code.value(own, element), code.value(corner, element));
            let own = code.value(is_inside, Type::I1).select(own, own.like(0.0));
            corner.ne(corner).select(corner, own).convert(given.element)
        })
    })?;
    let triangle = transposed_if(rw, !is_lower, triangle)?;
    finish(rw, op, [triangle])
}

/// `x a = b` is solved as `aᵀ xᵀ = bᵀ`, so that rows of `x` are found one by one.
pub(super) fn triangular_solve(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, TriangularSolveRef::like)?;
    let (is_left, has_unit_diagonal, transposition) = (read.left_side(), read.unit_diagonal(), read.transpose_a());
    let flips = (transposition != Transposition::NoTranspose) == is_left;
    let is_forward = read.lower() != flips;
    let [a, b] = Tensor::operands(rw, op)?;
    if b.is_empty(rw) {
        return finish(rw, op, [b]);
    }
    let element = accumulator(rw, [b.element]);
    let (mut a, x) = (a.convert(rw, element)?, b.convert(rw, element)?);
    if transposition == Transposition::Adjoint {
        a = conjugate(rw, a)?;
    }
    let (a, x) = (transposed_if(rw, flips, a)?, transposed_if(rw, !is_left, x)?);
    let (all_of_a, all_of_x) = (Slice::whole(&a.sizes(rw)), Slice::whole(&x.sizes(rw)));
    let (row, column) = (x.rank(rw) - 2, x.rank(rw) - 1);
    let size = all_of_x.sizes[row];

    let solved = nest(rw, &ranges(&[size]), &[x.value], |rw, step, carried| {
        let (x, count) = (x.with(carried[0]), step[0]);
        let first = if is_forward { ZERO } else { size.sub(rw, count) };
        let i = if is_forward { count } else { first.sub(rw, ONE) };
        let (place, equation) = (all_of_x.clone().along(row, i, ONE), all_of_a.along(row, i, ONE));
        let weights = a.slice(rw, &equation.clone().along(column, first, count))?;
        let found = x.slice(rw, &all_of_x.along(row, first, count))?;
        let factors = [matrix(rw, weights, [row, column + 1]), matrix(rw, found, [column + 1, column])];
        let sums = sum_of_products(rw, &factors, &place.sizes, element, None)?;
        let mut inputs = vec![Operand::new(x.slice(rw, &place)?, &identity(column + 1))];
        if !has_unit_diagonal {
            let mut pivot = Operand::new(a.slice(rw, &equation.along(column, i, ONE))?, &identity(column + 1));
            pivot.subscripts[column] = Subscript::Zero;
            inputs.push(pivot);
        }
        let solution = generic(rw, &inputs, &[sums], &identity(column + 1), |rw, given, sum| {
            let next = scalar::compute(rw, |code| {
                let rest = code.value(given[0], element) - code.value(sum[0], element);
                given.get(1).map_or(rest, |&pivot| rest / code.value(pivot, element))
            });
            Ok(vec![next?])
        })?;
        Ok(vec![x.insert(rw, &place, solution[0])?.value])
    })?;
    let solved = transposed_if(rw, !is_left, x.with(solved[0]))?.convert(rw, b.element)?;
    finish(rw, op, [solved])
}

/// A batch of matrices whose last two axes follow these loops.
fn matrix(rw: &Rewriter<'_>, tensor: Tensor, loops: [usize; 2]) -> Operand {
    Operand::new(tensor, &[&identity(tensor.rank(rw) - 2)[..], &loops].concat())
}

fn conjugate(rw: &mut Rewriter<'_>, tensor: Tensor) -> Result<Tensor> {
    match Class::of(rw.at(tensor.element)) {
        Class::Complex => tensor.map(rw, tensor.element, |z| z.op("complex.conj", &[])),
        _ => Ok(tensor),
    }
}

fn transposed_if(rw: &mut Rewriter<'_>, condition: bool, matrices: Tensor) -> Result<Tensor> {
    let (rank, mut permutation) = (matrices.rank(rw), identity(matrices.rank(rw)));
    if condition {
        permutation.swap(rank - 2, rank - 1);
    }
    matrices.transpose(rw, &permutation)
}

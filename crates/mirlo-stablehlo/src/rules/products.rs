//! Products of vectors, matrices and tensors.

use mirlo_core::{Ir, OpRef};
use mirlo_define::{Error, Inputs};
use mirlo_verify::Context;

use super::dimensions::Roles;
use super::facts::case;
use super::{Facts, Inferred, Integers, Result, Shape, Size, Tensor, require};
use crate::stablehlo::Precision;

pub(crate) fn dot(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    precisions(&op)?;
    let (Tensor { shape: lhs, element }, rhs) = (op.tensor(0), op.shape(1));
    let is_flat = |shape: &Shape| (1..=2).contains(&shape.len());
    require!(is_flat(&lhs) && is_flat(&rhs), "needs vectors or matrices, but has the shapes {lhs} and {rhs}");
    let last = lhs.len() - 1;
    require!(lhs[last].agrees(rhs[0]), "cannot multiply the shapes {lhs} and {rhs}");
    Tensor { shape: lhs[..last].iter().chain(&rhs[1..]).copied().collect(), element }.inferred(ir)
}

pub(crate) fn dot_general(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (Tensor { shape: lhs, element }, rhs) = (op.tensor(0), op.shape(1));
    let Product { batches: [left, right], roles } = Product::new(&op, &op.numbers("dot_dimension_numbers"))?;
    let conflict = || Error::new(format_args!("needs one batch, but has {left} in 'lhs' and {right} in 'rhs'"));
    let mut shape = left.merged(&right, Size::narrowest).ok_or_else(conflict)?;
    shape.extend(roles[0].free_sizes(&lhs).chain(roles[1].free_sizes(&rhs)));
    Tensor { shape, element }.inferred(ir)
}

pub(crate) fn algorithm(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let mut precisions = op.property("precision_config").and_then(|all| all.as_array()).into_iter().flatten();
    let has_room = op.property("algorithm").is_none() || precisions.all(|one| case(one) == Some(Precision::Default));
    require!(has_room, "has an algorithm, so its precisions must be DEFAULT");
    Ok(())
}

pub(super) fn precisions(op: &Facts<'_>) -> Result {
    let count = op.property("precision_config").and_then(|all| all.as_array()).map_or(0, |all| all.len());
    require!(count <= 2, "needs at most one precision for each of its two factors, but has {count}");
    Ok(())
}

/// Dimension numbers that fit the two factors.
pub(crate) struct Product {
    pub(crate) batches: [Shape; 2],
    pub(crate) roles: [Roles; 2],
}

impl Product {
    /// `numbers` are the batching dimensions of the left and the right side, and then the contracting ones.
    pub(crate) fn new(op: &Facts<'_>, numbers: &[Integers; 4]) -> Result<Self> {
        precisions(op)?;
        let shapes = [op.shape(0), op.shape(1)];
        let left = Roles::new("left side", shapes[0].len()).take("lhs_batching_dimensions", &numbers[0])?;
        let right = Roles::new("right side", shapes[1].len()).take("rhs_batching_dimensions", &numbers[1])?;
        let left = left.take("lhs_contracting_dimensions", &numbers[2])?;
        let right = right.take("rhs_contracting_dimensions", &numbers[3])?;
        let paired = |name: &str, first: usize| {
            let [left, right]: [Shape; 2] =
                [0, 1].map(|side| numbers[first + side].iter().map(|&dimension| shapes[side].at(dimension)).collect());
            require!(left.agrees(&right), "needs {name} dimensions of the same sizes, but has {left} and {right}");
            Ok([left, right])
        };
        paired("contracting", 2)?;
        Ok(Self { batches: paired("batching", 0)?, roles: [left, right] })
    }
}

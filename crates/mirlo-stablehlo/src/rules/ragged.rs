//! The shape of a `ragged_dot`, which depends on the role of the dimension that is cut into groups.

use mirlo_core::Ir;
use mirlo_define::{Error, Inputs};

use super::dimensions::dimension_of;
use super::products::Product;
use super::{Facts, Inferred, Shape, Tensor, require};

pub(crate) fn dot(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let [batching, rhs_batching, contracting, rhs_contracting, ragged, grouped] =
        op.numbers("ragged_dot_dimension_numbers");
    let numbers = [batching, rhs_batching, contracting, rhs_contracting];
    let Product { batches: [batch, _], roles: [left, right] } = Product::new(&op, &numbers)?;
    let (Tensor { shape: lhs, element }, rhs, mut sizes) = (op.tensor(0), op.shape(1), op.shape(2).unbounded());
    let &[ragged] = &ragged[..] else { return Err(Error::new("needs exactly one of 'lhs_ragged_dimensions'")) };
    dimension_of("left side", lhs.len(), "lhs_ragged_dimensions", ragged)?;
    let right = right.take("rhs_group_dimensions", &grouped)?;
    let [batching, _, contracting, _] = &numbers;
    let (is_batching, is_contracting) = (batching.contains(&ragged), contracting.contains(&ragged));

    // There is one list of group sizes for all, or one for each position in the batch and in the dimensions that have
    // the role of the ragged one, as far as they come before that.
    let groups = sizes.pop().ok_or_else(|| Error::new("needs a list of group sizes"))?;
    let peers: Vec<i64> =
        if is_contracting { contracting.to_vec() } else { left.free().map(|free| free as i64).collect() };
    let before = batching.iter().chain(&peers).take_while(|&&dimension| dimension != ragged);
    let outer: Shape = before.map(|&dimension| lhs.at(dimension).unbounded()).collect();
    require!(sizes.is_empty() || sizes == outer, "needs one list of group sizes or {outer} of them, but has {sizes}");

    let wanted: Shape = (!is_batching && !is_contracting).then_some(groups).into_iter().collect();
    let found: Shape = grouped.iter().map(|&dimension| rhs.at(dimension)).collect();
    require!(found.agrees(&wanted), "needs 'rhs_group_dimensions' of the sizes {wanted}, but they have {found}");
    let leading = is_contracting.then_some(groups).into_iter().chain(batch.iter().copied());
    Tensor { shape: leading.chain(left.free_sizes(&lhs)).chain(right.free_sizes(&rhs)).collect(), element }.inferred(ir)
}

//! Whether an `#sdy.op_sharding_rule` fits its op.

use mirlo_core::{AttrRef, DYNAMIC, OpRef, TypeRef};
use rustc_hash::FxHashSet;

use super::factors::Factor;
use super::{DimMappingAttr, Fault, OpShardingRuleAttr, elements};

pub(super) fn check(op: OpRef<'_>, rule: OpShardingRuleAttr<'_>) -> Result<(), Fault> {
    let sizes = rule.factor_sizes();
    let in_operands = factors_of("operand", op.operand_types(), rule.operand_mappings(), &sizes)?;
    let in_results = factors_of("result", op.result_types(), rule.result_mappings(), &sizes)?;
    for factor in 0..sizes.len() as i64 {
        let is_used = in_operands.contains(&factor) || in_results.contains(&factor);
        ensure!(is_used, "does not use the factor {}", Factor(factor));
    }

    let kinds = [rule.reduction_factors(), rule.need_replication_factors(), rule.permutation_factors()];
    for list in kinds.iter().chain([&rule.blocked_propagation_factors()]) {
        ensure!(list.is_sorted_by(|first, second| first < second), "must list special factors in order, each once");
        list.iter().try_for_each(|&factor| size_of(factor, &sizes).map(drop))?;
    }
    let mut special = FxHashSet::default();
    for &factor in kinds.iter().flatten() {
        ensure!(special.insert(factor), "makes the factor {} special in two ways", Factor(factor));
    }
    for &factor in &kinds[0] {
        ensure!(!in_results.contains(&factor), "has the factor {} in a result, but reduces it", Factor(factor));
    }
    Ok(())
}

/// Checks the mappings of the operands or of the results, and gives the factors in them.
fn factors_of<'a>(
    noun: &str,
    types: impl ExactSizeIterator<Item = TypeRef<'a>>,
    mappings: Vec<AttrRef<'_>>,
    sizes: &[i64],
) -> Result<FxHashSet<i64>, Fault> {
    let (found, wanted) = (mappings.len(), types.len());
    ensure!(found == wanted, "needs a mapping for each {noun}, so {wanted}, but has {found}");
    ensure!(found > 0, "is for an op without {noun}s");
    let mut all = FxHashSet::default();
    for (index, (ty, mapping)) in types.zip(mappings).enumerate() {
        let rank = ty.shape().filter(|shape| !shape.contains(&DYNAMIC)).map(<[i64]>::len);
        let (dimensions, mut own) = (elements(mapping), FxHashSet::default());
        ensure!(rank.is_some(), "is for {ty}, which has no static shape");
        ensure!(rank == Some(dimensions.len()), "has a mapping of rank {} for {ty}", dimensions.len());
        for factors in dimensions.into_iter().filter_map(DimMappingAttr::of).map(DimMappingAttr::factor_indices) {
            ensure!(!factors.is_empty(), "has a dimension without factors in {noun} #{index}");
            for &factor in &factors {
                let is_needed = size_of(factor, sizes)? != 1 || factors.len() == 1;
                ensure!(is_needed, "has the factor {}, of size 1, in a product", Factor(factor));
                ensure!(own.insert(factor), "has the factor {} twice in {noun} #{index}", Factor(factor));
            }
        }
        all.extend(own);
    }
    Ok(all)
}

fn size_of(factor: i64, sizes: &[i64]) -> Result<i64, Fault> {
    let size = usize::try_from(factor).ok().and_then(|index| sizes.get(index));
    size.copied().ok_or_else(|| Fault::new(format_args!("has no size for the factor {}", Factor(factor))))
}

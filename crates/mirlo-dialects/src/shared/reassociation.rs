//! Ops that merge neighbouring dimensions or split one, as their property `reassociation` says: `[[0, 1], [2]]`.

use std::ops::Range;

use mirlo_core::{DYNAMIC, OpRef, TypeRef};
use mirlo_verify::require;
use smallvec::SmallVec;

use super::Verdict;
use super::shapes::{shape, show_size};

/// For each dimension of the collapsed type, those of the expanded type that it stands for.
pub(crate) type Groups = SmallVec<[Range<usize>; 4]>;

/// The groups of `op`, which must lead from the shape of `expanded` to that of `collapsed`.
///
/// With no group at all, nothing is asked of the sizes of `expanded`.
pub(crate) fn groups(op: OpRef<'_>, expanded: TypeRef<'_>, collapsed: TypeRef<'_>) -> Verdict<Groups> {
    let (many, few) = (shape(expanded), shape(collapsed));
    require!(op, many.len() >= few.len(), "needs {expanded} to have at least the rank of {collapsed}");
    let (mut groups, mut next) = (Groups::new(), 0);
    for group in op.property("reassociation").and_then(|all| all.as_array()).into_iter().flatten() {
        let start = next;
        for member in group.as_array().into_iter().flatten() {
            let is_next = member.as_i64() == Some(next as i64);
            require!(op, is_next, "needs its groups to list the dimensions in order, but {next} is due in {group}");
            next += 1;
        }
        groups.push(start..next);
    }
    let count = groups.len();
    require!(op, count == few.len(), "needs one group for each dimension of {collapsed}, but has {count}");
    require!(op, count == 0 || next == many.len(), "needs to group all dimensions of {expanded}, but lists {next}");
    for (dimension, (group, &size)) in groups.iter().zip(few).enumerate() {
        let wanted = product(&many[group.clone()]);
        require!(op, size == wanted, "needs dimension {dimension} of {collapsed} to be {}", show_size(wanted));
    }
    Ok(groups)
}

/// Unlike with strides, a zero does not make this static.
pub(crate) fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().fold(1, |product, &size| product.wrapping_mul(size)) }
}

//! Ops that combine the elements of one vector.

use mirlo_core::{OpRef, TypeRef};
use mirlo_define::Enumeration;
use mirlo_verify::{Context, require};

use super::dimensions::{Dimensions, describe, dimensions, sizes};
use super::{CombiningKind, MultiReductionRef, ReductionRef, ScanRef};
use crate::shared::{Verdict, element_or_self};

/// Checks that `kind` is defined for the elements of `ty`.
pub(super) fn check_kind(op: OpRef<'_>, kind: CombiningKind, ty: TypeRef<'_>) -> Verdict {
    use CombiningKind::*;
    let element = element_or_self(ty);
    let (is_integer, is_float) = (element.as_integer().is_some(), element.as_float().is_some());
    let (fits, wanted) = match kind {
        Add | Mul => (is_integer || is_float, "integers or floats"),
        Minui | Minsi | Maxui | Maxsi | And | Or | Xor => (is_integer, "integers"),
        Minnumf | Maxnumf | Minimumf | Maximumf => (is_float, "floats"),
    };
    require!(op, fits, "needs {wanted} to combine with '{}', but has {element}", kind.names().collect::<String>());
    Ok(())
}

pub(super) fn verify_reduction(op: ReductionRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_kind(*op, op.kind(), op.dest().ty())
}

pub(super) fn verify_multi_reduction(op: MultiReductionRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (mut reduced, result) = (op.reduction_dims(), op.dest().ty());
    reduced.sort_unstable();
    let kept = (0..).zip(dimensions(op.source().ty())).filter(|(index, _)| reduced.binary_search(index).is_err());
    let wanted: Dimensions = kept.map(|(_, dimension)| dimension).collect();
    require!(op, dimensions(result) == wanted, "needs a result with {}, but it is {result}", describe(&wanted));
    Ok(())
}

pub(super) fn verify_scan(op: ScanRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, initial, along) = (op.source(), op.initial_value(), op.reduction_dim());
    let mut wanted = sizes(source).to_vec();
    require!(
        op,
        (0..wanted.len() as i64).contains(&along),
        "runs along dimension {along}, which {} lacks",
        source.ty()
    );
    wanted.remove(along as usize);
    require!(
        op,
        sizes(initial) == wanted,
        "needs an initial value with the sizes {wanted:?}, but has {}",
        initial.ty()
    );
    check_kind(*op, op.kind(), source.ty())
}

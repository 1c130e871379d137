//! The pass `reconcile-unrealized-casts`.

use mirlo_core::{Error, Ir, Op, OpRef, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bridge::CAST;
use super::types::Types;

/// Inside `root`, bypasses each chain of `builtin.unrealized_conversion_cast` that ends in the types that it began with,
/// and erases the casts that are then unused.
///
/// # Errors
/// Only if `root` does not verify.
pub fn reconcile_casts(ir: &mut Ir, root: Op) -> Result<(), Error> {
    let casts = casts_in(ir.at(root));
    reconcile(ir, &casts, |_| true)
}

pub(super) fn casts_in(root: OpRef<'_>) -> Vec<Op> {
    let Some(name) = root.ir().find_op_name(CAST) else { return Vec::new() };
    root.walk().skip(1).filter(|op| op.name() == name).map(Op::from).collect()
}

/// Chains may lead through any of `casts`, but only those that `is_mine` accepts are bypassed or erased.
pub(super) fn reconcile(ir: &mut Ir, casts: &[Op], is_mine: impl Fn(Op) -> bool) -> Result<(), Error> {
    for (cast, first) in round_trips(ir, casts).into_iter().filter(|&(cast, _)| is_mine(cast)) {
        let count = ir.at(cast).results().len();
        for index in 0..count {
            ir.replace_uses(ir.at(cast).result(index).id(), ir.at(first).operand(index).id());
        }
    }
    // Whatever no other op depends on goes, even casts that feed each other in a graph.
    let mut idle: FxHashSet<Op> = casts.iter().copied().filter(|&cast| is_mine(cast)).collect();
    let is_needed = |cast: &OpRef<'_>| cast.users().any(|user| !idle.contains(&user.id()));
    let mut needed: Vec<OpRef<'_>> = casts.iter().map(|&cast| ir.at(cast)).filter(is_needed).collect();
    while let Some(cast) = needed.pop() {
        if idle.remove(&cast.id()) {
            needed.extend(cast.operands().filter_map(|value| value.defining_op()));
        }
    }
    let idle = || casts.iter().copied().filter(|cast| idle.contains(cast));
    idle().for_each(|cast| ir.set_operands(cast, &[]));
    idle().try_for_each(|cast| ir.erase_op(cast))
}

/// Each cast whose result types occurred earlier in its chain, with the first cast that took them.
fn round_trips(ir: &Ir, casts: &[Op]) -> Vec<(Op, Op)> {
    enum Step {
        Enter(Op),
        Forget(Types),
    }
    let all: FxHashSet<Op> = casts.iter().copied().collect();
    let (mut followers, mut steps) = (FxHashMap::<Op, Vec<Op>>::default(), Vec::new());
    for cast in casts.iter().map(|&cast| ir.at(cast)).filter(|cast| cast.operands().len() > 0) {
        let is_whole = |source: &OpRef<'_>| source.results().map(Value::from).eq(cast.operands().map(Value::from));
        match cast.operand(0).defining_op().filter(|source| all.contains(&source.id()) && is_whole(source)) {
            Some(source) => followers.entry(source.id()).or_default().push(cast.id()),
            None => steps.push(Step::Enter(cast.id())),
        }
    }
    let (mut first_takers, mut found) = (FxHashMap::<Types, Op>::default(), Vec::new());
    while let Some(step) = steps.pop() {
        match step {
            Step::Forget(types) => _ = first_takers.remove(&types),
            Step::Enter(cast) => {
                let taken: Types = ir.at(cast).operand_types().map(Type::from).collect();
                if *first_takers.entry(taken.clone()).or_insert(cast) == cast {
                    steps.push(Step::Forget(taken));
                }
                let given: Types = ir.at(cast).result_types().map(Type::from).collect();
                found.extend(first_takers.get(&given).map(|&first| (cast, first)));
                steps.extend(followers.remove(&cast).into_iter().flatten().map(Step::Enter));
            }
        }
    }
    found
}

//! When two ops compute the same, and hashes that agree with that.

use std::hash::{BuildHasher, Hash, Hasher};

use mirlo_core::registry::Trait;
use mirlo_core::{Attr, Handle, Locations, OpRef, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use smallvec::SmallVec;

/// All of an op that is neither a value nor inside it.
#[inline]
fn header(op: OpRef<'_>) -> impl Hash + Eq + use<> {
    (op.name().id(), op.properties().map(Attr::from), op.discardable_attributes().id(), op.results().len())
}

/// A hash of an op without its regions.
#[inline]
pub(super) fn outline(op: OpRef<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    header(op).hash(&mut hasher);
    op.result_types().for_each(|ty| ty.id().hash(&mut hasher));
    if op.has_trait(Trait::Commutative) {
        op.operands().map(|value| FxBuildHasher.hash_one(value.id())).fold(0, u64::wrapping_add).hash(&mut hasher);
    } else {
        op.operands().for_each(|value| value.id().hash(&mut hasher));
    }
    hasher.finish()
}

/// A hash of the ops inside one, in which the values that they define count by their order.
pub(super) fn insides(op: OpRef<'_>) -> u64 {
    let (mut hasher, mut numbers) = (FxHasher::default(), FxHashMap::<Value, usize>::default());
    for inner in op.walk() {
        let arguments = inner.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
        for value in arguments.chain(inner.results()) {
            numbers.insert(value.id(), numbers.len());
            value.ty().id().hash(&mut hasher);
        }
    }
    for inner in op.walk() {
        (header(inner), inner.next().is_some()).hash(&mut hasher);
        inner.operands().for_each(|value| numbers.get(&value.id()).ok_or(value.id()).hash(&mut hasher));
    }
    hasher.finish()
}

#[inline]
pub(super) fn is_twin(a: OpRef<'_>, b: OpRef<'_>) -> bool {
    if a.regions().len() > 0 || b.regions().len() > 0 {
        return a.is_equivalent(b, Locations::Ignore);
    }
    let sorted = |op: OpRef<'_>| {
        let mut operands: SmallVec<[usize; 4]> = op.operands().map(|value| value.id().index()).collect();
        operands.sort_unstable();
        operands
    };
    header(a) == header(b)
        && a.result_types().eq(b.result_types())
        && (a.operands().eq(b.operands()) || a.has_trait(Trait::Commutative) && sorted(a) == sorted(b))
}

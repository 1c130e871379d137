//! Looking at the op that a value comes from.

use std::iter::successors;

use mirlo_core::{OpRef, Value, ValueRef};
use mirlo_define::View;
use mirlo_define::internal::FromUnchecked;

/// The op that defines `value`, if it is a `V`. The IR must be verified.
///
/// An op that uses its own or a later result, as in a graph or an unreachable loop, is not given. So a pattern that
/// looks through one op after another comes to an end.
#[inline]
pub(crate) fn source<'a, V: View>(value: ValueRef<'a>) -> Option<V::Ref<'a>>
where
    V::Ref<'a>: FromUnchecked<OpRef<'a>>,
{
    source_named(value, V::NAME).map(FromUnchecked::from_unchecked)
}

/// The same, for an op that is told by its name.
#[inline]
pub(crate) fn source_named<'a>(value: ValueRef<'a>, name: &str) -> Option<OpRef<'a>> {
    value.defining_op().filter(|op| op.name() == name).and_then(well_founded)
}

/// The operand of an op like `op` that defines the first operand of `op`: the `x` of `f(f(x))`.
pub(crate) fn inner_operand(op: OpRef<'_>) -> Option<ValueRef<'_>> {
    twin(op, op.operand(0)).map(|inner| inner.operand(0))
}

/// The op that defines `value`, if it has the name of `op`.
pub(crate) fn twin<'a>(op: OpRef<'a>, value: ValueRef<'a>) -> Option<OpRef<'a>> {
    value.defining_op().filter(|inner| inner.name() == op.name()).and_then(well_founded)
}

/// The op, unless it uses its own or a later result.
pub(crate) fn well_founded(op: OpRef<'_>) -> Option<OpRef<'_>> {
    let looks_ahead =
        op.operands().filter_map(ValueRef::defining_op).any(|other| other == op || op.is_before(other.id()));
    (!looks_ahead).then_some(op)
}

/// Where `step` leads from `value` in the end, unless that is `value` itself.
///
/// A long chain is not followed, since doing that from each of its values would take quadratic time.
pub(crate) fn origin<'a>(value: ValueRef<'a>, step: impl Fn(ValueRef<'a>) -> Option<ValueRef<'a>>) -> Option<Value> {
    const STEPS: usize = 64;
    let (taken, end) = successors(step(value), |&earlier| step(earlier)).take(STEPS + 1).enumerate().last()?;
    (taken < STEPS).then(|| end.id())
}

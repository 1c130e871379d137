//! Where the sharding of a value is kept. The ops that are looked at may not have been verified yet.

use mirlo_core::{AttrRef, Name, OpRef, ValueKind, ValueRef};
use rustc_hash::FxHashSet;

use super::ShardingPerValueAttr;
use super::axes::Axis;
use super::shardings::{Layout, manual_axes};

/// The sharding of `value`, if it has been given one.
pub(super) fn sharding_of(value: ValueRef<'_>) -> Option<Layout<'_>> {
    let ValueKind::Argument { block, index } = value.kind() else { return of_result(value) };
    let owner = value.ir().at(block).parent()?;
    match &*owner.name() {
        b"sdy.named_computation" => nth(owner.property("in_shardings")?, index),
        b"sdy.manual_computation" => Some(inside(owner, nth(owner.property("in_shardings")?, index)?)),
        b"stablehlo.while" => of_result(owner.results().nth(index)?),
        b"stablehlo.async_start" => {
            owner.operands().nth(index).and_then(|it| of_result(it).or_else(|| of_argument(it)))
        }
        _ => of_argument(value),
    }
}

/// That of a function's argument.
fn of_argument(value: ValueRef<'_>) -> Option<Layout<'_>> {
    let ValueKind::Argument { block, index } = value.kind() else { return None };
    let attributes = value.ir().at(block).parent()?.attribute("arg_attrs")?.as_array()?.nth(index)?;
    Layout::of(attributes.as_dictionary()?.get("sdy.sharding")?)
}

fn of_result(value: ValueRef<'_>) -> Option<Layout<'_>> {
    let ValueKind::Result { op, index } = value.kind() else { return None };
    let op = value.ir().at(op);
    // While shardings propagate, that of a loop's result is on the edge that follows it.
    let edge = value.users().next().filter(|user| user.name() == "sdy.data_flow_edge" && value.has_one_use());
    match &*op.name() {
        b"stablehlo.while" if edge.is_some() => Layout::of(edge?.property("sharding")?),
        b"sdy.sharding_constraint" | b"sdy.reshard" | b"sdy.data_flow_edge" => Layout::of(op.property("sharding")?),
        b"sdy.named_computation" | b"sdy.manual_computation" => nth(op.property("out_shardings")?, index),
        _ => match op.property("out_sharding").filter(|_| op.dialect() == "sdy") {
            Some(sharding) => Layout::of(sharding),
            None => nth(op.attribute("sdy.sharding")?, index),
        },
    }
}

fn nth(shardings: AttrRef<'_>, index: usize) -> Option<Layout<'_>> {
    Layout::of(ShardingPerValueAttr::of(shardings)?.get(0)?.as_array()?.nth(index)?)
}

/// What is left of an operand's sharding in the body of a manual computation.
fn inside<'a>(computation: OpRef<'_>, mut layout: Layout<'a>) -> Layout<'a> {
    let manual: FxHashSet<Name> = manual_axes(computation).collect();
    let lists = layout.dimensions.iter_mut().map(|dimension| &mut dimension.axes);
    for list in lists.chain([&mut layout.replicated, &mut layout.unreduced]) {
        list.retain(|axis: &Axis<'_>| !manual.contains(&axis.name.id()));
    }
    layout
}

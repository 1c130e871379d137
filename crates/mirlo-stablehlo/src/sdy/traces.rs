//! The rules of `#sdy.propagation_edges`, in which propagation records what it did.

use mirlo_core::{AttrRef, OpRef, ValueRef};
use mirlo_verify::Context;
use rustc_hash::FxHashSet;

use super::axes::Axis;
use super::meshes::{self, Grid};
use super::values::sharding_of;
use super::{
    AxisToPropagationDetailsAttr, EdgeNodeType, EdgeValueRefAttr, Fault, PropagationEdgesAttr, PropagationOneStepAttr,
};

pub(super) fn verify_targets(details: AxisToPropagationDetailsAttr<'_>) -> Result<(), Fault> {
    let mut seen = FxHashSet::default();
    ensure!(ends(details).all(|end| seen.insert(end.id())), "names one value twice");
    Ok(())
}

pub(super) fn verify_steps(edges: PropagationEdgesAttr<'_>) -> Result<(), Fault> {
    let mut seen = FxHashSet::default();
    for step in steps(edges) {
        ensure!(seen.insert(step.step_index()), "has the step {} twice", step.step_index());
    }
    Ok(())
}

pub(super) fn check(op: OpRef<'_>, edges: PropagationEdgesAttr<'_>, context: &mut Context<'_>) -> Result<(), Fault> {
    // Attributes are shared, so each is looked at once.
    let mut seen = FxHashSet::default();
    let entries = steps(edges).flat_map(PropagationOneStepAttr::axis_entries).filter(|entry| seen.insert(entry.id()));
    let entries: Vec<_> = entries.filter_map(AxisToPropagationDetailsAttr::of).collect();
    let mut used = Vec::new();
    for end in entries.iter().flat_map(|&entry| ends(entry)).filter(|end| seen.insert(end.id())) {
        if let Some(layout) = sharding_of(value_of(op, end)?) {
            used.push(meshes::resolve(op, layout.mesh, context)?);
        }
    }
    ensure!(!used.is_empty(), "names no value with a sharding");
    let mesh = Grid::new(meshes::common(used).ok_or_else(|| Fault::new("names values on different meshes"))?);
    for axis in entries.iter().filter_map(|entry| Axis::of(entry.axis_name())) {
        ensure!(mesh.has(axis.name.id()), "has the axis {axis}, which the mesh of its values lacks");
    }
    Ok(())
}

fn steps(edges: PropagationEdgesAttr<'_>) -> impl Iterator<Item = PropagationOneStepAttr<'_>> {
    edges.value().into_iter().filter_map(PropagationOneStepAttr::of)
}

fn ends(details: AxisToPropagationDetailsAttr<'_>) -> impl Iterator<Item = AttrRef<'_>> {
    [details.source()].into_iter().chain(details.targets())
}

fn value_of<'a>(op: OpRef<'a>, end: AttrRef<'_>) -> Result<ValueRef<'a>, Fault> {
    let end = EdgeValueRefAttr::of(end).expect("it is declared to be one");
    let index = usize::try_from(end.index()).unwrap_or(usize::MAX);
    let (value, noun) = match end.kind() {
        EdgeNodeType::Operand => (op.operands().nth(index), "operand"),
        EdgeNodeType::Result => (op.results().nth(index), "result"),
    };
    value.ok_or_else(|| Fault::new(format_args!("names {noun} #{}, which the op lacks", end.index())))
}

//! Meshes: their rules, and finding the one that a sharding means.

use mirlo_core::{AttrRef, Name, OpRef};
use mirlo_verify::Context;
use rustc_hash::{FxHashMap, FxHashSet};

use super::axes::{Axis, Part};
use super::{Fault, MeshAttr, MeshAxisAttr};

pub(super) fn verify_mesh(mesh: MeshAttr<'_>) -> Result<(), Fault> {
    let (axes, mut devices) = (mesh.axes(), mesh.device_ids());
    if axes.is_empty() {
        ensure!(devices.len() <= 1, "has no axes, so it can have at most one device, not {}", devices.len());
        return Ok(());
    }
    let (mut names, mut count) = (FxHashSet::default(), 1i64);
    for axis in axes.into_iter().filter_map(MeshAxisAttr::of) {
        ensure!(names.insert(axis.name().id()), "has the axis \"{}\" twice", axis.name());
        count = count.saturating_mul(axis.size());
    }
    if !devices.is_empty() {
        ensure!(devices.len() as i64 == count, "has axes for {count} devices, but lists {}", devices.len());
        ensure!(!devices.is_sorted(), "must list its devices only if they are not in rising order");
        devices.sort_unstable();
        ensure!(devices.into_iter().eq(0..count), "must list each device from 0 to {} once", count - 1);
    }
    Ok(())
}

/// The `#sdy.mesh` that the `mesh_or_ref` of a sharding on `op` is, or names.
pub(super) fn resolve<'a>(op: OpRef<'a>, mesh: AttrRef<'a>, context: &mut Context<'_>) -> Result<AttrRef<'a>, Fault> {
    let Some(name) = mesh.as_flat_symbol() else { return Ok(mesh) };
    let module = op.ancestors().find(|outer| outer.name() == "builtin.module");
    let found = module.and_then(|module| context.symbols().find(module, name.id()));
    // The op may not have been verified yet.
    let found = found.filter(|found| found.name() == "sdy.mesh").and_then(|found| found.property("mesh"));
    (found.filter(|&found| MeshAttr::of(found).is_some()))
        .ok_or_else(|| Fault::new(format_args!("refers to {mesh}, but there is no 'sdy.mesh' of that name")))
}

/// The one mesh among these, in which an empty one does not count if there is another.
pub(super) fn common<'a>(meshes: impl IntoIterator<Item = AttrRef<'a>>) -> Option<AttrRef<'a>> {
    let (empty, real): (Vec<_>, Vec<_>) = meshes.into_iter().partition(|&mesh| extent(mesh) == (0, 0));
    real.first().or(empty.first()).copied().filter(|&first| real.iter().all(|&mesh| mesh == first))
}

/// Whether a mesh stands for one device, which has all of a tensor.
pub(super) fn is_maximal(mesh: AttrRef<'_>) -> bool {
    extent(mesh) == (0, 1)
}

/// How many axes a mesh has, and how many devices it lists.
fn extent(mesh: AttrRef<'_>) -> (usize, u64) {
    let parameter = |index| MeshAttr::of(mesh)?.get(index);
    let axes = parameter(0).and_then(AttrRef::as_array).map_or(0, |axes| axes.len());
    (axes, parameter(1).and_then(AttrRef::as_dense).map_or(0, |devices| devices.len()))
}

/// An `#sdy.mesh`, indexed by the names of its axes. An axis that it lacks comes last and has the size 1.
pub(super) struct Grid<'a> {
    pub(super) attr: AttrRef<'a>,
    axes: FxHashMap<Name, (usize, i64)>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(attr: AttrRef<'a>) -> Self {
        let axes = MeshAttr::of(attr).into_iter().flat_map(MeshAttr::axes).filter_map(MeshAxisAttr::of).enumerate();
        Self { attr, axes: axes.map(|(position, axis)| (axis.name().id(), (position, axis.size()))).collect() }
    }

    pub(super) fn has(&self, name: Name) -> bool {
        self.axes.contains_key(&name)
    }

    pub(super) fn whole_size(&self, axis: Axis<'_>) -> i64 {
        self.axes.get(&axis.name.id()).map_or(1, |&(_, size)| size)
    }

    /// The factor that `axis` is, which may be all of it.
    pub(super) fn part(&self, axis: Axis<'_>) -> Part {
        axis.part.unwrap_or_else(|| Part { pre_size: 1, size: self.whole_size(axis) })
    }

    /// Into how many pieces these axes split a dimension.
    pub(super) fn pieces<'b>(&self, axes: impl IntoIterator<Item = &'b Axis<'b>>) -> i64 {
        axes.into_iter().fold(1, |product, &axis| product.saturating_mul(self.part(axis).size))
    }

    /// What sorts axes into the order of the mesh.
    pub(super) fn rank(&self, axis: Axis<'_>) -> (usize, Part) {
        let position = self.axes.get(&axis.name.id()).map_or(usize::MAX, |&(position, _)| position);
        (position, axis.part.unwrap_or(Part { pre_size: 1, size: i64::MAX }))
    }
}

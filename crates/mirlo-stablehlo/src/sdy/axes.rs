//! References to axes, as plain values to compute with.

use std::fmt::{self, Display};

use mirlo_core::{AttrRef, Name, NameRef};
use rustc_hash::FxHashMap;

use super::meshes::Grid;
use super::{AxisRefAttr, Fault, SubAxisInfoAttr};

/// An `#sdy.axis_ref`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Axis<'a> {
    pub(super) name: NameRef<'a>,
    /// `None` for the whole axis.
    pub(super) part: Option<Part>,
}

/// A factor of an axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) pre_size: i64,
    pub(super) size: i64,
}

impl Part {
    /// The `pre_size` of the factor that follows.
    pub(super) fn end(self) -> i128 {
        i128::from(self.pre_size) * i128::from(self.size)
    }
}

impl<'a> Axis<'a> {
    pub(super) fn of(attr: AttrRef<'a>) -> Option<Self> {
        let axis = AxisRefAttr::of(attr)?;
        let info = axis.sub_axis_info().and_then(SubAxisInfoAttr::of);
        Some(Self { name: axis.name(), part: info.map(|info| Part { pre_size: info.pre_size(), size: info.size() }) })
    }

    pub(super) fn all(attrs: Vec<AttrRef<'a>>) -> Vec<Self> {
        attrs.into_iter().filter_map(Self::of).collect()
    }

    /// The one factor that this and `next` make up, if they are neighbours in that order.
    pub(super) fn joined_part(self, next: Self) -> Option<Part> {
        let (first, second) = self.part.zip(next.part).filter(|_| self.name == next.name)?;
        let size = first.size.saturating_mul(second.size);
        (first.end() == second.pre_size.into()).then_some(Part { size, ..first })
    }
}

impl Display for Axis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.name)?;
        self.part.map_or(Ok(()), |part| write!(f, ":({}){}", part.pre_size, part.size))
    }
}

/// Shows `{"x", "y"}`.
pub(super) fn listed(axes: &[Axis<'_>]) -> String {
    format!("{{{}}}", axes.iter().map(Axis::to_string).collect::<Vec<_>>().join(", "))
}

/// Adds axes to the end of a list, and joins the factors that thereby become neighbours.
pub(super) fn append<'a>(mesh: &Grid<'_>, list: &mut Vec<Axis<'a>>, axes: &[Axis<'a>]) {
    for &axis in axes {
        match list.last_mut().and_then(|last| Some((last.joined_part(axis)?, last))) {
            Some((part, last)) => last.part = Some(part).filter(|part| part.size != mesh.whole_size(axis)),
            None => list.push(axis),
        }
    }
}

/// Takes `axes` off the end of a list. The last factors of an axis leave its first ones behind.
pub(super) fn remove_last<'a>(mesh: &Grid<'_>, list: &mut Vec<Axis<'a>>, axes: &[Axis<'a>]) -> Result<(), Axis<'a>> {
    for &axis in axes.iter().rev() {
        let last = list.pop().filter(|last| last.name == axis.name).ok_or(axis)?;
        let (had, taken) = (mesh.part(last), mesh.part(axis));
        if had.end() != taken.end() || had.pre_size > taken.pre_size {
            return Err(axis);
        }
        let splits = last.part.is_none() || taken.pre_size.checked_rem(had.pre_size) == Some(0);
        if had.pre_size < taken.pre_size && splits {
            list.push(Axis { part: Some(Part { size: taken.pre_size / had.pre_size, ..had }), ..last });
        }
    }
    Ok(())
}

/// Checks that no axis of `first` shares a factor with one of `second`, and otherwise gives such an axis of `first`.
pub(super) fn disjoint<'a>(first: &[Axis<'a>], second: impl Iterator<Item = Axis<'a>>) -> Result<(), Axis<'a>> {
    let mut by_name = FxHashMap::<Name, Vec<Option<Part>>>::default();
    second.for_each(|axis| by_name.entry(axis.name.id()).or_default().push(axis.part));
    let overlaps = |axis: &&Axis<'_>| {
        by_name.get(&axis.name.id()).into_iter().flatten().any(|&other| match axis.part.zip(other) {
            Some((own, other)) => other.end() > own.pre_size.into() && own.end() > other.pre_size.into(),
            None => true,
        })
    };
    first.iter().find(overlaps).map_or(Ok(()), |&axis| Err(axis))
}

/// Checks lists that are used together: each axis is in the mesh and is used once, and is not split for no reason.
pub(super) fn check_lists<'a>(mesh: &Grid<'_>, lists: impl IntoIterator<Item = &'a [Axis<'a>]>) -> Result<(), Fault> {
    let mut seen = rustc_hash::FxHashSet::default();
    for list in lists {
        for &axis in list {
            ensure!(mesh.has(axis.name.id()), "has the axis {axis}, which its mesh lacks");
            ensure!(seen.insert((axis.name.id(), axis.part)), "has the axis {axis} twice");
        }
        for (first, second) in list.iter().zip(list.iter().skip(1)) {
            ensure!(first.joined_part(*second).is_none(), "has {first} and {second}, which must be written as one");
        }
    }
    Ok(())
}

/// Checks that axes of the mesh are in its order.
pub(super) fn check_order(mesh: &Grid<'_>, noun: &str, axes: &[Axis<'_>]) -> Result<(), Fault> {
    let is_sorted = axes.is_sorted_by_key(|&axis| mesh.rank(axis));
    ensure!(is_sorted, "has the {noun} axes {}, which are not in the order of the mesh", listed(axes));
    Ok(())
}

/// Checks that each factor among axes of the mesh is a proper one, and that none overlap.
pub(super) fn check_parts(mesh: &Grid<'_>, mut axes: Vec<Axis<'_>>) -> Result<(), Fault> {
    for (axis, part) in axes.iter().filter_map(|&axis| Some((axis, axis.part?))) {
        let whole = mesh.whole_size(axis);
        let is_proper = part.pre_size >= 1 && (2..whole).contains(&part.size) && i128::from(whole) % part.end() == 0;
        ensure!(is_proper, "has {axis}, which is no proper factor of an axis of size {whole}");
    }
    axes.sort_by_key(|&axis| mesh.rank(axis));
    for (&first, &second) in axes.iter().zip(axes.iter().skip(1)).filter(|(first, second)| first.name == second.name) {
        ensure!(mesh.part(first).end() <= mesh.part(second).pre_size.into(), "has {first} and {second}, which overlap");
    }
    Ok(())
}

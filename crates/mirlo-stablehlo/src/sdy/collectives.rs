//! The rules of collectives: each must lead from its operand's sharding to the one that it states for its result.

use mirlo_core::{AttrRef, OpRef};
use mirlo_verify::{Context, Error, require};

use super::axes::{self, Axis, listed};
use super::meshes::{self, Grid};
use super::shardings::{self, Dimension, Layout, blame};
use super::values::sharding_of;
use super::{
    AllGatherRef, AllReduceRef, AllSliceRef, AllToAllParamAttr, AllToAllRef, CollectivePermuteRef, Fault, MeshAttr,
    ReduceScatterRef, ReplicatedToUnreducedRef, ShardedToUnreducedRef, Verdict, elements,
};

pub(super) fn verify_all_gather(op: AllGatherRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of_sharded(*op, context)?.on_one_mesh()?;
    change.gather(&change.axes_by_dimension(op.gathering_axes())?)
}

pub(super) fn verify_all_slice(op: AllSliceRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of(*op, context)?.on_one_mesh()?;
    change.slice(&change.axes_by_dimension(op.slicing_axes())?)
}

pub(super) fn verify_reduce_scatter(op: ReduceScatterRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of(*op, context)?.on_one_mesh()?;
    change.slice(&change.axes_by_dimension(op.reduce_scatter_axes())?)
}

pub(super) fn verify_sharded_to_unreduced(op: ShardedToUnreducedRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of_sharded(*op, context)?.on_one_mesh()?;
    let lists = change.axes_by_dimension(op.axes())?;
    change.gather(&lists)?;
    change.leave_unreduced(&lists.concat())
}

pub(super) fn verify_replicated_to_unreduced(op: ReplicatedToUnreducedRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of_sharded(*op, context)?.on_one_mesh()?;
    let (from, axes) = (&change.from, change.ordered_axes(op.axes(), "unreduced")?);
    require!(op, from.dimensions == change.to.dimensions, "must keep the sharding of each dimension");
    require!(op, !axes.is_empty(), "needs at least one axis");
    if let Err(axis) = axes::disjoint(&axes, from.splitting().chain(from.unreduced.iter().copied())) {
        return Err(Error::new(op, format_args!("has the axis {axis}, along which its operand is not replicated")));
    }
    change.leave_unreduced(&axes)
}

pub(super) fn verify_all_reduce(op: AllReduceRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of(*op, context)?.on_one_mesh()?;
    let (from, to) = (&change.from, &change.to);
    (0..to.dimensions.len()).try_for_each(|index| change.expect(index, &from.dimensions[index].axes))?;
    let is_split = from.splitting().next().is_some();
    require!(op, !is_split || from.mesh == to.mesh, "needs the mesh {}, as its operand has it", from.mesh);
    let axes = change.ordered_axes(op.reduction_axes(), "reduction")?;
    if let Err(axis) = axes::disjoint(&axes, from.splitting().chain(from.replicated.iter().copied())) {
        return Err(Error::new(op, format_args!("reduces along {axis}, which splits or replicates its operand")));
    }
    axes::disjoint(&axes, to.unreduced.iter().copied())
        .map_err(|axis| Error::new(op, format_args!("reduces along {axis}, but leaves its result unreduced along it")))
}

pub(super) fn verify_all_to_all(op: AllToAllRef<'_>, context: &mut Context<'_>) -> Verdict {
    let change = Change::of_sharded(*op, context)?.on_one_mesh()?;
    let moves: Vec<_> = elements(op.params()).into_iter().filter_map(AllToAllParamAttr::of).collect();
    let lists: Vec<_> = moves.iter().map(|it| Axis::all(it.axes())).collect();
    require!(op, !lists.is_empty() && lists.iter().all(|list| !list.is_empty()), "needs axes to move");
    axes::check_lists(&change.mesh, lists.iter().map(Vec::as_slice)).map_err(|fault| Error::new(op, fault))?;
    require!(op, moves.is_sorted_by_key(|it| it.src_dim()), "needs the dimensions that axes leave in rising order");

    let mut wanted: Vec<_> = change.from.dimensions.iter().map(|dimension| dimension.axes.clone()).collect();
    let mut is_touched = vec![false; wanted.len()];
    for (step, list) in moves.iter().zip(&lists) {
        let mut touch = |dimension: i64| {
            let index = usize::try_from(dimension).ok().filter(|&index| index < is_touched.len());
            let index = index.ok_or_else(|| Error::new(op, format_args!("has no dimension {dimension}")))?;
            require!(op, !std::mem::replace(&mut is_touched[index], true), "names the dimension {index} twice");
            Ok(index)
        };
        let (source, target) = (touch(step.src_dim())?, touch(step.tgt_dim())?);
        wanted[source] = change.without(source, list)?;
        axes::append(&change.mesh, &mut wanted[target], list);
    }
    wanted.iter().enumerate().try_for_each(|(index, axes)| change.expect(index, axes))
}

pub(super) fn verify_permute(op: CollectivePermuteRef<'_>, context: &mut Context<'_>) -> Verdict {
    let Change { from, to, mesh, old_mesh, .. } = Change::of_sharded(*op, context)?;
    let [old_axes, new_axes] = [old_mesh, mesh.attr].map(|mesh| MeshAttr::of(mesh).map(MeshAttr::axes));
    require!(op, old_axes == new_axes, "needs a mesh with the axes of its operand's, {old_mesh}");
    require!(op, from.mesh == to.mesh || old_mesh != mesh.attr, "has its operand's mesh under another name");
    for (index, (old, new)) in from.dimensions.iter().zip(&to.dimensions).enumerate() {
        let (old, new) = (mesh.pieces(&old.axes), mesh.pieces(&new.axes));
        require!(op, old == new, "splits dimension {index} into {new} pieces, but its operand is in {old}");
    }
    Ok(())
}

/// The shardings before and after a collective. They have one rank, and the second is valid.
struct Change<'a> {
    op: OpRef<'a>,
    from: Layout<'a>,
    to: Layout<'a>,
    old_mesh: AttrRef<'a>,
    mesh: Grid<'a>,
}

impl<'a> Change<'a> {
    fn of_sharded(op: OpRef<'a>, context: &mut Context<'_>) -> Verdict<Self> {
        require!(op, sharding_of(op.operand(0)).is_some(), "needs an operand that has a sharding");
        Self::of(op, context)
    }

    /// An operand without a sharding counts as replicated.
    fn of(op: OpRef<'a>, context: &mut Context<'_>) -> Verdict<Self> {
        let (attr, ty) = (op.property("out_sharding").expect("each collective declares it"), op.result(0).ty());
        shardings::check(op, attr, Some(ty), context).map_err(blame(op, "result", 0))?;
        let to = Layout::of(attr).expect("it is declared to be a sharding");
        let from = sharding_of(op.operand(0)).unwrap_or_else(|| Layout {
            mesh: to.mesh,
            dimensions: vec![Dimension::default(); to.dimensions.len()],
            replicated: Vec::new(),
            unreduced: Vec::new(),
        });
        let (old, new) = (from.dimensions.len(), to.dimensions.len());
        require!(op, old == new, "has a sharding of rank {new}, but its operand has one of rank {old}");
        let old_mesh = meshes::resolve(op, from.mesh, context).map_err(blame(op, "operand", 0))?;
        let mesh = Grid::new(meshes::resolve(op, to.mesh, context).map_err(blame(op, "result", 0))?);
        Ok(Self { op, from, to, old_mesh, mesh })
    }

    fn on_one_mesh(self) -> Verdict<Self> {
        require!(self.op, self.old_mesh == self.mesh.attr, "needs the mesh of its operand, {}", self.old_mesh);
        Ok(self)
    }

    fn fault(&self, fault: Fault) -> Error {
        Error::new(self.op, fault)
    }

    /// Checks an `#sdy.list_of_axis_ref_lists`.
    fn axes_by_dimension(&self, lists: AttrRef<'a>) -> Verdict<Vec<Vec<Axis<'a>>>> {
        let lists: Vec<_> = elements(lists).into_iter().map(|list| Axis::all(elements(list))).collect();
        axes::check_lists(&self.mesh, lists.iter().map(Vec::as_slice)).map_err(|fault| self.fault(fault))?;
        let (found, rank) = (lists.len(), self.to.dimensions.len());
        require!(self.op, found == rank, "needs a list of axes for each dimension, so {rank}, but has {found}");
        Ok(lists)
    }

    /// Checks an `#sdy.axis_ref_list`.
    fn ordered_axes(&self, list: AttrRef<'a>, noun: &str) -> Verdict<Vec<Axis<'a>>> {
        let list = Axis::all(elements(list));
        let checked =
            axes::check_lists(&self.mesh, [&list[..]]).and_then(|()| axes::check_order(&self.mesh, noun, &list));
        checked.map(|()| list).map_err(|fault| self.fault(fault))
    }

    fn gather(&self, lists: &[Vec<Axis<'a>>]) -> Verdict {
        lists.iter().enumerate().try_for_each(|(index, list)| self.expect(index, &self.without(index, list)?))
    }

    fn slice(&self, lists: &[Vec<Axis<'a>>]) -> Verdict {
        lists.iter().enumerate().try_for_each(|(index, list)| {
            let mut wanted = self.from.dimensions[index].axes.clone();
            axes::append(&self.mesh, &mut wanted, list);
            self.expect(index, &wanted)
        })
    }

    /// The axes of one of the operand's dimensions, without those at their end.
    fn without(&self, index: usize, last: &[Axis<'a>]) -> Verdict<Vec<Axis<'a>>> {
        let had = &self.from.dimensions[index].axes;
        let mut left = had.clone();
        axes::remove_last(&self.mesh, &mut left, last).map(|()| left).map_err(|axis| {
            Error::new(self.op, format_args!("cannot take {axis} off the end of {} in dimension {index}", listed(had)))
        })
    }

    fn expect(&self, index: usize, wanted: &[Axis<'a>]) -> Verdict {
        let found = &self.to.dimensions[index].axes;
        require!(
            self.op,
            found == wanted,
            "gives dimension {index} the axes {}, not {}",
            listed(wanted),
            listed(found)
        );
        Ok(())
    }

    fn leave_unreduced(&self, added: &[Axis<'a>]) -> Verdict {
        let (mut all, mut wanted, found) = ([&self.from.unreduced, added].concat(), Vec::new(), &self.to.unreduced);
        all.sort_by_key(|&axis| self.mesh.rank(axis));
        axes::append(&self.mesh, &mut wanted, &all);
        require!(self.op, *found == wanted, "leaves the axes {} unreduced, not {}", listed(&wanted), listed(found));
        Ok(())
    }
}

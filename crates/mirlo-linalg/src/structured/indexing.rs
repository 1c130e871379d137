//! Gathers and scatters, whose positions are data.

use mirlo_core::{Op, Value};
use mirlo_dialects::arith::{self, CmpIPredicate};
use mirlo_stablehlo::stablehlo::{
    DynamicGatherRef, GatherAttr, GatherRef, ScatterAttr, ScatterRef, TorchIndexSelectRef,
};
use mirlo_transform::Rewriter;

use super::build::{
    Body, Index, ONE, Operand, Result, Slice, Subscript, Tensor, ZERO, axes, declared, finish, generic, identity, nest,
    operands, other_axes, pick, ranges, require, tabulate, view, when,
};

/// How the *slices*, which are a gather's result or a scatter's updates, relate to the operand and the indices.
struct Layout {
    /// The axes of the slices that run within one window. The others tell its position among the indices.
    window: Vec<usize>,
    /// The axes of the operand along which a window has one element, and no axis in the slices.
    dropped: Vec<usize>,
    /// The axes of the operand and of the indices that go in step.
    batching: Vec<(usize, usize)>,
    /// The axis of the operand for each component of an index vector.
    starts: Vec<usize>,
    /// The axis of the indices along which such a vector lies.
    vector: usize,
}

impl Layout {
    fn new(lists: [Vec<i64>; 5], vector: i64) -> Self {
        let [window, collapsed, batching, index_batching, starts] = lists.map(axes);
        let dropped = [&collapsed[..], &batching].concat();
        Self {
            window,
            dropped,
            batching: batching.into_iter().zip(index_batching).collect(),
            starts,
            vector: vector as usize,
        }
    }

    fn of_gather(it: GatherAttr<'_>) -> Self {
        let (ours, theirs) = (it.operand_batching_dims(), it.start_indices_batching_dims());
        Self::new(
            [it.offset_dims(), it.collapsed_slice_dims(), ours, theirs, it.start_index_map()],
            it.index_vector_dim(),
        )
    }

    fn of_scatter(it: ScatterAttr<'_>) -> Self {
        let (ours, theirs) = (it.input_batching_dims(), it.scatter_indices_batching_dims());
        let lists =
            [it.update_window_dims(), it.inserted_window_dims(), ours, theirs, it.scatter_dims_to_operand_dims()];
        Self::new(lists, it.index_vector_dim())
    }

    fn rank(&self) -> usize {
        self.window.len() + self.dropped.len()
    }

    /// The axes of the operand and of the slices that run within a window.
    fn spans(&self) -> impl Iterator<Item = (usize, usize)> {
        other_axes(self.rank(), &self.dropped).into_iter().zip(self.window.iter().copied())
    }

    /// The sizes of a window in the operand, given those of the slices.
    fn window_sizes(&self, slices: &[Index]) -> Vec<Index> {
        let mut sizes = vec![ONE; self.rank()];
        self.spans().for_each(|(axis, place)| sizes[axis] = slices[place]);
        sizes
    }

    /// Where in the operand the window at `position` is asked to start.
    fn start(&self, rw: &mut Rewriter<'_>, indices: Tensor, position: &[Index]) -> Result<Vec<Index>> {
        let (mut start, mut at) = (vec![ZERO; self.rank()], position.to_vec());
        at.insert(self.vector, ZERO);
        self.batching.iter().for_each(|&(axis, theirs)| start[axis] = at[theirs]);
        for (component, &axis) in (0..).zip(&self.starts) {
            at[self.vector] = Index::Known(component);
            start[axis] = indices.index(rw, &at[..indices.rank(rw)])?;
        }
        Ok(start)
    }
}

pub(super) fn gather(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, GatherRef::like)?;
    let (layout, sizes) = (Layout::of_gather(read.dimensions()), read.slice_sizes());
    gather_by(rw, op, &layout, |_, axis| Ok(Index::Known(sizes[axis])))
}

pub(super) fn dynamic_gather(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let layout = Layout::of_gather(view(rw, op, DynamicGatherRef::like)?.dimensions());
    let [_, _, sizes] = Tensor::operands(rw, op)?;
    gather_by(rw, op, &layout, |rw, axis| sizes.entry(rw, axis))
}

fn gather_by(
    rw: &mut Rewriter<'_>,
    op: Op,
    layout: &Layout,
    slice_size: impl Fn(&mut Rewriter<'_>, usize) -> Result<Index>,
) -> Result {
    let ([operand, indices], (shape, element)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
    let (positions, mut sizes) = (other_axes(shape.len(), &layout.window), vec![ZERO; shape.len()]);
    for (axis, &place) in (0..).filter(|&axis| axis != layout.vector).zip(&positions) {
        sizes[place] = Index::declared_or(shape[place], || Ok(indices.size(rw, axis)))?;
    }
    for (axis, place) in layout.spans() {
        sizes[place] = Index::declared_or(shape[place], || slice_size(rw, axis))?;
    }
    if operand.is_empty(rw) {
        let zeros = Tensor::zeros(rw, &sizes, element)?;
        return finish(rw, op, [zeros]);
    }
    let (whole, window) = (operand.sizes(rw), layout.window_sizes(&sizes));
    let gathered = tabulate(rw, &sizes, element, |rw, at| {
        let mut source = layout.start(rw, indices, &pick(at, &positions))?;
        layout.starts.iter().for_each(|&axis| source[axis] = source[axis].clamp(rw, window[axis], whole[axis]));
        layout.spans().for_each(|(axis, place)| source[axis] = source[axis].add(rw, at[place]));
        operand.get(rw, &source)
    })?;
    finish(rw, op, [gathered])
}

/// The result has the axes of the operand, with those of the index past its batch in the place of `dim`.
pub(super) fn torch_index_select(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, TorchIndexSelectRef::like)?;
    let (dim, batch_dims) = (read.dim(), read.batch_dims());
    let [operand, index] = Tensor::operands(rw, op)?;
    let (whole, chosen) = (operand.sizes(rw), index.sizes(rw));
    let from_end =
        |axis: i64, rank: usize| if axis < 0 { axis.wrapping_add(rank as i64) as usize } else { axis as usize };
    let (axis, batch) = (from_end(dim, whole.len()), from_end(batch_dims, chosen.len()));
    require!(
        axis < whole.len() && batch <= axis.min(chosen.len()),
        "its 'dim' and 'batch_dims' do not fit its operands"
    );
    let differ = |(a, b): (&Index, &Index)| a.known().zip(b.known()).is_some_and(|(a, b)| a != b);
    require!(!whole.iter().zip(&chosen).take(batch).any(differ), "its operands have different batches");

    let sizes = [&whole[..axis], &chosen[batch..], &whole[axis + 1..]].concat();
    let end = axis + chosen.len() - batch;
    let selected = match operand.is_empty(rw) {
        true => Tensor::zeros(rw, &sizes, operand.element)?,
        false => tabulate(rw, &sizes, operand.element, |rw, at| {
            let place = index.index(rw, &[&at[..batch], &at[axis..end]].concat())?.clamp(rw, ONE, whole[axis]);
            operand.get(rw, &[&at[..axis], &[place], &at[end..]].concat())
        })?,
    };
    finish(rw, op, [selected])
}

/// Windows may overlap, so they are applied one after the other. Each is updated by a generic.
pub(super) fn scatter(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (layout, body) = (Layout::of_scatter(view(rw, op, ScatterRef::like)?.dimensions()), Body::of(rw, op, 0)?);
    let mut tensors = Tensor::all(rw, operands(rw, op))?;
    let indices = tensors.remove(tensors.len() / 2);
    for (tensor, &element) in tensors.iter_mut().zip(&body.parameters) {
        *tensor = tensor.convert(rw, element)?;
    }
    let (inputs, updates) = tensors.split_at(tensors.len() / 2);
    if tensors.iter().any(|tensor| tensor.is_empty(rw)) {
        return finish(rw, op, inputs.to_vec());
    }
    let (whole, sizes) = (inputs[0].sizes(rw), updates[0].sizes(rw));
    let (positions, window) = (other_axes(sizes.len(), &layout.window), layout.window_sizes(&sizes));
    let initial: Vec<Value> = inputs.iter().map(|input| input.value).collect();

    let results = nest(rw, &ranges(&pick(&sizes, &positions)), &initial, |rw, position, carried| {
        let start = layout.start(rw, indices, position)?;
        let mut is_inside = None;
        for &axis in &layout.starts {
            // As an unsigned number, a negative start is past the end too.
            let starts = whole[axis].sub(rw, window[axis]).add(rw, ONE);
            let fits = start[axis].compare(rw, CmpIPredicate::Ult, starts)?;
            is_inside = Some(match is_inside {
                Some(others) => arith::andi(rw, others, fits)?.result(rw),
                None => fits,
            });
            if start[axis].known().is_some_and(|start| start < 0 || starts.known().is_some_and(|end| start >= end)) {
                return Ok(carried.to_vec());
            }
        }
        let source =
            positions.iter().zip(position).fold(Slice::whole(&sizes), |all, (&axis, &at)| all.along(axis, at, ONE));
        let targets: Vec<Tensor> = inputs.iter().zip(carried).map(|(input, &value)| input.with(value)).collect();
        let place = Slice::new(start, window.clone());
        let update = |rw: &mut Rewriter<'_>| update_window(rw, &layout, &body, (&targets, &place), (updates, &source));
        match is_inside {
            Some(is_inside) => when(rw, is_inside, carried, update),
            None => update(rw),
        }
    })?;
    finish(rw, op, inputs.iter().zip(results).map(|(input, value)| input.with(value)))
}

fn update_window(
    rw: &mut Rewriter<'_>,
    layout: &Layout,
    body: &Body,
    (targets, place): (&[Tensor], &Slice),
    (updates, source): (&[Tensor], &Slice),
) -> Result<Vec<Value>> {
    if place.sizes.iter().all(|&size| size == ONE) {
        let old = targets.iter().map(|target| (target, &place.offsets));
        let elements = old.chain(updates.iter().map(|update| (update, &source.offsets)));
        let elements: Vec<Value> = elements.map(|(tensor, at)| tensor.get(rw, at)).collect::<Result<_>>()?;
        let new = targets.iter().zip(body.call(rw, &elements)?);
        return new.map(|(target, element)| Ok(target.set(rw, &place.offsets, element)?.value)).collect();
    }
    let mut subscripts = vec![Subscript::Zero; source.sizes.len()];
    layout.spans().for_each(|(axis, place)| subscripts[place] = Subscript::Loop(axis));
    let cut = |update: &Tensor| Ok(Operand { tensor: update.slice(rw, source)?, subscripts: subscripts.clone() });
    let inputs: Vec<Operand> = updates.iter().map(cut).collect::<Result<_>>()?;
    let old: Vec<Tensor> = targets.iter().map(|target| target.slice(rw, place)).collect::<Result<_>>()?;
    let new = generic(rw, &inputs, &old, &identity(layout.rank()), |rw, new, old| body.call(rw, &[old, new].concat()))?;
    targets.iter().zip(new).map(|(target, window)| Ok(target.insert(rw, place, window)?.value)).collect()
}

//! Gathers and scatters, which mirror each other: a scatter's updates are laid out as a gather's result is.

use mirlo_core::{Ir, OpRef, Type};
use mirlo_define::Inputs;
use mirlo_verify::Context;

use super::dimensions::{Roles, like_the_first, one_each};
use super::dynamic::{constant, exact, gives};
use super::slices::inside;
use super::{Facts, Inferred, Integers, Result, Shape, Size, Tensor, require};

/// The name of the property, and of its lists in the order of their parameters.
type Names = (&'static str, [&'static str; 5]);

const GATHER: Names = (
    "dimension_numbers",
    ["offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims", "start_index_map"],
);

const SCATTER: Names = (
    "scatter_dimension_numbers",
    [
        "update_window_dims",
        "inserted_window_dims",
        "input_batching_dims",
        "scatter_indices_batching_dims",
        "scatter_dims_to_operand_dims",
    ],
);

pub(crate) fn gather(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (Tensor { shape, element }, sizes) = (op.tensor(0), op.integers("slice_sizes"));
    one_each("slice_sizes", sizes.len(), shape.len())?;
    Tensor { shape: gathered(&op, &exact(&sizes))?, element }.inferred(ir)
}

pub(crate) fn dynamic_gather(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let Tensor { shape, element } = op.tensor(0);
    one_each("slice_sizes", op.ty(2).element_count().unwrap_or_default() as usize, shape.len())?;
    Tensor { shape: gathered(&op, &shape.iter().map(|_| Size::Any).collect())?, element }.inferred(ir)
}

pub(crate) fn constant_slice_sizes(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let facts = Facts::of(op);
    let Some(sizes) = constant(op, 2, facts.shape(0).len()) else { return Ok(()) };
    gives(&gathered(&facts, &exact(&sizes))?, &Shape::of(op.result(0).ty()))
}

fn gathered(op: &Facts<'_>, slice: &Shape) -> Result<Shape> {
    let operand = op.shape(0);
    let layout = Layout::new(op, GATHER, &operand, &op.shape(1))?;
    inside("slice", slice, &operand)?;
    for &dimension in &layout.dropped {
        let size = slice.at(dimension);
        require!(!Size::Exact(1).is_below(size), "drops dimension {dimension} of its slices, but that has size {size}");
    }
    Ok(layout.arrange(slice))
}

pub(crate) fn scatter(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let count = op.operands.len() / 2;
    like_the_first("inputs", (0..count).map(|input| op.shape(input)))?;
    like_the_first("updates", (count + 1..op.operands.len()).map(|update| op.shape(update)))?;
    for (input, update) in (0..count).zip(count + 1..op.operands.len()) {
        let (operand, update) = (op.shape(input), op.shape(update));
        let layout = Layout::new(&op, SCATTER, &operand, &op.shape(count))?;
        let (exactly, at_most) =
            (layout.arrange(&operand.iter().map(|_| Size::Any).collect()), layout.arrange(&operand));
        require!(exactly.agrees(&update), "needs updates of the shape {exactly} for its indices, but has {update}");
        inside("update", &update, &at_most)?;
    }
    Ok(op.operands[..count].to_vec())
}

/// Dimension numbers that fit an operand and its indices.
struct Layout {
    /// The dimensions of the operand that a slice loses.
    dropped: Integers,
    /// The others, each with its place among the slices.
    window: Vec<(usize, usize)>,
    /// The shape of all slices, where only the sizes that come from the indices are filled in.
    frame: Shape,
}

impl Layout {
    fn new(op: &Facts<'_>, (property, names): Names, operand: &Shape, indices: &Shape) -> Result<Self> {
        let [window, collapsed, batching, index_batching, starts, vector] = op.numbers(property);
        let [window_name, collapsed_name, batching_name, index_batching_name, starts_name] = names;

        let batched = Roles::new("operand", operand.len()).take_sorted(batching_name, &batching)?;
        batched.clone().take(starts_name, &starts)?;
        let kept = batched.take_sorted(collapsed_name, &collapsed)?;
        one_each(window_name, window.len(), kept.free().count())?;

        // An index vector just past the last dimension has one component.
        let mut indices = indices.clone();
        if vector[..] == [indices.len() as i64] {
            indices.push(Size::Exact(1));
        }
        let positions = Roles::new("tensor of indices", indices.len()).take("index_vector_dim", &vector)?;
        positions.clone().take(index_batching_name, &index_batching)?;
        let (components, count) = (indices.at(vector[0]), starts.len());
        let is_mapped = components.agrees(Size::Exact(count as i64));
        require!(is_mapped, "has indices of {components} component(s), but {count} in '{starts_name}'");

        let [ours, theirs] = [(operand, &batching), (&indices, &index_batching)]
            .map(|(shape, dimensions)| dimensions.iter().map(|&dimension| shape.at(dimension)).collect::<Shape>());
        require!(ours.agrees(&theirs), "needs one batch, but has {ours} in its operand and {theirs} in its indices");

        let mut frame: Shape = (1..indices.len() + window.len()).map(|_| Size::Any).collect();
        let places = Roles::new("tensor of slices", frame.len()).take_sorted(window_name, &window)?;
        places.free().zip(positions.free_sizes(&indices)).for_each(|(place, size)| frame[place] = size);
        let window = kept.free().zip(window.iter().map(|&place| place as usize)).collect();
        Ok(Self { dropped: collapsed.into_iter().chain(batching).collect(), window, frame })
    }

    /// The shape of all slices, if each has the shape `slice` in the operand.
    fn arrange(&self, slice: &Shape) -> Shape {
        let mut shape = self.frame.clone();
        self.window.iter().for_each(|&(dimension, place)| shape[place] = slice[dimension]);
        shape
    }
}

pub(crate) fn top_k(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (mut values, count) = (op.tensor(0), Size::Exact(op.integer("k")));
    if op.ty(0).shape().is_none() {
        let unranked = op.operands[0];
        return Ok(vec![unranked, ir.with_element_type(unranked, Type::I32)?]);
    }
    let has_enough = values.shape.pop().is_some_and(|last| !last.is_below(count));
    require!(has_enough, "needs {count} or more elements in the last dimension of {}", op.ty(0));
    values.shape.push(count);
    Ok(vec![values.intern(ir)?, Tensor { element: Type::I32, ..values }.intern(ir)?])
}

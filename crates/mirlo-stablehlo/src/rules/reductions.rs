//! Ops whose region folds elements into accumulators.

use mirlo_core::{Ir, OpRef, RegionRef, TypeKind, TypeRef};
use mirlo_define::Inputs;
use mirlo_verify::Context;

use super::dimensions::{Roles, like_the_first};
use super::window::{self, positions};
use super::{
    Facts, Inferred, Result, Shape, Signature, Size, Tensor, element, elements_compatible, quantized, require, types,
};

pub(crate) fn reduce(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let shape = reduced(&op)?;
    let results = accumulated(&op, |_| Ok(shape.clone()))?;
    results.iter().map(|result| result.intern(ir)).collect()
}

pub(crate) fn reduce_body(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    fold_of_inputs(op, &reduced(&Facts::of(op))?)
}

fn reduced(op: &Facts<'_>) -> Result<Shape> {
    let shape = input_shape(op)?;
    let roles = Roles::new("first input", shape.len()).take("dimensions", &op.integers("dimensions"))?;
    Ok(roles.free_sizes(&shape).collect())
}

pub(crate) fn reduce_window(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let results = pooled(&Facts::new(ir, inputs))?;
    results.iter().map(|result| result.intern(ir)).collect()
}

pub(crate) fn pooled(op: &Facts<'_>) -> Result<Vec<Tensor>> {
    input_shape(op)?;
    let window = window::of_reduction(op)?;
    accumulated(op, |input| positions(&window, &op.shape(input)))
}

pub(crate) fn reduce_window_body(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    fold_of_inputs(op, &Facts::of(op).integers("window_dimensions").into_iter().map(Size::new).collect())
}

fn input_shape(op: &Facts<'_>) -> Result<Shape> {
    like_the_first("inputs", (0..op.operands.len() / 2).map(|input| op.shape(input)))
}

/// The body has the last word on the elements, but a builder has none yet. It takes those of the initial values.
fn accumulated(op: &Facts<'_>, shape: impl Fn(usize) -> Result<Shape>) -> Result<Vec<Tensor>> {
    let count = op.operands.len() / 2;
    (0..count).map(|input| Ok(Tensor { shape: shape(input)?, element: element(op.ty(count + input)).id() })).collect()
}

fn fold_of_inputs(op: OpRef<'_>, room: &Shape) -> Result {
    let count = op.results().len();
    let lanes = (0..count).map(|lane| Lane::new(op.operand(lane).ty(), op.operand(count + lane).ty()));
    results_follow(op, &fold(op.region(0), "body", lanes, room)?)
}

pub(crate) fn scatter(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let count = op.results().len();
    let lanes = (0..count).map(|lane| Lane::new(op.operand(lane).ty(), element(op.operand(count + 1 + lane).ty())));
    results_follow(op, &fold(op.region(0), "update computation", lanes, &Shape::default())?)
}

pub(crate) fn select_and_scatter(_: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    Ok(vec![inputs.operand_types()[0]])
}

pub(crate) fn select_and_scatter_bodies(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let facts = Facts::of(op);
    let (operand, source, select) = (facts.ty(0), facts.ty(1), Signature::of(op.region(0)));
    select.require_predicate("selection", 2)?;
    for &argument in &select.arguments {
        let fits = argument.shape() == Some(&[]) && same_but_for_precision(argument, operand);
        require!(fits, "needs its selection to take single elements of {operand}, but it takes {argument}");
    }
    let wanted = positions(&window::of_reduction(&facts)?, &facts.shape(0))?;
    let fits = wanted.agrees(&facts.shape(1)) && same_but_for_precision(source, operand);
    require!(fits, "needs a source of {} in the shape {wanted}, but it is {source}", element(operand));
    let lane = Lane::new(source, facts.ty(2));
    results_follow(op, &fold(op.region(1), "scatter", [lane].into_iter(), &Shape::default())?)
}

/// One accumulator of a fold.
pub(super) struct Lane<'a> {
    /// The type of the elements that go into it.
    input: TypeRef<'a>,
    /// What it starts as. The type of an element stands for a tensor of rank 0.
    initial: TypeRef<'a>,
}

impl<'a> Lane<'a> {
    pub(super) fn new(input: TypeRef<'a>, initial: TypeRef<'a>) -> Self {
        Self { input: element(input), initial }
    }
}

/// Checks a region that takes an accumulator for each lane, then an input for each, and returns the accumulators.
/// They may be wider than the inputs, and may have some of the dimensions in `room`.
pub(super) fn fold<'a>(
    region: RegionRef<'a>,
    name: &str,
    lanes: impl ExactSizeIterator<Item = Lane<'a>>,
    room: &Shape,
) -> Result<Signature<'a>> {
    let (body, count) = (Signature::of(region), lanes.len());
    body.require_counts(name, 2 * count, count)?;
    for (index, Lane { input, initial }) in lanes.enumerate() {
        let (before, next, after) = (body.arguments[index], body.arguments[count + index], body.returned[index]);
        let shape = Shape::of(after);
        let is_like = |other: TypeRef<'_>| other.shape().is_some() && shape.agrees(&Shape::of(other));
        let is_closed = is_like(after) && is_like(before) && element(before) == element(after);
        let is_closed = is_closed && is_like(next) && same_but_for_precision(next, after);
        require!(is_closed, "needs its {name} to take the {after} that it returns, but it takes {before} and {next}");
        let starts = shape.agrees(&Shape::of(initial)) && widens(element(initial), element(after));
        require!(starts, "cannot start an accumulator of {after} with {initial}");
        require!(widens(input, element(next)), "cannot pass elements of {input} to its {name} as {next}");
        let mut left = room.iter();
        let has_room = Shape::of(next).iter().all(|&size| left.any(|there| there.agrees(size)));
        require!(has_room, "needs accumulators that have only dimensions of {room}, but its {name} takes {next}");
    }
    Ok(body)
}

fn results_follow(op: OpRef<'_>, body: &Signature<'_>) -> Result {
    op.result_types().zip(&body.returned).try_for_each(|(result, &accumulator)| follows(result, accumulator))
}

pub(super) fn follows(result: TypeRef<'_>, accumulator: TypeRef<'_>) -> Result {
    require!(
        elements_compatible(result, accumulator),
        "accumulates {}, but its result is {result}",
        element(accumulator)
    );
    Ok(())
}

fn same_but_for_precision(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    let [a, b] = [a, b].map(element);
    a == b || a.as_float().is_some() && b.as_float().is_some()
}

/// Whether elements can be accumulated in another type: one of their kind that, floats apart, is no narrower.
fn widens(from: TypeRef<'_>, to: TypeRef<'_>) -> bool {
    let is_of_kind = match (from.kind(), to.kind()) {
        (TypeKind::Float(_), TypeKind::Float(_)) => return true,
        (TypeKind::Integer { .. }, TypeKind::Integer { .. }) | (TypeKind::Complex(_), TypeKind::Complex(_)) => true,
        _ => {
            [from, to].into_iter().all(quantized::is_quantized)
                && quantized::expressed(from) == quantized::expressed(to)
        }
    };
    is_of_kind && types::width(from) <= types::width(to)
}

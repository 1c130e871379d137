//! Ops that run regions, and tuples.

use mirlo_core::{Ir, OpRef, TypeKind, TypeRef};
use mirlo_define::{Error, Inputs};
use mirlo_verify::Context;

use super::dimensions::{dimension_of, one_each, one_shape};
use super::types::members;
use super::{Facts, Inferred, Result, Shape, Signature, Size, compatible, element, elements_compatible, require};

/// Each result has to agree with what all branches have in common.
pub(crate) fn branches(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let branches: Vec<Signature<'_>> = op.regions().map(Signature::of).collect();
    require!(!branches.is_empty(), "needs one or more branches");
    for (number, branch) in branches.iter().enumerate() {
        branch.require_counts(&format!("branch #{number}"), 0, op.results().len())?;
    }
    for (index, result) in op.result_types().enumerate() {
        let first = branches[0].returned[index];
        let mut common = Shape::of(first);
        for other in branches.iter().map(|branch| branch.returned[index]).filter(|&other| other != first) {
            require!(compatible(first, other), "needs its branches to return one type, but has {first} and {other}");
            common = common.merged(&Shape::of(other), Size::widest).unwrap_or(common);
        }
        // Like jaxlib, this keeps bounds only where the first branch has some.
        let common = if Shape::of(first).has_bounds() { common } else { common.unbounded() };
        let fits = elements_compatible(first, result) && common.fits(&Shape::of(result));
        require!(fits, "needs result #{index} to agree with the {first} of its branches, but it is {result}");
    }
    Ok(())
}

pub(crate) fn while_loop(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let ([condition, body], count) = ([op.region(0), op.region(1)].map(Signature::of), op.operands().len());
    condition.require_predicate("condition", count)?;
    body.require_counts("body", count, count)?;
    let lists =
        [("condition takes", condition.arguments), ("body takes", body.arguments), ("body returns", body.returned)];
    for (place, types) in lists {
        for (index, (carried, found)) in op.operand_types().zip(types).enumerate() {
            require!(compatible(carried, found), "carries {carried} as value #{index}, but its {place} {found}");
        }
    }
    Ok(())
}

pub(crate) fn map(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (shape, body) = (common_shape(op)?, Signature::of(op.region(0)));
    let dimensions = Facts::of(op).integers("dimensions");
    one_each("dimensions", dimensions.len(), shape.len())?;
    require!(
        dimensions.iter().copied().eq(0..shape.len() as i64),
        "needs all its dimensions in order, but has {dimensions:?}"
    );
    body.require_counts("computation", op.operands().len(), 1)?;
    op.operand_types().zip(body.arguments).try_for_each(|(input, argument)| takes("computation", input, argument))?;
    let (returned, result) = (body.returned[0], op.result(0).ty());
    let fits = returned.shape() == Some(&[]) && elements_compatible(returned, result);
    require!(fits, "needs its computation to return one element of {result}, but it returns {returned}");
    super::dynamic::gives(&shape.unbounded(), &Shape::of(result))
}

pub(crate) fn sort(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (rank, comparator) = (common_shape(op)?.len() as i64, Signature::of(op.region(0)));
    let dimension = op.property("dimension").and_then(|dimension| dimension.as_i64()).unwrap_or(-1);
    require!((-rank..rank).contains(&dimension), "has {dimension} in 'dimension', but its inputs have rank {rank}");
    comparator.require_predicate("comparator", 2 * op.operands().len())?;
    let inputs = op.operand_types().flat_map(|input| [input; 2]);
    inputs.zip(comparator.arguments).try_for_each(|(input, argument)| takes("comparator", input, argument))
}

/// Requires one shape for all inputs and results, and gives that of the last input.
fn common_shape(op: OpRef<'_>) -> Result<Shape> {
    one_shape("inputs and results", op.operand_types().chain(op.result_types()).map(Shape::of))?;
    op.operand_types().next_back().map(Shape::of).ok_or_else(|| Error::new("needs one or more inputs"))
}

fn takes(region: &str, input: TypeRef<'_>, argument: TypeRef<'_>) -> Result {
    let fits = matches!(argument.kind(), TypeKind::Tensor { shape: [], .. }) && element(argument) == element(input);
    require!(fits, "needs its {region} to take single elements of {input}, but it takes {argument}");
    Ok(())
}

pub(crate) fn tuple(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    Ok(vec![ir.intern_type(TypeKind::Tuple(inputs.operand_types()))?])
}

pub(crate) fn get_tuple_element(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (tuple, index) = (op.ty(0), op.integer("index"));
    let member = members(tuple).and_then(|members| members.get(index as usize));
    member.map(|&member| vec![member]).ok_or_else(|| Error::new(format_args!("finds no member #{index} in {tuple}")))
}

pub(crate) fn scan(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (facts, body) = (Facts::of(op), Signature::of(op.region(0)));
    let [inputs, outputs] = ["operandSegmentSizes", "resultSegmentSizes"].map(|name| facts.integers(name)[0] as usize);
    let carries = op.operands().len() - inputs;
    require!(inputs + outputs > 0, "needs an input or an output to scan along");
    require!(op.results().len() >= carries, "needs a result for each of its {carries} initial value(s)");
    body.require_counts("body", op.operands().len(), op.results().len())?;

    let mut steps = facts.property("scan_dim_size").and_then(|size| size.as_i64()).map_or(Size::Any, Size::Exact);
    for (index, (operand, argument)) in op.operand_types().zip(body.arguments).enumerate() {
        let mut slice = Shape::of(operand);
        if index < inputs {
            let along = dimension_of("input", slice.len(), "dimension", facts.integer("dimension"))?;
            slice = slice.unbounded();
            let size = slice.remove(along);
            require!(steps.agrees(size), "takes {steps} step(s), but input #{index} has {size}");
            steps = steps.narrowest(size).unwrap_or(steps);
        }
        let fits =
            elements_compatible(operand, argument) && (argument.shape().is_none() || slice.fits(&Shape::of(argument)));
        require!(fits, "passes the shape {slice} of {operand} to its body, but that takes {argument}");
    }
    // Like jaxlib, this does not compare the elements of the results.
    for (index, (result, returned)) in op.result_types().zip(body.returned).enumerate() {
        require!(returned.shape().is_some(), "needs its body to return ranked tensors, but it returns {returned}");
        let mut shape = Shape::of(returned);
        if index + carries < op.results().len() {
            let along = dimension_of("output", shape.len() + 1, "dimension", facts.integer("dimension"))?;
            shape.insert(along, steps);
        }
        let fits = result.shape().is_none() || shape.agrees(&Shape::of(result));
        require!(fits, "needs result #{index} to have the shape {shape}, but it is {result}");
    }
    Ok(())
}

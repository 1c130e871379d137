//! The rules of all structured ops, and those of `fill` and of ops with a window.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Dictionary, OpName, OpRef, Type, ValueRef};
use mirlo_verify::{Context, Error, require};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::access::{Access, MEMOIZED_MAPS, Subscript};
use super::structured::{Structured, is_memref, is_tensor, scalar_of, shape_of};
use super::table::{Body, Maps};
use super::{FillRef, contraction};
use crate::shared::{Verdict, element_or_self, same_types};

/// All of an op but its values and its region.
#[derive(PartialEq, Eq, Hash)]
struct Signature {
    name: OpName,
    properties: Option<Attr>,
    attributes: Dictionary,
    result_count: usize,
    types: SmallVec<[Type; 6]>,
}

/// The signatures that have passed. A program has few, each many times over.
#[derive(Default)]
struct Passed(FxHashSet<Signature>);

pub(super) fn view(op: OpRef<'_>) -> Verdict<Structured<'_>> {
    Structured::of(op).ok_or_else(|| Error::new(op, "is not a structured op"))
}

pub(super) fn structured(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let structured = view(op)?;
    let signature = Signature {
        name: op.name().id(),
        properties: op.properties().map(Into::into),
        attributes: op.discardable_attributes().id(),
        result_count: op.results().len(),
        types: op.operand_types().chain(op.result_types()).map(Type::from).collect(),
    };
    let Passed(passed) = context.cache();
    if !passed.contains(&signature) {
        check_signature(structured)?;
        passed.insert(signature);
    }
    check_arguments(op)?;
    if contraction::is_one(structured) { contraction::check_body(op) } else { Ok(()) }
}

fn check_signature(structured: Structured<'_>) -> Verdict {
    let op = structured.op;
    check_results(op, structured.outputs())?;
    let is_pure = op.operand_types().any(is_tensor) != op.operand_types().any(is_memref);
    require!(op, is_pure || op.operands().len() == 0, "needs either tensors or memrefs among its operands, not both");
    if structured.body != Body::Written {
        // Custom syntax leaves the region out, so there has to be one that it stands for.
        structured.plan().map_err(|error| Error::new(op, error))?;
    }
    for (name, value) in op.discardable_attributes().iter().filter(|(name, _)| name.starts_with(b"linalg.")) {
        require!(op, name == MEMOIZED_MAPS, "has the attribute '{name}', which the dialect does not know");
        if let (Maps::Fixed(..), AttrKind::Array(maps)) = (structured.maps, value.kind()) {
            let fits = structured.implies(maps) || structured.implies_in_another_order(maps);
            require!(op, fits, "needs '{name}' to be its own maps, but has {value}");
        }
    }
    let sizes = loop_sizes(structured)?;
    if !sizes.contains(&DYNAMIC) {
        (0..op.operands().len()).try_for_each(|operand| check_bounds(structured, operand, &sizes))?;
    }
    if contraction::is_one(structured) { contraction::check_maps(structured) } else { Ok(()) }
}

/// Each output is a memref, or a tensor that gives a result of its type.
pub(super) fn check_results<'a>(op: OpRef<'a>, outputs: impl Iterator<Item = ValueRef<'a>>) -> Verdict {
    let mut tensors = SmallVec::<[Type; 4]>::new();
    for ty in outputs.map(ValueRef::ty).filter(|&ty| !is_memref(ty)) {
        require!(op, is_tensor(ty), "needs each output to be a tensor or a memref, but has {ty}");
        tensors.push(ty.id());
    }
    same_types(op, "result", op.result_types(), "its tensor outputs make", tensors.into_iter())
}

/// The body takes one element of each operand.
pub(super) fn check_arguments(op: OpRef<'_>) -> Verdict {
    let Some(body) = op.body() else { return Ok(()) };
    let arguments = body.arguments().map(ValueRef::ty);
    same_types(op, "block argument", arguments, "its operands give", op.operand_types().map(scalar_of))
}

pub(super) fn access(structured: Structured<'_>, operand: usize) -> Verdict<Access> {
    let missing = || Error::new(structured.op, format_args!("has no indexing map for operand #{operand}"));
    structured.access(operand).ok_or_else(missing)
}

/// Checks that the maps fit the loops and the operands. Each loop gets the size of the first dimension that it is.
fn loop_sizes(structured: Structured<'_>) -> Verdict<Vec<i64>> {
    let (op, loops) = (structured.op, structured.loop_count());
    let operands = op.operands().len();
    // Only its syntax implies the maps of `elementwise`.
    let maps =
        structured.listed_maps().map_or(if structured.body == Body::ApplyKind { 0 } else { operands }, <[_]>::len);
    require!(op, maps == operands, "needs an indexing map for each of its {operands} operands, but has {maps}");
    if operands == 0 {
        return Ok(Vec::new());
    }
    let mut sizes = vec![None; loops];
    for (index, ty) in op.operand_types().enumerate() {
        let (Access { loops: taken, symbols, subscripts }, shape) = (access(structured, index)?, shape_of(ty));
        require!(op, symbols == 0, "cannot have symbols in indexing map #{index}");
        require!(op, taken == loops, "has {loops} loops, but indexing map #{index} takes {taken}");
        let rank = subscripts.len();
        require!(op, rank == shape.len(), "indexes operand #{index} as of rank {rank}, but it is {ty}");
        for (subscript, &size) in subscripts.into_iter().zip(shape) {
            if let Subscript::Loop(position) = subscript {
                sizes[position as usize].get_or_insert(size);
            }
        }
    }
    let unsized_loop = |index| Error::new(op, format_args!("needs d{index} alone as a subscript, to size that loop"));
    sizes.into_iter().enumerate().map(|(index, size)| size.ok_or_else(|| unsized_loop(index))).collect()
}

/// Checks the subscripts of one operand in the first and in the last turn of the loops.
fn check_bounds(structured: Structured<'_>, operand: usize, loops: &[i64]) -> Verdict {
    let (op, subscripts) = (structured.op, access(structured, operand)?.subscripts);
    let ty = op.operand(operand).ty();
    for (index, (subscript, &size)) in subscripts.into_iter().zip(shape_of(ty)).enumerate() {
        if size == DYNAMIC || size == 0 {
            continue;
        }
        let place = format_args!("dimension #{index} of operand #{operand}");
        if let Subscript::Loop(position) = subscript {
            let wanted = loops[position as usize];
            require!(op, size == wanted, "needs {place} to be {wanted}, like loop d{position}, but has {ty}");
            continue;
        }
        let ends = subscript.at(op.ir(), &|_| 0).zip(subscript.at(op.ir(), &|position| loops[position as usize] - 1));
        let ends = ends.ok_or_else(|| Error::new(op, format_args!("has an undefined subscript for {place}")))?;
        for end in <[i64; 2]>::from(ends) {
            require!(op, (0..size).contains(&end), "reaches index {end} in {place}, which is {ty}");
        }
    }
    Ok(())
}

pub(super) fn fill(op: FillRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (inputs, outputs) = (op.inputs().len(), op.outputs().len());
    require!(op, (inputs, outputs) == (1, 1), "needs 1 ins and 1 outs, but has {inputs} and {outputs}");
    let (value, element) = (op.operand(0).ty(), element_or_self(op.operand(1).ty()));
    require!(op, !is_tensor(value) && !is_memref(value), "needs a scalar to fill with, but has {value}");
    require!(op, value == element, "fills with {value}, but its output holds {element}");
    Ok(())
}

pub(super) fn window(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let structured = view(op)?;
    let (rank, outputs) = (structured.maps.window_rank() as i64, structured.outputs().len());
    require!(op, outputs == 1, "needs one output, but has {outputs}");
    for name in ["strides", "dilations"] {
        let Some(attr) = op.property(name) else { continue };
        let steps = attr.as_dense().filter(|_| attr.ty().and_then(|ty| ty.shape()) == Some(&[rank]));
        let fits = steps.and_then(|steps| steps.values::<i64>()).is_some_and(|mut steps| steps.all(|step| step != 0));
        require!(op, fits, "needs '{name}' to be {rank} dense numbers other than zero, but has {attr}");
    }
    Ok(())
}

//! Ops that work on each element.

use mirlo_core::{Ir, OpRef, Type, TypeKind, TypeRef};
use mirlo_define::{Error, Inputs};
use mirlo_verify::Context;

use super::quantized::is_quantized;
use super::{Facts, Inferred, Result, Shape, Size, Tensor, element, elements_compatible, require, sizes_agree, types};

/// The operands have one type, of which each may know other sizes.
pub(crate) fn common(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    alike(inputs.operand_types().iter().map(|&ty| ir.at(ty)))?;
    narrowest(ir, inputs.operand_types())
}

/// Quantized summands may differ by more than other operands.
pub(crate) fn add(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let types = inputs.operand_types();
    if types.iter().all(|&ty| is_quantized(ir.at(ty))) { narrowest(ir, types) } else { common(ir, inputs) }
}

/// The result is real.
pub(crate) fn part(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let whole = element(ir.at(inputs.operand_types()[0]));
    let part = types::part(whole).unwrap_or(whole).id();
    like_first(ir, inputs, part)
}

pub(crate) fn complex(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let part = element(ir.at(inputs.operand_types()[0])).id();
    let whole = ir.intern_type(TypeKind::Complex(part))?;
    like_first(ir, inputs, whole)
}

/// The result is boolean.
pub(crate) fn test(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    alike(inputs.operand_types().iter().map(|&ty| ir.at(ty)))?;
    like_first(ir, inputs, Type::I1)
}

pub(crate) fn select(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    one_or_each(&Facts::new(ir, inputs), "pred", 0)?;
    narrowest(ir, &inputs.operand_types()[1..])
}

pub(crate) fn clamp(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    alike((0..3).map(|operand| op.ty(operand)))?;
    one_or_each(&op, "min", 0)?;
    one_or_each(&op, "max", 2)?;
    Ok(vec![op.operands[1]])
}

pub(crate) fn compatible_elements(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    alike(op.operand_types().chain(op.result_types()))
}

pub(crate) fn bitcast_convert(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let mut sides = [op.operand(0).ty(), op.result(0).ty()];
    let [from, to] = sides.map(element);
    require!(types::part(from).is_some() == types::part(to).is_some(), "cannot turn {from} into {to}");
    sides.sort_by_key(|&ty| types::width(element(ty)));
    let ([mut narrow, wide], [few, many]) = (sides.map(Shape::of), sides.map(|ty| types::width(element(ty))));
    if few != many {
        let last = narrow.pop().filter(|_| narrow.len() == wide.len());
        let fills = last
            .is_some_and(|last| last.exact().is_none_or(|count| count.checked_mul(few.into()) == Some(many.into())));
        require!(fills, "needs {} to have one more dimension than {}, to make up {many} bits", sides[0], sides[1]);
    }
    // Like jaxlib, this lets elements of one width differ in rank.
    let agrees = narrow.iter().zip(wide.iter()).all(|(a, &b)| a.agrees(b));
    require!(agrees, "needs to keep its shape, but has {narrow} and {wide}");
    Ok(())
}

/// Requires elements that are compatible.
pub(crate) fn alike<'a>(mut types: impl Iterator<Item = TypeRef<'a>>) -> Result {
    let Some(first) = types.next().map(element) else { return Ok(()) };
    for other in types.map(element) {
        require!(elements_compatible(first, other), "needs one type of elements, but has {first} and {other}");
    }
    Ok(())
}

/// Requires that an operand has rank 0, or the shape of the second.
fn one_or_each(op: &Facts<'_>, name: &str, operand: usize) -> Result {
    let (given, whole) = (op.ty(operand), op.ty(1));
    let fits = given.shape() == Some(&[]) || sizes_agree(given, whole);
    require!(fits, "needs '{name}' to have rank 0 or the shape of {whole}, but it is {given}");
    Ok(())
}

fn like_first(ir: &mut Ir, inputs: &Inputs<'_>, element: Type) -> Inferred {
    Ok(vec![ir.with_element_type(inputs.operand_types()[0], element)?])
}

/// The first ranked type, with all that the others know of its sizes.
fn narrowest(ir: &mut Ir, types: &[Type]) -> Inferred {
    let mut ranked = types.iter().map(|&ty| ir.at(ty)).filter(|ty| ty.shape().is_some());
    let Some(first) = ranked.next() else { return Ok(vec![types[0]]) };
    if ranked.clone().all(|other| other == first) {
        return Ok(vec![first.id()]);
    }
    let own = Shape::of(first);
    let shape = ranked.try_fold(own.clone(), |known, other| {
        let conflict = || Error::new(format_args!("needs one shape throughout, but has {first} and {other}"));
        known.merged(&Shape::of(other), Size::narrowest).ok_or_else(conflict)
    })?;
    // Like jaxlib, this keeps bounds only where the first type has some.
    let shape = if own.has_bounds() { shape } else { shape.unbounded() };
    if shape == own { Ok(vec![first.id()]) } else { Tensor { shape, element: element(first).id() }.inferred(ir) }
}

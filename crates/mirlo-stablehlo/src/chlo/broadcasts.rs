//! Ops that broadcast their operands to one shape. Where no such shape can be told, jaxlib infers an unranked tensor,
//! which agrees with any result.

use mirlo_core::{Ir, Type, TypeKind};
use mirlo_define::Inputs;

use crate::rules::elementwise::alike;
use crate::rules::{Facts, Inferred, Shape, Size, Tensor, element};

pub(super) fn binary(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let element = element(ir.at(inputs.operand_types()[0])).id();
    of_pair(ir, inputs, element)
}

pub(super) fn complex(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let part = element(ir.at(inputs.operand_types()[0])).id();
    let whole = ir.intern_type(TypeKind::Complex(part))?;
    of_pair(ir, inputs, whole)
}

pub(super) fn compare(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    of_pair(ir, inputs, Type::I1)
}

pub(super) fn select(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (shape, element) = (common_shape(&op), element(op.ty(1)).id());
    result(ir, shape, element)
}

fn of_pair(ir: &mut Ir, inputs: &Inputs<'_>, element: Type) -> Inferred {
    let op = Facts::new(ir, inputs);
    alike([op.ty(0), op.ty(1)].into_iter())?;
    let shape = common_shape(&op);
    result(ir, shape, element)
}

fn result(ir: &mut Ir, shape: Option<Shape>, element: Type) -> Inferred {
    match shape {
        Some(shape) => Tensor { shape, element }.inferred(ir),
        None => Ok(vec![ir.intern_type(TypeKind::UnrankedTensor { element })?]),
    }
}

fn common_shape(op: &Facts<'_>) -> Option<Shape> {
    let shapes = (0..op.operands.len()).map(|operand| op.ty(operand).shape().map(|_| op.shape(operand)));
    let mut shapes: Vec<Shape> = shapes.collect::<Option<_>>()?;
    let places = op.property("broadcast_dimensions").map(crate::rules::integers);
    // Bounds count only where no operand is dynamic without them.
    let uses_bounds = places.is_none() && shapes.iter().all(|shape| shape.is_static() || shape.has_bounds());
    let stretched = if uses_bounds { stretched_bounds } else { stretched };
    if !uses_bounds {
        shapes = shapes.iter().map(Shape::unbounded).collect();
    }
    shapes.sort_by_key(|shape| shape.len());
    let mut common = shapes.pop()?;
    for shape in shapes {
        let last = || (common.len() - shape.len()..common.len()).map(|place| place as i64).collect();
        let places =
            places.clone().map_or_else(|| Some(last()), |given| (given.len() == shape.len()).then_some(given))?;
        for (place, &size) in places.into_iter().zip(shape.iter()) {
            let known = common.get_mut(usize::try_from(place).ok()?)?;
            *known = stretched(*known, size)?;
        }
    }
    Some(common)
}

/// A bound stands for its size, and is stretched as that would be.
fn stretched_bounds(a: Size, b: Size) -> Option<Size> {
    if a.limit() == Some(1) { Some(b) } else { (b.limit() == Some(1) || a == b).then_some(a) }
}

/// A dynamic size may turn out to be 1.
fn stretched(a: Size, b: Size) -> Option<Size> {
    match (a, b) {
        (Size::Exact(1), other) | (other, Size::Exact(1)) => Some(other),
        (Size::Exact(0), Size::Any) | (Size::Any, Size::Exact(0)) => Some(Size::Any),
        (known @ Size::Exact(_), Size::Any) | (Size::Any, known @ Size::Exact(_)) => Some(known),
        _ => (a == b).then_some(a),
    }
}

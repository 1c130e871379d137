//! The ops that broadcast their operands to one shape, as NumPy does.

use mirlo_core::{Attr, DYNAMIC, Op, Value};
use mirlo_define::Enumeration;
use mirlo_stablehlo::{chlo, stablehlo as hlo};
use mirlo_transform::{Decline, Rewriter};

use super::replace;
use crate::code::compute_tensor;
use crate::scalar::Function;
use crate::sizes::{Size, Sizes};
use crate::special::Special;
use crate::types::{element_of, shape_of};

/// What follows `chlo.broadcast_` in their names.
#[rustfmt::skip]
pub(super) const OPS: &[&str] = &[
    "add", "and", "atan2", "compare", "complex", "divide", "maximum", "minimum", "multiply", "next_after", "or",
    "polygamma", "power", "remainder", "select", "shift_left", "shift_right_arithmetic", "shift_right_logical",
    "subtract", "xor", "zeta",
];

/// An operand, with the dimension of the result that each of its own becomes.
struct Placed {
    value: Value,
    shape: Vec<i64>,
    places: Vec<i64>,
}

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op, name: &str) -> Result<(), Decline> {
    let element = rw.at(op).operand_types().next_back().map(|ty| rw.at(element_of(ty))).ok_or_else(super::malformed)?;
    let special = Special::named(name.as_bytes());
    let takes = |function: Function| function.takes(element);
    if Function::named(name.as_bytes()).map_or(special.is_some() && element.as_float().is_none(), |f| !takes(f)) {
        return Err(Decline::because(format!("there is no rule for '{name}' on {element}")));
    }

    let (operands, rank) = place(rw, op)?;
    let sizes = (0..rank).map(|axis| common_size(rw, &operands, axis)).collect::<Result<Vec<_>, _>>()?;
    let sizes = Sizes::new(rw, &sizes)?;
    let operands = operands.iter().map(|operand| sizes.broadcast(rw, operand.value, &operand.places));
    let operands = operands.collect::<Result<Vec<_>, _>>()?;

    let (shaped, element) = (rw.at(operands[0]).ty().id(), element_of(rw.at(op).result(0).ty()));
    let (ty, properties) = (rw.with_element_type(shaped, element)?, comparison(rw, op)?);
    let dialect = if special.is_some() { "chlo" } else { "stablehlo" };
    let new = rw.op(format!("{dialect}.{name}")).operands(operands).results([ty]);
    let new = properties.into_iter().fold(new, |new, (name, value)| new.property(name, value)).build();
    let attributes = rw.at(op).discardable_attributes().id();
    rw.set_discardable_attributes(new, attributes);
    replace(rw, op, &[rw.at(new).result(0).id()])
}

/// The operands, and the rank of the result.
fn place(rw: &Rewriter<'_>, op: Op) -> Result<(Vec<Placed>, usize), Decline> {
    let op = rw.at(op);
    let shapes = op.operand_types().map(shape_of).collect::<Result<Vec<_>, _>>()?;
    let rank = shapes.iter().map(|shape| shape.len()).max().unwrap_or(0);
    let given: Option<Vec<i64>> =
        op.property("broadcast_dimensions").and_then(|all| Some(all.as_dense_array()?.collect()));
    let placed = op.operands().zip(shapes).map(|(value, shape)| {
        let last = || ((rank - shape.len()) as i64..rank as i64).collect();
        let places: Vec<i64> = given.clone().filter(|_| shape.len() < rank).unwrap_or_else(last);
        let is_own = |(index, place)| (0..rank as i64).contains(place) && !places[..index].contains(place);
        if places.len() != shape.len() || !places.iter().enumerate().all(is_own) {
            return Err(Decline::because(format!(
                "'broadcast_dimensions' does not place {} in rank {rank}",
                value.ty()
            )));
        }
        Ok(Placed { value: value.id(), shape: shape.to_vec(), places })
    });
    Ok((placed.collect::<Result<_, _>>()?, rank))
}

/// Any size but 1 is that of the result.
fn common_size(rw: &mut Rewriter<'_>, operands: &[Placed], axis: usize) -> Result<Size, Decline> {
    let sizes = operands.iter().filter_map(|operand| {
        let own = operand.places.iter().position(|&place| place == axis as i64)?;
        Some((operand.value, own, operand.shape[own]))
    });
    let mut known = sizes.clone().map(|(.., size)| size).filter(|size| ![1, DYNAMIC].contains(size));
    if let Some(size) = known.next() {
        return match known.find(|&other| other != size) {
            Some(other) => Err(Decline::because(format!("the sizes {size} and {other} do not broadcast"))),
            None => Ok(Size::Static(size)),
        };
    }
    let mut common = Size::Static(1);
    for (value, own, _) in sizes.filter(|&(.., size)| size == DYNAMIC) {
        common = match (common, Size::of(rw, value, own)?) {
            (Size::Dynamic(first), Size::Dynamic(second)) => Size::Dynamic(compute_tensor(rw, first, |code| {
                let [first, second] = [first, second].map(|size| code.value(size, mirlo_core::Type::I64));
                first.eq(1.0).select(second, first)
            })?),
            (_, size) => size,
        };
    }
    Ok(common)
}

/// The properties of a comparison, as StableHLO spells them.
fn comparison(rw: &mut Rewriter<'_>, op: Op) -> Result<Vec<(&'static str, Attr)>, Decline> {
    let Some(view) = chlo::BroadcastCompareRef::of(rw.at(op)) else { return Ok(Vec::new()) };
    let direction = hlo::ComparisonDirection::from_bits(view.comparison_direction().bits());
    let order = view.compare_type().and_then(|order| hlo::ComparisonType::from_bits(order.bits()));
    let mut properties = vec![("comparison_direction", direction.ok_or_else(super::malformed)?.to_attr(rw)?)];
    if let Some(order) = order {
        properties.push(("compare_type", order.to_attr(rw)?));
    }
    Ok(properties)
}

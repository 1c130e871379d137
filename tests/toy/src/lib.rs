//! The toy dialect.

pub mod lower;

use mirlo::dialects::arith;
use mirlo::transform::fold::{Folded, splat};
use mirlo::{Attr, Builder, Decline, Ir, Rewriter, Type, Value};

use mirlo::verify::{Context, Error, require};

include!(concat!(env!("OUT_DIR"), "/toy.rs"));

fn verify_bits(op: BitsRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
    let [available, taken] = [op.value(), op.field()].map(|value| value.ty().bit_width().unwrap_or(0));
    let end = op.low() + i64::from(taken);
    require!(op, end <= available.into(), "reads up to bit {end} of only {available}");
    Ok(())
}

fn fold_bits(ir: &mut Ir, op: Bits) -> Option<Folded> {
    let op = op.at(ir);
    let (value, low, ty) = (op.value(), op.low(), op.field().ty().id());
    if value.ty() == ty {
        return Some(value.id().into());
    }
    let is_narrow = value.ty().bit_width()? <= 64;
    let bits = splat::<i64>(value).filter(|_| is_narrow)?.checked_shr(low as u32)?;
    Some(ir.integer_attr_from_bits(ty, &[bits as u64]).ok()?.into())
}

fn build_constant(builder: &mut Builder<'_>, constant: Attr, _: Type) -> Option<Value> {
    Some(arith::constant(builder, constant).ok()?.result(builder))
}

fn take_bits_once(rw: &mut Rewriter<'_>, op: Bits) -> Result<(), Decline> {
    let inner = op.at(rw).value().defining_op().and_then(Bits::of).ok_or(Decline::because("the value is no field"))?;
    let (value, low) = (inner.value(rw), inner.low(rw) + op.low(rw));
    op.set_low(rw, low)?;
    rw.set_operand(op.into(), 0, value);
    Ok(())
}

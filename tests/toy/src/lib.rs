//! The toy dialect.

use mirlo::verify::{Context, Error, require};

include!(concat!(env!("OUT_DIR"), "/toy.rs"));

fn verify_bits(op: BitsRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
    let [available, taken] = [op.value(), op.field()].map(|value| value.ty().bit_width().unwrap_or(0));
    let end = op.low() + i64::from(taken);
    require!(op, end <= available.into(), "reads up to bit {end} of only {available}");
    Ok(())
}

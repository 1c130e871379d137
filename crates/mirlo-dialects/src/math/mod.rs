//! `math`: the functions of a maths library, on numbers and on vectors and tensors of them.

mod fold;

use mirlo_verify::{Context, require};

use crate::arith;
use crate::shared::Verdict;

include!(concat!(env!("OUT_DIR"), "/math.rs"));

/// Being elementwise would let one scalar power serve all elements.
fn verify_both_shaped(op: FpowiRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (base, power) = (op.lhs().ty(), op.rhs().ty());
    let agrees = base.element_type().is_some() == power.element_type().is_some();
    require!(op, agrees, "needs one shape throughout, but has {base} and {power}");
    Ok(())
}

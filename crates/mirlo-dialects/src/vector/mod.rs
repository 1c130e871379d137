//! `vector`: operations on whole vectors of any rank, and their transfer from and to memory.

mod dimensions;
mod masks;
mod memory;
mod parts;
mod products;
mod reductions;
mod shapes;
mod transfer;

use mirlo_core::{AttrKind, AttrRef};
use mirlo_verify::{Context, require};

use crate::arith;
use crate::shared::{Verdict, is_power_of_two};

include!(concat!(env!("OUT_DIR"), "/vector.rs"));

/// Unlike `string`, this lets it have a type.
fn is_string(attr: AttrRef<'_>) -> bool {
    matches!(attr.kind(), AttrKind::String { .. })
}

fn verify_print(op: PrintRef<'_>, _: &mut Context<'_>) -> Verdict {
    let is_plain = op.source().is_none() && op.punctuation() == PrintPunctuation::Newline;
    require!(op, op.string_literal().is_none() || is_plain, "prints a string, so it takes no value or punctuation");
    Ok(())
}

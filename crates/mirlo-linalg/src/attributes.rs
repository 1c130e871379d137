//! Which attributes survive.

use mirlo_core::{Dictionary, Ir, NamedAttr, Op};
use mirlo_transform::Decline;

/// The names that a `linalg.generic` would take for its own.
const RESERVED: [&str; 5] = ["doc", "indexing_maps", "iterator_types", "library_call", "operandSegmentSizes"];

/// The attributes that a `linalg.generic` takes over from `op`: the discardable ones, but for those named in `own`.
///
/// The properties of a defined op are not discardable, so only an op without a definition needs `own`.
///
/// # Errors
/// Only if the IR is past its limits.
pub fn pruned_attributes(ir: &mut Ir, op: Op, own: &[&str]) -> Result<Dictionary, Decline> {
    let all = ir.at(op).discardable_attributes();
    let stays = |entry: &&NamedAttr| !own.iter().chain(&RESERVED).any(|&name| ir.at(entry.name) == name);
    if all.entries().iter().all(|entry| stays(&entry)) {
        return Ok(all.id());
    }
    let kept: Vec<NamedAttr> = all.entries().iter().filter(stays).copied().collect();
    Ok(ir.dictionary(&kept)?)
}

//! The rules of ops that sum products: `contract`, `matmul` and their relatives.

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, OpRef, ValueRef};
use mirlo_verify::{Context, Error, require};
use smallvec::SmallVec;

use super::access::{Access, Steps};
use super::structured::Structured;
use super::table::{Body, Maps};
use super::verify::{access, view};
use crate::shared::Verdict;

/// The ops that add, each with the one that multiplies.
const RINGS: [(&str, &str); 4] = [
    ("arith.addf", "arith.mulf"),
    ("arith.addi", "arith.muli"),
    ("arith.ori", "arith.andi"),
    ("complex.add", "complex.mul"),
];

/// The loops of a product of matrices, and the subscripts that each operand may have in place of its usual ones.
const VARIANTS: [(&str, &[&str]); 3] = [
    ("mnK", &["mK Km K", "Kn nK K"]),
    ("bmnK", &["bmK bKm bK mK K", "bKn bnK bK Kn K", "bmn"]),
    ("BmnK", &["BmK BKm BK mK K", "BKn BnK BK Kn K", "mn"]),
];

pub(super) fn is_one(op: Structured<'_>) -> bool {
    matches!(op.body, Body::Products | Body::CastProducts) && op.maps.window_rank() == 0
}

pub(super) fn verify_matmul(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let structured = view(op)?;
    let (Maps::Usual(loops, _), Some(maps)) = (structured.maps, structured.listed_maps()) else { return Ok(()) };
    let variants = VARIANTS.iter().filter(|(known, _)| *known == loops).flat_map(|(_, operands)| *operands);
    for (index, (words, &map)) in variants.zip(maps).enumerate() {
        let (map, found) = (op.ir().at(map), Access::of_map(op.ir().at(map)));
        let fits = words.split(' ').any(|word| found == Some(Access::of_word(loops, word, &Steps::ONES)));
        require!(op, fits, "has the loops {loops} and can index operand #{index} by [{words}], but not by {map}");
    }
    Ok(())
}

pub(super) fn verify_contract(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let structured = view(op)?;
    let [lhs, rhs, output] = [0, 1, 2].map(|operand| distinct_loops(structured, operand));
    let mut is_contracting = false;
    for (index, ((lhs, rhs), is_kept)) in lhs?.into_iter().zip(rhs?).zip(output?).enumerate() {
        require!(op, is_kept || lhs && rhs, "needs loop d{index} in the output or in both inputs");
        is_contracting |= !is_kept;
    }
    require!(op, is_contracting, "needs a loop to sum over, which the inputs have and the output lacks");
    Ok(())
}

pub(super) fn check_maps(structured: Structured<'_>) -> Verdict {
    (0..structured.op.operands().len()).try_for_each(|operand| distinct_loops(structured, operand).map(drop))
}

fn distinct_loops(structured: Structured<'_>, operand: usize) -> Verdict<SmallVec<[bool; 16]>> {
    let error = || Error::new(structured.op, format_args!("needs indexing map #{operand} to give distinct loops"));
    access(structured, operand)?.distinct_loops().ok_or_else(error)
}

pub(super) fn check_body(op: OpRef<'_>) -> Verdict {
    let fits = op.body().and_then(sums_products).unwrap_or(false);
    require!(op, fits, "needs a body that adds the product of its inputs to its output");
    Ok(())
}

/// Whether a block with the arguments `a`, `b` and `out` yields `out + a * b`, in any order and with any casts.
fn sums_products(body: BlockRef<'_>) -> Option<bool> {
    let binary = |value| {
        let op = ValueRef::defining_op(value).filter(|op| op.operands().len() == 2)?;
        Some((op.name(), [0, 1].map(|index| before_casts(body, op.operand(index)))))
    };
    let [a, b, out] = [0, 1, 2].map(|index| body.argument(index));
    let (add, terms) = binary(before_casts(body, body.last_op()?.operands().next()?))?;
    let (multiply, factors) = binary(terms[1 - terms.iter().position(|&term| term == out)?])?;
    Some(RINGS.iter().any(|ring| add == ring.0 && multiply == ring.1) && (factors == [a, b] || factors == [b, a]))
}

/// Looks through ops of one operand that have no effects.
fn before_casts<'a>(body: BlockRef<'a>, mut value: ValueRef<'a>) -> ValueRef<'a> {
    // Dominance is checked later, so there may still be a cycle. No true chain is longer than the block.
    for _ in body.ops() {
        match value.defining_op() {
            Some(op) if op.operands().len() == 1 && op.has_trait(Trait::NoMemoryEffect) => value = op.operand(0),
            _ => break,
        }
    }
    value
}

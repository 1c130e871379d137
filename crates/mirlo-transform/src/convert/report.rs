//! Saying what a conversion left.

use std::collections::BTreeMap;

use mirlo_core::{Ir, TypeRef};

use super::bridge::CAST;
use crate::{Failure, Leftover};

/// How many ops get a message of their own. The others are counted by name.
const DESCRIBED: usize = 8;

/// `None` if nothing is left.
pub(super) fn failure(ir: &Ir, leftovers: Vec<Leftover>) -> Option<Failure> {
    let (described, others) = leftovers.split_at(leftovers.len().min(DESCRIBED));
    let mut failure = described.iter().map(|leftover| describe(ir, leftover)).reduce(Failure::with_note)?;
    if !others.is_empty() {
        let mut counts = BTreeMap::<String, usize>::new();
        others.iter().for_each(|leftover| *counts.entry(ir.at(leftover.op).name().to_string()).or_default() += 1);
        let counts: Vec<String> = counts.iter().map(|(name, count)| format!("{count} '{name}'")).collect();
        failure = failure.with_note(Failure::new(format_args!("also left: {}", counts.join(", "))));
    }
    Some(failure.leaving(leftovers))
}

fn describe(ir: &Ir, leftover: &Leftover) -> Failure {
    let op = ir.at(leftover.op);
    let reasons = leftover.declines.iter().map(|(pattern, reason)| format!("{reason} (in '{pattern}')"));
    let reasons = reasons.collect::<Vec<_>>().join("; ");
    if op.name() == CAST {
        let (from, to) = (list(op.operand_types()), list(op.result_types()));
        let reasons = if reasons.is_empty() { "there is no materialization" } else { &reasons };
        return Failure::of(op, format_args!("from ({from}) to ({to}) is left: {reasons}"));
    }
    let reasons = if reasons.is_empty() { "there is no pattern for it" } else { &reasons };
    Failure::of(op, format_args!("cannot be converted: {reasons}"))
}

fn list<'a>(types: impl Iterator<Item = TypeRef<'a>>) -> String {
    types.map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ")
}

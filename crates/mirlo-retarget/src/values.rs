//! The operands, results and regions that the tables give an op, as in `source sizes* pad? -> result {1}`.

use mirlo_bytecode::internal::OpHistory;
use mirlo_core::OpRef;

use crate::{Journey, wire};

pub(crate) const SIZES: &str = "operandSegmentSizes";

/// Checks the numbers of an op's operands and results, if releases differ in those.
pub(crate) fn check(op: OpRef<'_>, journey: Journey<'_>) -> Result<(), String> {
    let changes = journey.history.op(wire::name_of(op));
    let Some((operands, results)) = changes.and_then(|op| groups(op, journey.release)) else { return Ok(()) };
    for (groups, count, noun) in
        [(&operands, op.operands().len(), "operands"), (&results, op.results().len(), "results")]
    {
        let least = groups.iter().filter(|group| !group.ends_with(['?', '*'])).count();
        if count < least || count > groups.len() && !groups.iter().any(|group| group.ends_with('*')) {
            return Err(format!("it has {count} {noun}, and there they are ({})", groups.join(", ")));
        }
    }
    Ok(())
}

/// The sizes of the groups of operands that `release` has, from those of another release. Groups go by their names.
pub(crate) fn regrouped(op: OpHistory<'_>, release: u32, sizes: &[i32]) -> Option<Vec<i32>> {
    let old = op.entry.releases.iter().filter_map(|it| Some(groups(op, it)?.0)).find(|it| it.len() == sizes.len())?;
    let (new, old) = (groups(op, release)?.0, Vec::from_iter(old.into_iter().zip(sizes.iter().copied())));
    let size_of = |group: &&str| match old.iter().find(|(name, _)| name == group) {
        Some(&(_, size)) => Some(size),
        None => group.ends_with(['?', '*']).then_some(0),
    };
    let are_kept = old.iter().all(|(name, size)| *size == 0 || new.contains(name));
    let is_in_order = new.iter().filter_map(|group| old.iter().position(|(name, _)| name == group)).is_sorted();
    new.iter().map(size_of).collect::<Option<_>>().filter(|_| are_kept && is_in_order)
}

/// Those of the operands, and those of the results.
fn groups(op: OpHistory<'_>, release: u32) -> Option<(Vec<&'static str>, Vec<&'static str>)> {
    let (operands, results) = op.entry.values.iter().find(|(it, _)| it.contains(release))?.1.split_once("->")?;
    let words = |text: &'static str| text.split_ascii_whitespace().filter(|word| !word.starts_with('{')).collect();
    Some((words(operands), words(results)))
}

//! `scf.forall.in_parallel { ... }`

use mirlo_core::registry::Knowledge;
use mirlo_core::{OpRef, ValueKind, ValueRef};
use mirlo_text::syntax::{OpState, Parser, Printer, RegionStyle};
use mirlo_verify::{Context, require};

use crate::shared::{Parsed, Verdict};

/// The one op of upstream that can stand in the region. Its second operand is the tensor that it writes to.
const INSERT: &str = "tensor.parallel_insert_slice";

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let region = parser.region(&[])?;
    parser.ensure_block(region);
    op.regions.push(region);
    parser.attr_dict(op)
}

pub(super) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    printer.text(" ").region(op.region(0), RegionStyle::new()).attr_dict(op, &[]);
}

pub(super) fn verify(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some((forall, body)) = op.parent().zip(op.block()) else { return Ok(()) };
    let rank = body.arguments().len().saturating_sub(forall.results().len());
    let is_shared = |value: ValueRef<'_>| match value.kind() {
        ValueKind::Argument { block, index } => body == block && index >= rank,
        _ => false,
    };
    for inner in op.region(0).ops().filter(|inner| inner.name().knowledge() != Knowledge::Unknown) {
        require!(op, inner.name() == INSERT, "can hold only '{INSERT}', but holds '{}'", inner.name());
        let fits = inner.operands().nth(1).is_some_and(is_shared);
        require!(inner, fits, "must write to one of the 'shared_outs' of its 'scf.forall'");
    }
    Ok(())
}

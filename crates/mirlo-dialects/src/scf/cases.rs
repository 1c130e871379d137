//! The cases of `scf.index_switch`: `case 2 { ... } case 5 { ... }`.

use mirlo_text::syntax::{Fields, Parser, Printer, RegionStyle, Targets};
use mirlo_verify::{Context, require};

use super::IndexSwitchRef;
use crate::shared::{Parsed, Verdict, control, counted};

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let mut values = Vec::new();
    while parser.eat("case") {
        values.push(parser.integer::<i64>()?);
        targets.regions(1).push(parser.region(&[])?);
    }
    *targets.property(0) = Some(parser.dense_array_attr(&values));
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let Some(op) = IndexSwitchRef::of(fields.op()) else { return };
    for (value, region) in op.cases().into_iter().zip(op.case_regions()) {
        printer.newline().text("case ").integer(value).text(" ").region(region, RegionStyle::new());
    }
}

pub(super) fn verify(op: IndexSwitchRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (mut values, regions) = (op.cases(), op.case_regions().len());
    require!(
        op,
        values.len() == regions,
        "has {}, but {}",
        counted(values.len(), "case value"),
        counted(regions, "case region")
    );
    values.sort_unstable();
    for pair in values.windows(2) {
        require!(op, pair[0] != pair[1], "has two cases for {}", pair[0]);
    }
    for last in op.regions().filter_map(control::terminator) {
        require!(op, last.name() == "scf.yield", "needs each region to end in 'scf.yield', not '{}'", last.name());
    }
    Ok(())
}

//! `scf.execute_region -> i32 no_inline { ... }`

use mirlo_core::Attr;
use mirlo_text::syntax::{OpState, Parser, Printer, RegionStyle};
use mirlo_verify::{Context, require};

use super::ExecuteRegionRef;
use crate::shared::{Parsed, Verdict, control};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    control::parse_results(parser, op)?;
    if parser.eat("no_inline") {
        op.set(parser, "no_inline", Attr::UNIT);
    }
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(op)
}

pub(super) fn print(printer: &mut Printer<'_>, op: ExecuteRegionRef<'_>) {
    control::print_results(printer, *op);
    printer.text(if op.no_inline() { " no_inline " } else { " " });
    printer.region(op.region(), RegionStyle::new()).attr_dict(*op, &["no_inline"]);
}

pub(super) fn verify(op: ExecuteRegionRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, !op.region().is_empty(), "needs a block in its region");
    let count = control::argument_types(op.region(), 0).len();
    require!(op, count == 0, "gives its region no arguments, but that takes {count}");
    Ok(())
}

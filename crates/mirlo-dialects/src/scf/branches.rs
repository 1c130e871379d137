//! `scf.if %condition -> (i32) { ... } else { ... }`

use mirlo_core::{OpRef, Type};
use mirlo_text::syntax::{OpState, Parser, Printer};
use mirlo_verify::{Context, require};

use super::IfRef;
use crate::shared::{Parsed, Verdict, control};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let condition = parser.operand()?;
    parser.resolve_all(op, &[condition], Type::I1)?;
    control::parse_results(parser, op)?;
    control::parse_branches(parser, op)
}

pub(super) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    control::print_result_list(printer.text(" ").value(op.operand(0)), op);
    control::print_branches(printer, op);
    printer.attr_dict(op, &[]);
}

pub(super) fn verify(op: IfRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.results().len() == 0 || !op.else_region().is_empty(), "has results, so it needs an 'else'");
    Ok(())
}

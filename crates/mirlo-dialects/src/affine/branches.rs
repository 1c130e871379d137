//! `affine.if #set(%i)[%n] -> f32 { ... } else { ... }`

use mirlo_core::Type;
use mirlo_text::syntax::{OpState, Parser, Printer};
use mirlo_verify::{Context, require};

use super::{IfRef, inputs};
use crate::shared::{Parsed, Verdict, control};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let set = parser.property(op, "condition")?;
    let operands = inputs::parse_for(parser, set)?;
    parser.resolve_all(op, &operands, Type::INDEX)?;
    control::parse_results(parser, op)?;
    control::parse_branches(parser, op)
}

pub(super) fn print(printer: &mut Printer<'_>, op: IfRef<'_>) {
    inputs::print_for(printer.text(" ").attr(op.condition()), op.condition(), op.operands());
    control::print_results(printer, *op);
    control::print_branches(printer, *op);
    printer.attr_dict(*op, &["condition"]);
}

pub(super) fn verify(op: IfRef<'_>, context: &mut Context<'_>) -> Verdict {
    inputs::check(*op, op.condition(), 0..op.operands().len(), context)
}

pub(super) fn verify_else(op: IfRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.results().len() == 0 || !op.else_region().is_empty(), "has results, so it needs an 'else'");
    Ok(())
}

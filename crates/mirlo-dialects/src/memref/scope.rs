//! `memref.alloca_scope -> (f32) { ... }`

use mirlo_core::OpRef;
use mirlo_text::syntax::{OpState, Parser, Printer};
use mirlo_verify::Context;

use crate::shared::{Parsed, Verdict, control, same_types};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    control::parse_results(parser, op)?;
    control::parse_body(parser, op, &[])?;
    parser.attr_dict(op)
}

pub(super) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    // MLIR prints two spaces after the name.
    control::print_result_list(printer.text(" "), op);
    control::print_body(printer, op.region(0));
    printer.attr_dict(op, &[]);
}

pub(super) fn verify(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(last) = op.body().and_then(|body| body.last_op()) else { return Ok(()) };
    same_types(op, "result", op.result_types(), "its region returns", last.operand_types())
}

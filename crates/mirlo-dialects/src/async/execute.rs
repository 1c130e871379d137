//! `async.execute [%token] (%value as %inside: !async.value<f32>) -> !async.value<f32> attributes {...} { ... }`

use mirlo_text::syntax::{Argument, OpState, Parser, Printer, RegionStyle};

use super::{ExecuteRef, held, token_type};
use crate::shared::{Parsed, control};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let token = op.mark().blame(token_type(parser))?;
    let dependencies = if parser.is_at("[") { parser.bracketed("[", "]", Parser::operands)? } else { Vec::new() };
    parser.resolve_all(op, &dependencies, token)?;
    let arguments =
        if parser.is_at("(") { parser.collect("(", ")", |parser| awaited(parser, op))? } else { Vec::new() };
    op.set_operand_segments(parser, &[dependencies.len(), arguments.len()]);
    op.results.push(token);
    control::parse_results(parser, op)?;
    parser.keyword_attr_dict(op)?;
    op.regions.push(parser.region(&arguments)?);
    Ok(())
}

/// Adds an operand to `op`, and gives the argument for what it holds.
fn awaited(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Argument> {
    let operand = parser.operand()?;
    parser.expect("as")?;
    let mut argument = parser.argument()?;
    parser.argument_location(&mut argument)?;
    parser.expect(":")?;
    let (mark, ty) = (parser.mark(), parser.ty()?);
    argument.ty = held(parser.at(ty)).ok_or_else(|| mark.error("expected an '!async.value'"))?.id();
    parser.resolve_all(op, &[operand], ty)?;
    Ok(argument)
}

pub(super) fn print(printer: &mut Printer<'_>, op: ExecuteRef<'_>) {
    if op.dependencies().len() > 0 {
        printer.text(" [").values(op.dependencies()).text("]");
    }
    if let Some(body) = op.body().filter(|body| body.arguments().len() > 0) {
        printer.text(" (").separated(op.body_operands().zip(body.arguments()), |printer, (operand, argument)| {
            printer.value(operand).text(" as ").value(argument).text(": ").ty(operand.ty())
        });
        printer.text(")");
    }
    if op.body_results().len() > 0 {
        printer.text(" -> ").result_types(op.result_types().skip(1));
    }
    printer.keyword_attr_dict(*op, &["operandSegmentSizes"]);
    printer.text(" ").region(op.body_region(), RegionStyle::new().without_arguments());
}

//! `stablehlo.while(%a = %x) : tensor<i32> attributes {...} cond {...} do {...}`

use mirlo_core::{OpRef, RegionRef};
use mirlo_text::syntax::{Argument, Namer, OpState, Parser, Printer, RegionStyle};

use super::Parsed;

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let arguments = parse_head(parser, op)?;
    for keyword in ["cond", "do"] {
        parser.expect(keyword)?;
        op.regions.push(parser.region(&arguments)?);
    }
    Ok(())
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    let (mut arguments, mut operands) = (Vec::new(), Vec::new());
    parser.list("(", ")", |parser| {
        arguments.push(parser.argument()?);
        parser.expect("=")?;
        parser.operand().map(|operand| operands.push(operand))
    })?;
    if !operands.is_empty() {
        parser.expect(":")?;
        let (mark, types) = (parser.mark(), parser.types()?);
        parser.resolve_each(op, &operands, &types, mark)?;
        arguments.iter_mut().zip(&types).for_each(|(argument, &ty)| argument.ty = ty);
        op.results.extend(types);
    }
    parser.keyword_attr_dict(op).map(|()| arguments)
}

/// The syntax has one list of types for the operands, the results and the arguments of both regions.
pub(crate) fn keeps_its_types(op: OpRef<'_>) -> bool {
    let mut blocks = op.regions().filter_map(|region| region.entry());
    op.operand_types().eq(op.result_types())
        && blocks.all(|block| op.operand_types().eq(block.arguments().map(|argument| argument.ty())))
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let arguments = op.region(1).entry().into_iter().flat_map(|body| body.arguments());
    printer.text("(").separated(arguments.zip(op.operands()), |printer, (argument, initial)| {
        printer.value(argument).text(" = ").value(initial)
    });
    printer.text(if op.operands().len() > 0 { ") : " } else { ")" }).types(op.operand_types());
    let style = RegionStyle::new().without_arguments();
    printer.keyword_attr_dict(op, &[]).newline().text("cond ").region(op.region(0), style);
    printer.text(" do ").region(op.region(1), style);
}

pub(crate) fn name_arguments(namer: &mut Namer<'_>, region: RegionRef<'_>) {
    region.entry().into_iter().flat_map(|block| block.arguments()).for_each(|argument| namer.name(argument, "iterArg"));
}

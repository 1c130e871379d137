//! `chlo.scan(%inputs) inits (%initial) dimension=0 attributes {...} {...} : (types) -> types`

use mirlo_core::RegionRef;
use mirlo_text::syntax::{Namer, OpState, Operand, Parser, Printer, RegionStyle};

use super::ScanRef;
use crate::syntax::{Parsed, parse_signature, print_signature};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let operands = parse_head(parser, op)?;
    op.regions.push(parser.region(&[])?);
    parse_tail(parser, op, operands)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<[Vec<Operand>; 2]> {
    let inputs = parser.collect("(", ")", Parser::operand)?;
    parser.expect("inits")?;
    let initial = parser.collect("(", ")", Parser::operand)?;
    parser.expect("dimension")?;
    parser.expect("=")?;
    parser.property(op, "dimension")?;
    parser.keyword_attr_dict(op).map(|()| [inputs, initial])
}

#[inline(never)]
fn parse_tail(parser: &mut Parser<'_>, op: &mut OpState, operands: [Vec<Operand>; 2]) -> Parsed {
    let (mark, [inputs, carries]) = (parser.mark(), operands.each_ref().map(Vec::len));
    parse_signature(parser, op, &operands.concat())?;
    let outputs =
        op.results.len().checked_sub(carries).ok_or_else(|| mark.error("expected a result for each of 'inits'"))?;
    op.set_operand_segments(parser, &[inputs, carries]);
    let sizes = parser.dense_array_attr(&[outputs as i32, carries as i32]);
    op.set(parser, "resultSegmentSizes", sizes);
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, op: ScanRef<'_>) {
    printer
        .text("(")
        .values(op.inputs())
        .text(") inits (")
        .values(op.inits())
        .text(") dimension=")
        .integer(op.dimension());
    printer.text(" ").keyword_attr_dict(*op, &["dimension", "operandSegmentSizes", "resultSegmentSizes"]);
    print_signature(printer.text(" ").region(op.body(), RegionStyle::new()).text(" : "), *op);
}

pub(super) fn name_arguments(namer: &mut Namer<'_>, region: RegionRef<'_>) {
    let inputs = region.parent().and_then(ScanRef::of).map_or(0, |op| op.inputs().len());
    for (index, argument) in region.entry().into_iter().flat_map(|block| block.arguments()).enumerate() {
        namer.name(argument, if index < inputs { "input" } else { "carry" });
    }
}

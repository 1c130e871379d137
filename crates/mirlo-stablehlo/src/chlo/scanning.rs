//! `chlo.scan(%inputs) inits (%initial) dimension=0 attributes {...} {...} : (types) -> types`

use mirlo_core::RegionRef;
use mirlo_text::syntax::{Namer, OpState, Operand, Parser, Printer, RegionStyle};
use mirlo_verify::Context;

use super::ScanRef;
use crate::rules::dimensions::dimension_of;
use crate::rules::{Result, Shape, Signature, Size, elements_compatible, require};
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

pub(super) fn verify(op: ScanRef<'_>, _: &mut Context<'_>) -> Result {
    let (body, inputs, carries) = (Signature::of(op.body()), op.inputs().len(), op.inits().len());
    require!(inputs + op.outputs().len() > 0, "needs an input or an output to scan along");
    require!(op.results().len() >= carries, "needs a result for each of its {carries} initial value(s)");
    body.require_counts("body", op.operands().len(), op.results().len())?;

    let mut steps = op.scan_dim_size().map_or(Size::Any, Size::Exact);
    for (index, (operand, argument)) in op.operand_types().zip(body.arguments).enumerate() {
        let mut slice = Shape::of(operand);
        if index < inputs {
            let along = dimension_of("input", slice.len(), "dimension", op.dimension())?;
            let size = slice.remove(along).unbounded();
            require!(steps.agrees(size), "takes {steps} step(s), but input #{index} has {size}");
            steps = steps.narrowest(size).unwrap_or(steps);
        }
        let fits =
            elements_compatible(operand, argument) && (argument.shape().is_none() || slice.fits(&Shape::of(argument)));
        require!(fits, "passes the shape {slice} of {operand} to its body, but that takes {argument}");
    }
    // Like jaxlib, this does not compare the elements of the results.
    for (index, (result, returned)) in op.result_types().zip(body.returned).enumerate() {
        require!(returned.shape().is_some(), "needs its body to return ranked tensors, but it returns {returned}");
        let mut shape = Shape::of(returned);
        if index + carries < op.results().len() {
            let along = dimension_of("output", shape.len() + 1, "dimension", op.dimension())?;
            shape.insert(along, steps);
        }
        let fits = result.shape().is_none() || shape.agrees(&Shape::of(result));
        require!(fits, "needs result #{index} to have the shape {shape}, but it is {result}");
    }
    Ok(())
}

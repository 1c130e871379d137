//! `stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (types) -> type`, or without
//! `applies` and followed by `reducer(%a: type, %b: type) {...}`.

use mirlo_core::{NewOp, OpName, OpRef, Position, Region, TypeKind};
use mirlo_text::syntax::{Argument, OpState, Parser, Printer, RegionStyle};

use super::{Parsed, parse_signature, print_signature};
use crate::rules::element;

/// The ops that `applies` can name: those that do not mind the order of their operands.
const APPLICABLE: [&str; 7] = ["add", "and", "maximum", "minimum", "multiply", "or", "xor"];

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let body = match parse_head(parser, op)? {
        Some(applied) => imply_body(parser, op, applied)?,
        None => parse_arguments(parser).and_then(|arguments| parser.region(&arguments))?,
    };
    op.regions.push(body);
    Ok(())
}

/// Takes all up to the types, and gives the op that is applied.
#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Option<OpName>> {
    let (mut operands, mut initial) = (Vec::new(), Vec::new());
    parser.separated(|parser| {
        parser.bracketed("(", ")", |parser| {
            operands.push(parser.operand()?);
            parser.expect("init")?;
            parser.expect(":")?;
            parser.operand().map(|value| initial.push(value))
        })
    })?;
    operands.extend(initial);
    let applied = parser.eat("applies").then(|| parse_applied(parser)).transpose()?;
    ["across", "dimensions", "="].into_iter().try_for_each(|token| parser.expect(token))?;
    parser.property(op, "dimensions")?;
    parser.attr_dict(op)?;
    parse_signature(parser, op, &operands).map(|()| applied)
}

fn parse_applied(parser: &mut Parser<'_>) -> Parsed<OpName> {
    let (mark, name) = (parser.mark(), parser.keyword()?);
    if !is_applicable(name.as_bytes()) {
        return Err(mark.error(format_args!("expected one of stablehlo's {}, found '{name}'", APPLICABLE.join(", "))));
    }
    Ok(parser.op_name(name))
}

fn is_applicable(name: &[u8]) -> bool {
    name.strip_prefix(b"stablehlo.").is_some_and(|name| APPLICABLE.iter().any(|known| known.as_bytes() == name))
}

#[inline(never)]
fn imply_body(parser: &mut Parser<'_>, op: &mut OpState, applied: OpName) -> Parsed<Region> {
    let element = element(parser.at(op.operands[0]).ty()).id();
    let (ty, location) = (op.mark().blame(parser.tensor_type(&[], element))?, op.location(parser));
    let (region, terminator) = (parser.create_region(), parser.op_name("stablehlo.return"));
    let block = parser.ensure_block(region);
    let arguments = [(); 2].map(|()| parser.add_argument(block, ty, location));
    let step = parser.create_op(NewOp::new(applied, location).operands(&arguments).results(&[ty]));
    let result = parser.at(step).result(0).id();
    let end = parser.create_op(NewOp::new(terminator, location).operands(&[result]));
    parser.move_op(step, Position::End(block));
    parser.move_op(end, Position::End(block));
    op.share_location();
    Ok(region)
}

/// Takes `reducer` and a pair for each input. The block has the first of each pair, and then the second of each.
#[inline(never)]
fn parse_arguments(parser: &mut Parser<'_>) -> Parsed<Vec<Argument>> {
    let mut sides = [Vec::new(), Vec::new()];
    parser.expect("reducer")?;
    while parser.eat("(") {
        for (side, after) in sides.iter_mut().zip([",", ")"]) {
            let mut argument = parser.typed_argument()?;
            parser.argument_location(&mut argument)?;
            parser.expect(after)?;
            side.push(argument);
        }
    }
    Ok(sides.concat())
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if print_head(printer, op) {
        printer.region(op.region(0), RegionStyle::new().without_arguments());
    }
}

/// Tells whether the body has to follow.
#[inline(never)]
fn print_head(printer: &mut Printer<'_>, op: OpRef<'_>) -> bool {
    let (count, applied) = (op.results().len(), applied(op));
    printer.separated(0..count, |printer, index| {
        printer.text("(").value(op.operand(index)).text(" init: ").value(op.operand(count + index)).text(")")
    });
    if let Some(step) = applied {
        printer.text(" applies ").text(step.name());
    }
    printer.text(" across dimensions = ").property(op, "dimensions").attr_dict(op, &["dimensions"]);
    print_signature(printer.text(" : "), op);
    let Some(body) = op.body().filter(|_| applied.is_none()) else { return false };
    printer.newline().text(" reducer");
    for index in 0..count {
        let pair = [body.argument(index), body.argument(count + index)];
        printer.text("(").separated(pair, |printer, value| printer.argument(value).argument_location(value)).text(") ");
    }
    printer.text(" ");
    true
}

/// The op in the body, if its name tells all of that.
fn applied(op: OpRef<'_>) -> Option<OpRef<'_>> {
    let body = op.body()?;
    let (step, end) = (body.first_op()?, body.last_op()?);
    let scalar = TypeKind::Tensor { shape: &[], element: element(op.operand(0).ty()).id(), encoding: None };
    let is_implied = step.next() == Some(end)
        && is_applicable(&step.name())
        && step.operands().eq(body.arguments())
        && step.results().eq(end.operands())
        && step.operand_types().chain(step.result_types()).all(|ty| ty.kind() == scalar)
        && [step, end].iter().all(|inner| inner.discardable_attributes().is_empty());
    is_implied.then_some(step)
}

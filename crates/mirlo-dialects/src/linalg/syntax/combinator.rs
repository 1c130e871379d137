//! `map` and `reduce`. The body comes last, as `(%in: f32, %init: f32) { ... }`, unless it is one op that takes the
//! arguments in their usual order. Then only its name comes first, as `{ arith.addf }`.

use mirlo_core::registry::Knowledge;
use mirlo_core::{Attr, BlockPosition, BlockRef, Dictionary, Location, NewOp, OpName, OpRef, Position, Region, Value};
use mirlo_define::Enumeration;
use mirlo_text::syntax::{OpState, Parser, Printer, RegionStyle};
use smallvec::SmallVec;

use super::{parse_without_results, print_without_results};
use crate::arith::FastMath;
use crate::linalg::structured::{Structured, scalar_of};
use crate::shared::Parsed;

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let only = if parser.is_at("{") { Some(parser.bracketed("{", "}", parse_only_op)?) } else { None };
    parse_without_results(parser, op)?;
    let region = match only {
        Some((name, attributes)) => short_body(parser, op, name, attributes)?,
        None => {
            let arguments = parser.collect("(", ")", |parser| {
                let mut argument = parser.typed_argument()?;
                parser.argument_location(&mut argument).map(|()| argument)
            })?;
            parser.region(&arguments)?
        }
    };
    op.regions.push(region);
    Ok(())
}

fn parse_only_op(parser: &mut Parser<'_>) -> Parsed<(OpName, Dictionary)> {
    let name = parser.keyword()?;
    Ok((parser.op_name(name), if parser.is_at("{") { parser.dictionary_literal()? } else { Dictionary::EMPTY }))
}

#[inline(never)]
fn short_body(parser: &mut Parser<'_>, op: &OpState, name: OpName, attributes: Dictionary) -> Parsed<Region> {
    let (region, block, location) = (parser.create_region(), parser.create_block(), op.location(parser));
    parser.move_block(block, BlockPosition::End(region));
    let mut result = None;
    for &operand in &op.operands {
        let ty = *result.insert(scalar_of(parser.at(operand).ty()).id());
        parser.add_argument(block, ty, Location::UNKNOWN);
    }
    let results = [result.ok_or_else(|| op.mark().error("expected 'outs' with an operand"))?];
    let operands = usual_operands(&parser.at(op.name()), parser.at(block));
    let only =
        parser.create_op(NewOp::new(name, location).operands(&operands).results(&results).attributes(attributes));
    let result = parser.at(only).result(0).id();
    let mut builder = parser.builder(Position::End(block));
    builder.insert(only);
    builder.locate_at(location).op("linalg.yield").operands([result]).build();
    Ok(region)
}

/// The op in `map` takes the inputs, and the one in `reduce` takes the output before those.
fn usual_operands(owner: &[u8], body: BlockRef<'_>) -> SmallVec<[Value; 4]> {
    let mut arguments = body.arguments().map(Value::from);
    arguments.next_back().filter(|_| owner == b"linalg.reduce").into_iter().chain(arguments).collect()
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let (Some(structured), Some(body)) = (Structured::of(op), op.body()) else { return };
    if let Some(only) = only_op(op, body) {
        print_only_op(printer, only);
        return print_without_results(printer, structured);
    }
    print_without_results(printer, structured);
    printer.indented(|printer| {
        printer.newline().text("(");
        printer.separated(body.arguments(), |printer, value| printer.argument(value).argument_location(value));
        printer.text(") ").region(op.region(0), RegionStyle::new().without_arguments());
    });
}

/// The op that the short form names, if that form says all there is to say about the body.
#[inline(never)]
fn only_op<'a>(op: OpRef<'a>, body: BlockRef<'a>) -> Option<OpRef<'a>> {
    let (only, end) = (body.first_op()?, body.last_op()?);
    let is_alone = only.next() == Some(end) && end.operands().eq(only.results()) && only.results().len() == 1;
    let operands = usual_operands(&op.name(), body);
    let is_usual = !operands.is_empty() && only.operands().map(Value::from).eq(operands);
    let name = only.name();
    let is_keyword = name.first().is_some_and(u8::is_ascii_alphabetic)
        && name.iter().all(|letter| letter.is_ascii_alphanumeric() || b"_$.".contains(letter));
    let has_more = only.regions().len() > 0 || only.properties().is_some() && name.knowledge() == Knowledge::Unknown;
    (is_alone && is_usual && is_keyword && !has_more).then_some(only)
}

#[inline(never)]
fn print_only_op(printer: &mut Printer<'_>, only: OpRef<'_>) {
    let mut has_hidden = false;
    // The first set of fast-math flags that is empty goes without saying.
    let shows = |_: &[u8], value: Attr| {
        FastMath::of(only.ir().at(value)) != Some(FastMath::NONE) || std::mem::replace(&mut has_hidden, true)
    };
    printer.text(" { ").text(only.name()).attr_dict_where(only, " ", shows).text(" }");
}

//! `affine.for %i = max #map(%j)[%n] to 8 step 2 iter_args(%a = %x) -> (f32) { ... }`

use mirlo_core::{AffineExprKind, AffineMap, Attr, AttrKind, AttrRef, Error, Ir, Type, ValueRef};
use mirlo_text::syntax::{Argument, OpState, Parser, Printer};
use mirlo_verify::{Context, require};

use super::{ForRef, inputs, map_of};
use crate::shared::{Parsed, Verdict, control};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    control::parse_loop(parser, op, parse_head)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    let mut arguments = vec![control::parse_variable(parser, Type::INDEX)?];
    parser.expect("=")?;
    let lower = parse_bound(parser, op, "lowerBoundMap", "max")?;
    parser.expect("to")?;
    let upper = parse_bound(parser, op, "upperBoundMap", "min")?;
    let step = match parser.eat("step") {
        true => parser.attr_of_type(Some(Type::INDEX))?,
        false => op.mark().blame(parser.integer_attr(Type::INDEX, 1))?,
    };
    op.set(parser, "step", step);
    let (carried, types) = (control::parse_carried(parser, op, "iter_args")?, op.results.clone());
    op.set_operand_segments(parser, &[lower, upper, types.len()]);
    carried.resolve(parser, op, &types, &mut arguments).map(|()| arguments)
}

/// Takes a value, an integer, or a map with its operands, and gives the number of operands.
fn parse_bound(parser: &mut Parser<'_>, op: &mut OpState, name: &str, keyword: &str) -> Parsed<usize> {
    let (has_keyword, mark) = (parser.eat(keyword), parser.mark());
    let (map, operands) = if parser.is_at("%") {
        (mark.blame(map_to(parser, AffineExprKind::Symbol(0)))?, vec![parser.operand()?])
    } else {
        let attr = parser.attr_of_type(Some(Type::INDEX))?;
        match (parser.at(attr).as_i64(), parser.at(attr).as_affine_map().map(|map| map.results.len())) {
            (Some(value), _) => (mark.blame(map_to(parser, AffineExprKind::Constant(value)))?, Vec::new()),
            (_, Some(results)) if results <= 1 || has_keyword => (attr, inputs::parse_for(parser, attr)?),
            (_, Some(_)) => return Err(mark.error(format_args!("a map with several results needs '{keyword}' here"))),
            _ => return Err(mark.error("expected a value, an integer or an affine map")),
        }
    };
    op.set(parser, name, map);
    parser.resolve_all(op, &operands, Type::INDEX).map(|()| operands.len())
}

/// The map whose only result is a constant, or its only symbol.
fn map_to(ir: &mut Ir, result: AffineExprKind) -> Result<Attr, Error> {
    let (symbols, results) = (u32::from(result == AffineExprKind::Symbol(0)), [ir.affine_expr(result)?]);
    ir.intern_attr(AttrKind::AffineMap(AffineMap { dimensions: 0, symbols, results: &results }))
}

pub(super) fn print(printer: &mut Printer<'_>, op: ForRef<'_>) {
    print_head(printer, op);
    control::print_body(printer, op.region());
    printer.attr_dict(*op, &["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
}

#[inline(never)]
fn print_head(printer: &mut Printer<'_>, op: ForRef<'_>) {
    let counter = op.body().expect("a loop has a body").argument(0);
    printer.text(" ").value(counter).argument_location(counter);
    print_bound(printer.text(" = "), op.lower_bound_map(), op.lower_bound_operands(), "max ");
    print_bound(printer.text(" to "), op.upper_bound_map(), op.upper_bound_operands(), "min ");
    if op.step() != 1 {
        printer.text(" step ").integer(op.step());
    }
    control::print_carried(printer, *op, "iter_args", op.inits());
}

fn print_bound<'a>(
    printer: &mut Printer<'_>,
    attr: AttrRef<'_>,
    values: impl Iterator<Item = ValueRef<'a>>,
    keyword: &str,
) {
    let map = map_of(attr);
    let only = if let [only] = *map.results { Some(attr.ir().at(only).kind()) } else { None };
    match (map.dimensions, map.symbols, only) {
        (0, 0, Some(AffineExprKind::Constant(value))) => _ = printer.integer(value),
        (0, 1, Some(AffineExprKind::Symbol(_))) => _ = printer.values(values),
        _ => inputs::print_for(printer.text(if only.is_some() { "" } else { keyword }).attr(attr), attr, values),
    }
}

pub(super) fn verify(op: ForRef<'_>, context: &mut Context<'_>) -> Verdict {
    control::check_variables(*op, 1)?;
    control::check_carried(*op, op.inits(), 1)?;
    let (lower, upper) = (op.lower_bound_operands().len(), op.upper_bound_operands().len());
    for (map, operands) in [(op.lower_bound_map(), 0..lower), (op.upper_bound_map(), lower..lower + upper)] {
        inputs::check(*op, map, operands, context)?;
        require!(op, !map_of(map).results.is_empty(), "needs the map of each bound to have a result");
    }
    Ok(())
}

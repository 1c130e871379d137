//! A map that is written with its operands in place: `[%i + 1, symbol(%n)]`.

use mirlo_core::{AffineMap, Attr, Value, ValueRef};
use mirlo_text::syntax::{Fields, Operand, Parser, Printer, Targets};
use smallvec::SmallVec;

use super::{inputs, map_of};
use crate::shared::Parsed;

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    parse_into(parser, targets.operands(1)).map(|map| *targets.property(0) = Some(map))
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    if let Some(map) = fields.property(0) {
        // They are the last operands of every op that has this in its format.
        let operands = fields.op().operands();
        print_for(printer, map_of(map), operands.clone().skip(operands.len() - inputs::count(map)));
    }
}

/// Gives the map, and appends its dimensions and then its symbols to `operands`.
pub(super) fn parse_into(parser: &mut Parser<'_>, operands: &mut Vec<Operand>) -> Parsed<Attr> {
    let (map, inputs) = parser.affine_map_of_values("[", "]")?;
    operands.extend(inputs.dimensions.into_iter().chain(inputs.symbols));
    Ok(map)
}

pub(super) fn print_for<'a>(printer: &mut Printer<'_>, map: AffineMap<'_>, values: impl Iterator<Item = ValueRef<'a>>) {
    let values: SmallVec<[Value; 8]> = values.map(Value::from).collect();
    let (dimensions, symbols) = values.split_at(map.dimensions as usize);
    printer.text("[");
    printer.separated(map.results, |printer, &expr| printer.affine_expr_of_values(expr, dimensions, symbols)).text("]");
}

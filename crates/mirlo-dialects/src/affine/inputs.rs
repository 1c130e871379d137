//! The operands of a map or a set, as they follow it: `(%dimensions)[%symbols]`.

use std::ops::Range;

use mirlo_core::{Attr, AttrKind, AttrRef, OpRef, ValueRef};
use mirlo_text::syntax::{Fields, Operand, Parser, Printer, Targets};
use mirlo_verify::{Context, require};

use super::roles::{Role, Roles};
use crate::shared::{Parsed, Verdict, counted};

/// How many dimensions and symbols a map or a set takes.
fn counts(attr: AttrRef<'_>) -> Option<(usize, usize)> {
    match attr.kind() {
        AttrKind::AffineMap(map) => Some((map.dimensions as usize, map.symbols as usize)),
        AttrKind::IntegerSet(set) => Some((set.dimensions as usize, set.symbols as usize)),
        _ => None,
    }
}

/// How many operands a map or a set takes.
pub(super) fn count(attr: AttrRef<'_>) -> usize {
    counts(attr).map_or(0, |(dimensions, symbols)| dimensions + symbols)
}

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    *targets.operands(1) = parse_for(parser, targets.property(0).unwrap_or(Attr::UNIT))?;
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    if let Some(map) = fields.property(0) {
        print_for(printer, map, fields.op().operands());
    }
}

/// The same, but for where the dimensions end, which is left to the map.
pub(super) mod loose {
    pub(in crate::affine) use super::print;
    use super::{Parsed, Parser, Targets, parse_lists};

    pub(in crate::affine) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        parse_lists(parser).map(|(operands, _)| *targets.operands(1) = operands)
    }
}

/// Takes as many dimensions and symbols as the map or set `attr` has.
pub(super) fn parse_for(parser: &mut Parser<'_>, attr: Attr) -> Parsed<Vec<Operand>> {
    let mark = parser.mark();
    let wanted = counts(parser.at(attr)).ok_or_else(|| mark.error("expected an affine map or set before this"))?;
    let (operands, dimensions) = parse_lists(parser)?;
    let symbols = operands.len() - dimensions;
    if (dimensions, symbols) != wanted {
        let (takes, and) = (counted(wanted.0, "dimension"), counted(wanted.1, "symbol"));
        return Err(mark.error(format_args!("expected {takes} and {and}, found {dimensions} and {symbols}")));
    }
    Ok(operands)
}

/// Gives all operands, and how many are dimensions.
fn parse_lists(parser: &mut Parser<'_>) -> Parsed<(Vec<Operand>, usize)> {
    let mut operands = parser.collect("(", ")", Parser::operand)?;
    let dimensions = operands.len();
    if parser.is_at("[") {
        parser.list("[", "]", |parser| parser.operand().map(|symbol| operands.push(symbol)))?;
    }
    Ok((operands, dimensions))
}

pub(super) fn print_for<'a>(
    printer: &mut Printer<'_>,
    attr: AttrRef<'_>,
    mut values: impl Iterator<Item = ValueRef<'a>>,
) {
    let (dimensions, symbols) = counts(attr).unwrap_or_default();
    printer.text("(").values(values.by_ref().take(dimensions)).text(")");
    if symbols > 0 {
        printer.text("[").values(values).text("]");
    }
}

/// Checks that there is an operand for each input of the map or set `attr`.
pub(super) fn check_count(op: OpRef<'_>, attr: AttrRef<'_>, found: usize) -> Verdict {
    let wanted = count(attr);
    require!(op, found == wanted, "needs {} for {attr}, but has {found}", counted(wanted, "operand"));
    Ok(())
}

/// Checks that these `operands` of `op` can be the dimensions and then the symbols of the map or set `attr`.
pub(super) fn check(op: OpRef<'_>, attr: AttrRef<'_>, operands: Range<usize>, context: &mut Context<'_>) -> Verdict {
    check_count(op, attr, operands.len())?;
    let (roles, first_symbol) = (context.cache::<Roles>(), operands.start + counts(attr).unwrap_or_default().0);
    roles.check(op, operands.start..first_symbol, Role::Dimension)?;
    roles.check(op, first_symbol..operands.end, Role::Symbol)
}

//! The custom syntax of StableHLO that no format can say.

pub(crate) mod bounds;
pub(crate) mod constant;
pub(crate) mod convolution;
pub(crate) mod float_format;
pub(crate) mod leading_operands;
pub(crate) mod products;
pub(crate) mod ranges;
pub(crate) mod reduce;
pub(crate) mod types;
pub(crate) mod while_loop;
pub(crate) mod window;

use mirlo_core::OpRef;
use mirlo_text::ParseError;
use mirlo_text::syntax::{OpState, Operand, Parser, Printer};

pub(crate) type Parsed<T = ()> = Result<T, ParseError>;

/// In custom syntax, the property would read as the attribute of the same name.
pub(crate) fn has_no_tilings(op: OpRef<'_>) -> bool {
    op.property("result_tilings").is_none()
}

/// Takes `[1, 2]`.
fn parse_integers(parser: &mut Parser<'_>) -> Parsed<Vec<i64>> {
    parser.collect("[", "]", Parser::integer)
}

fn print_integers<'p, 'i>(printer: &'p mut Printer<'i>, values: &[i64]) -> &'p mut Printer<'i> {
    printer.text("[").separated(values, |printer, &value| printer.integer(value)).text("]")
}

/// Takes `: (types) -> types`, and gives the op its operands and results.
pub(crate) fn parse_signature(parser: &mut Parser<'_>, op: &mut OpState, operands: &[Operand]) -> Parsed {
    parser.expect(":")?;
    let (mark, mut types) = (parser.mark(), Vec::new());
    parser.signature(&mut types, &mut op.results)?;
    parser.resolve_each(op, operands, &types, mark)
}

pub(crate) fn print_signature<'p, 'i>(printer: &'p mut Printer<'i>, op: OpRef<'_>) -> &'p mut Printer<'i> {
    printer.signature(op.operand_types(), op.result_types())
}

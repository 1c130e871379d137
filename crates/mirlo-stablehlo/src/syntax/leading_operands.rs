//! `%a, %b,`: operands that are each followed by a comma.

use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::Parsed;

pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    // Where there are none, jaxlib prints a comma all the same, and then cannot read it.
    if parser.eat(",") {
        return Ok(());
    }
    while parser.is_at("%") {
        targets.operands(0).push(parser.operand()?);
        parser.expect(",")?;
    }
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let operands = fields.operands(0);
    printer.values(operands.iter().copied()).text(if operands.is_empty() { "" } else { "," });
}

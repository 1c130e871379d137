//! `e5m10`: the bits of an exponent and of a mantissa.

use mirlo_core::Type;
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::Parsed;

pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let (mark, word) = (parser.mark(), parser.keyword()?);
    let widths = || {
        let (exponent, mantissa) = word.strip_prefix('e')?.split_once('m')?;
        Some([exponent.parse::<i32>().ok()?, mantissa.parse().ok()?])
    };
    let widths =
        widths().ok_or_else(|| mark.error(format_args!("expected a format such as 'e5m10', found '{word}'")))?;
    for (position, width) in widths.into_iter().enumerate() {
        *targets.property(position) = Some(mark.blame(parser.integer_attr(Type::I32, width))?);
    }
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let [exponent, mantissa] = [0, 1].map(|position| fields.property(position)?.as_i64());
    printer.text("e").integer(exponent.unwrap_or(0)).text("m").integer(mantissa.unwrap_or(0));
}

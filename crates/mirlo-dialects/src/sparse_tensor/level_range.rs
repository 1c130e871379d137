//! A range of levels: `1 to 3`, or `1` for `1 to 2`.

use mirlo_core::{AttrRef, Type};
use mirlo_define::Parameters;
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::Checked;
use crate::shared::Parsed;

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let (mark, low) = (parser.mark(), parser.integer::<i64>()?);
    let high = if parser.eat("to") { parser.integer()? } else { low.saturating_add(1) };
    for (position, level) in [low, high].into_iter().enumerate() {
        *targets.property(position) = Some(mark.blame(parser.integer_attr(Type::INDEX, level))?);
    }
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let [low, high] = [0, 1].map(|position| bound(fields.property(position)));
    printer.integer(low);
    if high - low != 1 {
        printer.text(" to ").integer(high);
    }
}

/// The rule of an iterator and of its space.
pub(super) fn verify(ty: Parameters<'_>) -> Checked {
    let [low, high] = [1, 2].map(|position| bound(ty.get(position)));
    ensure!(low < high, "needs at least one level, but has {low} to {high}");
    Ok(())
}

fn bound(level: Option<AttrRef<'_>>) -> i64 {
    level.and_then(AttrRef::as_i64).unwrap_or_default()
}

//! `[0:4, 1:9:2]`: the start, the limit and the stride of a slice in each dimension.

use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::Parsed;
use crate::rules::{Integers, integers};

pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let mut lists: [Integers; 3] = Default::default();
    parser.list("[", "]", |parser| {
        lists[0].push(parser.integer()?);
        parser.expect(":")?;
        lists[1].push(parser.integer()?);
        lists[2].push(if parser.eat(":") { parser.integer()? } else { 1 });
        Ok(())
    })?;
    for (position, list) in lists.iter().enumerate() {
        *targets.property(position) = Some(parser.dense_array_attr(list));
    }
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let [starts, limits, strides] =
        [0, 1, 2].map(|position| fields.property(position).map(integers).unwrap_or_default());
    printer.text("[").separated(starts.into_iter().zip(limits).zip(strides), |printer, ((start, limit), stride)| {
        printer.integer(start).text(":").integer(limit);
        if stride == 1 { printer } else { printer.text(":").integer(stride) }
    });
    printer.text("]");
}

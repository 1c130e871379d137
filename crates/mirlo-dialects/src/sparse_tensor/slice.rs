//! The slice of a dimension: `(offset, size, stride)`, with `?` for what is dynamic.

use mirlo_core::{DYNAMIC, Type};
use mirlo_text::syntax::{ItemState, Parser, Printer};

use super::{Checked, SliceAttr};
use crate::shared::Parsed;

pub(super) fn parse(parser: &mut Parser<'_>, item: &mut ItemState) -> Parsed {
    for (before, parameter) in ["(", ",", ","].into_iter().zip(&mut item.parameters) {
        parser.expect(before)?;
        let (mark, value) = (parser.mark(), parser.integer_or_dynamic()?);
        *parameter = Some(mark.blame(parser.integer_attr(Type::I64, value))?);
    }
    parser.expect(")")
}

pub(super) fn print(printer: &mut Printer<'_>, slice: SliceAttr<'_>) {
    printer.text("(").separated([slice.offset(), slice.size(), slice.stride()], Printer::integer_or_dynamic).text(")");
}

pub(super) fn verify(slice: SliceAttr<'_>) -> Checked {
    let numbers = [("offset", slice.offset(), 0), ("size", slice.size(), 1), ("stride", slice.stride(), 1)];
    for (name, value, least) in numbers {
        ensure!(value >= least || value == DYNAMIC, "needs its {name} to be at least {least}, but it is {value}");
    }
    Ok(())
}

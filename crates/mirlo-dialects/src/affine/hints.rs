//! What `affine.prefetch` tells the cache: `read, locality<3>, data`.

use mirlo_core::{Attr, Type};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::PrefetchRef;
use crate::shared::Parsed;

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    *targets.property(0) = Some(either(parser, "write", "read")?);
    parser.expect(",")?;
    parser.expect("locality")?;
    *targets.property(1) = Some(parser.bracketed("<", ">", |parser| parser.attr_of_type(Some(Type::I32)))?);
    parser.expect(",")?;
    *targets.property(2) = Some(either(parser, "data", "instr")?);
    Ok(())
}

fn either(parser: &mut Parser<'_>, yes: &str, no: &str) -> Parsed<Attr> {
    let found = [(yes, Attr::TRUE), (no, Attr::FALSE)].into_iter().find(|(word, _)| parser.eat(word));
    found.map(|(_, value)| value).ok_or_else(|| parser.expected(format_args!("'{yes}' or '{no}'")))
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let Some(op) = PrefetchRef::of(fields.op()) else { return };
    printer.text(if op.is_write() { "write" } else { "read" }).text(", locality<").integer(op.locality_hint());
    printer.text(">, ").text(if op.is_data_cache() { "data" } else { "instr" });
}

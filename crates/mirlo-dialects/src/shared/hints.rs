//! What a prefetch tells the cache: `read, locality<3>, data`.

use mirlo_core::{Attr, Type};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::Parsed;

/// The words for false and true.
const ACCESS: [&str; 2] = ["read", "write"];
const CACHE: [&str; 2] = ["instr", "data"];

pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    *targets.property(0) = Some(choice(parser, ACCESS)?);
    parser.expect(",")?;
    parser.expect("locality")?;
    *targets.property(1) = Some(parser.bracketed("<", ">", |parser| parser.attr_of_type(Some(Type::I32)))?);
    parser.expect(",")?;
    *targets.property(2) = Some(choice(parser, CACHE)?);
    Ok(())
}

fn choice(parser: &mut Parser<'_>, [no, yes]: [&str; 2]) -> Parsed<Attr> {
    let is_set = parser.eat(yes);
    if is_set || parser.eat(no) { Ok(is_set.into()) } else { Err(parser.expected(format_args!("'{no}' or '{yes}'"))) }
}

pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let flag = |position| usize::from(fields.property(position).is_some_and(|flag| flag == Attr::TRUE));
    let locality = fields.property(1).and_then(|locality| locality.as_i64()).unwrap_or_default();
    printer.text(ACCESS[flag(0)]).text(", locality<").integer(locality).text(">, ").text(CACHE[flag(2)]);
}

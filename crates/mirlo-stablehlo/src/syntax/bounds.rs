//! `#stablehlo.bounds<4, ?>`, which is also read as `#stablehlo.type_extensions<bounds = [4, ?]>`.

use mirlo_core::registry::Dialect;
use mirlo_core::{Attr, AttrRef, Type, TypeRef};
use mirlo_text::syntax::{DialectHook, DialectSyntax, ItemState, Parser, Printer};

use super::Parsed;
use crate::stablehlo::{BoundsAttr, bounds_attr, schema};

pub(crate) fn parse(parser: &mut Parser<'_>, attr: &mut ItemState) -> Parsed {
    let bounds = parser.collect("<", ">", Parser::integer_or_dynamic)?;
    attr.parameters[0] = Some(parser.dense_array_attr(&bounds));
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, attr: BoundsAttr<'_>) {
    printer.text("<").separated(attr.bounds(), Printer::integer_or_dynamic).text(">");
}

pub(crate) fn accept_long_form(dialect: &mut Dialect) {
    dialect.extensions_mut().insert(DialectHook::new(WithLongForm));
}

/// The declared syntax, and a second name for bounds.
struct WithLongForm;

impl DialectSyntax for WithLongForm {
    fn parse_attr(&self, parser: &mut Parser<'_>, ty: Option<Type>) -> Parsed<Option<Attr>> {
        let mark = parser.mark();
        if !parser.eat("type_extensions") {
            return schema().parse_attr(parser, ty);
        }
        let bounds = parser.bracketed("<", ">", |parser| {
            parser.expect("bounds")?;
            parser.expect("=")?;
            parser.collect("[", "]", Parser::integer_or_dynamic)
        })?;
        mark.blame(bounds_attr(parser, &bounds)).map(Some)
    }

    fn parse_type(&self, parser: &mut Parser<'_>) -> Parsed<Option<Type>> {
        schema().parse_type(parser)
    }

    fn print_attr(&self, printer: &mut Printer<'_>, attr: AttrRef<'_>) {
        schema().print_attr(printer, attr);
    }

    fn print_type(&self, printer: &mut Printer<'_>, ty: TypeRef<'_>) {
        schema().print_type(printer, ty);
    }
}

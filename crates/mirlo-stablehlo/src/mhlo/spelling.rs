//! The parts of the syntax of attributes that no format can say.

/// `[4, ?]`
pub(super) mod bounds {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::rules::integers;
    use crate::syntax::Parsed;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let bounds = parser.collect("[", "]", Parser::integer_or_dynamic)?;
        *targets.property(0) = Some(parser.dense_array_attr(&bounds));
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let bounds = fields.property(0).into_iter().flat_map(integers);
        printer.text("[").separated(bounds, Printer::integer_or_dynamic).text("]");
    }
}

/// `[1, 0, 2]`: the position of a result, and then a way through its tuples.
pub(super) mod path {
    use mirlo_core::Type;
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::rules::integers;
    use crate::syntax::Parsed;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let (mark, path) = (parser.mark(), parser.collect("[", "]", Parser::integer::<i64>)?);
        let (&result, inner) = path.split_first().ok_or_else(|| mark.error("expected the position of a result"))?;
        *targets.property(0) = Some(mark.blame(parser.integer_attr(Type::I64, result))?);
        *targets.property(1) = Some(parser.dense_array_attr(inner));
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let path = (0..2).filter_map(|position| fields.property(position)).flat_map(integers);
        printer.text("[").separated(path, Printer::integer).text("]");
    }
}

/// `<parameter = 0, indices = [1], offset = 8>`
///
/// jaxlib prints an absent offset as `None`, but reads it only as nothing at all. Both are read here,
/// and nothing is printed.
pub(super) mod prefetch {
    use mirlo_core::Type;
    use mirlo_define::Parameters;
    use mirlo_text::syntax::{ItemState, Parser, Printer};

    use crate::rules::integers;
    use crate::syntax::Parsed;

    const NAMES: [&str; 3] = ["parameter", "indices", "offset"];

    pub(in super::super) fn parse(parser: &mut Parser<'_>, attr: &mut ItemState) -> Parsed {
        parser.list("<", ">", |parser| {
            let index = (0..NAMES.len()).find(|&index| attr.parameters[index].is_none() && parser.eat(NAMES[index]));
            let index = index.ok_or_else(|| parser.expected("the name of a parameter that is not given yet"))?;
            parser.expect("=")?;
            attr.parameters[index] = match NAMES[index] {
                "indices" => Some(parser.bracketed_dense_array(Type::I64)?),
                "offset" if parser.eat("None") || !parser.is_at_number() => None,
                _ => Some(parser.attr_of_type(Some(Type::I64))?),
            };
            Ok(())
        })
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, attr: Parameters<'_>) {
        printer.text("<").separated(NAMES.into_iter().enumerate(), |printer, (index, name)| {
            let [open, close] = if name == "indices" { ["[", "]"] } else { ["", ""] };
            let numbers = attr.get(index).into_iter().flat_map(integers);
            printer.text(name).text(" = ").text(open).separated(numbers, Printer::integer).text(close)
        });
        printer.text(">");
    }
}

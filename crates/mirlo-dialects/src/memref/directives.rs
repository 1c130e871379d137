//! Small pieces of syntax.

/// `read, locality<3>, data`
pub(super) mod hints {
    use mirlo_core::{Attr, Type};
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::shared::Parsed;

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
        if is_set || parser.eat(no) {
            Ok(is_set.into())
        } else {
            Err(parser.expected(format_args!("'{no}' or '{yes}'")))
        }
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let flag = |position| usize::from(fields.property(position).is_some_and(|flag| flag == Attr::TRUE));
        let locality = fields.property(1).and_then(|locality| locality.as_i64()).unwrap_or_default();
        printer.text(ACCESS[flag(0)]).text(", locality<").integer(locality).text(">, ").text(CACHE[flag(2)]);
    }
}

/// `(i, j) -> (j, i)`, without `affine_map` and never an alias.
pub(super) mod bare_map {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::shared::Parsed;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        *targets.property(0) = Some(parser.affine_map()?);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        if let Some(map) = fields.property(0).and_then(|map| map.as_affine_map()) {
            printer.affine_map(map);
        }
    }
}

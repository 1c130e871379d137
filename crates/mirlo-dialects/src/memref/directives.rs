//! Small pieces of syntax.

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

//! The custom syntax of the builtin ops.

use mirlo_core::{BlockPosition, OpRef};

use crate::ParseError;
use crate::syntax::{OpState, OpSyntax, Parser, Printer, RegionStyle};

pub(crate) fn syntax(name: &[u8]) -> Option<&'static dyn OpSyntax> {
    match name {
        b"builtin.module" => Some(&Module),
        b"builtin.unrealized_conversion_cast" => Some(&Cast),
        _ => None,
    }
}

/// `module @name attributes {...} { ... }`
struct Module;

impl OpSyntax for Module {
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result<(), ParseError> {
        if parser.is_at("@") {
            let name = parser.symbol_name()?;
            op.set(parser, "sym_name", name);
        }
        parser.keyword_attr_dict(op)?;
        let body = parser.region(&[])?;
        if parser.at(body).is_empty() {
            let block = parser.create_block();
            parser.move_block(block, BlockPosition::End(body));
        }
        op.regions.push(body);
        Ok(())
    }

    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
        if let Some(name) = op.symbol_name() {
            printer.text(" ").symbol_name(name);
        }
        printer.keyword_attr_dict(op, &["sym_name"]).text(" ").region(op.region(0), RegionStyle::new());
    }

    fn default_dialect(&self) -> &str {
        "builtin"
    }
}

/// `unrealized_conversion_cast %a, %b : i1, i2 to i3 {...}`
struct Cast;

impl OpSyntax for Cast {
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result<(), ParseError> {
        let (mark, operands) = (parser.mark(), parser.operands()?);
        if !operands.is_empty() {
            parser.expect(":")?;
            let types = parser.types()?;
            parser.resolve_each(op, &operands, &types, mark)?;
        }
        parser.expect("to")?;
        op.results = parser.types()?;
        parser.attr_dict(op)
    }

    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
        if op.operands().len() > 0 {
            printer.text(" ").values(op.operands()).text(" : ").types(op.operand_types());
        }
        printer.text(" to ").types(op.result_types()).attr_dict(op, &[]);
    }
}

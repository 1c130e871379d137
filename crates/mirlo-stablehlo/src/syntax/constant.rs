//! `stablehlo.constant dense<1> : tensor<i8>`, or where the result has another type than the value,
//! `stablehlo.constant() <{value = ...}> : () -> tensor<...>`.

use mirlo_core::{OpRef, TypeKind};
use mirlo_text::syntax::{Namer, OpState, Parser, Printer};

use super::{Parsed, parse_signature, print_signature};
use crate::rules::element;

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    if parser.eat("(") {
        parser.expect(")")?;
        if parser.is_at("<") {
            let properties = parser.bracketed("<", ">", Parser::dictionary_literal)?;
            op.properties.extend(parser.at(properties).entries());
        }
        parser.attr_dict(op)?;
        return parse_signature(parser, op, &[]);
    }
    parser.attr_dict(op)?;
    let (mark, value) = (parser.mark(), parser.attr()?);
    let ty = parser.at(value).ty().ok_or_else(|| mark.error("expected elements, such as 'dense<1> : tensor<i8>'"))?;
    op.results.push(ty.id());
    op.set(parser, "value", value);
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let Some((value, properties)) = op.property("value").zip(op.properties()) else { return };
    if value.ty() == Some(op.result(0).ty()) {
        printer.attr_dict(op, &["value"]).text(" ").attr(value);
    } else {
        print_signature(printer.text("() <").attr(properties).text(">").attr_dict(op, &["value"]).text(" : "), op);
    }
}

pub(crate) fn name(namer: &mut Namer<'_>, op: OpRef<'_>) {
    let is_integer = matches!(element(op.result(0).ty()).kind(), TypeKind::Integer { .. });
    namer.name(op.result(0), if is_integer { "c" } else { "cst" });
}

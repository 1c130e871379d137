//! The syntax of structured ops, which all have `ins(%a, %b : A, B) outs(%c : C)` in the middle.

pub(super) mod combinator;
pub(super) mod generic;
pub(super) mod named;
pub(super) mod rearrangement;

use mirlo_core::{Type, TypeKind, ValueRef};
use mirlo_text::syntax::{OpState, Operand, Parser, Printer};
use smallvec::SmallVec;

use super::Structured;
use crate::shared::Parsed;

/// Takes `<{properties}> {attributes}`, either of which may be absent.
fn parse_attributes(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    if parser.is_at("<") {
        let (mark, properties) = (parser.mark(), parser.bracketed("<", ">", Parser::attr)?);
        let properties = parser.at(properties).as_dictionary().ok_or_else(|| mark.error("expected a dictionary"))?;
        op.properties.extend(properties.entries());
    }
    parser.attr_dict(op)
}

/// Takes `ins(...) outs(...)`, either of which may be absent, and gives the number of operands in each.
fn parse_operands(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<[usize; 2]> {
    let mut group = |keyword: &str| -> Parsed<usize> {
        if !parser.eat(keyword) {
            return Ok(0);
        }
        parser.expect("(")?;
        let (mark, mut operands, mut types) =
            (parser.mark(), SmallVec::<[Operand; 4]>::new(), SmallVec::<[Type; 4]>::new());
        parser.operands_into(&mut operands)?;
        parser.bracketed(":", ")", |parser| parser.separated(|parser| parser.ty().map(|ty| types.push(ty))))?;
        parser.resolve_each(op, &operands, &types, mark).map(|()| operands.len())
    };
    Ok([group("ins")?, group("outs")?])
}

fn print_operands(printer: &mut Printer<'_>, op: Structured<'_>) {
    print_group(printer, " ins(", op.inputs());
    print_group(printer, " outs(", op.outputs());
}

fn print_group<'a>(printer: &mut Printer<'_>, open: &str, values: impl ExactSizeIterator<Item = ValueRef<'a>> + Clone) {
    if values.len() > 0 {
        printer.text(open).values(values.clone()).text(" : ").types(values.map(ValueRef::ty)).text(")");
    }
}

/// Takes `ins(...) outs(...) dimensions = [0] {attributes}`, where the tensors among the outputs imply the results.
#[inline(never)]
fn parse_without_results(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    parse_attributes(parser, op)?;
    let [inputs, _] = parse_operands(parser, op)?;
    let outputs = op.operands[inputs..].iter().map(|&output| parser.at(output).ty());
    op.results.extend(outputs.filter(|ty| matches!(ty.kind(), TypeKind::Tensor { .. })).map(Type::from));
    if let Some(list) = list_name(&parser.at(op.name())) {
        if !parser.eat(list) {
            return Err(parser.mark().error(format_args!("expected '{list}'")));
        }
        parser.expect("=")?;
        let dimensions = parser.bracketed_dense_array(Type::I64)?;
        op.set(parser, list, dimensions);
    }
    parser.attr_dict(op)
}

#[inline(never)]
fn print_without_results(printer: &mut Printer<'_>, structured: Structured<'_>) {
    let (op, list) = (structured.op, list_name(&structured.op.name()));
    print_operands(printer, structured);
    if let Some(list) = list {
        printer.text(" ").text(list).text(" = ").property(op, list).text(" ");
    }
    printer.attr_dict(op, list.as_slice());
}

/// The property that follows the operands.
fn list_name(op: &[u8]) -> Option<&'static str> {
    match op {
        b"linalg.map" => None,
        b"linalg.transpose" => Some("permutation"),
        _ => Some("dimensions"),
    }
}

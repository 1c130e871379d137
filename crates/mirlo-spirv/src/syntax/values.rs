//! The syntax of constants and of composites, and the names of the values that bring something global into a function.

use mirlo_core::{AttrRef, Dictionary, NewOp, OpRef, Position, Type, TypeKind, TypeRef, Value};
use mirlo_text::syntax::{Namer, OpState, Operand, Parser, Printer};

use super::Parsed;
use crate::dialect::{composites, items};

/// Whether a colon after it can only start the type of the op.
pub(super) fn is_constant(value: AttrRef<'_>) -> bool {
    value.ty().is_some() || value.as_array().is_some()
}

/// Takes the op's `value`, and then its type if that is not the value's own.
pub(super) fn parse_value(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Type> {
    let value = parser.attr()?;
    op.set(parser, "value", value);
    match parser.at(value).ty().map(Type::from) {
        Some(own) if !parser.is_at(":") => Ok(own),
        _ => parser.expect(":").and_then(|()| parser.ty()),
    }
}

pub(super) fn print_value(printer: &mut Printer<'_>, op: OpRef<'_>, ty: Option<TypeRef<'_>>) {
    let Some(value) = op.property("value") else { return };
    printer.text(" ").attr(value);
    if value.ty() != ty {
        printer.text(" : ").types(ty);
    }
}

/// `1 : i32`, `[1 : i32] : !spirv.array<1 x i32>`
pub(crate) mod constant {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_value(parser, op).map(|ty| op.results.push(ty))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        print_value(printer, op, op.result_types().next());
    }
}

/// `%true`, `%cst4_i32`, `%cst_f32`, `%cst_vec_2xf32` or `%cst`
pub(crate) fn name_constant(namer: &mut Namer<'_>, op: OpRef<'_>) {
    let (Some(value), Some(result)) = (op.property("value"), op.results().next()) else { return };
    let (ty, number) = (result.ty(), value.as_integer().and_then(|number| number.to_i128()));
    let name = match (value.as_bool(), ty.kind()) {
        (Some(truth), _) => truth.to_string(),
        (_, TypeKind::Integer { .. } | TypeKind::Float(_)) => {
            format!("cst{}_{ty}", number.map(|n| n.to_string()).unwrap_or_default())
        }
        (_, TypeKind::Vector { shape: [count], element, .. }) => format!("cst_vec_{count}x{}", op.ir().at(element)),
        _ => "cst".to_owned(),
    };
    namer.name(result, name);
}

/// `%variable_addr`
pub(crate) fn name_address(namer: &mut Namer<'_>, op: OpRef<'_>) {
    if let Some((variable, result)) = op.property("variable").and_then(AttrRef::as_flat_symbol).zip(op.results().next())
    {
        namer.name(result, [variable.as_bytes(), b"_addr"].concat());
    }
}

/// Takes `%composite[0 : i32] :`.
fn parse_indexed(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<(Operand, mirlo_core::Attr)> {
    let composite = parser.operand()?;
    let indices = if parser.is_at("[") { parser.attr()? } else { return Err(parser.expected("'['")) };
    op.set(parser, "indices", indices);
    parser.expect(":").map(|()| (composite, indices))
}

fn print_indexed<'p, 'i>(printer: &'p mut Printer<'i>, op: OpRef<'_>) -> &'p mut Printer<'i> {
    printer.text(" ").values(op.operands());
    op.property("indices").into_iter().fold(printer, |printer, indices| printer.attr(indices)).text(" : ")
}

/// `%composite[0 : i32] : vector<2xf32>`
pub(crate) mod extract {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let ((composite, indices), ty) = (parse_indexed(parser, op)?, parser.ty()?);
        let mut indices = parser.at(indices).as_array().into_iter().flatten();
        let part = indices.try_fold(parser.at(ty), |ty, index| composites::member(ty, items::as_word(index)? as usize));
        let missing = || composite.mark().error(format_args!("{} has no part at these indices", parser.at(ty)));
        op.results.push(part.ok_or_else(missing)?.id());
        drop(indices);
        parser.resolve_all(op, &[composite], ty)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        print_indexed(printer, op).types(op.operand_types());
    }
}

/// `%object, %composite[0 : i32] : f32 into vector<2xf32>`
pub(crate) mod insert {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (object, (), (composite, _)) = (parser.operand()?, parser.expect(",")?, parse_indexed(parser, op)?);
        let (part, (), whole) = (parser.ty()?, parser.expect("into")?, parser.ty()?);
        op.results.push(whole);
        parser.resolve_each(op, &[object, composite], &[part, whole], object.mark())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        print_indexed(printer, op).ty(op.operand(0).ty()).text(" into ").ty(op.operand(1).ty());
    }
}

/// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`
pub(crate) mod wrapper {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parser.expect("wraps")?;
        let (mark, name, operands) = (parser.mark(), parser.string()?, parser.bracketed("(", ")", Parser::operands)?);
        let properties = parser.is_at("<").then(|| parser.bracketed("<", ">", Parser::attr)).transpose()?;
        let attributes = if parser.is_at("{") { parser.dictionary_literal()? } else { Dictionary::EMPTY };
        let mut types = Vec::new();
        parser.expect(":")?;
        parser.signature(&mut types, &mut op.results)?;
        parser.resolve_each(op, &operands, &types, mark)?;

        let (name, location, operands) = (parser.op_name(name), op.location(parser), std::mem::take(&mut op.operands));
        let inner = NewOp::new(name, location).operands(&operands).results(&op.results);
        let (inner, region) =
            (parser.create_op(inner.properties(properties).attributes(attributes)), parser.create_region());
        let (block, results) =
            (parser.ensure_block(region), parser.at(inner).results().map(Value::from).collect::<Vec<_>>());
        let mut builder = parser.builder(Position::End(block));
        builder.locate_at(location).insert(inner);
        builder.op("spirv.mlir.yield").operands(results).build();
        op.regions.push(region);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        let Some(inner) = op.region(0).ops().next() else { return };
        printer.text(" wraps ").string(inner.name()).text("(").values(inner.operands()).text(")");
        if let Some(properties) = inner.properties() {
            printer.text(" <").attr(properties).text(">");
        }
        if let Some(all) = inner.discardable_attributes().id().unless_empty() {
            printer.text(" ").attr(all);
        }
        printer.text(" : ").signature(inner.operand_types(), inner.result_types());
    }
}

//! Globals, and their type and initial value: `memref<2xf32> = dense<1.0>`, or `= uninitialized`.

use mirlo_core::{Attr, TypeKind};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};
use mirlo_verify::{Context, Error, require};

use super::{GetGlobalRef, GlobalRef};
use crate::shared::shapes::shape;
use crate::shared::{Parsed, Verdict, element_or_self};

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let (mark, ty) = (parser.mark(), parser.ty()?);
    *targets.property(0) = Some(mark.blame(parser.type_attr(ty))?);
    if !parser.eat("=") {
        return Ok(());
    }
    if parser.eat("uninitialized") {
        *targets.property(1) = Some(Attr::UNIT);
        return Ok(());
    }
    let (sizes, element) = (shape(parser.at(ty)).to_vec(), element_or_self(parser.at(ty)).id());
    let tensor = mark.blame(parser.tensor_type(&sizes, element))?;
    let (mark, value) = (parser.mark(), parser.attr_of_type(Some(tensor))?);
    *targets.property(1) = Some(value);
    if value == Attr::UNIT { Err(mark.error("expected elements or 'uninitialized'")) } else { Ok(()) }
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    printer.types(fields.property(0).and_then(|ty| ty.as_type()));
    match fields.property(1) {
        Some(value) if value == Attr::UNIT => printer.text(" = uninitialized"),
        Some(value) => printer.text(" = ").attr_without_type(value),
        None => printer,
    };
}

pub(super) fn verify(op: GlobalRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (ty, Some(found)) = (op.r#type(), op.initial_value().and_then(|value| value.ty())) else { return Ok(()) };
    let wanted = TypeKind::Tensor { shape: shape(ty), element: element_or_self(ty).id(), encoding: None };
    require!(op, found.kind() == wanted, "needs a plain tensor with the shape and elements of {ty}, but has {found}");
    Ok(())
}

pub(super) fn verify_use(op: GetGlobalRef<'_>, context: &mut Context<'_>) -> Verdict {
    let (name, found) = (op.name(), op.result().ty());
    let global = op.property("name").and_then(|name| context.symbols().resolve(*op, name.id()));
    // The global may not have been verified yet.
    let wanted = global.filter(|global| global.name() == "memref.global").and_then(|it| it.property("type")?.as_type());
    let wanted = wanted.ok_or_else(|| {
        Error::new(op, format_args!("refers to @{name}, but there is no 'memref.global' of that name"))
    })?;
    require!(op, found == wanted, "needs the type of @{name}, which is {wanted}, but has {found}");
    Ok(())
}

//! The syntax of variables, and of access to memory and to images.

use mirlo_core::{Attr, OpRef, Type, ValueRef};
use mirlo_text::syntax::{Fields, OpState, Operand, Parser, Printer, Targets};

use super::{Parsed, lists};
use crate::dialect::types;
use crate::grammar::EnumKind;

/// The properties for an access and for its alignment.
type Access = [&'static str; 2];
const TARGET: Access = ["memory_access", "alignment"];
const SOURCE: Access = ["source_memory_access", "source_alignment"];

/// `"Function" %pointer`, before the type that it points to is known.
struct Pointer(Attr, Operand);

impl Pointer {
    fn parse(parser: &mut Parser<'_>) -> Parsed<Self> {
        Ok(Self(lists::parse_enum(parser, EnumKind::named("StorageClass"))?, parser.operand()?))
    }

    fn resolve(self, parser: &mut Parser<'_>, op: &mut OpState, pointee: Type) -> Parsed {
        let ty = self.1.mark().blame(types::pointer(parser, self.0, pointee))?;
        parser.resolve_all(op, &[self.1], ty)
    }

    fn print<'p, 'i>(printer: &'p mut Printer<'i>, pointer: ValueRef<'_>) -> &'p mut Printer<'i> {
        lists::print_quoted(printer, types::as_pointer(pointer.ty()).map(|(class, _)| class)).text(" ").value(pointer)
    }
}

fn parse_pointee(parser: &mut Parser<'_>) -> Parsed<Type> {
    parser.expect(":")?;
    parser.ty()
}

fn print_pointee<'p, 'i>(printer: &'p mut Printer<'i>, op: OpRef<'_>) -> &'p mut Printer<'i> {
    printer.text(" : ").types(types::as_pointer(op.operand(0).ty()).map(|(_, pointee)| pointee))
}

/// Takes `["Volatile|Aligned", 4]` if it comes next.
fn parse_access(parser: &mut Parser<'_>, op: &mut OpState, [access, alignment]: Access) -> Parsed {
    if !parser.eat("[") {
        return Ok(());
    }
    let mask = lists::parse_enum(parser, EnumKind::named("MemoryAccess"))?;
    op.set(parser, access, mask);
    if parser.eat(",") {
        let bytes = parser.attr_of_type(Some(Type::I32))?;
        op.set(parser, alignment, bytes);
    }
    parser.expect("]")
}

fn print_access<'p, 'i>(
    printer: &'p mut Printer<'i>,
    op: OpRef<'_>,
    [access, alignment]: Access,
) -> &'p mut Printer<'i> {
    let Some(mask) = op.property(access) else { return printer };
    lists::print_operand(printer.text(" [\""), mask).text("\"");
    op.property(alignment).iter().fold(printer, |printer, &bytes| printer.text(", ").attr_without_type(bytes)).text("]")
}

/// `"Function" %pointer, %value ["Aligned", 4] : f32`, without the value for a load.
pub(crate) mod access {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let pointer = Pointer::parse(parser)?;
        let is_load = parser.at(op.name()) == "spirv.Load";
        let value = (!is_load).then(|| parser.expect(",").and_then(|()| parser.operand())).transpose()?;
        parse_access(parser, op, TARGET)?;
        parser.attr_dict(op)?;
        let pointee = parse_pointee(parser)?;
        op.results.extend(is_load.then_some(pointee));
        pointer.resolve(parser, op, pointee)?;
        parser.resolve_all(op, value.as_slice(), pointee)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        Pointer::print(printer, op.operand(0));
        for value in op.operands().skip(1) {
            printer.text(", ").value(value);
        }
        print_access(printer, op, TARGET).attr_dict_where(op, " ", |name, _| op.property(name).is_none());
        print_pointee(printer, op);
    }
}

/// `"Function" %target, "Input" %source ["Volatile"], ["Aligned", 4] : f32`
pub(crate) mod copy {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (target, (), source) = (Pointer::parse(parser)?, parser.expect(",")?, Pointer::parse(parser)?);
        parse_access(parser, op, TARGET)?;
        if parser.eat(",") {
            parse_access(parser, op, SOURCE)?;
        }
        let pointee = parse_pointee(parser)?;
        target.resolve(parser, op, pointee)?;
        source.resolve(parser, op, pointee)?;
        parser.attr_dict(op)
    }

    /// The double spaces and the last comma are upstream's.
    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        Pointer::print(printer.text(" "), op.operand(0)).text(", ");
        print_access(Pointer::print(printer, op.operand(1)), op, TARGET).text(", ");
        print_pointee(print_access(printer, op, SOURCE), op).attr_dict(op, &[TARGET, SOURCE].concat());
    }
}

/// `init(%value) : !spirv.ptr<f32, Function>`
pub(crate) mod variable {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let initializer = parser.eat("init").then(|| parser.bracketed("(", ")", Parser::operand)).transpose()?;
        parser.attr_dict(op)?;
        let (mark, ty) = (parser.mark(), parse_pointee(parser)?);
        let parts = types::as_pointer(parser.at(ty)).map(|(storage_class, pointee)| (storage_class.id(), pointee.id()));
        let (storage_class, pointee) = parts.ok_or_else(|| mark.error("a variable needs a !spirv.ptr as its type"))?;
        op.set(parser, "storage_class", storage_class);
        op.results.push(ty);
        parser.resolve_all(op, initializer.as_slice(), pointee)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        for initializer in op.operands() {
            printer.text(" init(").value(initializer).text(")");
        }
        printer.attr_dict(op, &["storage_class"]).text(" : ").types(op.result_types());
    }
}

/// `["Lod|Offset"]`, or nothing.
pub(crate) mod image_operands {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let parse = |parser: &mut Parser<'_>| lists::parse_enum(parser, EnumKind::named("ImageOperands"));
        *targets.property(0) = parser.is_at("[").then(|| parser.bracketed("[", "]", parse)).transpose()?;
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        if let Some(mask) = fields.property(0) {
            lists::print_operand(printer.text("[\""), mask).text("\"]");
        }
    }
}

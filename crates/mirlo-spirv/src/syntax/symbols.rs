//! The syntax of a module, and of the ops directly in it.

use mirlo_core::{Attr, AttrRef, OpRef, Type};
use mirlo_text::syntax::{OpState, Parser, Printer, RegionStyle};

use super::{Parsed, lists, values};
use crate::grammar::EnumKind;

pub(super) const SPEC_ID: &str = "spec_id";

pub(super) fn spec_id(op: OpRef<'_>) -> Option<i64> {
    op.attribute(SPEC_ID)?.as_i64()
}

pub(super) fn parse_name(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    parser.symbol_name().map(|name| op.set(parser, "sym_name", name))
}

pub(super) fn print_name<'p, 'i>(printer: &'p mut Printer<'i>, op: OpRef<'_>) -> &'p mut Printer<'i> {
    op.property("sym_name")
        .and_then(AttrRef::as_bytes)
        .iter()
        .fold(printer, |printer, name| printer.text(" ").symbol_name(name))
}

/// Takes `: type` as the property `type`.
pub(super) fn parse_type(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    parser.expect(":")?;
    parser.ty().and_then(|ty| set_type(parser, op, ty))
}

fn set_type(parser: &mut Parser<'_>, op: &mut OpState, ty: Type) -> Parsed {
    op.mark().blame(parser.type_attr(ty)).map(|ty| op.set(parser, "type", ty))
}

pub(super) fn print_type(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if let Some(ty) = op.property("type") {
        printer.text(" : ").attr(ty);
    }
}

fn parse_enum(parser: &mut Parser<'_>, op: &mut OpState, name: &str, kind: &str) -> Parsed {
    lists::parse_enum(parser, EnumKind::named(kind)).map(|value| op.set(parser, name, value))
}

fn parse_symbol(parser: &mut Parser<'_>) -> Parsed<Attr> {
    if parser.is_at("@") { parser.attr() } else { Err(parser.expected("a symbol, such as '@name'")) }
}

/// Takes `, item` as long as it comes, as an array.
fn parse_tail(
    parser: &mut Parser<'_>,
    op: &mut OpState,
    name: &str,
    item: fn(&mut Parser<'_>) -> Parsed<Attr>,
) -> Parsed {
    let items = std::iter::from_fn(|| parser.eat(",").then(|| item(parser))).collect::<Parsed<Vec<_>>>()?;
    op.mark().blame(parser.array_attr(&items)).map(|items| op.set(parser, name, items))
}

fn print_tail(printer: &mut Printer<'_>, op: OpRef<'_>, name: &str) {
    for item in op.property(name).and_then(AttrRef::as_array).into_iter().flatten() {
        printer.text(", ").attr_without_type(item);
    }
}

/// Prints a space and the property, if the op has it.
fn print_property<'p, 'i>(printer: &'p mut Printer<'i>, op: OpRef<'_>, name: &str) -> &'p mut Printer<'i> {
    op.property(name).into_iter().fold(printer, |printer, value| printer.text(" ").attr(value))
}

/// `@name Logical GLSL450 requires #spirv.vce<...> attributes {...} { ... }`
pub(crate) mod module {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        if parser.is_at("@") {
            parse_name(parser, op)?;
        }
        parse_enum(parser, op, "addressing_model", "AddressingModel")?;
        parse_enum(parser, op, "memory_model", "MemoryModel")?;
        if parser.eat("requires") {
            parser.attr().map(|vce| op.set(parser, "vce_triple", vce))?;
        }
        parser.keyword_attr_dict(op)?;
        let body = parser.region(&[])?;
        parser.ensure_block(body);
        op.regions.push(body);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        print_name(printer, op);
        for model in ["addressing_model", "memory_model"].into_iter().filter_map(|name| op.property(name)) {
            lists::print_operand(printer.text(" "), model);
        }
        if let Some(vce) = op.property("vce_triple") {
            printer.text(" requires ").attr(vce);
        }
        printer.keyword_attr_dict(op, &["sym_name", "addressing_model", "memory_model", "vce_triple"]);
        printer.text(" ").region(op.region(0), RegionStyle::new());
    }
}

/// `@name(%x: f32) -> f32 "Inline" attributes {...} { ... }`, and the same without the control for a graph.
pub(crate) mod function {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_name(parser, op)?;
        let arguments = parser.function_signature(op)?;
        if parser.at(op.name()) == "spirv.func" {
            parse_enum(parser, op, "function_control", "FunctionControl")?;
        }
        parser.keyword_attr_dict(op)?;
        parser.function_body(op, &arguments)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        lists::print_quoted(print_name(printer, op).function_signature(op), op.property("function_control"));
        let shown = ["sym_name", "function_type", "function_control", "arg_attrs", "res_attrs"];
        printer.keyword_attr_dict(op, &shown).function_body(op);
    }
}

/// `@name initializer(@other) bind(0, 1) built_in("Position") {...} : type`
pub(crate) mod variable {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_name(parser, op)?;
        if parser.eat("initializer") {
            parser.bracketed("(", ")", Parser::attr).map(|value| op.set(parser, "initializer", value))?;
        }
        if parser.eat("bind") {
            for (open, name) in [("(", "descriptor_set"), (",", "binding")] {
                parser.expect(open)?;
                parser.attr_of_type(Some(Type::I32)).map(|number| op.set(parser, name, number))?;
            }
            parser.expect(")")?;
        }
        if parser.eat("built_in") {
            parser.bracketed("(", ")", Parser::attr).map(|name| op.set(parser, "built_in", name))?;
        }
        parser.attr_dict(op)?;
        parse_type(parser, op)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        let mut shown = vec!["sym_name", "type", "initializer", "built_in"];
        print_name(printer, op);
        if let Some(value) = op.property("initializer") {
            printer.text(" initializer(").attr(value).text(")");
        }
        if let (Some(set), Some(binding)) = (op.property("descriptor_set"), op.property("binding")) {
            printer.text(" bind(").attr_without_type(set).text(", ").attr_without_type(binding).text(")");
            shown.extend(["descriptor_set", "binding"]);
        }
        if let Some(name) = op.property("built_in") {
            printer.text(" built_in(").attr(name).text(")");
        }
        print_type(printer.attr_dict(op, &shown), op);
    }
}

/// `@name = [1.0 : f32] : type {...}`
pub(crate) mod constant {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_name(parser, op)?;
        parser.expect("=")?;
        let ty = values::parse_value(parser, op)?;
        set_type(parser, op, ty)?;
        parser.attr_dict(op)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        values::print_value(print_name(printer, op).text(" ="), op, op.property("type").and_then(AttrRef::as_type));
        printer.attr_dict(op, &["sym_name", "value", "type"]);
    }
}

/// `@name spec_id(3) = 1 : i32`
pub(crate) mod spec_constant {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_name(parser, op)?;
        if parser.eat(SPEC_ID) {
            parser.bracketed("(", ")", Parser::attr).map(|number| op.set(parser, SPEC_ID, number))?;
        }
        parser.expect("=")?;
        parser.attr().map(|value| op.set(parser, "default_value", value))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        print_name(printer, op);
        if let Some(number) = spec_id(op) {
            printer.text(" spec_id(").integer(number).text(")");
        }
        print_property(printer.text(" ="), op, "default_value");
    }
}

/// `@name (@x, @y) : type`, and the same with one constituent that is replicated.
pub(crate) mod spec_composite {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_name(parser, op)?;
        if parser.at(op.name()) == "spirv.SpecConstantComposite" {
            let all = parser.collect("(", ")", parse_symbol)?;
            op.mark().blame(parser.array_attr(&all)).map(|all| op.set(parser, "constituents", all))?;
        } else {
            parser.bracketed("(", ")", parse_symbol).map(|only| op.set(parser, "constituent", only))?;
        }
        parse_type(parser, op)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        let all = op.property("constituents").and_then(AttrRef::as_array).into_iter().flatten();
        print_name(printer, op)
            .text(" (")
            .separated(all.chain(op.property("constituent")), |printer, own| printer.attr(own));
        print_type(printer.text(")"), op);
    }
}

/// `"Vertex" @main, @position`, and the same without the model for a graph.
pub(crate) mod entry_point {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        if parser.at(op.name()) == "spirv.EntryPoint" {
            parse_enum(parser, op, "execution_model", "ExecutionModel")?;
        }
        parse_symbol(parser).map(|function| op.set(parser, "fn", function))?;
        parse_tail(parser, op, "interface", parse_symbol)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        print_property(lists::print_quoted(printer, op.property("execution_model")), op, "fn");
        print_tail(printer, op, "interface");
    }
}

/// `@main "LocalSize", 8, 1, 1`
pub(crate) mod execution_mode {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parse_symbol(parser).map(|function| op.set(parser, "fn", function))?;
        parse_enum(parser, op, "execution_mode", "ExecutionMode")?;
        parse_tail(parser, op, "values", |parser| parser.attr_with_plain_integers(Type::I32))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        lists::print_quoted(print_property(printer, op, "fn"), op.property("execution_mode"));
        print_tail(printer, op, "values");
    }
}

//! The syntax of branches, selections and loops.

use mirlo_core::{AttrKind, OpRef, Signedness, Value};
use mirlo_text::syntax::{OpState, Parser, Printer, RegionStyle};

use super::{Parsed, lists};
use crate::dialect::branches::{self, Edge};
use crate::dialect::{OpKind, items};
use crate::grammar::EnumKind;

/// Takes `^block(%values : types)`, and gives the number of values.
fn parse_edge(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<i32> {
    op.successors.push(parser.successor()?);
    if !parser.eat("(") {
        return Ok(0);
    }
    let (mark, operands, types) = (parser.mark(), parser.operands()?, parser.bracketed(":", ")", Parser::types)?);
    parser.resolve_each(op, &operands, &types, mark).map(|()| operands.len() as i32)
}

fn print_edge<'p, 'i>(printer: &'p mut Printer<'i>, edge: &Edge) -> &'p mut Printer<'i> {
    let (ir, values) = (printer.successor(edge.to).ir(), edge.values.iter().copied());
    if edge.values.is_empty() {
        return printer;
    }
    printer.text("(").values(values.clone()).text(" : ").types(values.map(|value: Value| ir.at(value).ty())).text(")")
}

/// `%condition [5, 1], ^then, ^else(%x : i32)`
pub(crate) mod conditional {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let condition = parser.operand()?;
        parser.resolve_all(op, &[condition], mirlo_core::Type::I1)?;
        if parser.is_at("[") {
            let weights = parser.collect("[", "]", |parser| parser.attr_of_type(Some(mirlo_core::Type::I32)))?;
            let weights = op.mark().blame(parser.array_attr(&weights))?;
            op.set(parser, "branch_weights", weights);
        }
        let mut edge = || parser.expect(",").and_then(|()| parse_edge(parser, op));
        let sizes = [edge()?, edge()?];
        op.attributes.extend(branches::segments(parser, OpKind::BranchConditional, &sizes));
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        printer.text(" ").value(op.operand(0));
        if let Some(weights) = op.property("branch_weights").and_then(|weights| weights.as_array()) {
            printer.text(" [").separated(weights, |printer, weight| printer.attr_without_type(weight)).text("]");
        }
        printer.text(", ").separated(&branches::edges(op), print_edge);
    }
}

/// `%selector : i32, [default: ^a, 1: ^b(%x : i32)]`
pub(crate) mod switch {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (selector, mark, ty) = (parser.operand()?, parser.mark(), parser.bracketed(":", ",", Parser::ty)?);
        let Some((width @ 2..=64, _)) = parser.at(ty).as_integer() else {
            return Err(mark.error("this syntax needs a selector that is an integer of 2 to 64 bits"));
        };
        parser.resolve_all(op, &[selector], ty)?;
        let (mut sizes, mut data) = (Vec::new(), Vec::new());
        parser.list("[", "]", |parser| {
            if sizes.is_empty() {
                parser.expect("default")?;
            } else {
                let (mark, value) = (parser.mark(), parser.integer::<i128>()?);
                if !mirlo_core::Integer::from_words(&[value as u64, (value >> 64) as u64])
                    .fits(width, Signedness::Signless)
                {
                    return Err(mark.error(format_args!("{value} is out of range for {}", parser.at(ty))));
                }
                data.extend(&(value as u64 & u64::MAX >> (64 - width)).to_le_bytes()[..width.div_ceil(8) as usize]);
            }
            parser.expect(":")?;
            parse_edge(parser, op).map(|size| sizes.push(size))
        })?;
        if sizes.len() > 1 {
            let ty = mark.blame(parser.vector_type(&[sizes.len() as i64 - 1], ty))?;
            let literals = mark.blame(parser.intern_attr(AttrKind::Dense { ty, data: &data.into() }))?;
            op.set(parser, "literals", literals);
        }
        op.attributes.extend(branches::segments(parser, OpKind::Switch, &sizes));
        parser.attr_dict(op)
    }

    /// Whether upstream can read this syntax of `op`. Its parser takes no `%x#1` on the default edge.
    pub(crate) fn fits(op: OpRef<'_>) -> bool {
        let is_numbered = |&value: &Value| op.ir().at(value).defining_op().is_some_and(|op| op.results().len() > 1);
        op.operand(0).ty().bit_width().is_some_and(|width| (2..=64).contains(&width))
            && !branches::edges(op)[0].values.iter().any(is_numbered)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        let (selector, edges) = (op.operand(0), branches::edges(op));
        printer.text(" ").value(selector).text(" : ").ty(selector.ty()).text(", [").newline();
        print_edge(printer.text("  default: "), &edges[0]);
        if let Some(literals) = op.property("literals").and_then(|literals| literals.as_dense()) {
            for (index, edge) in (0..).zip(&edges[1..]) {
                let value = literals.element_bytes(index).iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
                print_edge(printer.text(",").newline().text("  ").integer(value).text(": "), edge);
            }
            printer.newline();
        }
        printer.text("]").attr_dict(op, &["literals", "case_operand_segments", "operandSegmentSizes"]);
    }
}

fn hint(op: OpRef<'_>) -> Option<(EnumKind, u32)> {
    items::as_enum(op.property("loop_control").or(op.property("selection_control"))?)
}

/// Whether the hint of a selection or a loop is one that upstream's syntax can read.
pub(super) fn is_one_word(op: OpRef<'_>) -> bool {
    hint(op).is_some_and(|(kind, value)| kind.case(value).is_some())
}

/// `control(Unroll) -> i32, f32 { ... }`
pub(crate) mod construct {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let is_loop = parser.at(op.name()) == "spirv.mlir.loop";
        let (name, kind) =
            if is_loop { ("loop_control", "LoopControl") } else { ("selection_control", "SelectionControl") };
        let kind = EnumKind::named(kind);
        let value = if parser.eat("control") {
            parser.bracketed("(", ")", |parser| lists::parse_value(parser, kind))?
        } else {
            0
        };
        let hint = op.mark().blame(items::enum_attr(parser, kind, value))?;
        op.set(parser, name, hint);
        if parser.eat("->") {
            op.results = parser.types()?;
        }
        parser.region(&[]).map(|body| op.regions.push(body))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
        if let Some((kind, value @ 1..)) = hint(op) {
            printer.text(format!(" control({})", kind.spell(value)));
        }
        if op.results().len() > 0 {
            printer.text(" -> ").types(op.result_types());
        }
        printer.text(" ").region(op.region(0), RegionStyle::new());
    }
}

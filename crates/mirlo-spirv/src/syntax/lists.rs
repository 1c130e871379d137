//! Operands as text: `f32, Dim2D, 4, "name", @symbol`. The grammar tells the enum, and a bare integer is an `i32`.

use mirlo_core::{Attr, AttrRef, Escaped, Type};
use mirlo_text::syntax::{Parser, Printer};

use super::Parsed;
use crate::dialect::items;
use crate::grammar::{Count, EnumKind, Kind, Operand};

/// Takes `A|B`, where each is a name or a number.
pub(super) fn parse_value(parser: &mut Parser<'_>, kind: EnumKind) -> Parsed<u32> {
    let mut value = 0;
    loop {
        let mark = parser.mark();
        value |= if parser.is_at_number() {
            parser.integer()?
        } else {
            let name = if parser.is_at("\"") { parser.string()? } else { parser.keyword()?.as_bytes().into() };
            kind.parse(&name).ok_or_else(|| mark.error(format_args!("'{}' is no {}", Escaped(&name), kind.name)))?
        };
        if !kind.is_mask || !parser.eat("|") {
            return Ok(value);
        }
    }
}

/// The same, with or without quotes, as an attribute.
pub(super) fn parse_enum(parser: &mut Parser<'_>, kind: EnumKind) -> Parsed<Attr> {
    let (mark, value) = (parser.mark(), parse_value(parser, kind)?);
    mark.blame(items::enum_attr(parser, kind, value))
}

/// Prints the value of an enum's attribute in quotes, after a space.
pub(super) fn print_quoted<'p, 'i>(printer: &'p mut Printer<'i>, attr: Option<AttrRef<'_>>) -> &'p mut Printer<'i> {
    let Some((kind, value)) = attr.and_then(items::as_enum) else { return printer };
    printer.text(" ").string(kind.spell(value).to_string())
}

/// Takes the operand at `index` of a list. One too many is left for the rules to refuse.
pub(super) fn parse_operand(parser: &mut Parser<'_>, signature: &[Operand], index: usize) -> Parsed<Attr> {
    let operand = signature.get(index).or(signature.last().filter(|last| last.count == Count::Any));
    match operand.map(|operand| operand.kind) {
        Some(Kind::Enum(kind)) => parse_enum(parser, kind),
        Some(Kind::EnumId(kind)) if kind.case_named(parser.peek_keyword().as_bytes()).is_some() => {
            parse_enum(parser, kind)
        }
        _ => parser.attr_with_plain_integers(Type::I32),
    }
}

pub(super) fn print_operand<'p, 'i>(printer: &'p mut Printer<'i>, attr: AttrRef<'_>) -> &'p mut Printer<'i> {
    match (items::as_plain_word(attr), items::as_enum(attr)) {
        (Some(word), _) => printer.integer(word),
        (_, Some((kind, value))) => printer.text(kind.spell(value).to_string()),
        _ => printer.attr(attr),
    }
}

//! `stride = [2], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]`, any of them in any order.

use mirlo_core::{Attr, Type};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::{Parsed, parse_integers, print_integers};
use crate::rules::integers;

/// The keyword of each argument.
const KEYWORDS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    while !parser.is_at("}") {
        let position = (0..KEYWORDS.len()).find(|&at| targets.property(at).is_none() && parser.eat(KEYWORDS[at]));
        let position =
            position.ok_or_else(|| parser.expected(format_args!("one of {}, each once", KEYWORDS.join(", "))))?;
        parser.expect("=")?;
        *targets.property(position) = Some(match KEYWORDS[position] {
            "pad" => parse_padding(parser)?,
            "reverse" => parser.collect("[", "]", parse_flag).map(|flags| parser.dense_array_attr(&flags))?,
            _ => parse_integers(parser).map(|values| parser.dense_array_attr(&values))?,
        });
        if !parser.eat(",") {
            break;
        }
    }
    Ok(())
}

fn parse_padding(parser: &mut Parser<'_>) -> Parsed<Attr> {
    let mark = parser.mark();
    let pairs: Vec<[i64; 2]> = parser.collect("[", "]", |parser| {
        let mark = parser.mark();
        parse_integers(parser)?.try_into().map_err(|_| mark.error("expected two numbers"))
    })?;
    let ty = mark.blame(parser.tensor_type(&[pairs.len() as i64, 2], Type::I64))?;
    mark.blame(parser.dense_attr(ty, pairs.as_flattened()))
}

fn parse_flag(parser: &mut Parser<'_>) -> Parsed<bool> {
    Ok(!parser.eat("false") && (parser.eat("true") || parser.integer::<i64>()? != 0))
}

pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let given = (0..KEYWORDS.len()).filter_map(|position| Some((KEYWORDS[position], fields.property(position)?)));
    printer.separated(given, |printer, (keyword, attr)| {
        printer.text(keyword).text(" = [");
        match keyword {
            "pad" => printer.separated(integers(attr).chunks(2), print_integers),
            _ => printer.array_elements(attr),
        }
        .text("]")
    });
}

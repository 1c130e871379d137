//! The text: `<name = value, ...>`, but for pairs and expressions.

use mirlo_core::{Attr, AttrRef, Ir, Item, Type, TypeRef};
use mirlo_text::ParseError;
use mirlo_text::syntax::{DialectSyntax, Parser, Printer};
use smallvec::smallvec;

use super::kinds::{Form, Kind};
use super::names::{ENCODINGS, Names, OPERATIONS};
use super::{Values, elements, intern, is_of_kind, number, number_attr, parts};

type Result<T> = std::result::Result<T, ParseError>;

const OPERATION: &str = "di_expression_elem";
const MEMBER: &str = "tbaa_member";
const WITHOUT_ALIAS: [&str; 6] =
    ["di_annotation", "di_expression", OPERATION, "di_generic_subrange", "di_subrange", MEMBER];

/// Those that are their mnemonic alone if they have no field.
const MAY_BE_BARE: [&str; 2] = ["di_null_type", "tbaa_root"];

/// Those that show two values without their names, and what stands between the two.
const PAIRS: [(&str, &str); 3] = [("di_file", " in "), ("mmra_tag", ":"), (MEMBER, ", ")];

/// The operation whose second argument is one of the [`ENCODINGS`].
const CONVERT: u64 = 0x1001;

pub(super) struct Syntax;

impl DialectSyntax for Syntax {
    fn parse_type(&self, _: &mut Parser<'_>) -> Result<Option<Type>> {
        Ok(None)
    }

    fn parse_attr(&self, parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Option<Attr>> {
        let Some(kind) = Kind::named(parser.peek_keyword().as_bytes()).filter(|_| ty.is_none()) else {
            return Ok(None);
        };
        parser.keyword()?;
        Ok(parse_body(parser, kind).ok().filter(|_| parser.is_at_end()))
    }

    fn print_type(&self, _: &mut Printer<'_>, _: TypeRef<'_>) {
        unreachable!("all types of this dialect are text")
    }

    fn print_attr(&self, printer: &mut Printer<'_>, attr: AttrRef<'_>) {
        let (kind, values) = parts(attr).expect("the IR has checked it");
        let mut fields =
            kind.fields.iter().zip(values).filter_map(|(field, value)| Some((field, attr.ir().at((*value)?))));
        printer.text(kind.mnemonic);
        match kind.mnemonic {
            bare if MAY_BE_BARE.contains(&bare) && values.iter().all(Option::is_none) => return,
            OPERATION => return print_operation(printer.text(" "), attr),
            _ => printer.text("<"),
        };
        match kind.mnemonic {
            _ if let Some(separator) = separator(kind) => {
                for ((field, value), before) in fields.zip(["", separator]) {
                    print_value(printer.text(before), field.form, value);
                }
            }
            "di_expression" => fields.next().into_iter().for_each(|(_, operations)| {
                print_each(printer.text("["), elements(operations), print_operation);
                printer.text("]");
            }),
            _ => print_each(printer, fields, |printer, (field, value)| {
                print_value(printer.text(field.name).text(" = "), field.form, value);
            }),
        }
        printer.text(">");
    }

    fn alias<'a>(&'a self, ir: &'a Ir, item: Item) -> Option<&'a str> {
        let Item::Attr(attr) = item else { return None };
        parts(ir.at(attr)).map(|(kind, _)| kind.mnemonic).filter(|mnemonic| !WITHOUT_ALIAS.contains(mnemonic))
    }

    fn inlines(&self, ir: &Ir, _: Item, parameter: Attr) -> bool {
        ir.at(parameter).as_array().is_some()
    }
}

/// Takes what follows the mnemonic.
fn parse_body(parser: &mut Parser<'_>, kind: &Kind) -> Result<Attr> {
    let (mark, mut values): (_, Values) = (parser.mark(), smallvec![None; kind.fields.len()]);
    match kind.mnemonic {
        bare if MAY_BE_BARE.contains(&bare) && !parser.is_at("<") => {}
        _ if let Some(separator) = separator(kind) => parse_pair(parser, kind, separator, &mut values)?,
        "di_expression" | OPERATION => parse_expression(parser, kind, &mut values)?,
        _ => {
            parser.expect("<")?;
            let mut has_more = !parser.is_at(">");
            while has_more {
                let position = next_field(parser, kind).filter(|&position| values[position].is_none());
                let position = position.ok_or_else(|| parser.expected("a field"))?;
                parser.keyword()?;
                parser.expect("=")?;
                let value;
                (value, has_more) = parse_value(parser, kind, kind.fields[position].form)?;
                values[position] = Some(value);
            }
            parser.expect(">")?;
        }
    }
    mark.blame(intern(parser, kind, &mut values))
}

fn separator(kind: &Kind) -> Option<&'static str> {
    PAIRS.iter().find(|pair| pair.0 == kind.mnemonic).map(|pair| pair.1)
}

fn next_field(parser: &Parser<'_>, kind: &Kind) -> Option<usize> {
    let word = parser.peek_keyword();
    kind.fields.iter().position(|field| field.name == word)
}

/// Takes a value and the comma after it, and tells whether there was one. Only the name of a field ends a list.
fn parse_value(parser: &mut Parser<'_>, kind: &Kind, form: Form) -> Result<(Attr, bool)> {
    let value = match form {
        Form::List(own) => {
            let (mark, mut list) = (parser.mark(), Vec::new());
            loop {
                list.push(parse_attr(parser, own)?);
                let has_more = parser.eat(",");
                if !has_more || next_field(parser, kind).is_some() {
                    return Ok((mark.blame(parser.array_attr(&list))?, has_more));
                }
            }
        }
        Form::Members => {
            let (mark, mut list) = (parser.mark(), Vec::new());
            parser.list("{", "}", |parser| parse_attr(parser, Some(MEMBER)).map(|member| list.push(member)))?;
            mark.blame(parser.array_attr(&list))?
        }
        Form::Own(own) => parse_attr(parser, Some(own))?,
        Form::Any | Form::String | Form::Bool | Form::Unstored => parser.attr()?,
        _ => parse_number(parser, form)?,
    };
    Ok((value, parser.eat(",")))
}

fn parse_attr(parser: &mut Parser<'_>, own: Option<&str>) -> Result<Attr> {
    match own.filter(|_| parser.is_at("<")).and_then(|own| Kind::named(own.as_bytes())) {
        Some(kind) => parser.nested(|parser| parse_body(parser, kind)),
        None => parser.attr(),
    }
}

#[inline(never)]
fn parse_number(parser: &mut Parser<'_>, form: Form) -> Result<Attr> {
    let mark = parser.mark();
    let number = match form {
        Form::Case(names) => names.number(parser.keyword()?),
        Form::Flags(names) => {
            let text = parser.keyword_or_string()?;
            let text = str::from_utf8(parser.at(text).as_bytes()).unwrap_or_default();
            text.split('|').try_fold(0, |bits, flag| Some(bits | names.number(flag.trim())?))
        }
        _ => Some(parser.integer()?),
    };
    Ok(number_attr(parser, number.ok_or_else(|| mark.error("this name is not known"))?))
}

#[inline(never)]
fn parse_pair(parser: &mut Parser<'_>, kind: &Kind, separator: &str, values: &mut Values) -> Result<()> {
    for ((field, value), before) in kind.fields.iter().zip(values).zip(["<", separator.trim()]) {
        parser.expect(before)?;
        *value = Some(match field.form {
            Form::String => parser.string().map(|string| parser.string_attr(string))?,
            Form::Any => parser.attr()?,
            form => parse_number(parser, form)?,
        });
    }
    parser.expect(">")
}

#[inline(never)]
fn parse_expression(parser: &mut Parser<'_>, kind: &Kind, values: &mut Values) -> Result<()> {
    let (mark, mut list) = (parser.mark(), Vec::new());
    match kind.mnemonic {
        OPERATION => {
            values[0] = Some(parse_number(parser, kind.fields[0].form)?);
            if parser.is_at("(") {
                parser.list("(", ")", |parser| {
                    let form = if parser.is_at_number() { Form::U64 } else { Form::Case(&ENCODINGS) };
                    parse_number(parser, form).map(|argument| list.push(argument))
                })?;
            }
        }
        _ => {
            let operation = Kind::named(OPERATION.as_bytes()).expect("it is in the table");
            parser.expect("<")?;
            if parser.is_at("[") {
                parser.list("[", "]", |parser| parse_body(parser, operation).map(|operation| list.push(operation)))?;
            }
            parser.expect(">")?;
        }
    }
    values[kind.fields.len() - 1] = Some(mark.blame(parser.array_attr(&list))?);
    Ok(())
}

fn print_value(printer: &mut Printer<'_>, form: Form, value: AttrRef<'_>) {
    let print_attr = |printer: &mut Printer<'_>, own: Option<&str>, value: AttrRef<'_>| match own {
        Some(own) if is_of_kind(value, own) => _ = printer.stripped_attr(value),
        _ => _ = printer.attr(value),
    };
    match (form, number(value)) {
        (Form::U32 | Form::U64 | Form::OptionalU32, Some(number)) => _ = printer.integer(number),
        (Form::Case(names), Some(number)) => print_case(printer, names, number),
        (Form::Flags(names), Some(bits)) => {
            let flags = Vec::from_iter(names.flags(bits).map(|flag| flag.0));
            printer.keyword_or_string(flags.join("|"));
        }
        (Form::List(own), _) => {
            print_each(printer, elements(value), |printer, element| print_attr(printer, own, element))
        }
        (Form::Members, _) => {
            print_each(printer.text("{"), elements(value), |printer, member| print_attr(printer, Some(MEMBER), member));
            printer.text("}");
        }
        (Form::Own(own), _) => print_attr(printer, Some(own), value),
        _ => _ = printer.attr(value),
    }
}

fn print_operation(printer: &mut Printer<'_>, operation: AttrRef<'_>) {
    let (ir, Some((_, &[Some(opcode), arguments]))) = (operation.ir(), parts(operation)) else { return };
    let opcode = number(ir.at(opcode)).unwrap_or(0);
    print_case(printer, &OPERATIONS, opcode);
    if let Some(arguments) = arguments {
        let arguments = elements(ir.at(arguments)).filter_map(number).enumerate();
        print_each(printer.text("("), arguments, |printer, (position, argument)| match (opcode, position) {
            (CONVERT, 1) => print_case(printer, &ENCODINGS, argument),
            _ => _ = printer.integer(argument),
        });
        printer.text(")");
    }
}

fn print_case(printer: &mut Printer<'_>, names: &Names, number: u64) {
    match names.name(number) {
        Some(name) => printer.text(names.prefix).text(name),
        None => printer.integer(number),
    };
}

fn print_each<T>(printer: &mut Printer<'_>, items: impl Iterator<Item = T>, print: impl Fn(&mut Printer<'_>, T)) {
    for (position, item) in items.enumerate() {
        print(printer.text(if position > 0 { ", " } else { "" }), item);
    }
}

//! The text of attributes. [`Form`] has an example of each.

use mirlo_core::{Attr, AttrRef, Type};
use mirlo_text::syntax::{Parser, Printer};

use super::{Parsed, lists};
use crate::Version;
use crate::dialect::annotations;
use crate::dialect::items::{self, Attrs, Form, Record, Vce};
use crate::grammar::{EnumKind, Kind, Operand};

pub(super) fn parse(parser: &mut Parser<'_>, ty: Option<Type>) -> Parsed<Option<Attr>> {
    let Some(form) = items::attr_named(parser.peek_keyword().as_bytes()) else { return Ok(None) };
    let (mark, mnemonic, mut parameters) = (parser.mark(), parser.keyword()?, Attrs::new());
    match form {
        Form::Enum(kind) if ty.is_none() => {
            return parser.bracketed("<", ">", |parser| parse_enum(parser, kind)).map(Some);
        }
        Form::Listed(definition) if parser.is_at("<") => parser.list("<", ">", |parser| {
            lists::parse_operand(parser, &definition.operands, parameters.len()).map(|attr| parameters.push(attr))
        })?,
        Form::Record(record) => parameters = parse_record(parser, record)?,
        Form::Vce if ty.is_none() => return parser.bracketed("<", ">", parse_vce).map(Some),
        _ => {}
    }
    mark.blame(items::intern(parser, mnemonic, &parameters, ty)).map(Some)
}

/// Takes a case, and after that of a decoration its operands.
fn parse_enum(parser: &mut Parser<'_>, kind: EnumKind) -> Parsed<Attr> {
    let (mark, value, mut operands) = (parser.mark(), lists::parse_value(parser, kind)?, Attrs::new());
    let signature = kind.parameters(value).unwrap_or_default();
    while parser.eat(",") {
        operands.push(lists::parse_operand(parser, &signature, operands.len())?);
    }
    mark.blame(items::enum_attr_with(parser, kind, value, &operands))
}

fn signature(record: &Record) -> impl std::ops::Deref<Target = [Operand]> {
    annotations::kind().parameters(record.decoration).unwrap_or_default()
}

fn parse_record(parser: &mut Parser<'_>, record: &Record) -> Parsed<Attrs> {
    let (mark, signature, mut values) = (parser.mark(), signature(record), [None; 2]);
    parser.list("<", ">", |parser| {
        let index = record.keys.iter().position(|key| parser.eat(key));
        let index = index.ok_or_else(|| parser.expected(record.keys.join(" or ")))?;
        parser.expect("=")?;
        let parse = |parser: &mut Parser<'_>| lists::parse_operand(parser, &signature, index);
        values[index] = Some(match signature[index].kind {
            Kind::Enum(_) if parser.is_at("<") => parser.bracketed("<", ">", parse)?,
            Kind::Enum(_) if parser.is_at("#") => parser.attr()?,
            _ => parse(parser)?,
        });
        Ok(())
    })?;
    let missing = || mark.error(format_args!("#spirv.{} needs {}", record.mnemonic, record.keys.join(" and ")));
    values.into_iter().collect::<Option<_>>().ok_or_else(missing)
}

fn parse_vce(parser: &mut Parser<'_>) -> Parsed<Attr> {
    let (mark, word) = (parser.mark(), parser.keyword()?);
    let numbers = word.strip_prefix('v').and_then(|numbers| numbers.split_once('.'));
    let version =
        numbers.and_then(|(major, minor)| Some(Version { major: major.parse().ok()?, minor: minor.parse().ok()? }));
    let version = version.ok_or_else(|| mark.error("expected a version, such as 'v1.3'"))?;
    parser.expect(",")?;
    let capabilities = parser.collect("[", "]", |parser| lists::parse_value(parser, EnumKind::named("Capability")))?;
    parser.expect(",")?;
    let names = parser.collect("[", "]", |parser| parser.keyword_or_string().map(|name| parser.at(name).to_vec()))?;
    mark.blame(Vce { version, capabilities, extensions: names.iter().map(Vec::as_slice).collect() }.intern(parser))
}

pub(super) fn print(printer: &mut Printer<'_>, attr: AttrRef<'_>) {
    let Some(((mnemonic, parameters), (form, _))) = items::payload(attr.ir(), attr.id()).zip(items::form(attr)) else {
        return;
    };
    let mut parameters = items::each(attr.ir(), parameters).peekable();
    printer.text(mnemonic);
    if parameters.peek().is_none() {
        return;
    }
    printer.text("<");
    match form {
        Form::Enum(kind) => {
            printer.text(kind.spell(parameters.next().and_then(items::as_word).unwrap_or_default()).to_string());
            parameters.fold(&mut *printer, |printer, operand| lists::print_operand(printer.text(", "), operand))
        }
        Form::Listed(_) | Form::Operand => printer.separated(parameters, lists::print_operand),
        Form::Record(record) => printer.separated(record.keys.iter().zip(parameters), |printer, (key, value)| {
            let (open, close) = if *key == "linkage_type" { ("<", ">") } else { ("", "") };
            lists::print_operand(printer.text(key).text(" = ").text(open), value).text(close)
        }),
        Form::Vce => Vce::of(attr).iter().fold(&mut *printer, print_vce),
    }
    .text(">");
}

fn print_vce<'p, 'i>(printer: &'p mut Printer<'i>, vce: &Vce<'_>) -> &'p mut Printer<'i> {
    let kind = EnumKind::named("Capability");
    printer.text(format!("v{}, [", vce.version));
    printer.separated(&vce.capabilities, |printer, &capability| printer.text(kind.spell(capability).to_string()));
    printer.text("], [").separated(&vce.extensions, |printer, name| printer.keyword_or_string(name)).text("]")
}

//! The text of a property or a parameter, which leaves out what its declaration tells.

use mirlo_core::{Attr, AttrRef, OpRef, Type};
use mirlo_define::Enumeration;
use mirlo_define::internal::{Given, OpSchema, Schema, Slot, enum_bits, scalar};
use mirlo_spec::ast::{Enum, Property, PropertyKind};

use super::Result;
use crate::syntax::{Parser, Printer};

/// Whether an optional one is there.
pub(super) fn is_at(parser: &Parser<'_>, schema: &Schema, property: &Property) -> bool {
    match property.kind {
        PropertyKind::Enum(index) => {
            let known = &schema.ast().enums[index];
            let is_at_case = parser.is_at("\"") || known.value_of(parser.peek_keyword().as_bytes()).is_some();
            known.mnemonic.is_some() && parser.is_at("#")
                || if is_bracketed(known) { parser.is_at("<") } else { is_at_case }
        }
        PropertyKind::Dialect(..) => parser.is_at("#") || parser.is_at("<"),
        PropertyKind::Integer(_) | PropertyKind::Float(_) => parser.is_at_number(),
        PropertyKind::String => parser.is_at("\""),
        PropertyKind::SymbolName | PropertyKind::FlatSymbol => parser.is_at("@"),
        PropertyKind::Integers(_) | PropertyKind::IntegerArray(_) => parser.is_at("["),
        PropertyKind::Bool => parser.is_at("true") || parser.is_at("false"),
        PropertyKind::Type => parser.is_at_type(),
        PropertyKind::List(_) => !["]", "}", ")", ">"].iter().any(|bracket| parser.is_at(bracket)),
        _ => parser.is_at_attr(),
    }
}

pub(super) fn parse(parser: &mut Parser<'_>, schema: &Schema, property: &Property) -> Result<Attr> {
    let mark = parser.mark();
    let given = match &property.kind {
        PropertyKind::SymbolName => return parser.symbol_name().map(Attr::from),
        PropertyKind::Integer(rule) | PropertyKind::Float(rule) => {
            let ty = scalar(parser, rule);
            return parser.attr_of_type(ty);
        }
        PropertyKind::List(each) => Given::Attrs(&parse_list(parser, schema, each)?),
        PropertyKind::Bool => return parser.attr_of_type(Some(Type::I1)),
        PropertyKind::String | PropertyKind::FlatSymbol => return parser.attr_of_type(Some(Type::NONE)),
        _ if parser.is_at("#") => return parser.attr(),
        PropertyKind::Dialect(dialect, mnemonic) => return parser.stripped_attr(dialect, mnemonic),
        &PropertyKind::Enum(index) => Given::Integer(parse_enum(parser, &schema.ast().enums[index])?.cast_signed()),
        PropertyKind::Integers(rule) if parser.is_at("[") => {
            let element = scalar(parser, rule).unwrap_or(Type::I64);
            return parser.bracketed_dense_array(element);
        }
        _ => return parser.attr(),
    };
    Ok(mark.blame(schema.attr_of(parser, property, given))?.unwrap_or(Attr::UNIT))
}

/// Takes one element or more. Optional groups and [`is_at`] see to an empty list.
fn parse_list(parser: &mut Parser<'_>, schema: &Schema, each: &PropertyKind) -> Result<Vec<Attr>> {
    let mut elements = Vec::new();
    parser.separated(|parser| {
        elements.push(match each {
            PropertyKind::Dialect(dialect, mnemonic) => parser.stripped_attr(dialect, mnemonic)?,
            PropertyKind::Integer(rule) | PropertyKind::Float(rule) => {
                let ty = scalar(parser, rule);
                parser.attr_of_type(ty)?
            }
            &PropertyKind::Enum(index) if !parser.is_at("#") => {
                let (mark, known) = (parser.mark(), &schema.ast().enums[index]);
                let bits = parse_enum(parser, known)?;
                mark.blame(schema.enum_attr(parser, known, bits))?
            }
            _ => parser.attr()?,
        });
        Ok(())
    })?;
    Ok(elements)
}

pub(super) fn print<'p, 'i>(
    printer: &'p mut Printer<'i>,
    schema: &Schema,
    slot: Slot<'_>,
    is_qualified: bool,
) -> &'p mut Printer<'i> {
    let Some(attr) = slot.attr else { return printer };
    if is_qualified { printer.attr(attr) } else { print_as(printer, schema, &slot.property.kind, attr) }
}

fn print_as<'p, 'i>(
    printer: &'p mut Printer<'i>,
    schema: &Schema,
    kind: &PropertyKind,
    attr: AttrRef<'_>,
) -> &'p mut Printer<'i> {
    match *kind {
        PropertyKind::SymbolName => printer.symbol_name(attr.as_bytes().unwrap_or_default()),
        PropertyKind::Integer(_) | PropertyKind::Float(_) => printer.attr_without_type(attr),
        PropertyKind::Integers(_) => printer.text("[").array_elements(attr).text("]"),
        PropertyKind::Dialect(..) => printer.stripped_attr(attr),
        PropertyKind::List(ref each) => {
            printer.separated(attr.as_array().into_iter().flatten(), |printer, element| match **each {
                PropertyKind::Dialect(..)
                | PropertyKind::Integer(_)
                | PropertyKind::Float(_)
                | PropertyKind::Enum(_) => print_as(printer, schema, each, element),
                _ => printer.attr(element),
            })
        }
        PropertyKind::Enum(index) => {
            let known = &schema.ast().enums[index];
            print_enum(printer, known, enum_bits(known, attr).unwrap_or_default())
        }
        _ => printer.attr(attr),
    }
}

/// Takes what follows the mnemonic of an enum's attribute, or the case of a plain enum.
pub(super) fn parse_enum(parser: &mut Parser<'_>, known: &Enum) -> Result<u64> {
    let cases = |parser: &mut Parser<'_>| {
        let mut bits = parse_case(parser, known)?;
        // A comma after plain flags is the format's own.
        let separator =
            known.separator.as_deref().map(str::trim_ascii).filter(|&mark| mark != "," || known.mnemonic.is_some());
        while separator.is_some_and(|separator| parser.eat(separator)) {
            bits |= parse_case(parser, known)?;
        }
        Ok(bits)
    };
    if is_bracketed(known) { parser.bracketed("<", ">", cases) } else { cases(parser) }
}

fn is_bracketed(known: &Enum) -> bool {
    known.mnemonic.is_some() && !known.is_spaced
}

fn parse_case(parser: &mut Parser<'_>, known: &Enum) -> Result<u64> {
    let mark = parser.mark();
    let value = if parser.is_at("\"") {
        let (text, separator) = (parser.string()?, known.separator.as_deref().map(str::trim_ascii));
        let mut parts = text.split(|&byte| separator.is_some_and(|separator| separator.as_bytes() == [byte]));
        parts
            .try_fold(0, |bits, part| Some(bits | known.value_of(part.trim_ascii())?))
            .or((text.is_empty() && separator.is_some()).then_some(0))
    } else {
        parser.keyword().ok().and_then(|word| known.value_of(word.as_bytes()))
    };
    value.ok_or_else(|| {
        let cases: Vec<&str> = known.cases.iter().map(|(name, _)| &**name).collect();
        mark.error(format_args!("expected one of: {}", cases.join(", ")))
    })
}

pub(super) fn print_enum<'p, 'i>(printer: &'p mut Printer<'i>, known: &Enum, bits: u64) -> &'p mut Printer<'i> {
    let mut names = known.spelling(bits);
    let (first, second, separator) =
        (names.next().unwrap_or_default(), names.next(), known.separator.as_deref().unwrap_or_default());
    let rest = second.into_iter().chain(names);
    let [open, close] = if is_bracketed(known) { ["<", ">"] } else { ["", ""] };
    if known.mnemonic.is_some() || second.is_none() {
        printer.text(open).keyword_or_string(first);
        rest.fold(printer, |printer, name| printer.text(separator).keyword_or_string(name)).text(close)
    } else {
        printer.string(rest.fold(first.to_owned(), |text, name| text + separator + name))
    }
}

impl Parser<'_> {
    /// Takes the name of a case of an enum, as a keyword or a string.
    pub fn case<E: Enumeration>(&mut self) -> Result<E> {
        let (mark, bits) = (self.mark(), parse_case(self, mirlo_define::internal::declared::<E>())?);
        E::from_bits(bits).ok_or_else(|| mark.error("there is no such case"))
    }

    /// Takes one of the properties that `op` declares, as `$name` in a format would, and adds it to `op`.
    ///
    /// # Panics
    /// If it declares none of this name.
    pub fn property(&mut self, op: &mut crate::syntax::OpState, name: &str) -> Result<Attr> {
        let schema = self.at(op.name()).definition().and_then(|known| known.extensions().get::<OpSchema>()).cloned();
        let (schema, property) = declared(schema.as_ref(), name);
        let value = parse(self, schema, property)?;
        op.set(self, name, value);
        Ok(value)
    }
}

impl Printer<'_> {
    /// Prints one of the properties that `op` declares, as `$name` in a format would.
    ///
    /// # Panics
    /// If it declares none of this name.
    pub fn property(&mut self, op: OpRef<'_>, name: &str) -> &mut Self {
        let (schema, property) = declared(OpSchema::of(op), name);
        print(self, schema, Slot { property, attr: op.property(name) }, false)
    }
}

fn declared<'a>(op: Option<&'a OpSchema>, name: &str) -> (&'a Schema, &'a Property) {
    let find =
        |op: &'a OpSchema| Some((&op.schema, op.declaration().properties.iter().find(|known| known.name == name)?));
    op.and_then(find).unwrap_or_else(|| panic!("this op declares no property '{name}'"))
}

//! The syntax of a defined dialect's types and attributes.

use mirlo_core::{Attr, AttrRef, Ir, Item, NameRef, Payload, Type, TypeRef};
use mirlo_define::internal::{Member, Schema, enum_bits, mnemonic_of};
use mirlo_spec::ast::{Arity, Declaration, Field, Kind, Target};

use super::parse::Reader;
use super::print::Writer;
use super::{ItemFunctions, Result, properties};
use crate::lexical::bracketed_length;
use crate::syntax::{DialectSyntax, Parser, Printer};

/// The parts of the type or attribute that is being parsed, for its `syntax` hook to fill in.
#[derive(Debug)]
#[non_exhaustive]
pub struct ItemState {
    /// A place for each declared parameter, in order. One that is left empty gets its default, if it has one.
    pub parameters: Box<[Option<Attr>]>,
    /// The type that follows an attribute after a colon, or that the op gives it.
    pub ty: Option<Type>,
}

/// A dialect's name and a mnemonic.
type Path<'a> = (&'a str, &'a str);

impl DialectSyntax for Schema {
    fn parse_type(&self, parser: &mut Parser<'_>) -> Result<Option<Type>> {
        let Some(mnemonic) = mnemonic(parser, self, Kind::Type)? else { return Ok(None) };
        Ok(if let Item::Type(ty) = parse_body(parser, self, Kind::Type, mnemonic, None)? { Some(ty) } else { None })
    }

    fn parse_attr(&self, parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Option<Attr>> {
        let Some(mnemonic) = mnemonic(parser, self, Kind::Attr)? else { return Ok(None) };
        Ok(if let Item::Attr(attr) = parse_body(parser, self, Kind::Attr, mnemonic, ty)? { Some(attr) } else { None })
    }

    fn print_type(&self, printer: &mut Printer<'_>, ty: TypeRef<'_>) {
        print_whole(printer, ty.id().into());
    }

    fn print_attr(&self, printer: &mut Printer<'_>, attr: AttrRef<'_>) {
        print_whole(printer, attr.id().into());
    }

    fn alias<'a>(&'a self, ir: &'a Ir, item: Item) -> Option<&'a str> {
        let (kind, _, mnemonic) = identify(ir, item)?;
        if let Member::Declared(_, declaration) = self.member(kind, &mnemonic)? {
            declaration.alias.as_deref()
        } else {
            None
        }
    }

    fn inlines(&self, ir: &Ir, item: Item, parameter: Attr) -> bool {
        let Some((kind, _, mnemonic)) = identify(ir, item) else { return false };
        let Some(Member::Declared(index, owner)) = self.member(kind, &mnemonic) else { return false };
        let parameters = || self.parameters(index, str::from_utf8(&mnemonic).ok()?, ir, item);
        owner.inline.iter().filter_map(|&position| parameters()?.get(position)).any(|inlined| inlined == parameter)
    }
}

/// Gives `None` for what is kept as text.
fn mnemonic<'a>(parser: &mut Parser<'a>, schema: &Schema, kind: Kind) -> Result<Option<&'a str>> {
    if schema.ast().keeps(kind, parser.peek_keyword().as_bytes()) {
        return Ok(None);
    }
    let (mark, mnemonic) = (parser.mark(), parser.keyword()?);
    if schema.member(kind, mnemonic.as_bytes()).is_none() {
        let noun = if kind == Kind::Type { "type" } else { "attribute" };
        return Err(mark.error(format_args!("the dialect '{}' has no {noun} '{mnemonic}'", schema.ast().name)));
    }
    Ok(Some(mnemonic))
}

/// Takes what follows the mnemonic.
fn parse_body(parser: &mut Parser<'_>, schema: &Schema, kind: Kind, mnemonic: &str, ty: Option<Type>) -> Result<Item> {
    let mark = parser.mark();
    let (index, owner) = match schema.member(kind, mnemonic.as_bytes()) {
        Some(Member::Declared(index, owner)) => (index, owner),
        Some(Member::Enum(known)) if ty.is_none() => {
            let bits = properties::parse_enum(parser, known)?;
            return mark.blame(schema.enum_attr(parser, known, bits)).map(Item::Attr);
        }
        _ => return Err(mark.error(format_args!("'{}.{mnemonic}' cannot stand here", schema.ast().name))),
    };
    let mut item = ItemState { parameters: vec![None; owner.properties.len()].into(), ty };
    match (owner.syntax, &owner.format) {
        (Some(hook), _) => schema.hook::<ItemFunctions>(hook).0(parser, &mut item)?,
        (None, Some(steps)) => {
            let mut slots = parser.spare_slots.pop().unwrap_or_default();
            slots.reset(owner);
            Reader { schema, owner, slots: &mut slots, op: None }.steps(parser, steps)?;
            for (index, parameter) in item.parameters.iter_mut().enumerate() {
                *parameter = slots.field(Field::Property(index)).property;
            }
            parser.spare_slots.push(slots);
        }
        (None, None) => {}
    }
    mark.blame(schema.intern(parser, index, mnemonic.as_bytes(), &mut item.parameters, item.ty))
}

/// The kind of type that a format prints without its prefix, because the rule of a single value tells that.
#[inline]
pub(super) fn stripped_type(owner: &Declaration, target: Target) -> Option<Path<'_>> {
    let group = match target {
        Target::TypesOf(Field::Operand(index)) => &owner.operands[index],
        Target::TypesOf(Field::Result(index)) => &owner.results[index],
        _ => return None,
    };
    group.rule.dialect_type(owner).filter(|_| group.arity == Arity::One)
}

pub(super) fn parse_stripped_type(parser: &mut Parser<'_>, path: Path<'_>) -> Result<Type> {
    match parse_stripped(parser, Kind::Type, path)? {
        Some(Item::Type(ty)) => Ok(ty),
        _ => parser.ty(),
    }
}

impl Parser<'_> {
    /// Takes what follows `#dialect.mnemonic` in such an attribute, or else any attribute whole.
    pub fn stripped_attr(&mut self, dialect: &str, mnemonic: &str) -> Result<Attr> {
        match parse_stripped(self, Kind::Attr, (dialect, mnemonic))? {
            Some(Item::Attr(attr)) => Ok(attr),
            _ => self.attr(),
        }
    }
}

impl Printer<'_> {
    /// Prints a dialect's attribute without its `#dialect.mnemonic`, if anything follows that.
    pub fn stripped_attr(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.stripped(attr.into().into())
    }
}

/// Gives `None` where the text has the whole of it, or must have.
fn parse_stripped(parser: &mut Parser<'_>, kind: Kind, (dialect, mnemonic): Path<'_>) -> Result<Option<Item>> {
    let schema = parser.shared_registry().dialect(dialect).and_then(|dialect| dialect.extensions().get::<Schema>());
    if parser.is_at("<") && schema.is_none_or(|schema| schema.ast().keeps(kind, mnemonic.as_bytes())) {
        return parser.stripped_kept(kind, dialect, mnemonic).map(Some);
    }
    let has_body = |schema: &&Schema| match schema.member(kind, mnemonic.as_bytes()) {
        Some(Member::Declared(_, owner)) => owner.syntax.is_some() || owner.format.is_some(),
        member => member.is_some(),
    };
    let schema = schema.filter(has_body).filter(|_| !parser.is_at("#") && !parser.is_at("!"));
    schema.map(|schema| parser.nested(|parser| parse_body(parser, schema, kind, mnemonic, None))).transpose()
}

fn identify(ir: &Ir, item: Item) -> Option<(Kind, NameRef<'_>, NameRef<'_>)> {
    let (dialect, Payload::Parameters { mnemonic, .. }) = ir.payload(item)? else { return None };
    Some((if let Item::Type(_) = item { Kind::Type } else { Kind::Attr }, dialect, ir.at(mnemonic)))
}

fn print_whole(printer: &mut Printer<'_>, item: Item) {
    if let Some((_, _, mnemonic)) = identify(printer.ir(), item) {
        print_body(printer.text(mnemonic), item);
    }
}

/// Prints what follows the mnemonic. Of what is kept as text, that is nothing unless it is in angle brackets.
pub(crate) fn print_body(printer: &mut Printer<'_>, item: Item) -> Option<()> {
    let ir = printer.ir();
    if let (_, Payload::Text { text, embedded }) = ir.payload(item)? {
        let (start, has_type) =
            (mnemonic_of(text).len(), matches!(item, Item::Attr(attr) if ir.at(attr).ty().is_some()));
        let is_bracketed =
            text.get(start) == Some(&b'<') && bracketed_length(&text[start..]).ok()? == text.len() - start;
        let is_whole = embedded.first().is_none_or(|first| first.offset as usize >= start);
        return (is_bracketed && is_whole && !has_type).then(|| printer.kept_text(text, embedded, start));
    }
    let (kind, dialect, mnemonic) = identify(ir, item)?;
    let schema = ir.registry().dialect(dialect)?.extensions().get::<Schema>()?;
    match (schema.member(kind, &mnemonic)?, item) {
        (Member::Enum(known), Item::Attr(attr)) => {
            properties::print_enum(
                printer.text(if known.is_spaced { " " } else { "" }),
                known,
                enum_bits(known, ir.at(attr))?,
            );
        }
        (Member::Declared(index, owner), _) => {
            let parameters = schema.parameters(index, str::from_utf8(&mnemonic).ok()?, ir, item)?;
            match owner.syntax {
                Some(hook) => schema.hook::<ItemFunctions>(hook).1(printer, parameters),
                None => Writer::of_item(schema, owner, parameters).all(printer),
            }
        }
        (Member::Enum(_), Item::Type(_)) => {}
    }
    Some(())
}

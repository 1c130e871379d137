//! Making attributes of Rust values.

use mirlo_core::{Attr, AttrKind, Dictionary, Ir, Payload, Signedness, Type};
use mirlo_spec::ast::{Literal, Property, PropertyKind};

use super::{Enumeration, enum_attr};
use crate::Error;
use crate::rules::scalar;
use crate::schema::Schema;

/// A value for a property or a parameter.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_enums, missing_docs, reason = "internal")]
pub enum Given<'a> {
    Flag(bool),
    Integer(i64),
    Float(f64),
    Bytes(&'a [u8]),
    Type(Type),
    Integers(&'a [i64]),
    Attr(Attr),
    Attrs(&'a [Attr]),
    /// The dialect's attribute that the rule names, without parameters.
    Bare,
}

impl<'a> Given<'a> {
    /// A string or a symbol.
    pub fn bytes(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::Bytes(text.as_ref())
    }

    /// An enum's case.
    pub fn case(case: impl Enumeration) -> Self {
        Self::Integer(case.bits().cast_signed())
    }
}

impl<'a> From<&'a Literal> for Given<'a> {
    fn from(literal: &'a Literal) -> Self {
        match *literal {
            Literal::Flag(flag) => Self::Flag(flag),
            Literal::Integer(value) => Self::Integer(value),
            Literal::Float(value) => Self::Float(value),
            Literal::String(ref text) => Self::bytes(text),
            Literal::Integers(ref values) => Self::Integers(values),
            Literal::EmptyDictionary => Self::Attr(Dictionary::EMPTY.into()),
            Literal::Bare => Self::Bare,
            Literal::Empty => Self::Attrs(&[]),
        }
    }
}

impl Schema {
    /// The attribute that holds `given` for a property. A unit that is not set has none.
    pub fn attr_of(&self, ir: &mut Ir, property: &Property, given: Given<'_>) -> Result<Option<Attr>, Error> {
        let mut named = |rule| scalar(ir, rule).unwrap_or(Type::NONE);
        Ok(Some(match (&property.kind, given) {
            (_, Given::Attr(attr)) => attr,
            (_, Given::Attrs(elements)) => ir.array_attr(elements)?,
            (PropertyKind::Unit, Given::Flag(false)) => return Ok(None),
            (PropertyKind::Unit | PropertyKind::NativeFlag, Given::Flag(true)) => Attr::UNIT,
            (_, Given::Flag(flag)) => flag.into(),
            (&PropertyKind::Enum(index), Given::Integer(bits)) => {
                enum_attr(ir, &self.ast().enums[index], bits.cast_unsigned())?
            }
            (PropertyKind::Integer(rule), Given::Integer(value)) => {
                let ty = named(rule);
                ir.integer_attr(ty, value)?
            }
            (PropertyKind::Float(rule), Given::Float(value)) => {
                let ty = named(rule);
                ir.float_attr(ty, value)?
            }
            (PropertyKind::FlatSymbol, Given::Bytes(name)) => ir.symbol_attr(name),
            (_, Given::Bytes(text)) => ir.string_attr(text),
            (_, Given::Type(ty)) => ir.type_attr(ty)?,
            (PropertyKind::IntegerArray(rule), Given::Integers(values)) => {
                let ty = named(rule);
                let elements = values.iter().map(|&value| ir.integer_attr(ty, value)).collect::<Result<Vec<_>, _>>()?;
                ir.array_attr(&elements)?
            }
            (PropertyKind::Integers(rule), Given::Integers(values)) => {
                let element = named(rule);
                dense_integers(ir, element, values)?
            }
            (PropertyKind::Dialect(dialect, mnemonic), Given::Bare) => {
                let (dialect, mnemonic) = (ir.name(dialect), ir.name(mnemonic));
                ir.intern_attr(AttrKind::Dialect {
                    dialect,
                    payload: Payload::Parameters { mnemonic, parameters: &[] },
                    ty: None,
                })?
            }
            _ => return Err(Error::new(format_args!("'{}' cannot be made of {given:?}", property.name))),
        }))
    }
}

fn dense_integers(ir: &mut Ir, element: Type, values: &[i64]) -> Result<Attr, Error> {
    let (width, signedness) = ir.at(element).as_integer().unwrap_or((0, Signedness::Signless));
    if let Some(value) = values.iter().find(|&&value| !mirlo_core::Integer::new(value).fits(width, signedness)) {
        return Err(Error::new(format_args!("{value} is out of range for {}", ir.at(element))));
    }
    let data: Vec<u8> =
        values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(width.div_ceil(8) as usize)).collect();
    Ok(ir.intern_attr(AttrKind::DenseArray { element, data: &data })?)
}

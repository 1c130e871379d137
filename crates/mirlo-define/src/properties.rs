//! Properties and parameters as Rust values: reading them from attributes, and making attributes of them.

use mirlo_core::{Attr, AttrKind, AttrRef, Dictionary, Ir, OpRef, Payload, Signedness, Type, TypeKind};
use mirlo_spec::ast::{Enum, Kind, Literal, Member, Property, PropertyKind};

use crate::Error;
use crate::groups::declaration_of;
use crate::rules::scalar;
use crate::schema::Schema;

/// The Rust type of an `enum` or of `flags` in a definition.
pub trait Enumeration: Copy + 'static {
    /// The number that MLIR has for it.
    fn bits(self) -> u64;

    /// The case, or the set of flags, with this number.
    fn from_bits(bits: u64) -> Option<Self>;

    #[doc(hidden)]
    fn origin() -> (&'static Schema, &'static str);

    /// The case with this name.
    fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::from_bits(declared::<Self>().value_of(name.as_ref())?)
    }

    /// Its name, or the names of its flags.
    fn names(self) -> impl Iterator<Item = &'static str> {
        declared::<Self>().spelling(self.bits())
    }

    /// The value of an attribute that is of this enum.
    fn of(attr: AttrRef<'_>) -> Option<Self> {
        Self::from_bits(enum_bits(declared::<Self>(), attr)?)
    }

    /// Interns it as an attribute.
    ///
    /// # Errors
    /// If the registry has another dialect under this one's name, or forbids it as unknown.
    fn to_attr(self, ir: &mut Ir) -> Result<Attr, Error> {
        enum_attr(ir, declared::<Self>(), self.bits())
    }
}

/// What the definition says of an enum.
pub fn declared<E: Enumeration>() -> &'static Enum {
    let (schema, name) = E::origin();
    schema.ast().enums.iter().find(|known| known.name == name).expect("the type was generated from this definition")
}

/// The number in an attribute that is a valid one of the enum.
#[inline]
pub fn enum_bits(known: &Enum, attr: AttrRef<'_>) -> Option<u64> {
    let ir = attr.ir();
    let number = match (&known.mnemonic, attr.kind()) {
        (None, AttrKind::Integer { ty, .. }) => (ir.at(ty).kind()
            == TypeKind::Integer { width: known.width, signedness: Signedness::Signless })
        .then_some(attr),
        (
            Some(name),
            AttrKind::Dialect {
                dialect,
                payload: Payload::Parameters { mnemonic, parameters: &[Some(number)] },
                ty: None,
            },
        ) => (ir.at(mnemonic) == name.as_str() && ir.at(dialect) == known.dialect.as_str()).then(|| ir.at(number)),
        _ => None,
    };
    u64::try_from(number?.as_i64()?).ok().filter(|&bits| known.allows(bits))
}

pub(crate) fn enum_attr(ir: &mut Ir, known: &Enum, bits: u64) -> Result<Attr, Error> {
    let ty = ir.integer_type(known.width)?;
    let number = ir.integer_attr(ty, bits)?;
    let Some(mnemonic) = &known.mnemonic else { return Ok(number) };
    let (dialect, mnemonic) = (ir.name(&known.dialect), ir.name(mnemonic));
    let payload = Payload::Parameters { mnemonic, parameters: &[Some(number)] };
    Ok(ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None })?)
}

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

/// A property or a parameter, which may be absent.
#[derive(Clone, Copy)]
#[expect(clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
pub struct Slot<'a> {
    /// Its declaration.
    pub property: &'a Property,
    /// Its value.
    pub attr: Option<AttrRef<'a>>,
}

/// One property of an op that has a schema.
#[inline]
pub fn property(op: OpRef<'_>, index: usize) -> Slot<'_> {
    let property = &declaration_of(op).properties[index];
    Slot { property, attr: op.property(&property.name) }
}

impl Slot<'_> {
    /// Reads a value that may be absent.
    #[inline]
    pub fn optional<T>(self, read: fn(Self) -> Option<T>) -> Option<T> {
        read(self)
    }

    /// Reads a value that verified IR has.
    #[inline]
    pub fn required<T>(self, read: fn(Self) -> Option<T>) -> T {
        read(self).unwrap_or_else(|| panic!("'{}' no longer fits its definition", self.property.name))
    }

    /// Whether it is there, and says more than its absence would.
    #[inline]
    pub fn is_notable(self) -> bool {
        let Some(attr) = self.attr else { return false };
        match self.property.default() {
            None => true,
            Some(Literal::Flag(flag)) => read::flag(self) != Some(*flag),
            Some(Literal::Integer(value)) => read::integer(self) != Some(*value),
            Some(Literal::Float(value)) => {
                let kind = attr.ty().and_then(|ty| ty.as_float());
                !matches!(attr.kind(), AttrKind::Float { bits, .. } if Some(bits) == kind.map(|kind| kind.bits_of(*value)))
            }
            Some(Literal::String(text)) => attr.as_name().is_none_or(|name| name != text.as_str()),
            Some(Literal::Integers(values)) => read::integers(self).as_ref() != Some(values),
            Some(Literal::EmptyDictionary) => attr != Attr::from(Dictionary::EMPTY),
            Some(Literal::Bare) => has_notable_parameter(attr).unwrap_or(true),
            Some(Literal::Empty) => attr.kind() != AttrKind::Array(&[]),
        }
    }
}

fn has_notable_parameter(attr: AttrRef<'_>) -> Option<bool> {
    let ir = attr.ir();
    let (dialect, Payload::Parameters { mnemonic, parameters }) = ir.payload(attr.id())? else { return None };
    let schema = ir.registry().dialect(dialect)?.extensions().get::<Schema>()?;
    let Member::Declared(_, declaration) = schema.member(Kind::Attr, &ir.at(mnemonic))? else { return None };
    let mut slots = declaration.properties.iter().zip(parameters);
    Some(slots.any(|(property, value)| Slot { property, attr: value.map(|attr| ir.at(attr)) }.is_notable()))
}

/// How each kind of property is read. An absent one gives its default.
#[expect(missing_docs, reason = "each is what its name says")]
pub mod read {
    use mirlo_core::{Attr, AttrKind, AttrRef, NameRef, Payload, TypeRef};
    use mirlo_spec::ast::Literal;

    use super::{Enumeration, Slot};

    #[inline]
    pub fn flag(slot: Slot<'_>) -> Option<bool> {
        match (slot.attr, slot.property.default()) {
            (Some(attr), _) => Some(attr != Attr::FALSE),
            (None, Some(&Literal::Flag(flag))) => Some(flag),
            (None, _) => (slot.property.kind == mirlo_spec::ast::PropertyKind::Unit).then_some(false),
        }
    }

    /// The 64 bits of an integer, or the number in an enum's attribute.
    #[inline]
    pub fn integer(slot: Slot<'_>) -> Option<i64> {
        match (slot.attr.map(|attr| (attr.ir(), attr.kind())), slot.property.default()) {
            (Some((_, AttrKind::Integer { value, .. })), _) => Some(value.word(0).cast_signed()),
            (Some((ir, AttrKind::Dialect { payload: Payload::Parameters { parameters, .. }, .. })), _) => {
                ir.at((*parameters.first()?)?).as_i64()
            }
            (None, Some(&Literal::Integer(value))) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub fn case<E: Enumeration>(slot: Slot<'_>) -> Option<E> {
        E::from_bits(integer(slot)?.cast_unsigned())
    }

    pub fn float(slot: Slot<'_>) -> Option<f64> {
        match (slot.attr, slot.property.default()) {
            (None, Some(&Literal::Float(value))) => Some(value),
            (attr, _) => attr?.as_f64(),
        }
    }

    #[inline]
    pub fn integers(slot: Slot<'_>) -> Option<Vec<i64>> {
        let Some(attr) = slot.attr else {
            return if let Some(Literal::Integers(values)) = slot.property.default() {
                Some(values.clone())
            } else {
                None
            };
        };
        match attr.kind() {
            AttrKind::DenseArray { element: mirlo_core::Type::I64, data } => {
                Some(data.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).collect())
            }
            AttrKind::DenseArray { .. } | AttrKind::Dense { .. } => {
                Some(attr.as_dense()?.integers()?.map(|value| value as i64).collect())
            }
            _ => attr.as_array()?.map(|element| Some(element.as_integer()?.word(0).cast_signed())).collect(),
        }
    }

    pub fn list(slot: Slot<'_>) -> Option<Vec<AttrRef<'_>>> {
        slot.attr.map_or(Some(Vec::new()), |attr| Some(attr.as_array()?.collect()))
    }

    #[inline]
    pub fn name(slot: Slot<'_>) -> Option<NameRef<'_>> {
        slot.attr?.as_name().or(slot.attr?.as_flat_symbol())
    }

    #[inline]
    pub fn ty(slot: Slot<'_>) -> Option<TypeRef<'_>> {
        slot.attr?.as_type()
    }

    #[inline]
    pub fn attr(slot: Slot<'_>) -> Option<AttrRef<'_>> {
        slot.attr
    }
}

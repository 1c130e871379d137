//! Records, and their bytecode.
//!
//! A record stands for one of VHLO's types or attributes on its way to a file. It is a type or an attribute of that
//! dialect whose parameters are the code and then the [fields](Slot). So it is interned apart from the builtin one that
//! it was made from, which a location or an op of another dialect may need in the same file.

use mirlo_bytecode::{DialectCodec, Encoder, WriteError};
use mirlo_core::{Attr, AttrKind, AttrRef, Error, Ir, Item, Payload, Type, TypeKind, TypeRef};
use smallvec::SmallVec;

use super::codes::{self, Code, Slot};

pub(super) fn attr_record(ir: &mut Ir, code: u64, fields: &[Option<Attr>]) -> Result<Attr, Error> {
    let (dialect, mnemonic, parameters) = (ir.name(super::NAME), ir.name(RECORD), &parameters(ir, code, fields)?);
    ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::Parameters { mnemonic, parameters }, ty: None })
}

pub(super) fn type_record(ir: &mut Ir, code: u64, fields: &[Option<Attr>]) -> Result<Type, Error> {
    let (dialect, mnemonic, parameters) = (ir.name(super::NAME), ir.name(RECORD), &parameters(ir, code, fields)?);
    ir.intern_type(TypeKind::Dialect { dialect, payload: Payload::Parameters { mnemonic, parameters } })
}

const RECORD: &str = "record";

fn parameters(ir: &mut Ir, code: u64, fields: &[Option<Attr>]) -> Result<SmallVec<[Option<Attr>; 4]>, Error> {
    Ok([Some(ir.integer_attr(Type::I64, code)?)].iter().chain(fields).copied().collect())
}

pub(super) struct Codec;

impl DialectCodec for Codec {
    fn write_attr(&self, out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
        record(out, attr.ir(), attr.id().into(), codes::ATTRS)
    }

    fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
        record(out, ty.ir(), ty.id().into(), codes::TYPES)
    }
}

/// Writes nothing for VHLO that was parsed, which is text and stays so.
fn record(out: &mut Encoder<'_>, ir: &Ir, item: Item, table: &'static [Code]) -> Result<(), WriteError> {
    let Some((_, Payload::Parameters { parameters, .. })) = ir.payload(item) else { return Ok(()) };
    let mut fields = parameters.iter().map(|field| field.map(|field| ir.at(field)));
    let mut write = || {
        let number = fields.next()??.as_i64()?.cast_unsigned();
        out.varint(number);
        let slots = codes::find(table, number).map_or(&[][..], |code| code.slots);
        slots.iter().try_for_each(|&slot| field(out, slot, fields.next()?))
    };
    write().ok_or_else(|| WriteError::unsupported("a type or an attribute of VHLO has the wrong fields"))
}

fn field(out: &mut Encoder<'_>, slot: Slot, field: Option<AttrRef<'_>>) -> Option<()> {
    let signeds = |out: &mut Encoder<'_>, all: Vec<i64>| {
        out.count(all.len());
        all.into_iter().for_each(|number| out.signed(number));
    };
    match slot {
        Slot::Varint => out.varint(field?.as_i64()?.cast_unsigned()),
        Slot::Flag => out.varint(field?.as_bool()?.into()),
        Slot::Signed | Slot::Double | Slot::Number => out.number(field?.id()).ok()?,
        Slot::Signeds => signeds(out, field?.as_dense_array()?.collect()),
        Slot::Doubles => signeds(out, field?.as_dense_array()?.map(|it: f64| it.to_bits().cast_signed()).collect()),
        Slot::Text => out.string(field?.as_bytes()?),
        Slot::Data => match field?.kind() {
            AttrKind::Dense { data, .. } => out.blob(data),
            _ => return None,
        },
        Slot::Type => out.ty(field?.as_type()?.id()),
        Slot::Attr | Slot::SymbolOrAttr => out.attr(field?),
        Slot::OptionalAttr => out.optional_attr(field.map(Attr::from)),
        Slot::FlaggedAttr => {
            out.varint(field.is_some().into());
            field.into_iter().for_each(|attr| out.attr(attr));
        }
        Slot::Types | Slot::Attrs | Slot::Entries => {
            let mut elements = field?.as_array()?;
            out.count(elements.len() / if slot == Slot::Entries { 2 } else { 1 });
            let each = if slot == Slot::Types { Slot::Type } else { Slot::Attr };
            elements.try_for_each(|element| self::field(out, each, Some(element)))?;
        }
    }
    Some(())
}

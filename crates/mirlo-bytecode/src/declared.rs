//! The codec of a defined dialect, which interprets the `codes` of its definition.

use mirlo_core::{Attr, AttrRef, Ir, Item, Payload, Type, TypeRef};
use mirlo_define::internal::{Given, Schema, Slot, enum_bits, read, scalar};
use mirlo_spec::ast::{AttrRule, Code, Form, Kind, Member, Presence, Property, PropertyKind};
use smallvec::{SmallVec, smallvec};

use crate::{Decoder, DialectCodec, Encoder, ReadError, WriteError};

type List<T> = SmallVec<[T; 8]>;

impl DialectCodec for Schema {
    fn read_attr(&self, input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
        let Item::Attr(attr) = read_item(self, input, Kind::Attr)? else { unreachable!("its code is an attribute's") };
        Ok(attr)
    }

    fn read_type(&self, input: &mut Decoder<'_>) -> Result<Type, ReadError> {
        let Item::Type(ty) = read_item(self, input, Kind::Type)? else { unreachable!("its code is a type's") };
        Ok(ty)
    }

    fn write_attr(&self, out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
        write_item(self, out, attr.ir(), attr.id().into())
    }

    fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
        write_item(self, out, ty.ir(), ty.id().into())
    }
}

/// What stands for a parameter in a file. These are the ways of upstream's `DialectBytecodeWriter`.
#[derive(Clone, Copy, PartialEq)]
enum Wire {
    Byte,
    Varint,
    Signed,
    /// A varint whose low bit tells whether the rest counts.
    OptionalNumber,
    Float,
    String,
    Type,
    Attr,
    OptionalAttr,
    Integers,
    Types,
    Attrs,
}

impl Wire {
    fn of(schema: &Schema, parameter: &Property, form: Form) -> Self {
        let can_be_absent = form != Form::Flagged && parameter.presence == Presence::Optional;
        match (&parameter.kind, &parameter.rule) {
            _ if form == Form::Varint => Self::Varint,
            (PropertyKind::Unit, _) if form != Form::Whole => Self::Byte,
            (PropertyKind::Integer(_), _) if can_be_absent && form != Form::Whole => Self::OptionalNumber,
            _ if can_be_absent => Self::OptionalAttr,
            _ if form == Form::Whole => Self::Attr,
            (PropertyKind::Bool | PropertyKind::NativeFlag, _) => Self::Byte,
            (PropertyKind::Integer(_), _) => Self::Signed,
            (&PropertyKind::Enum(index), _) if schema.ast().enums[index].mnemonic.is_none() => Self::Signed,
            (PropertyKind::Float(_), _) => Self::Float,
            (PropertyKind::String | PropertyKind::SymbolName, _) => Self::String,
            (PropertyKind::Type, _) => Self::Type,
            (PropertyKind::Integers(_) | PropertyKind::IntegerArray(_), _) => Self::Integers,
            (_, AttrRule::Array(each) | AttrRule::List(each)) if each.kind() == PropertyKind::Type => Self::Types,
            (_, AttrRule::Array(_) | AttrRule::List(_)) => Self::Attrs,
            _ => Self::Attr,
        }
    }
}

fn read_item(schema: &Schema, input: &mut Decoder<'_>, kind: Kind) -> Result<Item, ReadError> {
    let (dialect, number) = (schema.ast(), input.varint()?);
    let code = dialect.codes.iter().find(|code| (code.kind, code.number) == (kind, number));
    let Some((code, member)) = code.and_then(|code| Some((code, dialect.member(kind, code.mnemonic.as_bytes())?)))
    else {
        let noun = if kind == Kind::Type { "a type" } else { "an attribute" };
        return Err(input.undecodable(&format!("{noun} with the code {number}")));
    };
    let item = match member {
        Member::Enum(known) => {
            let bits = input.varint()?;
            schema.enum_attr(input.ir(), known, bits).map(Item::Attr)
        }
        Member::Declared(index, item) => {
            let mut values: List<Option<Attr>> = smallvec![None; item.properties.len()];
            for &(position, form) in &code.fields {
                if form != Form::Flagged || input.bool()? {
                    values[position] = read_field(schema, input, &item.properties[position], form)?;
                }
            }
            schema.intern(input.ir(), index, code.mnemonic.as_bytes(), &mut values, None)
        }
    };
    item.map_err(|error| input.error(error))
}

fn read_field(
    schema: &Schema,
    input: &mut Decoder<'_>,
    parameter: &Property,
    form: Form,
) -> Result<Option<Attr>, ReadError> {
    let given = match Wire::of(schema, parameter, form) {
        Wire::Byte => Given::Flag(input.bool()?),
        Wire::Varint => Given::Flag(input.varint()? != 0),
        Wire::Signed => Given::Integer(input.signed()?),
        Wire::OptionalNumber => match input.varint()? {
            both if both & 1 == 0 => return Ok(None),
            both => Given::Integer((both >> 1).cast_signed()),
        },
        Wire::Float => {
            let ty = if let PropertyKind::Float(rule) = &parameter.kind { scalar(input.ir(), rule) } else { None };
            Given::Attr(input.number(ty.unwrap_or(Type::F64))?)
        }
        Wire::String => Given::Attr(input.string()?.into()),
        Wire::Type => Given::Type(input.ty()?),
        Wire::Attr => Given::Attr(input.attr().and_then(|attr| input.pay_for_elements(attr))?),
        Wire::OptionalAttr => return input.optional_attr()?.map(|attr| input.pay_for_elements(attr)).transpose(),
        Wire::Integers => Given::Integers(&list(input, Decoder::signed)?),
        Wire::Types => Given::Attrs(&list(input, |input| input.ty().and_then(|ty| Ok(input.ir().type_attr(ty)?)))?),
        Wire::Attrs => Given::Attrs(&list(input, Decoder::attr)?),
    };
    schema.attr_of(input.ir(), parameter, given).map_err(|error| input.error(error))
}

fn list<'a, T>(
    input: &mut Decoder<'a>,
    element: impl Fn(&mut Decoder<'a>) -> Result<T, ReadError>,
) -> Result<List<T>, ReadError> {
    (0..input.count()?).map(|_| element(input)).collect()
}

/// Uses the first code that can hold the item. Without one it writes nothing, which makes the item text.
fn write_item(schema: &Schema, out: &mut Encoder<'_>, ir: &Ir, item: Item) -> Result<(), WriteError> {
    let Some((_, Payload::Parameters { mnemonic, parameters })) = ir.payload(item) else { return Ok(()) };
    let (mnemonic, kind) = (ir.at(mnemonic), if let Item::Type(_) = item { Kind::Type } else { Kind::Attr });
    let mut codes = schema.ast().codes.iter().filter(|code| code.kind == kind && mnemonic == code.mnemonic.as_str());
    match (schema.ast().member(kind, &mnemonic), item) {
        (Some(Member::Enum(known)), Item::Attr(attr)) => {
            if let Some((code, bits)) = codes.next().zip(enum_bits(known, ir.at(attr))) {
                out.varint(code.number);
                out.varint(bits);
            }
        }
        (Some(Member::Declared(_, item)), _) => {
            let slots = item.properties.iter().zip(parameters);
            let slots: List<_> =
                slots.map(|(property, attr)| Slot { property, attr: attr.map(|it| ir.at(it)) }).collect();
            if let Some(code) = codes.find(|code| can_hold(schema, code, &slots)) {
                out.varint(code.number);
                code.fields.iter().try_for_each(|&(position, form)| write_field(schema, out, slots[position], form))?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn can_hold(schema: &Schema, code: &Code, slots: &[Slot<'_>]) -> bool {
    slots.iter().enumerate().all(|(position, &slot)| match code.fields.iter().find(|field| field.0 == position) {
        None => !slot.is_notable(),
        Some(&(_, form)) => match (Wire::of(schema, slot.property, form), slot.attr) {
            (Wire::OptionalNumber, Some(_)) => read::integer(slot) >= Some(0),
            (_, attr) => attr.is_some() || slot.property.presence == Presence::Optional,
        },
    })
}

fn write_field(schema: &Schema, out: &mut Encoder<'_>, slot: Slot<'_>, form: Form) -> Result<(), WriteError> {
    if form == Form::Flagged {
        out.bool(slot.attr.is_some());
    }
    // The IR has checked each parameter against its rule.
    match (Wire::of(schema, slot.property, form), slot.attr) {
        (_, None) if form == Form::Flagged => {}
        (Wire::Byte, _) => out.bool(slot.required(read::flag)),
        (Wire::Varint, _) => out.varint(slot.required(read::flag).into()),
        (Wire::OptionalNumber, _) => {
            out.varint(read::integer(slot).map_or(0, |number| number.cast_unsigned() << 1 | 1))
        }
        (Wire::OptionalAttr, attr) => out.optional_attr(attr.map(Attr::from)),
        (Wire::Signed, _) => out.signed(slot.required(read::integer)),
        (Wire::Float, _) => out.number(slot.required(read::attr).id())?,
        (Wire::String, _) => out.string(&slot.required(read::name)),
        (Wire::Type, _) => out.ty(slot.required(read::ty).id()),
        (Wire::Attr, _) => out.attr(slot.required(read::attr)),
        (Wire::Integers, _) => {
            let numbers = slot.required(read::integers);
            out.count(numbers.len());
            numbers.into_iter().for_each(|number| out.signed(number));
        }
        (wire @ (Wire::Types | Wire::Attrs), _) => {
            let elements = slot.required(read::list);
            out.count(elements.len());
            for element in elements {
                match element.as_type() {
                    Some(ty) if wire == Wire::Types => out.ty(ty.id()),
                    _ => out.attr(element),
                }
            }
        }
    }
    Ok(())
}

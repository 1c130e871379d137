//! From VHLO's types and attributes in bytecode to the builtin and stablehlo ones that they stand for.

use mirlo_bytecode::{Decoder, DialectCodec, Encoder, ReadError, ReadErrorKind, WriteError};
use mirlo_core::{Attr, AttrKind, AttrRef, Blob, Ir, Name, NamedAttr, Payload, Type, TypeKind, TypeRef};
use mirlo_dialects::{quant, shape};
use smallvec::SmallVec;

use super::codes::{self, Code, Slot};
use super::{encode, own_attr};

type Read<T> = Result<T, ReadError>;
type Fields = SmallVec<[Option<Attr>; 4]>;

pub(super) struct Codec;

impl DialectCodec for Codec {
    fn translates(&self) -> bool {
        true
    }

    fn read_attr(&self, input: &mut Decoder<'_>) -> Read<Attr> {
        let number = input.varint()?;
        let Some(code) = codes::find(codes::ATTRS, number) else { return Err(unknown("attribute", number)) };
        fields(input, code).and_then(|fields| attr(input.ir(), code, &fields))
    }

    fn read_type(&self, input: &mut Decoder<'_>) -> Read<Type> {
        let number = input.varint()?;
        let Some(code) = codes::find(codes::TYPES, number) else { return scalar(input.ir(), number) };
        fields(input, code).and_then(|fields| ty(input.ir(), code, &fields))
    }

    // The module keeps the registry that it was read with.
    fn write_attr(&self, out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
        encode::Codec.write_attr(out, attr)
    }

    fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
        encode::Codec.write_type(out, ty)
    }
}

fn unknown(noun: &str, number: u64) -> ReadError {
    ReadError::new(ReadErrorKind::Unsupported, format_args!("no {noun} of VHLO has the code {number}"))
}

/// Types and attributes nest by recursion through here, so all that is not on that path has a frame of its own.
fn fields(input: &mut Decoder<'_>, code: &Code) -> Read<Fields> {
    let mut fields = Fields::new();
    for &slot in code.slots {
        let mut parts = Vec::new();
        for _ in 0..part_count(input, slot)? {
            parts.extend(part(input, slot)?);
        }
        fields.push(field(input, slot, parts, &fields)?);
    }
    Ok(fields)
}

/// How many other types or attributes a field refers to.
fn part_count(input: &mut Decoder<'_>, slot: Slot) -> Read<usize> {
    Ok(match slot {
        Slot::Type | Slot::Attr | Slot::SymbolOrAttr | Slot::OptionalAttr => 1,
        Slot::FlaggedAttr => (input.varint()? != 0).into(),
        Slot::Types | Slot::Attrs => input.count()?,
        Slot::Entries => 2 * input.count()?,
        _ => 0,
    })
}

fn part(input: &mut Decoder<'_>, slot: Slot) -> Read<Option<Attr>> {
    match slot {
        Slot::Type | Slot::Types => input.ty().and_then(|ty| Ok(Some(input.ir().type_attr(ty)?))),
        Slot::OptionalAttr => input.optional_attr(),
        _ => input.attr().map(Some),
    }
}

#[inline(never)]
fn field(input: &mut Decoder<'_>, slot: Slot, parts: Vec<Attr>, before: &[Option<Attr>]) -> Read<Option<Attr>> {
    let ir = input.ir();
    let name = |attr: Attr| ir.at(attr).as_name().map(Name::from);
    Ok(Some(match slot {
        Slot::SymbolOrAttr if let Some(root) = name(parts[0]) => {
            ir.intern_attr(AttrKind::SymbolRef { root, nested: &[] })?
        }
        Slot::Type | Slot::Attr | Slot::SymbolOrAttr | Slot::OptionalAttr | Slot::FlaggedAttr => {
            return Ok(parts.first().copied());
        }
        Slot::Types | Slot::Attrs => ir.array_attr(&parts)?,
        Slot::Entries => {
            let entries = parts.chunks(2).map(|pair| Some(NamedAttr { name: name(pair[0])?, value: pair[1] }));
            let Some(entries) = entries.collect::<Option<Vec<_>>>() else {
                return Err(input.error("expected a string as the key of a dictionary"));
            };
            ir.dictionary(&entries)?.into()
        }
        _ => leaf(input, slot, before)?,
    }))
}

/// A field that refers to no other type or attribute.
fn leaf(input: &mut Decoder<'_>, slot: Slot, before: &[Option<Attr>]) -> Read<Attr> {
    let signeds = |input: &mut Decoder<'_>| (0..input.count()?).map(|_| input.signed()).collect::<Read<Vec<_>>>();
    let type_before = before.last().and_then(|&field| input.ir().at(field?).as_type().map(Type::from));
    Ok(match (slot, type_before) {
        (Slot::Varint, _) => {
            let number = input.varint()?;
            input.ir().integer_attr(Type::I64, number)?
        }
        (Slot::Signed, _) => input.number(Type::I64)?,
        (Slot::Double, _) => input.number(Type::F64)?,
        (Slot::Signeds, _) => signeds(input).map(|all| input.ir().dense_array_attr(&all))?,
        (Slot::Doubles, _) => {
            let all: Vec<_> = signeds(input)?.into_iter().map(|bits| f64::from_bits(bits.cast_unsigned())).collect();
            input.ir().dense_array_attr(&all)
        }
        (Slot::Flag, _) => match input.varint()? {
            flag @ (0 | 1) => (flag == 1).into(),
            other => return Err(input.error(format_args!("expected 0 or 1 for a flag, found {other}"))),
        },
        (Slot::Text, _) => input.string()?.into(),
        (Slot::Number, Some(ty)) => input.number(ty)?,
        (Slot::Data, Some(ty)) => input.blob().and_then(|data| elements(input.ir(), ty, &data))?,
        _ => unreachable!("a number or data follows its type, and the other fields are no leaves"),
    })
}

/// Booleans are packed, but for a while StableHLO wrote a byte for each. Only the length tells.
fn elements(ir: &mut Ir, ty: Type, data: &Blob) -> Read<Attr> {
    let (is_boolean, count) = (ir.at(ty).element_type().is_some_and(|it| it == Type::I1), ir.at(ty).element_count());
    if is_boolean && count.is_some_and(|count| count.div_ceil(8) != data.len() as u64) && **data != [0xFF] {
        return Ok(ir.dense_attr(ty, &data.iter().map(|&byte| byte != 0).collect::<Vec<_>>())?);
    }
    Ok(ir.intern_attr(AttrKind::Dense { ty, data })?)
}

#[inline(never)]
fn attr(ir: &mut Ir, code: &Code, fields: &[Option<Attr>]) -> Read<Attr> {
    let Some(mnemonic) = code.own else {
        let last = fields.last().copied().flatten().expect("a builtin attribute is its last field");
        let api_version = ir.at(last).as_i64().filter(|_| code.number == codes::API_VERSION);
        return api_version.map_or(Ok(last), |number| Ok(ir.integer_attr(Type::I32, number)?));
    };
    Ok(own_attr(ir, mnemonic, fields)?)
}

#[inline(never)]
fn scalar(ir: &mut Ir, number: u64) -> Read<Type> {
    let &(.., kind) = codes::SCALARS.iter().find(|scalar| scalar.0 == number).ok_or_else(|| unknown("type", number))?;
    Ok(ir.intern_type(kind)?)
}

#[inline(never)]
fn ty(ir: &mut Ir, code: &Code, fields: &[Option<Attr>]) -> Read<Type> {
    const BY_SLOT: &str = "a field is what its slot says";
    let field = |index: usize| ir.at(fields[index].expect(BY_SLOT));
    let ty = |index| field(index).as_type().expect(BY_SLOT).id();
    let types = |index| -> Vec<_> {
        field(index).as_array().expect(BY_SLOT).filter_map(AttrRef::as_type).map(Type::from).collect()
    };
    let sizes = |index| -> Vec<i64> { field(index).as_dense_array().expect(BY_SLOT).collect() };
    let kind = match code.number {
        codes::COMPLEX => TypeKind::Complex(ty(0)),
        codes::FUNCTION => TypeKind::Function { inputs: &types(0), results: &types(1) },
        codes::TENSOR => TypeKind::Tensor { shape: &sizes(0), element: ty(1), encoding: None },
        codes::ENCODED_TENSOR => TypeKind::Tensor { shape: &sizes(1), element: ty(2), encoding: fields[0] },
        codes::TUPLE => TypeKind::Tuple(&types(0)),
        codes::UNRANKED_TENSOR => TypeKind::UnrankedTensor { element: ty(0) },
        codes::BUFFER => TypeKind::MemRef { shape: &sizes(0), element: ty(1), layout: None, memory_space: None },
        codes::WITNESS => return shape::witness_type(ir).map_err(invalid),
        codes::QUANTIZED | codes::QUANTIZED_PER_AXIS => {
            let (is_signed, storage, expressed) = (field(0) == Attr::TRUE, ty(1), ty(2));
            let integer = |index| field(index).as_i64().expect(BY_SLOT);
            let (axis, [min, max], scales, zero_points) = if code.number == codes::QUANTIZED {
                let (scale, zero_point) = (field(3).as_f64().expect(BY_SLOT), integer(4));
                (None, [5, 6].map(integer), ir.dense_array_attr(&[scale]), ir.dense_array_attr(&[zero_point]))
            } else {
                (Some([integer(3)]), [4, 5].map(integer), field(6).id(), field(7).id())
            };
            let axes = axis.as_ref().map(|axis| &axis[..]);
            return quant::UniformType::builder(storage, is_signed, min, max, expressed, scales, zero_points)
                .axes(axes)
                .build(ir)
                .map_err(invalid);
        }
        _ => {
            let mnemonic = ir.name(code.own.expect("all other types are stablehlo's"));
            TypeKind::Dialect {
                dialect: ir.name("stablehlo"),
                payload: Payload::Parameters { mnemonic, parameters: fields },
            }
        }
    };
    Ok(ir.intern_type(kind)?)
}

fn invalid(error: mirlo_define::Error) -> ReadError {
    ReadError::new(ReadErrorKind::Invalid, error)
}

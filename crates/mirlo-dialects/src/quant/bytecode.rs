//! The encoding that upstream gives quantized types in bytecode: a code, and then the fields of that kind.

use mirlo_bytecode::{CodecHook, Decoder, DialectCodec, Encoder, ReadError, WriteError};
use mirlo_core::registry::Dialect;
use mirlo_core::{Type, TypeRef};

use super::{AnyType, CalibratedType, UniformType, calibrated_type};

const ANY: u64 = 1;
const ANY_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const PER_TENSOR: u64 = 4;
const PER_AXIS: u64 = 5;
const PER_BLOCK: u64 = 6;

type Read<T> = Result<T, ReadError>;

pub(super) fn add_codec(dialect: &mut Dialect) {
    dialect.extensions_mut().insert(CodecHook::new(Codec));
}

struct Codec;

impl DialectCodec for Codec {
    fn read_type(&self, input: &mut Decoder<'_>) -> Read<Type> {
        let ty = match input.varint()? {
            code @ (ANY | ANY_EXPRESSED) => {
                let (is_signed, storage) = (sign(input)?, input.ty()?);
                let expressed = (code == ANY_EXPRESSED).then(|| input.ty()).transpose()?;
                let (min, max) = (input.signed()?, input.signed()?);
                AnyType::builder(storage, is_signed, min, max).expressed(expressed).build(input.ir())
            }
            CALIBRATED => {
                let (expressed, min, max) = (input.ty()?, float(input)?, float(input)?);
                calibrated_type(input.ir(), expressed, min, max)
            }
            code @ (PER_TENSOR | PER_AXIS | PER_BLOCK) => return read_uniform(input, code),
            code => return Err(input.error(format_args!("no quantized type has the code {code}"))),
        };
        ty.map_err(|error| input.error(error))
    }

    fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
        if let Some(ty) = UniformType::of(ty) {
            write_uniform(out, ty);
        } else if let Some(ty) = AnyType::of(ty) {
            out.varint(if ty.expressed().is_some() { ANY_EXPRESSED } else { ANY });
            out.varint(ty.is_signed().into());
            [ty.storage()].into_iter().chain(ty.expressed()).for_each(|ty| out.ty(ty.id()));
            write_each(out, [ty.min(), ty.max()]);
        } else if let Some(ty) = CalibratedType::of(ty) {
            out.varint(CALIBRATED);
            out.ty(ty.expressed().id());
            write_each(out, [ty.min(), ty.max()].map(float_bits));
        }
        Ok(())
    }
}

fn read_uniform(input: &mut Decoder<'_>, code: u64) -> Read<Type> {
    let (is_signed, storage, expressed) = (sign(input)?, input.ty()?, input.ty()?);
    let range = |input: &mut Decoder<'_>| Read::Ok((input.signed()?, input.signed()?));
    let arrays = |input: &mut Decoder<'_>, scales: &[f64], zero_points: &[i64]| {
        (input.ir().dense_array_attr(scales), input.ir().dense_array_attr(zero_points))
    };
    let ((min, max), axes, sizes, (scales, zero_points)) = match code {
        PER_TENSOR => {
            let (scale, zero_point) = (float(input)?, input.signed()?);
            (range(input)?, None, None, arrays(input, &[scale], &[zero_point]))
        }
        PER_AXIS => {
            let (axis, range) = (input.varint()?.cast_signed(), range(input)?);
            let (scales, zero_points) = (list(input, float)?, list(input, Decoder::signed)?);
            (range, Some(vec![axis]), None, arrays(input, &scales, &zero_points))
        }
        _ => {
            let (range, axes, sizes) = (range(input)?, list(input, Decoder::signed)?, list(input, Decoder::signed)?);
            (range, Some(axes), Some(sizes), (input.attr()?, input.attr()?))
        }
    };
    UniformType::builder(storage, is_signed, min, max, expressed, scales, zero_points)
        .axes(axes.as_deref())
        .block_sizes(sizes.as_deref())
        .build(input.ir())
        .map_err(|error| input.error(error))
}

fn write_uniform(out: &mut Encoder<'_>, ty: UniformType<'_>) {
    let (axes, sizes, range) = (ty.axes(), ty.block_sizes(), [ty.min(), ty.max()]);
    out.varint(if sizes.is_some() { PER_BLOCK } else { axes.as_ref().map_or(PER_TENSOR, |_| PER_AXIS) });
    out.varint(ty.is_signed().into());
    out.ty(ty.storage().id());
    out.ty(ty.expressed().id());
    let numbers = || {
        let scales = ty.scales().as_dense().and_then(|all| all.values::<f64>()).into_iter().flatten();
        let zero_points = ty.zero_points().as_dense().and_then(|all| all.values::<i64>()).into_iter().flatten();
        [scales.map(float_bits).collect::<Vec<_>>(), zero_points.collect()]
    };
    match (axes, sizes) {
        (None, _) => write_each(out, numbers().into_iter().flatten().chain(range)),
        (Some(axes), None) => {
            out.varint(axes[0].cast_unsigned());
            write_each(out, range);
            write_lists(out, numbers());
        }
        (Some(axes), Some(sizes)) => {
            write_each(out, range);
            write_lists(out, [axes, sizes]);
            out.attr(ty.scales());
            out.attr(ty.zero_points());
        }
    }
}

/// The flags of a type, of which there is only one.
fn sign(input: &mut Decoder<'_>) -> Read<bool> {
    match input.varint()? {
        flags @ (0 | 1) => Ok(flags == 1),
        flags => Err(input.error(format_args!("a quantized type has the unknown flags {flags:#x}"))),
    }
}

fn float(input: &mut Decoder<'_>) -> Read<f64> {
    Ok(f64::from_bits(input.signed()?.cast_unsigned()))
}

fn float_bits(value: f64) -> i64 {
    value.to_bits().cast_signed()
}

fn list<'a, T>(input: &mut Decoder<'a>, item: fn(&mut Decoder<'a>) -> Read<T>) -> Read<Vec<T>> {
    (0..input.count()?).map(|_| item(input)).collect()
}

fn write_each(out: &mut Encoder<'_>, numbers: impl IntoIterator<Item = i64>) {
    numbers.into_iter().for_each(|number| out.signed(number));
}

fn write_lists(out: &mut Encoder<'_>, lists: [Vec<i64>; 2]) {
    for list in lists {
        out.count(list.len());
        write_each(out, list);
    }
}

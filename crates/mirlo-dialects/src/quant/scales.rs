//! What follows the expressed type in `!quant.uniform`: its scales, each with a zero point unless that is zero.
//!
//! ```text
//! , 0.5:3                                   one for all elements
//! :1, {0.5:3,0.25}                          one for each position along an axis
//! :{0:1, 1:4}, {{0.5:3, 0.25}, {1.0, 2.0}}  one for each block, after the axes and the sizes of the blocks
//! ```

use std::ops::RangeInclusive;

use mirlo_core::{Attr, AttrKind, AttrRef, Dense, Error, FloatKind, Ir, Type};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use crate::shared::Parsed;

/// The numbers that have been read.
struct Pairs {
    /// The type that the scales are kept in.
    kind: FloatKind,
    /// The scales that the expressed type can hold.
    allowed: RangeInclusive<f64>,
    scales: Vec<f64>,
    zero_points: Vec<i64>,
}

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let mark = parser.mark();
    let [storage, expressed] = [0, 1].map(|index| targets.property(index).and_then(|ty| parser.at(ty).as_type()));
    let (Some(storage), Some(kind)) = (storage.map(Type::from), expressed.and_then(|ty| ty.as_float())) else {
        return Err(mark.error("expected a float type before this"));
    };
    let (has_axes, has_blocks) = (parser.eat(":"), parser.is_at("{"));
    if has_axes && has_blocks {
        let block =
            |parser: &mut Parser<'_>| Ok((parser.integer()?, parser.expect(":").and_then(|()| parser.integer())?));
        let (axes, sizes): (Vec<i32>, Vec<i64>) = parser.collect::<(i32, i64)>("{", "}", block)?.into_iter().unzip();
        *targets.property(2) = Some(parser.dense_array_attr(&axes));
        *targets.property(3) = Some(parser.dense_array_attr(&sizes));
    } else if has_axes {
        let axis = parser.integer::<i32>()?;
        *targets.property(2) = Some(parser.dense_array_attr(&[axis]));
    }
    parser.expect(",")?;

    let kept = if has_blocks { kind } else { FloatKind::F64 };
    let mut pairs = Pairs { kind: kept, allowed: positive_range(kind), scales: Vec::new(), zero_points: Vec::new() };
    let shape = if has_axes { pairs.parse_nested(parser)? } else { pairs.parse_one(parser).map(|()| Vec::new())? };
    let [scales, zero_points] = if has_blocks {
        // Upstream prints these as signed whatever the storage is, so both readings of the bits are taken.
        let width = parser.at(storage).bit_width().unwrap_or(1);
        if let Some(wide) = pairs.zero_points.iter().find(|point| !(-1 << (width - 1)..1 << width).contains(*point)) {
            return Err(mark.error(format_args!("the zero point {wide} does not fit in {width} bits")));
        }
        let (expressed, scales) = (parser.float_type(kind), pairs.scales.iter().map(|&scale| kind.bits_of(scale)));
        let zero_points = pairs.zero_points.iter().map(|&point| point as u128 & ((1 << width) - 1));
        [
            mark.blame(tensor(parser, &shape, expressed, scales))?,
            mark.blame(tensor(parser, &shape, storage, zero_points))?,
        ]
    } else {
        [parser.dense_array_attr(&pairs.scales), parser.dense_array_attr(&pairs.zero_points)]
    };
    *targets.property(4) = Some(scales);
    *targets.property(5) = Some(zero_points);
    Ok(())
}

impl Pairs {
    fn parse_one(&mut self, parser: &mut Parser<'_>) -> Parsed {
        let (mark, scale) = (parser.mark(), parser.float(self.kind)?);
        if !scale.is_nan() && !self.allowed.contains(&scale) {
            let (least, most) = (self.allowed.start(), self.allowed.end());
            return Err(mark.error(format_args!("the expressed type allows scales from {least:e} to {most:e} only")));
        }
        self.scales.push(scale);
        self.zero_points.push(if parser.eat(":") { parser.integer()? } else { 0 });
        Ok(())
    }

    /// Takes lists in braces, nested to any depth, and gives their shape.
    fn parse_nested(&mut self, parser: &mut Parser<'_>) -> Parsed<Vec<i64>> {
        parser.expect("{")?;
        let mut rank = 1;
        while parser.eat("{") {
            rank += 1;
        }
        // For each depth: the length of the first list there, and that of the open one so far.
        let (mut shape, mut lengths) = (vec![0; rank], vec![1; rank]);
        loop {
            self.parse_one(parser)?;
            let mut depth = rank - 1;
            while !parser.eat(",") {
                let (mark, length) = (parser.mark(), std::mem::replace(&mut lengths[depth], 1));
                parser.expect("}")?;
                let wanted = std::mem::replace(&mut shape[depth], length);
                if wanted != 0 && wanted != length {
                    return Err(mark.error(format_args!("this list has the length {length}, but another has {wanted}")));
                }
                let Some(outer) = depth.checked_sub(1) else { return Ok(shape) };
                depth = outer;
            }
            lengths[depth] += 1;
            (depth + 1..rank).try_for_each(|_| parser.expect("{"))?;
        }
    }
}

/// From the least float of this kind that is above zero to the greatest that is finite, both rounded to `f64`.
fn positive_range(kind: FloatKind) -> RangeInclusive<f64> {
    // One kind has neither a sign nor a zero.
    let has_sign = kind != FloatKind::F8E8M0FNU;
    let ones = u128::MAX >> (128 - kind.width() + u32::from(has_sign));
    // A kind keeps no patterns, one, or a whole exponent for what is not finite.
    let tops = [0, 1, 1 << (kind.precision() - 1)].map(|kept| kind.to_f64(ones - kept));
    kind.to_f64(has_sign.into())..=tops.into_iter().find(|top| top.is_finite()).unwrap_or(f64::INFINITY)
}

/// Dense elements with these bits.
fn tensor(ir: &mut Ir, shape: &[i64], element: Type, values: impl Iterator<Item = u128>) -> Result<Attr, Error> {
    let ty = ir.tensor_type(shape, element)?;
    let size = ir.at(element).dense_size().unwrap_or(0);
    let mut data: Vec<u8> = values.flat_map(|bits| bits.to_le_bytes().into_iter().take(size)).collect();
    if ir.at(element).bit_width() == Some(1) {
        data = data.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect();
    }
    ir.intern_attr(AttrKind::Dense { ty, data: &data.into() })
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let [axes, sizes, scales, zero_points] = [2, 3, 4, 5].map(|index| fields.property(index));
    let Some((scales, zero_points)) = scales.zip(zero_points.and_then(AttrRef::as_dense)) else { return };
    let Some(numbers) = scales.as_dense() else { return };
    let (shape, separator) = match (axes, sizes) {
        (Some(axes), Some(sizes)) => {
            let [axes, sizes] = [axes, sizes].map(|array| array.as_dense().and_then(Dense::integers));
            let blocks = axes.into_iter().flatten().zip(sizes.into_iter().flatten());
            printer.text(":{").separated(blocks, |printer, (axis, size)| printer.integer(axis).text(":").integer(size));
            printer.text("}");
            (scales.ty().and_then(|ty| ty.shape()).unwrap_or_default(), ", ")
        }
        (Some(axis), None) => {
            printer.text(":").array_elements(axis);
            (&[numbers.len() as i64][..], ",")
        }
        (None, _) => (&[][..], ""),
    };
    // How many lists have their edge before the pair at `index`.
    let edges = |index: u64| {
        let strides = shape.iter().rev().scan(1, |stride, &size| {
            *stride *= size as u64;
            Some(*stride)
        });
        strides.take_while(|&stride| index.is_multiple_of(stride)).count()
    };
    for index in 0..numbers.len() {
        printer.text(if index == 0 { ", " } else { separator }).text("{".repeat(edges(index)));
        print_pair(printer, numbers, zero_points, index).text("}".repeat(edges(index + 1)));
    }
}

fn print_pair<'p, 'i>(
    printer: &'p mut Printer<'i>,
    scales: Dense<'_>,
    zero_points: Dense<'_>,
    index: u64,
) -> &'p mut Printer<'i> {
    let bits = |all: Dense<'_>| all.element_bytes(index).iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
    printer.float(scales.element_type().as_float().unwrap_or(FloatKind::F64), bits(scales));
    let spare = 128 - zero_points.element_type().bit_width().unwrap_or(64);
    match (bits(zero_points) << spare) as i128 >> spare {
        0 => printer,
        point => printer.text(":").integer(point),
    }
}

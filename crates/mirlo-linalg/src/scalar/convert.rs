//! From one type of element to another, by value or by bits.

use std::cmp::Ordering;

use mirlo_core::Type;

use crate::code::Class::{Boolean, Complex, Float, Other, Signed, Unsigned};
use crate::code::Number;

pub(crate) fn conversion(x: Number<'_>, to: Type) -> Number<'_> {
    let code = x.code;
    let cast = |name| code.op(name, &[x], to);
    let growth = code.width(to).cmp(&x.width());
    match (x.class(), code.class(to), growth) {
        _ if x.element == to => x,
        (Other, ..) => x.unsupported("convert"),
        (_, Other, _) => code.value(x.value(), to).unsupported("convert"),
        (Complex, Complex, _) => x.real().convert(code.part(to)).complex(x.imag().convert(code.part(to))),
        (Complex, ..) => x.real().convert(to),
        (_, Complex, _) => x.convert(code.part(to)).complex(0.0),
        (_, Boolean, _) => x.ne(0.0),
        (Float, Float, Ordering::Greater) => cast("arith.extf"),
        (Float, Float, Ordering::Less) => cast("arith.truncf"),
        (Float, Float, Ordering::Equal) => x.convert(Type::F32).convert(to),
        (Float, ..) => saturate(x, to),
        (Signed, Float, _) => cast("arith.sitofp"),
        (Boolean | Unsigned, Float, _) => cast("arith.uitofp"),
        (Signed, _, Ordering::Greater) => cast("arith.extsi"),
        (_, _, Ordering::Greater) => cast("arith.extui"),
        (_, _, Ordering::Less) => cast("arith.trunci"),
        (_, _, Ordering::Equal) => code.value(x.value(), to),
    }
}

/// What is out of range becomes the nearest integer in range, and NaN becomes 0.
fn saturate(x: Number<'_>, to: Type) -> Number<'_> {
    // A narrower float may not reach the ends of the range.
    let x = if x.width() < 32 { x.convert(Type::F32) } else { x };
    let (code, width) = (x.code, x.code.width(to));
    let (name, low, end) = match code.class(to) {
        Signed => ("arith.fptosi", -1_i128 << (width - 1), 1_i128 << (width - 1)),
        _ => ("arith.fptoui", 0, 1 << width),
    };
    let rounded = code.op(name, &[x.max(low as f64)], to);
    x.ne(x).select(0.0, x.ge(end as f64).select(code.integer(to, end - 1), rounded))
}

/// The same bits as another type. The real part of a complex number has the lower ones.
pub(crate) fn reinterpretation(x: Number<'_>, to: Type) -> Number<'_> {
    let code = x.code;
    match (x.class(), code.class(to)) {
        _ if code.stored(x.element) == code.stored(to) => code.value(x.value(), to),
        (Other, _) | (_, Other) => x.unsupported("bitcast_convert"),
        (Complex, _) => concatenate_bits(&[x.real().bits(), x.imag().bits()]).bitcast(to),
        (_, Complex) => {
            let (bits, half) = (x.bits(), x.width() / 2);
            let halves = [bits, bits.op("arith.shrui", &[bits.like(half.into())])];
            let [real, imag] = halves.map(|bits| bits.convert(code.unsigned_type(half)).bitcast(code.part(to)));
            real.complex(imag)
        }
        _ => code.op("arith.bitcast", &[x], to),
    }
}

/// One integer with the bits of all these unsigned ones, the first lowest.
pub(crate) fn concatenate_bits<'c>(pieces: &[Number<'c>]) -> Number<'c> {
    let (first, width) = (pieces[0], pieces[0].width());
    let whole = first.code.unsigned_type(width * pieces.len() as u32);
    (1..).zip(&pieces[1..]).fold(first.convert(whole), |low, (index, piece)| {
        low | piece.convert(whole).op("arith.shli", &[low.like((index * width).into())])
    })
}

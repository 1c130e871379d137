//! Functions that work on the bits of their operands.

use crate::code::{Class, Number};

pub(super) fn next_after<'c>(x: Number<'c>, y: Number<'c>) -> Number<'c> {
    if x.class() != Class::Float {
        return x.unsupported("next_after");
    }
    let bits = x.bits();
    let least = (y.bits() & bits.like_bits(1 << (x.width() - 1))) | 1.0;
    let stepped = (x.lt(y) ^ x.lt(0.0)).select(bits + 1.0, bits - 1.0);
    let next = x.eq(y).select(y, x.eq(0.0).select(least, stepped).bitcast(x.element));
    (x.ne(x) | y.ne(y)).select(x + y, next)
}

pub(super) fn mulhi<'c>(x: Number<'c>, y: Number<'c>) -> Number<'c> {
    let (code, width, is_signed) = (x.code, x.width(), x.class() == Class::Signed);
    if width < 64 || code.is_scalar() {
        let wide = if is_signed { code.integer_type(2 * width) } else { code.unsigned_type(2 * width) };
        return (x.convert(wide) * y.convert(wide)).shift_right(f64::from(width)).convert(x.element);
    }
    // StableHLO has nothing wider, so this is long multiplication of halves.
    let low = |whole: Number<'c>| whole & f64::from(u32::MAX);
    let high = |whole: Number<'c>| whole.shift_right(32.0);
    let ([a, b], [c, d]) = ([high(x), low(x)], [high(y), low(y)]);
    let middle = a * d + high(b * d);
    let unsigned = a * c + high(middle) + high(b * c + low(middle));
    // A negative factor, read as unsigned, is too large by 2⁶⁴.
    if is_signed { unsigned - (x.shift_right_signed(63.0) & y) - (y.shift_right_signed(63.0) & x) } else { unsigned }
}

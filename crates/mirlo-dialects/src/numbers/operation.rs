//! What `arith` and `index` do with two integers.

use super::Int;

/// An operation on two integers of one width. Where it matters, they are read as signed (`S`) or as unsigned (`U`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    DivS,
    DivU,
    CeilDivS,
    CeilDivU,
    FloorDivS,
    RemS,
    RemU,
    MaxS,
    MaxU,
    MinS,
    MinU,
    Shl,
    ShrS,
    ShrU,
}

impl Operation {
    /// The exact result for the low `width` bits of the operands, which need not fit in as many.
    ///
    /// There is none for a division by zero, or for a shift by the width or more.
    pub(crate) fn apply(self, a: Int, b: Int, width: u32) -> Option<Int> {
        use Operation::*;
        let (a, b) = match self {
            DivU | CeilDivU | RemU | MaxU | MinU | ShrU => (a.unsigned(width), b.unsigned(width)),
            Shl | ShrS => (a.signed(width), b.unsigned(width)),
            _ => (a.signed(width), b.signed(width)),
        };
        let count = || b.to::<u32>().filter(|&count| count < width);
        Some(match self {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
            MaxS | MaxU => a.max(b),
            MinS | MinU => a.min(b),
            Shl => a << count()?,
            ShrS | ShrU => a >> count()?,
            _ if b == Int::ZERO => return None,
            DivS | DivU => a / b,
            RemS | RemU => a % b,
            CeilDivS | CeilDivU => -floor_divide(-a, b),
            FloorDivS => floor_divide(a, b),
        })
    }
}

fn floor_divide(a: Int, b: Int) -> Int {
    let was_rounded_up = a.is_negative() != b.is_negative() && a.clone() % b.clone() != Int::ZERO;
    a / b - was_rounded_up.into()
}

//! The folds of `index`, each with the name of its op.
//!
//! An index may have 32 bits or 64, so a constant is folded only if it is right for both.

use std::cmp::Ordering;

use mirlo_core::{Attr, AttrKind, Builder, Ir, Op, OpRef, Type, Value, ValueRef};
use mirlo_transform::fold::Folded;

use super::{Cmp, CmpPredicate};
use crate::arith::CmpIPredicate;
use crate::numbers::Operation::{self, *};
use crate::numbers::{Int, constant, scalar, scalar_bits, width};

const WIDTHS: [u32; 2] = [32, 64];

/// Builds an `index.constant` or an `index.bool.constant`. The dialect has no other integers.
pub(super) fn materialize(builder: &mut Builder<'_>, constant: Attr, ty: Type) -> Option<Value> {
    let name = match builder.at(constant).kind() {
        AttrKind::Integer { ty: Type::INDEX, .. } if ty == Type::INDEX => "index.constant",
        AttrKind::Integer { ty: Type::I1, .. } if ty == Type::I1 => "index.bool.constant",
        _ => return None,
    };
    Some(builder.op(name).property("value", constant).results([ty]).value())
}

pub(super) fn number(value: ValueRef<'_>) -> Option<Int> {
    scalar_bits(constant(value)?)
}

/// The result in 64 bits, if its low half is the result in 32.
pub(super) fn apply(operation: Operation, a: Int, b: Int) -> Option<Int> {
    let [narrow, wide] = WIDTHS.map(|width| operation.apply(a.clone(), b.clone(), width));
    wide.filter(|wide| narrow.is_some_and(|narrow| narrow.signed(32) == wide.clone().signed(32)))
        .filter(|_| !matches!(operation, Shl | ShrS | ShrU) || b.fits_unsigned(5))
}

fn fold(ir: &mut Ir, op: Op, operation: Operation) -> Option<Folded> {
    let (lhs, rhs) = (ir.at(op).operand(0), ir.at(op).operand(1));
    match (operation, number(lhs), number(rhs)?) {
        (_, Some(a), b) => scalar(ir, Type::INDEX, apply(operation, a, b)?).map(Folded::from),
        (Add | Sub, _, Int::Small(0)) | (Mul, _, Int::Small(1)) => Some(lhs.id().into()),
        (Mul, _, Int::Small(0)) => Some(rhs.id().into()),
        _ => None,
    }
}

macro_rules! folds {
    ($($name:ident $operation:ident)*) => {
        $(pub(super) fn $name(ir: &mut Ir, op: Op) -> Option<Folded> {
            fold(ir, op, $operation)
        })*

        /// What an op of two indices does.
        pub(super) fn operation(op: OpRef<'_>) -> Option<Operation> {
            $(if op.name() == concat!("index.", stringify!($name)) {
                return Some($operation);
            })*
            None
        }
    };
}

folds! {
    add Add   sub Sub   mul Mul   and And   or Or   xor Xor
    maxs MaxS   maxu MaxU   mins MinS   minu MinU
    shl Shl   shrs ShrS   shru ShrU
    divs DivS   divu DivU   ceildivs CeilDivS   ceildivu CeilDivU   floordivs FloorDivS   rems RemS   remu RemU
}

pub(super) fn casts(ir: &mut Ir, op: Op) -> Option<Folded> {
    cast(ir, op, Int::signed)
}

pub(super) fn castu(ir: &mut Ir, op: Op) -> Option<Folded> {
    cast(ir, op, Int::unsigned)
}

/// An index can become `i1`, which is the only integer that the dialect has constants of.
fn cast(ir: &mut Ir, op: Op, read: fn(Int, u32) -> Int) -> Option<Folded> {
    let (input, ty) = (ir.at(op).operand(0), ir.at(op).result(0).ty().id());
    let bits = read(number(input).filter(|_| [Type::INDEX, Type::I1].contains(&ty))?, width(input.ty()));
    scalar(ir, ty, bits).map(Folded::from)
}

impl CmpPredicate {
    pub(super) fn in_arith(self) -> CmpIPredicate {
        use CmpIPredicate::*;
        [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][self as usize]
    }
}

pub(super) fn cmp(ir: &mut Ir, op: Cmp) -> Option<Folded> {
    let op = op.at(ir);
    let predicate = op.pred().in_arith();
    if op.lhs() == op.rhs() {
        return Some(Attr::from(predicate.accepts(Ordering::Equal)).into());
    }
    let bound = number(op.rhs())?;
    let [narrow, wide] = WIDTHS.map(|width| compare_range(predicate, range(op.lhs(), width)?, &bound, width));
    wide.filter(|_| narrow == wide).map(|truth| Attr::from(truth).into())
}

/// The least and the greatest that a value can be. They are both signed or both unsigned.
fn range(value: ValueRef<'_>, width: u32) -> Option<(Int, Int)> {
    if let Some(known) = number(value) {
        return Some((known.clone().signed(width), known.signed(width)));
    }
    let op = value.defining_op().filter(|op| op.operands().len() == 2)?;
    let limit = number(op.operand(1))?;
    match operation(op)? {
        MaxS => Some((limit.signed(width), Int::greatest(width))),
        MinS => Some((Int::least(width), limit.signed(width))),
        MaxU => Some((limit.unsigned(width), Int::from(-1).unsigned(width))),
        MinU => Some((Int::ZERO, limit.unsigned(width))),
        _ => None,
    }
}

/// The answer that all numbers of a range give, if they agree.
fn compare_range(predicate: CmpIPredicate, (low, high): (Int, Int), bound: &Int, width: u32) -> Option<bool> {
    // The answer can change only at the bound, or where one reading of the bits wraps around.
    let turns = [bound.clone(), Int::least(width), Int::ZERO].into_iter();
    let turns = turns.flat_map(|turn| [turn.clone().signed(width), turn.unsigned(width)]);
    let near = turns.flat_map(|turn| [-1, 0, 1].map(|step| turn.clone() + step.into()));
    let holds = |number: Int| predicate.holds(number, bound.clone(), width);
    let answer = holds(low.clone());
    near.filter(|number| (&low..=&high).contains(&number)).all(|number| holds(number) == answer).then_some(answer)
}

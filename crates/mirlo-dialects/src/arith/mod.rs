//! `arith`: arithmetic on integers and floats, and on vectors and tensors of them.

mod fold;
mod patterns;

use std::cmp::Ordering;

use mirlo_core::{AttrKind, OpRef, Signedness, Type, TypeKind};
use mirlo_text::syntax::Namer;
use mirlo_verify::{Context, require};

pub(crate) use self::fold::materialize;
pub(crate) use self::patterns::choices::negated;
use self::patterns::{casts, choices, numbers};
use crate::shared::patterns::skip_twin;
use crate::shared::shapes::shapes_agree;
use crate::shared::{Verdict, constant_integer, element_or_self};

include!(concat!(env!("OUT_DIR"), "/arith.rs"));

/// `%c4`, `%c-1_i8`, `%true` or `%cst`
fn name_constant(namer: &mut Namer<'_>, op: ConstantRef<'_>) {
    let (result, value) = (op.result(), op.value());
    let number = || match value.as_i64() {
        Some(small) => small.to_string(),
        None => value.to_string().split(' ').next().unwrap_or_default().to_owned(),
    };
    match (value.as_bool(), value.kind()) {
        (Some(truth), _) => namer.name(result, if truth { "true" } else { "false" }),
        (_, AttrKind::Integer { ty: Type::INDEX, .. }) => namer.name(result, format!("c{}", number())),
        (_, AttrKind::Integer { .. }) => {
            namer.name(result, format!("c{}_i{}", number(), result.ty().bit_width().unwrap_or(0)))
        }
        _ => namer.name(result, "cst"),
    }
}

/// `%c4_vscale`
fn name_vscale_multiple(namer: &mut Namer<'_>, op: MuliRef<'_>) {
    for (factor, other) in [(op.lhs(), op.rhs()), (op.rhs(), op.lhs())] {
        if other.defining_op().is_some_and(|source| source.name() == "vector.vscale")
            && let Some(factor) = constant_integer(factor)
        {
            return namer.name(op.result(), format!("c{factor}_vscale"));
        }
    }
}

fn verify_constant(op: ConstantRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (value, ty) = (op.value(), op.result().ty());
    let is_signless = ty.as_integer().is_none_or(|(_, signedness)| signedness == Signedness::Signless);
    require!(op, is_signless, "needs a signless integer type, but has {ty}");
    let is_numeric = !matches!(value.kind(), AttrKind::String { .. } | AttrKind::Dialect { .. })
        || ty.element_type().is_some() && value.as_bytes().is_none();
    require!(op, is_numeric, "needs an integer, a float or elements, but has {value}");
    let is_scalable = matches!(ty.kind(), TypeKind::Vector { scalable, .. } if scalable.contains(&true));
    let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
    require!(op, !is_scalable || is_splat, "needs one value for all elements of the scalable {ty}");
    Ok(())
}

fn verify_wider(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    compare_widths(op, Ordering::Greater, "wider than")
}

fn verify_narrower(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    compare_widths(op, Ordering::Less, "narrower than")
}

fn verify_same_width(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    compare_widths(op, Ordering::Equal, "as wide as")
}

fn compare_widths(op: OpRef<'_>, wanted: Ordering, words: &str) -> Verdict {
    let [from, to] = [op.operand(0), op.result(0)].map(|value| element_or_self(value.ty()));
    require!(op, to.bit_width().cmp(&from.bit_width()) == wanted, "needs a result {words} {from}, but it is {to}");
    Ok(())
}

pub(crate) fn verify_one_index(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [from, to] = [op.operand(0), op.result(0)].map(|value| element_or_self(value.ty()));
    require!(
        op,
        (from == Type::INDEX) != (to == Type::INDEX),
        "needs index on exactly one side, but casts {from} to {to}"
    );
    Ok(())
}

/// Unlike `with_element`, this lets two memrefs differ in their layouts, and in which sizes they know.
fn verify_same_shape(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    let is_same = match (from.kind(), to.kind()) {
        (TypeKind::Tensor { encoding, .. }, TypeKind::Tensor { encoding: other, .. }) if encoding != other => false,
        (TypeKind::MemRef { shape, .. }, TypeKind::MemRef { shape: other, .. }) => shapes_agree(shape, other),
        _ if from.element_type().is_none() => to.element_type().is_none(),
        (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b) && from.shape() == to.shape(),
    };
    require!(op, is_same, "needs one shape on both sides, but casts {from} to {to}");
    Ok(())
}

/// The type of the result, and before it that of the condition unless that is `i1`.
mod select_types {
    use mirlo_core::Type;
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::shared::Parsed;

    pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let first = parser.ty()?;
        let (condition, result) = if parser.eat(",") { (first, parser.ty()?) } else { (Type::I1, first) };
        targets.types(0).push(condition);
        targets.types(1).push(result);
        Ok(())
    }

    pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        printer.types(fields.types(0).into_iter().filter(|&condition| condition != Type::I1).chain(fields.types(1)));
    }
}

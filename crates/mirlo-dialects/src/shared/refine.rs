//! Making the types of tensors and memrefs tell what is known: constants become static sizes, and casts are skipped.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Ir, Op, OpRef, Position, Type, TypeKind, TypeRef, Value, ValueRef};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::Folded;

use super::constant_integer;
use super::mixed::{Mixed, is_size};
use super::patterns::{Needed, Rewritten, ids, set_operand_groups};
use super::shapes::{count_dynamic, shape};
use super::sources::source_named;
use super::strides::{Strides, layout};

fn cast_name(ty: TypeRef<'_>) -> &'static str {
    if matches!(ty.kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. }) {
        "memref.cast"
    } else {
        "tensor.cast"
    }
}

pub(crate) fn encoding(ty: TypeRef<'_>) -> Option<Attr> {
    if let TypeKind::Tensor { encoding, .. } = ty.kind() { encoding } else { None }
}

/// The tensor or memref that `value` is a cast of.
#[inline]
pub(crate) fn before_cast(value: ValueRef<'_>) -> Option<ValueRef<'_>> {
    source_named(value, cast_name(value.ty())).map(|cast| cast.operand(0))
}

/// The same, if the cast only forgets.
pub(crate) fn before_vaguer_cast(value: ValueRef<'_>) -> Option<ValueRef<'_>> {
    before_cast(value).filter(|before| tells_all(before.ty(), value.ty()))
}

/// Whether two types are ranked, and the first tells all that the second does.
pub(crate) fn tells_all(precise: TypeRef<'_>, vague: TypeRef<'_>) -> bool {
    let covers = |a: &[i64], b: &[i64]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || *b == DYNAMIC);
    let covers_layout = |(a, b): (Strides, Strides)| covers(&[a.offset], &[b.offset]) && covers(&a.strides, &b.strides);
    precise.shape().zip(vague.shape()).is_some_and(|(a, b)| covers(a, b))
        && encoding(precise) == encoding(vague)
        && (layout(precise) == layout(vague) || Strides::of(precise).zip(Strides::of(vague)).is_some_and(covers_layout))
}

/// The operand of an op, if it has the type of the result.
pub(crate) fn fold_same_type(ir: &mut Ir, op: Op) -> Option<Folded> {
    let operand = ir.at(op).operand(0);
    (operand.ty() == ir.at(op).result(0).ty()).then(|| operand.id().into())
}

pub(crate) fn fold_rank(ir: &mut Ir, op: Op) -> Option<Folded> {
    let rank = ir.at(op).operand(0).ty().shape()?.len();
    ir.integer_attr(Type::INDEX, rank as u64).ok().map(Folded::from)
}

/// Folds a `dim` to a static size, or to the one of its source's `dynamic_sizes` that it asks for.
pub(crate) fn fold_dim(ir: &mut Ir, op: Op, dynamic_sizes: fn(OpRef<'_>) -> Option<Vec<Value>>) -> Option<Folded> {
    let (source, index) = (ir.at(op).operand(0), constant_integer(ir.at(op).operand(1))?);
    match source.ty().shape()?.get(..=usize::try_from(index).ok()?)?.split_last()? {
        (&DYNAMIC, before) => dynamic_sizes(source.defining_op()?)?.get(count_dynamic(before)).map(|&size| size.into()),
        (&size, _) => ir.integer_attr(Type::INDEX, size).ok().map(Folded::from),
    }
}

/// A ranked tensor or memref type with other sizes, and perhaps other strides.
pub(crate) fn reshaped(ir: &mut Ir, ty: Type, shape: &[i64], strides: Option<&Strides>) -> Rewritten<Type> {
    let strided =
        strides.map(|Strides { offset, strides }| ir.intern_attr(AttrKind::Strided { offset: *offset, strides }));
    let kind = match ir.at(ty).kind() {
        TypeKind::Tensor { element, encoding, .. } => Some(TypeKind::Tensor { shape, element, encoding }),
        TypeKind::MemRef { element, layout, memory_space, .. } => {
            Some(TypeKind::MemRef { shape, element, layout: strided.transpose()?.or(layout), memory_space })
        }
        _ => None,
    };
    Ok(ir.intern_type(kind.or_decline("the type is not ranked")?)?)
}

pub(crate) fn build_cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Value {
    let name = cast_name(rw.at(ty));
    if rw.at(value).ty() == ty { value } else { rw.op(name).operands([value]).results([ty]).value() }
}

/// Gives the result of `op` another type, and its users a cast back to the old one.
pub(crate) fn retype(rw: &mut Rewriter<'_>, op: Op, ty: Type) {
    let (result, old) = (rw.at(op).result(0).id(), rw.at(op).result(0).ty().id());
    if ty != old {
        rw.set_type(result, ty);
        rw.move_to(Position::After(op));
        let cast = build_cast(rw, result, old);
        rw.replace_uses_if(result, cast, |ir, usage| ir.at(cast).defining_op().is_none_or(|cast| cast != usage.op));
    }
}

/// The operands of an op that makes a tensor or a memref of dynamic sizes are static if they are constants.
pub(crate) fn make_sizes_static(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    rw.at(op).operands().any(|size| constant_integer(size).is_some()).or_decline("no size is a constant")?;
    let (ty, mut operands) = (rw.at(op).result(0).ty(), rw.at(op).operands());
    let first = ids(operands.by_ref().take(if rw.at(op).name() == "memref.view" { 2 } else { 0 }));
    let sizes = Mixed::new(shape(ty), &mut operands, is_size);
    let others = ids(operands);
    (&sizes.numbers[..] != shape(ty)).or_decline("no size is a valid constant")?;
    let ty = ty.id();
    let ty = reshaped(rw, ty, &sizes.numbers, None)?;
    set_operand_groups(rw, op, &[&[first, sizes.values].concat(), &others])?;
    retype(rw, op, ty);
    Ok(())
}

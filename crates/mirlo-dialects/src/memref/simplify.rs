//! The folds and patterns of `memref`.

use mirlo_core::{DYNAMIC, Ir, Op, OpRef, Type, TypeKind, TypeRef, Use, Value, ValueRef};
use mirlo_define::internal::view;
use mirlo_transform::Rewriter;
use mirlo_transform::fold::Folded;

use super::views::{can_cast, kept_dimensions};
use super::{AssumeAlignment, Cast, Copy, ExtractStridedMetadata, ReinterpretCast, Subview, SubviewRef, Transpose};
use crate::shared::mixed::Bounds;
use crate::shared::patterns::{Needed, Rewritten, build_number, ids};
use crate::shared::refine::{self, before_cast, before_vaguer_cast, build_cast, fold_same_type, reshaped, retype};
use crate::shared::shapes::{shape, shapes_agree};
use crate::shared::slices::Slice;
use crate::shared::sources::{origin, source};
use crate::shared::strides::{Strides, layout};

pub(super) fn fold_dim(ir: &mut Ir, op: Op) -> Option<Folded> {
    refine::fold_dim(ir, op, dynamic_sizes)
}

/// The values that are the dynamic sizes of an op's result, perhaps with others after them.
fn dynamic_sizes(op: OpRef<'_>) -> Option<Vec<Value>> {
    match op.name().as_bytes() {
        b"memref.alloc" | b"memref.alloca" => Some(ids(op.operands())),
        b"memref.view" => Some(ids(op.operands().skip(2))),
        b"memref.subview" => Some(ids(view::<_, SubviewRef<'_>>(op).sizes())),
        _ => None,
    }
}

/// A memref that is given the static layout which it has already stays as it is.
pub(super) fn fold_reinterpretation(ir: &mut Ir, op: Op) -> Option<Folded> {
    let ty = ir.at(op).result(0).ty();
    let layout = Strides::of(ty).filter(|layout| layout.offset == 0)?;
    if shape(ty).contains(&DYNAMIC) || layout.strides.contains(&DYNAMIC) { None } else { fold_same_type(ir, op) }
}

/// A subview of all elements is a cast at most.
pub(super) fn view_all(rw: &mut Rewriter<'_>, op: Subview) -> Rewritten {
    let (whole, ty) = (op.at(rw).source(), op.at(rw).result().ty());
    (can_cast(whole.ty(), ty) && Bounds::of(*op.at(rw)).cover(whole.ty())).or_decline("it takes a part")?;
    let (whole, ty) = (whole.id(), ty.id());
    let cast = build_cast(rw, whole, ty);
    rw.replace(op, [cast]);
    Ok(())
}

pub(super) fn fold_transpose(ir: &mut Ir, op: Transpose) -> Option<Folded> {
    if op.at(ir).permutation().as_affine_map()?.is_identity(ir) { fold_same_type(ir, op.into()) } else { None }
}

/// A promise need not be made twice.
pub(super) fn fold_alignment(ir: &mut Ir, op: AssumeAlignment) -> Option<Folded> {
    let (promise, memref) = (op.at(ir), op.at(ir).memref());
    source::<AssumeAlignment>(memref)
        .filter(|inner| inner.alignment() == promise.alignment())
        .map(|_| memref.id().into())
}

/// An op that only reaches into memrefs takes them from before their casts. A memref that it stores stays as it is.
pub(crate) fn skip_casts(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let user = rw.at(op);
    let is_stored = |index: usize| index == 0 && user.name().ends_with(b"store");
    let skipped = user.operands().enumerate().find_map(|(index, operand)| {
        let is_memref = matches!(operand.ty().kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. });
        let before = is_memref.then(|| before_cast(operand))??;
        (before.ty().shape().is_some() && !is_stored(index)).then(|| (index, before.id()))
    });
    let (index, before) = skipped.or_decline("no memref is a cast of a ranked one")?;
    rw.set_operand(op, index, before);
    Ok(())
}

/// A memref has the sizes of the one that it is a cast of.
pub(super) fn measure_before_cast(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let has_sizes = before_cast(rw.at(op).operand(0)).is_some_and(|before| !shape(before.ty()).is_empty());
    has_sizes.or_decline("the memref is no cast of one with dimensions")?;
    skip_casts(rw, op)
}

pub(super) fn view_before_cast(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let is_plain = before_cast(rw.at(op).operand(0)).is_some_and(|before| layout(before.ty()).is_none());
    is_plain.or_decline("the memref is no cast of one without a layout")?;
    skip_casts(rw, op)
}

pub(super) fn cast_once(rw: &mut Rewriter<'_>, op: Cast) -> Rewritten {
    let (between, end) = (op.at(rw).source(), op.at(rw).dest().ty());
    before_cast(between).is_some_and(|start| can_cast(start.ty(), end)).or_decline("no one cast does what two do")?;
    skip_casts(rw, op.into())
}

/// Only the allocation of a memref matters to `reinterpret_cast`, and not how it is viewed.
pub(super) fn reinterpret_earlier(rw: &mut Rewriter<'_>, op: ReinterpretCast) -> Rewritten {
    let starts_alike =
        |subview: &SubviewRef<'_>| Bounds::of(**subview).slice().offsets.iter().all(|&offset| offset == 0);
    let step = |memref| {
        let viewed = source::<ReinterpretCast>(memref).map(|inner| inner.source()).or_else(|| before_cast(memref));
        viewed.or_else(|| Some(source::<Subview>(memref).filter(starts_alike)?.source()))
    };
    let earlier = origin(op.at(rw).source(), step).or_decline("the operand is no view")?;
    rw.set_operand(op.into(), 0, earlier);
    Ok(())
}

/// A copy to itself or of no elements does nothing. Any other takes its memrefs from before casts that only forget.
pub(super) fn simplify_copy(rw: &mut Rewriter<'_>, op: Copy) -> Rewritten {
    let sides = [op.at(rw).source(), op.at(rw).target()];
    if sides[0] == sides[1] || sides.iter().any(|side| shape(side.ty()).contains(&0)) {
        rw.erase(op);
        return Ok(());
    }
    let earlier = sides.map(|side| before_vaguer_cast(side).unwrap_or(side));
    let can_agree = earlier[0].ty().shape().zip(earlier[1].ty().shape()).is_none_or(|(a, b)| shapes_agree(a, b));
    (earlier != sides && can_agree).or_decline("no memref is a cast of a more precise one")?;
    let earlier = earlier.map(ValueRef::id);
    rw.set_operands(op.into(), &earlier);
    Ok(())
}

/// Memory that is only written and freed need not be allocated.
pub(super) fn drop_unread(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let is_blind = |usage: Use| match rw.at(usage.op).name().as_bytes() {
        b"memref.store" => usage.index == 1,
        name => name == b"memref.dealloc",
    };
    rw.at(op).result(0).uses().all(is_blind).or_decline("the memory may be read")?;
    for user in rw.at(op).users().map(OpRef::id).collect::<Vec<_>>() {
        rw.erase(user);
    }
    rw.erase(op);
    Ok(())
}

/// A subview takes constants as static bounds, and its memref from before a cast that only forgets.
pub(super) fn refine_subview(rw: &mut Rewriter<'_>, op: Subview) -> Rewritten {
    let subview = op.at(rw);
    let (whole, ty) = (before_vaguer_cast(subview.source()).unwrap_or(subview.source()), subview.result().ty());
    let bounds = Bounds::improved(*subview, 0, whole)?;
    let strides = refined_strides(subview, &bounds.slice(), whole.ty()).or_decline("the layout cannot be told")?;
    let (whole, sizes, ty) = (whole.id(), bounds.refine(*subview, ty), ty.id());
    let refined = reshaped(rw, ty, &sizes, Some(&strides))?;
    can_cast(rw.at(refined), rw.at(ty)).or_decline("the layouts do not agree")?;
    bounds.store(rw, op.into(), &[whole])?;
    retype(rw, op.into(), refined);
    Ok(())
}

/// The layout of a subview that takes `slice` of `whole` instead, and drops the same dimensions.
fn refined_strides(op: SubviewRef<'_>, slice: &Slice, whole: TypeRef<'_>) -> Option<Strides> {
    let old = Slice::between(*op, op.source().ty(), op.result().ty()).ok()?;
    let kept =
        kept_dimensions(&old.sizes, &old.strides_in(Strides::of(op.source().ty())?), &Strides::of(op.result().ty())?)?;
    let all = slice.strides_in(Strides::of(whole)?);
    let refined = Strides { offset: all.offset, strides: kept.into_iter().map(|at| all.strides[at]).collect() };
    kept_dimensions(&slice.sizes, &all, &refined).map(|_| refined)
}

/// The offset, sizes and strides that a memref's type tells are constants.
pub(super) fn state_metadata(rw: &mut Rewriter<'_>, op: ExtractStridedMetadata) -> Rewritten {
    let memref = op.at(rw).source();
    let ty = memref.ty();
    let layout = Strides::of(ty).or_decline("the layout has no strides")?;
    let numbers = [&[layout.offset], shape(ty), &layout.strides].concat();
    let results = op.at(rw).results().skip(1).zip(numbers);
    let known: Vec<(Value, i64)> = results
        .filter(|(result, number)| result.is_used() && *number != DYNAMIC)
        .map(|(result, number)| (result.id(), number))
        .collect();
    (!known.is_empty()).or_decline("no static number is used")?;
    for (result, number) in known {
        let constant = build_number(rw, Type::INDEX, number)?;
        rw.replace_uses(result, constant);
    }
    Ok(())
}

/// A cast changes none of the metadata. A type without strides would not do for the op.
pub(super) fn describe_before_cast(rw: &mut Rewriter<'_>, op: ExtractStridedMetadata) -> Rewritten {
    let has_strides = before_cast(op.at(rw).source()).is_some_and(|before| Strides::of(before.ty()).is_some());
    has_strides.or_decline("the memref is no cast of one with strides")?;
    skip_casts(rw, op.into())
}

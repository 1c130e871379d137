//! The simplifications of `tensor` that edit or build ops.

use mirlo_core::{DYNAMIC, Mapping, Op, OpRef, Position, ValueKind, ValueRef};
use mirlo_transform::Rewriter;

use super::{Cast, Concat, Dim, Empty, Extract, ExtractSlice, FromElements, Generate, InsertSlice, Pad, Splat};
use crate::shared::constant_integer;
use crate::shared::mixed::Bounds;
use crate::shared::patterns::{Needed, Rewritten, ids, skip_twin};
use crate::shared::refine::{before_cast, before_vaguer_cast, build_cast, encoding, reshaped, retype, tells_all};
use crate::shared::shapes::{shape, shapes_agree};
use crate::shared::sources::{inner_operand, origin, source, well_founded};

/// Two casts are one, unless the type between them tells something that neither end does.
pub(super) fn cast_once(rw: &mut Rewriter<'_>, op: Cast) -> Rewritten {
    let (between, end) = (op.at(rw).source(), op.at(rw).dest().ty());
    let start = before_cast(between).or_decline("the operand is no cast")?;
    let ends = [start.ty().shape(), end.shape()];
    let is_told = |at: usize| ends.iter().flatten().any(|sizes| sizes[at] != DYNAMIC);
    let adds_nothing = between
        .ty()
        .shape()
        .is_none_or(|sizes| ends != [None, None] && (0..sizes.len()).all(|at| sizes[at] == DYNAMIC || is_told(at)));
    let can_agree = ends[0].zip(ends[1]).is_none_or(|(a, b)| shapes_agree(a, b));
    (adds_nothing && can_agree).or_decline("the first cast checks something")?;
    let start = start.id();
    rw.set_operand(op.into(), 0, start);
    Ok(())
}

/// An empty tensor that is cast to a more precise type can be made with that.
pub(super) fn cast_empty(rw: &mut Rewriter<'_>, op: Cast) -> Rewritten {
    let (vague, precise) = (op.at(rw).source(), op.at(rw).dest().ty());
    let empty = source::<Empty>(vague).filter(|_| tells_all(precise, vague.ty()));
    let empty = empty.or_decline("the operand is no empty tensor of a vaguer type")?;
    let asked = shape(vague.ty()).iter().zip(shape(precise)).filter(|(old, _)| **old == DYNAMIC);
    let sizes = ids(empty.operands().zip(asked).filter(|(_, (_, new))| **new == DYNAMIC).map(|(size, _)| size));
    let precise = precise.id();
    let empty = super::empty(rw, &sizes, precise)?;
    rw.replace(op, [empty]);
    Ok(())
}

/// A tensor has the sizes of the one that it is a cast or an updated copy of.
pub(super) fn measure_earlier(rw: &mut Rewriter<'_>, op: Dim) -> Rewritten {
    let step =
        |tensor| before_cast(tensor).filter(|before| before.ty().shape() != Some(&[])).or_else(|| destination(tensor));
    let earlier = origin(op.at(rw).source(), step).or_decline("the tensor is no copy of another")?;
    rw.set_operand(op.into(), 0, earlier);
    Ok(())
}

/// The tensor that `value` is an updated copy of.
fn destination(value: ValueRef<'_>) -> Option<ValueRef<'_>> {
    let ValueKind::Result { op, index } = value.kind() else { return None };
    let op = well_founded(value.ir().at(op))?;
    let earlier = match op.name().as_bytes() {
        b"tensor.insert" | b"tensor.insert_slice" => op.operand(1),
        // A structured op's last operands are its outputs.
        _ if op.dialect() == "linalg" && op.regions().len() == 1 => {
            op.operands().nth_back(op.results().len() - 1 - index)?
        }
        _ => return None,
    };
    (earlier.ty() == value.ty()).then_some(earlier)
}

pub(super) fn extract_before_cast(rw: &mut Rewriter<'_>, op: Extract) -> Rewritten {
    let step = |tensor| before_cast(tensor).filter(|before| before.ty().shape().is_some());
    let before = origin(op.at(rw).tensor(), step).or_decline("the tensor is no cast of a ranked one")?;
    rw.set_operand(op.into(), 0, before);
    Ok(())
}

/// One element of a generated tensor is computed alone, if that has no effect.
pub(super) fn compute_element(rw: &mut Rewriter<'_>, op: Extract) -> Rewritten {
    let is_harmless = |op: OpRef<'_>| mirlo_define::effects(op).is_some_and(|effects| effects.is_empty());
    let generate = source::<Generate>(op.at(rw).tensor()).filter(|generate| !generate.contains(op.into()));
    let generate = generate.filter(|generate| generate.walk().all(is_harmless));
    let body = generate
        .and_then(|generate| generate.region(0).entry())
        .or_decline("the tensor is not generated without effects")?;
    let (mut mapping, ops) = (Mapping::default(), body.ops().map(OpRef::id).collect::<Vec<_>>());
    body.arguments().zip(op.indices(rw)).for_each(|(argument, index)| mapping.map_value(argument.id(), index));
    let (&end, ops) = ops.split_last().or_decline("the region is empty")?;
    for &original in ops {
        let copy = rw.clone_op(original, &mut mapping);
        rw.insert(copy);
    }
    let element = rw.at(end).operand(0).id();
    rw.replace(op, [mapping.value(element).unwrap_or(element)]);
    Ok(())
}

/// A slice takes constants as static bounds, and its tensor from before a cast that only forgets.
pub(super) fn refine_extract_slice(rw: &mut Rewriter<'_>, op: ExtractSlice) -> Rewritten {
    let slice = op.at(rw);
    let whole = before_vaguer_cast(slice.source()).unwrap_or(slice.source());
    let bounds = Bounds::improved(*slice, 0, whole)?;
    let (whole, ty, sizes) = (whole.id(), slice.result().ty().id(), bounds.refine(*slice, slice.result().ty()));
    let ty = reshaped(rw, ty, &sizes, None)?;
    bounds.store(rw, op.into(), &[whole])?;
    retype(rw, op.into(), ty);
    Ok(())
}

/// The same for a slice that is put in, whose part is cast to the sizes that have become static.
pub(super) fn refine_insert_slice(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let insert = rw.at(op);
    let (part, has_result) = (insert.operand(0), insert.results().len() == 1);
    let whole = before_vaguer_cast(insert.operand(1)).filter(|_| has_result).unwrap_or(insert.operand(1));
    let bounds = Bounds::improved(insert, 1, whole)?;
    let (sizes, ty, part) = (bounds.refine(insert, part.ty()), part.ty().id(), part.id());
    let (whole_type, whole) = (whole.ty().id(), whole.id());
    // Among the slices of a `forall` there is no place for a cast.
    if let Some(parent) = insert.parent().filter(|_| !has_result).map(OpRef::id) {
        rw.move_to(Position::Before(parent));
    }
    let ty = reshaped(rw, ty, &sizes, None)?;
    let part = build_cast(rw, part, ty);
    bounds.store(rw, op, &[part, whole])?;
    if has_result {
        retype(rw, op, whole_type);
    }
    Ok(())
}

/// A slice that is replaced at once need not be put in.
pub(super) fn overwrite_slice(rw: &mut Rewriter<'_>, op: InsertSlice) -> Rewritten {
    let outer = op.at(rw);
    let inner = source::<InsertSlice>(outer.dest()).filter(|inner| Bounds::of(**inner) == Bounds::of(*outer));
    let earlier = inner.or_decline("the slice was not put in just before")?.dest().id();
    rw.set_operand(op.into(), 1, earlier);
    Ok(())
}

/// A tensor that is made of scalars can be made in its new shape.
pub(super) fn make_reshaped(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let (tensor, ty) = (rw.at(op).operand(0), rw.at(op).result(0).ty());
    let maker = source::<FromElements>(tensor).map(OpRef::from).or_else(|| source::<Splat>(tensor).map(OpRef::from));
    let is_static = [tensor.ty(), ty].iter().all(|ty| ty.element_count().is_some());
    let maker = maker.filter(|_| is_static).or_decline("the tensor is not made of scalars")?;
    let (name, scalars, ty) = (maker.name().to_vec(), ids(maker.operands()), ty.id());
    let made = rw.op(name).operands(scalars).results([ty]).value();
    rw.replace(op, [made]);
    Ok(())
}

/// Two reshapes are one, unless their ends are known to have different numbers of elements.
pub(super) fn reshape_once(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let start = inner_operand(rw.at(op)).and_then(|start| start.ty().element_count());
    let counts = start.zip(rw.at(op).result(0).ty().element_count());
    counts.is_none_or(|(start, end)| start == end).or_decline("the numbers of elements differ")?;
    skip_twin(rw, op)
}

/// Joining one tensor is a cast.
pub(super) fn join_one(rw: &mut Rewriter<'_>, op: Concat) -> Rewritten {
    (op.at(rw).inputs().len() == 1).or_decline("there are several inputs")?;
    replace_by_cast(rw, op.into())
}

/// Padding by nothing is a cast.
pub(super) fn pad_by_nothing(rw: &mut Rewriter<'_>, op: Pad) -> Rewritten {
    let pad = op.at(rw);
    let is_static_zero =
        [pad.static_low(), pad.static_high()].concat().iter().all(|&size| size == 0 || size == DYNAMIC);
    let is_zero = is_static_zero && pad.operands().skip(1).all(|size| constant_integer(size) == Some(0));
    (is_zero && !pad.nofold()).or_decline("it adds elements, or is marked nofold")?;
    replace_by_cast(rw, op.into())
}

fn replace_by_cast(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let (tensor, ty) = (rw.at(op).operand(0), rw.at(op).result(0).ty());
    let is_castable = tensor.ty().element_type() == ty.element_type() && encoding(tensor.ty()) == encoding(ty);
    (is_castable && tensor.defining_op().is_none_or(|source| source != op))
        .or_decline("no cast leads to the result")?;
    let (tensor, ty) = (tensor.id(), ty.id());
    let cast = build_cast(rw, tensor, ty);
    rw.replace(op, [cast]);
    Ok(())
}

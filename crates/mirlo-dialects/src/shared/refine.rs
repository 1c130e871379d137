//! Making the types of tensors and memrefs tell what is known: constants become static sizes, and casts are skipped.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Ir, Op, OpRef, Position, Type, TypeKind, TypeRef, Value, ValueRef};
use mirlo_transform::Rewriter;
use mirlo_transform::fold::Folded;

use super::constant_integer;
use super::patterns::{Needed, Rewritten, ids, set_operand_groups};
use super::shapes::{Sizes, count_dynamic, shape, sizes_in};
use super::slices::Slice;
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

/// A list of numbers, with a value for each that is [`DYNAMIC`].
#[derive(Clone, PartialEq)]
pub(crate) struct Mixed {
    pub(crate) numbers: Sizes,
    pub(crate) values: Vec<Value>,
}

impl Mixed {
    /// Takes as many of `values` as the numbers ask for. Constants from `least` up become numbers.
    pub(crate) fn new<'a>(numbers: &[i64], values: &mut impl Iterator<Item = ValueRef<'a>>, least: i64) -> Self {
        let mut mixed = Self { numbers: numbers.into(), values: Vec::new() };
        for (number, value) in mixed.numbers.iter_mut().filter(|number| **number == DYNAMIC).zip(values) {
            match constant_integer(value).filter(|&known| known >= least) {
                Some(known) => *number = known,
                None => mixed.values.push(value.id()),
            }
        }
        mixed
    }
}

/// The operands of an op that makes a tensor or a memref of dynamic sizes are static if they are constants.
pub(crate) fn make_sizes_static(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    rw.at(op).operands().any(|size| constant_integer(size).is_some()).or_decline("no size is a constant")?;
    let (ty, mut operands) = (rw.at(op).result(0).ty(), rw.at(op).operands());
    let sizes = Mixed::new(shape(ty), &mut operands, 0);
    let others = ids(operands);
    (&sizes.numbers[..] != shape(ty)).or_decline("no size is a valid constant")?;
    let ty = ty.id();
    let ty = reshaped(rw, ty, &sizes.numbers, None)?;
    set_operand_groups(rw, op, &[&sizes.values, &others])?;
    retype(rw, op, ty);
    Ok(())
}

/// The offsets, sizes and strides of a slice, with all that is constant made static.
#[derive(PartialEq)]
pub(crate) struct Bounds([Mixed; 3]);

const BOUNDS: [&str; 3] = ["static_offsets", "static_sizes", "static_strides"];

impl Bounds {
    pub(crate) fn of(op: OpRef<'_>) -> Self {
        let lists = BOUNDS.map(|name| sizes_in(op, name));
        let mut values =
            op.operands().skip(op.operands().len() - lists.iter().map(|list| count_dynamic(list)).sum::<usize>());
        Self([0, 1, 2].map(|at| Mixed::new(&lists[at], &mut values, if at < 2 { 0 } else { DYNAMIC + 1 })))
    }

    pub(crate) fn slice(&self) -> Slice {
        let [offsets, sizes, strides] = [0, 1, 2].map(|at| self.0[at].numbers.clone());
        Slice { offsets, sizes, strides }
    }

    /// Whether they take all elements of a static type, in order.
    pub(crate) fn cover(&self, whole: TypeRef<'_>) -> bool {
        let [offsets, sizes, strides] = [0, 1, 2].map(|at| &self.0[at].numbers[..]);
        offsets.iter().all(|&offset| offset == 0)
            && strides.iter().all(|&stride| stride == 1)
            && sizes == shape(whole)
            && !sizes.contains(&DYNAMIC)
    }

    /// The shape of a part that `op` takes or gives, with the sizes that have become static.
    pub(crate) fn refine(&self, op: OpRef<'_>, part: TypeRef<'_>) -> Sizes {
        let before = sizes_in(op, "static_sizes");
        let mut known = before.iter().zip(&self.0[1].numbers).filter(|(old, _)| **old == DYNAMIC).map(|(_, &new)| new);
        shape(part).iter().map(|&size| if size == DYNAMIC { known.next().unwrap_or(size) } else { size }).collect()
    }

    /// How many operands they need.
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|list| list.values.len()).sum()
    }

    /// Gives them to `op`, after the operands that come `first`.
    pub(crate) fn store(&self, rw: &mut Rewriter<'_>, op: Op, first: &[Value]) -> Rewritten {
        for (name, list) in BOUNDS.into_iter().zip(&self.0) {
            let numbers = rw.dense_array_attr(&list.numbers);
            rw.set_property(op, name, numbers)?;
        }
        let groups: Vec<&[Value]> = first.chunks(1).chain(self.0.iter().map(|list| &list.values[..])).collect();
        set_operand_groups(rw, op, &groups)
    }
}

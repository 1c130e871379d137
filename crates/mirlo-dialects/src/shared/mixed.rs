//! Lists of static numbers and values, and making the constants among those values static.

use mirlo_core::{DYNAMIC, Op, OpRef, TypeRef, Value, ValueRef};
use mirlo_transform::Rewriter;

use super::constant_integer;
use super::patterns::{Needed, Rewritten, set_operand_groups};
use super::shapes::{Sizes, count_dynamic, shape, sizes_in};
use super::slices::Slice;

/// A list of numbers, with a value for each that is [`DYNAMIC`].
#[derive(Clone, PartialEq)]
pub(crate) struct Mixed {
    pub(crate) numbers: Sizes,
    pub(crate) values: Vec<Value>,
}

impl Mixed {
    /// Takes as many of `values` as the numbers ask for. Constants that are `valid` become numbers.
    pub(crate) fn new<'a>(
        numbers: &[i64],
        values: &mut impl Iterator<Item = ValueRef<'a>>,
        valid: fn(i64) -> bool,
    ) -> Self {
        let mut mixed = Self { numbers: numbers.into(), values: Vec::new() };
        for (number, value) in mixed.numbers.iter_mut().filter(|number| **number == DYNAMIC).zip(values) {
            match constant_integer(value).filter(|&known| known != DYNAMIC && valid(known)) {
                Some(known) => *number = known,
                None => mixed.values.push(value.id()),
            }
        }
        mixed
    }

    /// Sets the property that holds the numbers.
    pub(crate) fn store(&self, rw: &mut Rewriter<'_>, op: Op, property: &str) -> Rewritten {
        let numbers = rw.dense_array_attr(&self.numbers);
        Ok(rw.set_property(op, property, numbers)?)
    }
}

pub(crate) fn is_size(number: i64) -> bool {
    number >= 0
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
        Self(
            [0, 1, 2]
                .map(|at| Mixed::new(&lists[at], &mut values, if at < 2 { is_size } else { |stride| stride != 0 })),
        )
    }

    /// The bounds of `op`, if they have become more static or `whole` is to replace its operand at `position`.
    pub(crate) fn improved(op: OpRef<'_>, position: usize, whole: ValueRef<'_>) -> Rewritten<Self> {
        let (is_new, values) = (whole != op.operand(position), op.operands().skip(position + 1));
        (is_new || values.clone().any(|value| constant_integer(value).is_some()))
            .or_decline("no bound is a constant")?;
        let bounds = Self::of(op);
        let left: usize = bounds.0.iter().map(|list| list.values.len()).sum();
        (is_new || left < values.len()).or_decline("no bound is a valid constant")?;
        bounds.slice().lies_in(whole.ty()).or_decline("the slice is out of bounds")?;
        Ok(bounds)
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

    /// Gives them to `op`, after the operands that come `first`.
    pub(crate) fn store(&self, rw: &mut Rewriter<'_>, op: Op, first: &[Value]) -> Rewritten {
        for (name, list) in BOUNDS.into_iter().zip(&self.0) {
            list.store(rw, op, name)?;
        }
        let groups: Vec<&[Value]> = first.chunks(1).chain(self.0.iter().map(|list| &list.values[..])).collect();
        set_operand_groups(rw, op, &groups)
    }
}

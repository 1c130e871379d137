//! Which of an op's operands, results, regions and successors belong to which name.

use std::ops::Range;

use mirlo_core::{AttrKind, BlockRef, OpRef, RegionRef, Type, ValueRef};
use mirlo_spec::ast::{Arity, Declaration, Group, SEGMENT_NAMES};

use crate::schema::OpSchema;

/// A position in [`Declaration::has_segments`].
#[derive(Clone, Copy)]
#[expect(clippy::exhaustive_enums, missing_debug_implementations, reason = "internal")]
pub enum Side {
    /// The operands.
    Operands,
    /// The results.
    Results,
}

impl Side {
    #[inline]
    pub(crate) fn of<'a>(self, op: OpRef<'_>, declaration: &'a Declaration) -> (&'a [Group], usize) {
        match self {
            Self::Operands => (&declaration.operands, op.operands().len()),
            Self::Results => (&declaration.results, op.results().len()),
        }
    }

    /// The positions of one group.
    #[inline]
    pub fn range(self, op: OpRef<'_>, declaration: &Declaration, group: usize) -> Range<usize> {
        ranges(op, declaration, self).nth(group).unwrap_or_default()
    }

    /// The value at a position.
    #[inline]
    pub fn value(self, op: OpRef<'_>, index: usize) -> ValueRef<'_> {
        match self {
            Self::Operands => op.operand(index),
            Self::Results => op.result(index),
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        ["operand", "result"][self as usize]
    }

    /// The bytes of the property that has the sizes, if there is a good one.
    #[inline]
    pub(crate) fn segments(self, op: OpRef<'_>) -> Option<&[[u8; 4]]> {
        match op.property(SEGMENT_NAMES[self as usize])?.kind() {
            AttrKind::DenseArray { element: Type::I32, data } => Some(data.as_chunks().0),
            _ => None,
        }
    }
}

/// The positions of each group. For an op that does not verify, they may be out of range or leave some out.
#[inline]
pub(crate) fn ranges(op: OpRef<'_>, declaration: &Declaration, side: Side) -> impl Iterator<Item = Range<usize>> {
    let (groups, total) = side.of(op, declaration);
    let segments = if declaration.has_segments[side as usize] { side.segments(op) } else { None };
    // Without segments, the groups that can vary share what the others leave.
    let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
    let share = match groups.len() - fixed {
        0 | 1 => total.saturating_sub(fixed),
        varying => total.saturating_sub(fixed) / varying,
    };
    groups.iter().enumerate().scan(0, move |end: &mut usize, (index, group)| {
        let size = match segments.and_then(|sizes| sizes.get(index)) {
            Some(&size) => u32::from_le_bytes(size) as usize,
            None if group.arity == Arity::One => 1,
            None => share,
        };
        Some(std::mem::replace(end, end.saturating_add(size))..*end)
    })
}

#[inline]
pub(crate) fn declaration_of(op: OpRef<'_>) -> &Declaration {
    OpSchema::of(op).expect("this op is not the one that the view is for").declaration()
}

#[inline]
fn values(
    op: OpRef<'_>,
    side: Side,
    group: usize,
) -> impl ExactSizeIterator<Item = ValueRef<'_>> + DoubleEndedIterator + Clone {
    side.range(op, declaration_of(op), group).map(move |index| side.value(op, index))
}

/// The operands of one group.
#[inline]
pub fn operands(
    op: OpRef<'_>,
    group: usize,
) -> impl ExactSizeIterator<Item = ValueRef<'_>> + DoubleEndedIterator + Clone {
    values(op, Side::Operands, group)
}

/// The results of one group.
#[inline]
pub fn results(
    op: OpRef<'_>,
    group: usize,
) -> impl ExactSizeIterator<Item = ValueRef<'_>> + DoubleEndedIterator + Clone {
    values(op, Side::Results, group)
}

/// The regions under one name.
pub fn regions(
    op: OpRef<'_>,
    index: usize,
) -> impl ExactSizeIterator<Item = RegionRef<'_>> + DoubleEndedIterator + Clone {
    let is_variadic = declaration_of(op).regions[index].arity == Arity::Variadic;
    (index..if is_variadic { op.regions().len() } else { index + 1 }).map(move |index| op.region(index))
}

/// The successors under one name.
pub fn successors(
    op: OpRef<'_>,
    index: usize,
) -> impl ExactSizeIterator<Item = BlockRef<'_>> + DoubleEndedIterator + Clone {
    let is_variadic = declaration_of(op).successors[index].arity == Arity::Variadic;
    op.successors().skip(index).take(if is_variadic { usize::MAX } else { 1 })
}

/// The member of a group of one.
#[inline]
pub fn only<T>(mut group: impl Iterator<Item = T>) -> T {
    group.next().expect("this op no longer has the parts that its view needs")
}

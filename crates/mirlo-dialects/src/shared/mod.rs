//! Syntax and rules that several dialects have in common.

pub(crate) mod control;
pub(crate) mod function;
pub(crate) mod hints;
pub(crate) mod mixed;
pub(crate) mod patterns;
pub(crate) mod reassociation;
pub(crate) mod refine;
pub(crate) mod reshapes;
pub(crate) mod shapes;
pub(crate) mod slices;
pub(crate) mod sources;
pub(crate) mod strides;

use mirlo_core::registry::Trait;
use mirlo_core::{AttrRef, OpRef, Type, TypeRef, ValueRef};
use mirlo_verify::require;

/// What a rule gives.
pub(crate) type Verdict<T = ()> = Result<T, mirlo_verify::Error>;

/// What a piece of syntax gives.
pub(crate) type Parsed<T = ()> = Result<T, mirlo_text::ParseError>;

/// The type of the elements, or that of a scalar itself.
pub(crate) fn element_or_self(ty: TypeRef<'_>) -> TypeRef<'_> {
    ty.element_type().unwrap_or(ty)
}

/// The rule for an alignment.
pub(crate) fn is_power_of_two(attr: AttrRef<'_>) -> bool {
    attr.as_i64().is_some_and(|number| number > 0 && number.count_ones() == 1)
}

/// The number that a value is, if a constant op of any dialect defines it.
pub(crate) fn constant_integer(value: ValueRef<'_>) -> Option<i64> {
    value.defining_op().filter(|op| op.has_trait(Trait::ConstantLike))?.property("value")?.as_i64()
}

/// Shows a number of things: `1 result`, `2 results`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Checks that the types of the op's `noun`s are those that another place asks for, as in "its function returns".
pub(crate) fn same_types(
    op: OpRef<'_>,
    noun: &str,
    found: impl ExactSizeIterator<Item = impl Into<Type>>,
    other: &str,
    wanted: impl ExactSizeIterator<Item = impl Into<Type>>,
) -> Verdict {
    let plural = if found.len() == 1 { "" } else { "s" };
    require!(op, found.len() == wanted.len(), "has {} {noun}{plural}, but {other} {}", found.len(), wanted.len());
    for (index, (found, wanted)) in found.zip(wanted).enumerate() {
        let (found, wanted) = (op.ir().at(found.into()), op.ir().at(wanted.into()));
        require!(op, found == wanted, "has {found} for {noun} #{index}, but {other} {wanted}");
    }
    Ok(())
}

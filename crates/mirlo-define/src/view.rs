//! Typed views of ops.

use mirlo_core::{Ir, Op, OpRef, Value};

use crate::Parameters;
use crate::schema::OpSchema;

/// A handle to one kind of op, with methods named after its operands, results, properties and regions.
///
/// Each op of a compiled definition has one, such as `arith::Addi`, and a twin with a borrow, `arith::AddiRef`. Both
/// have `of` and `at` as methods of their own too. If the op is changed so that it no longer fits its definition, the
/// methods of its view may panic. Only generated code implements this trait, so it may gain methods.
pub trait View: Copy + Into<Op> + 'static {
    /// The op's full name.
    const NAME: &'static str;

    /// The view with a borrow of the IR.
    type Ref<'a>: Copy + Into<OpRef<'a>>;

    /// The view of `op`, if it has this name, and the parts, properties and types that its definition asks for.
    fn of(op: OpRef<'_>) -> Option<Self>;

    /// Pairs the view with a borrow of the IR.
    fn at(self, ir: &Ir) -> Self::Ref<'_>;
}

/// What a builder takes for an operand: a value, or the view of an op that has one result.
pub trait IntoValue {
    /// The value.
    fn into_value(self, ir: &Ir) -> Value;
}

impl IntoValue for Value {
    fn into_value(self, _: &Ir) -> Value {
        self
    }
}

/// Whether `op` can have the view of the op with this name.
#[inline]
pub fn fits(op: OpRef<'_>, name: &str) -> bool {
    op.name() == name && OpSchema::of(op).is_some_and(|schema| schema.check_fields(op).is_ok())
}

/// Whether `op` can have that view for reading, as it may also if its dialect inherits the op with this name.
pub fn is_like(op: OpRef<'_>, name: &str) -> bool {
    let inherits = |heir: &OpSchema| {
        let base = heir.schema.ast().base.as_deref().filter(|_| heir.declaration().is_inherited);
        let stem = base.and_then(|base| name.strip_prefix(base)?.strip_prefix('.'));
        stem.is_some_and(|stem| stem.as_bytes() == op.name().without_dialect()) && heir.check_fields(op).is_ok()
    };
    fits(op, name) || OpSchema::of(op).is_some_and(inherits)
}

/// What a hook can take for the op, type or attribute that it is called with, which has been checked.
pub trait FromUnchecked<T> {
    /// Wraps it.
    fn from_unchecked(subject: T) -> Self;
}

#[doc(hidden)]
impl FromUnchecked<Op> for Op {
    #[inline]
    fn from_unchecked(op: Self) -> Self {
        op
    }
}

#[doc(hidden)]
impl<'a> FromUnchecked<OpRef<'a>> for OpRef<'a> {
    #[inline]
    fn from_unchecked(op: Self) -> Self {
        op
    }
}

#[doc(hidden)]
impl<'a> FromUnchecked<Parameters<'a>> for Parameters<'a> {
    fn from_unchecked(item: Self) -> Self {
        item
    }
}

/// Whichever view a hook asks for.
#[inline]
pub fn view<T, V: FromUnchecked<T>>(subject: T) -> V {
    V::from_unchecked(subject)
}

/// The two views of an op, without the methods for its fields.
#[doc(hidden)]
#[macro_export]
macro_rules! op_views {
    ($(#[$doc:meta])* $view:ident, $(#[$doc_ref:meta])* $reference:ident, $name:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $view(rt::Op);

        $(#[$doc_ref])*
        #[derive(Clone, Copy, Debug)]
        pub struct $reference<'a>(rt::OpRef<'a>);

        impl $view {
            /// The view of `op`, if it is such an op and fits the definition.
            #[inline]
            pub fn of(op: rt::OpRef<'_>) -> ::std::option::Option<Self> {
                rt::fits(op, $name).then_some(Self(op.id()))
            }

            /// Pairs the view with a borrow of the IR.
            #[inline]
            pub fn at(self, ir: &rt::Ir) -> $reference<'_> {
                $reference(ir.at(self.0))
            }
        }

        impl<'a> $reference<'a> {
            /// The view of `op`, if it is such an op and fits the definition.
            #[inline]
            pub fn of(op: rt::OpRef<'a>) -> ::std::option::Option<Self> {
                rt::fits(op, $name).then_some(Self(op))
            }

            /// As [`of`](Self::of), but `op` may also be of a dialect that inherits this op.
            #[inline]
            pub fn like(op: rt::OpRef<'a>) -> ::std::option::Option<Self> {
                rt::is_like(op, $name).then_some(Self(op))
            }
        }

        impl $crate::View for $view {
            const NAME: &'static str = $name;
            type Ref<'a> = $reference<'a>;

            #[inline]
            fn of(op: rt::OpRef<'_>) -> ::std::option::Option<Self> {
                Self::of(op)
            }

            #[inline]
            fn at(self, ir: &rt::Ir) -> $reference<'_> {
                self.at(ir)
            }
        }

        impl ::std::convert::From<$view> for rt::Op {
            #[inline]
            fn from(view: $view) -> Self {
                view.0
            }
        }

        impl<'a> ::std::convert::From<$reference<'a>> for rt::OpRef<'a> {
            #[inline]
            fn from(view: $reference<'a>) -> Self {
                view.0
            }
        }

        impl<'a> ::std::ops::Deref for $reference<'a> {
            type Target = rt::OpRef<'a>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        #[doc(hidden)]
        impl rt::FromUnchecked<rt::Op> for $view {
            #[inline]
            fn from_unchecked(op: rt::Op) -> Self {
                Self(op)
            }
        }

        #[doc(hidden)]
        impl<'a> rt::FromUnchecked<rt::OpRef<'a>> for $reference<'a> {
            #[inline]
            fn from_unchecked(op: rt::OpRef<'a>) -> Self {
                Self(op)
            }
        }
    };
}

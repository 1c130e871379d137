//! The rules for types and shapes that StableHLO, CHLO and MHLO share. They refuse what jaxlib's verifier refuses, and
//! no more, even where the specification is stricter.
//!
//! A rule finds properties by name and an attribute's parameters by position, so it serves any dialect that declares
//! them alike. An `infer` rule both checks an op and tells its builder the result types.

pub(crate) mod attrs;
pub(crate) mod calls;
pub(crate) mod collectives;
pub(crate) mod control;
pub(crate) mod convolution;
pub(crate) mod dimensions;
pub(crate) mod dynamic;
pub(crate) mod elementwise;
mod facts;
pub(crate) mod indexing;
pub(crate) mod numerics;
pub(crate) mod products;
pub(crate) mod quantized;
pub(crate) mod ragged;
pub(crate) mod reductions;
pub(crate) mod shapes;
pub(crate) mod slices;
mod tensor;
pub(crate) mod transfers;
pub(crate) mod types;
pub(crate) mod window;

use mirlo_core::{Ir, Type, TypeKind, TypeRef};
use mirlo_define::{Error, Inputs};

pub(crate) use self::facts::{Facts, Integers, Signature, integers, parameters};
pub(crate) use self::tensor::{Shape, Size, Tensor};

/// Returns an error with the formatted message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(mirlo_define::Error::new(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;
pub(crate) type Inferred = Result<Vec<Type>>;

/// The results have the types of the operands.
pub(crate) fn operand_types(_: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    Ok(inputs.operand_types().to_vec())
}

/// Whether two types can be those of one value at run time.
pub(crate) fn compatible(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    a == b || sizes_fit(a, b) && elements_compatible(a, b)
}

/// Whether the elements are the same, but for the scales and zero points of quantized ones.
pub(crate) fn elements_compatible(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    let [a, b] = [a, b].map(element);
    a == b || quantized::differ_only_in_scales(a, b)
}

/// Whether the shapes can be the same at run time, if bounds are ignored.
pub(crate) fn sizes_agree(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    a.shape().is_none() || b.shape().is_none() || Shape::of(a).agrees(&Shape::of(b))
}

/// Whether the shapes can be the same at run time.
pub(crate) fn sizes_fit(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    a.shape().is_none() || b.shape().is_none() || Shape::of(a).fits(&Shape::of(b))
}

/// For the few ops whose result jaxlib lets pass the bounds that are inferred.
pub(crate) fn sizes_fit_without_bounds(found: TypeRef<'_>, inferred: TypeRef<'_>) -> bool {
    Shape::of(found).fits(&Shape::of(inferred).unbounded())
}

pub(crate) fn compatible_without_bounds(found: TypeRef<'_>, inferred: TypeRef<'_>) -> bool {
    sizes_fit_without_bounds(found, inferred) && elements_compatible(found, inferred)
}

/// Whether `other` is the ranked tensor `tensor` with these elements.
pub(crate) fn has_only_other_elements(tensor: TypeRef<'_>, other: TypeRef<'_>, element: Type) -> bool {
    let TypeKind::Tensor { shape, encoding, .. } = tensor.kind() else { return false };
    other.kind() == TypeKind::Tensor { shape, element, encoding }
}

/// The type of the elements, or the type itself if it has none.
pub(crate) fn element(ty: TypeRef<'_>) -> TypeRef<'_> {
    ty.element_type().unwrap_or(ty)
}

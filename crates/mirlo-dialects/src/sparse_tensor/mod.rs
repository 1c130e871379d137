//! `sparse_tensor`: tensors that store only some of their elements.
//!
//! A tensor is sparse if its type has an [encoding](EncodingAttr). That maps the *dimensions*, by which a program
//! indexes the tensor, to the [levels](Level) in which it is stored.

/// Returns an error from a hook that sees no op, unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(mirlo_define::Error::new(format_args!($($message)+)));
        }
    };
}

mod encoding;
mod encoding_syntax;
mod formulas;
mod level;
mod level_range;
mod loop_syntax;
mod loops;
mod map;
mod slice;
mod specifier;
mod storage;
mod tensors;

pub use level::{Level, LevelFormat};
use mirlo_core::{AttrRef, TypeKind, TypeRef};
pub use specifier::storage_encoding;

use crate::shared::strides::is_strided;

include!(concat!(env!("OUT_DIR"), "/sparse_tensor.rs"));

/// What a hook that sees no op gives.
type Checked<T = ()> = Result<T, mirlo_define::Error>;

impl<'a> EncodingAttr<'a> {
    /// The encoding of a tensor type, if that is sparse.
    pub fn of_tensor(ty: TypeRef<'a>) -> Option<Self> {
        let TypeKind::Tensor { encoding, .. } = ty.kind() else { return None };
        Self::of(ty.ir().at(encoding?))
    }
}

fn is_a_sparse_tensor(ty: TypeRef<'_>) -> bool {
    EncodingAttr::of_tensor(ty).is_some()
}

fn is_a_sparse_slice(ty: TypeRef<'_>) -> bool {
    EncodingAttr::of_tensor(ty).is_some_and(EncodingAttr::is_slice)
}

/// The encoding of a tensor that is declared to be sparse.
fn encoding_of(tensor: TypeRef<'_>) -> EncodingAttr<'_> {
    EncodingAttr::of_tensor(tensor).expect("the declaration asks for a sparse tensor")
}

/// The view of an attribute that is declared to be an encoding.
fn as_encoding(attr: AttrRef<'_>) -> EncodingAttr<'_> {
    EncodingAttr::of(attr).expect("the declaration asks for an encoding")
}

/// The sizes of a type that is declared to have a rank.
fn shape_of(ty: TypeRef<'_>) -> &[i64] {
    ty.shape().unwrap_or_default()
}

//! MLIR's types as the dtypes and shapes of safetensors.

use std::fmt::{self, Display};

use mirlo_core::{FloatKind, Signedness, Type, TypeKind, TypeRef};
use safetensors::Dtype;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) dtype: Dtype,
    pub(super) shape: Vec<usize>,
}

impl Layout {
    /// The layout of a static shape of numbers.
    ///
    /// A complex number that has no dtype gets a last dimension of two, and any other such number is its bytes.
    pub(super) fn of(ty: TypeRef<'_>) -> Option<Self> {
        let (mut element, sizes) = (ty.element_type()?, ty.element_count().and(ty.shape())?);
        let mut shape = sizes.iter().map(|&size| size.try_into().ok()).collect::<Option<Vec<usize>>>()?;
        if let (TypeKind::Complex(part), None) = (element.kind(), dtype(element)) {
            element = ty.ir().at(part);
            shape.push(2);
        }
        let size = element.dense_size().filter(|&size| size > 0)?;
        // `BOOL` stands for what dense elements pack into bits, which the parts of a complex number are not.
        let dtype = dtype(element).filter(|&dtype| dtype != Dtype::BOOL || Self::is_telling(ty));
        shape.extend((dtype.is_none() && size > 1).then_some(size));
        Some(Self { dtype: dtype.unwrap_or(Dtype::U8), shape })
    }

    /// Whether the layout of `ty` tells what its elements are.
    pub(super) fn is_telling(ty: TypeRef<'_>) -> bool {
        ty.element_type().and_then(dtype).is_some()
    }

    pub(super) fn bytes(count: usize) -> Self {
        Self { dtype: Dtype::U8, shape: vec![count] }
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.dtype, self.shape)
    }
}

fn dtype(element: TypeRef<'_>) -> Option<Dtype> {
    use Dtype::*;
    if let Some((width, signedness)) = element.as_integer() {
        let dtypes = [(1, BOOL, BOOL), (8, I8, U8), (16, I16, U16), (32, I32, U32), (64, I64, U64)];
        let (_, signed, unsigned) = dtypes.into_iter().find(|row| row.0 == width)?;
        return Some(if signedness == Signedness::Unsigned { unsigned } else { signed });
    }
    Some(match element.kind() {
        TypeKind::Complex(Type::F32) => C64,
        TypeKind::Float(FloatKind::F64) => F64,
        TypeKind::Float(FloatKind::F32) => F32,
        TypeKind::Float(FloatKind::F16) => F16,
        TypeKind::Float(FloatKind::BF16) => BF16,
        TypeKind::Float(FloatKind::F8E5M2) => F8_E5M2,
        TypeKind::Float(FloatKind::F8E4M3FN) => F8_E4M3,
        TypeKind::Float(FloatKind::F8E8M0FNU) => F8_E8M0,
        TypeKind::Float(FloatKind::F8E5M2FNUZ) => F8_E5M2FNUZ,
        TypeKind::Float(FloatKind::F8E4M3FNUZ) => F8_E4M3FNUZ,
        _ => return None,
    })
}

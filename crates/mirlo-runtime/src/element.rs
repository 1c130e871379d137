//! The types of elements and scalars.

use std::fmt;

use mirlo_core::{FloatKind, Signedness, Type, TypeKind, TypeRef};

macro_rules! element_types {
    ($($variant:ident $name:literal $bytes:literal $(= $float:ident)?,)*) => {
        /// The type of a scalar, or of an array's elements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ElementType {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl ElementType {
            /// Its name, such as `f32` or `complex64`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How many bytes one takes. A type that is narrower than a byte takes one, and `index` eight.
            pub const fn byte_size(self) -> u64 {
                match self { $(Self::$variant => $bytes,)* }
            }

            fn of_float(kind: FloatKind) -> Option<Self> {
                match kind {
                    $($(FloatKind::$float => Some(Self::$variant),)?)*
                    _ => None,
                }
            }
        }
    };
}

element_types! {
    I1 "i1" 1, I2 "i2" 1, I4 "i4" 1, I8 "i8" 1, I16 "i16" 2, I32 "i32" 4, I64 "i64" 8,
    UI2 "ui2" 1, UI4 "ui4" 1, UI8 "ui8" 1, UI16 "ui16" 2, UI32 "ui32" 4, UI64 "ui64" 8,
    Index "index" 8,
    F4E2M1FN "f4E2M1FN" 1 = F4E2M1FN,
    F6E2M3FN "f6E2M3FN" 1 = F6E2M3FN,
    F6E3M2FN "f6E3M2FN" 1 = F6E3M2FN,
    F8E3M4 "f8E3M4" 1 = F8E3M4,
    F8E4M3 "f8E4M3" 1 = F8E4M3,
    F8E4M3FN "f8E4M3FN" 1 = F8E4M3FN,
    F8E4M3FNUZ "f8E4M3FNUZ" 1 = F8E4M3FNUZ,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 1 = F8E4M3B11FNUZ,
    F8E5M2 "f8E5M2" 1 = F8E5M2,
    F8E5M2FNUZ "f8E5M2FNUZ" 1 = F8E5M2FNUZ,
    F8E8M0FNU "f8E8M0FNU" 1 = F8E8M0FNU,
    BF16 "bf16" 2 = BF16,
    F16 "f16" 2 = F16,
    F32 "f32" 4 = F32,
    F64 "f64" 8 = F64,
    Complex64 "complex64" 8, Complex128 "complex128" 16,
}

impl ElementType {
    /// The element type that `ty` is, if runtimes have it. Signed and signless integers are the same to them, and so
    /// are all integers of one bit.
    pub fn of(ty: TypeRef<'_>) -> Option<Self> {
        use ElementType::*;
        match ty.kind() {
            TypeKind::Integer { width, signedness } => {
                let by_width = if signedness == Signedness::Unsigned {
                    [I1, UI2, UI4, UI8, UI16, UI32, UI64]
                } else {
                    [I1, I2, I4, I8, I16, I32, I64]
                };
                width.is_power_of_two().then(|| by_width.get(width.ilog2() as usize).copied())?
            }
            TypeKind::Index => Some(Index),
            TypeKind::Float(kind) => Self::of_float(kind),
            TypeKind::Complex(Type::F32) => Some(Complex64),
            TypeKind::Complex(Type::F64) => Some(Complex128),
            _ => None,
        }
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! The numbers that reader and writer agree on.

use std::fmt;

use mirlo_core::registry::{Property, Storage};
use mirlo_core::{AttrKind, AttrRef, FloatKind, Signedness, Type, TypeKind};

/// The newest version of the format. Every version from 0 up to this one is read and written.
pub const VERSION: u32 = 6;

pub(crate) const MAGIC: &[u8] = b"ML\xEFR";
pub(crate) const PADDING: u8 = 0xCB;
/// Set in a section's id if an alignment and padding follow its length.
pub(crate) const ALIGNED: u8 = 0x80;

/// Whether `bytes` begin as bytecode does. Text never does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The first version that has each feature.
pub(crate) mod since {
    pub(crate) const DIALECT_VERSIONS: u32 = 1;
    pub(crate) const NESTED_SECTIONS: u32 = 2;
    pub(crate) const USE_ORDERS: u32 = 3;
    pub(crate) const OP_NAME_COUNT: u32 = 4;
    pub(crate) const OPTIONAL_ARGUMENT_LOCATIONS: u32 = 4;
    pub(crate) const PROPERTIES: u32 = 5;
    pub(crate) const NATIVE_SEGMENT_SIZES: u32 = 6;
}

/// The first release of MLIR that has each encoding.
pub(crate) mod since_release {
    pub(crate) const SCALABLE_FLAGS: u32 = 17;
    pub(crate) const FILE_RANGES: u32 = 20;
    pub(crate) const AFFINE_CODES: u32 = 24;
}

/// The bits that tell which parts an op has.
pub(crate) mod part {
    pub(crate) const ATTRIBUTES: u8 = 0x01;
    pub(crate) const RESULTS: u8 = 0x02;
    pub(crate) const OPERANDS: u8 = 0x04;
    pub(crate) const SUCCESSORS: u8 = 0x08;
    pub(crate) const REGIONS: u8 = 0x10;
    pub(crate) const USE_ORDERS: u8 = 0x20;
    pub(crate) const PROPERTIES: u8 = 0x40;
}

/// Declares an enum whose variants the format numbers from 0, in the order given.
macro_rules! codes {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            #[inline]
            pub(crate) fn from_code(code: u64) -> Option<Self> {
                [$(Self::$variant),*].get(usize::try_from(code).ok()?).copied()
            }
        }
    };
}

codes! {
    /// What a section holds. `Display` shows a short name, such as `strings`.
    #[non_exhaustive]
    pub enum SectionKind {
        /// The strings that all other sections refer to.
        Strings,
        /// The names of dialects and ops.
        Dialects,
        /// The attributes and types, dense data included.
        Entries,
        /// The size and dialect of each attribute and type.
        EntryOffsets,
        /// The ops.
        Ops,
        /// The contents of resources.
        Resources,
        /// The key, size and kind of each resource.
        ResourceOffsets,
        /// One dialect's version. This occurs only inside [`Dialects`](Self::Dialects).
        DialectVersion,
        /// The properties of ops.
        Properties,
    }
}

impl fmt::Display for SectionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Strings => "strings",
            Self::Dialects => "dialects",
            Self::Entries => "attributes and types",
            Self::EntryOffsets => "attribute and type offsets",
            Self::Ops => "ops",
            Self::Resources => "resources",
            Self::ResourceOffsets => "resource offsets",
            Self::DialectVersion => "dialect version",
            Self::Properties => "properties",
        })
    }
}

codes! {
    pub(crate) enum ResourceKind { Blob, Bool, String, }
}

codes! {
    /// What the encoding of a builtin attribute starts with.
    pub(crate) enum AttrCode {
        Array, Dictionary, String, TypedString, FlatSymbolRef, SymbolRef, Type, Unit, Integer, Float,
        CallSite, FilePoint, Fused, FusedWithMetadata, NameLocation, UnknownLocation,
        DenseResource, DenseArray, Dense, DenseStrings, Sparse, Distinct, FileRange,
    }
}

codes! {
    /// What the encoding of a builtin type starts with.
    pub(crate) enum TypeCode {
        Integer, Index, Function, BF16, F16, F32, F64, F80, F128, Complex, MemRef, MemRefWithSpace, None,
        Tensor, TensorWithEncoding, Tuple, UnrankedMemRef, UnrankedMemRefWithSpace, UnrankedTensor,
        Vector, ScalableVector,
    }
}

/// The types that their code alone stands for. The other floats are written as text.
pub(crate) const PLAIN_TYPES: [(TypeCode, TypeKind<'static>); 8] = [
    (TypeCode::Index, TypeKind::Index),
    (TypeCode::None, TypeKind::None),
    (TypeCode::BF16, TypeKind::Float(FloatKind::BF16)),
    (TypeCode::F16, TypeKind::Float(FloatKind::F16)),
    (TypeCode::F32, TypeKind::Float(FloatKind::F32)),
    (TypeCode::F64, TypeKind::Float(FloatKind::F64)),
    (TypeCode::F80, TypeKind::Float(FloatKind::F80)),
    (TypeCode::F128, TypeKind::Float(FloatKind::F128)),
];

/// The floats that MLIR 23 gives the codes after the last [`TypeCode`]. They are only read, since 22 would refuse them.
pub(crate) fn later_float(code: u64) -> Option<FloatKind> {
    use FloatKind::*;
    const KINDS: [FloatKind; 12] = [
        TF32,
        F8E5M2,
        F8E4M3,
        F8E4M3FN,
        F8E5M2FNUZ,
        F8E4M3FNUZ,
        F8E4M3B11FNUZ,
        F8E3M4,
        F4E2M1FN,
        F6E2M3FN,
        F6E3M2FN,
        F8E8M0FNU,
    ];
    KINDS.get(usize::try_from(code.checked_sub(TypeCode::ScalableVector as u64 + 1)?).ok()?).copied()
}

/// By the two bits that lie below an integer type's width.
pub(crate) const SIGNEDNESS: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

/// An op's properties in the order that a file of `version` stores them.
pub(crate) fn stored_order(properties: &[Property], version: u32) -> impl Iterator<Item = &Property> {
    let is_last = move |property: &&Property| {
        version >= since::NATIVE_SEGMENT_SIZES && matches!(property.storage(), Storage::SegmentSizes(_))
    };
    properties.iter().filter(move |property| !is_last(property)).chain(properties.iter().filter(is_last))
}

/// The version whose [order](stored_order) `release` has in files of `version`. MLIR 17 always has segments last.
pub(crate) fn order_in(release: u32, version: u32) -> u32 {
    if release == 17 { VERSION } else { version }
}

/// The sizes in `attr`, if it can be a [`Storage::SegmentSizes`] of `count`.
pub(crate) fn segment_sizes(attr: AttrRef<'_>, count: u32) -> Option<impl Iterator<Item = i32> + Clone> {
    let AttrKind::DenseArray { element: Type::I32, .. } = attr.kind() else { return None };
    let sizes = attr.as_dense().filter(|dense| dense.len() == count.into())?.values::<i32>()?;
    sizes.clone().all(|size| size >= 0).then_some(sizes)
}

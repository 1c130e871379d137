//! The types and attributes of VHLO: the code of each in bytecode, the version that brought it, and its fields.

use mirlo_core::FloatKind::*;
use mirlo_core::Signedness::{Signless, Unsigned};
use mirlo_core::{Signedness, TypeKind};

use self::Slot::*;
use super::v;
use crate::artifact::Version;

/// How one field is stored, and what it is in memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// An `i64`, stored without a sign.
    Varint,
    /// An `i64`.
    Signed,
    /// An `array<i64>`.
    Signeds,
    /// `true` or `false`.
    Flag,
    /// An `f64`.
    Double,
    /// An `array<f64>`.
    Doubles,
    /// A string.
    Text,
    /// An integer or a float, of the type in the field before.
    Number,
    /// Dense elements, of the type in the field before.
    Data,
    /// A type.
    Type,
    /// An array of types.
    Types,
    /// An attribute.
    Attr,
    /// An attribute, where a string stands for a symbol.
    SymbolOrAttr,
    /// An attribute or none, in one number.
    OptionalAttr,
    /// An attribute or none, after a number that tells which.
    FlaggedAttr,
    /// An array.
    Attrs,
    /// A dictionary. In a record it is an array, of names and values in turn.
    Entries,
}

pub(super) struct Code {
    pub(super) number: u64,
    pub(super) since: Version,
    pub(super) slots: &'static [Slot],
    /// The mnemonic of the stablehlo type or attribute whose parameters the fields are.
    pub(super) own: Option<&'static str>,
}

const FIRST: Version = Version::OLDEST;

const fn builtin(number: u64, since: Version, slots: &'static [Slot]) -> Code {
    Code { number, since, slots, own: None }
}

const fn own(number: u64, since: Version, mnemonic: &'static str, slots: &'static [Slot]) -> Code {
    Code { number, since, slots, own: Some(mnemonic) }
}

pub(super) const ARRAY: u64 = 1;
pub(super) const BOOLEAN: u64 = 2;
pub(super) const API_VERSION: u64 = 5;
pub(super) const DICTIONARY: u64 = 6;
pub(super) const FLOAT: u64 = 8;
pub(super) const INTEGER: u64 = 9;
pub(super) const STRING: u64 = 14;
pub(super) const ELEMENTS: u64 = 15;
pub(super) const TYPE: u64 = 17;

/// A builtin attribute is its last field.
pub(super) const ATTRS: &[Code] = &[
    builtin(ARRAY, FIRST, &[Attrs]),
    builtin(BOOLEAN, FIRST, &[Flag]),
    own(3, FIRST, "comparison_direction", &[Varint]),
    own(4, FIRST, "comparison_type", &[Varint]),
    builtin(API_VERSION, FIRST, &[Varint]),
    builtin(DICTIONARY, FIRST, &[Entries]),
    own(7, FIRST, "fft_type", &[Varint]),
    builtin(FLOAT, FIRST, &[Type, Number]),
    builtin(INTEGER, FIRST, &[Type, Number]),
    own(10, FIRST, "output_operand_alias", &[Signeds, Signed, Signeds]),
    own(11, FIRST, "precision", &[Varint]),
    own(12, FIRST, "rng_algorithm", &[Varint]),
    own(13, FIRST, "rng_distribution", &[Varint]),
    builtin(STRING, FIRST, &[Text]),
    builtin(ELEMENTS, FIRST, &[Type, Data]),
    own(16, FIRST, "transpose", &[Varint]),
    builtin(TYPE, FIRST, &[Type]),
    own(18, FIRST, BOUNDS, &[Signeds]),
    own(19, v(1, 9), "result_accuracy_mode", &[Varint]),
    own(20, v(1, 9), "result_accuracy", &[Double, Double, Signed, Attr]),
    own(21, v(1, 16), "sub_axis_info", &[Signed, Signed]),
    own(22, v(1, 16), "axis_ref", &[Attr, FlaggedAttr]),
    own(23, v(1, 16), "replica_group_mesh_axes", &[SymbolOrAttr, Attr]),
    own(24, v(1, 16), "mesh_axis", &[Attr, Signed]),
    own(25, v(1, 16), "mesh", &[Attr, OptionalAttr]),
];

/// The one attribute that can be the encoding of a tensor.
pub(super) const BOUNDS: &str = "bounds";

pub(super) const COMPLEX: u64 = 1;
pub(super) const FUNCTION: u64 = 8;
pub(super) const TENSOR: u64 = 20;
pub(super) const ENCODED_TENSOR: u64 = 21;
pub(super) const TUPLE: u64 = 23;
pub(super) const QUANTIZED: u64 = 24;
pub(super) const UNRANKED_TENSOR: u64 = 25;
pub(super) const WITNESS: u64 = 26;
pub(super) const QUANTIZED_PER_AXIS: u64 = 30;
pub(super) const BUFFER: u64 = 41;

/// The types that are not [scalars](SCALARS).
pub(super) const TYPES: &[Code] = &[
    builtin(COMPLEX, FIRST, &[Type]),
    builtin(FUNCTION, FIRST, &[Types, Types]),
    builtin(TENSOR, FIRST, &[Signeds, Type]),
    builtin(ENCODED_TENSOR, FIRST, &[Attr, Signeds, Type]),
    own(22, FIRST, "token", &[]),
    builtin(TUPLE, FIRST, &[Types]),
    // Whether it is signed, the storage and expressed types, the scale, the zero point, the least and greatest value.
    builtin(QUANTIZED, FIRST, &[Flag, Type, Type, Double, Signed, Signed, Signed]),
    builtin(UNRANKED_TENSOR, FIRST, &[Type]),
    builtin(WITNESS, FIRST, &[]),
    // The same three, the axis, the least and greatest value, the scales, the zero points.
    builtin(QUANTIZED_PER_AXIS, v(0, 18), &[Flag, Type, Type, Varint, Signed, Signed, Doubles, Signeds]),
    builtin(BUFFER, v(1, 13), &[Signeds, Type]),
    own(42, v(1, 15), "future", &[Types]),
];

const fn integer(width: u32, signedness: Signedness) -> TypeKind<'static> {
    TypeKind::Integer { width, signedness }
}

/// The builtin types that have no fields.
pub(super) const SCALARS: &[(u64, Version, TypeKind<'static>)] = &[
    (0, FIRST, integer(1, Signless)),
    (2, FIRST, TypeKind::Float(BF16)),
    (3, FIRST, TypeKind::Float(F16)),
    (4, FIRST, TypeKind::Float(F32)),
    (5, FIRST, TypeKind::Float(F64)),
    (6, FIRST, TypeKind::Float(F8E4M3FN)),
    (7, FIRST, TypeKind::Float(F8E5M2)),
    (9, FIRST, TypeKind::Index),
    (10, FIRST, integer(4, Signless)),
    (11, FIRST, integer(8, Signless)),
    (12, FIRST, integer(16, Signless)),
    (13, FIRST, integer(32, Signless)),
    (14, FIRST, integer(64, Signless)),
    (15, FIRST, integer(4, Unsigned)),
    (16, FIRST, integer(8, Unsigned)),
    (17, FIRST, integer(16, Unsigned)),
    (18, FIRST, integer(32, Unsigned)),
    (19, FIRST, integer(64, Unsigned)),
    (27, v(0, 10), TypeKind::Float(F8E4M3FNUZ)),
    (28, v(0, 10), TypeKind::Float(F8E5M2FNUZ)),
    (29, v(0, 11), TypeKind::Float(F8E4M3B11FNUZ)),
    (31, v(1, 2), integer(2, Signless)),
    (32, v(1, 2), integer(2, Unsigned)),
    (33, v(1, 6), TypeKind::None),
    (34, v(1, 6), TypeKind::Float(TF32)),
    (35, v(1, 7), TypeKind::Float(F8E4M3)),
    (36, v(1, 7), TypeKind::Float(F8E3M4)),
    (37, v(1, 8), TypeKind::Float(F4E2M1FN)),
    (38, v(1, 8), TypeKind::Float(F6E2M3FN)),
    (39, v(1, 8), TypeKind::Float(F6E3M2FN)),
    (40, v(1, 8), TypeKind::Float(F8E8M0FNU)),
];

pub(super) fn find(table: &'static [Code], number: u64) -> Option<&'static Code> {
    table.iter().find(|code| code.number == number)
}

//! What types and attributes have to be.

use std::ops::RangeInclusive;

use super::{Declaration, HookId};

#[derive(Clone, Debug, PartialEq)]
pub enum TypeRule {
    Class(Class),
    /// `i32`, `si8`, `ui1`: the letters before the `i`, and the width.
    Integer(&'static str, u32),
    /// `f32`, by name.
    Float(String),
    Of(Container, Box<TypeRule>),
    Rank(RangeInclusive<i64>),
    /// A dialect's name, a mnemonic, and rules for the first of the parameters that are types.
    Dialect(String, String, Vec<TypeRule>),
    Variable(usize),
    /// The type of a variable with other elements.
    WithElement(usize, Box<TypeRule>),
    /// What a hook makes of the type of a variable.
    Derived(HookId, usize),
    Test(HookId),
    Either(Vec<TypeRule>),
    All(Vec<TypeRule>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Any,
    Integer,
    Signless,
    Signed,
    Unsigned,
    Index,
    Float,
    None,
    Function,
    Tuple,
    Ranked,
    Unranked,
    Static,
    Fixed,
    Scalable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Complex,
    Vector,
    Tensor,
    MemRef,
    Shaped,
    /// The element itself, or a vector or a tensor of it.
    Like,
}

impl TypeRule {
    pub const ANY: Self = Self::Class(Class::Any);

    /// The variables, as a set of bits, that matching a type against this rule sets.
    pub fn binds(&self, owner: &Declaration) -> u32 {
        match self {
            Self::Variable(index) => 1 << index | owner.variables[*index].rule.binds(owner),
            Self::Of(_, inner) | Self::WithElement(_, inner) => inner.binds(owner),
            Self::Dialect(_, _, parts) | Self::Either(parts) | Self::All(parts) => {
                parts.iter().fold(0, |set, part| set | part.binds(owner))
            }
            _ => 0,
        }
    }

    /// Whether only one type fits, once the `known` variables are set.
    pub fn is_buildable(&self, owner: &Declaration, known: u32) -> bool {
        let has = |index: usize| known >> index & 1 == 1 || owner.variables[index].rule.is_buildable(owner, known);
        match self {
            Self::Class(class) => matches!(class, Class::Index | Class::None),
            Self::Integer(..) | Self::Float(_) => true,
            Self::Variable(index) | Self::Derived(_, index) => has(*index),
            Self::WithElement(index, inner) => has(*index) && inner.is_buildable(owner, known),
            Self::Of(container, inner) => *container == Container::Complex && inner.is_buildable(owner, known),
            Self::Dialect(_, _, parts) => parts.iter().all(|part| part.is_buildable(owner, known)),
            Self::All(parts) => parts.iter().any(|part| part.is_buildable(owner, known)),
            Self::Rank(_) | Self::Test(_) | Self::Either(_) => false,
        }
    }

    /// The variables that it reads without being able to set them.
    pub fn needs(&self, owner: &Declaration) -> u32 {
        match self {
            Self::WithElement(index, inner) => 1 << index | inner.needs(owner),
            Self::Derived(_, index) => 1 << index,
            Self::Variable(index) => owner.variables[*index].rule.needs(owner),
            Self::Of(_, inner) => inner.needs(owner),
            Self::Dialect(_, _, parts) | Self::Either(parts) | Self::All(parts) => {
                parts.iter().fold(0, |set, part| set | part.needs(owner))
            }
            _ => 0,
        }
    }

    /// The dialect and mnemonic of the only kind of type that fits, if there is one.
    pub fn dialect_type<'a>(&'a self, owner: &'a Declaration) -> Option<(&'a str, &'a str)> {
        match self {
            Self::Dialect(dialect, mnemonic, _) => Some((dialect, mnemonic)),
            Self::Variable(index) => owner.variables[*index].rule.dialect_type(owner),
            Self::All(parts) => parts.iter().find_map(|part| part.dialect_type(owner)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum AttrRule {
    Any,
    Unit,
    /// A flag that MLIR holds natively, and shows as `unit` or `false`.
    NativeFlag,
    Bool,
    String,
    /// A string that is printed as `@name`.
    SymbolName,
    FlatSymbol,
    SymbolRef,
    AffineMap,
    IntegerSet,
    Dictionary,
    Location,
    /// An integer or a float whose type fits.
    Number(TypeRule),
    /// An integer in this range, or a dense array or an array of only such.
    Range(RangeInclusive<i64>),
    Type(TypeRule),
    /// Any attribute that has a type which fits.
    Typed(TypeRule),
    /// Dense, sparse or resource elements whose type fits.
    Elements(TypeRule),
    DenseArray(TypeRule),
    Array(Box<AttrRule>),
    /// An array that is only its elements in a format, and a slice in Rust.
    List(Box<AttrRule>),
    Enum(usize),
    Dialect(String, String),
    Test(HookId),
    Either(Vec<AttrRule>),
    All(Vec<AttrRule>),
}

/// What a property is in Rust and in a format, as far as its rule tells.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyKind {
    Unit,
    NativeFlag,
    Bool,
    /// Of this one type.
    Integer(TypeRule),
    Float(TypeRule),
    String,
    SymbolName,
    FlatSymbol,
    Type,
    /// A dense array of this integer type.
    Integers(TypeRule),
    /// A plain array of integers of this type.
    IntegerArray(TypeRule),
    List(Box<PropertyKind>),
    Enum(usize),
    Dialect(String, String),
    Other,
}

impl AttrRule {
    pub fn binds(&self, owner: &Declaration) -> u32 {
        match self {
            Self::Number(ty) | Self::Type(ty) | Self::Typed(ty) | Self::Elements(ty) | Self::DenseArray(ty) => {
                ty.binds(owner)
            }
            Self::Array(inner) | Self::List(inner) => inner.binds(owner),
            Self::Either(parts) | Self::All(parts) => parts.iter().fold(0, |set, part| set | part.binds(owner)),
            _ => 0,
        }
    }

    pub fn kind(&self) -> PropertyKind {
        let is_integer = |ty: &TypeRule| matches!(ty, TypeRule::Integer(_, ..=64) | TypeRule::Class(Class::Index));
        match self {
            Self::Unit => PropertyKind::Unit,
            Self::NativeFlag => PropertyKind::NativeFlag,
            Self::Bool => PropertyKind::Bool,
            Self::String => PropertyKind::String,
            Self::SymbolName => PropertyKind::SymbolName,
            Self::FlatSymbol => PropertyKind::FlatSymbol,
            Self::Type(_) => PropertyKind::Type,
            Self::Enum(index) => PropertyKind::Enum(*index),
            Self::Dialect(dialect, mnemonic) => PropertyKind::Dialect(dialect.clone(), mnemonic.clone()),
            Self::Number(ty) if is_integer(ty) => PropertyKind::Integer(ty.clone()),
            Self::Number(ty @ TypeRule::Float(_)) => PropertyKind::Float(ty.clone()),
            Self::DenseArray(ty) if is_integer(ty) => PropertyKind::Integers(ty.clone()),
            Self::Array(inner) => match inner.kind() {
                PropertyKind::Integer(ty) => PropertyKind::IntegerArray(ty),
                _ => PropertyKind::Other,
            },
            Self::List(inner) => PropertyKind::List(Box::new(inner.kind())),
            Self::All(parts) => parts[0].kind(),
            _ => PropertyKind::Other,
        }
    }
}

//! How a dialect keeps invalid types and attributes of its own, and tensors that misuse them, from being interned,
//! and which of its types have a shape.

use std::fmt;

use crate::{AttrRef, Ir, Payload, Type, TypeRef};

/// What a payload is to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a payload belongs to an `Item`")]
pub enum PayloadRole {
    /// A type.
    Type,
    /// An attribute, with the type that follows it.
    Attr(Option<Type>),
}

type Check = dyn Fn(&Ir, Payload<'_>, PayloadRole) -> Result<(), String> + Send + Sync;

/// The rules of a dialect's types and attributes, as an [extension](super::Dialect::extensions_mut) of that dialect.
pub struct PayloadRules(pub(crate) Box<Check>);

impl PayloadRules {
    /// Wraps a function that is called before each new one is interned, and may refuse it with a message.
    pub fn new(check: impl Fn(&Ir, Payload<'_>, PayloadRole) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self(Box::new(check))
    }
}

impl fmt::Debug for PayloadRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PayloadRules").finish_non_exhaustive()
    }
}

type CheckEncoding = dyn Fn(AttrRef<'_>, &[i64], TypeRef<'_>) -> Result<(), String> + Send + Sync;

/// Which tensors a dialect's attributes can be the encoding of, as an [extension](super::Dialect::extensions_mut) of
/// that dialect. Without it, they suit all.
pub struct EncodingRules(pub(crate) Box<CheckEncoding>);

impl EncodingRules {
    /// Wraps a function that is called with the encoding, the shape and the element type before each new tensor type
    /// is interned, and may refuse it with a message.
    pub fn new(check: impl Fn(AttrRef<'_>, &[i64], TypeRef<'_>) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self(Box::new(check))
    }
}

impl fmt::Debug for EncodingRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EncodingRules").finish_non_exhaustive()
    }
}

/// Which of a dialect's types can be that of `dense<...>`, as an [extension](super::Dialect::extensions_mut) of that
/// dialect.
#[derive(Debug)]
pub struct ShapedTypes(pub(crate) fn(TypeRef<'_>) -> Option<TypeRef<'_>>);

impl ShapedTypes {
    /// Wraps a function that gives, for such a type, a builtin one with the same shape and elements.
    pub fn new(like: fn(TypeRef<'_>) -> Option<TypeRef<'_>>) -> Self {
        Self(like)
    }
}

//! The Rust functions that a definition can name. Those for syntax are declared where text is.

use std::any::Any;

use mirlo_core::registry::{Dialect, OpDefinition};
use mirlo_core::{Attr, AttrRef, Ir, NamedAttr, OpRef, Type, TypeRef};
use mirlo_spec::ast::Role;
use mirlo_verify::Context;

use crate::{Error, Parameters};

/// A hook of any role.
pub struct Hook {
    pub(crate) path: &'static str,
    pub(crate) role: Role,
    pub(crate) functions: Box<dyn Any + Send + Sync>,
}

impl Hook {
    /// Wraps one of the structs that hold a role's functions, which the definition calls `path`.
    pub fn new(path: &'static str, role: Role, functions: impl Any + Send + Sync) -> Self {
        Self { path, role, functions: Box::new(functions) }
    }
}

/// `verify`, `verify_types` and `verify_regions` of an op.
pub struct VerifyOp(pub fn(OpRef<'_>, &mut Context<'_>) -> Result<(), mirlo_verify::Error>);

/// An error that a hook for [`VerifyOp`] may return.
pub trait Fault {
    /// The error at `op`, unless it has its place already.
    fn at(self, op: OpRef<'_>) -> mirlo_verify::Error;
}

impl Fault for mirlo_verify::Error {
    fn at(self, _: OpRef<'_>) -> Self {
        self
    }
}

impl Fault for Error {
    fn at(self, op: OpRef<'_>) -> mirlo_verify::Error {
        mirlo_verify::Error::new(op, self)
    }
}

/// A hook's verdict on `op`, as the verifier takes it.
#[inline]
pub fn blame(op: OpRef<'_>, verdict: Result<(), impl Fault>) -> Result<(), mirlo_verify::Error> {
    verdict.map_err(|fault| fault.at(op))
}

/// `verify` of a type or an attribute.
pub struct VerifyItem(pub fn(Parameters<'_>) -> Result<(), Error>);

/// `verify_tensor` of an attribute, which gets the shape and the element type of a tensor that it is the encoding of.
pub struct VerifyTensor(pub fn(Parameters<'_>, &[i64], TypeRef<'_>) -> Result<(), Error>);

/// `infer`, which gives the types of all results.
pub struct Infer(pub fn(&mut Ir, &Inputs<'_>) -> Result<Vec<Type>, Error>);

/// `up_to`, which tells whether a result may have the first type where the second is inferred.
pub struct Relate(pub fn(TypeRef<'_>, TypeRef<'_>) -> bool);

/// `upgrade`, which gives today's form of a property that does not fit its rule.
pub struct Upgrade(pub fn(&mut Ir, Attr) -> Option<Attr>);

/// `rust(f)` in a rule for types.
pub struct TestType(pub fn(TypeRef<'_>) -> bool);

/// `rust(f)` in a rule for attributes.
pub struct TestAttr(pub fn(AttrRef<'_>) -> bool);

/// `rust(f, T)`, which gives the type that goes with `T`, if there is one.
pub struct DeriveType(pub fn(&mut Ir, Type) -> Option<Type>);

/// `extend`, which adds to the registry's entry what a definition cannot say, such as an encoding in bytecode.
pub struct Extend(pub fn(&mut Dialect));

/// `fold` and `canonicalize`, which hand a function to a layer that this crate does not know.
pub struct ExtendOp(pub fn(&mut OpDefinition));

/// What an `infer` hook knows of an op that may not exist yet. The declared rules hold for all of it.
#[derive(Clone, Copy, Debug)]
pub struct Inputs<'a> {
    pub(crate) operand_types: &'a [Type],
    pub(crate) properties: &'a [NamedAttr],
}

impl<'a> Inputs<'a> {
    /// The types of all operands.
    pub fn operand_types(&self) -> &'a [Type] {
        self.operand_types
    }

    /// All properties. One with a default may be absent.
    pub fn properties(&self) -> &'a [NamedAttr] {
        self.properties
    }

    /// A property. One with a default may be absent.
    pub fn property(&self, ir: &Ir, name: &str) -> Option<Attr> {
        self.properties.iter().find(|entry| ir.at(entry.name) == name).map(|entry| entry.value)
    }
}

//! What a rule works with.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use mirlo_core::{Attr, AttrRef, Builder, Ir, Op, OpBuilder, OpRef, Position, Value};

/// A rule's reason for not converting an op.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A refusal whose message goes on after "cannot go from version 3 to 2: ".
    pub fn because(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

impl From<mirlo_core::Error> for Refusal {
    fn from(error: mirlo_core::Error) -> Self {
        Self::because(error)
    }
}

/// The op that a rule converts. It dereferences to the IR, for all else.
///
/// In both directions the module is in its wire form meanwhile: no op has a definition, and so none has properties
/// or gains defaults. The methods here take and give names without the prefix.
#[derive(Debug)]
pub struct Edit<'a> {
    builder: Builder<'a>,
    op: Op,
    prefix: &'a str,
}

impl<'a> Edit<'a> {
    pub(crate) fn new(ir: &'a mut Ir, op: Op, prefix: &'a str) -> Self {
        Self { builder: ir.builder(Position::Before(op)), op, prefix }
    }

    /// The op.
    pub fn op(&self) -> OpRef<'_> {
        self.at(self.op)
    }

    /// The name of any op, without the prefix.
    pub fn name_of(&self, op: Op) -> &[u8] {
        let name = self.at(op).name().as_bytes();
        name.strip_prefix(self.prefix.as_bytes()).unwrap_or(name)
    }

    /// One of the op's attributes.
    pub fn get(&self, name: &str) -> Option<AttrRef<'_>> {
        self.op().attribute(name)
    }

    /// Sets one of the op's attributes.
    ///
    /// # Errors
    /// As for [`Ir::set_attribute`].
    pub fn set(&mut self, name: &str, value: Attr) -> Result<(), Refusal> {
        Ok(self.builder.set_attribute(self.op, name, value)?)
    }

    /// Removes one of the op's attributes, and gives its value.
    pub fn remove(&mut self, name: &str) -> Option<Attr> {
        self.builder.remove_attribute(self.op, name)
    }

    /// Changes the op's operands.
    pub fn change_operands(&mut self, change: impl FnOnce(&mut Vec<Value>)) {
        let mut operands = self.op().operands().map(Value::from).collect();
        change(&mut operands);
        self.builder.set_operands(self.op, &operands);
    }

    /// Gives the op another name. The rules of later steps go by that one.
    pub fn rename(&mut self, name: &str) {
        let name = self.builder.op_name([self.prefix, name].concat());
        self.builder.rename_op(self.op, name);
    }

    /// Gives the uses of the op's results to `values`, and erases it. The methods that read it panic afterwards.
    ///
    /// # Errors
    /// As for [`Ir::replace_op`].
    pub fn replace(&mut self, values: &[Value]) -> Result<(), Refusal> {
        Ok(self.builder.replace_op(self.op, values)?)
    }

    /// Starts an op that goes before this one, with its location. It belongs to the version that the rule leads to,
    /// so the rules of later steps apply to it.
    ///
    /// # Panics
    /// When it is built, if this op is the root or has been erased.
    pub fn insert(&mut self, name: &str) -> OpBuilder<'_, 'a> {
        self.builder.op([self.prefix, name].concat())
    }
}

impl Deref for Edit<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.builder
    }
}

impl DerefMut for Edit<'_> {
    fn deref_mut(&mut self) -> &mut Ir {
        &mut self.builder
    }
}

//! What the hook of a `custom<...>` directive sees: its arguments, by position.

use mirlo_core::{Attr, AttrRef, Block, BlockRef, OpRef, Region, RegionRef, Type, TypeRef, ValueRef};
use mirlo_define::internal::{regions, successors};
use mirlo_spec::ast::{Field, Target};

use super::Slots;
use super::print::Writer;
use crate::syntax::Operand;

/// The arguments of a custom directive, for its `parse` to fill in. A `ref` has what was read before.
///
/// Each method takes the position of an argument, and panics if that is of another kind.
pub struct Targets<'a> {
    pub(super) slots: &'a mut Slots,
    pub(super) arguments: &'a [(Target, bool)],
}

/// Panics unless an argument is of the kind that a hook asks for.
macro_rules! argument {
    ($self:ident[$position:ident] is $kind:pat) => {{
        let target = $self.arguments[$position].0;
        assert!(matches!(target, $kind), "argument #{} of this directive is {target:?}", $position);
        target
    }};
}

impl Targets<'_> {
    /// The operands of `$group`.
    pub fn operands(&mut self, position: usize) -> &mut Vec<Operand> {
        &mut self.slots.of(argument!(self[position] is Target::Field(Field::Operand(_)) | Target::Operands)).operands
    }

    /// The types of `type(...)`.
    pub fn types(&mut self, position: usize) -> &mut Vec<Type> {
        &mut self
            .slots
            .of(argument!(self[position] is Target::TypesOf(_) | Target::OperandTypes | Target::ResultTypes))
            .types
    }

    /// A property or a parameter.
    pub fn property(&mut self, position: usize) -> &mut Option<Attr> {
        &mut self.slots.of(argument!(self[position] is Target::Field(Field::Property(_)))).property
    }

    /// The regions under one name.
    pub fn regions(&mut self, position: usize) -> &mut Vec<Region> {
        &mut self.slots.of(argument!(self[position] is Target::Field(Field::Region(_)))).regions
    }

    /// The successors under one name.
    pub fn successors(&mut self, position: usize) -> &mut Vec<Block> {
        &mut self.slots.of(argument!(self[position] is Target::Field(Field::Successor(_)))).successors
    }
}

/// The arguments of a custom directive, for its `print`.
///
/// Each method takes the position of an argument, and panics if that is of another kind.
pub struct Fields<'a> {
    pub(super) writer: Writer<'a>,
    pub(super) arguments: &'a [(Target, bool)],
}

impl<'a> Fields<'a> {
    /// The op that is being printed.
    ///
    /// # Panics
    /// In the format of a type or an attribute.
    pub fn op(&self) -> OpRef<'a> {
        self.writer.op()
    }

    /// The operands of `$group`.
    pub fn operands(&self, position: usize) -> Vec<ValueRef<'a>> {
        self.writer.values(argument!(self[position] is Target::Field(Field::Operand(_)) | Target::Operands)).collect()
    }

    /// The types of `type(...)`.
    pub fn types(&self, position: usize) -> Vec<TypeRef<'a>> {
        self.writer
            .types(argument!(self[position] is Target::TypesOf(_) | Target::OperandTypes | Target::ResultTypes))
            .collect()
    }

    /// A property or a parameter, unless it is absent.
    pub fn property(&self, position: usize) -> Option<AttrRef<'a>> {
        self.writer.slot(self.index(argument!(self[position] is Target::Field(Field::Property(_))))).attr
    }

    /// The regions under one name.
    pub fn regions(&self, position: usize) -> Vec<RegionRef<'a>> {
        regions(self.op(), self.index(argument!(self[position] is Target::Field(Field::Region(_))))).collect()
    }

    /// The successors under one name.
    pub fn successors(&self, position: usize) -> Vec<BlockRef<'a>> {
        successors(self.op(), self.index(argument!(self[position] is Target::Field(Field::Successor(_))))).collect()
    }

    fn index(&self, target: Target) -> usize {
        match target {
            Target::Field(Field::Property(index) | Field::Region(index) | Field::Successor(index)) => index,
            _ => unreachable!("its kind has been checked"),
        }
    }
}

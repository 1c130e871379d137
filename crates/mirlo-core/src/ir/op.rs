//! Reading an op.

use super::OpData;
use crate::arena::Entity;
use crate::handle::handle;
use crate::registry::{OpDefinition, Trait};
use crate::{AttrRef, BlockRef, DictionaryRef, Ir, LocationRef, NameRef, Op, OpNameRef, RegionRef, TypeRef, ValueRef};

/// An [`Op`] with a borrow of its IR.
///
/// Methods that take an index panic if it is out of range, as a slice does.
#[derive(Clone, Copy)]
pub struct OpRef<'a> {
    ir: &'a Ir,
    id: Op,
    pub(crate) data: &'a OpData,
}

handle!(Op in ops => OpRef, index |op| op.key().slot(), data |ir| &ir.ops[op]);

impl<'a> OpRef<'a> {
    /// The full name, such as `arith.addi`.
    #[inline]
    pub fn name(self) -> OpNameRef<'a> {
        self.ir.at(self.data.name)
    }

    /// The name up to its first dot.
    pub fn dialect(self) -> NameRef<'a> {
        self.name().dialect()
    }

    /// What the registry knows of this op, if anything.
    #[inline]
    pub fn definition(self) -> Option<&'a OpDefinition> {
        self.name().definition()
    }

    /// Whether the op is known to have a trait. An unknown op has none.
    #[inline]
    pub fn has_trait(self, wanted: Trait) -> bool {
        self.definition().is_some_and(|definition| definition.has_trait(wanted))
    }

    /// Where the op came from.
    #[inline]
    pub fn location(self) -> LocationRef<'a> {
        self.ir.at(self.data.location)
    }

    /// The values that the op uses.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = ValueRef<'a>> + DoubleEndedIterator + Clone {
        self.ir.operands.slots(self.data.operands).iter().map(move |slot| self.ir.at(slot.target))
    }

    /// One operand.
    #[inline]
    #[track_caller]
    pub fn operand(self, index: usize) -> ValueRef<'a> {
        self.ir.at(self.nth("operand", self.ir.operands.slots(self.data.operands), index).target)
    }

    /// The types of the operands.
    #[inline]
    pub fn operand_types(self) -> impl ExactSizeIterator<Item = TypeRef<'a>> + DoubleEndedIterator + Clone {
        self.operands().map(ValueRef::ty)
    }

    /// The values that the op defines.
    #[inline]
    pub fn results(self) -> impl ExactSizeIterator<Item = ValueRef<'a>> + DoubleEndedIterator + Clone {
        self.ir.results[self.data.results].iter().map(move |&value| self.ir.at(value))
    }

    /// One result.
    #[inline]
    #[track_caller]
    pub fn result(self, index: usize) -> ValueRef<'a> {
        self.ir.at(*self.nth("result", &self.ir.results[self.data.results], index))
    }

    /// The types of the results.
    #[inline]
    pub fn result_types(self) -> impl ExactSizeIterator<Item = TypeRef<'a>> + DoubleEndedIterator + Clone {
        self.results().map(ValueRef::ty)
    }

    /// The ops that use a result, once for each use.
    pub fn users(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.results().flat_map(ValueRef::users)
    }

    /// The blocks that the op may branch to.
    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = BlockRef<'a>> + DoubleEndedIterator + Clone {
        let slots = self.ir.successors.slots(self.ir.control_of(self.data).successors);
        slots.iter().map(move |slot| self.ir.at(slot.target))
    }

    /// The regions that the op holds.
    #[inline]
    pub fn regions(self) -> impl ExactSizeIterator<Item = RegionRef<'a>> + DoubleEndedIterator + Clone {
        self.ir.op_regions[self.ir.control_of(self.data).regions].iter().map(move |&region| self.ir.at(region))
    }

    /// One region.
    #[inline]
    #[track_caller]
    pub fn region(self, index: usize) -> RegionRef<'a> {
        self.ir.at(*self.nth("region", &self.ir.op_regions[self.ir.control_of(self.data).regions], index))
    }

    /// The first block of the first region, which for a module, a function or a loop is its body.
    pub fn body(self) -> Option<BlockRef<'a>> {
        self.regions().next()?.entry()
    }

    /// What stands between `<` and `>` in generic syntax. It is a dictionary, unless an unknown op has it otherwise.
    #[inline]
    pub fn properties(self) -> Option<AttrRef<'a>> {
        self.data.attributes.properties.map(|properties| self.ir.at(properties))
    }

    /// One property.
    #[inline]
    pub fn property(self, name: impl AsRef<[u8]>) -> Option<AttrRef<'a>> {
        self.properties()?.as_dictionary()?.get(name)
    }

    /// The attributes that are not properties: what stands between `{` and `}` in generic syntax.
    #[inline]
    pub fn discardable_attributes(self) -> DictionaryRef<'a> {
        self.ir.at(self.data.attributes.discardable)
    }

    /// The property of this name, or else the discardable attribute.
    #[inline]
    pub fn attribute(self, name: impl AsRef<[u8]>) -> Option<AttrRef<'a>> {
        self.property(&name).or_else(|| self.discardable_attributes().get(&name))
    }

    /// The block that holds the op. The root, and an op that was not placed yet, have none.
    #[inline]
    pub fn block(self) -> Option<BlockRef<'a>> {
        self.data.parent.map(|block| self.ir.at(block))
    }

    /// The op whose region holds this one.
    #[inline]
    pub fn parent(self) -> Option<OpRef<'a>> {
        self.block()?.parent()
    }

    /// The ops around this one, from its parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        std::iter::successors(self.parent(), |op| op.parent())
    }

    /// Whether `other` is this op or lies anywhere inside it.
    pub fn contains(self, other: Op) -> bool {
        self.id == other || self.regions().len() > 0 && self.ir.at(other).ancestors().any(|ancestor| ancestor == self)
    }

    /// The op after this one in its block.
    #[inline]
    pub fn next(self) -> Option<OpRef<'a>> {
        self.data.next.map(|op| self.ir.at(op))
    }

    /// The op before this one in its block.
    #[inline]
    pub fn previous(self) -> Option<OpRef<'a>> {
        self.data.previous.map(|op| self.ir.at(op))
    }

    /// Whether both ops are in one block, and this one comes first. Takes constant time.
    #[inline]
    pub fn is_before(self, other: Op) -> bool {
        let other = &self.ir.ops[other];
        self.data.parent.is_some() && self.data.parent == other.parent && self.data.order < other.order
    }

    #[inline]
    #[track_caller]
    fn nth<T>(self, noun: &str, items: &'a [T], index: usize) -> &'a T {
        let Some(item) = items.get(index) else {
            panic!("'{}' has no {noun} #{index}: it has {}", self.name(), items.len())
        };
        item
    }
}

//! The owner of all IR, and how it lays ops, blocks, regions and values out in memory.

mod block;
mod op;
mod value;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::block::{BlockRef, RegionRef};
pub use self::op::OpRef;
pub use self::value::{Use, ValueKind, ValueRef};
use crate::arena::{Arena, Entity, Key};
use crate::edit::{Attributes, Journal};
use crate::interner::Interner;
use crate::pool::{Pool, Span};
use crate::registry::Extensions;
use crate::uses::{Link, Used, Uses};
use crate::{
    Block, BlockPosition, Error, ErrorKind, Handle, Location, NewOp, Op, OpName, Position, Region, Registry, Type,
    Value, limits,
};

/// A tree of ops under one root, with all the types, attributes and resources that they use.
///
/// A clone is independent, and every handle of the original is good in it too.
#[derive(Clone)]
pub struct Ir {
    pub(crate) registry: Arc<Registry>,
    pub(crate) interner: Interner,
    pub(crate) root: Op,
    pub(crate) ops: Arena<Op, OpData>,
    pub(crate) blocks: Arena<Block, BlockData>,
    pub(crate) regions: Arena<Region, RegionData>,
    pub(crate) values: Arena<Value, ValueData>,
    pub(crate) operands: Uses<Value>,
    pub(crate) successors: Uses<Block>,
    pub(crate) results: Pool<Value>,
    pub(crate) op_regions: Pool<Region>,
    pub(crate) control: Pool<Control>,
    /// What [`Ir::settle`] made of the attributes that ops were given.
    pub(crate) settled: FxHashMap<(OpName, Attributes), Attributes>,
    pub(crate) journal: Journal,
    extensions: Extensions,
}

#[derive(Clone)]
pub(crate) struct OpData {
    pub(crate) name: OpName,
    pub(crate) location: Location,
    pub(crate) attributes: Attributes,
    pub(crate) parent: Option<Block>,
    pub(crate) previous: Option<Op>,
    pub(crate) next: Option<Op>,
    /// Rises along the block, with gaps.
    pub(crate) order: u32,
    pub(crate) operands: Span,
    pub(crate) results: Span,
    /// A position in [`Ir::control`]. The many ops without regions and successors share the first.
    pub(crate) control: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Control {
    pub(crate) regions: Span,
    pub(crate) successors: Span,
}

#[derive(Clone)]
pub(crate) struct BlockData {
    pub(crate) parent: Option<Region>,
    pub(crate) previous: Option<Block>,
    pub(crate) next: Option<Block>,
    pub(crate) first: Option<Op>,
    pub(crate) last: Option<Op>,
    pub(crate) first_use: Link,
    pub(crate) arguments: SmallVec<[(Value, Location); 3]>,
}

#[derive(Clone, Default)]
pub(crate) struct RegionData {
    pub(crate) parent: Option<Op>,
    pub(crate) index: u32,
    pub(crate) first: Option<Block>,
    pub(crate) last: Option<Block>,
}

#[derive(Clone)]
pub(crate) struct ValueData {
    pub(crate) ty: Type,
    pub(crate) first_use: Link,
    /// An [`Origin`] in eight bytes: the op or the block, and the index with a flag that tells which.
    owner: Option<Key>,
    index: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Result(Op, u32),
    Argument(Block, u32),
    Placeholder,
}

impl ValueData {
    const OF_BLOCK: u32 = 1 << 31;

    #[inline]
    pub(crate) fn new(ty: Type, origin: Origin) -> Self {
        let mut data = Self { ty, first_use: Link::END, owner: None, index: 0 };
        data.set_origin(origin);
        data
    }

    #[inline]
    pub(crate) fn origin(&self) -> Origin {
        match self.owner {
            Some(key) if self.index < Self::OF_BLOCK => Origin::Result(Op::new(key), self.index),
            Some(key) => Origin::Argument(Block::new(key), self.index - Self::OF_BLOCK),
            None => Origin::Placeholder,
        }
    }

    #[inline]
    pub(crate) fn set_origin(&mut self, origin: Origin) {
        (self.owner, self.index) = match origin {
            Origin::Result(op, index) => (Some(op.key()), index),
            Origin::Argument(block, index) => (Some(block.key()), index + Self::OF_BLOCK),
            Origin::Placeholder => (None, 0),
        };
    }
}

impl Used for ValueData {
    #[inline]
    fn first_use(&mut self) -> &mut Link {
        &mut self.first_use
    }
}

impl Used for BlockData {
    fn first_use(&mut self) -> &mut Link {
        &mut self.first_use
    }
}

impl Ir {
    /// An IR whose root is an empty `builtin.module`, and which knows the dialects of `registry`.
    pub fn new(registry: Arc<Registry>) -> Self {
        Self::with_interner(registry, Interner::new())
    }

    /// An empty IR in which the types, attributes and resources that this one has so far are good as well.
    ///
    /// This lets code that holds only `&Ir` build a type. Nothing is copied until something new is interned.
    pub fn scratch(&self) -> Self {
        Self::with_interner(self.registry.clone(), self.interner.clone())
    }

    fn with_interner(registry: Arc<Registry>, interner: Interner) -> Self {
        let mut ir = Self {
            registry,
            interner,
            root: Op::new(Key::FIRST),
            ops: Arena::new(),
            blocks: Arena::new(),
            regions: Arena::new(),
            values: Arena::new(),
            operands: Uses::new(),
            successors: Uses::new(),
            results: Pool::new(),
            op_regions: Pool::new(),
            control: Pool::new(),
            settled: FxHashMap::default(),
            journal: Journal::default(),
            extensions: Extensions::default(),
        };
        ir.control.items.push(Control::default());
        ir.root = ir.create_module(Location::UNKNOWN);
        ir
    }

    /// Makes a `builtin.module` with one empty block. It is in no block until it is [moved](Self::move_op).
    pub fn create_module(&mut self, location: Location) -> Op {
        let (name, region, block) = (self.op_name("builtin.module"), self.create_region(), self.create_block());
        self.move_block(block, BlockPosition::End(region));
        self.create_op(NewOp::new(name, location).regions(&[region]))
    }

    /// Pairs a handle with a borrow of the IR, for reading: `ir.at(op).operand(0).ty()`.
    ///
    /// # Panics
    /// If what the handle stood for was erased. So does every other method that takes a handle.
    #[inline]
    #[track_caller]
    pub fn at<H: Handle>(&self, handle: H) -> H::Ref<'_> {
        handle.attach(self)
    }

    /// Whether an op, a block, a region or a value has not been erased. What is interned never is.
    #[inline]
    pub fn is_live(&self, handle: impl Handle) -> bool {
        handle.is_live_in(self)
    }

    /// The dialects that this IR knows.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// What the layers above keep with this IR, such as the file that its undecoded parts refer to. Clones share it.
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }

    /// The same, for changing.
    pub fn extensions_mut(&mut self) -> &mut Extensions {
        &mut self.extensions
    }

    /// The op at the top, usually a `builtin.module`.
    pub fn root(&self) -> OpRef<'_> {
        self.at(self.root)
    }

    /// Makes `op` the root, taking it out of its block. Returns the former root, which lives until it is erased.
    pub fn set_root(&mut self, op: Op) -> Op {
        self.move_op(op, Position::Detached);
        std::mem::replace(&mut self.root, op)
    }

    /// How many ops there are, those that are not under the root included.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// Tells whether `count` more ops, blocks, regions and values fit. A reader asks before it makes them.
    ///
    /// # Errors
    /// If all together would pass their [limit](limits::ENTITIES).
    #[inline]
    pub fn require_room(&self, count: usize) -> Result<(), Error> {
        if self.entity_count().saturating_add(count) > limits::ENTITIES {
            let message = format_args!("ops, blocks, regions and values pass the limit of {}", limits::ENTITIES);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn entity_count(&self) -> usize {
        self.ops.len() + self.blocks.len() + self.regions.len() + self.values.len()
    }

    #[inline]
    pub(crate) fn control_of(&self, data: &OpData) -> Control {
        self.control.items[data.control as usize]
    }
}

/// An IR that knows only the builtin dialect.
impl Default for Ir {
    fn default() -> Self {
        Self::new(Arc::new(Registry::new()))
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ir({} ops, root '{}')", self.op_count(), self.root().name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uses::Slot;

    /// A module holds millions of these, so growing one should be a decision.
    #[test]
    fn hot_structs_stay_small() {
        assert_eq!(size_of::<Option<(Op, OpData)>>(), 56);
        assert_eq!(size_of::<Option<(Value, ValueData)>>(), 20);
        assert_eq!(size_of::<Slot<Value>>(), 16);
    }

    #[test]
    fn an_ir_crosses_threads() {
        fn check<T: Send + Sync + Clone + 'static>() {}
        check::<Ir>();
    }
}

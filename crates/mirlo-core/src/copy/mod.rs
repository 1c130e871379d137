//! Copying ops: within one IR, or from another.
//!
//! A copy is first planned, which only reads the source and may fail, and then built, which cannot.

mod graft;
mod import;
mod items;
mod skeleton;

use std::convert::Infallible;

pub use graft::Graft;
pub use import::Importer;
pub(crate) use items::Items;
use rustc_hash::{FxHashMap, FxHashSet};
pub use skeleton::Skeleton;
use smallvec::SmallVec;

use crate::edit::Attributes;
use crate::{Block, BlockPosition, BlockRef, Ir, Location, NewOp, Op, OpName, OpRef, Position, Region, Type, Value};

/// Which value, block or op stands for which in a copy.
///
/// Fill it beforehand to redirect uses of what lies outside the copied ops, and read it afterwards to find the copies.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    ops: FxHashMap<Op, Op>,
}

impl Mapping {
    /// Makes copies use `new` where their originals use `old`.
    pub fn map_value(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// Makes copies branch to `new` where their originals branch to `old`.
    pub fn map_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    /// What stands for a value.
    pub fn value(&self, old: Value) -> Option<Value> {
        self.values.get(&old).copied()
    }

    /// What stands for a block.
    pub fn block(&self, old: Block) -> Option<Block> {
        self.blocks.get(&old).copied()
    }

    /// The latest copy of an op.
    pub fn op(&self, old: Op) -> Option<Op> {
        self.ops.get(&old).copied()
    }
}

/// # Cloning
impl Ir {
    /// Copies `op` and all that is inside it. The copy is in no block until it is [moved](Self::move_op).
    ///
    /// It uses the same outside values and blocks as the original, unless `mapping` has others for them.
    ///
    /// # Panics
    /// If one of those others was erased. Nothing has changed then.
    #[track_caller]
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let Ok(plan) = plan_ops(self.at(op).walk(), &mut Unchanged);
        check_mapping(self, &plan, &[], mapping);
        build_ops(self, &plan, mapping, false);
        mapping.ops[&op]
    }

    /// Copies the blocks of `region` into a new region, which belongs to no op yet.
    ///
    /// # Panics
    /// As [`clone_op`](Self::clone_op) does.
    #[track_caller]
    pub fn clone_region(&mut self, region: Region, mapping: &mut Mapping) -> Region {
        let Ok(blocks) = plan_blocks(self.at(region).blocks(), &mut Unchanged);
        let Ok(plan) = plan_ops(self.at(region).ops().flat_map(OpRef::walk), &mut Unchanged);
        check_mapping(self, &plan, &blocks, mapping);
        let copy = build_region(self, &blocks, mapping);
        build_ops(self, &plan, mapping, true);
        copy
    }
}

/// Turns the source's interned handles into the destination's.
trait Translate {
    type Error;
    fn ty(&mut self, ty: Type) -> Result<Type, Self::Error>;
    fn location(&mut self, location: Location) -> Result<Location, Self::Error>;
    fn header(&mut self, op: OpRef<'_>) -> Result<(OpName, Attributes), Self::Error>;
}

struct Unchanged;

impl Translate for Unchanged {
    type Error = Infallible;

    fn ty(&mut self, ty: Type) -> Result<Type, Infallible> {
        Ok(ty)
    }

    fn location(&mut self, location: Location) -> Result<Location, Infallible> {
        Ok(location)
    }

    fn header(&mut self, op: OpRef<'_>) -> Result<(OpName, Attributes), Infallible> {
        Ok((op.data.name, op.data.attributes))
    }
}

/// Ops, blocks and values in a plan are the source's; all else is the destination's.
struct PlannedOp {
    original: Op,
    parent: Option<Block>,
    header: (OpName, Attributes),
    location: Location,
    operands: SmallVec<[Value; 2]>,
    successors: Vec<Block>,
    results: SmallVec<[Value; 1]>,
    result_types: SmallVec<[Type; 2]>,
    regions: Vec<Vec<PlannedBlock>>,
}

struct PlannedBlock {
    original: Block,
    arguments: Vec<(Value, Type, Location)>,
}

fn plan_ops<'a, T: Translate>(ops: impl Iterator<Item = OpRef<'a>>, to: &mut T) -> Result<Vec<PlannedOp>, T::Error> {
    let plan = |op: OpRef<'_>| {
        Ok(PlannedOp {
            original: op.id(),
            parent: op.data.parent,
            header: to.header(op)?,
            location: to.location(op.data.location)?,
            operands: op.operands().map(Value::from).collect(),
            successors: op.successors().map(Block::from).collect(),
            results: op.results().map(Value::from).collect(),
            result_types: op.result_types().map(|ty| to.ty(ty.id())).collect::<Result<_, _>>()?,
            regions: op.regions().map(|region| plan_blocks(region.blocks(), to)).collect::<Result<_, _>>()?,
        })
    };
    ops.map(plan).collect()
}

fn plan_blocks<'a, T: Translate>(
    blocks: impl Iterator<Item = BlockRef<'a>>,
    to: &mut T,
) -> Result<Vec<PlannedBlock>, T::Error> {
    let plan = |block: BlockRef<'_>| {
        let arguments =
            block.arguments().map(|old| Ok((old.id(), to.ty(old.ty().id())?, to.location(old.location().id())?)));
        Ok(PlannedBlock { original: block.id(), arguments: arguments.collect::<Result<_, _>>()? })
    };
    blocks.map(plan).collect()
}

/// Panics if the copy would use something erased. What is inside the plan gets new entries, so its old ones do not count.
#[track_caller]
fn check_mapping(ir: &Ir, plan: &[PlannedOp], outermost: &[PlannedBlock], mapping: &Mapping) {
    let values = plan.iter().flat_map(|op| &op.operands).copied();
    let mut values: FxHashSet<_> =
        values.filter(|&old| mapping.value(old).is_some_and(|new| !ir.is_live(new))).collect();
    let blocks = plan.iter().flat_map(|op| &op.successors).copied();
    let mut blocks: FxHashSet<_> =
        blocks.filter(|&old| mapping.block(old).is_some_and(|new| !ir.is_live(new))).collect();
    if values.is_empty() && blocks.is_empty() {
        return;
    }
    for block in plan.iter().flat_map(|op| op.regions.iter().flatten()).chain(outermost) {
        blocks.remove(&block.original);
        block.arguments.iter().for_each(|(argument, ..)| _ = values.remove(argument));
    }
    plan.iter().flat_map(|op| &op.results).for_each(|result| _ = values.remove(result));
    assert!(values.is_empty(), "the mapping leads to a value that was erased");
    assert!(blocks.is_empty(), "the mapping leads to a block that was erased");
}

fn build_region(ir: &mut Ir, blocks: &[PlannedBlock], mapping: &mut Mapping) -> Region {
    let region = ir.create_region();
    for planned in blocks {
        let block = ir.create_block();
        ir.move_block(block, BlockPosition::End(region));
        mapping.map_block(planned.original, block);
        for &(original, ty, location) in &planned.arguments {
            mapping.map_value(original, ir.add_argument(block, ty, location));
        }
    }
    region
}

/// Parents come before their children in `plan`. Its first op goes into a block only if `places_first`.
fn build_ops(ir: &mut Ir, plan: &[PlannedOp], mapping: &mut Mapping, places_first: bool) {
    for (index, planned) in plan.iter().enumerate() {
        let regions: Vec<Region> = planned.regions.iter().map(|blocks| build_region(ir, blocks, mapping)).collect();
        let (name, attributes) = planned.header;
        let new = NewOp::new(name, planned.location).results(&planned.result_types).regions(&regions);
        let op = ir.create_op(new.properties(attributes.properties).attributes(attributes.discardable));
        mapping.ops.insert(planned.original, op);
        mapping.values.extend(planned.results.iter().copied().zip(ir.at(op).results().map(Value::from)));
        if let Some(parent) = planned.parent.filter(|_| places_first || index > 0) {
            // Not `move_op`, whose look at all ancestors would make a deep copy quadratic.
            let block = mapping.blocks[&parent];
            ir.link_op(op, block, Position::End(block));
        }
    }
    // Uses come last, since in a graph or a loop they precede their definitions.
    for planned in plan {
        let op = mapping.ops[&planned.original];
        let operands = planned.operands.iter().map(|&old| mapping.value(old).unwrap_or(old));
        ir.set_operands(op, &operands.collect::<SmallVec<[_; 4]>>());
        if !planned.successors.is_empty() {
            let successors = planned.successors.iter().map(|&old| mapping.block(old).unwrap_or(old));
            ir.set_successors(op, &successors.collect::<Vec<_>>());
        }
    }
}

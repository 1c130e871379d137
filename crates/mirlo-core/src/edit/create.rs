//! Making ops, blocks, regions and values.

use smallvec::SmallVec;

use super::{Attributes, Change};
use crate::ir::{BlockData, Control, OpData, Origin, RegionData, ValueData};
use crate::pool::Span;
use crate::uses::Link;
use crate::{Attr, Block, Dictionary, Ir, Location, Op, OpName, Region, Type, Value};

/// The parts of an op, borrowed, for [`Ir::create_op`]. Readers use this; by hand, a [`Builder`](crate::Builder) is
/// more convenient.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct NewOp<'a> {
    pub(crate) name: OpName,
    location: Location,
    operands: &'a [Value],
    results: &'a [Type],
    successors: &'a [Block],
    regions: &'a [Region],
    pub(crate) attributes: Attributes,
}

impl<'a> NewOp<'a> {
    /// An op that has nothing but a name and a location.
    #[inline]
    pub fn new(name: OpName, location: Location) -> Self {
        let attributes = Attributes { properties: None, discardable: Dictionary::EMPTY };
        Self { name, location, operands: &[], results: &[], successors: &[], regions: &[], attributes }
    }

    /// Sets the operands.
    #[inline]
    pub fn operands(self, operands: &'a [Value]) -> Self {
        Self { operands, ..self }
    }

    /// Sets the types of the results.
    #[inline]
    pub fn results(self, results: &'a [Type]) -> Self {
        Self { results, ..self }
    }

    /// Sets the successors.
    #[inline]
    pub fn successors(self, successors: &'a [Block]) -> Self {
        Self { successors, ..self }
    }

    /// Sets the regions, which must come from [`Ir::create_region`] and belong to no op yet.
    #[inline]
    pub fn regions(self, regions: &'a [Region]) -> Self {
        Self { regions, ..self }
    }

    /// Sets the properties.
    #[inline]
    pub fn properties(mut self, properties: Option<Attr>) -> Self {
        self.attributes.properties = properties;
        self
    }

    /// Sets the attributes. Those that the op's definition names as properties become properties.
    #[inline]
    pub fn attributes(mut self, attributes: Dictionary) -> Self {
        self.attributes.discardable = attributes;
        self
    }
}

/// # Creating
impl Ir {
    /// Makes an op, which is in no block until it is [moved](Self::move_op).
    ///
    /// # Panics
    /// If one of the regions belongs to another op, or is given twice.
    #[track_caller]
    pub fn create_op(&mut self, new: NewOp<'_>) -> Op {
        new.operands.iter().for_each(|&operand| self.values.expect_live(operand));
        new.successors.iter().for_each(|&successor| self.blocks.expect_live(successor));
        self.expect_free_regions(new.regions);
        let attributes = self.settle(new.name, new.attributes);
        let op = self.ops.insert_with(|op| OpData {
            name: new.name,
            location: new.location,
            attributes,
            parent: None,
            previous: None,
            next: None,
            order: 0,
            operands: self.operands.add(&mut self.values, op, new.operands),
            results: self.results.allocate(
                new.results
                    .iter()
                    .enumerate()
                    .map(|(index, &ty)| self.values.insert(ValueData::new(ty, Origin::Result(op, index as u32)))),
            ),
            control: 0,
        });
        if !new.regions.is_empty() || !new.successors.is_empty() {
            let successors = self.successors.add(&mut self.blocks, op, new.successors);
            let regions = self.adopt_regions(op, new.regions);
            self.set_control(op, Control { regions, successors });
        }
        self.journal.note(Change::CreatedOp(op));
        op
    }

    /// Makes an empty block, which is in no region until it is [moved](Self::move_block).
    pub fn create_block(&mut self) -> Block {
        let block = self.blocks.insert(BlockData {
            parent: None,
            previous: None,
            next: None,
            first: None,
            last: None,
            first_use: Link::END,
            arguments: SmallVec::new(),
        });
        self.journal.note(Change::CreatedBlock(block));
        block
    }

    /// Makes an empty region, to be filled and then given to a new op.
    pub fn create_region(&mut self) -> Region {
        let region = self.regions.insert(RegionData::default());
        self.journal.note(Change::CreatedRegion(region));
        region
    }

    /// Makes a value that stands in for one which is not defined yet, until it is
    /// [resolved](Self::resolve_placeholder). IR that uses one does not verify.
    pub fn create_placeholder(&mut self, ty: Type) -> Value {
        self.values.insert(ValueData::new(ty, Origin::Placeholder))
    }

    /// Gives a placeholder's uses to `value`, and erases it.
    ///
    /// # Panics
    /// If `placeholder` is not one, or is `value` itself.
    #[track_caller]
    pub fn resolve_placeholder(&mut self, placeholder: Value, value: Value) {
        assert!(matches!(self.values[placeholder].origin(), Origin::Placeholder), "this value is not a placeholder");
        assert!(placeholder != value, "a placeholder cannot be resolved to itself");
        self.replace_uses(placeholder, value);
        self.values.remove(placeholder);
    }

    /// Appends an argument to a block.
    #[track_caller]
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_argument(block, self.blocks[block].arguments.len(), ty, location)
    }

    /// Gives a block a new argument at `index`.
    ///
    /// # Panics
    /// If `index` is above the number of arguments.
    #[track_caller]
    pub fn insert_argument(&mut self, block: Block, index: usize, ty: Type, location: Location) -> Value {
        let arguments = &mut self.blocks[block].arguments;
        assert!(index <= arguments.len(), "cannot insert argument #{index}: the block has {}", arguments.len());
        let value = self.values.insert(ValueData::new(ty, Origin::Placeholder));
        arguments.insert(index, (value, location));
        self.renumber_arguments(block, index);
        value
    }

    /// Appends a result to an op.
    #[track_caller]
    pub fn add_result(&mut self, op: Op, ty: Type) -> Value {
        let mut results = self.results[self.ops[op].results].to_vec();
        let value = self.create_placeholder(ty);
        results.push(value);
        self.set_results(op, &results);
        value
    }

    /// Appends an empty region to an op.
    #[track_caller]
    pub fn add_region(&mut self, op: Op) -> Region {
        let control = self.control_of(&self.ops[op]);
        let mut regions = self.op_regions[control.regions].to_vec();
        let region = self.create_region();
        regions.push(region);
        self.op_regions.free(control.regions);
        let regions = self.adopt_regions(op, &regions);
        self.set_control(op, Control { regions, ..control });
        self.journal.note(Change::ChangedOp(op));
        region
    }

    pub(super) fn renumber_arguments(&mut self, block: Block, from: usize) {
        self.journal.note(Change::ChangedBlock(block));
        for (index, &(argument, _)) in self.blocks[block].arguments.iter().enumerate().skip(from) {
            self.values[argument].set_origin(Origin::Argument(block, index as u32));
        }
    }

    pub(super) fn set_results(&mut self, op: Op, results: &[Value]) {
        self.journal.note(Change::ChangedOp(op));
        for (index, &result) in results.iter().enumerate() {
            self.values[result].set_origin(Origin::Result(op, index as u32));
        }
        self.results.free(self.ops[op].results);
        self.ops[op].results = self.results.allocate(results.iter().copied());
    }

    pub(super) fn set_control(&mut self, op: Op, control: Control) {
        match self.ops[op].control {
            0 => self.ops[op].control = self.control.allocate(std::iter::once(control)).start,
            position => self.control.items[position as usize] = control,
        }
    }

    fn adopt_regions(&mut self, op: Op, regions: &[Region]) -> Span {
        for (index, &region) in regions.iter().enumerate() {
            let data = &mut self.regions[region];
            (data.parent, data.index) = (Some(op), index as u32);
        }
        self.op_regions.allocate(regions.iter().copied())
    }

    #[inline]
    #[track_caller]
    fn expect_free_regions(&mut self, regions: &[Region]) {
        // A free region's index means nothing, so it can serve to find one that is given twice.
        for (index, &region) in regions.iter().enumerate() {
            assert!(self.regions[region].parent.is_none(), "this region already belongs to an op");
            self.regions[region].index = index as u32;
        }
        for (index, &region) in regions.iter().enumerate() {
            assert!(self.regions[region].index == index as u32, "an op cannot hold the same region twice");
        }
    }
}

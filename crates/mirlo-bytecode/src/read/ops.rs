//! Building ops, blocks and regions from the events of an [`OpStream`].

use mirlo_core::registry::Trait;
use mirlo_core::{Block, BlockPosition, Ir, Location, NewOp, Op, Position, Region, Type, Use, Value};
use smallvec::SmallVec;

use super::{Pending, use_order};
use crate::error::require;
use crate::file::{Event, Form, OpStream, UseOrder, in_range};
use crate::{File, ReadError};

/// The IR that is being built, and what the indices of a file's tables stand for in it.
pub(super) trait Labels {
    fn ir(&mut self) -> &mut Ir;

    /// An op that lacks only its structure. `offset` is where it stands in the file.
    fn op(&mut self, file: &File, form: Form, location: Location, offset: usize) -> Result<NewOp<'static>, ReadError>;

    fn location(&mut self, file: &File, index: Option<usize>) -> Result<Location, ReadError>;

    fn ty(&mut self, file: &File, index: usize) -> Result<Type, ReadError>;
}

/// The lists here are stacks, of which each open region owns the part that its [`Frame`] marks.
pub(super) struct OpReader<'a, L> {
    file: &'a File,
    labels: &'a mut L,
    stream: OpStream<'a>,
    pending: Option<&'a mut Pending>,
    /// The innermost open region, and those around it.
    frame: Frame,
    outer_frames: Vec<Frame>,
    /// Regions that are made but not open yet, each with whether it is isolated. The next is the last.
    upcoming: Vec<(Region, bool)>,
    blocks: Vec<Block>,
    /// A value that is not defined yet is a placeholder if it was used, and else `None`.
    values: Vec<Option<Value>>,
    use_orders: Vec<(Value, UseOrder)>,
    /// The parts of the op that is being built.
    operands: Vec<Value>,
    results: Vec<Type>,
    successors: Vec<Block>,
    regions: Vec<Region>,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    /// The block that is being filled.
    block: Option<Block>,
    first_block: usize,
    next_block: usize,
    /// The value that has the number 0.
    scope: usize,
    first_value: usize,
    next_value: usize,
    first_use_order: usize,
}

impl<'a, L: Labels> OpReader<'a, L> {
    pub(super) fn new(
        file: &'a File,
        labels: &'a mut L,
        stream: OpStream<'a>,
        pending: Option<&'a mut Pending>,
    ) -> Self {
        Self {
            file,
            labels,
            stream,
            pending,
            frame: Frame::default(),
            outer_frames: Vec::new(),
            upcoming: Vec::new(),
            blocks: Vec::new(),
            values: Vec::new(),
            use_orders: Vec::new(),
            operands: Vec::new(),
            results: Vec::new(),
            successors: Vec::new(),
            regions: Vec::new(),
        }
    }

    pub(super) fn read_top(mut self, block: Block) -> Result<(), ReadError> {
        self.frame.block = Some(block);
        self.run()
    }

    pub(super) fn read_regions_of(mut self, op: Op) -> Result<(), ReadError> {
        self.upcoming.extend(self.labels.ir().at(op).regions().rev().map(|region| (region.id(), true)));
        self.run()
    }

    fn run(mut self) -> Result<(), ReadError> {
        while let Some(event) = self.stream.next()? {
            let done = match event {
                Event::Op => self.op(),
                Event::Region { blocks, values } => self.open_region(blocks, values),
                Event::Block => self.block(),
                Event::EndRegion => self.close_region(),
            };
            done.map_err(|error| error.at(self.stream.offset))?;
        }
        Ok(())
    }

    #[inline]
    fn op(&mut self) -> Result<(), ReadError> {
        let (file, labels, record, offset) = (self.file, &mut *self.labels, &self.stream.op, self.stream.offset);
        let location = labels.location(file, Some(record.location))?;
        let new = labels.op(file, record.form, location, offset)?;
        labels.ir().require_room(1 + record.results.len() + record.regions)?;
        self.results.clear();
        for &index in &record.results {
            self.results.push(labels.ty(file, index)?);
        }
        let (ir, visible) = (labels.ir(), &mut self.values[self.frame.scope..]);
        self.operands.clear();
        for &number in &record.operands {
            let slot = &mut visible[in_range(offset, number, visible.len(), "a value")?];
            self.operands.push(*slot.get_or_insert_with(|| ir.create_placeholder(Type::NONE)));
        }
        let blocks = &self.blocks[self.frame.first_block..];
        self.successors.clear();
        for &number in &record.successors {
            self.successors.push(blocks[in_range(offset, number, blocks.len(), "a block")?]);
        }
        self.regions.clear();
        self.regions.extend((0..record.regions).map(|_| ir.create_region()));

        let op = ir.create_op(
            new.results(&self.results).operands(&self.operands).successors(&self.successors).regions(&self.regions),
        );
        ir.move_op(op, Position::End(self.frame.block.expect("a block comes before its ops")));

        // The results of the ops at the top have no numbers, so nothing uses them.
        let is_top = self.outer_frames.is_empty();
        if !is_top {
            for index in 0..self.results.len() {
                let result = self.labels.ir().at(op).result(index).id();
                self.define(result)?;
            }
            self.keep_use_orders(self.results.len());
        }
        if !self.regions.is_empty() && (is_top || !self.defer(op)) {
            self.upcoming.extend(self.regions.iter().rev().map(|&region| (region, self.stream.op.is_isolated)));
        }
        Ok(())
    }

    /// Leaves the regions of `op` for later, if that is wanted and possible.
    fn defer(&mut self, op: Op) -> bool {
        let Some(pending) = &mut self.pending else { return false };
        // A loop that happens to use nothing from outside has a section too, but a function without it is not read.
        let op = self.labels.ir().at(op);
        let stands_alone = op.symbol_name().is_some() || op.has_trait(Trait::IsolatedFromAbove);
        let Some(deferred) = stands_alone.then(|| self.stream.defer()).flatten() else { return false };
        pending.insert(op.id(), deferred);
        true
    }

    fn open_region(&mut self, blocks: usize, values: usize) -> Result<(), ReadError> {
        self.labels.ir().require_room(blocks + values)?;
        let (region, is_isolated) = self.upcoming.pop().expect("an op comes before its regions");
        let (first_block, first_value) = (self.blocks.len(), self.values.len());
        self.outer_frames.push(self.frame);
        self.frame = Frame {
            block: None,
            first_block,
            next_block: first_block,
            scope: if is_isolated { first_value } else { self.frame.scope },
            first_value,
            next_value: first_value,
            first_use_order: self.use_orders.len(),
        };
        self.values.resize(first_value + values, None);
        for _ in 0..blocks {
            let block = self.labels.ir().create_block();
            self.labels.ir().move_block(block, BlockPosition::End(region));
            self.blocks.push(block);
        }
        Ok(())
    }

    fn block(&mut self) -> Result<(), ReadError> {
        let block = self.blocks[self.frame.next_block];
        (self.frame.block, self.frame.next_block) = (Some(block), self.frame.next_block + 1);
        for position in 0..self.stream.arguments.len() {
            let (ty, location) = self.stream.arguments[position];
            let ty = self.labels.ty(self.file, ty)?;
            let location = self.labels.location(self.file, location)?;
            let argument = self.labels.ir().add_argument(block, ty, location);
            self.define(argument)?;
        }
        self.keep_use_orders(self.stream.arguments.len());
        Ok(())
    }

    fn close_region(&mut self) -> Result<(), ReadError> {
        let Frame { first_block, first_value, next_value, first_use_order, .. } = self.frame;
        let (announced, found) = (self.values.len() - first_value, next_value - first_value);
        require!(self.stream.offset, found == announced, "expected {announced} values in a region, found {found}");
        // Only now have its values got all their uses.
        for (value, order) in self.use_orders.drain(first_use_order..) {
            use_order::apply(self.file, self.labels.ir(), value, &order)?;
        }
        self.values.truncate(first_value);
        self.blocks.truncate(first_block);
        self.frame = self.outer_frames.pop().expect("a region is opened before it is closed");
        Ok(())
    }

    /// Gives `value` the region's next number.
    #[inline]
    fn define(&mut self, value: Value) -> Result<(), ReadError> {
        let Frame { first_value, next_value, .. } = self.frame;
        let (is_announced, announced) = (next_value < self.values.len(), next_value - first_value);
        require!(self.stream.offset, is_announced, "expected {announced} values in a region, found more");
        self.frame.next_value += 1;
        if let Some(placeholder) = self.values[next_value].replace(value) {
            // Resolving reverses the uses, and stored orders are relative to the one in which they were made.
            let ir = self.labels.ir();
            let uses: SmallVec<[Use; 4]> = ir.at(placeholder).uses().collect();
            ir.resolve_placeholder(placeholder, value);
            ir.reorder_uses(value, &uses);
        }
        Ok(())
    }

    /// Remembers the stored orders of the `count` values that were defined last.
    #[inline]
    fn keep_use_orders(&mut self, count: usize) {
        for order in &self.stream.use_orders {
            let value = self.values[self.frame.next_value - count + order.value];
            self.use_orders.extend(value.map(|value| (value, order.clone())));
        }
    }
}

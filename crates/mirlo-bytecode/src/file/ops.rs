//! The section of the ops, as a stream of events in which everything is still an index.
//!
//! An op is followed by each of its regions: a [`Event::Region`], then each block with its ops, then
//! [`Event::EndRegion`]. Indices into the file's tables are checked here. Those of values and blocks are not.

use std::ops::Range;

use mirlo_core::limits::REGION_NESTING;

use super::{Cursor, File};
use crate::error::require;
use crate::format::{part, since};
use crate::{ReadError, SectionKind};

pub(crate) enum Event {
    /// See [`OpStream::op`].
    Op,
    /// `values` counts what the region itself defines, without the regions inside it.
    Region {
        blocks: usize,
        values: usize,
    },
    /// See [`OpStream::arguments`].
    Block,
    EndRegion,
}

/// What an op shares with many others.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub(crate) name: usize,
    pub(crate) attributes: Option<usize>,
    pub(crate) properties: Option<usize>,
}

#[derive(Default)]
pub(crate) struct OpRecord {
    pub(crate) form: Form,
    pub(crate) location: usize,
    pub(crate) results: Vec<usize>,
    pub(crate) operands: Vec<u64>,
    pub(crate) successors: Vec<u64>,
    pub(crate) regions: usize,
    /// Whether the regions use no value from outside, and so number theirs from 0.
    pub(crate) is_isolated: bool,
}

/// The stored order of the uses of one result or argument.
#[derive(Clone)]
pub(crate) struct UseOrder {
    /// Which of its op's or block's values it is for.
    pub(crate) value: usize,
    /// Whether only the uses that are out of place are listed, each by two numbers.
    pub(crate) is_pairs: bool,
    /// Where the numbers lie in the file.
    pub(crate) numbers: Range<usize>,
}

/// The regions of an op, to be [read](OpStream::resume) later.
pub(crate) struct Deferred {
    pub(crate) section: Range<usize>,
    regions: usize,
    depth: usize,
}

/// What is left of an op's regions, of the current one's blocks, and of the current block's ops.
#[derive(Default)]
struct Level {
    regions: usize,
    blocks: usize,
    ops: usize,
    is_in_region: bool,
    /// If the regions have a section of their own, what follows that.
    afterwards: Option<Range<usize>>,
}

pub(crate) struct OpStream<'a> {
    file: &'a File,
    cursor: Cursor<'a>,
    levels: Vec<Level>,
    /// How many regions lie around the ops of the first level.
    depth: usize,
    /// Regions, blocks and values are announced long before they come, at many levels at once. Each takes a byte, so
    /// all together cannot be more than the section has.
    unclaimed: usize,
    /// Where the latest event began.
    pub(crate) offset: usize,
    pub(crate) op: OpRecord,
    /// The type and location of each argument of the latest block.
    pub(crate) arguments: Vec<(usize, Option<usize>)>,
    /// For the values of the latest op or block.
    pub(crate) use_orders: Vec<UseOrder>,
}

impl<'a> OpStream<'a> {
    /// A stream of the ops at the top of the file, which are to end up inside `depth` regions.
    pub(crate) fn top(file: &'a File, depth: usize) -> Result<Self, ReadError> {
        let mut stream = Self::new(file, file.ops.clone(), depth, 0);
        let (ops, has_arguments) = stream.cursor.flagged_count("ops")?;
        require!(file.ops.start, !has_arguments, "expected ops at the top of the file, found block arguments");
        stream.levels[0].ops = ops;
        Ok(stream)
    }

    pub(crate) fn resume(file: &'a File, deferred: Deferred) -> Self {
        Self::new(file, deferred.section, deferred.depth, deferred.regions)
    }

    fn new(file: &'a File, section: Range<usize>, depth: usize, regions: usize) -> Self {
        Self {
            file,
            levels: vec![Level { regions, afterwards: Some(0..0), ..Level::default() }],
            depth,
            unclaimed: section.len(),
            offset: section.start,
            cursor: file.cursor(section),
            op: OpRecord::default(),
            arguments: Vec::new(),
            use_orders: Vec::new(),
        }
    }

    /// How many ops at the top of the file are still to come.
    pub(crate) fn top_ops(&self) -> usize {
        self.levels[0].ops
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<Event>, ReadError> {
        while let Some(level) = self.levels.last_mut() {
            self.offset = self.cursor.position();
            if take_one(&mut level.ops) {
                return self.read_op().map(|()| Some(Event::Op));
            } else if take_one(&mut level.blocks) {
                return self.read_block().map(|()| Some(Event::Block));
            } else if std::mem::take(&mut level.is_in_region) {
                return Ok(Some(Event::EndRegion));
            } else if take_one(&mut level.regions) {
                return self.read_region().map(Some);
            } else if let Some(afterwards) = level.afterwards.take() {
                self.cursor.finish("the ops")?;
                self.cursor = self.cursor.within(afterwards);
            }
            self.levels.pop();
        }
        Ok(None)
    }

    /// Goes on to the next op at any depth, if there is one.
    pub(crate) fn next_op(&mut self) -> Result<bool, ReadError> {
        while let Some(event) = self.next()? {
            if let Event::Op = event {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Passes over the regions of the latest op, if they have a section of their own.
    pub(crate) fn defer(&mut self) -> Option<Deferred> {
        let Level { regions, afterwards, .. } =
            self.levels.pop_if(|level| self.op.regions > 0 && level.afterwards.is_some())?;
        let section = self.cursor.rest();
        self.cursor = self.cursor.within(afterwards?);
        Some(Deferred { section, regions, depth: self.depth + self.levels.len() })
    }

    #[inline]
    fn read_op(&mut self) -> Result<(), ReadError> {
        let (file, cursor, op) = (self.file, &mut self.cursor, &mut self.op);
        op.form.name = cursor.index(file.dialects.op_names.len(), "an op name")?;
        let (parts, version) = (cursor.byte("the parts of an op")?, file.version());
        let is_known = parts & !known_parts(version) == 0;
        require!(cursor.position() - 1, is_known, "an op has the parts {parts:#04x}, not all of version {version}");
        let has = |part| parts & part != 0;

        op.location = cursor.index(file.entries.attr_count, "an attribute")?;
        op.form.attributes =
            has(part::ATTRIBUTES).then(|| cursor.index(file.entries.attr_count, "an attribute")).transpose()?;
        op.form.properties =
            has(part::PROPERTIES).then(|| cursor.index(file.properties.len(), "properties")).transpose()?;
        let ty = |cursor: &mut Cursor<'_>| cursor.index(file.entries.type_count, "a type");
        refill(&mut op.results, has(part::RESULTS), cursor, "results", ty)?;
        refill(&mut op.operands, has(part::OPERANDS), cursor, "operands", |cursor| cursor.varint("a value"))?;
        refill(&mut op.successors, has(part::SUCCESSORS), cursor, "successors", |cursor| cursor.varint("a block"))?;
        op.regions = 0;
        self.use_orders.clear();
        if has(part::USE_ORDERS) {
            self.read_use_orders(self.op.results.len())?;
        }
        if has(part::REGIONS) {
            self.enter_regions()?;
        }
        Ok(())
    }

    fn enter_regions(&mut self) -> Result<(), ReadError> {
        let (regions, is_isolated) = self.cursor.flagged("the number of regions")?;
        (self.op.regions, self.op.is_isolated) = (self.claim(regions, "regions")?, is_isolated);
        if regions == 0 {
            return Ok(());
        }
        if self.depth + self.levels.len() > REGION_NESTING {
            let message = format_args!("regions nest deeper than the limit of {REGION_NESTING}");
            return Err(ReadError::limit(self.offset, message));
        }
        let mut level = Level { regions: self.op.regions, ..Level::default() };
        if is_isolated && self.file.version() >= since::NESTED_SECTIONS {
            let section = self.cursor.nested_section(SectionKind::Ops)?;
            level.afterwards = Some(self.cursor.rest());
            self.cursor = self.cursor.within(section);
        }
        self.levels.push(level);
        Ok(())
    }

    fn read_region(&mut self) -> Result<Event, ReadError> {
        let blocks = self.cursor.varint("the number of blocks")?;
        let values = if blocks == 0 { 0 } else { self.cursor.varint("the number of values")? };
        let (blocks, values) = (self.claim(blocks, "blocks")?, self.claim(values, "values")?);
        let level = self.level();
        (level.blocks, level.is_in_region) = (blocks, true);
        Ok(Event::Region { blocks, values })
    }

    fn read_block(&mut self) -> Result<(), ReadError> {
        let (ops, has_arguments) = self.cursor.flagged_count("ops")?;
        self.level().ops = ops;
        let (entries, version) = (&self.file.entries, self.file.version());
        refill(&mut self.arguments, has_arguments, &mut self.cursor, "block arguments", |cursor| {
            let (ty, has_location) = match version {
                since::OPTIONAL_ARGUMENT_LOCATIONS.. => cursor.flagged_index(entries.type_count, "a type")?,
                _ => (cursor.index(entries.type_count, "a type")?, true),
            };
            Ok((ty, has_location.then(|| cursor.index(entries.attr_count, "an attribute")).transpose()?))
        })?;
        self.use_orders.clear();
        if has_arguments && version >= since::USE_ORDERS && self.cursor.byte("the parts of a block")? != 0 {
            self.read_use_orders(self.arguments.len())?;
        }
        Ok(())
    }

    fn read_use_orders(&mut self, values: usize) -> Result<(), ReadError> {
        let cursor = &mut self.cursor;
        require!(cursor.position(), values > 0, "expected no order of uses where no value is defined, found one");
        let count = if values == 1 { 1 } else { cursor.count("orders of uses")? };
        for _ in 0..count {
            let value = if values == 1 { 0 } else { cursor.index(values, "a result or argument")? };
            let (len, is_pairs) = cursor.flagged_count("uses")?;
            let start = cursor.position();
            (0..len).try_for_each(|_| cursor.varint("a use").map(drop))?;
            self.use_orders.push(UseOrder { value, is_pairs, numbers: start..cursor.position() });
        }
        self.use_orders.sort_unstable_by_key(|order| order.value);
        let is_unique = self.use_orders.is_sorted_by(|a, b| a.value < b.value);
        require!(self.offset, is_unique, "expected one order of a value's uses, found a second");
        Ok(())
    }

    fn claim(&mut self, count: u64, things: &str) -> Result<usize, ReadError> {
        let room = self.unclaimed;
        require!(self.offset, count <= room as u64, "{count} {things} are announced, but there is room for {room}");
        self.unclaimed -= count as usize;
        Ok(count as usize)
    }

    fn level(&mut self) -> &mut Level {
        self.levels.last_mut().expect("a stream that has events has a level")
    }
}

#[inline]
fn known_parts(version: u32) -> u8 {
    let always = part::ATTRIBUTES | part::RESULTS | part::OPERANDS | part::SUCCESSORS | part::REGIONS;
    match version {
        since::PROPERTIES.. => always | part::USE_ORDERS | part::PROPERTIES,
        since::USE_ORDERS.. => always | part::USE_ORDERS,
        _ => always,
    }
}

#[inline]
fn take_one(count: &mut usize) -> bool {
    count.checked_sub(1).map(|rest| *count = rest).is_some()
}

/// Reads a list in place of the last one, so that its memory is used again.
#[inline]
fn refill<T>(
    list: &mut Vec<T>,
    is_present: bool,
    cursor: &mut Cursor<'_>,
    things: &str,
    read: impl Fn(&mut Cursor<'_>) -> Result<T, ReadError>,
) -> Result<(), ReadError> {
    list.clear();
    if is_present {
        for _ in 0..cursor.count(things)? {
            list.push(read(cursor)?);
        }
    }
    Ok(())
}

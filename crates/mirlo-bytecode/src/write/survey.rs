//! The first pass over the ops: it counts what they refer to, numbers values and blocks, and checks their scopes.
//!
//! A region's values get the numbers after all those of the regions around it, as if no op were isolated. In the file
//! an isolated op starts again at 0, which is then a subtraction.

use std::collections::hash_map::Entry;

use bumpalo::Bump;
use mirlo_core::limits::REGION_NESTING;
use mirlo_core::{Attr, Block, Dictionary, Ir, Location, Op, OpName, OpRef, Region, RegionRef, SideTable, Value};
use rustc_hash::FxHashMap;

use super::Tables;
use super::properties::Form;
use crate::WriteError;
use crate::format::since;

#[derive(Default)]
pub(super) struct Survey<'b> {
    pub(super) ops: SideTable<Op, OpFacts>,
    pub(super) regions: SideTable<Region, RegionFacts>,
    pub(super) blocks: SideTable<Block, BlockFacts>,
    pub(super) values: SideTable<Value, u32>,
    pub(super) forms: Vec<Form<'b>>,
    /// Those of ops and arguments. A file has very many, so that each look-up misses the cache; in a loop of their own
    /// the misses overlap.
    pub(super) locations: Vec<Location>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct OpFacts {
    /// One more than the position of its location, and so rising through the file. An op that is not written has 0.
    pub(super) order: u32,
    pub(super) form: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RegionFacts {
    pub(super) blocks: u32,
    pub(super) first_value: u32,
    pub(super) values: u32,
    /// Whether an op inside uses a value from outside.
    pub(super) captures: bool,
    /// About how many ops it holds, at any depth.
    pub(super) size: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct BlockFacts {
    pub(super) number: u32,
    pub(super) ops: u32,
    /// The position of its first argument's location.
    pub(super) first_location: u32,
}

impl<'b> Survey<'b> {
    /// What has to be interned goes into `scratch`.
    pub(super) fn new(
        root: OpRef<'_>,
        scratch: &mut Ir,
        tables: &mut Tables,
        bump: &'b Bump,
    ) -> Result<Self, WriteError> {
        let (survey, visible, known_forms) = Default::default();
        let mut surveyor = Surveyor { survey, scratch, tables, bump, visible, known_forms };
        surveyor.op(root, 0)?;
        let Surveyor { mut survey, known_forms, .. } = surveyor;

        known_forms.into_values().for_each(|(index, uses)| survey.forms[index as usize].uses = uses);
        survey.forms.iter().for_each(|form| form.count(tables));
        survey.locations.iter().for_each(|&location| tables.attrs.count(location.into(), 1));
        for index in 0..tables.op_names.rows.len() {
            // An empty name means that there is no dot, so a final dot has to go with the dialect.
            let name = root.ir().at(tables.op_names.rows[index].key);
            let dialect = if name.without_dialect().is_empty() { scratch.name(name) } else { name.dialect().id() };
            tables.op_names.rows[index].dialect = tables.dialect(scratch, dialect);
        }
        Ok(survey)
    }
}

struct Surveyor<'a, 'b> {
    survey: Survey<'b>,
    scratch: &'a mut Ir,
    tables: &'a mut Tables,
    bump: &'b Bump,
    /// The values of the open regions, by number.
    visible: Vec<Value>,
    /// The index of each form, and how many ops have it.
    known_forms: FxHashMap<(OpName, Option<Attr>, Dictionary), (u32, u32)>,
}

impl Surveyor<'_, '_> {
    /// Gives the lowest number of a value that `op` or any op inside it uses.
    fn op(&mut self, op: OpRef<'_>, depth: usize) -> Result<u32, WriteError> {
        let mut lowest = self.op_alone(op, depth)?;
        for region in op.regions() {
            let (before, mut facts) = (self.survey.locations.len(), self.define(region));
            for op in region.ops() {
                let used = self.op(op, depth + 1)?;
                facts.captures |= used < facts.first_value;
                lowest = lowest.min(used);
            }
            facts.size = (self.survey.locations.len() - before) as u32;
            self.visible.truncate(facts.first_value as usize);
            self.survey.regions[region.id()] = facts;
        }
        Ok(lowest)
    }

    #[inline]
    fn op_alone(&mut self, op: OpRef<'_>, depth: usize) -> Result<u32, WriteError> {
        if depth == REGION_NESTING && op.regions().len() > 0 {
            return Err(WriteError::limit(format_args!("regions nest deeper than the limit of {REGION_NESTING}")));
        }
        let region = || op.block().and_then(|block| block.region()).filter(|_| depth > 0);
        if op.successors().any(|block| block.region().is_none() || block.region() != region()) {
            return Err(refusal(op, "it branches to a block that is not in its own region, or is not written"));
        }
        let mut lowest = u32::MAX;
        for operand in op.operands() {
            let number = self.survey.values[operand.id()];
            if self.visible.get(number as usize) != Some(&operand.id()) {
                return Err(refusal(op, "it uses a value that no region around it defines, of those that are written"));
            }
            lowest = lowest.min(number);
        }
        self.survey.locations.push(op.location().id());
        self.survey.ops[op.id()] = OpFacts { order: self.survey.locations.len() as u32, form: self.form(op)? };
        op.result_types().for_each(|ty| self.tables.types.count(ty.id(), 1));
        Ok(lowest)
    }

    #[inline]
    fn form(&mut self, op: OpRef<'_>) -> Result<u32, WriteError> {
        let key = (op.name().id(), op.properties().map(Attr::from), op.discardable_attributes().id());
        let (index, uses) = match self.known_forms.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.survey.forms.push(Form::of(op, self.scratch, self.tables, self.bump)?);
                new.insert((self.survey.forms.len() as u32 - 1, 0))
            }
        };
        *uses += 1;
        Ok(*index)
    }

    /// Numbers the blocks and values of a region. That comes before its ops, which may use any of them.
    fn define(&mut self, region: RegionRef<'_>) -> RegionFacts {
        let (first_value, mut blocks) = (self.visible.len(), 0);
        let can_omit_unknown = self.tables.options.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
        for block in region.blocks() {
            let first_location = self.survey.locations.len() as u32;
            for argument in block.arguments() {
                self.visible.push(argument.id());
                self.tables.types.count(argument.ty().id(), 1);
                if !can_omit_unknown || argument.location() != Location::UNKNOWN {
                    self.survey.locations.push(argument.location().id());
                }
            }
            let mut ops = 0;
            for op in block.ops() {
                self.visible.extend(op.results().map(Value::from));
                ops += 1;
            }
            self.survey.blocks[block.id()] = BlockFacts { number: blocks, ops, first_location };
            blocks += 1;
        }
        for (number, &value) in self.visible.iter().enumerate().skip(first_value) {
            self.survey.values[value] = number as u32;
        }
        let values = (self.visible.len() - first_value) as u32;
        RegionFacts { blocks, first_value: first_value as u32, values, captures: false, size: 0 }
    }
}

#[cold]
pub(super) fn refusal(op: OpRef<'_>, reason: impl std::fmt::Display) -> WriteError {
    WriteError::unsupported(format_args!("cannot write '{}' at {} as bytecode: {reason}", op.name(), op.location()))
}

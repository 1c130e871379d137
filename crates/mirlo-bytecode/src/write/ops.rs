//! The second pass over the ops, which encodes them. The survey has left nothing that could fail.

use std::cmp::Reverse;

use mirlo_core::{BlockRef, Location, OpRef, Type, Use, ValueRef};
use smallvec::SmallVec;

use super::properties::FormIndices;
use super::tables::Ranked;
use super::{Output, Survey, Tables};
use crate::SectionKind;
use crate::format::{part, since};

/// The indices that ops refer to. They are a copy, so that the tables can go on to another thread.
pub(super) struct Indices {
    forms: Vec<FormIndices>,
    locations: Vec<u32>,
    types: Ranked<Type>,
}

impl Indices {
    pub(super) fn new(survey: &Survey<'_>, tables: &Tables, forms: Vec<FormIndices>) -> Self {
        let locations = survey.locations.iter().map(|&location| tables.attrs.index(location.into())).collect();
        Self { forms, locations, types: tables.types.clone() }
    }
}

pub(super) fn section(root: OpRef<'_>, survey: &Survey<'_>, indices: &Indices, version: u32) -> Output {
    let mut writer = OpWriter { survey, indices, version, out: Output::default() };
    writer.out.flagged(1u32, false);
    writer.op(root, 0);
    writer.out
}

struct OpWriter<'a> {
    survey: &'a Survey<'a>,
    indices: &'a Indices,
    version: u32,
    out: Output,
}

/// The positions among an op's or a block's values of those whose uses are not in the order that reading gives them.
type Shuffled<'a> = SmallVec<[(usize, ValueRef<'a>); 2]>;

impl OpWriter<'_> {
    /// `scope` is the survey's number of the value that has 0 in the file.
    fn op(&mut self, op: OpRef<'_>, scope: u32) {
        self.op_alone(op, scope);
        if op.regions().len() == 0 {
            return;
        }
        let regions = &self.survey.regions;
        let is_isolated = op.regions().all(|region| !regions[region.id()].captures);
        self.out.flagged(op.regions().len() as u64, is_isolated);
        let start = self.out.len();
        for region in op.regions() {
            let facts = regions[region.id()];
            self.out.varint(facts.blocks);
            if facts.blocks > 0 {
                self.out.varint(facts.values);
            }
            for block in region.blocks() {
                self.block_header(block);
                for op in block.ops() {
                    self.op(op, if is_isolated { facts.first_value } else { scope });
                }
            }
        }
        if is_isolated && self.version >= since::NESTED_SECTIONS {
            self.out.enclose(start, SectionKind::Ops);
        }
    }

    #[inline]
    fn op_alone(&mut self, op: OpRef<'_>, scope: u32) {
        let (survey, indices, shuffled) = (self.survey, self.indices, self.shuffled(op.results()));
        let (facts, out) = (survey.ops[op.id()], &mut self.out);
        let form = indices.forms[facts.form as usize];
        let parts = [
            (part::ATTRIBUTES, form.attributes.is_some()),
            (part::PROPERTIES, form.properties.is_some()),
            (part::RESULTS, op.results().len() > 0),
            (part::OPERANDS, op.operands().len() > 0),
            (part::SUCCESSORS, op.successors().len() > 0),
            (part::USE_ORDERS, !shuffled.is_empty()),
            (part::REGIONS, op.regions().len() > 0),
        ];
        out.varint(form.name);
        out.byte(parts.iter().map(|&(part, is_present)| part * u8::from(is_present)).sum());
        out.varint(indices.locations[facts.order as usize - 1]);
        if let Some(attributes) = form.attributes {
            out.varint(attributes);
        }
        if let Some(properties) = form.properties {
            out.varint(properties);
        }
        list_unless_empty(out, op.result_types().map(|ty| indices.types.index(ty.id())));
        list_unless_empty(out, op.operands().map(|value| survey.values[value.id()] - scope));
        list_unless_empty(out, op.successors().map(|block| survey.blocks[block.id()].number));
        if !shuffled.is_empty() {
            self.use_orders(op.results().len(), &shuffled);
        }
    }

    fn block_header(&mut self, block: BlockRef<'_>) {
        let (count, shuffled, out) = (block.arguments().len(), self.shuffled(block.arguments()), &mut self.out);
        let facts = self.survey.blocks[block.id()];
        out.flagged(facts.ops, count > 0);
        if count == 0 {
            return;
        }
        out.count(count);
        let mut locations = self.indices.locations[facts.first_location as usize..].iter();
        for argument in block.arguments() {
            let ty = self.indices.types.index(argument.ty().id());
            let can_omit = self.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
            let has_location = !can_omit || argument.location() != Location::UNKNOWN;
            if can_omit {
                out.flagged(ty, has_location)
            } else {
                out.varint(ty)
            }
            locations.by_ref().take(has_location.into()).for_each(|&location| out.varint(location));
        }
        if self.version >= since::USE_ORDERS {
            out.byte(if shuffled.is_empty() { 0 } else { part::USE_ORDERS });
        }
        if !shuffled.is_empty() {
            self.use_orders(count, &shuffled);
        }
    }

    #[inline]
    fn shuffled<'ir>(&self, values: impl Iterator<Item = ValueRef<'ir>>) -> Shuffled<'ir> {
        let mut shuffled = Shuffled::new();
        if self.version >= since::USE_ORDERS {
            for (index, value) in values.enumerate() {
                if !value.has_one_use() && !self.places(value).is_sorted() {
                    shuffled.push((index, value));
                }
            }
        }
        shuffled
    }

    /// For each use that is written, a key by which reading would sort it: the last in the file comes first.
    #[inline]
    fn places(&self, value: ValueRef<'_>) -> impl Iterator<Item = Reverse<(u32, usize)>> {
        let places = value.uses().map(|Use { op, index }| (self.survey.ops[op].order, index));
        places.filter(|&(order, _)| order > 0).map(Reverse)
    }

    fn use_orders(&mut self, value_count: usize, shuffled: &Shuffled<'_>) {
        if value_count > 1 {
            self.out.count(shuffled.len());
        }
        for &(index, value) in shuffled {
            // In the order of reading, each use with the place that it is to have.
            let mut uses: SmallVec<[_; 8]> = self.places(value).zip(0u64..).collect();
            uses.sort_unstable();
            let moves = (0..).zip(&uses).map(|(from, &(_, to))| (from, to)).filter(|(from, to)| from != to);
            let (move_count, out) = (moves.clone().count(), &mut self.out);
            if value_count > 1 {
                out.count(index);
            }
            if move_count < uses.len() / 2 {
                out.flagged(2 * move_count as u64, true);
                moves.flat_map(|(from, to)| [to, from]).for_each(|number| out.varint(number));
            } else {
                out.flagged(uses.len() as u64, false);
                uses.iter().for_each(|&(_, to)| out.varint(to));
            }
        }
    }
}

#[inline]
fn list_unless_empty(out: &mut Output, numbers: impl ExactSizeIterator<Item = u32>) {
    if numbers.len() > 0 {
        out.count(numbers.len());
        numbers.for_each(|number| out.varint(number));
    }
}

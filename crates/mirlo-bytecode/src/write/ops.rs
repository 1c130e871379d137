//! The second pass over the ops, which encodes them. The survey has left nothing that could fail.

use std::cmp::Reverse;

use mirlo_core::{BlockRef, Location, OpRef, Type, Use, ValueRef};
use smallvec::SmallVec;

use super::properties::FormIndices;
use super::tables::Ranked;
use super::{Output, Survey, Tables, WORTH_A_THREAD, WriteOptions};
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

pub(super) fn section(root: OpRef<'_>, survey: &Survey<'_>, indices: &Indices, options: &WriteOptions) -> Output {
    let (version, shared_levels) = (options.version, if options.parallel { 16 } else { 0 });
    let mut writer = OpWriter { survey, indices, version, shared_levels, out: Output::default() };
    writer.out.flagged(1u32, false);
    writer.op(root, 0);
    writer.out
}

struct OpWriter<'a> {
    survey: &'a Survey<'a>,
    indices: &'a Indices,
    version: u32,
    /// In how many more levels of regions threads may share the ops. That takes more stack for each.
    shared_levels: u32,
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
        let (scope, has_section) =
            ((!is_isolated).then_some(scope), is_isolated && self.version >= since::NESTED_SECTIONS);
        if self.shared_levels > 0 && op.regions().any(|region| regions[region.id()].size as usize >= WORTH_A_THREAD) {
            return self.large_regions(op, scope, has_section);
        }
        let start = self.out.len();
        self.regions(op, scope, |writer, block, scope| block.ops().for_each(|op| writer.op(op, scope)));
        if has_section {
            self.out.enclose(start, SectionKind::Ops);
        }
    }

    /// Without a `scope`, each region starts one.
    #[inline]
    fn regions(&mut self, op: OpRef<'_>, scope: Option<u32>, ops: impl Fn(&mut Self, BlockRef<'_>, u32)) {
        for region in op.regions() {
            let facts = self.survey.regions[region.id()];
            self.out.varint(facts.blocks);
            if facts.blocks > 0 {
                self.out.varint(facts.values);
            }
            for block in region.blocks() {
                self.block_header(block);
                ops(self, block, scope.unwrap_or(facts.first_value));
            }
        }
    }

    #[inline(never)]
    fn large_regions(&mut self, op: OpRef<'_>, scope: Option<u32>, has_section: bool) {
        let mut inner = self.sibling(self.shared_levels - 1);
        inner.regions(op, scope, |writer, block, scope| writer.shared(&block.ops().collect::<Vec<_>>(), scope));
        if has_section { self.out.section(SectionKind::Ops, inner.out) } else { self.out.append(inner.out) }
    }

    /// Halves a run of ops until it is short, and lets threads take the halves.
    fn shared(&mut self, ops: &[OpRef<'_>], scope: u32) {
        let order = |op: Option<&OpRef<'_>>| op.map_or(0, |op| self.survey.ops[op.id()].order as usize);
        if ops.len() < 64 || order(ops.last()) - order(ops.first()) < WORTH_A_THREAD {
            return ops.iter().for_each(|&op| self.op(op, scope));
        }
        let ((first, second), mut left, mut right) = (ops.split_at(ops.len() / 2), self.sibling(0), self.sibling(0));
        super::both(true, || left.shared(first, scope), || right.shared(second, scope));
        self.out.append(left.out);
        self.out.append(right.out);
    }

    fn sibling(&self, shared_levels: u32) -> Self {
        Self { out: Output::default(), shared_levels, ..*self }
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

//! Ops, and the blocks that they fill.

mod bodies;
mod declared;
mod flow;
mod symbols;
mod unknown;
mod values;

use mirlo_core::{Attr, Block, Dictionary, Mapping, NamedAttr, NewOp, Op, Position, Type, Value};
use mirlo_verify::VerifyOptions;

use crate::generator::{Generator, Maker};

const OPS: &[(usize, Maker<Op>)] = &[
    (10, |g| g.dice.pick(&g.catalogue.plain).and_then(|op| g.insist(|g| g.declared_op(op, None)))),
    (3, |g| g.dice.pick(&g.catalogue.with_regions).and_then(|op| g.insist(|g| g.declared_op(op, None)))),
    (2, |g| g.unknown_op()),
    (1, |g| g.call()),
    (1, |g| g.cast()),
    (1, |g| g.twin()),
];

/// What an op has besides its name, its location and its discardable attributes.
#[derive(Default)]
struct Parts<'a> {
    operands: &'a [Value],
    results: &'a [Type],
    successors: &'a [Block],
    properties: Option<Attr>,
    regions: usize,
}

impl Generator<'_, '_> {
    const REGION_DEPTH: usize = 5;

    /// Appends up to `most` ops to the block, and those that they need.
    fn fill(&mut self, most: usize) {
        for _ in 0..self.dice.below(most + 1) {
            if self.has_room() {
                self.dice.weighted(OPS)(self);
            }
        }
    }

    fn has_room(&self) -> bool {
        self.ir.op_count() < self.options.ops && !self.dice.is_spent()
    }

    fn has_room_for_regions(&self) -> bool {
        self.has_room() && self.region_depth < Self::REGION_DEPTH
    }

    /// Appends an op with empty regions. Its results are not in scope yet.
    fn append(&mut self, name: &str, parts: Parts<'_>) -> Op {
        let attributes = self.rarely(5, |g| Some(g.prefixed_dictionary())).unwrap_or(Dictionary::EMPTY);
        let (name, location) = (self.ir.op_name(name), self.location());
        let regions = Vec::from_iter((0..parts.regions).map(|_| self.ir.create_region()));
        let new = NewOp::new(name, location).operands(parts.operands).results(parts.results).regions(&regions);
        let op =
            self.ir.create_op(new.successors(parts.successors).properties(parts.properties).attributes(attributes));
        self.ir.move_op(op, Position::End(self.block));
        op
    }

    /// Keeps the op that `guess` appends, and puts its results in scope, if it verifies. If not, all that was appended
    /// goes.
    fn attempt(&mut self, guess: impl FnOnce(&mut Self) -> Option<Op>) -> Option<Op> {
        let (last, in_scope) = (self.last_op(), self.values.len());
        let Some(op) = guess(self).filter(|&op| self.verifies(op)) else {
            while let Some(op) = self.last_op().filter(|&op| Some(op) != last) {
                self.ir.erase_op(op).expect("only later ops can have used it");
            }
            self.values.truncate(in_scope);
            return None;
        };
        self.values.extend(self.ir.at(op).results().map(Value::from));
        Some(op)
    }

    fn last_op(&self) -> Option<Op> {
        self.ir.at(self.block).last_op().map(Op::from)
    }

    fn verifies(&self, op: Op) -> bool {
        mirlo_verify::verify_with(self.ir.at(op), &VerifyOptions::new().parallel(false)).is_ok()
    }

    fn properties(&mut self, entries: impl IntoIterator<Item = (impl AsRef<[u8]>, Option<Attr>)>) -> Option<Attr> {
        let entry = |(name, value): (_, Option<Attr>)| Some(NamedAttr { value: value?, name: self.ir.name(name) });
        let entries = Vec::from_iter(entries.into_iter().filter_map(entry));
        self.ir.dictionary(&entries).ok()?.unless_empty()
    }

    /// The last op once more, for passes to merge.
    fn twin(&mut self) -> Option<Op> {
        let last = self.last_op().filter(|&op| self.ir.at(op).walk().nth(8).is_none())?;
        self.attempt(|g| {
            let twin = g.ir.clone_op(last, &mut Mapping::default());
            g.ir.move_op(twin, Position::End(g.block));
            Some(twin)
        })
    }
}

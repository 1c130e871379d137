//! Ops that nobody defines, which may have anything.

use mirlo_core::{Block, Op, Region, Value};

use super::Parts;
use super::flow::{Blocks, Exit};
use crate::generator::Generator;
use crate::require;

const NAMES: [&str; 5] = ["any.op", "any.other", "any.nested.name", "any.two words", "else.op"];

impl Generator<'_, '_> {
    pub(super) fn unknown_op(&mut self) -> Option<Op> {
        require(self.has_unknown_dialect())?;
        self.attempt(|g| {
            let (name, operands, results) = (g.dice.of(NAMES), &g.any_values(4), &g.types());
            // These are rare, so that most modules fit every version of bytecode.
            let properties = g.rarely(24, |g| g.prefixed_dictionary().unless_empty());
            let properties = properties.filter(|_| g.options.any_properties);
            let regions = if g.has_room_for_regions() { g.dice.of([0, 0, 1, 0, 1, 2]) } else { 0 };
            let op = g.append(name, Parts { operands, results, properties, regions, successors: &[] });
            let attributes = g.dictionary();
            g.ir.set_discardable_attributes(op, attributes);
            // Rules may count the uses of a value, and nothing verifies the whole module again.
            let outer = (g.region_depth == 0).then(|| std::mem::take(&mut g.values));
            (0..regions).for_each(|index| g.unknown_region(g.ir.at(op).region(index).id()));
            outer.into_iter().for_each(|outer| g.values = outer);
            Some(op)
        })
    }

    fn unknown_region(&mut self, region: Region) {
        let arguments = self.types();
        match self.dice.below(5) {
            0 => {}
            1 | 2 => {
                self.region(region, &arguments, None, Blocks::One);
                let graph = self.ir.at(region).entry().expect("it was just filled").id();
                self.add_cycles(graph);
            }
            _ => {
                let exit = Exit { name: "any.end".to_owned(), types: self.several(2, Self::ty) };
                self.region(region, &arguments, Some(&exit), Blocks::Many);
            }
        }
    }

    /// Lets unknown ops use the results of any op in their block, as a graph allows.
    pub(super) fn add_cycles(&mut self, graph: Block) {
        let ops = self.ir.at(graph).ops().filter(|op| op.definition().is_none());
        let results = Vec::from_iter(ops.clone().flat_map(|op| op.results()).map(Value::from));
        for op in Vec::from_iter(ops.map(Op::from)) {
            if let Some(extra) = self.rarely(3, |g| g.dice.pick(&results)) {
                let operands = Vec::from_iter(self.ir.at(op).operands().map(Value::from).chain([extra]));
                self.ir.set_operands(op, &operands);
            }
        }
    }
}

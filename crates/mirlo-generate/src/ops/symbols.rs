//! Modules, the functions and other symbols in them, and calls.

use std::mem::{replace, take};

use mirlo_core::{Attr, AttrKind, BlockPosition, Name, Op, Type};

use super::Parts;
use super::flow::{Blocks, Exit};
use crate::generator::{Generator, Maker};
use crate::require;

const MEMBERS: &[(usize, Maker<Op>)] = &[
    (10, |g| g.function()),
    (3, |g| g.unknown_op()),
    (2, |g| g.dice.pick(&g.catalogue.symbols).and_then(|op| g.insist(|g| g.declared_op(op, None)))),
    (1, |g| g.inner_module()),
];

impl Generator<'_, '_> {
    pub(crate) fn root(&mut self) {
        let (root, location, attributes) = (self.ir.root().id(), self.location(), self.prefixed_dictionary());
        self.ir.set_location(root, location);
        self.ir.set_discardable_attributes(root, attributes);
        // A bound on the guesses, since a registry and its options may leave next to nothing to make.
        self.members(self.options.ops.saturating_mul(4));
        if self.options.beyond_upstream {
            self.several(2, Self::foreign_resource);
        }
        self.shuffle_uses();
    }

    /// One of the latest symbols in the nearest table.
    pub(crate) fn recent_symbol(&mut self) -> Option<(Name, Op)> {
        // Upstream looks for no symbol beyond an unknown op.
        let parent = self.ir.at(self.block).parent()?;
        let is_hidden = parent.ancestors().chain([parent]).any(|op| op.definition().is_none());
        require(self.options.beyond_upstream || !is_hidden)?;
        self.dice.pick(&self.symbols[self.symbols.len().saturating_sub(6)..])
    }

    /// Calls a function, by its name or through a constant.
    pub(super) fn call(&mut self) -> Option<Op> {
        let (root, function) = self.recent_symbol().filter(|&(_, op)| self.ir.at(op).name() == "func.func")?;
        let (ty, inputs, results) = self.signature(function);
        let callee = self.intern_attr(AttrKind::SymbolRef { root, nested: &[] });
        self.attempt(|g| {
            let mut operands = g.values_of(&inputs);
            let (name, properties) = if g.dice.one_in(5) {
                let properties = g.properties([("value", callee)]);
                let constant = g.append("func.constant", Parts { results: &[ty], properties, ..Parts::default() });
                operands.insert(0, g.verifies(constant).then(|| g.ir.at(constant).result(0).id())?);
                ("func.call_indirect", None)
            } else {
                ("func.call", g.properties([("callee", callee)]))
            };
            Some(g.append(name, Parts { operands: &operands, results: &results, properties, ..Parts::default() }))
        })
    }

    /// Fills the body of a module.
    fn members(&mut self, most: usize) {
        for _ in 0..most {
            if !self.has_room() {
                break;
            }
            // Functions are declared a few at a time, so that they can call each other in cycles.
            let members = Vec::from_iter((0..=self.dice.below(3)).filter_map(|_| {
                let op = self.dice.weighted(MEMBERS)(self)?;
                self.symbols.extend(self.ir.at(op).symbol_name().map(|name| (name.id(), op)));
                Some(op)
            }));
            members.into_iter().for_each(|op| self.define(op));
        }
        self.add_cycles(self.block);
    }

    fn inner_module(&mut self) -> Option<Op> {
        require(self.has_room_for_regions())?;
        let name = self.rarely(2, |g| Some(g.fresh_name().into()));
        let properties = self.properties([("sym_name", name)]);
        self.attempt(|g| {
            let (module, body) =
                (g.append("builtin.module", Parts { properties, regions: 1, ..Parts::default() }), g.ir.create_block());
            g.ir.move_block(body, BlockPosition::End(g.ir.at(module).region(0).id()));
            let outer = (replace(&mut g.block, body), take(&mut g.values), take(&mut g.symbols));
            g.region_depth += 1;
            match g.has_dialect("func") {
                true => g.members(1),
                // Without functions, this is where ops go.
                false => g.fill(20),
            }
            g.region_depth -= 1;
            (g.block, g.values, g.symbols) = outer;
            Some(module)
        })
    }

    /// Declares a function.
    fn function(&mut self) -> Option<Op> {
        if !self.has_dialect("func") {
            return self.inner_module();
        }
        let (name, inputs, results) = (self.fresh_name(), self.several(4, Self::ty), self.types());
        let ty = self.ir.function_type(&inputs, &results).ok()?;
        let entries = [
            ("sym_name", Some(name.into())),
            ("function_type", self.ir.type_attr(ty).ok()),
            ("sym_visibility", Some(self.ir.string_attr(self.dice.of(["private", "private", "nested"])))),
            ("arg_attrs", self.rarely(5, |g| g.dictionaries(inputs.len()))),
            ("res_attrs", self.rarely(5, |g| g.dictionaries(results.len()))),
        ];
        let properties = self.properties(entries);
        self.attempt(|g| Some(g.append("func.func", Parts { properties, regions: 1, ..Parts::default() })))
    }

    /// Text cannot tell dictionaries that are all empty from none.
    fn dictionaries(&mut self, count: usize) -> Option<Attr> {
        let all = Vec::from_iter((0..count).map(|_| self.prefixed_dictionary()));
        all.iter().find_map(|one| one.unless_empty())?;
        self.ir.array_attr(&Vec::from_iter(all.into_iter().map(Attr::from))).ok()
    }

    /// Gives most functions a body, and makes some of those public.
    fn define(&mut self, op: Op) {
        let is_declaration = self.ir.at(op).name() == "func.func" && self.ir.at(op).region(0).is_empty();
        if !is_declaration || !self.has_room() || self.dice.one_in(8) {
            return;
        }
        let (body, (_, inputs, types)) = (self.ir.at(op).region(0).id(), self.signature(op));
        let outer = take(&mut self.values);
        self.region(body, &inputs, Some(&Exit { name: "func.return".to_owned(), types }), Blocks::Many);
        self.values = outer;
        // Each op has verified, but a rule may also be about the ops that came after it.
        if !self.verifies(op) {
            self.ir.clear_region(body).expect("a function is isolated");
        } else if !self.dice.one_in(3) {
            self.ir.remove_attribute(op, "sym_visibility");
        }
    }

    /// The type of a function, its inputs and its results.
    fn signature(&self, function: Op) -> (Type, Vec<Type>, Vec<Type>) {
        let ty = self.ir.at(function).property("function_type").and_then(|ty| ty.as_type());
        let (ty, (inputs, results)) = ty.zip(ty.and_then(|ty| ty.as_function())).expect("it has verified");
        (ty.id(), inputs.to_vec(), results.to_vec())
    }
}

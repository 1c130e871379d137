//! Finding and making operands.

use mirlo_core::{Op, Type, Value};

use super::Parts;
use crate::generator::Generator;

/// The one builtin op that gives a value of any type.
pub(super) const CAST: &str = "builtin.unrealized_conversion_cast";

/// How far back an op looks for operands. This keeps the time linear, and makes for chains of ops.
const REACH: usize = 24;

impl Generator<'_, '_> {
    /// A value in scope whose type is accepted.
    pub(super) fn value_where(&mut self, accepts: impl Fn(&Self, Type) -> bool) -> Option<Value> {
        let recent = self.values.iter().rev().take(REACH).copied();
        let fitting = Vec::from_iter(recent.filter(|&value| accepts(self, self.type_of(value))));
        // The lesser of two throws favours the newest.
        fitting.get(self.dice.below(fitting.len()).min(self.dice.below(fitting.len()))).copied()
    }

    /// Up to `most` values in scope.
    pub(super) fn any_values(&mut self, most: usize) -> Vec<Value> {
        self.several(most, |g| g.value_where(|_, _| true)).into_iter().flatten().collect()
    }

    /// A value in scope, or else a new one.
    pub(super) fn value_of(&mut self, ty: Type) -> Value {
        let known = (!self.dice.one_in(4)).then(|| self.value_where(|_, found| found == ty)).flatten();
        known.unwrap_or_else(|| {
            let constant = self.dice.pick(&self.catalogue.constants).and_then(|op| self.declared_op(op, Some(ty)));
            let op = constant.unwrap_or_else(|| {
                let cast = self.append(CAST, Parts { results: &[ty], ..Parts::default() });
                self.values.push(self.ir.at(cast).result(0).id());
                cast
            });
            self.ir.at(op).result(0).id()
        })
    }

    pub(super) fn values_of(&mut self, types: &[Type]) -> Vec<Value> {
        types.iter().map(|&ty| self.value_of(ty)).collect()
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.ir.at(value).ty().id()
    }

    pub(super) fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    /// A cast to the types of other values, which at times undoes an earlier one.
    pub(super) fn cast(&mut self) -> Option<Op> {
        let (operands, like) = (&self.any_values(2), self.any_values(2));
        let results = &if like.is_empty() { vec![self.ty()] } else { self.types_of(&like) };
        self.attempt(|g| Some(g.append(CAST, Parts { operands, results, ..Parts::default() })))
    }

    /// Puts the uses of some values in an order that reading the ops would not give.
    pub(super) fn shuffle_uses(&mut self) {
        let all = Vec::from_iter(self.ir.root().walk().flat_map(|op| {
            let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
            op.results().chain(arguments).filter(|value| value.uses().nth(1).is_some()).map(Value::from)
        }));
        for value in all {
            if self.dice.one_in(3) {
                let mut uses = Vec::from_iter(self.ir.at(value).uses());
                self.dice.shuffle(&mut uses);
                self.ir.reorder_uses(value, &uses);
            }
        }
    }
}

//! An op of a defined dialect, from nothing but its declaration.

use mirlo_core::{Op, Type, Value};
use mirlo_define::internal::Solver;
use mirlo_spec::ast::{Arity, Class, Group, SEGMENT_NAMES, TypeRule};

use super::Parts;
use crate::catalogue::Declared;
use crate::generator::Generator;
use crate::items::Hints;
use crate::require;

/// What has been chosen for an op so far.
struct Draft<'a> {
    solver: Solver<'a>,
    operands: Vec<Value>,
    /// The types of the last variadic operands that are no indices. Variadic results tend to have the same.
    carried: Option<Vec<Type>>,
}

impl<'a> Generator<'a, '_> {
    /// Appends the op, if a guess at its parts verifies. With `result`, it has just that one.
    pub(super) fn declared_op(&mut self, op: Declared<'a>, result: Option<Type>) -> Option<Op> {
        let declaration = op.declaration;
        let mut draft = Draft { solver: op.solver(), operands: Vec::new(), carried: None };
        if let Some(ty) = result {
            let ([], [group]) = (&declaration.operands[..], &declaration.results[..]) else { return None };
            require(self.learn(&mut draft.solver, &group.rule, ty))?;
        }
        require(declaration.regions.is_empty() || self.has_room_for_regions())?;
        self.attempt(|g| g.guess_op(op, draft, result))
    }

    fn guess_op(&mut self, op: Declared<'a>, mut draft: Draft<'a>, result: Option<Type>) -> Option<Op> {
        let declaration = op.declaration;
        let operands = by_group(&declaration.operands, |group| self.operands(&mut draft, group))?;
        let hints = self.hints(&draft);
        let fields = self.fields(op, &mut draft.solver, hints)?;
        let results = match result {
            Some(ty) => vec![vec![ty]],
            None => by_group(&declaration.results, |group| self.results(&mut draft, group))?,
        };

        let names = declaration.properties.iter().map(|property| property.name.as_str());
        let mut entries = Vec::from_iter(names.zip(fields));
        for (side, sizes) in [sizes(&operands), sizes(&results)].iter().enumerate() {
            entries
                .push((SEGMENT_NAMES[side], declaration.has_segments[side].then(|| self.ir.dense_array_attr(sizes))));
        }
        let (operands, mut results, properties) = (&operands.concat(), results.concat(), self.properties(entries));
        if result.is_none() {
            let entries = properties.and_then(|all| self.ir.at(all).as_dictionary()).map(|all| all.entries().to_vec());
            let types = self.types_of(operands);
            if let Some(inferred) = draft.solver.infer_by_hook(&mut self.ir, &types, &entries.unwrap_or_default()) {
                results = inferred.ok()?;
            }
        }

        let regions = declaration.regions.iter().map(|region| self.guess_count(region.arity, hints)).sum();
        let new =
            self.append(&op.full_name(), Parts { operands, results: &results, properties, regions, successors: &[] });
        if regions > 0 {
            self.guess_regions(op, new)?;
        }
        Some(new)
    }

    fn operands(&mut self, draft: &mut Draft<'a>, group: &Group) -> Option<Vec<Value>> {
        let (first, hints) = (draft.operands.len(), self.hints(draft));
        for _ in 0..self.guess_count(group.arity, hints) {
            let fits = |g: &Self, ty| g.learn(&mut { draft.solver }, &group.rule, ty);
            let known = (!self.dice.one_in(4)).then(|| self.value_where(fits)).flatten();
            let operand = match known {
                Some(value) => self.learn(&mut draft.solver, &group.rule, self.type_of(value)).then_some(value)?,
                None => self.fitting_type(&mut draft.solver, &group.rule).map(|ty| self.value_of(ty))?,
            };
            draft.operands.push(operand);
        }
        if group.arity == Arity::Variadic && group.rule != TypeRule::Class(Class::Index) {
            draft.carried = Some(self.types_of(&draft.operands[first..]));
        }
        Some(draft.operands[first..].to_vec())
    }

    fn results(&mut self, draft: &mut Draft<'a>, group: &Group) -> Option<Vec<Type>> {
        if let Some(carried) = draft.carried.take_if(|_| group.arity == Arity::Variadic && !self.dice.one_in(8)) {
            return Some(carried);
        }
        let count = self.guess_count(group.arity, Hints::default());
        let result = |_| {
            let akin = self.akin_to_operand(draft, &group.rule);
            let akin = akin.filter(|&ty| self.learn(&mut draft.solver, &group.rule, ty));
            akin.or_else(|| self.fitting_type(&mut draft.solver, &group.rule))
        };
        (0..count).map(result).collect()
    }

    /// Hooks often want a result to have the type of an operand, or its shape, or its elements.
    fn akin_to_operand(&mut self, draft: &Draft<'a>, rule: &TypeRule) -> Option<Type> {
        let operand = self.dice.pick(&draft.operands).map(|value| self.type_of(value))?;
        let other = self.fitting_type(&mut { draft.solver }, rule)?;
        let element = |ty: Type| self.ir.at(ty).element_type().map_or(ty, Type::from);
        let (shape, element) = match self.dice.below(4) {
            0 => return Some(operand),
            1 => (operand, element(other)),
            2 => (other, element(operand)),
            _ => return Some(other),
        };
        self.with_element(shape, element)
    }

    fn guess_count(&mut self, arity: Arity, hints: Hints) -> usize {
        match arity {
            Arity::One => 1,
            Arity::Optional => self.dice.below(2),
            Arity::Variadic if self.dice.one_in(3) => 0,
            Arity::Variadic => self.guess_length(hints),
        }
    }

    fn hints(&self, draft: &Draft<'a>) -> Hints {
        let types = draft.operands.iter().map(|&value| self.ir.at(value).ty());
        let rank = types.clone().find_map(|ty| ty.shape()).map(<[_]>::len);
        Hints { rank, indices: types.filter(|&ty| ty == Type::INDEX).count() }
    }
}

/// What `make` gives for each group. Those that need the variables of the others are made last.
fn by_group<T: Clone>(groups: &[Group], mut make: impl FnMut(&Group) -> Option<Vec<T>>) -> Option<Vec<Vec<T>>> {
    let mut made = vec![Vec::new(); groups.len()];
    for derived in [false, true] {
        for (group, made) in groups.iter().zip(&mut made).filter(|(group, _)| group.is_derived == derived) {
            *made = make(group)?;
        }
    }
    Some(made)
}

fn sizes<T>(groups: &[Vec<T>]) -> Vec<i32> {
    groups.iter().map(|group| group.len() as i32).collect()
}

//! The regions of a defined op.
//!
//! A definition does not say what its regions take and yield, but most ops follow one of a few conventions. Each is
//! tried on regions that hold only a terminator, and the first that verifies is filled.

use mirlo_core::registry::Trait;
use mirlo_core::{Ir, Op, Position, Region, Registry, Type};
use mirlo_spec::ast::Arity;

use super::flow::{Blocks, Exit};
use super::values::CAST;
use crate::catalogue::Declared;
use crate::generator::Generator;

/// Some types that follow from an op.
#[derive(Clone, Copy)]
enum Types {
    Operands,
    Results,
    FirstOperand,
    Index,
    /// One for each dimension of the first result.
    Indices,
    Bit,
    BitTensor,
    OperandElements,
    ResultElements,
    /// The elements of the results, as tensors of rank 0.
    ResultScalars,
}

use Types::*;

/// What each region takes, what the first yields, and what the others yield.
#[rustfmt::skip]
const CONVENTIONS: [[&[Types]; 3]; 11] = [
    [&[],                             &[Results],        &[Results]], // scf.if
    [&[FirstOperand, Results],        &[Results],        &[]],        // scf.for
    [&[Index, Results],               &[Results],        &[]],        // affine.for
    [&[Results],                      &[Bit, Results],   &[Results]], // scf.while
    [&[Results],                      &[BitTensor],      &[Results]], // stablehlo.while
    [&[Indices],                      &[ResultElements], &[]],        // tensor.generate
    [&[OperandElements],              &[ResultElements], &[]],        // linalg.map
    [&[ResultElements],               &[ResultElements], &[]],        // memref.generic_atomic_rmw
    [&[ResultScalars, ResultScalars], &[ResultScalars],  &[]],        // stablehlo.reduce
    [&[ResultScalars, ResultScalars], &[BitTensor],      &[]],        // stablehlo.sort
    [&[Operands],                     &[Results],        &[Results]],
];

impl<'a> Generator<'a, '_> {
    pub(super) fn guess_regions(&mut self, declared: Declared<'a>, op: Op) -> Option<()> {
        let (regions, terminators) =
            (Vec::from_iter(self.ir.at(op).regions().map(Region::from)), terminators(self.registry, declared));
        let pairs = terminators.iter().flat_map(|first| terminators.iter().map(move |other| [first, other]));
        let pairs = pairs.filter(|[first, other]| regions.len() > 1 || first == other);
        let mut guesses = CONVENTIONS.iter().flat_map(|convention| pairs.clone().map(move |pair| (convention, pair)));
        let (arguments, exits) = guesses.find_map(|(convention, names)| {
            let [arguments, first, other] = convention.map(|parts| types(&mut self.ir, op, parts));
            let exit = |name: &'_ Option<String>, types| name.clone().map(|name| Exit { name, types });
            let (arguments, exits) = (arguments?, [exit(names[0], first?), exit(names[1], other?)]);
            self.verifies_with(op, &regions, &arguments, &exits).then_some((arguments, exits))
        })?;

        let outer = declared.has_trait(Trait::IsolatedFromAbove).then(|| std::mem::take(&mut self.values));
        for (index, &region) in regions.iter().enumerate() {
            let declarations = &declared.declaration.regions;
            let blocks = match declarations[index.min(declarations.len() - 1)].blocks {
                Arity::Optional if self.ir.at(op).results().len() == 0 && self.dice.one_in(2) => continue,
                Arity::Variadic if !declared.has_trait(Trait::SingleBlock) => Blocks::Many,
                _ => Blocks::One,
            };
            self.region(region, &arguments, exits[index.min(1)].as_ref(), blocks);
        }
        outer.into_iter().for_each(|outer| self.values = outer);
        Some(())
    }

    /// Whether `op` would verify with regions that do nothing but yield.
    fn verifies_with(&mut self, op: Op, regions: &[Region], arguments: &[Type], exits: &[Option<Exit>; 2]) -> bool {
        for (index, &region) in regions.iter().enumerate() {
            let mut builder = self.ir.builder(Position::Detached);
            let block = builder.block(region, arguments.iter().copied());
            if let Some(Exit { name, types }) = &exits[index.min(1)] {
                builder.move_to(Position::End(block));
                let values = Vec::from_iter(types.iter().map(|&ty| builder.op(CAST).results([ty]).value()));
                builder.op(name).operands(values).build();
            }
        }
        let verifies = self.verifies(op);
        regions.iter().for_each(|&region| self.ir.clear_region(region).expect("nothing uses what it holds"));
        verifies
    }
}

/// The ops of its dialect that may end the blocks of `op`. `None` stands for doing without.
fn terminators(registry: &Registry, op: Declared<'_>) -> Vec<Option<String>> {
    if op.has_trait(Trait::NoTerminator) || op.declaration.implicit_terminator.is_some() {
        return vec![op.declaration.implicit_terminator.clone()];
    }
    let name = op.full_name();
    let may_end = |other: &Declared<'_>| {
        let declaration = other.declaration;
        let may_stand_there = declaration.parents.is_empty() || declaration.parents.contains(&name);
        other.has_trait(Trait::Terminator) && declaration.successors.is_empty() && may_stand_there
    };
    Declared::ops(registry, op.schema).filter(may_end).take(3).map(|terminator| Some(terminator.full_name())).collect()
}

fn types(ir: &mut Ir, op: Op, parts: &[Types]) -> Option<Vec<Type>> {
    let operands = Vec::from_iter(ir.at(op).operand_types().map(Type::from));
    let results = Vec::from_iter(ir.at(op).result_types().map(Type::from));
    let element = |ir: &Ir, ty: Type| ir.at(ty).element_type().map_or(ty, Type::from);
    let mut types = Vec::new();
    for part in parts {
        match part {
            Operands => types.extend(&operands),
            Results => types.extend(&results),
            FirstOperand => types.extend(operands.first()),
            Index => types.push(Type::INDEX),
            Indices => types.extend(ir.at(*results.first()?).shape()?.iter().map(|_| Type::INDEX)),
            Bit => types.push(Type::I1),
            BitTensor => types.push(ir.tensor_type(&[], Type::I1).ok()?),
            OperandElements => types.extend(operands.iter().map(|&ty| element(ir, ty))),
            ResultElements => types.extend(results.iter().map(|&ty| element(ir, ty))),
            ResultScalars => {
                for &ty in &results {
                    types.push(ir.tensor_type(&[], element(ir, ty)).ok()?);
                }
            }
        }
    }
    Some(types)
}

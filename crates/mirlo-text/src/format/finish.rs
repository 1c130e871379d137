//! From what a format has read to the parts of an op: the types that the text left out, and the sizes of groups.

use mirlo_core::{NamedAttr, Type};
use mirlo_define::Error;
use mirlo_define::internal::{OpSchema, Solver};
use mirlo_spec::ast::{Arity, Declaration, Field, Group, SEGMENT_NAMES, Target};
use smallvec::SmallVec;

use super::{Result, Slots};
use crate::syntax::{OpState, Parser};

#[inline(never)]
pub(super) fn finish(parser: &mut Parser<'_>, schema: &OpSchema, slots: &mut Slots, op: &mut OpState) -> Result {
    let (owner, mark) = (schema.declaration(), op.mark());
    for (index, property) in owner.properties.iter().enumerate() {
        if let Some(value) = slots.field(Field::Property(index)).property {
            let name = parser.name(&property.name);
            if op.attributes.iter().any(|entry| entry.name == name) {
                return Err(mark.error(format_args!("'{}' has a place of its own in this op's syntax", property.name)));
            }
            op.properties.push(NamedAttr { name, value });
        }
    }
    share_out(owner, slots);
    let inferred = infer(parser, schema, slots, op);
    let by_hook = inferred.map_err(|error| mark.error(format_args!("'{}' op {error}", parser.at(op.name()))))?;

    for index in 0..owner.operands.len() {
        let slot = slots.field(Field::Operand(index));
        parser.resolve_each(
            op,
            &slot.operands,
            &slot.types,
            slot.operands.first().map_or(mark, |first| first.mark()),
        )?;
    }
    for index in 0..owner.results.len() {
        op.results.extend(&slots.field(Field::Result(index)).types);
    }
    op.results.extend(by_hook);
    for (side, (groups, field)) in sides(owner).into_iter().enumerate().filter(|(side, _)| owner.has_segments[*side]) {
        let sizes: SmallVec<[i32; 8]> =
            (0..groups.len()).map(|index| slots.field(field(index)).types.len() as i32).collect();
        op.properties
            .push(NamedAttr { name: parser.name(SEGMENT_NAMES[side]), value: parser.dense_array_attr(&sizes) });
    }
    for (index, declared) in owner.regions.iter().enumerate() {
        match &slots.field(Field::Region(index)).regions[..] {
            [] if declared.arity == Arity::One => op.regions.push(parser.create_region()),
            regions => op.regions.extend(regions),
        }
    }
    for index in 0..owner.successors.len() {
        op.successors.extend(&slots.field(Field::Successor(index)).successors);
    }
    Ok(())
}

type Side<'a> = (&'a [Group], fn(usize) -> Field);

#[inline]
fn sides(owner: &Declaration) -> [Side<'_>; 2] {
    [(&owner.operands, Field::Operand), (&owner.results, Field::Result)]
}

/// Hands what `operands`, `type(operands)` and `type(results)` have read to the groups. The last takes what is left,
/// so that a wrong count is not lost, but reported.
#[inline]
fn share_out(owner: &Declaration, slots: &mut Slots) {
    let size = |groups: &[Group], index: usize, total: usize| {
        let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
        if groups[index].arity == Arity::One { 1 } else { total.saturating_sub(fixed) / (groups.len() - fixed) }
    };
    for ((groups, field), whole) in sides(owner).into_iter().zip([Target::Operands, Target::ResultTypes]) {
        let all = slots.of(whole);
        let (operands, types, has_types) = (all.operands.len(), all.types.len(), all.has_types);
        if operands == 0 && !has_types {
            continue;
        }
        for index in 0..groups.len() {
            let [all, group] = slots.whole_and_part(whole, field(index));
            let take = |wanted: usize, left: usize| if index + 1 == groups.len() { left } else { wanted.min(left) };
            group.operands.extend(all.operands.drain(..take(size(groups, index, operands), all.operands.len())));
            let wanted = if whole == Target::Operands { group.operands.len() } else { size(groups, index, types) };
            group.types.extend(all.types.drain(..take(wanted, all.types.len())));
            group.has_types |= has_types;
        }
    }
}

/// Fills in the types of the groups that have none, and gives those of all results if a hook tells them.
#[inline]
fn infer(parser: &mut Parser<'_>, schema: &OpSchema, slots: &mut Slots, op: &OpState) -> Result<Vec<Type>, Error> {
    let owner = schema.declaration();
    let mut missing = SmallVec::<[(Field, usize); 8]>::new();
    let uses_hook =
        owner.infer.is_some() && (0..owner.results.len()).all(|index| !slots.field(Field::Result(index)).has_types);
    for (groups, field) in sides(owner) {
        for (group, field) in groups.iter().zip((0..).map(field)) {
            let slot = slots.field(field);
            let count = if let Field::Operand(_) = field {
                slot.operands.len()
            } else {
                usize::from(group.arity == Arity::One && !uses_hook)
            };
            missing.extend((!slot.has_types && count > 0).then_some((field, count)));
        }
    }
    for whole in [Target::OperandTypes, Target::ResultTypes] {
        if !slots.of(whole).types.is_empty() || !slots.of(whole).operands.is_empty() {
            return Err(Error::new(format_args!(
                "has no {}",
                if whole == Target::ResultTypes { "results" } else { "operands" }
            )));
        }
    }
    if missing.is_empty() && !uses_hook {
        return Ok(Vec::new());
    }

    let mut solver = Solver::new(&schema.schema, owner);
    for (index, property) in owner.properties.iter().enumerate() {
        let value = slots.field(Field::Property(index)).property.or_else(|| op.get(parser, &property.name));
        solver.property(parser, index, value)?;
    }
    for derived in [false, true] {
        for (groups, field) in sides(owner) {
            for (_, field) in groups.iter().zip((0..).map(field)).filter(|(group, _)| group.is_derived == derived) {
                slots.field(field).types.iter().try_for_each(|&ty| solver.value(parser, field, ty))?;
            }
        }
    }
    for (field, count) in missing {
        let ty = solver.infer(parser, field)?;
        slots.field(field).types.resize(count, ty);
    }
    if uses_hook { by_hook(parser, &solver, owner, slots, op) } else { Ok(Vec::new()) }
}

fn by_hook(
    parser: &mut Parser<'_>,
    solver: &Solver<'_>,
    owner: &Declaration,
    slots: &mut Slots,
    op: &OpState,
) -> Result<Vec<Type>, Error> {
    let mut operand_types = Vec::new();
    for (index, group) in owner.operands.iter().enumerate() {
        let types = &slots.field(Field::Operand(index)).types;
        if group.arity == Arity::One && types.len() != 1 {
            return Err(Error::new(format_args!("needs one type for '{}', but has {}", group.name, types.len())));
        }
        operand_types.extend(types);
    }
    let properties = [&op.properties[..], &op.attributes].concat();
    solver.infer_by_hook(parser, &operand_types, &properties).unwrap_or(Ok(Vec::new()))
}

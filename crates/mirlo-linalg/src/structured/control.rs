//! Branches and loops, and the ops that only hand values on.
//!
//! Regions are moved, not copied, and that cannot be undone. So all types are checked first.

use mirlo_core::{Block, DYNAMIC, Op, Type, TypeKind, Value};
use mirlo_dialects::scf;
use mirlo_stablehlo::stablehlo::GetTupleElementRef;
use mirlo_transform::{Decline, Rewriter};

use super::build::{Result, Tensor, as_original, cast, operands, require, results, types_of, view};
use crate::types::element_of;

pub(super) fn r#if(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (branches, types) = branches(rw, op)?;
    let [condition] = Tensor::operands(rw, op)?;
    let condition = condition.item(rw)?;
    let new = scf::r#if(rw, condition, &types)?.into();
    move_branches(rw, op, new, &branches, &types)
}

pub(super) fn case(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let (mut branches, types) = branches(rw, op)?;
    let [index] = Tensor::operands(rw, op)?;
    let index = index.index(rw, &[])?.value(rw);
    // The last branch is the default, which comes first.
    branches.rotate_right(1);
    let cases: Vec<i64> = (0..).take(branches.len() - 1).collect();
    let new = scf::index_switch(rw, index, &types, &cases, cases.len())?.into();
    move_branches(rw, op, new, &branches, &types)
}

/// The blocks of `op`, and the types in which all of them can give their results.
fn branches(rw: &mut Rewriter<'_>, op: Op) -> Result<(Vec<Block>, Vec<Type>)> {
    let blocks = blocks(rw, op)?;
    let lists: Vec<_> = blocks.iter().map(|&block| returned(rw, block)).chain([results(rw, op)]).collect();
    Ok((blocks, common_types(rw, &lists)?))
}

fn move_branches(rw: &mut Rewriter<'_>, op: Op, new: Op, branches: &[Block], types: &[Type]) -> Result {
    for (number, &branch) in branches.iter().enumerate() {
        let region = rw.at(new).region(number).id();
        let block = rw.block(region, []);
        rw.within(block, |rw| -> Result<_> {
            let returned = rw.inline(branch, &[])?;
            let returned = converted_to(rw, &returned, types)?;
            Ok(scf::r#yield(rw, &returned)?)
        })?;
    }
    replace(rw, op, &results(rw, new))
}

pub(super) fn r#while(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let [condition, body] = blocks(rw, op)?[..] else { return Err(Decline::because("it needs two regions")) };
    let lists = [operands(rw, op), arguments(rw, condition), arguments(rw, body), returned(rw, body), results(rw, op)];
    let types = common_types(rw, &lists)?;
    let initial = converted_to(rw, &lists[0], &types)?;
    let new = scf::r#while(rw, &initial, &types)?;
    let [before, after] = [new.before(rw), new.after(rw)].map(|region| rw.block(region, types.iter().copied()));
    rw.within(before, |rw| -> Result<_> {
        let carried = arguments(rw, before);
        let goes_on = inline(rw, condition, &carried)?[0];
        let goes_on = Tensor::of(rw, goes_on)?.item(rw)?;
        Ok(scf::condition(rw, goes_on, &carried)?)
    })?;
    rw.within(after, |rw| -> Result<_> {
        let next = inline(rw, body, &arguments(rw, after))?;
        let next = converted_to(rw, &next, &types)?;
        Ok(scf::r#yield(rw, &next)?)
    })?;
    replace(rw, op, &new.results(rw))
}

pub(super) fn fusion(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let block = blocks(rw, op)?[0];
    common_types(rw, &[operands(rw, op), arguments(rw, block)])?;
    common_types(rw, &[results(rw, op), returned(rw, block)])?;
    let inputs = rw.converted_all(&operands(rw, op))?;
    let outputs = inline(rw, block, &inputs)?;
    let outputs = rw.converted_all(&outputs)?;
    replace(rw, op, &outputs)
}

/// A tuple is its members and a token is nothing, so many ops have the values of their operands as results.
pub(super) fn hand_on(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let values = rw.converted_all(&operands(rw, op))?;
    replace(rw, op, &values)
}

pub(super) fn get_tuple_element(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let read = view(rw, op, GetTupleElementRef::like)?;
    let (tuple, index) = (read.operand().id(), read.index() as usize);
    let TypeKind::Tuple(members) = read.operand().ty().kind() else {
        return Err(Decline::because("it takes no tuple"));
    };
    let members = members.to_vec();
    let (start, end) = (rw.convert_types(&members[..index])?.len(), rw.convert_types(&members[..=index])?.len());
    let values = rw.converted_all(&[tuple])?;
    replace(rw, op, values.get(start..end).unwrap_or_default())
}

/// Replaces `op` by converted values, whose types may tell more or less of their sizes.
pub(super) fn replace(rw: &mut Rewriter<'_>, op: Op, values: &[Value]) -> Result {
    let types = converted_types(rw, &results(rw, op))?;
    let values = cast_all(rw, values, &types)?;
    rw.replace(op, values);
    Ok(())
}

/// Moves a block to the cursor, with converted values for its arguments, and gives what it returns.
fn inline(rw: &mut Rewriter<'_>, block: Block, mut values: &[Value]) -> Result<Vec<Value>> {
    let mut stand_ins = Vec::new();
    for original in types_of(rw, &arguments(rw, block)) {
        let types = rw.convert_types(&[original])?;
        let own = cast_all(rw, values.split_off(..types.len()).unwrap_or_default(), &types)?;
        stand_ins.push(as_original(rw, &own, original));
    }
    rw.inline(block, &stand_ins)
}

/// Converted types that hold the values of any of the lists: a size is static only if it is in all.
fn common_types(rw: &mut Rewriter<'_>, lists: &[Vec<Value>]) -> Result<Vec<Type>> {
    let mut common = converted_types(rw, &lists[0])?;
    for list in &lists[1..] {
        let types = converted_types(rw, list)?;
        require!(types.len() == common.len(), "it has {} values in place of {}", types.len(), common.len());
        for (common, ty) in common.iter_mut().zip(types).filter(|(common, ty)| *common != ty) {
            let (a, b) = (rw.at(*common), rw.at(ty));
            let (TypeKind::Tensor { shape: ours, .. }, TypeKind::Tensor { shape: theirs, .. }) = (a.kind(), b.kind())
            else {
                return Err(Decline::because(format!("it has {b} in place of {a}")));
            };
            require!(ours.len() == theirs.len() && element_of(a) == element_of(b), "it has {b} in place of {a}");
            let shape: Vec<i64> = ours.iter().zip(theirs).map(|(&a, &b)| if a == b { a } else { DYNAMIC }).collect();
            let element = element_of(a);
            *common = rw.tensor_type(&shape, element)?;
        }
    }
    Ok(common)
}

pub(super) fn converted_types(rw: &mut Rewriter<'_>, originals: &[Value]) -> Result<Vec<Type>> {
    let types = types_of(rw, originals);
    rw.convert_types(&types)
}

fn converted_to(rw: &mut Rewriter<'_>, originals: &[Value], types: &[Type]) -> Result<Vec<Value>> {
    let values = rw.converted_all(originals)?;
    cast_all(rw, &values, types)
}

fn cast_all(rw: &mut Rewriter<'_>, values: &[Value], types: &[Type]) -> Result<Vec<Value>> {
    require!(values.len() == types.len(), "it has {} values in place of {}", values.len(), types.len());
    values.iter().zip(types).map(|(&value, &ty)| cast(rw, value, ty)).collect()
}

fn blocks(rw: &Rewriter<'_>, op: Op) -> Result<Vec<Block>> {
    let blocks = rw.at(op).regions().map(|region| Some(region.entry()?.last_op()?.block()?.id()));
    blocks.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()).ok_or(Decline::because("a region is empty"))
}

fn arguments(rw: &Rewriter<'_>, block: Block) -> Vec<Value> {
    rw.at(block).arguments().map(Value::from).collect()
}

fn returned(rw: &Rewriter<'_>, block: Block) -> Vec<Value> {
    rw.at(block).last_op().map(|last| operands(rw, last.id())).unwrap_or_default()
}

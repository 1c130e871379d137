//! Edits through the API, and the links that none may break.

use std::collections::HashMap;
use std::iter::successors;

use mirlo::generate::Dice;
use mirlo::{Attr, Block, BlockPosition, BlockRef, Ir, Location, Mapping, Op, OpRef, Position, Type, Use, Value};

use super::{blocks, values};

/// Makes one edit, if the op that it picks allows it. The result need not verify.
pub fn edit(ir: &mut Ir, dice: &mut Dice<'_>) -> Option<()> {
    let (before, kind) = (ir.clone(), dice.below(24));
    let ops = Vec::from_iter(before.root().walk().skip(1));
    let (op, other) = (dice.pick(&ops)?, dice.pick(&ops)?);
    let (id, block) = (op.id(), op.block()?);
    let nearby = pick(dice, block.ops().flat_map(OpRef::results).chain(block.arguments()))?.id();
    let siblings = Vec::from_iter(block.region()?.blocks().map(BlockRef::id));
    let (sibling, mut operands) = (dice.pick(&siblings)?, Vec::from_iter(op.operands().map(Value::from)));
    match kind {
        0 => ir.set_operand(id, pick(dice, 0..operands.len())?, nearby),
        1 => {
            operands.reverse();
            ir.set_operands(id, &operands);
        }
        2 => ir.set_operands(id, operands.split_last()?.1),
        3 => ir.set_operands(id, &[&operands[..], &[nearby], &operands].concat()[..(2 * operands.len() + 1).min(12)]),
        4 => ir.replace_uses(pick(dice, op.results())?.id(), nearby),
        5 => ir.replace_uses_if(*operands.first()?, nearby, |_, _| dice.one_in(2)),
        6 => ir.reorder_uses(nearby, &Vec::from_iter(before.at(nearby).uses().filter(|_| dice.one_in(2)))),
        7 => ir.set_type(nearby, Type::F64),
        8 => ir.move_op(id, Position::After(op.next()?.id())),
        9 if !op.contains(other.id()) => ir.move_op(id, Position::End(other.block()?.id())),
        10 => ir.erase_op(id).ok()?,
        11 => ir.replace_op(id, &vec![nearby; op.results().len()]).ok()?,
        // Without a bound, a few bytes could double the module again and again.
        12 if ir.op_count() < 400 => {
            let twin = ir.clone_op(id, &mut Mapping::default());
            ir.move_op(twin, Position::After(id));
        }
        13 => ir.set_attribute(id, "my.mark", dice.pick(&[Attr::UNIT, Attr::TRUE])?).ok()?,
        14 => _ = ir.insert_argument(block.id(), dice.below(block.arguments().len() + 1), Type::F64, Location::UNKNOWN),
        15 => _ = ir.add_result(id, Type::I1),
        16 => ir.erase_value(nearby).ok()?,
        17 => _ = ir.split_block(id),
        18 if sibling != block.id() => {
            let arguments = vec![nearby; before.at(sibling).arguments().len()];
            ir.merge_block(sibling, Position::Before(id), &arguments).ok()?;
        }
        19 => ir.set_successors(id, &Vec::from_iter(op.successors().filter_map(|_| dice.pick(&siblings)))),
        20 => ir.replace_block_uses(block.id(), sibling),
        21 => ir.erase_block(sibling).ok()?,
        22 => ir.clear_region(pick(dice, op.regions())?.id()).ok()?,
        _ => ir.move_block(block.id(), BlockPosition::End(pick(dice, op.parent()?.regions())?.id())),
    }
    Some(())
}

fn pick<T: Clone>(dice: &mut Dice<'_>, all: impl Iterator<Item = T>) -> Option<T> {
    dice.pick(&Vec::from_iter(all))
}

/// Checks each link against the one that leads the other way.
pub(super) fn check_links(ir: &Ir) {
    let (mut uses, mut branches) = (HashMap::<Value, Vec<Use>>::new(), HashMap::<Block, Vec<Op>>::new());
    for op in ir.root().walk() {
        for (index, operand) in op.operands().enumerate() {
            uses.entry(operand.id()).or_default().push(Use { op: op.id(), index });
        }
        op.successors().for_each(|block| branches.entry(block.id()).or_default().push(op.id()));
        assert!(op.results().all(|result| result.defining_op() == Some(op)));
        assert!(op.regions().flat_map(|region| region.blocks()).all(|block| block.parent() == Some(op)));
    }
    for value in values(ir) {
        assert_same(value.uses(), uses.remove(&value.id()));
    }
    for block in blocks(ir) {
        assert_same(block.users().map(Op::from), branches.remove(&block.id()));
        let ops = Vec::from_iter(block.ops());
        assert!(successors(block.last_op(), |op| op.previous()).eq(ops.iter().rev().copied()));
        assert!(
            ops.iter().all(|op| op.block() == Some(block)) && block.arguments().all(|it| it.block() == Some(block))
        );
        assert!(ops.windows(2).all(|pair| pair[0].is_before(pair[1].id()) && !pair[1].is_before(pair[0].id())));
    }
    assert!(uses.is_empty() && branches.is_empty(), "something that is used is not in the module");
    assert_eq!(ir.op_count(), ir.root().walk().count(), "an op is alive outside the module");
}

/// `expected` may have its members in any order.
fn assert_same<T: PartialEq + std::fmt::Debug>(listed: impl Iterator<Item = T>, expected: Option<Vec<T>>) {
    let mut expected = expected.unwrap_or_default();
    for member in listed {
        let position = expected.iter().position(|other| *other == member);
        expected.swap_remove(position.unwrap_or_else(|| panic!("{member:?} is listed, but is no use")));
    }
    assert!(expected.is_empty(), "{expected:?} are not listed");
}

//! Putting a function's body in the place of a call.

use mirlo_core::registry::{Knowledge, Trait};
use mirlo_core::{
    Block, BlockPosition, BlockRef, Ir, Location, LocationKind, Op, OpName, OpRef, Position, Region, RegionRef, Type,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::hooks::{Condition, Inlining, Jump};
use crate::Failure;

/// What a function asks of a call that it is to replace.
pub(super) struct Needs {
    conditions: Vec<Condition>,
    /// How to leave it, unless it is one block that ends in a return.
    jump: Option<Option<Jump>>,
    /// The types that it returns, if every return agrees on them. `Some(None)` if it never returns.
    returned: Option<Option<Vec<Type>>>,
}

impl Needs {
    pub(super) fn of(function: OpRef<'_>) -> Self {
        let (ir, body) = (function.ir(), function.region(0));
        let names: FxHashSet<OpName> = function.walk().skip(1).map(|op| op.name().id()).collect();
        let conditions = names.into_iter().filter_map(|name| Inlining::of(ir, name).condition).collect();
        let first = returns(body).next();
        let agree =
            first.is_none_or(|first| returns(body).all(|other| other.operand_types().eq(first.operand_types())));
        let is_straight = body.has_one_block() && first.is_some();
        Self {
            conditions,
            jump: (!is_straight).then(|| Inlining::of(ir, function.name().id()).jump),
            returned: agree.then(|| first.map(|first| first.operand_types().map(Type::from).collect())),
        }
    }

    pub(super) fn are_met(&self, call: OpRef<'_>, function: OpRef<'_>) -> bool {
        let (Some(parent), Some(entry), Some(returned)) = (call.parent(), function.body(), &self.returned) else {
            return false;
        };
        // A region is only known to allow branches if it has some, or is of the same kind as the body.
        let has_blocks = call.block().and_then(BlockRef::region).is_some_and(|region| !region.has_one_block());
        self.jump.is_none_or(|jump| jump.is_some() && (has_blocks || parent.name() == function.name()))
            && parent.name().knowledge() == Knowledge::Defined
            && call.operand_types().eq(entry.arguments().map(|argument| argument.ty()))
            && returned.as_ref().is_none_or(|types| call.result_types().eq(types.iter().copied()))
            && self.conditions.iter().all(|accepts| accepts(call))
    }

    /// Moves the blocks of `body`, which is the function's or a copy of it, to where `call` is, and erases that.
    pub(super) fn splice(&self, ir: &mut Ir, call: Op, body: Region) -> Result<(), Failure> {
        let (Some(head), Some(entry)) = (ir.at(call).block().map(Block::from), ir.at(body).entry().map(Block::from))
        else {
            return Ok(());
        };
        let location = ir.at(call).location().id();
        relocate(ir, body, location);
        let exits: Vec<Op> = returns(ir.at(body)).map(Op::from).collect();
        let Some(jump) = self.jump.flatten() else {
            ir.merge_block(entry, Position::Before(call), &operands(ir, call))?;
            ir.replace_op(call, &operands(ir, exits[0]))?;
            return Ok(ir.erase_op(exits[0])?);
        };
        let tail = ir.split_block(call);
        for exit in exits {
            let values = operands(ir, exit);
            jump(&mut ir.builder(Position::Before(exit)), tail, &values)?;
            ir.erase_op(exit)?;
        }
        ir.move_blocks(body, BlockPosition::After(head));
        ir.merge_block(entry, Position::End(head), &operands(ir, call))?;
        let types: Vec<Type> = ir.at(call).result_types().map(Type::from).collect();
        let results: Vec<Value> = types.into_iter().map(|ty| ir.add_argument(tail, ty, location)).collect();
        Ok(ir.replace_op(call, &results)?)
    }
}

fn returns(body: RegionRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    body.blocks().filter_map(BlockRef::last_op).filter(|op| op.has_trait(Trait::ReturnLike))
}

fn operands(ir: &Ir, op: Op) -> Vec<Value> {
    ir.at(op).operands().map(Value::from).collect()
}

/// Makes each location in `body` say that it was called from `caller`.
fn relocate(ir: &mut Ir, body: Region, caller: Location) {
    let ops: Vec<Op> = ir.at(body).ops().flat_map(OpRef::walk).map(Op::from).collect();
    let inner = ops.iter().flat_map(|&op| ir.at(op).regions()).flat_map(RegionRef::blocks);
    let blocks = ir.at(body).blocks().skip(1).chain(inner);
    let arguments: Vec<Value> = blocks.flat_map(BlockRef::arguments).map(Value::from).collect();
    let mut known = FxHashMap::default();
    let mut called = |ir: &mut Ir, own: Location| *known.entry(own).or_insert_with(|| stacked(ir, own, caller));
    for op in ops {
        let location = called(ir, ir.at(op).location().id());
        ir.set_location(op, location);
    }
    for argument in arguments {
        let location = called(ir, ir.at(argument).location().id());
        ir.set_argument_location(argument, location);
    }
}

/// Puts `caller` at the bottom of the stack of calls that `own` is. A stack too deep to intern loses its bottom.
fn stacked(ir: &mut Ir, own: Location, caller: Location) -> Location {
    let mut frames = vec![own];
    while let LocationKind::CallSite { callee, caller } = ir.at(frames[frames.len() - 1]).kind() {
        frames.pop();
        frames.extend([callee, caller]);
    }
    let add = |caller, callee| ir.intern_location(LocationKind::CallSite { callee, caller }).ok();
    frames.into_iter().rev().try_fold(caller, add).unwrap_or(own)
}

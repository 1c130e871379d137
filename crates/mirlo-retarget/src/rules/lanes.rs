//! A loop over the lanes of a scalable vector, in place of a compressing store or an expanding load.

use mirlo_core::{Attr, Block, Builder, DYNAMIC, Op, Position, Type, TypeKind, Value};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Outcome, require};
use crate::wire::PREFIX;

/// Each lane that the mask has goes to, or comes from, the next element of the memory. The loop carries the index of
/// that element, and the vector.
pub(super) fn loop_if_scalable(op: &mut Edit<'_>) -> Outcome {
    let all = operands(op);
    let [ref place @ .., start, mask, vector] = all[..] else { return Ok(()) };
    let TypeKind::Vector { shape: &[lanes], scalable: [true], element } = op.at(vector).ty().kind() else {
        return Ok(());
    };
    require(op.op().results().len() <= 1, "it has more results than a load")?;
    let is_load = result(op).is_ok();
    let scale = emit(op, "vector.vscale", &[], None, Type::INDEX)?;
    let (zero, one, lanes) = (index(op, 0)?, index(op, 1)?, index(op, lanes)?);
    let count = emit(op, "arith.muli", &[scale, lanes], None, Type::INDEX)?;
    let (id, types, dynamic) = (op.op().id(), [Type::INDEX, type_of(op, vector)], op.dense_array_attr(&[DYNAMIC]));

    let at = &mut op.builder(Position::Before(id));
    let each_lane = add(at, "scf.for", &[zero, count, one, start, vector], &types, None);
    let body = enter(at, each_lane, &[Type::INDEX, types[0], types[1]]);
    let [lane, next, vector] = [0, 1, 2].map(|index| at.at(body).argument(index).id());
    let is_on = value(at, "vector.extract", &[mask, lane], Type::I1, Some(dynamic));
    let branch = add(at, "scf.if", &[is_on], &types, None);
    let chosen = Vec::from_iter(at.at(branch).results().map(Value::from));
    add(at, "scf.yield", &chosen, &[], None);

    enter(at, branch, &[]);
    let (address, mut changed) = ([place, &[next]].concat(), vector);
    if is_load {
        let loaded = value(at, "memref.load", &address, element, None);
        changed = value(at, "vector.insert", &[loaded, vector, lane], types[1], Some(dynamic));
    } else {
        let stored = value(at, "vector.extract", &[vector, lane], element, Some(dynamic));
        add(at, "memref.store", &[&[stored], &address[..]].concat(), &[], None);
    }
    let after = value(at, "arith.addi", &[next, one], Type::INDEX, None);
    add(at, "scf.yield", &[after, changed], &[], None);
    enter(at, branch, &[]);
    add(at, "scf.yield", &[next, vector], &[], None);

    let loaded = is_load.then(|| op.at(each_lane).result(1).id());
    op.replace(loaded.as_slice())
}

fn add(at: &mut Builder<'_>, name: &str, operands: &[Value], results: &[Type], position: Option<Attr>) -> Op {
    let new = at.op([PREFIX, name].concat()).operands(operands.iter().copied()).results(results.iter().copied());
    position.into_iter().fold(new, |new, position| new.attribute("static_position", position)).build()
}

fn value(at: &mut Builder<'_>, name: &str, operands: &[Value], ty: Type, position: Option<Attr>) -> Value {
    let new = add(at, name, operands, &[ty], position);
    at.at(new).result(0).id()
}

/// Gives `op` one more region, and goes on in its block.
fn enter(at: &mut Builder<'_>, op: Op, arguments: &[Type]) -> Block {
    let region = at.add_region(op);
    let block = at.block(region, arguments.iter().copied());
    at.move_to(Position::End(block));
    block
}

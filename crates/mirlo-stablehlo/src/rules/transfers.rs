//! Ops that send, receive and wait.

use mirlo_core::{Ir, OpRef, Payload, TypeRef};
use mirlo_define::Inputs;
use mirlo_verify::Context;

use super::types::is_token;
use super::{Facts, Inferred, Result, Signature, require};

const BETWEEN_DEVICES: i64 = 1;
const TO_HOST: i64 = 2;
const FROM_HOST: i64 = 3;

/// The ops that can be started without waiting for them.
const ASYNCHRONOUS: &str = "all_gather all_reduce all_to_all collective_broadcast collective_permute collective_reduce \
                            reduce_scatter slice dynamic_slice dynamic_update_slice";

pub(crate) fn infeed(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let count = received(op)?;
    let layouts = op.property("layout").and_then(|all| all.as_array()).map_or(count, |all| all.len());
    require!(layouts == count, "needs a layout for each of its {count} tensor(s), but has {layouts}");
    Ok(())
}

pub(crate) fn send(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    channel(op, TO_HOST)
}

pub(crate) fn recv(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    received(op).and_then(|_| channel(op, FROM_HOST))
}

fn channel(op: OpRef<'_>, with_host: i64) -> Result {
    let op = Facts::of(op);
    let (wanted, peer) =
        if op.flag("is_host_transfer") { (with_host, "the host") } else { (BETWEEN_DEVICES, "a device") };
    let [_, found] = op.numbers("channel_handle");
    require!(found[..] == [wanted], "needs a channel of type {wanted} to reach {peer}, but it has type {}", found[0]);
    Ok(())
}

/// How many tensors come before the token.
fn received(op: OpRef<'_>) -> Result<usize> {
    let count = op.result_types().take_while(|&ty| !is_token(ty)).count();
    require!(count + 1 == op.results().len(), "needs a token as its last result, and as no other");
    Ok(count)
}

pub(crate) fn async_start(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let mut inside = op.region(0).ops();
    let is_asynchronous = |inner: OpRef<'_>| {
        let name = inner.name().without_dialect();
        inner.dialect() == op.dialect() && ASYNCHRONOUS.split(' ').any(|known| known.as_bytes() == name)
    };
    let holds_one = inside.next().is_some_and(is_asynchronous) && inside.take(2).count() == 1;
    require!(holds_one, "needs its body to hold one collective or slicing op, and a return");
    let body = Signature::of(op.region(0));
    body.require_counts("body", op.operands().len(), 1)?;
    require!(op.operand_types().eq(body.arguments), "needs its body to take the types of its operands");
    let (returned, future) = (body.returned[0], op.result(0).ty());
    require!(awaited(future) == Some(returned), "needs its result to be a future of {returned}, but it is {future}");
    Ok(())
}

pub(crate) fn async_done(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let future = ir.at(inputs.operand_types()[0]);
    let tensor = awaited(future);
    require!(tensor.is_some(), "needs a future of one tensor, but has {future}");
    Ok(tensor.into_iter().map(Into::into).collect())
}

/// The type in a future that has only one.
fn awaited(future: TypeRef<'_>) -> Option<TypeRef<'_>> {
    let ir = future.ir();
    let (_, Payload::Parameters { parameters: &[Some(types)], .. }) = ir.payload(future.id())? else { return None };
    ir.at(types).as_array().filter(|types| types.len() == 1)?.next()?.as_type()
}

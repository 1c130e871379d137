//! Mosaic for TPUs.

use mirlo_core::{Attr, AttrKind, Payload, Type, Value};

use super::{Outcome, SIZES, require, set_sizes, sizes};
use crate::{Edit, Refusal, Rule, Scheme};

/// Kernels for TPUs, versions 0 to 15.
pub const TPU: Scheme<'static> =
    Scheme::new("stable_mosaic.", "stable_mosaic.version", 15).upgrades(UPGRADES).downgrades(DOWNGRADES);

#[rustfmt::skip]
const UPGRADES: &[Rule<'_>] = &[
    Rule::new(2,  "tpu.enqueue_dma",        |op| size_by_count(op, &[&[1, 0, 1, 1, 0, 0], &[1, 1, 1, 1, 1, 0]])),
    Rule::new(2,  "tpu.sem_signal",         |op| size_by_count(op, &[&[1, 1, 0, 0], &[1, 1, 1, 0]])),
    Rule::new(3,  "vector.multi_reduction", make_reduction_dims_dense),
    Rule::new(4,  "tpu.enqueue_dma",        add_priority),
    Rule::new(5,  "tpu.dynamic_gather",     list_dimension),
    Rule::new(6,  "tpu.iota",               list_dimension),
    Rule::new(7,  "tpu.wait_dma2",          |op| size_by_count(op, &[&[1, 1, 1, 0, 0]])),
    Rule::new(11, "tpu.store",              |op| op.set("add", Attr::FALSE)),
    Rule::new(13, "tpu.matmul",             |op| op.set("transpose_lhs_hint", Attr::FALSE)),
    Rule::new(14, "tpu.enqueue_dma",        split_core_id::<6>),
    Rule::new(14, "tpu.wait_dma",           split_core_id::<6>),
    Rule::new(14, "tpu.sem_signal",         split_core_id::<4>),
    Rule::new(15, "tpu.reinterpret_cast",   add_dynamic_sizes),
];

#[rustfmt::skip]
const DOWNGRADES: &[Rule<'_>] = &[
    Rule::new(15, "tpu.reinterpret_cast",   drop_dynamic_sizes),
    Rule::new(14, "tpu.enqueue_dma",        join_core_id::<7>),
    Rule::new(14, "tpu.wait_dma",           join_core_id::<7>),
    Rule::new(14, "tpu.sem_signal",         join_core_id::<5>),
    Rule::new(13, "tpu.matmul",             |op| drop_false(op, "transpose_lhs_hint")),
    Rule::new(12, "tpu.reinterpret_cast",   |op| require(op.op().operands().len() != 2, "it has a dynamic offset")),
    Rule::new(12, "tpu.enqueue_dma",        |op| require(sizes::<6>(op)?[3] != 0, "it has no target semaphore")),
    Rule::new(11, "tpu.store",              |op| drop_false(op, "add")),
    Rule::new(10, "arith.constant",         |op| require(!has_mixed_bits(op), "it has bits that are not all equal")),
    Rule::new(8,  "tpu.enqueue_dma",        drop_strict_ordering),
    Rule::new(7,  "tpu.wait_dma2",          |op| drop_sizes::<5>(op, 3, "it has a device or core id")),
    Rule::new(6,  "tpu.iota",               single_dimension),
    Rule::new(5,  "tpu.dynamic_gather",     single_dimension),
    Rule::new(4,  "tpu.enqueue_dma",        drop_priority),
    Rule::new(3,  "vector.multi_reduction", unsupported),
    Rule::new(3,  "tpu.wait_dma2",          unsupported),
    Rule::new(2,  "tpu.enqueue_dma",        unsupported),
    Rule::new(2,  "tpu.sem_signal",         |op| drop_sizes::<4>(op, 3, "it has a core id")),
];

fn unsupported(_: &mut Edit<'_>) -> Outcome {
    Err(Refusal::because("Mosaic has no way back for this op"))
}

/// Gives the op the one of `choices` that adds up to its number of operands.
fn size_by_count(op: &mut Edit<'_>, choices: &[&[i32]]) -> Outcome {
    let count = op.op().operands().len();
    let sizes = choices.iter().find(|sizes| sizes.iter().sum::<i32>() as usize == count);
    set_sizes(op, sizes.ok_or_else(|| Refusal::because(format_args!("it cannot have had {count} operands")))?)
}

/// Removes the sizes of `N` groups, of which those from `first_new` on must be empty.
fn drop_sizes<const N: usize>(op: &mut Edit<'_>, first_new: usize, otherwise: &str) -> Outcome {
    require(sizes::<N>(op)?[first_new..].iter().all(|&size| size == 0), otherwise)?;
    op.remove(SIZES);
    Ok(())
}

fn add_dynamic_sizes(op: &mut Edit<'_>) -> Outcome {
    let has_offset = op.op().operands().len() > 1;
    set_sizes(op, &[1, has_offset.into(), 0])
}

fn drop_dynamic_sizes(op: &mut Edit<'_>) -> Outcome {
    if op.get(SIZES).is_some() { drop_sizes::<3>(op, 2, "it has dynamic sizes") } else { Ok(()) }
}

fn drop_false(op: &mut Edit<'_>, name: &str) -> Outcome {
    require(op.remove(name) == Some(Attr::FALSE), &format!("it needs '{name}' to be false"))
}

fn drop_strict_ordering(op: &mut Edit<'_>) -> Outcome {
    if op.get("strict_ordering").is_some() { drop_false(op, "strict_ordering") } else { Ok(()) }
}

fn add_priority(op: &mut Edit<'_>) -> Outcome {
    let lowest = op.integer_attr(Type::I32, 0)?;
    op.set("priority", lowest)
}

/// A priority is only a hint, so it goes whatever it is.
fn drop_priority(op: &mut Edit<'_>) -> Outcome {
    op.remove("priority");
    Ok(())
}

/// MLIR changed how it stores dense bits, and a reader from before would misread all but a splat.
fn has_mixed_bits(op: &Edit<'_>) -> bool {
    let value = op.get("value").filter(|value| matches!(value.kind(), AttrKind::Dense { .. }));
    value.and_then(|value| value.as_dense()).is_some_and(|dense| dense.element_type() == Type::I1 && !dense.is_splat())
}

fn make_reduction_dims_dense(op: &mut Edit<'_>) -> Outcome {
    let dimensions = op.get("reduction_dims").and_then(|all| all.as_array()?.map(|one| one.as_i64()).collect());
    let dimensions: Vec<i64> =
        dimensions.ok_or(Refusal::because("it needs 'reduction_dims' to be a list of integers"))?;
    let dense = op.dense_array_attr(&dimensions);
    op.set("reduction_dims", dense)
}

fn list_dimension(op: &mut Edit<'_>) -> Outcome {
    let dimension = op.remove("dimension").map(|attr| op.at(attr));
    let dimension =
        dimension.filter(|attr| attr.ty().and_then(|ty| ty.bit_width()) == Some(32)).and_then(|attr| attr.as_i64());
    let list = op.dense_array_attr(&[dimension.ok_or(Refusal::because("it needs 'dimension' to be an i32"))? as i32]);
    op.set("dimensions", list)
}

fn single_dimension(op: &mut Edit<'_>) -> Outcome {
    let dimensions = op.remove("dimensions").and_then(|attr| op.at(attr).as_dense_array().map(Vec::<i32>::from_iter));
    let Some(&[only]) = dimensions.as_deref() else {
        return Err(Refusal::because("it needs 'dimensions' to be an array<i32> of exactly one"));
    };
    let dimension = op.integer_attr(Type::I32, only)?;
    op.set("dimension", dimension)
}

/// Before version 14, one number told both the core and the subcore, of which each core had 16.
fn subcores_per_core(op: &mut Edit<'_>) -> Outcome<Value> {
    let count = op.integer_attr(Type::I32, 16)?;
    Ok(op.insert("arith.constant").attribute("value", count).results([Type::I32]).value())
}

fn compute(op: &mut Edit<'_>, name: &str, operands: [Value; 2]) -> Value {
    op.insert(name).operands(operands).results([Type::I32]).value()
}

fn is_on_vector_subcore(op: &Edit<'_>) -> bool {
    let core_type = op.op().ancestors().find_map(|outer| outer.attribute("tpu.core_type"));
    let payload = core_type.and_then(|attr| op.payload(attr.id()));
    payload
        .is_some_and(|(dialect, payload)| dialect == "tpu" && payload == Payload::text("core_type<sc_vector_subcore>"))
}

/// The op's last `K` operands, which must be its last `K` groups.
fn last_operands<const K: usize>(op: &Edit<'_>, sizes: &[i32]) -> Outcome<[Value; K]> {
    let count = op.op().operands().len();
    let adds_up =
        sizes.iter().all(|&size| size >= 0) && sizes.iter().map(|&size| size as u64).sum::<u64>() == count as u64;
    require(adds_up && sizes.ends_with(&[1; K]), "it needs one operand for each id, as its sizes must tell")?;
    Ok(std::array::from_fn(|index| op.op().operand(count - K + index).id()))
}

/// Adds a group for the subcore's id after that of the core's, which is the last of `N`.
fn split_core_id<const N: usize>(op: &mut Edit<'_>) -> Outcome {
    let old = sizes::<N>(op)?;
    let splits = old[N - 1] != 0 && is_on_vector_subcore(op);
    if splits {
        let ([both], count) = (last_operands(op, &old)?, subcores_per_core(op)?);
        let ids = ["arith.divui", "arith.remui"].map(|name| compute(op, name, [both, count]));
        op.change_operands(|operands| drop(operands.splice(operands.len() - 1.., ids)));
    }
    set_sizes(op, &[&old[..], &[splits.into()]].concat())
}

/// Removes the last of `N` groups, which has the subcore's id.
fn join_core_id<const N: usize>(op: &mut Edit<'_>) -> Outcome {
    let old = sizes::<N>(op)?;
    if old[N - 1] != 0 {
        require(is_on_vector_subcore(op), "it has a subcore id, but does not run on a vector subcore")?;
        let ([core, subcore], count) = (last_operands(op, &old)?, subcores_per_core(op)?);
        let first = compute(op, "arith.muli", [core, count]);
        let both = compute(op, "arith.addi", [first, subcore]);
        op.change_operands(|operands| drop(operands.splice(operands.len() - 2.., [both])));
    }
    set_sizes(op, &old[..N - 1])
}

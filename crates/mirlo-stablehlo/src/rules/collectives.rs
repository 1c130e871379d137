//! Ops in which the processes of a group exchange tensors.

use mirlo_core::{AttrRef, Ir, OpRef, Type};
use mirlo_define::{Error, Inputs};
use mirlo_verify::Context;

use super::attrs::dense_tensor;
use super::dimensions::dimension_of;
use super::reductions::{Lane, fold, follows};
use super::{Facts, Inferred, Result, Shape, Size, element, parameters, require};

/// What fills up the rows of groups that are smaller than the largest.
const FILLER: i64 = -1;

pub(crate) fn process_id(ir: &mut Ir, _: &Inputs<'_>) -> Inferred {
    Ok(vec![ir.tensor_type(&[], Type::UI32)?])
}

pub(crate) fn mesh_exists(op: OpRef<'_>, context: &mut Context<'_>) -> Result {
    let mesh = op.property("replica_groups").and_then(|groups| parameters(groups).next());
    if let Some(name) = mesh.filter(|mesh| mesh.as_flat_symbol().is_some()) {
        require!(context.symbols().resolve(op, name.id()).is_some(), "finds no mesh {name}");
    }
    Ok(())
}

/// Each result has the elements of its operand.
pub(crate) fn same_elements(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    for (before, after) in op.operand_types().map(element).zip(op.result_types().map(element)) {
        require!(before == after, "needs to keep the type of its elements, but turns {before} into {after}");
    }
    Ok(())
}

pub(crate) fn all_gather(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (facts, count) = (Facts::of(op), op.results().len());
    require!(op.operands().len() == count, "needs a result for each operand, but has {count}");
    equal_groups(&facts)?;
    global_ids(&facts, 0)?;
    for (part, whole) in op.operand_types().map(Shape::of).zip(op.result_types().map(Shape::of)) {
        let along = dimension_of("operand", part.len(), "all_gather_dim", facts.integer("all_gather_dim"))?;
        made_of(&whole, &part, along)?;
        // jaxlib looks no further once it has met a dynamic size here.
        if part[along].exact().and(whole[along].exact()).is_none() {
            break;
        }
    }
    Ok(())
}

pub(crate) fn reduce_scatter(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (facts, result) = (Facts::of(op), op.result(0).ty());
    equal_groups(&facts)?;
    global_ids(&facts, 1)?;
    let lane = Lane::new(facts.ty(0), element(facts.ty(0)));
    let accumulator = element(fold(op.region(0), "computation", [lane].into_iter(), &Shape::default())?.returned[0]);
    let (whole, part) = (facts.shape(0), Shape::of(result));
    require!(whole.len() == part.len(), "needs to keep its rank, but turns the shape {whole} into {part}");
    let along = dimension_of("operand", whole.len(), "scatter_dimension", facts.integer("scatter_dimension"))?;
    // jaxlib looks no further if a size is dynamic here.
    if part[along].exact().and(whole[along].exact()).is_some() {
        require!(whole[along] != Size::Exact(0), "has nothing to scatter in dimension {along}");
        require!(element(result) == accumulator, "accumulates {accumulator}, but its result is {result}");
        made_of(&whole, &part, along)?;
    }
    Ok(())
}

fn made_of(whole: &Shape, part: &Shape, along: usize) -> Result {
    let mut wanted = part.clone();
    wanted[along] = Size::Any;
    let fits =
        wanted.agrees(whole) && part[along].exact().is_none_or(|size| size > 0 && whole[along].allows_divisor(size));
    require!(fits, "cannot make the shape {whole} of parts {part} along dimension {along}");
    Ok(())
}

pub(crate) fn all_reduce(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    if let Some((_, mut ids)) = groups(&op)? {
        ids.retain(|&id| id != FILLER);
        number_all(ids)?;
    }
    global_ids(&op, 1).map(|()| op.operands.to_vec())
}

pub(crate) fn collective_reduce(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    all_reduce(ir, inputs)?;
    without_roots(&Facts::new(ir, inputs))
}

/// One region serves each operand in turn.
pub(crate) fn computation(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    op.operand_types().zip(op.result_types()).try_for_each(|(operand, result)| {
        let lane = Lane::new(operand, element(operand));
        follows(result, fold(op.region(0), "computation", [lane].into_iter(), &Shape::default())?.returned[0])
    })
}

pub(crate) fn all_to_all(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let count = op.integer("split_count").max(1);
    let size = equal_groups(&op)?.unwrap_or(count);
    require!(size == count, "splits into {count} part(s), but its groups have {size} member(s)");
    let mut results: Vec<_> = (0..op.operands.len()).map(|operand| op.tensor(operand)).collect();
    for shape in results.iter_mut().map(|result| &mut result.shape) {
        let split = dimension_of("operand", shape.len(), "split_dimension", op.integer("split_dimension"))?;
        let joined = dimension_of("operand", shape.len(), "concat_dimension", op.integer("concat_dimension"))?;
        require!(shape[split].allows_divisor(count), "cannot split a size of {} into {count} parts", shape[split]);
        shape[split] = shape[split].map(|size| size / i128::from(count))?;
        shape[joined] = shape[joined].map(|size| size * i128::from(count))?;
    }
    results.iter().map(|result| result.intern(ir)).collect()
}

pub(crate) fn collective_broadcast(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    groups(&op)?.map(|(_, ids)| distinct("process", ids)).transpose()?;
    without_roots(&op)
}

pub(crate) fn collective_permute(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let Some(([_, 2], ids)) = op.property("source_target_pairs").and_then(table) else {
        return Err(Error::new("needs 'source_target_pairs' to have rank 2, and two columns"));
    };
    for (column, noun) in ["source", "target"].into_iter().enumerate() {
        distinct(noun, ids.iter().copied().skip(column).step_by(2).collect())?;
    }
    Ok(op.operands.to_vec())
}

/// The types of the operands, but for the last if that names a root for each of the others.
fn without_roots(op: &Facts<'_>) -> Inferred {
    let count = op.operands.len().saturating_sub(op.flag("has_dynamic_root").into());
    require!(count > 0, "needs one or more operands to exchange");
    if let Some(roots) = op.operands.get(count).map(|&roots| op.ir.at(roots)) {
        let fits = roots.shape() == Some(&[count as i64]) && matches!(element(roots).as_integer(), Some((32, _)));
        require!(
            fits,
            "needs its last operand to hold a 32-bit root for each of the {count} before, but it is {roots}"
        );
    }
    Ok(op.operands[..count].to_vec())
}

/// The shape and the numbers of dense elements of rank 2. Two rows of two show all that is wrong with a splat.
fn table(attr: AttrRef<'_>) -> Option<([i64; 2], Vec<i64>)> {
    let (shape, dense) = (dense_tensor(attr)?.0.try_into().ok()?, attr.as_dense()?);
    Some((shape, dense.values()?.take(if dense.is_splat() { 4 } else { usize::MAX }).collect()))
}

/// The table that has a row for each group. Groups that are given by the axes of a mesh have none.
fn groups(op: &Facts<'_>) -> Result<Option<([i64; 2], Vec<i64>)>> {
    let Some(listed) = op.property("replica_groups").filter(|groups| groups.as_dense().is_some()) else {
        return Ok(None);
    };
    table(listed).map(Some).ok_or_else(|| Error::new("needs 'replica_groups' to have rank 2"))
}

/// Checks groups that all have one size, and gives that.
fn equal_groups(op: &Facts<'_>) -> Result<Option<i64>> {
    groups(op)?.map(|([count, size], ids)| number_all(ids).map(|()| if count == 0 { 0 } else { size })).transpose()
}

/// Requires each number from 0 up once.
fn number_all(ids: Vec<i64>) -> Result {
    let missing = (0..).zip(distinct("process", ids)?).find(|(wanted, id)| wanted != id);
    missing.map_or(Ok(()), |(id, _)| Err(Error::new(format_args!("has the process {id} in no group"))))
}

/// Sorts the ids.
fn distinct(noun: &str, mut ids: Vec<i64>) -> Result<Vec<i64>> {
    ids.sort_unstable();
    require!(ids.first().is_none_or(|&least| least >= 0), "names the {noun} {}, which is negative", ids[0]);
    let repeated = ids.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    repeated.map_or(Ok(ids), |id| Err(Error::new(format_args!("names the {noun} {id} twice"))))
}

/// Global ids need groups that are spelled out, and a channel whose handle is `least` or more.
fn global_ids(op: &Facts<'_>, least: i64) -> Result {
    if op.flag("use_global_device_ids") {
        let is_empty =
            op.property("replica_groups").and_then(|groups| groups.as_dense()).is_some_and(|ids| ids.is_empty());
        require!(!is_empty, "uses global device ids, so it needs 'replica_groups' that are not empty");
        let [handle] = op.numbers("channel_handle");
        let handle = handle.first().copied().unwrap_or(0);
        require!(handle >= least, "uses global device ids, so it needs a channel whose handle is {least} or more");
    }
    Ok(())
}

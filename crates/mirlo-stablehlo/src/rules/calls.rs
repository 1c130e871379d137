//! Ops that stand for code elsewhere.

use mirlo_core::{AttrRef, Ir, OpRef, Type, TypeRef};
use mirlo_define::Error;
use mirlo_dialects::func::FuncRef;
use mirlo_verify::Context;
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{is_buffer, is_tensor, members};
use super::{Facts, Integers, Result, element, integers, parameters, require, sizes_agree};
use crate::stablehlo::CustomCallApiVersion;

pub(crate) fn composite(op: OpRef<'_>, context: &mut Context<'_>) -> Result {
    let (Some(name), Some(symbol)) = (op.property("name"), op.property("decomposition")) else { return Ok(()) };
    require!(name.as_bytes().is_some_and(is_op_name), "needs a name such as \"my_dialect.my_op\", but has {name}");
    let function = context.symbols().resolve(op, symbol.id()).and_then(FuncRef::of);
    let Some((inputs, results)) = function.and_then(|function| function.function_type().as_function()) else {
        return Err(Error::new(format_args!("finds no function {symbol}")));
    };
    let is_same = op.operand_types().map(Type::from).eq(inputs.iter().copied())
        && op.result_types().map(Type::from).eq(results.iter().copied());
    require!(is_same, "needs the operand and result types of its decomposition {symbol}");
    Ok(())
}

fn is_op_name(name: &[u8]) -> bool {
    let is_word = |part: &[u8], marks: &[u8]| {
        !part.is_empty() && part.iter().all(|byte| byte.is_ascii_alphanumeric() || marks.contains(byte))
    };
    let mut parts = name.split(|&byte| byte == b'.');
    let has_dialect = parts.next().is_some_and(|first| is_word(first, b"_") && first[0].is_ascii_alphabetic());
    has_dialect && name.contains(&b'.') && parts.all(|part| is_word(part, b"_$"))
}

pub(crate) fn custom_call(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (facts, results) = (Facts::of(op), op.result_types().map(Type::from).collect::<Vec<_>>());
    if let Some(config) = facts.property("backend_config") {
        let is_typed = facts.case("api_version") == Some(CustomCallApiVersion::ApiVersionTypedFfi);
        let wanted = if is_typed { "a dictionary" } else { "a string" };
        require!(
            config.as_dictionary().is_some() == is_typed,
            "needs {wanted} as 'backend_config' for its 'api_version'"
        );
    }
    match (facts.property("operand_layouts"), facts.property("result_layouts")) {
        (None, None) => {}
        (Some(of_operands), Some(of_results)) => {
            let packed = if let [only] = results[..] { members(op.ir().at(only)) } else { None };
            layouts("operand", &facts.operands, of_operands)?;
            layouts("result", packed.unwrap_or(&results), of_results)?;
        }
        _ => return Err(Error::new("needs layouts for both its operands and its results, or for neither")),
    }
    Ok(())
}

/// The aliases of a `custom_call`, and the few targets that make or end a buffer.
pub(crate) fn buffers(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (facts, results) = (Facts::of(op), op.result_types().map(Type::from).collect::<Vec<_>>());
    let aliased = aliased_buffers(&facts, &results)?;
    let moves = |from: fn(TypeRef<'_>) -> bool, to: fn(TypeRef<'_>) -> bool| match (&facts.operands[..], &results[..]) {
        (&[before], &[after]) => {
            let [before, after] = [before, after].map(|ty| op.ir().at(ty));
            from(before) && to(after) && sizes_agree(before, after) && element(before) == element(after)
        }
        _ => false,
    };
    let (fits, wanted) = match facts.property("call_target_name").and_then(|name| name.as_bytes()) {
        Some(b"CreateBuffer") => {
            let is_made = facts.operands.is_empty() && results.len() == 1 && op.result_types().all(is_buffer);
            (is_made, "to make one memref of no operands")
        }
        Some(b"Pin") => (moves(is_tensor, is_buffer), "to turn one tensor into a memref like it"),
        Some(b"Unpin") => (moves(is_buffer, is_tensor), "to turn one memref into a tensor like it"),
        _ => {
            let is_covered = leaves_in(op.ir(), &results, is_buffer) == aliased;
            (is_covered, "each memref among its results to alias an operand")
        }
    };
    require!(fits, "needs {wanted}");
    Ok(())
}

/// A layout lists the dimensions of its value in some order.
fn layouts(noun: &str, types: &[Type], layouts: AttrRef<'_>) -> Result {
    let all: Vec<AttrRef<'_>> = layouts.as_array().into_iter().flatten().collect();
    require!(all.len() == types.len(), "has {} {noun}(s), but {} layout(s) for them", types.len(), all.len());
    for (ty, layout) in types.iter().map(|&ty| layouts.ir().at(ty)).zip(all) {
        require!(members(ty).is_none(), "cannot give a layout to the {noun} {ty}");
        let rank = ty.shape().unwrap_or_default().len() as i64;
        let is_permutation = layout.as_dense().is_some_and(|dense| dense.len() == rank.cast_unsigned()) && {
            let mut order = integers(layout);
            order.sort_unstable();
            order.into_iter().eq(0..rank)
        };
        let is_unranked = is_tensor(ty) && ty.shape().is_none();
        require!(
            is_unranked || is_permutation,
            "needs a layout that names each dimension of {ty} once, but has {layout}"
        );
    }
    Ok(())
}

pub(crate) fn aliases(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    aliased_buffers(&Facts::of(op), &op.result_types().map(Type::from).collect::<Vec<_>>()).map(drop)
}

/// Checks the aliases, and counts the buffers among the results that have one.
fn aliased_buffers(op: &Facts<'_>, results: &[Type]) -> Result<u64> {
    let mut buffers = FxHashSet::<Integers>::default();
    for alias in op.property("output_operand_aliases").and_then(|all| all.as_array()).into_iter().flatten() {
        let mut lists = parameters(alias).map(integers);
        let [mut output, mut operand, inner] = std::array::from_fn(|_| lists.next().unwrap_or_default());
        operand.extend(inner);
        // Several results count as one tuple.
        if results.len() == 1 {
            output.insert(0, 0);
        }
        let Some((from, to)) = part(op.ir, &op.operands, &operand).zip(part(op.ir, results, &output)) else {
            return Err(Error::new(format_args!("has no such operand or result as {alias} names")));
        };
        require!(from == to, "needs an alias to join equal types, but has {from} and {to}");
        buffers.extend(is_buffer(to).then_some(output));
    }
    Ok(buffers.len() as u64)
}

/// The type that a path leads to, through `types` and then through tuples.
pub(crate) fn part<'a>(ir: &'a Ir, types: &[Type], path: &[i64]) -> Option<TypeRef<'a>> {
    let pick = |types: &[Type], index: i64| Some(ir.at(*types.get(usize::try_from(index).ok()?)?));
    path.get(1..)?.iter().try_fold(pick(types, path[0])?, |ty, &index| pick(members(ty)?, index))
}

/// How many of `types`, and of all in the tuples among them, are no tuples and are accepted by `counts`.
pub(crate) fn leaves_in(ir: &Ir, types: &[Type], counts: fn(TypeRef<'_>) -> bool) -> u64 {
    count_leaves(ir, types, counts, &mut FxHashMap::default())
}

/// `known` has the count for each tuple, as tuples that share members can stand for exponentially many.
fn count_leaves(ir: &Ir, types: &[Type], counts: fn(TypeRef<'_>) -> bool, known: &mut FxHashMap<Type, u64>) -> u64 {
    types.iter().fold(0, |total, &ty| {
        let count = match (members(ir.at(ty)), known.get(&ty)) {
            (None, _) => counts(ir.at(ty)).into(),
            (_, Some(&count)) => count,
            (Some(members), None) => {
                let count = count_leaves(ir, members, counts, known);
                *known.entry(ty).or_insert(count)
            }
        };
        total.saturating_add(count)
    })
}

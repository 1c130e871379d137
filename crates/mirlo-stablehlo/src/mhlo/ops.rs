//! The rules of the ops that only MHLO has, or has in another form.

use mirlo_core::{Ir, OpRef, Payload, Type, TypeRef};
use mirlo_define::{Error, Inputs};
use mirlo_dialects::func::FuncRef;
use mirlo_verify::Context;

use crate::rules::types::{members, width};
use crate::rules::{self, Inferred, Result, element, require};

pub(super) fn unquantized(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let found = op.operand_types().chain(op.result_types()).find(|&ty| rules::quantized::is_quantized(ty));
    found.map_or(Ok(()), |ty| Err(Error::new(format_args!("cannot work on quantized elements, but has {ty}"))))
}

/// Other ops take dense elements of any rank for a list.
pub(super) fn flat_lists(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    for (name, value) in op.properties().and_then(|all| all.as_dictionary()).into_iter().flat_map(|all| all.iter()) {
        let is_flat = name == "padding" || rules::attrs::dense_tensor(value).is_none_or(|(shape, _)| shape.len() == 1);
        require!(is_flat, "needs '{name}' to have rank 1, but it is {value}");
    }
    Ok(())
}

pub(super) fn dynamic_reshape(op: OpRef<'_>, context: &mut Context<'_>) -> Result {
    let is_known = [op.operand(0), op.result(0)].iter().all(|value| value.ty().shape().is_some())
        && op.operand(1).ty().element_count().is_some();
    if is_known { rules::dynamic::reshape(op, context) } else { Ok(()) }
}

pub(super) fn all_to_all(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let given = ["split_dimension", "concat_dimension", "split_count"].map(|name| inputs.property(ir, name).is_some());
    let types = inputs.operand_types();
    require!(!types.is_empty(), "needs one or more operands to exchange");
    if given == [true; 3] {
        require!(types.len() == 1, "splits its operand, so it needs one, but has {}", types.len());
        return rules::collectives::all_to_all(ir, inputs);
    }
    require!(given == [false; 3], "needs all of 'split_dimension', 'concat_dimension' and 'split_count', or none");
    let first = ir.at(types[0]);
    for other in types.iter().map(|&ty| ir.at(ty)) {
        let is_same = element(first) == element(other) && rules::sizes_agree(first, other);
        require!(is_same, "needs operands of one type, but has {first} and {other}");
    }
    Ok(types.to_vec())
}

pub(super) fn stochastic_convert(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let [operand, random, result] = [op.operand(0), op.operand(1), op.result(0)].map(|value| value.ty());
    let has_one_shape = operand.shape() == random.shape() && operand.shape() == result.shape();
    require!(has_one_shape, "needs one shape throughout, but has {operand}, {random} and {result}");
    let (wanted, found) = (width(element(operand)), width(element(random)));
    require!(wanted == found, "needs {wanted} random bits for each element, but has {found}");
    Ok(())
}

pub(super) fn minimum_broadcast_shapes(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (operands, results) = (op.operands().len(), op.results().len());
    require!(operands >= 2, "needs two or more shapes, but has {operands}");
    require!(operands == results, "needs a result for each of its {operands} shapes, but has {results}");
    Ok(())
}

pub(super) fn generator_state(ir: &mut Ir, _: &Inputs<'_>) -> Inferred {
    Ok(vec![ir.tensor_type(&[2], Type::UI64)?])
}

pub(super) fn async_start(op: OpRef<'_>, context: &mut Context<'_>) -> Result {
    let Some(symbol) = op.property("called_computation") else { return Ok(()) };
    let callee = context.symbols().resolve(op, symbol.id()).and_then(FuncRef::of);
    let callee = callee.ok_or_else(|| Error::new(format_args!("finds no function {symbol}")))?;
    let is_on_thread = callee.attribute("execution_thread") == op.property("execution_thread");
    require!(is_on_thread, "needs {symbol} to have the same 'execution_thread'");
    let (inputs, results) = callee.function_type().as_function().unwrap_or_default();
    require!(op.operand_types().map(Type::from).eq(inputs.iter().copied()), "needs the operand types of {symbol}");
    let bundle = op.result(0).ty();
    let fits = packed(bundle, 0).is_some_and(|it| members(it) == Some(inputs) || unpacks_to(it, inputs))
        && packed(bundle, 1).is_some_and(|it| unpacks_to(it, results));
    require!(fits, "needs a bundle that starts with the operands and the results of {symbol}, but has {bundle}");
    Ok(())
}

/// The op before has checked the bundle's type.
pub(super) fn continues(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let is_step = |before: OpRef<'_>| before.name() == "mhlo.async_start" || before.name() == "mhlo.async_update";
    require!(
        op.operand(0).defining_op().is_some_and(is_step),
        "needs the bundle of an 'async_start' or 'async_update'"
    );
    Ok(())
}

pub(super) fn async_done(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let (bundle, results) = (op.operand(0).ty(), op.result_types().map(Type::from).collect::<Vec<_>>());
    require!(
        packed(bundle, 1).is_some_and(|it| unpacks_to(it, &results)),
        "needs the result types that {bundle} holds"
    );
    Ok(())
}

/// One of the types in a bundle.
fn packed(bundle: TypeRef<'_>, index: usize) -> Option<TypeRef<'_>> {
    let ir = bundle.ir();
    let (_, Payload::Parameters { parameters: &[Some(types)], .. }) = ir.payload(bundle.id())? else { return None };
    ir.at(types).as_array()?.nth(index)?.as_type()
}

/// A bundle has a tuple for a list of types, but one type that is no tuple stands for itself.
fn unpacks_to(ty: TypeRef<'_>, types: &[Type]) -> bool {
    match *types {
        [only] if members(ty.ir().at(only)).is_none() => ty == only,
        _ => members(ty) == Some(types),
    }
}

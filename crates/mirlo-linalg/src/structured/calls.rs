//! Composites, and the custom calls whose meaning is known.

use mirlo_core::{Escaped, Op};
use mirlo_dialects::{cf, func};
use mirlo_stablehlo::stablehlo::{CompositeRef, CustomCallRef};
use mirlo_transform::{Decline, Rewriter};

use super::build::{Index, Result, Tensor, operands, require, results, view};
use super::control::{converted_types, hand_on, replace};
use super::dynamic_window;
use super::sort::top;

pub(super) fn composite(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let callee = view(rw, op, CompositeRef::like)?.decomposition().as_bytes().to_vec();
    let (inputs, types) = (operands(rw, op), converted_types(rw, &results(rw, op))?);
    let inputs = rw.converted_all(&inputs)?;
    let call = func::call(rw, &inputs, &types, &callee)?.into();
    replace(rw, op, &results(rw, call))
}

pub(super) fn custom_call(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let target = view(rw, op, CustomCallRef::like)?.call_target_name().as_bytes().to_vec();
    match &target[..] {
        b"Sharding" | b"LayoutConstraint" | b"annotate_device_placement" => hand_on(rw, op),
        b"shape_assertion" => assertion(rw, op),
        b"stablehlo.dynamic_reduce_window" => dynamic_window::reduce(rw, op),
        b"mhlo.topk" => {
            let setting = |name| rw.at(op).attribute("mhlo.attributes")?.as_dictionary()?.get(name);
            let count = setting("k").and_then(|k| k.as_i64()).ok_or(Decline::because("it has no 'k'"))?;
            let largest = setting("largest").and_then(|largest| largest.as_bool()).unwrap_or(true);
            top(rw, op, Index::Known(count), largest)
        }
        b"stablehlo.dynamic_top_k" => {
            let [_, count] = Tensor::operands(rw, op)?;
            require!(count.rank(rw) == 0, "its count is not one number");
            let count = count.index(rw, &[])?;
            top(rw, op, count, true)
        }
        b"mhlo.erf" | b"mhlo.tan" => {
            let (inputs, types) = (operands(rw, op), rw.at(op).result_types().map(Into::into).collect::<Vec<_>>());
            let fits = matches!((&inputs[..], &types[..]), (&[x], &[ty]) if rw.at(x).ty() == ty);
            require!(fits, "it does not take and give one type");
            let name = if target == b"mhlo.erf" { "chlo.erf" } else { "chlo.tan" };
            let function = rw.op(name).operands(inputs).results(types).build();
            rw.replace_with(op, function);
            Ok(())
        }
        _ => Err(Decline::because(format!("its target '{}' has no lowering", Escaped(&target)))),
    }
}

/// JAX checks with this that the arguments of an export fit its symbolic shapes.
fn assertion(rw: &mut Rewriter<'_>, op: Op) -> Result {
    require!(rw.at(op).results().len() == 0, "an assertion has no results");
    let message =
        rw.at(op).attribute("error_message").and_then(|message| message.as_bytes()).unwrap_or_default().to_vec();
    let [holds] = Tensor::operands(rw, op)?;
    let holds = holds.item(rw)?;
    cf::assert(rw, holds, &message)?;
    rw.erase(op);
    Ok(())
}

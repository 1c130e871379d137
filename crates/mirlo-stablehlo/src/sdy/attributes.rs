//! The attributes of this dialect that other dialects' ops, and the arguments and results of functions, may have.

use mirlo_core::registry::Dialect;
use mirlo_core::{AttrRef, NameRef, OpRef};
use mirlo_verify::{AttributeVerifier, Context, Error, FunctionAttributeVerifier, FunctionValue, require};

use super::{
    OpShardingRuleAttr, PropagationEdgesAttr, ShardingAttr, ShardingPerValueAttr, Verdict, rules, shardings, traces,
};

pub(super) fn register(dialect: &mut Dialect) {
    dialect.extensions_mut().insert(AttributeVerifier::new(verify_on_op));
    dialect.extensions_mut().insert(FunctionAttributeVerifier::new(verify_on_function));
}

fn verify_on_op(op: OpRef<'_>, name: NameRef<'_>, value: AttrRef<'_>, context: &mut Context<'_>) -> Verdict {
    let unfit = |wanted: &str| Error::new(op, format_args!("needs '{name}' to be {wanted}, but it is {value}"));
    let checked = match name.as_bytes() {
        b"sdy.sharding" => {
            ShardingPerValueAttr::of(value).ok_or_else(|| unfit("a #sdy.sharding_per_value"))?;
            return shardings::check_each(op, "result", op.result_types(), value, context);
        }
        b"sdy.sharding_rule" => {
            rules::check(op, OpShardingRuleAttr::of(value).ok_or_else(|| unfit("a #sdy.op_sharding_rule"))?)
        }
        b"sdy.propagation_edges" => {
            let edges = PropagationEdgesAttr::of(value).ok_or_else(|| unfit("a #sdy.propagation_edges"))?;
            traces::check(op, edges, context)
        }
        b"sdy.block_arg_propagation_edges" | b"sdy.result_propagation_edges" => {
            let fits = value.as_array().is_some_and(|mut all| all.all(|it| PropagationEdgesAttr::of(it).is_some()));
            return if fits { Ok(()) } else { Err(unfit("an array of #sdy.propagation_edges")) };
        }
        _ => Ok(()),
    };
    checked.map_err(|fault| Error::new(op, format_args!("has a '{name}' that {fault}")))
}

fn verify_on_function(
    owner: FunctionValue<'_>,
    name: NameRef<'_>,
    value: AttrRef<'_>,
    context: &mut Context<'_>,
) -> Verdict {
    let FunctionValue { function, is_result, index, ty, .. } = owner;
    if name != "sdy.sharding" || function.name() != "func.func" {
        return Ok(());
    }
    let noun = if is_result { "result" } else { "argument" };
    let is_sharding = ShardingAttr::of(value).is_some();
    require!(function, is_sharding, "needs '{name}' of {noun} #{index} to be a #sdy.sharding, but it is {value}");
    shardings::check(function, value, Some(ty), context).map_err(shardings::blame(function, noun, index))
}

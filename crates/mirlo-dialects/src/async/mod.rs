//! `async`: tasks that run concurrently, and the coroutines and runtime calls that they are lowered to.

mod execute;

use mirlo_core::{TypeRef, ValueRef};
use mirlo_verify::{Context, require};

use crate::shared::{Verdict, function, same_types};

include!(concat!(env!("OUT_DIR"), "/async.rs"));

/// What an `!async.value` holds.
fn held(ty: TypeRef<'_>) -> Option<TypeRef<'_>> {
    ValueType::of(ty).map(ValueType::value_type)
}

fn held_or_self(ty: TypeRef<'_>) -> TypeRef<'_> {
    held(ty).unwrap_or(ty)
}

fn verify_execute(op: ExecuteRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some((body, last)) = op.body().and_then(|body| Some((body, body.last_op()?))) else { return Ok(()) };
    let inside = |value| held_or_self(ValueRef::ty(value));
    let (given, taken) = (op.body_operands().map(inside), body.arguments().map(ValueRef::ty));
    same_types(*op, "awaited operand", given, "its block takes", taken)?;
    same_types(*op, "value result", op.body_results().map(inside), "its region yields", last.operands().map(inside))
}

fn verify_await(op: AwaitRef<'_>, _: &mut Context<'_>) -> Verdict {
    same_types(*op, "result", op.result_types(), "its operand holds", held(op.operand().ty()).into_iter())
}

fn verify_func(op: FuncRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (_, results) = function::signature(*op).unwrap_or_default();
    require!(op, !results.is_empty(), "needs at least one result");
    for (index, ty) in results.iter().map(|&ty| op.ir().at(ty)).enumerate() {
        let fits = held(ty).is_some() || index == 0 && TokenType::of(ty).is_some();
        require!(op, fits, "can return only values, and a token before them, but result #{index} is {ty}");
    }
    Ok(())
}

fn verify_return(op: ReturnRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (_, results) = op.parent().and_then(function::signature).unwrap_or_default();
    let wanted: Vec<_> = results.iter().filter_map(|&ty| held(op.ir().at(ty))).collect();
    same_types(*op, "operand", op.operand_types(), "its function's values hold", wanted.into_iter())
}

fn verify_call(op: CallRef<'_>, context: &mut Context<'_>) -> Verdict {
    let callee = function::resolve(*op, "callee", "async.func", context)?;
    function::check_call(*op, op.operands(), callee)
}

/// The type of the operand, which tells that of the result.
mod awaited_type {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::shared::Parsed;

    pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let ty = parser.ty()?;
        targets.types(0).push(ty);
        targets.types(1).extend(super::held(parser.at(ty)).map(|held| held.id()));
        Ok(())
    }

    pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        printer.types(fields.types(0));
    }
}

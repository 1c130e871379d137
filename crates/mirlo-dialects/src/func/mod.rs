//! `func`: functions and calls.

use mirlo_core::registry::Dialect;
use mirlo_transform::{Inlining, Rewriter};
use mirlo_verify::{Context, require};

use crate::shared::patterns::{Needed, Rewritten};
use crate::shared::sources::source;
use crate::shared::{Verdict, function, same_types};

include!(concat!(env!("OUT_DIR"), "/func.rs"));

fn allow_inlining(dialect: &mut Dialect) {
    let jumps = Inlining::new().jumping_with(|builder, block, values| crate::cf::br(builder, values, block).map(drop));
    dialect.extensions_mut().insert(jumps);
}

fn verify_return(op: ReturnRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (_, results) = op.parent().and_then(function::signature).unwrap_or_default();
    same_types(*op, "operand", op.operand_types(), "its function returns", results.iter().copied())
}

fn verify_call(op: CallRef<'_>, context: &mut Context<'_>) -> Verdict {
    let callee = function::resolve(*op, "callee", "func.func", context)?;
    function::check_call(*op, op.operands(), callee)
}

fn verify_call_indirect(op: CallIndirectRef<'_>, _: &mut Context<'_>) -> Verdict {
    function::check_call(*op, op.callee_operands(), op.callee().ty())
}

fn verify_constant(op: ConstantRef<'_>, context: &mut Context<'_>) -> Verdict {
    let (wanted, found) = (function::resolve(*op, "value", "func.func", context)?, op.result().ty());
    require!(op, found == wanted, "needs the type of @{}, which is {wanted}, but has {found}", op.value());
    Ok(())
}

/// The type of the callee, which tells those of the arguments and the results.
mod callee_type {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use crate::shared::Parsed;

    pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let (mark, ty) = (parser.mark(), parser.ty()?);
        let (inputs, results) = parser.at(ty).as_function().ok_or_else(|| mark.error("expected a function type"))?;
        targets.types(0).push(ty);
        targets.types(1).extend(inputs);
        targets.types(2).extend(results);
        Ok(())
    }

    pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        printer.types(fields.types(0));
    }
}

/// A call of a function that is a constant needs no value.
fn call_directly(rw: &mut Rewriter<'_>, op: CallIndirect) -> Rewritten {
    let callee = source::<Constant>(op.at(rw).callee()).and_then(|constant| constant.property("value"));
    let (callee, operands) = (callee.or_decline("the callee is no constant")?.id(), op.callee_operands(rw));
    let call = rw.op_name("func.call");
    rw.rename_op(op.into(), call);
    rw.set_operands(op.into(), &operands);
    Ok(rw.set_property(op.into(), "callee", callee)?)
}

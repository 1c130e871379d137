//! `scf.parallel (%i, %j) = (%a, %b) to (%c, %d) step (%e, %f) init (%x) -> f32 { ... }`, and its reductions.

use mirlo_core::{Type, ValueRef};
use mirlo_text::syntax::{Argument, OpState, Parser, Printer, RegionStyle};
use mirlo_verify::{Context, Error, require};

use super::{ParallelRef, ReduceRef, ReduceReturnRef};
use crate::shared::control::{self, argument_types};
use crate::shared::{Parsed, Verdict, constant_integer, counted, same_types};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    control::parse_loop(parser, op, parse_head)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    let variables = control::parse_variables(parser)?;
    let rank = variables.len();
    for token in ["=", "to", "step"] {
        parser.expect(token)?;
        let (mark, values) = (parser.mark(), parser.collect("(", ")", Parser::operand)?);
        if values.len() != rank {
            return Err(mark.error(format_args!("expected a value for each loop, so {rank}, found {}", values.len())));
        }
        parser.resolve_all(op, &values, Type::INDEX)?;
    }
    let initial = if parser.eat("init") { parser.collect("(", ")", Parser::operand)? } else { Vec::new() };
    control::parse_results(parser, op)?;
    let (types, mark) = (op.results.clone(), op.mark());
    parser.resolve_each(op, &initial, &types, mark)?;
    op.set_operand_segments(parser, &[rank, rank, rank, initial.len()]);
    Ok(variables)
}

pub(super) fn print(printer: &mut Printer<'_>, op: ParallelRef<'_>) {
    printer.text(" (").values(op.body().into_iter().flat_map(|body| body.arguments()));
    printer.text(") = (").values(op.lower_bound()).text(") to (").values(op.upper_bound());
    printer.text(") step (").values(op.step()).text(")");
    if op.init_vals().len() > 0 {
        printer.text(" init (").values(op.init_vals()).text(")");
    }
    control::print_results(printer, *op);
    printer.text(" ").region(op.region(), RegionStyle::new().without_arguments());
    printer.attr_dict(*op, &["operandSegmentSizes"]);
}

pub(super) fn verify(op: ParallelRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (lower, upper, rank) = (op.lower_bound().len(), op.upper_bound().len(), op.step().len());
    require!(op, rank > 0, "needs at least one loop");
    require!(
        op,
        lower == rank && upper == rank,
        "has {}, but {lower} lower and {upper} upper bounds",
        counted(rank, "step")
    );
    for step in op.step().filter_map(constant_integer) {
        require!(op, step > 0, "needs positive steps, but one is {step}");
    }
    let arguments = argument_types(op.region(), 0).len();
    require!(
        op,
        arguments == rank,
        "has {}, but its body takes {}",
        counted(rank, "loop"),
        counted(arguments, "argument")
    );
    control::check_variables(*op, rank)?;

    let reduce = control::terminator(op.region()).filter(|last| last.name() == "scf.reduce");
    let reduce = reduce.ok_or_else(|| Error::new(*op, "needs its body to end in 'scf.reduce'"))?;
    let (results, reductions) = (op.results().len(), reduce.regions().len());
    require!(op, results == reductions, "has {}, but {}", counted(results, "result"), counted(reductions, "reduction"));
    if op.init_vals().len() == results {
        same_types(reduce, "operand", reduce.operand_types(), "its loop gives", op.result_types())?;
    }
    same_types(*op, "result", op.result_types(), "it starts with", op.init_vals().map(ValueRef::ty))
}

pub(super) fn verify_reduce(op: ReduceRef<'_>, _: &mut Context<'_>) -> Verdict {
    for (index, (region, ty)) in op.reductions().zip(op.operand_types()).enumerate() {
        require!(op, argument_types(region, 0).eq([ty, ty]), "needs reduction #{index} to take two of {ty}");
        let returns = control::terminator(region).is_some_and(|last| last.name() == "scf.reduce.return");
        require!(op, returns, "needs reduction #{index} to end in 'scf.reduce.return'");
    }
    Ok(())
}

pub(super) fn verify_reduce_return(op: ReduceReturnRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(first) = op.block().and_then(|block| block.arguments().next()) else { return Ok(()) };
    let (found, wanted) = (op.result().ty(), first.ty());
    require!(op, found == wanted, "returns {found}, but its reduction takes {wanted}");
    Ok(())
}

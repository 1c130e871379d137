//! `scf.while (%a = %x) : (i32) -> f32 { ... } do { ... } attributes {...}`

use mirlo_text::syntax::{Argument, OpState, Parser, Printer, RegionStyle};
use mirlo_verify::{Context, require};

use super::WhileRef;
use crate::shared::control::{self, Assignments, argument_types};
use crate::shared::{Parsed, Verdict, same_types};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let arguments = parse_head(parser, op)?;
    op.regions.push(parser.region(&arguments)?);
    parser.expect("do")?;
    op.regions.push(parser.region(&[])?);
    parser.keyword_attr_dict(op)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    let assignments = if parser.is_at("(") { Assignments::parse(parser)? } else { Assignments::default() };
    let (mut types, mut arguments) = (Vec::new(), Vec::new());
    parser.expect(":")?;
    parser.signature(&mut types, &mut op.results)?;
    assignments.resolve(parser, op, &types, &mut arguments).map(|()| arguments)
}

pub(super) fn print(printer: &mut Printer<'_>, op: WhileRef<'_>) {
    control::print_assignments(printer, *op, "", op.inits());
    printer.text(" : ").signature(op.operand_types(), op.result_types());
    printer.text(" ").region(op.before(), RegionStyle::new().without_arguments());
    printer.text(" do ").region(op.after(), RegionStyle::new()).keyword_attr_dict(*op, &[]);
}

pub(super) fn verify(op: WhileRef<'_>, _: &mut Context<'_>) -> Verdict {
    for (region, name, wanted) in [(op.before(), "before", "scf.condition"), (op.after(), "after", "scf.yield")] {
        let fits = control::terminator(region).is_some_and(|last| last.name() == wanted);
        require!(op, fits, "needs its region '{name}' to end in '{wanted}'");
    }
    Ok(())
}

pub(super) fn verify_edges(op: WhileRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [before, after] = [op.before(), op.after()];
    let (Some(condition), Some(back)) = (control::terminator(before), control::terminator(after)) else {
        return Ok(());
    };
    same_types(*op, "operand", op.operand_types(), "its region 'before' takes", argument_types(before, 0))?;
    same_types(*op, "operand", op.operand_types(), "its region 'after' yields", back.operand_types())?;
    same_types(*op, "result", op.result_types(), "its condition hands on", condition.operand_types().skip(1))?;
    same_types(*op, "result", op.result_types(), "its region 'after' takes", argument_types(after, 0))
}

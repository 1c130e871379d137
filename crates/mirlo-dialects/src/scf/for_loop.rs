//! `scf.for unsigned %i = %from to %to step %by iter_args(%a = %x) -> (f32) : i32 { ... }`

use mirlo_core::{Attr, Type, ValueRef};
use mirlo_text::syntax::{Argument, OpState, Parser, Printer};
use mirlo_verify::{Context, require};
use smallvec::SmallVec;

use super::ForRef;
use crate::shared::{Parsed, Verdict, control, counted};

impl<'a> ForRef<'a> {
    /// The counter, which is the first argument of the body.
    ///
    /// # Panics
    /// If the body lacks it, which that of a verified op does not.
    pub fn induction_variable(self) -> ValueRef<'a> {
        self.body().expect("a loop has a body").argument(0)
    }
}

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    control::parse_loop(parser, op, parse_head)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    if parser.eat("unsigned") {
        op.set(parser, "unsignedCmp", Attr::UNIT);
    }
    let mut counter = parser.argument()?;
    let mut after = |token| parser.expect(token).and_then(|()| parser.operand());
    let range = [after("=")?, after("to")?, after("step")?];
    let carried = control::parse_carried(parser, op, "iter_args")?;
    counter.ty = if parser.eat(":") { parser.ty()? } else { Type::INDEX };
    parser.resolve_all(op, &range, counter.ty)?;
    let (mut arguments, types) = (vec![counter], SmallVec::<[Type; 4]>::from_slice(&op.results));
    carried.resolve(parser, op, &types, &mut arguments).map(|()| arguments)
}

pub(super) fn print(printer: &mut Printer<'_>, op: ForRef<'_>) {
    let counter = op.induction_variable();
    printer.text(if op.unsigned_cmp() { " unsigned " } else { " " }).value(counter);
    printer.text(" = ").value(op.lower_bound()).text(" to ").value(op.upper_bound()).text(" step ").value(op.step());
    control::print_carried(printer, *op, "iter_args", op.init_args());
    if counter.ty() != Type::INDEX {
        printer.text("  : ").ty(counter.ty());
    }
    control::print_body(printer, op.region());
    printer.attr_dict(*op, &["unsignedCmp"]);
}

pub(super) fn verify(op: ForRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (results, initial) = (op.results().len(), op.init_args().len());
    require!(op, results == initial, "has {}, but starts with {initial}", counted(results, "result"));
    Ok(())
}

pub(super) fn verify_body(op: ForRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (counter, wanted) = (control::argument_types(op.region(), 0).next(), op.step().ty());
    require!(op, counter == Some(wanted), "needs its body to take an induction variable of its bounds' type, {wanted}");
    control::check_carried(*op, op.init_args(), 1)
}

//! `memref.dma_start %from[%i], %to[%j], %count, %tag[%k], %stride, %each : memref<...>, memref<...>, memref<...>`

use std::ops::Range;

use mirlo_core::{OpRef, Type, TypeKind};
use mirlo_text::syntax::{OpState, Operand, Parser, Printer};
use mirlo_verify::{Context, Error, require};

use super::DmaWaitRef;
use crate::shared::shapes::{check_indices, shape};
use crate::shared::{Parsed, Verdict};

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let source = parse_access(parser)?;
    let destination = parser.bracketed(",", ",", parse_access)?;
    let count = parser.operand()?;
    parser.expect(",")?;
    let tag = parse_access(parser)?;
    let stride = if parser.eat(",") { parser.operands()? } else { Vec::new() };
    parser.attr_dict(op)?;
    parser.expect(":")?;
    let (mark, types) = (parser.mark(), parser.types()?);
    if types.len() != 3 {
        return Err(mark.error("expected the types of the source, the destination and the tag"));
    }
    for (((memref, indices), after), ty) in
        [(source, &[][..]), (destination, &[count]), (tag, &stride)].into_iter().zip(types)
    {
        parser.resolve_all(op, &[memref], ty)?;
        parser.resolve_all(op, &indices, Type::INDEX)?;
        parser.resolve_all(op, after, Type::INDEX)?;
    }
    Ok(())
}

fn parse_access(parser: &mut Parser<'_>) -> Parsed<(Operand, Vec<Operand>)> {
    Ok((parser.operand()?, parser.bracketed("[", "]", Parser::operands)?))
}

pub(super) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let Ok(accesses @ [source, destination, tag]) = &accesses(op) else { return };
    let print_access = |printer: &mut Printer<'_>, access: &Range<usize>| {
        let indices = access.clone().skip(1).map(|at| op.operand(at));
        printer.value(op.operand(access.start)).text("[").values(indices).text("]");
    };
    print_access(printer.text(" "), source);
    print_access(printer.text(", "), destination);
    print_access(printer.text(", ").value(op.operand(destination.end)).text(", "), tag);
    for value in op.operands().skip(tag.end) {
        printer.text(", ").value(value);
    }
    printer.attr_dict(op, &[]).text(" : ").types(accesses.iter().map(|access| op.operand(access.start).ty()));
}

/// Where among the operands the source, the destination and the tag stand, each with its indices.
fn accesses(op: OpRef<'_>) -> Verdict<[Range<usize>; 3]> {
    let access = |noun: &str, start: usize| {
        let ty = op.operand_types().nth(start).filter(|ty| matches!(ty.kind(), TypeKind::MemRef { .. }));
        let ty =
            ty.ok_or_else(|| Error::new(op, format_args!("needs a ranked memref as its {noun}, operand #{start}")))?;
        Verdict::Ok(start..start + 1 + shape(ty).len())
    };
    let source = access("source", 0)?;
    let destination = access("destination", source.end)?;
    let tag = access("tag", destination.end + 1)?;
    Ok([source, destination, tag])
}

pub(super) fn verify(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let accesses = accesses(op)?;
    let (least, found) = (accesses[2].end, op.operands().len());
    let most = least + 2;
    require!(op, found == least || found == most, "needs {least} operands, or {most} with a stride, but has {found}");
    for (at, ty) in op.operand_types().enumerate().filter(|(at, _)| accesses.iter().all(|access| access.start != *at)) {
        require!(op, ty == Type::INDEX, "needs operand #{at} to be index, but it is {ty}");
    }
    Ok(())
}

pub(super) fn verify_wait(op: DmaWaitRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_indices(*op, op.tag_mem_ref().ty(), op.tag_indices().len())
}

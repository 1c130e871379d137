//! `affine.dma_start %from[%i], %to[%j], %tag[0], %count, %stride, %each : memref<...>, memref<...>, memref<...>`,
//! and `affine.dma_wait %tag[0], %count : memref<...>`.

use mirlo_core::{OpNameRef, OpRef, Type, TypeKind};
use mirlo_text::syntax::{OpState, Parser, Printer};
use mirlo_verify::{Context, Error, require};

use super::roles::{Role, Roles};
use super::{inputs, map_of, subscripts};
use crate::shared::{Parsed, Verdict};

/// The attribute with the map of each memref, and how many indices may follow the last one's inputs.
fn layout(name: OpNameRef<'_>) -> (&'static [&'static str], &'static [usize]) {
    if name == "affine.dma_start" { (&["src_map", "dst_map", "tag_map"], &[1, 3]) } else { (&["tag_map"], &[1]) }
}

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let (mut operands, mut memrefs) = (Vec::new(), Vec::new());
    for name in layout(parser.at(op.name())).0 {
        memrefs.push(operands.len());
        operands.push(parser.operand()?);
        let map = subscripts::parse_into(parser, &mut operands)?;
        op.set(parser, name, map);
        parser.expect(",")?;
    }
    parser.separated(|parser| parser.operand().map(|size| operands.push(size)))?;
    parser.attr_dict(op)?;
    let (mut types, mark) = (vec![Type::INDEX; operands.len()], op.mark());
    for (index, memref) in memrefs.into_iter().enumerate() {
        parser.expect(if index == 0 { ":" } else { "," })?;
        types[memref] = parser.ty()?;
    }
    parser.resolve_each(op, &operands, &types, mark)
}

pub(super) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let (maps, mut operands) = (layout(op.name()).0, op.operands());
    for map in maps.iter().filter_map(|name| op.attribute(name)) {
        printer.text(" ").values(operands.next());
        subscripts::print_for(printer, map_of(map), operands.by_ref().take(inputs::count(map)));
        printer.text(",");
    }
    printer.text(" ").values(operands).attr_dict(op, maps);
    printer.text(" : ").types(op.operand_types().filter(|&ty| ty != Type::INDEX));
}

pub(super) fn verify(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let ((maps, tails), count, mut next) = (layout(op.name()), op.operands().len(), 0);
    for name in maps {
        let map = op.attribute(name).filter(|map| map.as_affine_map().is_some());
        let map = map.ok_or_else(|| Error::new(op, format_args!("needs an affine map as its attribute '{name}'")))?;
        let end = next + 1 + inputs::count(map);
        require!(op, end <= count, "has too few operands for a memref and the inputs of '{name}'");
        let ty = op.operand(next).ty();
        require!(op, matches!(ty.kind(), TypeKind::MemRef { .. }), "needs a ranked memref for '{name}', but has {ty}");
        context.cache::<Roles>().check(op, next + 1..end, Role::Dimension)?;
        next = end;
    }
    let (found, strides) = (count - next, if tails.len() > 1 { ", and perhaps two for strides" } else { "" });
    require!(op, tails.contains(&found), "needs one operand for the count{strides}, but has {found}");
    for ty in op.operand_types().skip(next) {
        require!(op, ty == Type::INDEX, "needs its counts to be indices, but one is {ty}");
    }
    Ok(())
}

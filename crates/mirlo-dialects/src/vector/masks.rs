//! Ops that make masks, and the op that applies one to another op.

use mirlo_core::{OpRef, ValueRef};
use mirlo_verify::{Context, Error, require};

use super::dimensions::{Dimension, Dimensions, describe, dimensions};
use super::transfer::{map_of, mask_dimensions};
use super::{ConstantMaskRef, ContractRef, CreateMaskRef, GatherRef, MaskRef, products};
use crate::shared::{Verdict, same_types};

/// Checks that there is a size for each dimension of a mask, and gives those. One of rank 0 counts as a row of 1.
fn check_size_count(op: OpRef<'_>, count: usize) -> Verdict<Dimensions> {
    let (mask, mut all) = (op.result(0).ty(), dimensions(op.result(0).ty()));
    all.extend(all.is_empty().then_some(Dimension::ONE));
    require!(op, count == all.len(), "needs a size for each dimension of {mask}, but has {count}");
    Ok(all)
}

pub(super) fn verify_create_mask(op: CreateMaskRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_size_count(*op, op.operands().len()).map(drop)
}

pub(super) fn verify_constant_mask(op: ConstantMaskRef<'_>, _: &mut Context<'_>) -> Verdict {
    let sizes = op.mask_dim_sizes();
    for (&size, whole) in sizes.iter().zip(check_size_count(*op, sizes.len())?) {
        require!(op, (0..=whole.size).contains(&size), "selects {size} elements of a dimension of size {whole}");
        let is_known = !whole.is_scalable || size == 0 || size == whole.size;
        require!(op, is_known, "needs all or none of a scalable dimension, but selects {size} of {whole}");
    }
    let is_normal = !sizes.contains(&0) || sizes.iter().all(|&size| size == 0);
    require!(op, is_normal, "selects nothing, so it needs all sizes to be 0, but has {sizes:?}");
    Ok(())
}

impl<'a> MaskRef<'a> {
    /// The op that is masked, unless the region holds only its terminator.
    pub fn masked_op(self) -> Option<OpRef<'a>> {
        self.body()?.first_op().filter(|first| first.next().is_some())
    }
}

/// The dimensions of the mask for an op that has been verified.
type MaskOf = fn(OpRef<'_>) -> Dimensions;

const MASKABLE: &[(&str, MaskOf)] = &[
    ("vector.contract", |op| ContractRef::of(op).map(products::contraction_mask).unwrap_or_default()),
    ("vector.gather", |op| GatherRef::of(op).map(|op| dimensions(op.indices().ty())).unwrap_or_default()),
    ("vector.multi_reduction", |op| dimensions(op.operand(0).ty())),
    ("vector.outerproduct", |op| dimensions(op.result(0).ty())),
    ("vector.reduction", |op| dimensions(op.operand(0).ty())),
    ("vector.transfer_read", |op| mask_dimensions(map_of(op), op.result(0).ty())),
    ("vector.transfer_write", |op| mask_dimensions(map_of(op), op.operand(0).ty())),
];

fn maskable(op: OpRef<'_>) -> Option<MaskOf> {
    MASKABLE.iter().find(|(name, _)| op.name() == *name).map(|&(_, mask_of)| mask_of)
}

pub(super) fn verify_mask(op: MaskRef<'_>, _: &mut Context<'_>) -> Verdict {
    let last = op.body().and_then(|body| body.last_op()).filter(|last| last.name() == "vector.yield");
    let last = last.ok_or_else(|| Error::new(*op, "needs its region to end in 'vector.yield'"))?;
    let (results, yielded) = (op.results().len(), last.operands().len());
    if let Some(masked) = op.masked_op() {
        let name = masked.name();
        require!(op, masked.next() == Some(last), "can mask only one op");
        require!(op, maskable(masked).is_some(), "cannot mask '{name}'");
        same_types(*op, "result", op.result_types(), "the masked op has", masked.result_types())?;
        require!(op, last.operands().eq(masked.results()), "needs its region to yield the results of '{name}'");
        require!(op, op.passthru().is_none() || name == "vector.transfer_read", "cannot have a passthru for '{name}'");
    }
    require!(op, results == yielded, "needs as many results as its region yields, {yielded}, but has {results}");
    if let Some(passthru) = op.passthru().map(ValueRef::ty) {
        require!(op, op.result_types().next() == Some(passthru), "needs a result of its passthru's type, {passthru}");
    }
    Ok(())
}

pub(super) fn verify_masked_op(op: MaskRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(wanted) = op.masked_op().and_then(|masked| Some(maskable(masked)?(masked))) else {
        return Ok(());
    };
    let mask = op.mask().ty();
    require!(op, dimensions(mask) == wanted, "needs a mask with {}, but it is {mask}", describe(&wanted));
    Ok(())
}

/// `%mask, %passthru { op } {...} : mask -> results`, where `%passthru` is optional and the op's results have no names.
pub(super) mod masking {
    use mirlo_core::{NewOp, Position, Region, Value};
    use mirlo_text::syntax::{OpState, Operand, Parser, Printer};

    use super::MaskRef;
    use crate::shared::Parsed;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (mask, passthru) = (parser.operand()?, parser.eat(",").then(|| parser.operand()).transpose()?);
        let region = parser.region(&[])?;
        op.regions.push(region);
        ensure_yield(parser, op, region);
        parse_types(parser, op, mask, passthru)
    }

    /// A terminator that is left out yields the results of the masked op.
    #[inline(never)]
    fn ensure_yield(parser: &mut Parser<'_>, op: &OpState, region: Region) {
        let block = parser.ensure_block(region);
        let last = parser.at(block).last_op();
        if last.is_none_or(|last| last.name() != "vector.yield") {
            let results: Vec<Value> = last.into_iter().flat_map(|last| last.results()).map(Into::into).collect();
            let (name, location) = (parser.op_name("vector.yield"), op.location(parser));
            let terminator = parser.create_op(NewOp::new(name, location).operands(&results));
            parser.move_op(terminator, Position::End(block));
        }
    }

    #[inline(never)]
    fn parse_types(parser: &mut Parser<'_>, op: &mut OpState, mask: Operand, passthru: Option<Operand>) -> Parsed {
        parser.attr_dict(op)?;
        parser.expect(":")?;
        let ty = parser.ty()?;
        if parser.eat("->") {
            parser.result_types(&mut op.results)?;
        }
        parser.resolve_all(op, &[mask], ty)?;
        let Some(passthru) = passthru else { return Ok(()) };
        let ty =
            *op.results.first().ok_or_else(|| op.mark().error("a passthru needs a result to take its type from"))?;
        parser.resolve_all(op, &[passthru], ty)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: MaskRef<'_>) {
        printer.text(" ").values(op.operands()).text(" { ");
        if let Some(first) = op.body().and_then(|body| body.first_op()) {
            printer.inline_op(first);
        }
        printer.text(" }").attr_dict(*op, &[]).text(" : ").ty(op.mask().ty());
        if op.results().len() > 0 {
            printer.text(" -> ").result_types(op.result_types());
        }
    }
}

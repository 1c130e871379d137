//! The hand-written syntax of `shape`.

use mirlo_core::{AttrKind, AttrRef, Signedness, Type};
use mirlo_text::syntax::{Fields, OpState, Parser, Printer, RegionStyle, Targets};

use crate::shared::{Parsed, control};

/// `[2, 3]`
pub(super) mod extents {
    use super::*;

    pub(in crate::shape) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let (mark, list) = (parser.mark(), parser.attr()?);
        let bytes = parser.at(list).as_array().and_then(|extents| {
            // To upstream, `true` is a signless integer with all its bits set.
            let signed = |extent: AttrRef<'_>| match extent.ty()?.as_integer() {
                Some((1, Signedness::Signless)) => extent.as_bool().map(|truth| -i64::from(truth)),
                _ => extent.as_i64(),
            };
            extents.map(|extent| signed(extent).map(i64::to_le_bytes)).collect::<Option<Vec<_>>>()
        });
        let bytes = bytes.ok_or_else(|| mark.error("expected an array of integers"))?;
        let ty = mark.blame(parser.tensor_type(&[bytes.len() as i64], Type::INDEX))?;
        let shape = parser.intern_attr(AttrKind::Dense { ty, data: &bytes.into_flattened().into() });
        *targets.property(0) = Some(mark.blame(shape)?);
        Ok(())
    }

    pub(in crate::shape) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let extents = fields.property(0).and_then(|shape| shape.as_dense()?.integers());
        printer.text("[").separated(extents.into_iter().flatten(), Printer::integer).text("]");
    }
}

/// `(%shape, %initial) : !shape.shape -> index { ... } {attrs}`
pub(super) mod reduce {
    use super::*;
    use crate::shape::ReduceRef;

    pub(in crate::shape) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        parser.expect("(")?;
        // Upstream prints the comma even where no initial value follows it.
        let (shape, mark) = (parser.operand()?, parser.mark());
        let initial = if parser.eat(",") { parser.operands()? } else { Vec::new() };
        parser.expect(")")?;
        parser.expect(":")?;
        let ty = parser.ty()?;
        control::parse_results(parser, op)?;
        parser.resolve_all(op, &[shape], ty)?;
        parser.resolve_each(op, &initial, &op.results.clone(), mark)?;
        op.regions.push(parser.region(&[])?);
        parser.attr_dict(op)
    }

    pub(in crate::shape) fn print(printer: &mut Printer<'_>, op: ReduceRef<'_>) {
        printer.text("(").value(op.shape()).text(", ").values(op.init_vals()).text(") : ").ty(op.shape().ty());
        control::print_results(printer, *op);
        printer.text(" ").region(op.region(), RegionStyle::new()).attr_dict(*op, &[]);
    }
}

/// `%witness -> (index) { ... } {attrs}`
pub(super) mod assuming {
    use super::*;
    use crate::shape::{AssumingRef, witness_type};

    pub(in crate::shape) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (witness, ty) = (parser.operand()?, op.mark().blame(witness_type(parser))?);
        parser.resolve_all(op, &[witness], ty)?;
        control::parse_results(parser, op)?;
        control::parse_body(parser, op, &[])?;
        parser.attr_dict(op)
    }

    pub(in crate::shape) fn print(printer: &mut Printer<'_>, op: AssumingRef<'_>) {
        control::print_result_list(printer.text(" ").value(op.witness()), *op);
        control::print_body(printer, op.do_region());
        printer.attr_dict(*op, &[]);
    }
}

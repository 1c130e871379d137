//! `stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, HIGH],
//! algorithm = <...> : (types) -> type`

use mirlo_core::{Attr, AttrRef};
use mirlo_define::Enumeration;
use mirlo_text::syntax::{Fields, OpState, Parser, Printer, Targets};

use super::{Parsed, parse_integers, parse_signature, print_integers, print_signature};
use crate::stablehlo::{DotAttr, DotGeneralRef, Precision};

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let mut operand = || parser.operand().and_then(|operand| parser.expect(",").map(|()| operand));
    let operands = [operand()?, operand()?];
    let (mark, mut batching) = (parser.mark(), Default::default());
    if parser.eat("batching_dims") {
        batching = parse_pair(parser)?;
        parser.expect(",")?;
    }
    parser.expect("contracting_dims")?;
    let contracting = parse_pair(parser)?;
    let dimensions = mark.blame(
        DotAttr::builder()
            .lhs_batching_dimensions(&batching[0])
            .rhs_batching_dimensions(&batching[1])
            .lhs_contracting_dimensions(&contracting[0])
            .rhs_contracting_dimensions(&contracting[1])
            .build(parser),
    )?;
    op.set(parser, "dot_dimension_numbers", dimensions);

    let mut has_more = parser.eat(",");
    if has_more && parser.eat("precision") {
        parser.expect("=")?;
        let precisions = parse_precisions(parser)?;
        op.set(parser, "precision_config", precisions);
        has_more = parser.eat(",");
    }
    if has_more {
        parser.expect("algorithm")?;
        parser.expect("=")?;
        parser.property(op, "algorithm")?;
    }
    parser.attr_dict(op)?;
    parse_signature(parser, op, &operands)
}

pub(crate) fn print(printer: &mut Printer<'_>, op: DotGeneralRef<'_>) {
    let dimensions = op.dimensions();
    let batching = [dimensions.lhs_batching_dimensions(), dimensions.rhs_batching_dimensions()];
    let contracting = [dimensions.lhs_contracting_dimensions(), dimensions.rhs_contracting_dimensions()];
    printer.text(" ").values(op.operands());
    if !batching[0].is_empty() {
        print_pair(printer.text(", batching_dims"), &batching);
    }
    print_pair(printer.text(", contracting_dims"), &contracting);
    if let Some(precisions) = op.precision_config() {
        print_precisions(printer.text(", precision = "), precisions);
    }
    if op.algorithm().is_some() {
        printer.text(", algorithm = ").property(*op, "algorithm");
    }
    printer.attr_dict(*op, &["dot_dimension_numbers", "precision_config", "algorithm"]);
    print_signature(printer.text(" : "), *op);
}

/// Takes `= [0] x [1]`.
fn parse_pair(parser: &mut Parser<'_>) -> Parsed<[Vec<i64>; 2]> {
    let mut after = |token| parser.expect(token).and_then(|()| parse_integers(parser));
    Ok([after("=")?, after("x")?])
}

fn print_pair(printer: &mut Printer<'_>, [lhs, rhs]: &[Vec<i64>; 2]) {
    print_integers(print_integers(printer.text(" = "), lhs).text(" x "), rhs);
}

fn parse_precisions(parser: &mut Parser<'_>) -> Parsed<Attr> {
    let mark = parser.mark();
    let precisions = parser.collect("[", "]", |parser| mark.blame(parser.case::<Precision>()?.to_attr(parser)))?;
    mark.blame(parser.array_attr(&precisions))
}

fn print_precisions(printer: &mut Printer<'_>, precisions: AttrRef<'_>) {
    let names = precisions.as_array().into_iter().flatten().filter_map(Precision::of).flat_map(Precision::names);
    printer.text("[").separated(names, Printer::text).text("]");
}

/// `[DEFAULT, HIGH]`
pub(crate) mod precisions {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        parse_precisions(parser).map(|precisions| *targets.property(0) = Some(precisions))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        if let Some(precisions) = fields.property(0) {
            print_precisions(printer, precisions);
        }
    }
}

//! Named ops: `kind=#kind indexing_maps = [...] {attributes} ins(...) outs(...) -> T`, with no region in the text.

use mirlo_core::{Attr, AttrKind, Error, Ir, Location, OpRef};
use mirlo_define::Enumeration;
use mirlo_text::syntax::{OpState, Parser, Printer};
use smallvec::SmallVec;

use super::{parse_attributes, parse_operands, print_operands};
use crate::linalg::ElementwiseKind;
use crate::linalg::access::{Access, MEMOIZED_MAPS, Steps};
use crate::linalg::body::Plan;
use crate::linalg::structured::{Structured, shape_of};
use crate::linalg::table::{self, Body, Maps};
use crate::shared::Parsed;
use crate::shared::control::{parse_results, print_results};

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let name = op.name();
    let (maps, mut body) = table::find(parser.at(name)).expect("the table has each op with this syntax");
    if body == Body::ApplyKind {
        body = Body::Apply(parse_kind(parser, op)?);
    }
    let lists_maps = matches!(maps, Maps::Usual(..) | Maps::Identity) && parser.is_at("indexing_maps");
    if lists_maps || maps == Maps::Contracted {
        parse_maps(parser, op)?;
    }
    let start = parser.mark();
    parse_attributes(parser, op)?;
    let sizes = parse_operands(parser, op)?;
    op.set_operand_segments(parser, &sizes);
    parser.attr_dict(op)?;
    parse_results(parser, op)?;

    let ir: &Ir = parser;
    let operands = op.operands.iter().map(|&operand| ir.at(operand));
    let plan = Plan::new(ir, body, operands, sizes[1], |name| Some(ir.at(op.get(ir, name)?))).map_err(|error| {
        // mlir-opt reports a missing or an extra operand where the op ends.
        let mark = if body.input_count() == op.operands.len().checked_sub(1) { start } else { parser.mark() };
        mark.error(format_args!("'{}' op {error}", ir.at(name)))
    })?;
    let region = parser.create_region();
    op.regions.push(region);
    start.blame(plan.build(parser, region, Location::UNKNOWN))?;
    if lists_maps { Ok(()) } else { start.blame(add_implied_maps(parser, op, maps)) }
}

fn parse_kind(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<ElementwiseKind> {
    parser.expect("kind")?;
    parser.expect("=")?;
    let kind = parser.attr()?;
    op.set(parser, "kind", kind);
    ElementwiseKind::of(parser.at(kind)).ok_or_else(|| parser.mark().error("'kind' must be a #linalg.elementwise_kind"))
}

fn parse_maps(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    if !parser.eat("indexing_maps") {
        return Err(parser.mark().error("expected 'indexing_maps'"));
    }
    parser.expect("=")?;
    let is_map = |parser: &Parser<'_>, attr: Attr| parser.at(attr).as_affine_map().is_some();
    let refuse = |parser: &Parser<'_>| parser.mark().error("'indexing_maps' must be an array of affine maps");
    // For mlir-opt, only these two may have an alias for the whole array, and are refused at its end.
    let maps = if matches!(parser.at(op.name()).without_dialect(), b"matmul" | b"contract") {
        let maps = parser.attr()?;
        let fits = matches!(parser.at(maps).kind(), AttrKind::Array(all) if all.iter().all(|&map| is_map(parser, map)));
        fits.then_some(maps).ok_or_else(|| refuse(parser))?
    } else {
        let maps = parser.collect("[", "]", |parser| {
            let map = parser.attr()?;
            is_map(parser, map).then_some(map).ok_or_else(|| refuse(parser))
        })?;
        op.mark().blame(parser.array_attr(&maps))?
    };
    op.set(parser, "indexing_maps", maps);
    Ok(())
}

/// Stores the maps that the text leaves out, where MLIR does.
fn add_implied_maps(ir: &mut Ir, op: &mut OpState, kind: Maps) -> Result<(), Error> {
    let maps: SmallVec<[Attr; 5]> = match kind {
        Maps::Fixed(loops, words) | Maps::Usual(loops, words) => {
            let steps = Steps::new(|name| Some(ir.at(op.get(ir, name)?)));
            words.split(' ').map(|word| Access::of_word(loops, word, &steps).intern(ir)).collect::<Result<_, _>>()?
        }
        Maps::Identity => {
            let rank = op.operands.last().map_or(0, |&output| shape_of(ir.at(output).ty()).len());
            SmallVec::from_elem(ir.identity_map(rank as u32), op.operands.len())
        }
        _ => return Ok(()),
    };
    let maps = ir.array_attr(&maps)?;
    if !matches!(kind, Maps::Fixed(..)) {
        op.set(ir, "indexing_maps", maps);
        return Ok(());
    }
    // An array that is given stays, for the verifier to compare.
    match op.attributes.iter_mut().find(|entry| ir.at(entry.name) == MEMOIZED_MAPS) {
        Some(given) if ir.at(given.value).as_array().is_some() => {}
        Some(given) => given.value = maps,
        None => op.set(ir, MEMOIZED_MAPS, maps),
    }
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let Some(structured) = Structured::of(op) else { return };
    if let Some(kind) = op.property("kind") {
        printer.text(" kind=").attr(kind);
    }
    if let Some(maps) = structured.listed_maps().filter(|maps| !structured.implies(maps)) {
        printer.text(" indexing_maps = [").separated(maps, |printer, &map| printer.attr(map)).text("]");
    }
    let hidden: &[&str] = match structured.maps {
        Maps::Identity => &["operandSegmentSizes", "indexing_maps", "kind"],
        Maps::Contracted => &["operandSegmentSizes", "indexing_maps"],
        Maps::Usual(..) => &["operandSegmentSizes", "indexing_maps", MEMOIZED_MAPS],
        _ => &["operandSegmentSizes", MEMOIZED_MAPS],
    };
    print_operands(printer.attr_dict(op, hidden), structured);
    print_results(printer, op);
}

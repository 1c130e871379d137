//! `generic`: `{indexing_maps = [...], iterator_types = ["parallel"]} ins(...) outs(...) attrs = {...} { ... } -> T`.

use mirlo_core::{Attr, AttrKind, OpRef};
use mirlo_define::Enumeration;
use mirlo_text::syntax::{Mark, OpState, Parser, Printer, RegionStyle};
use smallvec::SmallVec;

use super::{parse_attributes, parse_operands, print_operands};
use crate::linalg::structured::elements;
use crate::linalg::{IteratorType, Structured};
use crate::shared::Parsed;
use crate::shared::control::{parse_results, print_results};

const PROPERTIES: [&str; 5] = ["doc", "indexing_maps", "iterator_types", "library_call", "operandSegmentSizes"];

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    parse_head(parser, op)?;
    let region = parser.region(&[])?;
    op.regions.push(region);
    parse_results(parser, op)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let (mark, traits) = (parser.mark(), parser.attr()?);
    let traits = parser.at(traits).as_dictionary().ok_or_else(|| mark.error("expected a dictionary"))?;
    op.attributes.extend(traits.entries());
    // Without maps there are no operands, so a brace that follows opens the region.
    let has_operands = traits.get("indexing_maps").is_none_or(|maps| !elements(Some(maps)).is_empty());
    let iterators = op.attributes.iter_mut().find(|entry| parser.at(entry.name) == "iterator_types");
    let iterators = iterators.filter(|entry| matches!(parser.at(entry.value).kind(), AttrKind::Array(_)));
    let iterators = iterators.ok_or_else(|| mark.error("expected an array 'iterator_types' in here"))?;
    iterators.value = from_strings(parser, iterators.value, mark)?;
    if has_operands {
        parse_attributes(parser, op)?;
    }
    let sizes = parse_operands(parser, op)?;
    op.set_operand_segments(parser, &sizes);
    if parser.eat("attrs") {
        parser.expect("=")?;
        parser.attr_dict(op)?;
    }
    Ok(())
}

/// The syntax has strings where the property has cases of an enum.
fn from_strings(parser: &mut Parser<'_>, strings: Attr, mark: Mark) -> Parsed<Attr> {
    let (mut kinds, mut previous) = (SmallVec::<[Attr; 8]>::from_slice(elements(Some(parser.at(strings)))), None);
    for kind in &mut kinds {
        let case = match previous {
            Some((string, case)) if string == *kind => case,
            _ => {
                let string = parser.at(*kind);
                let unknown = || parser.mark().error(format_args!("{string} is not \"parallel\" or \"reduction\""));
                let case = string.as_bytes().and_then(IteratorType::from_name).ok_or_else(unknown)?;
                mark.blame(case.to_attr(parser))?
            }
        };
        previous = Some((std::mem::replace(kind, case), case));
    }
    mark.blame(parser.array_attr(&kinds))
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    print_head(printer, op);
    printer.text(" ").region(op.region(0), RegionStyle::new());
    print_results(printer, op);
}

#[inline(never)]
fn print_head(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let Some(structured) = Structured::of(op) else { return };
    let traits = PROPERTIES[..4].iter().filter_map(|&name| Some((name, op.property(name)?)));
    printer.text(" {").separated(traits, |printer, (name, value)| match name {
        "iterator_types" => {
            printer.text("iterator_types = [").separated(structured.iterator_types(), |printer, kind| {
                printer.text(if kind == IteratorType::Parallel { "\"parallel\"" } else { "\"reduction\"" })
            });
            printer.text("]")
        }
        _ => printer.text(name).text(" = ").attr(value),
    });
    print_operands(printer.text("}"), structured);
    if !op.discardable_attributes().is_empty() {
        printer.text(" attrs = ").attr_dict(op, &PROPERTIES);
    }
}

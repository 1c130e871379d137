//! `transpose` and `broadcast`: `ins(...) outs(...) permutation = [1, 0]`.

use mirlo_core::{BlockPosition, OpRef, Position};
use mirlo_text::syntax::{OpState, Parser, Printer};

use super::{parse_without_results, print_without_results};
use crate::linalg::structured::{Structured, scalar_of};
use crate::shared::Parsed;

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    parse_without_results(parser, op)?;
    let (region, block, location) = (parser.create_region(), parser.create_block(), op.location(parser));
    parser.move_block(block, BlockPosition::End(region));
    op.regions.push(region);
    // Unlike in other named ops, each argument is located where its operand is.
    for &operand in &op.operands {
        let (ty, location) = (scalar_of(parser.at(operand).ty()).id(), parser.at(operand).location().id());
        parser.add_argument(block, ty, location);
    }
    let input = parser.at(block).arguments().next().map(Into::into);
    parser.builder(Position::End(block)).locate_at(location).op("linalg.yield").operands(input).build();
    Ok(())
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if let Some(op) = Structured::of(op) {
        print_without_results(printer, op);
    }
}

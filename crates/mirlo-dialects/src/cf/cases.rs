//! The cases of `cf.switch`: `default: ^a(%x : i32), 42: ^b`.

use mirlo_core::{AttrKind, BlockRef, Integer, ValueRef};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::SwitchRef;
use crate::shared::Parsed;

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let (mark, flag) = (parser.mark(), targets.types(0)[0]);
    let Some((width @ 1..=128, _)) = parser.at(flag).as_integer() else {
        return Err(mark.error("this syntax needs a flag that is an integer of up to 128 bits"));
    };
    parser.expect("default")?;
    edge(parser, targets, 1)?;
    let (mut data, mut sizes) = (Vec::new(), Vec::new());
    while parser.eat(",") {
        let (mark, value) = (parser.mark(), parser.integer::<i128>()?);
        if !Integer::from_words(&[value as u64, (value >> 64) as u64]).fits(width, mirlo_core::Signedness::Signless) {
            return Err(mark.error(format_args!("{value} is out of range for {}", parser.at(flag))));
        }
        data.extend(&(value as u128 & u128::MAX >> (128 - width)).to_le_bytes()[..width.div_ceil(8) as usize]);
        sizes.push(edge(parser, targets, 4)?);
    }
    if !sizes.is_empty() {
        let ty = mark.blame(parser.vector_type(&[sizes.len() as i64], flag))?;
        let values = match width {
            1 => parser.dense_attr(ty, &data.iter().map(|&bit| bit == 1).collect::<Vec<_>>()),
            _ => parser.intern_attr(AttrKind::Dense { ty, data: &data.into() }),
        };
        *targets.property(7) = Some(mark.blame(values)?);
    }
    *targets.property(8) = Some(parser.dense_array_attr(&sizes));
    Ok(())
}

/// Takes `: ^block(%values : types)` into the three arguments from `first` on, and gives the number of values.
fn edge(parser: &mut Parser<'_>, targets: &mut Targets<'_>, first: usize) -> Parsed<i32> {
    parser.expect(":")?;
    targets.successors(first).push(parser.successor()?);
    if !parser.eat("(") {
        return Ok(0);
    }
    let (mark, operands) = (parser.mark(), parser.operands()?);
    let types = parser.bracketed(":", ")", Parser::types)?;
    if operands.len() != types.len() {
        return Err(mark.error(format_args!("there are {} operands, but {} types", operands.len(), types.len())));
    }
    targets.operands(first + 1).extend(&operands);
    targets.types(first + 2).extend(types);
    Ok(operands.len() as i32)
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let Some(op) = SwitchRef::of(fields.op()) else { return };
    print_edge(printer.text("  default"), op.default_destination(), &fields.operands(2));
    let Some(values) = op.case_values().and_then(|values| values.as_dense()) else { return };
    for (index, (block, operands)) in op.cases().enumerate() {
        // Values show as unsigned, but for a wide negative one, which upstream cuts to 64 bits.
        let bytes = values.element_bytes(index as u64);
        let bits = bytes.iter().take(16).rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let spare = 128 - values.element_type().bit_width().unwrap_or(0).clamp(1, 128);
        let value = if bits >> 64 == 0 { bits as i128 } else { (bits << spare) as i128 >> spare };
        print_edge(printer.text(",").newline().text("  ").integer(value), block, &operands);
    }
    printer.newline();
}

fn print_edge(printer: &mut Printer<'_>, block: BlockRef<'_>, values: &[ValueRef<'_>]) {
    printer.text(": ").successor(block);
    if !values.is_empty() {
        printer
            .text("(")
            .values(values.iter().copied())
            .text(" : ")
            .types(values.iter().map(|value| value.ty()))
            .text(")");
    }
}

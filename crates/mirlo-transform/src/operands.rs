//! Which operands go to which block, and changing their number.

use std::ops::Range;

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, Error, Ir, Op, OpRef, Value};

/// The successors of a [branch](Trait::Branch), each with the positions of the operands that become its arguments.
pub(crate) fn edges(op: OpRef<'_>) -> Option<impl Iterator<Item = (BlockRef<'_>, Range<usize>)>> {
    let forwarded: usize = op.successors().map(|block| block.arguments().len()).sum();
    let first = op.operands().len().checked_sub(forwarded).filter(|_| op.has_trait(Trait::Branch))?;
    Some(op.successors().scan(first, |end, block| {
        let start = std::mem::replace(end, *end + block.arguments().len());
        Some((block, start..*end))
    }))
}

/// Gives `op` new operands, of which `counts[i]` stand for the old one at `i`.
pub(crate) fn resize_operands(ir: &mut Ir, op: Op, values: &[Value], counts: &[usize]) -> Result<(), Error> {
    ir.set_operands(op, values);
    resize_groups(ir, op, "operandSegmentSizes", counts)?;
    if ir.at(op).has_trait(Trait::Branch) { resize_groups(ir, op, "case_operand_segments", counts) } else { Ok(()) }
}

/// Updates the property, if `op` has it, that shares its last operands or results among groups.
pub(crate) fn resize_groups(ir: &mut Ir, op: Op, property: &str, counts: &[usize]) -> Result<(), Error> {
    let sizes = ir.at(op).property(property).and_then(|sizes| sizes.as_dense_array::<i32>());
    let Some(mut sizes) = sizes.filter(|_| counts.iter().any(|&count| count != 1)).map(Vec::from_iter) else {
        return Ok(());
    };
    let mut counts = counts.iter().rev();
    for size in sizes.iter_mut().rev() {
        *size = counts.by_ref().take(*size as usize).sum::<usize>() as i32;
    }
    let sizes = ir.dense_array_attr(&sizes);
    ir.set_property(op, property, sizes)
}

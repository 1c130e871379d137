//! A walk that tells where regions and blocks start and end.

use mirlo_core::{BlockRef, OpRef, RegionRef};

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Region(RegionRef<'a>),
    Block(BlockRef<'a>),
    Op(OpRef<'a>),
    /// Only for an op that [has blocks](has_blocks).
    OpEnd(OpRef<'a>),
    BlockEnd(BlockRef<'a>),
    RegionEnd,
}

/// All that is inside `function`, in the order of its text, without the regions that are empty.
pub(super) fn inside(function: OpRef<'_>) -> impl Iterator<Item = Step<'_>> {
    let mut pending = Vec::from_iter(regions(function).rev().map(Step::Region));
    std::iter::from_fn(move || {
        let step = pending.pop()?;
        match step {
            Step::Region(region) => {
                pending.extend([Step::RegionEnd].into_iter().chain(region.entry().map(Step::Block)))
            }
            Step::Block(block) => {
                pending.extend(block.next().map(Step::Block));
                pending.push(Step::BlockEnd(block));
                pending.extend(block.first_op().map(Step::Op));
            }
            Step::Op(op) => {
                pending.extend(op.next().map(Step::Op));
                pending.extend(has_blocks(op).then_some(Step::OpEnd(op)));
                pending.extend(regions(op).rev().map(Step::Region));
            }
            Step::OpEnd(_) | Step::BlockEnd(_) | Step::RegionEnd => {}
        }
        Some(step)
    })
}

/// Those that are not empty.
fn regions(op: OpRef<'_>) -> impl DoubleEndedIterator<Item = RegionRef<'_>> {
    op.regions().filter(|region| !region.is_empty())
}

pub(super) fn has_blocks(op: OpRef<'_>) -> bool {
    regions(op).next().is_some()
}

//! The ways out of a branch, as lists that can be edited.

use mirlo_core::{Block, BlockRef, Op, OpRef, Value, ValueKind, ValueRef};
use mirlo_define::internal::view;
use mirlo_transform::Rewriter;

use super::{CondBrRef, SwitchRef};
use crate::shared::patterns::{Rewritten, ids, is_bare, set_operand_groups};

/// A block that a branch may go to, and the values that it gives to that.
#[derive(Clone, PartialEq)]
pub(super) struct Edge {
    pub(super) block: Block,
    pub(super) values: Vec<Value>,
}

impl Edge {
    fn new<'a>(block: BlockRef<'_>, values: impl Iterator<Item = ValueRef<'a>>) -> Self {
        Self { block: block.id(), values: ids(values) }
    }

    /// The edge that leads on from this one's block, which is `relay` and nothing else.
    pub(super) fn through(&self, relay: OpRef<'_>) -> Self {
        let given = |value: ValueRef<'_>| match value.kind() {
            ValueKind::Argument { block, index } if block == self.block => self.values[index],
            _ => value.id(),
        };
        Self {
            block: relay.successors().next().map_or(self.block, BlockRef::id),
            values: relay.operands().map(given).collect(),
        }
    }
}

/// The `br` that is all that a block does, if that leads elsewhere and nothing else needs the block's arguments.
pub(super) fn relay(block: BlockRef<'_>) -> Option<OpRef<'_>> {
    let op = block.last_op().filter(|op| is_bare(block) && op.name() == "cf.br")?;
    let is_alone = block.arguments().flat_map(ValueRef::users).all(|user| user == op);
    (is_alone && op.successors().all(|next| next != block)).then_some(op)
}

/// The edges of a `br`, a `cond_br` or a `switch`, in the order of its successors.
pub(super) fn edges(op: OpRef<'_>) -> Vec<Edge> {
    match op.name().without_dialect() {
        b"cond_br" => {
            let op: CondBrRef<'_> = view(op);
            vec![
                Edge::new(op.true_dest(), op.true_dest_operands()),
                Edge::new(op.false_dest(), op.false_dest_operands()),
            ]
        }
        b"switch" => {
            let op: SwitchRef<'_> = view(op);
            let cases = op.cases().map(|(block, values)| Edge::new(block, values.into_iter()));
            [Edge::new(op.default_destination(), op.default_operands())].into_iter().chain(cases).collect()
        }
        _ => op.successors().map(|block| Edge::new(block, op.operands())).collect(),
    }
}

/// The reverse of [`edges`].
pub(super) fn set_edges(rw: &mut Rewriter<'_>, op: Op, edges: &[Edge]) -> Rewritten {
    rw.set_successors(op, &edges.iter().map(|edge| edge.block).collect::<Vec<_>>());
    if rw.at(op).name() == "cf.br" {
        return set_operand_groups(rw, op, &[&edges[0].values]);
    }
    let (first, others) = (&edges[0].values, edges[1..].iter().map(|edge| &edge.values));
    if rw.at(op).name() == "cf.switch" {
        let sizes = rw.dense_array_attr(&others.clone().map(|values| values.len() as i32).collect::<Vec<_>>());
        rw.set_property(op, "case_operand_segments", sizes)?;
    }
    let (selector, others) = (rw.at(op).operand(0).id(), others.flatten().copied().collect::<Vec<_>>());
    set_operand_groups(rw, op, &[&[selector], first, &others])
}

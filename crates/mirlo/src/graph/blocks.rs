//! The control flow. A block is cut after each op that has blocks inside it, and each piece is a node.

use std::io;

use mirlo_core::{BlockRef, OpRef};

use super::dot::{Cluster, Dot, Edge, Node, Shape};
use super::labels::{Labels, list};
use super::steps::{self, Step, has_blocks};

pub(super) fn draw(dot: &mut Dot<'_>, labels: &mut Labels<'_>, function: OpRef<'_>) -> io::Result<()> {
    for step in steps::inside(function) {
        match step {
            Step::Region(region) => dot.open(Cluster::Region(region.id()), &labels.region(region))?,
            Step::Block(block) => piece(dot, labels, Node::Block(block.id()), Some(block), block.first_op())?,
            Step::Op(_) => {}
            Step::OpEnd(op) => {
                piece(dot, labels, Node::After(op.id()), None, op.next())?;
                for (region, last) in op.regions().filter_map(|region| Some((region.id(), region.last_block()?))) {
                    dot.edge(last_piece(last), Node::After(op.id()), Edge::Leaves(Cluster::Region(region)), "")?;
                }
            }
            Step::BlockEnd(block) => branches(dot, labels, block)?,
            Step::RegionEnd => dot.close()?,
        }
    }
    Ok(())
}

/// Draws the ops from `first` to the next cut, under the label of the block if they are its first.
fn piece(
    dot: &mut Dot<'_>,
    labels: &Labels<'_>,
    own: Node,
    block: Option<BlockRef<'_>>,
    first: Option<OpRef<'_>>,
) -> io::Result<()> {
    /// How many ops are shown at each end of a long piece.
    const ENDS: usize = 12;
    let ops = Vec::from_iter(std::iter::successors(first, |&op| op.next().filter(|_| !has_blocks(op))));
    let lines = |ops: &[OpRef<'_>]| String::from_iter(ops.iter().map(|&op| format!("  {}\n", labels.line(op))));
    let mut text = block.map(|block| labels.block(block) + "\n").unwrap_or_default();
    text += &match ops.len().saturating_sub(2 * ENDS) {
        0 | 1 => lines(&ops),
        more => format!("{}  ... {more} more ops\n{}", lines(&ops[..ENDS]), lines(&ops[ENDS + more..])),
    };
    dot.node(own, if text.is_empty() { Shape::Point } else { Shape::Code }, &text)?;

    for region in ops.last().into_iter().flat_map(|op| op.regions()) {
        let Some(entry) = region.entry() else { continue };
        dot.edge(own, Node::Block(entry.id()), Edge::Enters(Cluster::Region(region.id())), "")?;
    }
    Ok(())
}

fn branches(dot: &mut Dot<'_>, labels: &mut Labels<'_>, block: BlockRef<'_>) -> io::Result<()> {
    let from = last_piece(block);
    block.successors().try_for_each(|target| {
        let types = list(target.arguments().map(|argument| labels.ty(argument)));
        dot.edge(from, Node::Block(target.id()), Edge::Branch(None), &types)
    })
}

fn last_piece(block: BlockRef<'_>) -> Node {
    let cut = std::iter::successors(block.last_op(), |op| op.previous()).find(|&op| has_blocks(op));
    cut.map_or(Node::Block(block.id()), |op| Node::After(op.id()))
}

//! The data flow: a node for each op and argument, and an edge for each use.

use std::io;

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, OpRef, RegionRef, ValueRef};
use rustc_hash::FxHashSet;

use super::dot::{Cluster, Dot, Edge, Node, Shape};
use super::labels::{Labels, list};
use super::steps::{self, Step, has_blocks};

pub(super) fn draw(dot: &mut Dot<'_>, labels: &mut Labels<'_>, function: OpRef<'_>) -> io::Result<()> {
    for step in steps::inside(function) {
        match step {
            Step::Region(region) => dot.open(Cluster::Region(region.id()), &labels.region(region))?,
            Step::Block(block) => start_block(dot, labels, block)?,
            Step::Op(op) => draw_op(dot, labels, op)?,
            Step::OpEnd(op) => around_regions(dot, labels, op)?,
            Step::BlockEnd(block) if cluster(block).is_none() => {}
            Step::BlockEnd(_) | Step::RegionEnd => dot.close()?,
        }
    }
    draw_captures(dot, labels, function)
}

fn start_block(dot: &mut Dot<'_>, labels: &mut Labels<'_>, block: BlockRef<'_>) -> io::Result<()> {
    if let Some(cluster) = cluster(block) {
        dot.open(cluster, &labels.block_name(block))?;
    }
    if first_node(block) == Node::Block(block.id()) {
        dot.node(Node::Block(block.id()), Shape::Point, "")?;
    }
    block.arguments().try_for_each(|argument| {
        let ty = if argument.is_used() { String::new() } else { format!(": {}", labels.ty(argument)) };
        dot.node(Node::Value(argument.id()), Shape::Value, &(labels.value(argument) + &ty))
    })
}

fn draw_op(dot: &mut Dot<'_>, labels: &mut Labels<'_>, op: OpRef<'_>) -> io::Result<()> {
    let own = Node::Op(op.id());
    dot.node(own, if op.has_trait(Trait::ConstantLike) { Shape::Constant } else { Shape::Code }, &labels.op(op))?;
    for operand in op.operands() {
        let has_siblings = operand.defining_op().is_some_and(|source| source.results().len() > 1);
        let name = if has_siblings { labels.value(operand) + ": " } else { String::new() };
        dot.edge(source(operand), own, Edge::Plain, &(name + &labels.ty(operand)))?;
    }
    op.successors().try_for_each(|target| {
        // An edge cannot end at the border of the cluster that it starts in.
        let border = cluster(target).filter(|_| op.block() != Some(target));
        dot.edge(own, first_node(target), Edge::Branch(border), "")
    })
}

/// The results get a node of their own, so that what uses them is drawn below the regions.
fn around_regions(dot: &mut Dot<'_>, labels: &Labels<'_>, op: OpRef<'_>) -> io::Result<()> {
    let (results, has_results) = (Node::After(op.id()), op.results().len() > 0);
    if has_results {
        dot.node(results, Shape::Value, &list(op.results().map(|result| labels.value(result))))?;
    }
    for region in op.regions() {
        let Some((first, last)) = region.entry().zip(region.last_block()) else { continue };
        let cluster = Cluster::Region(region.id());
        dot.edge(Node::Op(op.id()), first_node(first), Edge::Enters(cluster), "")?;
        if has_results {
            dot.edge(last.last_op().map_or_else(|| first_node(last), end_of), results, Edge::Leaves(cluster), "")?;
        }
    }
    Ok(())
}

/// The values from outside a function that is not isolated.
fn draw_captures(dot: &mut Dot<'_>, labels: &Labels<'_>, function: OpRef<'_>) -> io::Result<()> {
    let blocks =
        FxHashSet::from_iter(function.walk().flat_map(OpRef::regions).flat_map(RegionRef::blocks).map(BlockRef::id));
    let mut drawn = FxHashSet::default();
    for value in function.walk().skip(1).flat_map(OpRef::operands) {
        if !value.block().is_some_and(|block| blocks.contains(&block.id())) && drawn.insert(source(value)) {
            let all = value.defining_op().map(|op| list(op.results().map(|result| labels.value(result))));
            dot.node(source(value), Shape::Value, &all.unwrap_or_else(|| labels.value(value)))?;
        }
    }
    Ok(())
}

/// Only a block that has neighbours is a cluster of its own.
fn cluster(block: BlockRef<'_>) -> Option<Cluster> {
    block.region().is_some_and(|region| !region.has_one_block()).then_some(Cluster::Block(block.id()))
}

/// Where an edge to a block ends.
fn first_node(block: BlockRef<'_>) -> Node {
    let argument = block.arguments().next().map(|argument| Node::Value(argument.id()));
    argument.or_else(|| Some(Node::Op(block.first_op()?.id()))).unwrap_or(Node::Block(block.id()))
}

fn source(value: ValueRef<'_>) -> Node {
    value.defining_op().map_or(Node::Value(value.id()), end_of)
}

fn end_of(op: OpRef<'_>) -> Node {
    if op.results().len() > 0 && has_blocks(op) { Node::After(op.id()) } else { Node::Op(op.id()) }
}

//! The dominator tree of one region.

use std::iter::successors;

use mirlo_core::{Block, RegionRef};
use rustc_hash::FxHashMap;

use super::immediate::{Graph, immediate_dominators};

/// The blocks of a region that its entry reaches, each under the nearest one that all paths to it pass.
#[derive(Clone, Debug)]
pub struct DominatorTree {
    /// Each node is directly followed by all those that it dominates.
    nodes: Vec<Node>,
    positions: FxHashMap<Block, usize>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    block: Block,
    parent: usize,
    /// The position after the last node that this one dominates.
    end: usize,
}

impl DominatorTree {
    /// The tree of `region`, in O(*e* log *n*) time for *e* branches among *n* blocks, whatever their shape.
    ///
    /// The region need not be valid: a branch counts if it ends its block and stays in the region.
    pub fn new(region: RegionRef<'_>) -> Self {
        let (graph, blocks, mut positions) = search(region);
        let dominators = immediate_dominators(&graph);

        // The search met each block after its dominator, so sizes add up backwards, and room is dealt out forwards.
        let mut sizes = vec![1; blocks.len()];
        for number in (1..blocks.len()).rev() {
            sizes[dominators[number]] += sizes[number];
        }
        let mut nodes: Vec<Node> = blocks.iter().map(|&block| Node { block, parent: 0, end: blocks.len() }).collect();
        let (mut starts, mut free) = (vec![0; blocks.len()], vec![1; blocks.len()]);
        for (number, &dominator) in dominators.iter().enumerate().skip(1) {
            let (start, end) = (free[dominator], free[dominator] + sizes[number]);
            (starts[number], free[number], free[dominator]) = (start, start + 1, end);
            nodes[start] = Node { block: blocks[number], parent: starts[dominator], end };
        }
        positions.values_mut().for_each(|number| *number = starts[*number]);
        Self { nodes, positions }
    }

    /// Whether a path leads from the entry to `block`.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.positions.contains_key(&block)
    }

    /// Whether every path from the entry to `second` enters `first`, as it does if there is no such path.
    pub fn dominates(&self, first: Block, second: Block) -> bool {
        self.positions.get(&second).is_none_or(|second| {
            self.positions.get(&first).is_some_and(|&first| (first..self.nodes[first].end).contains(second))
        })
    }

    /// The nearest other block that dominates `block`. The entry and unreachable blocks have none.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        let position = self.positions.get(&block).filter(|&&position| position > 0)?;
        Some(self.nodes[self.nodes[*position].parent].block)
    }

    /// The blocks whose immediate dominator is `block`.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        let (first, end) = self.positions.get(&block).map_or((0, 0), |&own| (own + 1, self.nodes[own].end));
        let nodes = &self.nodes[..end];
        successors(nodes.get(first), move |child| nodes.get(child.end)).map(|child| child.block)
    }

    /// The reachable blocks, each directly followed by all those that it dominates.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Block> + DoubleEndedIterator + Clone {
        self.nodes.iter().map(|node| node.block)
    }
}

/// Numbers the reachable blocks as a depth-first search meets them.
fn search(region: RegionRef<'_>) -> (Graph, Vec<Block>, FxHashMap<Block, usize>) {
    let (mut graph, mut blocks, mut numbers) = (Graph::default(), Vec::new(), FxHashMap::default());
    let mut pending = Vec::from_iter(region.entry().map(|entry| (0, entry)));
    while let Some((from, block)) = pending.pop() {
        let number = *numbers.entry(block.id()).or_insert_with(|| {
            let number = graph.add_node(from);
            blocks.push(block.id());
            let targets = block.last_op().into_iter().flat_map(|branch| branch.successors().rev());
            pending.extend(targets.filter(|target| target.region() == Some(region)).map(|target| (number, target)));
            number
        });
        graph.add_edge(from, number);
    }
    (graph, blocks, numbers)
}

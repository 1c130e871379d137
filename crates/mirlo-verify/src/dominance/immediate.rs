//! Immediate dominators, by the simple variant of Lengauer and Tarjan's algorithm (1979).
//!
//! Semi-NCA is shorter and the iterative algorithm shorter still, but each has graphs that take it quadratic time.

use std::iter::successors;

/// A graph whose nodes are numbered as a depth-first search from node 0 met them.
#[derive(Default)]
pub(super) struct Graph {
    /// From where the search came to each node.
    parents: Vec<usize>,
    predecessors: Lists,
}

impl Graph {
    pub(super) fn add_node(&mut self, parent: usize) -> usize {
        self.parents.push(parent);
        self.predecessors.heads.push(None);
        self.parents.len() - 1
    }

    pub(super) fn add_edge(&mut self, from: usize, to: usize) {
        self.predecessors.push(to, from);
    }
}

/// The immediate dominator of each node. That of the root is the root.
pub(super) fn immediate_dominators(graph: &Graph) -> Vec<usize> {
    let count = graph.parents.len();
    // A node's semidominator is the earliest with a path to it on which all others come later than the node itself.
    let mut forest = Forest {
        semidominators: (0..count).collect(),
        ancestors: graph.parents.clone(),
        least: (0..count).collect(),
        path: Vec::new(),
    };
    let mut by_semidominator = Lists { heads: vec![None; count], cells: Vec::with_capacity(count) };
    let mut dominators = vec![0; count];

    for node in (0..count).rev() {
        // A node's dominator is its semidominator, unless one between the two has an earlier semidominator. Then both
        // have the same dominator, which is not known yet, so that other node is noted in its place.
        for below in by_semidominator.list(node) {
            let least = forest.least_on_path(below, node);
            dominators[below] = if forest.semidominators[least] < node { least } else { node };
        }
        for predecessor in graph.predecessors.list(node) {
            let least = forest.least_on_path(predecessor, node);
            forest.semidominators[node] = forest.semidominators[node].min(forest.semidominators[least]);
        }
        by_semidominator.push(forest.semidominators[node], node);
    }
    for node in 1..count {
        if dominators[node] != forest.semidominators[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

/// The search tree, with shortcuts over the nodes that are done.
struct Forest {
    semidominators: Vec<usize>,
    ancestors: Vec<usize>,
    /// The node with the earliest semidominator among those that each shortcut stands for.
    least: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// Of `node` and its ancestors that come later than `current`, the one with the earliest semidominator.
    fn least_on_path(&mut self, node: usize, current: usize) -> usize {
        let mut top = node;
        while self.ancestors[top] > current {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            if self.semidominators[self.least[top]] < self.semidominators[self.least[below]] {
                self.least[below] = self.least[top];
            }
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.least[node]
    }
}

/// A list of nodes for each node, linked through one vector.
#[derive(Default)]
struct Lists {
    heads: Vec<Option<usize>>,
    cells: Vec<(usize, Option<usize>)>,
}

impl Lists {
    fn push(&mut self, owner: usize, member: usize) {
        let next = self.heads[owner].replace(self.cells.len());
        self.cells.push((member, next));
    }

    fn list(&self, owner: usize) -> impl Iterator<Item = usize> {
        successors(self.heads[owner], |&cell| self.cells[cell].1).map(|cell| self.cells[cell].0)
    }
}

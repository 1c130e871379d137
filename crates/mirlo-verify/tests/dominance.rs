//! The dominance analysis, against its definition and on graphs that are slow for simpler algorithms.

use mirlo_core::{Block, Ir, Position, Region, Type};
use mirlo_verify::{Dominance, DominatorTree, is_graph, verify};

/// A region in which block `i` takes an argument and branches to `edges[i]`.
fn graph(edges: &[Vec<usize>]) -> (Ir, Region, Vec<Block>) {
    let mut ir = Ir::default();
    let (body, region) = (ir.root().body().unwrap().id(), ir.create_region());
    let mut builder = ir.builder(Position::End(body));
    builder.op("my.function").regions([region]).build();
    let blocks: Vec<_> = edges.iter().map(|_| builder.block(region, [Type::I1])).collect();
    for (&block, targets) in blocks.iter().zip(edges) {
        builder.move_to(Position::End(block)).op("my.branch").successors(targets.iter().map(|&to| blocks[to])).build();
    }
    (ir, region, blocks)
}

/// Which blocks the entry reaches without entering `avoided`.
fn reached(edges: &[Vec<usize>], avoided: Option<usize>) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut reached[block], true) {
            pending.extend(&edges[block]);
        }
    }
    reached
}

#[test]
fn random_graphs_agree_with_the_definition() {
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(1..20);
        let edges: Vec<Vec<_>> =
            (0..count).map(|_| (0..random.usize(0..4)).map(|_| random.usize(..count)).collect()).collect();
        let (ir, region, blocks) = graph(&edges);
        let (tree, reachable) = (DominatorTree::new(ir.at(region)), reached(&edges, None));
        assert_eq!(tree.blocks().len(), reachable.iter().filter(|&&is| is).count(), "seed {seed}");

        for (index, &block) in blocks.iter().enumerate() {
            assert_eq!(tree.is_reachable(block), reachable[index], "seed {seed}");
            for (&other, is_reached) in blocks.iter().zip(reached(&edges, Some(index))) {
                assert_eq!(tree.dominates(block, other), !is_reached, "seed {seed}");
            }
            // In the tree's order, the nearest dominator is the last.
            let nearest = tree.blocks().rfind(|&other| other != block && tree.dominates(other, block));
            assert_eq!(tree.immediate_dominator(block), nearest.filter(|_| reachable[index]), "seed {seed}");
            let children = tree.blocks().filter(|&other| tree.immediate_dominator(other) == Some(block));
            assert!(tree.children(block).eq(children), "seed {seed}");
        }
    }
}

#[test]
fn huge_graphs_need_neither_stack_nor_quadratic_time() {
    const HALF: usize = 100_000;
    // A chain that runs both ways and is entered at both ends, which is irreducible.
    let mut two_way: Vec<_> = (0..2 * HALF).map(|at| vec![(at + 1).min(2 * HALF - 1), at.max(2) - 1]).collect();
    two_way[0] = vec![1, 2 * HALF - 1];
    // Many blocks that both the entry and the end of a long chain branch to.
    let mut broom: Vec<_> = (1..=2 * HALF).map(|next| Vec::from_iter((next < HALF).then_some(next))).collect();
    [0, HALF - 1].into_iter().for_each(|from| broom[from].extend(HALF..2 * HALF));

    for edges in [two_way, broom] {
        let (ir, region, blocks) = graph(&edges);
        let tree = DominatorTree::new(ir.at(region));
        assert!(blocks[HALF..].iter().all(|&block| tree.immediate_dominator(block) == Some(blocks[0])));
        assert_eq!(verify(ir.root()), Ok(()));
    }
}

#[test]
fn an_empty_region_has_an_empty_tree() {
    let (ir, region, _) = graph(&[]);
    assert_eq!(DominatorTree::new(ir.at(region)).blocks().len(), 0);
}

#[test]
fn ops_and_values_dominate_what_follows_at_any_depth() {
    let (mut ir, region, blocks) = graph(&[vec![1], vec![], vec![]]);
    let nested = ir.create_region();
    let mut builder = ir.builder(Position::Start(blocks[1]));
    let first = builder.op("my.first").results([Type::I1]).build();
    let holder = builder.op("my.holder").results([Type::I1]).regions([nested]).build();
    let body = builder.block(nested, [Type::I1]);
    builder.move_to(Position::End(body));
    let [early, late] = ["my.early", "my.late"].map(|name| builder.op(name).build());
    let [first, holder, early, late] = [first, holder, early, late].map(|op| ir.at(op));

    let mut dominance = Dominance::default();
    assert!(dominance.op_dominates(first, holder) && dominance.op_dominates(first, late));
    assert!(!dominance.op_dominates(holder, first) && !dominance.op_dominates(first, first));
    assert!(!dominance.value_dominates(holder.result(0), early), "a result is not ready inside its op");
    assert!(dominance.value_dominates(ir.at(blocks[0]).argument(0), early));
    assert!(!dominance.value_dominates(ir.at(body).argument(0), holder));
    assert!(!dominance.value_dominates(ir.at(blocks[2]).argument(0), first));
    assert!(dominance.block_dominates(ir.at(blocks[1]), ir.at(body)));
    assert!(dominance.is_reachable(ir.at(blocks[1])) && !dominance.is_reachable(ir.at(blocks[2])));

    assert!(is_graph(ir.at(nested)) && !is_graph(ir.at(region)));
    assert!(dominance.op_dominates(late, early) && dominance.op_dominates(late, late));
}

#[test]
fn a_forgotten_region_is_analysed_again() {
    let (mut ir, region, blocks) = graph(&[vec![], vec![]]);
    let mut dominance = Dominance::default();
    assert!(!dominance.is_reachable(ir.at(blocks[1])));
    ir.set_successors(ir.at(blocks[0]).last_op().unwrap().id(), &[blocks[1]]);
    dominance.forget(region);
    assert!(dominance.is_reachable(ir.at(blocks[1])));
}

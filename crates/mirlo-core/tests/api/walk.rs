//! The two walkers.

use mirlo_core::{Flow, Ir, Locations, Mapping, Op, Order, Position};

use crate::{append, module, names, nest};

/// `a` holds `b` and `d` in blocks and regions with empty ones between them, `b` holds `c`, and `e` follows `a`.
fn tree() -> (Ir, [Op; 5]) {
    let (mut ir, body) = module();
    let (a, [_, first, _]) = nest(&mut ir, body, "a");
    let (b, [inner]) = nest(&mut ir, first, "b");
    let [_, region] = [(); 2].map(|()| ir.add_region(a));
    let last = ir.builder(Position::Detached).block(region, []);
    let [c, d, e] = [(inner, "c"), (last, "d"), (body, "e")].map(|(block, name)| append(&mut ir, block, name, &[]).0);
    (ir, [a, b, c, d, e])
}

/// The names that `walk_mut` visits under the root, and how it ends.
fn visits(ir: &mut Ir, order: Order, mut visit: impl FnMut(&mut Ir, Op) -> Flow) -> (String, Flow) {
    let (root, mut seen) = (ir.root().id(), String::new());
    let flow = ir.walk_mut(root, order, |ir, op| {
        seen.extend((op != root).then(|| ir.at(op).name().to_string()));
        visit(ir, op)
    });
    (seen, flow)
}

#[test]
fn a_walk_stays_under_its_root() {
    let (ir, [a, _, c, ..]) = tree();
    assert_eq!(names(ir.root().walk()), "builtin.module a b c d e");
    assert_eq!(names(ir.at(a).walk()), "a b c d");
    assert_eq!(names(ir.at(a).walk_in(Order::AfterChildren)), "c b d a");
    assert_eq!(names(ir.at(c).walk_in(Order::AfterChildren)), "c");
}

#[test]
fn a_walk_skips_children() {
    let (ir, [a, b, ..]) = tree();
    let mut walk = ir.at(a).walk();
    assert_eq!(walk.nth(1).unwrap(), b);
    walk.skip_children();
    assert_eq!(names(&mut walk), "d");
    assert_eq!(walk.next(), None);
}

#[test]
fn a_changing_walk_skips_and_stops() {
    let (mut ir, [_, b, ..]) = tree();
    for (order, at_b, seen) in [
        (Order::BeforeChildren, Flow::Continue, "abcde"),
        (Order::BeforeChildren, Flow::Skip, "abde"),
        (Order::BeforeChildren, Flow::Stop, "ab"),
        (Order::AfterChildren, Flow::Skip, "cbdae"),
        (Order::AfterChildren, Flow::Stop, "cb"),
    ] {
        let end = if at_b == Flow::Stop { Flow::Stop } else { Flow::Continue };
        assert_eq!(visits(&mut ir, order, |_, op| if op == b { at_b } else { Flow::Continue }), (seen.into(), end));
    }
}

#[test]
fn a_changing_walk_passes_over_what_is_erased_or_new() {
    for (order, seen) in [(Order::BeforeChildren, "abd"), (Order::AfterChildren, "cbda")] {
        let (mut ir, [_, b, .., e]) = tree();
        let visited = visits(&mut ir, order, |ir, op| {
            if op == b {
                ir.builder(Position::After(b)).op("new").build();
                [b, e].into_iter().for_each(|op| ir.erase_op(op).unwrap());
            }
            Flow::Continue
        });
        assert_eq!((&*visited.0, &*names(ir.root().walk())), (seen, "builtin.module a new d"));
    }
}

#[test]
fn nothing_recurses_over_regions() {
    const DEPTH: usize = 30_000;
    let mut ir = Ir::default();
    let mut op = ir.builder(Position::Detached).op("leaf").build();
    for _ in 1..DEPTH {
        let region = ir.create_region();
        let block = ir.builder(Position::Detached).block(region, []);
        ir.move_op(op, Position::End(block));
        op = ir.builder(Position::Detached).op("holder").regions([region]).build();
    }
    for order in [Order::BeforeChildren, Order::AfterChildren] {
        assert_eq!(ir.at(op).walk_in(order).count(), DEPTH);
        assert_eq!(ir.walk_mut(op, order, |_, _| Flow::Continue), Flow::Continue);
    }
    let copy = ir.clone_op(op, &mut Mapping::default());
    assert!(ir.at(op).is_equivalent(ir.at(copy), Locations::Compare));
    ir.erase_op(op).unwrap();
    assert_eq!(ir.op_count(), 1 + DEPTH);
}

//! Moving, splitting and merging, and the order of ops.

use mirlo_core::ErrorKind::{InUse, Invalid};
use mirlo_core::{BlockPosition, Ir, Op, Position};

use crate::{append, argument, branch, module, names, nest, panics, refuses};

#[test]
fn ops_move_to_every_position() {
    let (mut ir, body) = module();
    let [a, b, c] = ["a", "b", "c"].map(|name| append(&mut ir, body, name, &[]).0);
    for (op, position, expected) in [
        (c, Position::Start(body), "c a b"),
        (c, Position::After(a), "a c b"),
        (a, Position::End(body), "c b a"),
        (a, Position::Before(b), "c a b"),
        (a, Position::Before(a), "c a b"),
        (b, Position::End(body), "c a b"),
        (a, Position::Detached, "c b"),
    ] {
        ir.move_op(op, position);
        assert_eq!(names(ir.at(body).ops()), expected);
    }
    assert_eq!((ir.at(a).block(), ir.at(a).next(), ir.at(b).previous()), (None, None, Some(ir.at(c))));
    assert!(ir.at(c).is_before(b) && !ir.at(b).is_before(c) && !ir.at(b).is_before(b) && !ir.at(a).is_before(b));
}

#[test]
fn blocks_move_to_every_position() {
    let (mut ir, body) = module();
    let (op, [a, b, c]) = nest(&mut ir, body, "op");
    let region = ir.at(op).region(0).id();
    for (block, position, expected) in [
        (c, BlockPosition::Start(region), &[c, a, b][..]),
        (c, BlockPosition::After(a), &[a, c, b]),
        (a, BlockPosition::End(region), &[c, b, a]),
        (a, BlockPosition::Before(b), &[c, a, b]),
        (a, BlockPosition::After(a), &[c, a, b]),
        (a, BlockPosition::Detached, &[c, b]),
    ] {
        ir.move_block(block, position);
        assert!(ir.at(region).blocks().eq(expected.iter().copied()));
    }
    assert!(ir.at(c).is_entry() && !ir.at(b).is_entry() && !ir.at(a).is_entry() && !ir.at(region).has_one_block());
    assert_eq!((ir.at(region).last_block(), ir.at(b).previous()), (Some(ir.at(b)), Some(ir.at(c))));

    let (other, [d, e]) = nest(&mut ir, body, "other");
    ir.move_blocks(region, BlockPosition::Before(e));
    assert!(ir.at(region).is_empty() && ir.at(other).region(0).blocks().eq([d, c, b, e]));
    assert_eq!(ir.at(c).parent().unwrap(), other);
}

#[test]
fn nothing_moves_into_itself() {
    let (mut ir, body) = module();
    let (outer, [middle]) = nest(&mut ir, body, "outer");
    let (_, [inner]) = nest(&mut ir, middle, "inner");
    let (root, region) = (ir.root().id(), ir.at(outer).region(0).id());
    let (loose_op, loose_block) = (ir.builder(Position::Detached).op("loose").build(), ir.create_block());
    panics(&mut ir, "cannot move 'outer' into itself", |ir| ir.move_op(outer, Position::End(inner)));
    panics(&mut ir, "the root cannot be put in a block", |ir| ir.move_op(root, Position::End(loose_block)));
    panics(&mut ir, "beside one that is in no block", |ir| ir.move_op(outer, Position::After(loose_op)));
    panics(&mut ir, "a block into itself", |ir| ir.move_block(middle, BlockPosition::After(inner)));
    panics(&mut ir, "beside one that is in no region", |ir| ir.move_block(inner, BlockPosition::After(loose_block)));
    panics(&mut ir, "into that region", |ir| ir.move_blocks(region, BlockPosition::After(inner)));
    panics(&mut ir, "cannot split", |ir| ir.split_block(loose_op));
}

#[test]
fn any_op_can_become_the_root() {
    let (mut ir, body) = module();
    let (outer, [block]) = nest(&mut ir, body, "outer");
    let (inner, _) = append(&mut ir, block, "inner", &[]);
    assert_eq!(names(ir.at(inner).ancestors()), "outer builtin.module");
    assert!(ir.root().contains(inner) && ir.at(inner).contains(inner) && !ir.at(inner).contains(outer));

    let former = ir.set_root(outer);
    ir.erase_op(former).unwrap();
    assert_eq!((names(ir.root().walk()).as_str(), ir.op_count()), ("outer inner", 2));
}

#[test]
fn merging_undoes_splitting() {
    let (mut ir, body) = module();
    let (owner, [entry, exit]) = nest(&mut ir, body, "owner");
    let [a, b, _] = ["a", "b", "c"].map(|name| append(&mut ir, entry, name, &[]).0);
    for (at, left, right) in [(b, "a", "b c"), (a, "", "a b c")] {
        let new = ir.split_block(at);
        assert_eq!([entry, new].map(|block| names(ir.at(block).ops())), [left, right]);
        assert!(ir.at(owner).region(0).blocks().eq([entry, new, exit]));
        ir.merge_block(new, Position::End(entry), &[]).unwrap();
        assert_eq!(names(ir.at(entry).ops()), "a b c");
    }
}

#[test]
fn merging_replaces_arguments_or_refuses() {
    let (mut ir, body) = module();
    let (_, [entry, source]) = nest(&mut ir, body, "owner");
    let (outside, own) = (argument(&ir, entry), argument(&ir, source));
    let (user, _) = append(&mut ir, source, "user", &[own]);
    let (_, [inside]) = nest(&mut ir, source, "holder");
    let jump = branch(&mut ir, entry, &[source]);
    let end = Position::End(entry);

    refuses(&mut ir, InUse, "'br' still branches", |ir| ir.merge_block(source, end, &[outside]));
    ir.set_successors(jump, &[]);
    refuses(&mut ir, Invalid, "has 1 arguments, not 0", |ir| ir.merge_block(source, end, &[]));
    refuses(&mut ir, Invalid, "by each other", |ir| ir.merge_block(source, end, &[own]));
    for position in [Position::After(user), Position::End(inside), Position::Detached] {
        refuses(&mut ir, Invalid, "lies outside it", |ir| ir.merge_block(source, position, &[outside]));
    }
    ir.merge_block(source, Position::Before(jump), &[outside]).unwrap();
    assert_eq!((names(ir.at(entry).ops()).as_str(), ir.at(user).operand(0).id()), ("user holder br", outside));
}

#[test]
fn order_survives_insertions_that_use_up_every_gap() {
    type Strategy = fn(&[Op]) -> Position;
    let strategies: [Strategy; 5] = [
        |ops| Position::After(ops[0]),
        |ops| Position::Before(ops[0]),
        |ops| Position::Before(ops[ops.len() - 1]),
        |ops| Position::After(ops[ops.len() / 2]),
        |ops| [Position::Before, Position::After][ops.len() % 2](ops[ops.len() - 1]),
    ];
    let is_ordered = |ir: &Ir, op: Op| {
        let op = ir.at(op);
        op.next().is_none_or(|next| op.is_before(next.id())) && op.previous().is_none_or(|it| it.is_before(op.id()))
    };
    for strategy in strategies {
        let (mut ir, body) = module();
        let mut ops = vec![append(&mut ir, body, "first", &[]).0, append(&mut ir, body, "last", &[]).0];
        while ops.len() < 20_000 {
            let op = ir.builder(strategy(&ops)).op("new").build();
            assert!(is_ordered(&ir, op));
            ops.push(op);
        }
        assert!(ops.iter().all(|&op| is_ordered(&ir, op)));
    }
}

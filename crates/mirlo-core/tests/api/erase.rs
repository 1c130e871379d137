//! Erasing, and what happens to handles afterwards.

use mirlo_core::ErrorKind::{InUse, Invalid};
use mirlo_core::{Location, Position, Type, ValueKind};

use crate::{append, argument, branch, module, names, nest, panics, refuses};

#[test]
fn what_is_used_from_outside_stays() {
    let (mut ir, body) = module();
    let (owner, [block]) = nest(&mut ir, body, "owner");
    let ((inner, result), argument) = (append(&mut ir, block, "inner", &[]), argument(&ir, block));
    let (user, _) = append(&mut ir, body, "user", &[result]);
    let (root, region) = (ir.root().id(), ir.at(owner).region(0).id());

    refuses(&mut ir, Invalid, "the root cannot be erased", |ir| ir.erase_op(root));
    refuses(&mut ir, InUse, "a result of 'inner': 'user' at an unknown location uses it", |ir| ir.erase_op(inner));
    refuses(&mut ir, InUse, "a result of 'inner'", |ir| ir.erase_op(owner));
    refuses(&mut ir, InUse, "a result of 'inner'", |ir| ir.replace_op(owner, &[]));
    refuses(&mut ir, InUse, "a value", |ir| ir.erase_value(result));
    ir.set_operand(user, 0, argument);
    refuses(&mut ir, InUse, "a block argument", |ir| ir.erase_block(block));
    ir.set_operands(user, &[]);
    ir.set_successors(user, &[block]);
    refuses(&mut ir, InUse, "cannot erase a block: 'user'", |ir| ir.clear_region(region));
}

#[test]
fn what_only_uses_itself_goes() {
    let (mut ir, body) = module();
    let (_, outside) = append(&mut ir, body, "outside", &[]);
    let (owner, [entry, a, b]) = nest(&mut ir, body, "owner");
    let (cycle, result) = append(&mut ir, entry, "cycle", &[]);
    ir.set_operands(cycle, &[result, outside]);
    ir.erase_op(cycle).unwrap();

    let (_, [nested]) = nest(&mut ir, a, "holder");
    let used = [argument(&ir, b), outside];
    append(&mut ir, nested, "user", &used);
    branch(&mut ir, a, &[b]);
    branch(&mut ir, b, &[a, entry]);
    refuses(&mut ir, InUse, "a block", |ir| ir.erase_block(a));
    ir.erase_blocks(&[a, b, nested, a]).unwrap();
    assert!(ir.at(owner).region(0).has_one_block() && ir.at(entry).users().next().is_none());
    assert_eq!((ir.at(outside).is_used(), ir.op_count()), (false, 3));
}

#[test]
fn replacing_an_op_needs_as_many_values_from_outside_it() {
    let (mut ir, body) = module();
    let (_, new) = append(&mut ir, body, "new", &[]);
    let (old, [block]) = nest(&mut ir, body, "old");
    let (result, root) = (ir.add_result(old, Type::I32), ir.root().id());
    let (user, _) = append(&mut ir, body, "user", &[result]);

    refuses(&mut ir, Invalid, "the root cannot be replaced", |ir| ir.replace_op(root, &[]));
    refuses(&mut ir, Invalid, "'old' has 1 results, not 2", |ir| ir.replace_op(old, &[new, new]));
    for own in [result, argument(&ir, block), append(&mut ir, block, "inner", &[]).1] {
        refuses(&mut ir, Invalid, "a value of its own", |ir| ir.replace_op(old, &[own]));
    }
    ir.replace_op(old, &[new]).unwrap();
    assert_eq!((names(ir.at(body).ops()).as_str(), ir.at(user).operand(0).id()), ("new user", new));
}

#[test]
fn later_values_move_up() {
    let (mut ir, body) = module();
    let (op, [block]) = nest(&mut ir, body, "op");
    let results = [(); 2].map(|()| ir.add_result(op, Type::I1));
    let arguments = [argument(&ir, block), ir.add_argument(block, Type::I1, Location::UNKNOWN)];
    let placeholder = ir.create_placeholder(Type::I1);
    [results[0], arguments[0], placeholder].into_iter().for_each(|value| ir.erase_value(value).unwrap());
    assert_eq!(ir.at(results[1]).kind(), ValueKind::Result { op, index: 0 });
    assert_eq!(ir.at(arguments[1]).kind(), ValueKind::Argument { block, index: 0 });
}

#[test]
fn a_cleared_region_stays_only_if_an_op_holds_it() {
    let (mut ir, body) = module();
    let (op, [_, _]) = nest(&mut ir, body, "op");
    let (held, free) = (ir.at(op).region(0).id(), ir.create_region());
    [held, free].into_iter().for_each(|region| ir.clear_region(region).unwrap());
    assert!(ir.at(held).is_empty());
    panics(&mut ir, "this region was erased", |ir| ir.at(free).is_empty());
}

#[test]
fn a_stale_handle_is_caught_even_when_its_room_is_used_again() {
    let (mut ir, body) = module();
    let (op, [block]) = nest(&mut ir, body, "old");
    let (region, value) = (ir.at(op).region(0).id(), argument(&ir, block));
    ir.erase_op(op).unwrap();
    let (live, [live_block]) = nest(&mut ir, body, "new");
    let live_value = argument(&ir, live_block);
    let (user, _) = append(&mut ir, live_block, "user", &[live_value]);

    assert!(!ir.is_live(op));
    panics(&mut ir, "this op was erased", |ir| ir.at(op).id());
    panics(&mut ir, "this op was erased", |ir| ir.erase_op(op));
    panics(&mut ir, "this op was erased", |ir| ir.set_root(op));
    panics(&mut ir, "this op was erased", |ir| ir.move_op(live, Position::After(op)));
    panics(&mut ir, "this block was erased", |ir| ir.move_op(live, Position::End(block)));
    panics(&mut ir, "this block was erased", |ir| {
        ir.builder(Position::End(block)).op("a").operands([live_value]).build()
    });
    panics(&mut ir, "this block was erased", |ir| ir.set_successors(user, &[live_block, block]));
    panics(&mut ir, "this block was erased", |ir| ir.replace_block_uses(block, live_block));
    panics(&mut ir, "this region was erased", |ir| ir.builder(Position::Detached).block(region, []));
    panics(&mut ir, "this value was erased", |ir| ir.at(value).ty().id());
    panics(&mut ir, "this value was erased", |ir| ir.set_operand(user, 0, value));
    panics(&mut ir, "this value was erased", |ir| ir.set_operands(user, &[live_value, value]));
    panics(&mut ir, "this value was erased", |ir| ir.replace_uses(live_value, value));
    panics(&mut ir, "this value was erased", |ir| append(ir, body, "a", &[live_value, value]));
    assert_eq!(ir.at(live_value).uses().count(), 1);
}

#[test]
fn many_values_go_at_once_or_not_at_all() {
    let (mut ir, body) = module();
    let (op, first) = append(&mut ir, body, "op", &[]);
    let results = [first, ir.add_result(op, Type::I8), ir.add_result(op, Type::I16)];
    let block = ir.create_block();
    let arguments = [(); 3].map(|()| ir.add_argument(block, Type::I1, Location::UNKNOWN));
    append(&mut ir, body, "user", &[results[1]]);

    assert!(ir.erase_values(&results).is_err() && results.iter().all(|&result| ir.is_live(result)));
    ir.erase_values(&[results[2], arguments[0], results[0], arguments[1], arguments[0]]).unwrap();
    assert!(ir.at(op).results().eq([results[1]]) && ir.at(block).arguments().eq([arguments[2]]));
    assert_eq!(ir.at(results[1]).kind(), ValueKind::Result { op, index: 0 });
    assert_eq!(ir.at(arguments[2]).kind(), ValueKind::Argument { block, index: 0 });
}

//! Operands, successors and their use lists.

use mirlo_core::{Location, Type, Use};

use crate::{append, argument, branch, module, names, nest, panics};

#[test]
fn uses_run_from_the_newest_unless_reordered() {
    let (mut ir, body) = module();
    let (definition, value) = append(&mut ir, body, "value", &[]);
    assert!(!ir.at(value).is_used());
    let ((a, other), (b, _)) = (append(&mut ir, body, "a", &[value, value]), append(&mut ir, body, "b", &[value]));
    let [a0, a1, b0] = [(a, 0), (a, 1), (b, 0)].map(|(op, index)| Use { op, index });
    assert!(ir.at(value).uses().eq([b0, a1, a0]));
    assert_eq!(names(ir.at(definition).users()), "b a a");

    ir.reorder_uses(value, &[a0, a1]);
    assert!(ir.at(value).uses().eq([a0, a1, b0]));
    panics(&mut ir, "a use of another value", |ir| ir.reorder_uses(other, &[a0]));
}

#[test]
fn operands_are_set_one_by_one_or_all_at_once() {
    let (mut ir, body) = module();
    let [x, y] = ["x", "y"].map(|name| append(&mut ir, body, name, &[]).1);
    let (op, _) = append(&mut ir, body, "op", &[x, x]);
    ir.set_operand(op, 1, y);
    assert!(ir.at(op).operands().eq([x, y]) && ir.at(y).uses().eq([Use { op, index: 1 }]));
    panics(&mut ir, "no operand #2", |ir| ir.set_operand(op, 2, y));
    ir.set_operands(op, &[y; 20]);
    assert_eq!([x, y].map(|value| ir.at(value).uses().count()), [0, 20]);
}

#[test]
fn uses_are_replaced_all_or_by_a_filter() {
    let (mut ir, body) = module();
    let [x, y] = ["x", "y"].map(|name| append(&mut ir, body, name, &[]).1);
    let (op, _) = append(&mut ir, body, "op", &[x, x, x]);
    ir.replace_uses(x, x);
    ir.replace_uses_if(x, y, |_, at| at.index == 1);
    assert!(ir.at(op).operands().eq([x, y, x]));
    ir.replace_uses(x, y);
    assert!(ir.at(op).operands().eq([y; 3]) && !ir.at(x).is_used());
}

#[test]
fn predecessors_follow_successors() {
    let (mut ir, body) = module();
    let (_, [a, b, c]) = nest(&mut ir, body, "owner");
    let (first, second) = (branch(&mut ir, a, &[b, c, c]), branch(&mut ir, b, &[]));
    ir.set_successors(second, &[c]);
    assert!(ir.at(a).successors().eq([b, c, c]) && ir.at(c).predecessors().eq([b, a, a]));
    ir.replace_block_uses(c, b);
    assert!(ir.at(first).successors().eq([b; 3]) && ir.at(c).users().next().is_none());
}

#[test]
fn types_and_locations_can_change() {
    let (mut ir, body) = module();
    let (_, [block]) = nest(&mut ir, body, "owner");
    let ((op, result), argument, file) = (append(&mut ir, block, "op", &[]), argument(&ir, block), ir.name("a.py"));
    let [here, there] = [1, 2].map(|line| ir.file_location(file, line, 1));
    ir.set_type(result, Type::F16);
    ir.set_location(op, here);
    ir.set_argument_location(argument, there);
    assert!(ir.at(result).ty() == Type::F16 && ir.at(result).location() == here && ir.at(argument).location() == there);
    panics(&mut ir, "only a block argument", |ir| ir.set_argument_location(result, Location::UNKNOWN));
}

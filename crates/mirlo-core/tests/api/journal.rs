//! Noticing changes.

use mirlo_core::{Attr, BlockPosition, Change, Ir, Location, Position, Type};

use crate::{append, argument, branch, module, nest};

#[test]
fn every_edit_is_recorded_and_raises_the_revision() {
    let (mut ir, body) = module();
    let ((first, a), (_, b)) = (append(&mut ir, body, "a", &[]), append(&mut ir, body, "b", &[]));
    let (user, result) = append(&mut ir, body, "user", &[a]);
    let (owner, [entry, exit, spare]) = nest(&mut ir, body, "owner");
    let (jump, input, name) = (branch(&mut ir, entry, &[exit]), argument(&ir, exit), ir.op_name("other"));

    let check = |expected: Change, edit: &dyn Fn(&mut Ir)| {
        let (mut edited, mut changes) = (ir.clone(), Vec::new());
        edited.record(&mut changes, edit);
        assert!(changes.contains(&expected) && edited.revision() > ir.revision(), "{expected:?} in {changes:?}");
    };
    for expected in [Change::ChangedOp(user), Change::LostUse(a)] {
        check(expected, &|ir| ir.set_operand(user, 0, b));
        check(expected, &|ir| ir.set_operands(user, &[]));
        check(expected, &|ir| ir.replace_uses(a, b));
        check(expected, &|ir| ir.replace_op(first, &[b]).unwrap());
    }
    for expected in [Change::ErasedOp(user), Change::LostUse(a), Change::LostOp(body)] {
        check(expected, &|ir| ir.erase_op(user).unwrap());
    }
    let changed = Change::ChangedOp(user);
    check(changed, &|ir| ir.rename_op(user, name));
    check(changed, &|ir| ir.set_attribute(user, "a", Attr::UNIT).unwrap());
    check(changed, &|ir| ir.set_property(user, "a", Attr::UNIT).unwrap());
    check(changed, &|ir| ir.set_location(user, Location::UNKNOWN));
    check(changed, &|ir| ir.set_type(result, Type::I1));
    check(changed, &|ir| ir.erase_value(result).unwrap());
    check(changed, &|ir| _ = ir.add_result(user, Type::I1));
    check(changed, &|ir| _ = ir.add_region(user));
    check(changed, &|ir| ir.move_op(user, Position::End(exit)));
    check(changed, &|ir| _ = ir.set_root(user));
    check(changed, &|ir| _ = ir.split_block(first));
    check(Change::ChangedOp(jump), &|ir| ir.set_successors(jump, &[spare]));
    check(Change::ChangedOp(jump), &|ir| ir.replace_block_uses(exit, spare));
    let changed = Change::ChangedBlock(exit);
    check(changed, &|ir| ir.set_type(input, Type::I1));
    check(changed, &|ir| ir.set_argument_location(input, Location::UNKNOWN));
    check(changed, &|ir| ir.erase_value(input).unwrap());
    check(changed, &|ir| _ = ir.add_argument(exit, Type::I1, Location::UNKNOWN));
    check(changed, &|ir| ir.move_block(exit, BlockPosition::After(spare)));
    check(Change::ErasedBlock(spare), &|ir| ir.erase_block(spare).unwrap());
    check(Change::ErasedOp(jump), &|ir| ir.erase_op(owner).unwrap());
}

#[test]
fn an_outer_recording_has_what_an_inner_one_has() {
    let (mut ir, mut outer, mut inner) = (Ir::default(), Vec::new(), Vec::new());
    let (region, block) = ir.record(&mut outer, |ir| (ir.create_region(), ir.record(&mut inner, Ir::create_block)));
    assert_eq!(outer, [Change::CreatedRegion(region), Change::CreatedBlock(block)]);
    assert_eq!(inner, [Change::CreatedBlock(block)]);

    let before = ir.revision();
    ir.record(&mut outer, |ir| ir.name("interned"));
    assert!(outer.is_empty() && ir.revision() == before);
    ir.erase_block(block).unwrap();
    assert!(!ir.is_live(block) && ir.is_live(region));
}

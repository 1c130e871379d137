//! Making ops, blocks and values, and reading them back.

use mirlo_core::{Attr, ErrorKind, Handle, Location, NewOp, Op, Position, SideTable, Type, ValueKind, limits};

use crate::{append, argument, module, names, nest, panics};

#[test]
fn there_is_room_up_to_the_limit() {
    // A module has a region and a block.
    let (ir, left) = (module().0, limits::ENTITIES - 3);
    assert!(ir.require_room(left).is_ok());
    assert_eq!(ir.require_room(left + 1).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_op_has_the_parts_that_it_was_given() {
    let (mut ir, body) = module();
    let (_, input) = append(&mut ir, body, "input", &[]);
    let (name, file) = (ir.op_name("toy.loop.for"), ir.name("a.py"));
    let (place, regions) = (ir.file_location(file, 1, 2), [ir.create_region(), ir.create_region()]);
    let (operands, successors) = ([input, input], [body]);
    let new = NewOp::new(name, place).operands(&operands).results(&[Type::I1, Type::F32]).successors(&successors);
    let op = ir.create_op(new.regions(&regions).properties(Some(Attr::UNIT)));

    let op = ir.at(op);
    assert!(op.name() == "toy.loop.for" && op.dialect() == "toy" && op.name().without_dialect() == b"loop.for");
    assert!(op.operands().eq(operands) && op.operand_types().eq([Type::I32; 2]));
    assert!(op.result_types().eq([Type::I1, Type::F32]) && op.successors().eq(successors) && op.regions().eq(regions));
    assert_eq!(op.result(1).kind(), ValueKind::Result { op: op.id(), index: 1 });
    assert_eq!((op.result(1).location().id(), op.result(1).defining_op()), (place, Some(op)));
    assert_eq!((op.region(1).number(), op.region(1).parent(), op.region(1).is_empty()), (1, Some(op), true));
    assert_eq!(op.properties().unwrap(), Attr::UNIT);
    assert_eq!((op.block(), op.parent(), op.body(), op.result(0).block()), (None, None, None, None));
    assert_eq!((ir.find_op_name("toy.loop.for"), ir.find_op_name("toy.loop")), (Some(name), None));
    assert_eq!(format!("{ir:?}"), "Ir(3 ops, root 'builtin.module')");
}

#[test]
fn an_index_out_of_range_panics() {
    let (mut ir, body) = module();
    let (op, _) = append(&mut ir, body, "a", &[]);
    panics(&mut ir, "'a' has no operand #0: it has 0", |ir| ir.at(op).operand(0).id());
    panics(&mut ir, "'a' has no result #1: it has 1", |ir| ir.at(op).result(1).id());
    panics(&mut ir, "'a' has no region #0", |ir| ir.at(op).region(0).id());
    panics(&mut ir, "no argument #0", |ir| ir.at(body).argument(0).id());
    panics(&mut ir, "cannot insert argument #1", |ir| ir.insert_argument(body, 1, Type::I1, Location::UNKNOWN));
}

#[test]
fn a_region_has_one_owner() {
    let (mut ir, _) = module();
    let (new, taken) = (NewOp::new(ir.op_name("a"), Location::UNKNOWN), ir.root().region(0).id());
    let free = ir.create_region();
    panics(&mut ir, "already belongs to an op", |ir| ir.create_op(new.regions(&[free, taken])));
    panics(&mut ir, "the same region twice", |ir| ir.create_op(new.regions(&[free, free])));
    assert_eq!(ir.at(free).parent(), None);
}

#[test]
fn arguments_results_and_regions_can_be_added() {
    let (mut ir, body) = module();
    let (op, [block]) = nest(&mut ir, body, "a");
    let old = argument(&ir, block);
    let first = ir.insert_argument(block, 0, Type::I1, Location::UNKNOWN);
    let last = ir.add_argument(block, Type::I8, Location::UNKNOWN);
    assert!(ir.at(block).arguments().eq([first, old, last]));
    assert_eq!(ir.at(old).kind(), ValueKind::Argument { block, index: 1 });
    assert_eq!((ir.at(old).defining_op(), ir.at(old).block()), (None, Some(ir.at(block))));

    // Past eight, lists move between sizes of the pool in another way.
    for index in 0..40 {
        let (result, region) = (ir.add_result(op, Type::F32), ir.add_region(op));
        assert_eq!(ir.at(result).kind(), ValueKind::Result { op, index });
        assert_eq!((ir.at(region).number(), ir.at(op).region(index + 1).id()), (index + 1, region));
    }
    assert_eq!((ir.at(op).results().len(), ir.at(op).body()), (40, Some(ir.at(block))));
}

#[test]
fn a_placeholder_hands_its_uses_on() {
    let (mut ir, body) = module();
    let (_, value) = append(&mut ir, body, "definition", &[]);
    let placeholder = ir.create_placeholder(Type::I32);
    assert_eq!((ir.at(placeholder).kind(), ir.at(placeholder).block()), (ValueKind::Placeholder, None));
    panics(&mut ir, "not a placeholder", |ir| ir.resolve_placeholder(value, placeholder));
    panics(&mut ir, "to itself", |ir| ir.resolve_placeholder(placeholder, placeholder));

    let (user, _) = append(&mut ir, body, "user", &[placeholder]);
    ir.resolve_placeholder(placeholder, value);
    assert_eq!(ir.at(user).operand(0), value);
    panics(&mut ir, "value was erased", |ir| ir.at(placeholder).ty().id());
}

#[test]
fn a_builder_keeps_its_ops_in_order_at_every_position() {
    let (mut ir, body) = module();
    let (middle, _) = append(&mut ir, body, "m", &[]);
    let positions = [Position::Start(body), Position::Before(middle), Position::After(middle), Position::End(body)];
    let mut builder = ir.builder(Position::Detached);
    for (position, pair) in positions.into_iter().zip(["ab", "cd", "ef", "gh"]) {
        assert_eq!(builder.move_to(position).position(), position);
        pair.bytes().for_each(|name| _ = builder.op([name]).build());
    }
    assert_eq!(names(ir.at(body).ops()), "a b c d m e f g h");
}

#[test]
fn a_builder_takes_the_location_of_its_neighbour() {
    let (mut ir, body) = module();
    let (file, region) = (ir.name("a.py"), ir.create_region());
    let place = ir.file_location(file, 1, 2);
    let first = ir.builder(Position::End(body)).locate_at(place).op("a").build();
    assert_eq!(ir.builder(Position::End(body)).location(), Location::UNKNOWN);
    let mut builder = ir.builder(Position::Before(first));
    let (second, block) = (builder.op("b").build(), builder.block(region, [Type::I1]));
    assert!(ir.at(second).location() == place && ir.at(block).argument(0).location() == place);
}

#[test]
fn a_builder_panics_before_it_builds() {
    let (mut ir, body) = module();
    panics(&mut ir, "needs one result, not 0", |ir| ir.builder(Position::End(body)).op("a").value());
    panics(&mut ir, "cannot build 'a': the name 'x' is given twice", |ir| {
        ir.builder(Position::End(body)).op("a").attribute("x", true).attribute("x", false).build()
    });
}

#[test]
fn a_clone_is_independent_and_takes_the_same_handles() {
    let (mut ir, body) = module();
    let (op, _) = append(&mut ir, body, "a", &[]);
    let mut clone = ir.clone();
    clone.erase_op(op).unwrap();
    clone.name("only in the clone");
    assert!(ir.is_live(op) && !clone.is_live(op) && ir.find_name("only in the clone").is_none());
}

#[test]
fn a_scratch_ir_knows_the_types_but_not_the_ops() {
    let (mut ir, body) = module();
    append(&mut ir, body, "a", &[]);
    let ty = ir.tensor_type(&[2], Type::F32).unwrap();
    let mut scratch = ir.scratch();
    assert_eq!((scratch.op_count(), scratch.tensor_type(&[2], Type::F32)), (1, Ok(ty)));
    let new = scratch.tensor_type(&[3], Type::F32).unwrap();
    assert_eq!(ir.find_type(scratch.at(new).kind()), None);
}

#[test]
fn a_side_table_has_defaults_and_grows() {
    let (mut ir, body) = module();
    let ops: Vec<_> = (0..200).map(|_| append(&mut ir, body, "a", &[]).0).collect();
    let mut table = SideTable::<Op, usize>::default();
    ops.iter().step_by(2).for_each(|&op| table[op] = op.index());
    assert!(ops.chunks(2).all(|pair| table[pair[0]] == pair[0].index() && table[pair[1]] == 0));
}

#[test]
fn a_mapping_to_something_erased_panics_before_anything_is_copied() {
    let (mut ir, body) = module();
    let [(_, used), (gone, erased)] = ["a", "b"].map(|name| append(&mut ir, body, name, &[]));
    let (outer, [inner]) = nest(&mut ir, body, "outer");
    let own = argument(&ir, inner);
    append(&mut ir, inner, "user", &[used, own]);
    ir.erase_op(gone).unwrap();

    let (mut mapping, region) = (mirlo_core::Mapping::default(), ir.at(outer).region(0).id());
    mapping.map_value(used, erased);
    panics(&mut ir, "leads to a value that was erased", |ir| ir.clone_op(outer, &mut mapping));
    panics(&mut ir, "leads to a value that was erased", |ir| ir.clone_region(region, &mut mapping));

    // What an earlier copy left in the mapping is replaced, so it may be gone.
    mapping.map_value(used, used);
    let first = ir.clone_op(outer, &mut mapping);
    ir.erase_op(first).unwrap();
    let second = ir.clone_op(outer, &mut mapping);
    assert_eq!(ir.at(second).walk().count(), 2);
}

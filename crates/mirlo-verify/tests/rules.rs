//! The rules that text cannot break, the hooks, and the order of the checks. The other rules have file tests.

use std::sync::{Arc, Mutex};

use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property, Registry, Trait};
use mirlo_core::{Attr, Block, Ir, Location, Op, OpRef, Position, Type};
use mirlo_verify::{Context, Error, OpVerifier, VerifierHook, VerifyOptions, verify, verify_with};

fn body(ir: &Ir) -> Block {
    ir.root().body().unwrap().id()
}

/// Appends an op with one region of `N` blocks to `block`.
fn nest<const N: usize>(ir: &mut Ir, block: Block, name: &str) -> (Op, [Block; N]) {
    let region = ir.create_region();
    let mut builder = ir.builder(Position::End(block));
    (builder.op(name).regions([region]).build(), [(); N].map(|()| builder.block(region, [])))
}

fn with_dialect(knowledge: Knowledge, ops: impl IntoIterator<Item = (&'static str, OpDefinition)>) -> (Ir, Block) {
    let (mut registry, mut toy) = (Registry::new(), Dialect::new("toy", knowledge));
    ops.into_iter().for_each(|(name, definition)| toy.add_op(name, definition));
    registry.add(toy);
    let ir = Ir::new(registry.into());
    let body = body(&ir);
    (ir, body)
}

fn hooked(rules: impl OpVerifier + 'static) -> OpDefinition {
    let mut definition = OpDefinition::new([], [Trait::NoTerminator]);
    definition.extensions_mut().insert(VerifierHook::new(rules));
    definition
}

#[track_caller]
fn check(ir: &Ir, op: Op, message: &str) {
    let error = verify(ir.root()).unwrap_err();
    assert_eq!((error.op(), error.message()), (op, message));
}

#[test]
fn an_operand_must_be_defined_in_the_tree() {
    let (mut ir, body) = with_dialect(Knowledge::Outlined, []);
    let placeholder = ir.create_placeholder(Type::I1);
    let user = ir.builder(Position::End(body)).op("my.use").operands([placeholder]).build();
    check(&ir, user, "'my.use' op uses a placeholder as operand #0");

    let (result, block) = (ir.builder(Position::Detached).op("my.lost").results([Type::I1]).value(), ir.create_block());
    for value in [result, ir.add_argument(block, Type::I1, Location::UNKNOWN)] {
        ir.set_operand(user, 0, value);
        check(&ir, user, "'my.use' op uses operand #0, which is defined in no region around it");
    }
}

#[test]
fn a_successor_must_be_in_the_region() {
    let (mut ir, body) = with_dialect(Knowledge::Outlined, []);
    let ((_, [other]), (_, [block])) = (nest(&mut ir, body, "my.other"), nest(&mut ir, body, "my.function"));
    let branch = ir.builder(Position::End(block)).op("my.branch").build();
    for successor in [other, ir.create_block()] {
        ir.set_successors(branch, &[successor]);
        check(&ir, branch, "'my.branch' op has successor #0 outside its region");
    }
}

#[test]
fn what_a_name_may_be_depends_on_its_dialect() {
    let name_verdict = |knowledge, name: &str| {
        let (mut ir, body) = with_dialect(knowledge, ["add", "constant"].map(|name| (name, OpDefinition::default())));
        ir.builder(Position::End(body)).op(name).build();
        verify(ir.root()).map_or_else(|error| error.message().to_owned(), |()| "valid".to_owned())
    };
    assert_eq!(name_verdict(Knowledge::Defined, "toy.add"), "valid");
    assert_eq!(name_verdict(Knowledge::Outlined, "toy.mul"), "valid");
    assert_eq!(name_verdict(Knowledge::Defined, "toy.mul"), "'toy.mul' op does not exist in the dialect 'toy'");
    assert_eq!(
        name_verdict(Knowledge::Defined, "toy.cosntant"),
        "'toy.cosntant' op does not exist in the dialect 'toy'; did you mean 'toy.constant'?"
    );
    assert_eq!(name_verdict(Knowledge::Defined, ""), "'' op needs a name that is not empty");
}

#[test]
fn a_registry_can_forbid_unknown_dialects() {
    let mut registry = Registry::new();
    registry.forbid_unknown_dialects();
    let mut ir = Ir::new(registry.into());
    let body = body(&ir);
    let op = ir.builder(Position::End(body)).op("my.op").build();
    check(&ir, op, "'my.op' op is of no known dialect, and the registry forbids unknown dialects");
}

#[test]
fn only_a_defined_op_has_its_properties_checked() {
    let symbol = || [("symbol", OpDefinition::new([Property::new("sym_name")], [Trait::Symbol]))];
    for knowledge in [Knowledge::Outlined, Knowledge::Defined] {
        let (mut ir, body) = with_dialect(knowledge, symbol());
        let op = ir.builder(Position::End(body)).op("toy.symbol").build();
        let expected =
            (knowledge == Knowledge::Defined).then_some("'toy.symbol' op is a symbol, so it needs a 'sym_name'");
        assert_eq!(verify(ir.root()).err().as_ref().map(Error::message), expected);
        ir.set_properties(op, Some(Attr::UNIT));
        assert_eq!(verify(ir.root()).is_ok(), knowledge == Knowledge::Outlined);
    }
}

#[test]
fn hooks_run_before_and_after_the_regions() {
    struct Log(Arc<Mutex<Vec<(&'static str, Op)>>>);
    impl OpVerifier for Log {
        fn verify(&self, op: OpRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
            self.0.lock().unwrap().push(("op", op.id()));
            Ok(())
        }
        fn verify_regions(&self, op: OpRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
            self.0.lock().unwrap().push(("regions", op.id()));
            Ok(())
        }
    }
    let log = Arc::new(Mutex::default());
    let (mut ir, body) = with_dialect(Knowledge::Defined, [("op", hooked(Log(log.clone())))]);
    let (outer, [block]) = nest(&mut ir, body, "toy.op");
    let (inner, []) = nest(&mut ir, block, "toy.op");
    assert_eq!(verify(ir.root()), Ok(()));
    let taken = || std::mem::take(&mut *log.lock().unwrap());
    assert_eq!(taken(), [("op", outer), ("op", inner), ("regions", inner), ("regions", outer)]);

    // A second block makes the first need a terminator, which no hook after that may find missing.
    let region = ir.at(outer).region(0).id();
    ir.builder(Position::Detached).block(region, []);
    check(&ir, inner, "'toy.op' op ends a block of 'toy.op', but is not a terminator");
    assert_eq!(taken(), [("op", outer), ("op", inner), ("regions", inner)]);
}

#[test]
fn a_context_builds_types_and_keeps_a_cache_for_each_type() {
    let mut ir = Ir::default();
    let known = ir.tensor_type(&[2], Type::F32).unwrap();
    let mut context = Context::new(&ir);
    assert_eq!(context.scratch().tensor_type(&[2], Type::F32), Ok(known));
    assert_ne!(context.scratch().tensor_type(&[3], Type::F32), Ok(known));
    *context.cache::<u32>() += 1;
    *context.cache::<u64>() += 2;
    assert_eq!((*context.cache::<u32>(), *context.cache::<u64>()), (1, 2));
}

#[test]
fn a_nested_op_is_verified_where_it_stands() {
    let (mut ir, body) = with_dialect(Knowledge::Outlined, []);
    let value = ir.builder(Position::End(body)).op("my.value").results([Type::I1]).value();
    let (holder, [block]) = nest(&mut ir, body, "my.holder");
    let user = ir.builder(Position::End(block)).op("my.use").operands([value]).build();
    ir.builder(Position::End(body)).op("builtin.invalid").build();
    assert_eq!(verify(ir.at(holder)), Ok(()));
    ir.rename_op(holder, ir.root().name().id());
    assert_eq!(verify(ir.at(user)).unwrap_err().op(), user);
}

#[test]
fn an_error_outlives_its_ir() {
    let (mut ir, body) = with_dialect(Knowledge::Outlined, []);
    let (file, name) = (ir.name("a.py"), ir.string_attr("twice"));
    let places = [3, 7].map(|line| ir.file_location(file, line, 1));
    for place in places {
        ir.builder(Position::End(body)).locate_at(place).op("my.op").attribute("sym_name", name).build();
    }
    let error = verify(ir.root()).unwrap_err();
    drop(ir);
    assert_eq!((error.place().location(), error.place().line_and_column()), (places[1], Some((7, 1))));
    assert_eq!(
        error.to_string(),
        "a.py:7:1: error: 'my.op' op redefines the symbol 'twice'\na.py:3:1: note: the first definition is here"
    );
}

#[test]
fn deep_nesting_needs_neither_stack_nor_quadratic_time() {
    let mut ir = Ir::default();
    let value = ir.builder(Position::End(body(&ir))).op("my.value").results([Type::I1]).value();
    let mut op = ir.builder(Position::Detached).op("my.leaf").build();
    for _ in 0..100_000 {
        let region = ir.create_region();
        let mut builder = ir.builder(Position::Detached);
        let block = builder.block(region, []);
        builder.move_op(op, Position::End(block));
        op = builder.op("my.holder").operands([value]).regions([region]).build();
    }
    ir.move_op(op, Position::End(body(&ir)));
    assert_eq!(verify(ir.root()), Ok(()));
}

#[test]
fn the_first_error_wins_and_dominance_comes_last_whatever_the_threads() {
    let (mut ir, body) = with_dialect(Knowledge::Outlined, [("function", OpDefinition::default())]);
    let mut functions = Vec::new();
    for _ in 0..600 {
        let (_, [block]) = nest(&mut ir, body, "toy.function");
        let mut builder = ir.builder(Position::End(block));
        functions.push([(); 100].map(|()| builder.op("my.op").results([Type::I1]).build()));
    }
    let blamed = |ir: &Ir| {
        let [alone, shared] = [false, true].map(|is| verify_with(ir.root(), &VerifyOptions::new().parallel(is)));
        assert_eq!(alone, shared);
        alone.err().map(|error| error.op())
    };
    assert_eq!(blamed(&ir), None);
    for ops in [functions[400], functions[200], functions[199]] {
        ir.set_operands(ops[5], &[ir.at(ops[6]).result(0).id()]);
        assert_eq!(blamed(&ir), Some(ops[5]));
    }
    let invalid = ir.op_name("builtin.invalid");
    for ops in [functions[599], functions[300], functions[299]] {
        ir.rename_op(ops[50], invalid);
        assert_eq!(blamed(&ir), Some(ops[50]));
    }
}

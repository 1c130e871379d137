//! Tests of the public API: one module for each subject, and here what they share.

mod affine;
mod attrs;
mod copy;
mod create;
mod dense;
mod erase;
mod floats;
mod integers;
mod journal;
mod layout;
mod locations;
mod model;
mod operands;
mod properties;
mod registry;
mod resources;
mod symbols;
mod types;
mod walk;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mirlo_core::{Block, Error, ErrorKind, Ir, Locations, Op, OpRef, Position, Type, Value};

/// An empty module, and its body.
fn module() -> (Ir, Block) {
    let ir = Ir::default();
    let body = ir.root().body().unwrap().id();
    (ir, body)
}

/// Appends an op with one result.
fn append(ir: &mut Ir, block: Block, name: &str, operands: &[Value]) -> (Op, Value) {
    let op = ir.builder(Position::End(block)).op(name).operands(operands.to_vec()).results([Type::I32]).build();
    (op, ir.at(op).result(0).id())
}

/// Appends an op with one region of `N` blocks, each of which takes one argument.
fn nest<const N: usize>(ir: &mut Ir, block: Block, name: &str) -> (Op, [Block; N]) {
    let region = ir.create_region();
    let mut builder = ir.builder(Position::End(block));
    (builder.op(name).regions([region]).build(), [(); N].map(|()| builder.block(region, [Type::I32])))
}

fn branch(ir: &mut Ir, from: Block, to: &[Block]) -> Op {
    ir.builder(Position::End(from)).op("br").successors(to.to_vec()).build()
}

fn argument(ir: &Ir, block: Block) -> Value {
    ir.at(block).argument(0).id()
}

fn names<'a>(ops: impl Iterator<Item = OpRef<'a>>) -> String {
    ops.map(|op| op.name().to_string()).collect::<Vec<_>>().join(" ")
}

/// Checks that a request is invalid, and that the message contains `words`.
#[track_caller]
fn invalid<T: Debug>(result: Result<T, Error>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(words), "{error:?}");
}

/// Checks that an edit is an error whose message contains `words`, and that it changes nothing.
#[track_caller]
fn refuses(ir: &mut Ir, kind: ErrorKind, words: &str, edit: impl FnOnce(&mut Ir) -> Result<(), Error>) {
    let before = ir.clone();
    let error = edit(ir).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    assert_unchanged(&before, ir);
}

/// Checks that a call panics with a message that contains `words`, and that it changes nothing.
#[track_caller]
fn panics<T>(ir: &mut Ir, words: &str, call: impl FnOnce(&mut Ir) -> T) {
    let before = ir.clone();
    let Err(payload) = catch_unwind(AssertUnwindSafe(|| call(ir))) else { panic!("it did not panic") };
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied()).unwrap();
    assert!(message.contains(words), "{message}");
    assert_unchanged(&before, ir);
}

#[track_caller]
fn assert_unchanged(before: &Ir, after: &Ir) {
    assert_eq!(before.op_count(), after.op_count());
    assert!(before.root().is_equivalent(after.root(), Locations::Compare));
}

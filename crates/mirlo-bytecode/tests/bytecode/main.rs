//! Tests of the public API. The files that mlir-opt wrote are in `tests/bytecode` at the root of the workspace.

mod bad_input;
mod codec;
mod file;
mod handmade;
mod lazy;
mod properties;
mod reading;
mod resources;
mod threads;
mod undecoded;
mod upstream;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mirlo_bytecode::{ReadError, ReadOptions, WriteOptions, to_bytes};
use mirlo_core::{Ir, Locations, OpRef, Registry};
use mirlo_text::{ParseOptions, PrintOptions};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/bytecode")
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(fixtures().join(name)).unwrap()
}

fn registry() -> Arc<Registry> {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_text::register(&mut registry);
    Arc::new(registry)
}

fn parse(source: &str) -> Ir {
    mirlo_text::parse(registry(), source, &ParseOptions::new()).unwrap()
}

fn text(op: OpRef<'_>) -> String {
    String::from_utf8(mirlo_text::to_text(op, &PrintOptions::new().generic(true).debug_info(true)).unwrap()).unwrap()
}

fn read(bytes: Vec<u8>) -> Result<Ir, ReadError> {
    mirlo_bytecode::read(registry(), bytes, &ReadOptions::new()).map(|(ir, _)| ir)
}

fn strictly() -> ReadOptions {
    ReadOptions::new().keep_undecoded(false)
}

fn write(ir: &Ir) -> Vec<u8> {
    to_bytes(ir.root(), &WriteOptions::new()).unwrap()
}

#[track_caller]
fn assert_same(found: &Ir, expected: &Ir) {
    let is_same = found.root().is_equivalent(expected.root(), Locations::Compare);
    assert!(is_same, "found\n{}\nexpected\n{}", text(found.root()), text(expected.root()));
}

/// Writes `ir`, checks that it reads back the same, and gives what was read.
#[track_caller]
fn round_trip(ir: &Ir, options: &WriteOptions) -> Ir {
    let bytes = to_bytes(ir.root(), options).unwrap();
    let (copy, _) = mirlo_bytecode::read(ir.registry().clone(), bytes, &ReadOptions::new().verify(false)).unwrap();
    assert_same(&copy, ir);
    copy
}

/// Checks that `op` is refused with a message that has `expected` in it, and that nothing is written.
#[track_caller]
fn assert_unwritable(op: OpRef<'_>, options: &WriteOptions, expected: &str) {
    let mut out = Vec::new();
    let message = mirlo_bytecode::write(op, options, &mut out).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
    assert_eq!(out, []);
}

/// For each value, its uses in their order: the position of the user in a walk, and of the operand.
fn use_orders(root: OpRef<'_>) -> Vec<Vec<(usize, usize)>> {
    let arguments = root.walk().flat_map(OpRef::regions).flat_map(|region| region.blocks());
    let values = root.walk().flat_map(OpRef::results).chain(arguments.flat_map(|block| block.arguments()));
    let position = |user| root.walk().position(|op| op.id() == user).unwrap();
    values.map(|value| value.uses().map(|at| (position(at.op), at.index)).collect()).collect()
}

/// Runs `test` on the stack that Rust gives a thread by default.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

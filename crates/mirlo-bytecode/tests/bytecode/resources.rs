//! Resources, and that weights are never copied.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mirlo_bytecode::{File, ReadOptions, WriteOptions};
use mirlo_core::{Attr, Blob, Buffer, Ir, ResourceOwner, ResourceValue, Type};

use crate::{assert_unwritable, parse, registry, round_trip, text, write};

const USER: &str = r#""t.a"() {r = dense_resource<w> : tensor<100000xi8>} : () -> ()"#;

fn set(ir: &mut Ir, owner: ResourceOwner, key: &str, value: ResourceValue) {
    let key = ir.name(key);
    let resource = ir.resource(owner, key);
    ir.set_resource(resource, value).unwrap();
}

fn blob(len: usize, alignment: u32) -> ResourceValue {
    ResourceValue::Blob { data: Vec::from_iter((0..len).map(|index| index as u8)).into(), alignment }
}

fn keys(ir: &Ir) -> Vec<String> {
    ir.resources().map(|resource| resource.key().to_string()).collect()
}

#[test]
fn blobs_lie_at_any_alignment() {
    for alignment in (0..=20).map(|bit| 1 << bit) {
        let mut ir = parse(USER);
        let tool = ResourceOwner::External(ir.name("tool"));
        set(&mut ir, tool, "empty", blob(0, 4));
        set(&mut ir, tool, "odd", blob(3, 1));
        set(&mut ir, ResourceOwner::BUILTIN, "w", blob(1000, alignment));
        assert_eq!(text(round_trip(&ir, &WriteOptions::new()).root()), text(ir.root()));

        let bytes = Blob::from(write(&ir));
        let file = File::new(bytes.clone()).unwrap();
        let ResourceValue::Blob { data, .. } = file.resources().last().unwrap().value else { panic!() };
        assert_eq!((data.as_ptr().addr() - bytes.as_ptr().addr()) % alignment as usize, 0);
    }
}

#[test]
fn padding_has_a_limit() {
    let mut ir = parse(USER);
    set(&mut ir, ResourceOwner::BUILTIN, "w", blob(1, 1 << 31));
    assert_unwritable(ir.root(), &WriteOptions::new(), "limit");
}

#[test]
fn only_builtin_resources_are_dropped_when_unused() {
    let mut ir = parse(r#""t.a"() {v = !t.holds<dense_resource<in_text> : tensor<1xi8>>} : () -> ()"#);
    let (other, tool) = (ResourceOwner::Dialect(ir.name("other")), ResourceOwner::External(ir.name("tool")));
    set(&mut ir, ResourceOwner::BUILTIN, "in_text", blob(1, 1));
    set(&mut ir, ResourceOwner::BUILTIN, "unused", blob(1, 1));
    set(&mut ir, other, "flag", ResourceValue::Bool(false));
    set(&mut ir, tool, "note", ResourceValue::String(b"\0\xFF".to_vec()));
    set(&mut ir, other, "declared", ResourceValue::Declared);
    let copy = round_trip(&ir, &WriteOptions::new());
    assert_eq!(keys(&copy), ["note", "flag", "declared", "in_text"]);
    let value_in = |ir: &Ir, key: &[u8]| ir.resources().find(|found| *found.key() == *key).unwrap().value().clone();
    assert!(copy.resources().all(|resource| *resource.value() == value_in(&ir, &resource.key())));

    set(&mut ir, tool, "nothing", ResourceValue::Declared);
    assert_unwritable(ir.root(), &WriteOptions::new(), "cannot write the resource 'nothing'");
}

/// Counts the bytes that come straight from a range of memory.
struct Spy(Range<*const u8>, usize);

impl Write for Spy {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1 += if self.0.contains(&bytes.as_ptr()) { bytes.len() } else { 0 };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn weights_go_from_the_input_to_the_output_uncopied() {
    let mut ir = parse(USER);
    set(&mut ir, ResourceOwner::BUILTIN, "w", blob(100_000, 64));
    let ty = ir.tensor_type(&[50_000], Type::I32).unwrap();
    let dense: Attr = ir.dense_attr(ty, &Vec::from_iter(0..50_000)).unwrap();
    ir.set_attribute(ir.root().id(), "t.dense", dense).unwrap();

    let input = Blob::from(write(&ir));
    let (ir, _) = mirlo_bytecode::read(registry(), input.clone(), &ReadOptions::new()).unwrap();
    let mut spy = Spy(input.as_ptr_range(), 0);
    mirlo_bytecode::write(ir.root(), &WriteOptions::new(), &mut spy).unwrap();
    assert_eq!(spy.1, 300_000);
}

/// Counts the bytes that it is told to release.
struct Mapped(Vec<u8>, Arc<AtomicUsize>);

impl Buffer for Mapped {
    fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn release(&self, range: Range<usize>) {
        self.1.fetch_add(range.len(), Ordering::Relaxed);
    }
}

#[test]
fn a_mapped_file_is_released_as_its_weights_are_passed() {
    const SIZE: usize = 20 << 20;
    let (mut ir, released) = (parse(USER), Arc::new(AtomicUsize::new(0)));
    set(&mut ir, ResourceOwner::BUILTIN, "w", ResourceValue::Blob { data: vec![0; SIZE].into(), alignment: 8 });
    let input = Blob::new(Mapped(write(&ir), released.clone()));

    let (ir, _) = mirlo_bytecode::read(registry(), input, &ReadOptions::new()).unwrap();
    assert!(released.swap(0, Ordering::Relaxed) > SIZE);
    mirlo_bytecode::write(ir.root(), &WriteOptions::new(), io::sink()).unwrap();
    assert_eq!(released.load(Ordering::Relaxed), SIZE);
}

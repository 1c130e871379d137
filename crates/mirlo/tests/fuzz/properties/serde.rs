//! A module goes to a wire form and back.

use mirlo::bytecode::{self, WriteOptions};
use mirlo::serde::Scheme;
use mirlo::serde::mosaic::{GPU, TPU};
use mirlo::{Attr, Locations, Module, Op};

use super::assert_equivalent;

/// Ops that Mosaic has rules for.
const VERSIONED: [&str; 10] = [
    "tpu.enqueue_dma",
    "tpu.sem_signal",
    "tpu.wait_dma",
    "tpu.wait_dma2",
    "tpu.iota",
    "tpu.dynamic_gather",
    "tpu.store",
    "tpu.matmul",
    "tpu.reinterpret_cast",
    "nvvm.cp.async.bulk.tensor.global.shared.cta",
];

pub(super) fn there_and_back(module: &Module, dice: usize) {
    let scheme = [&TPU, &GPU][dice % 2];
    let module = &without_ambiguous_properties(module);
    let newest = sent(scheme, module, scheme.highest()).expect("the newest version needs no rule");
    assert_equivalent(module, &received(scheme, &newest).expect("nor does it back"), Locations::Compare, "a wire form");

    // An older version may lack something, but it is lost the first time.
    let version = 1 + dice as u32 / 2 % scheme.highest();
    let Some(once) = sent(scheme, &with_versioned_op(module, dice), version) else { return };
    if let Some(twice) = received(scheme, &once).and_then(|back| sent(scheme, &back, version)) {
        assert_equivalent(&once, &twice, Locations::Compare, &format!("version {version} of a wire form"));
    }
}

/// Some come back as attributes, since nothing tells that they were properties.
fn without_ambiguous_properties(module: &Module) -> Module {
    let mut plain = module.clone();
    unknown_ops(module).into_iter().for_each(|op| plain.set_properties(op, None));
    for op in module.walk() {
        let declared = op.definition().map_or(&[][..], |definition| definition.properties());
        for property in declared.iter().filter(|property| property.is_apart_from_attributes()) {
            plain.remove_attribute(op.id(), property.name());
        }
    }
    plain
}

/// The wire form, as the other side reads it.
fn sent(scheme: &Scheme<'_>, module: &Module, version: u32) -> Option<Module> {
    let mut wire = module.clone();
    scheme.serialize(&mut wire, version).ok()?;
    let bytes = bytecode::to_bytes(wire.root(), &WriteOptions::new().version(0)).expect("it has no properties");
    Some(Module::read(bytes).expect("a wire form opens"))
}

fn received(scheme: &Scheme<'_>, wire: &Module) -> Option<Module> {
    let mut module = wire.clone();
    scheme.deserialize(&mut module).ok().map(|_| module)
}

/// Turns an unknown op into one that has rules, with attributes that those may or may not accept.
fn with_versioned_op(module: &Module, dice: usize) -> Module {
    let mut edited = module.clone();
    let unknown = unknown_ops(module);
    let Some(&op) = unknown.get(dice % unknown.len().max(1)) else { return edited };
    let (name, operands) = (edited.op_name(VERSIONED[dice % VERSIONED.len()]), module.at(op).operands().len());
    let sizes = Vec::from_iter((0..3 + dice % 5).map(|group| i32::from(group < operands)));
    let (sizes, dimensions) = (edited.dense_array_attr(&sizes), edited.dense_array_attr(&[1i32]));
    edited.rename_op(op, name);
    let attributes = [("operandSegmentSizes", sizes), ("dimensions", dimensions), ("add", Attr::FALSE)];
    for (name, value) in attributes.into_iter().chain([("transpose_lhs_hint", Attr::FALSE)]) {
        edited.set_attribute(op, name, value).expect("it passes no limit");
    }
    edited
}

fn unknown_ops(module: &Module) -> Vec<Op> {
    module.walk().filter(|op| op.definition().is_none()).map(Op::from).collect()
}

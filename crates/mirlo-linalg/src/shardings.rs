//! What JAX says about devices, which means nothing to a program for one.

use std::collections::HashMap;

use mirlo_core::{Attr, AttrKind, Error, Ir, NamedAttr, Op, OpRef, Value};
use mirlo_stablehlo::stablehlo as hlo;
use mirlo_transform::{Decline, Rewriter};

use crate::Lower;
use crate::lowering::is_source;

/// The patterns for Shardy's ops that only annotate.
pub(crate) const PATTERNS: &[(&str, Lower)] = &[
    ("sdy.constant", constant),
    ("sdy.data_flow_edge", pass_on),
    ("sdy.func_data_flow_edge", pass_on),
    ("sdy.named_computation", inline),
    ("sdy.propagation_barrier", pass_on),
    ("sdy.reshard", pass_on),
    ("sdy.sharding_constraint", pass_on),
    ("sdy.sharding_group", pass_on),
];

fn pass_on(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let passed: Vec<Value> = rw.at(op).operands().take(rw.at(op).results().len()).map(Value::from).collect();
    rw.replace(op, passed);
    Ok(())
}

fn constant(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let value = rw.at(op).property("value").ok_or(Decline::because("it has no value"))?.id();
    let constant = hlo::constant(rw, value)?;
    rw.replace(op, [constant]);
    Ok(())
}

fn inline(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let body = rw.at(op).body().ok_or(Decline::because("it has no body"))?.id();
    let operands: Vec<Value> = rw.at(op).operands().map(Value::from).collect();
    let results = rw.inline(body, &operands)?;
    rw.replace(op, results);
    Ok(())
}

/// Erases the meshes, and the discardable attributes whose values only the lowered dialects can read: those of ops,
/// arguments and results. If an op is left that may need a mesh, all stay.
pub(crate) fn forget(ir: &mut Ir, root: Op) -> Result<(), Error> {
    let (mut meshes, mut annotated) = (Vec::new(), Vec::new());
    let has_lists = |op: OpRef<'_>| op.regions().len() > 0 && op.symbol_name().is_some();
    for op in ir.at(root).walk() {
        if op.dialect() == "sdy" {
            if op.name() != "sdy.mesh" {
                return Ok(());
            }
            meshes.push(op.id());
        } else if is_source(&op.dialect()) {
            if op.property("replica_groups").is_some() {
                return Ok(());
            }
        } else if !op.discardable_attributes().is_empty() || has_lists(op) {
            annotated.push(op.id());
        }
    }
    let mut pruner = Pruner::default();
    for op in annotated {
        let kept = pruner.entries(ir, ir.at(op).discardable_attributes().id().into());
        let kept = ir.dictionary(&kept)?;
        ir.set_discardable_attributes(op, kept);
        for name in ["arg_attrs", "res_attrs"] {
            let Some(all) = ir.at(op).property(name).and_then(|all| all.as_array()) else { continue };
            let all: Vec<Vec<NamedAttr>> = all.map(|one| pruner.entries(ir, one.id())).collect();
            let all = all.iter().map(|kept| ir.dictionary(kept).map(Attr::from)).collect::<Result<Vec<_>, _>>()?;
            let all = ir.array_attr(&all)?;
            ir.set_property(op, name, all)?;
        }
    }
    meshes.into_iter().try_for_each(|mesh| ir.erase_op(mesh))
}

/// Remembers its verdicts, as attributes can share their parts.
#[derive(Default)]
struct Pruner(HashMap<Attr, bool>);

impl Pruner {
    /// The entries of a dictionary that stay.
    fn entries(&mut self, ir: &Ir, dictionary: Attr) -> Vec<NamedAttr> {
        let all = ir.at(dictionary).as_dictionary().map_or(&[][..], |all| all.entries());
        all.iter().copied().filter(|entry| !self.goes(ir, entry.value)).collect()
    }

    fn goes(&mut self, ir: &Ir, attr: Attr) -> bool {
        if let Some(&known) = self.0.get(&attr) {
            return known;
        }
        let goes = match ir.at(attr).kind() {
            AttrKind::Array(elements) => elements.iter().any(|&element| self.goes(ir, element)),
            AttrKind::Dictionary(entries) => entries.iter().any(|entry| self.goes(ir, entry.value)),
            _ => ir.payload(attr).is_some_and(|(dialect, _)| is_source(&dialect)),
        };
        self.0.insert(attr, goes);
        goes
    }
}

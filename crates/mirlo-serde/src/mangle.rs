//! To and from the wire form, in which names have a prefix and properties are among the other attributes.

use mirlo_core::registry::Storage;
use mirlo_core::{Ir, Op, OpName, OpRef, SideTable};

use crate::Error;

/// The one op that keeps its name, so that any reader can open the result.
pub(crate) const MODULE: &str = "builtin.module";

fn prefixed_ops(ir: &Ir) -> Vec<Op> {
    ir.root().walk().filter(|op| op.name() != MODULE).map(Op::from).collect()
}

/// Renames `op`, calling `change` once for each name.
fn rename(ir: &mut Ir, op: Op, known: &mut SideTable<OpName, Option<OpName>>, change: impl Fn(&[u8]) -> Vec<u8>) {
    let old = ir.at(op).name().id();
    let new = *known[old].get_or_insert_with(|| ir.op_name(change(&ir.at(old))));
    ir.rename_op(op, new);
}

pub(crate) fn mangle(ir: &mut Ir, prefix: &str) -> Result<(), Error> {
    let mut names = SideTable::default();
    for op in prefixed_ops(ir) {
        // An unknown op's properties need not be a dictionary. Those can stay where they are.
        let properties = ir.at(op).properties().and_then(|all| all.as_dictionary()).map(|all| all.entries());
        let entries = properties.map(|properties| [properties, ir.at(op).discardable_attributes().entries()].concat());
        let merged = entries.map(|entries| ir.dictionary(&entries).map_err(|_| clash(ir.at(op)))).transpose()?;
        rename(ir, op, &mut names, |name| [prefix.as_bytes(), name].concat());
        if let Some(merged) = merged {
            ir.set_properties(op, None);
            ir.set_discardable_attributes(op, merged);
        }
    }
    Ok(())
}

fn clash(op: OpRef<'_>) -> Error {
    let twice = op.discardable_attributes().iter().find(|(name, _)| op.property(name).is_some());
    let name = twice.map(|(name, _)| name.to_string()).unwrap_or_default();
    Error::NameClash { op: op.name().to_string(), place: Box::new(op.location().into()), name }
}

pub(crate) fn require_prefix(ir: &Ir, prefix: &str) -> Result<(), Error> {
    match ir.root().walk().find(|op| op.name() != MODULE && !op.name().starts_with(prefix.as_bytes())) {
        Some(op) => Err(Error::MissingPrefix {
            op: op.name().to_string(),
            place: Box::new(op.location().into()),
            prefix: prefix.to_owned(),
        }),
        None => Ok(()),
    }
}

pub(crate) fn demangle(ir: &mut Ir, prefix: &str) {
    let mut names = SideTable::default();
    for op in prefixed_ops(ir) {
        rename(ir, op, &mut names, |name| name.strip_prefix(prefix.as_bytes()).unwrap_or(name).to_vec());
        restore_native_properties(ir, op);
    }
}

/// Renaming has moved the other properties back. Like MLIR, it leaves alone an attribute named as a native one.
fn restore_native_properties(ir: &mut Ir, op: Op) {
    let op_ref = ir.at(op);
    let declared = op_ref.definition().map_or(&[][..], |definition| definition.properties());
    let native =
        declared.iter().filter(|property| !matches!(property.storage(), Storage::Attribute | Storage::SegmentSizes(_)));
    let is_native = |name: &[u8]| native.clone().any(|property| property.name().as_bytes() == name);
    let (moved, kept): (Vec<_>, Vec<_>) = match native.clone().next() {
        Some(_) => {
            op_ref.discardable_attributes().entries().iter().copied().partition(|entry| is_native(&ir.at(entry.name)))
        }
        None => return,
    };
    // An op whose properties are no dictionary cannot take them, and keeps them as attributes.
    let moved: Vec<_> = moved.iter().map(|entry| (ir.at(entry.name).to_vec(), entry.value)).collect();
    if moved.into_iter().all(|(name, value)| ir.set_property(op, name, value).is_ok())
        && let Ok(kept) = ir.dictionary(&kept)
    {
        ir.set_discardable_attributes(op, kept);
    }
}

//! Taking out of a module what tells of its source.

use mirlo_core::{AttrRef, Dictionary, Ir, NamedAttr, Op, OpRef};
use mirlo_verify::Error;

use crate::dialect::annotations::{self, LINE};
use crate::dialect::{OpKind, PRECEDED_BY};
use crate::grammar::{Role, Section, Set};

/// Takes the lines, the sources and the instructions of the debug-info sets out of each `spirv.module` in `op`.
///
/// Names stay, as symbols do in any MLIR, and so do the other instructions without semantics, such as `DebugPrintf`.
///
/// # Errors
/// If one of those uses a debug instruction.
pub fn strip_debug_info(ir: &mut Ir, op: Op) -> Result<(), Error> {
    let ops = ir.at(op).walk().filter(|&op| OpKind::of(op).is_some()).map(Op::from);
    let (debug, others): (Vec<Op>, Vec<Op>) = ops.partition(|&op| is_debug_info(ir.at(op)));
    let inputs = debug.iter().flat_map(|&op| ir.at(op).operands()).filter_map(|value| value.defining_op());
    let inputs: Vec<Op> = inputs.filter(|&op| is_global_value(op)).map(Op::from).collect();
    for op in others {
        strip_lines(ir, op).map_err(|error| Error::new(ir.at(op), error))?;
    }
    debug.iter().for_each(|&op| ir.set_operands(op, &[]));
    for op in debug.into_iter().chain(inputs) {
        if ir.is_live(op) && (is_debug_info(ir.at(op)) || ir.at(op).users().next().is_none()) {
            ir.erase_op(op).map_err(|_| Error::new(ir.at(op), "is debug information that something else uses"))?;
        }
    }
    Ok(())
}

fn is_debug_info(op: OpRef<'_>) -> bool {
    let Some(definition) = OpKind::instruction(op) else { return false };
    match definition.role {
        Role::Global(Section::Sources | Section::Processes) => true,
        // The reader makes an op of a string only if it has a name or a decoration, or nothing uses it.
        Role::Global(Section::Strings) => {
            op.discardable_attributes().is_empty()
                && op.symbol_name().is_some_and(|name| annotations::is_anonymous(&name))
        }
        Role::Global(Section::Imports) => {
            op.property("import").and_then(AttrRef::as_bytes).and_then(Set::imported_by).is_some_and(Set::is_debug_info)
        }
        _ => definition.set.is_some_and(Set::is_debug_info),
    }
}

fn is_global_value(op: OpRef<'_>) -> bool {
    matches!(OpKind::of(op), Some(OpKind::Constant | OpKind::Reference | OpKind::Operand))
}

/// Takes away the line of an op, and those of its parameters or phis.
fn strip_lines(ir: &mut Ir, op: Op) -> Result<(), mirlo_core::Error> {
    ir.remove_attribute(op, LINE);
    for name in ["arg_attrs", "arguments"] {
        let Some(all) = ir.at(op).property(name).and_then(AttrRef::as_array) else { continue };
        let is_kept = |entry: &NamedAttr| ![LINE, PRECEDED_BY].iter().any(|&key| ir.at(entry.name) == key);
        let all = all.filter_map(AttrRef::as_dictionary);
        let all: Vec<Vec<NamedAttr>> = all.map(|own| own.entries().iter().copied().filter(is_kept).collect()).collect();
        let all = all.iter().map(|own| ir.dictionary(own).map(Dictionary::into)).collect::<Result<Vec<_>, _>>()?;
        let all = ir.array_attr(&all)?;
        ir.set_property(op, name, all)?;
    }
    Ok(())
}

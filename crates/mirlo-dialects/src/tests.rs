//! Holds each definition against its outline, which is derived from upstream's own declarations.

use std::sync::Arc;

use mirlo_core::registry::{OpDefinition, Trait};
use mirlo_core::{Ir, Registry};

use crate::{DEFINED, outline};

/// Upstream writes these in C++ alone, so they have no outline.
const UNDECLARED: [&str; 2] = ["affine.dma_start", "affine.dma_wait"];

/// An outline records a default only if it is a boolean, an integer or the case of an enum.
fn is_simple(default: &str) -> bool {
    !default.starts_with(['[', '"']) && !default.starts_with("array") && !default.starts_with("#ub")
}

fn describe(ir: &mut Ir, op: &OpDefinition) -> Vec<String> {
    // TableGen says that an op branches or calls, but not with which operands, so no outline has these.
    let outlined = Trait::ALL.iter().filter(|it| !matches!(it, Trait::Branch | Trait::Call));
    let mut lines: Vec<String> = outlined.filter(|&&it| op.has_trait(it)).map(|it| format!("{it:?}")).collect();
    for property in op.properties() {
        let default = property.default_value(ir).map(|default| ir.at(default).to_string());
        lines.push(format!("{property:?} {:?}", default.filter(|default| is_simple(default))));
    }
    lines
}

#[test]
fn definitions_have_the_ops_properties_defaults_and_traits_of_their_outlines() {
    let [mut defined, mut outlined] = [crate::register as fn(&mut Registry), |_| {}].map(|register| {
        let mut registry = Registry::new();
        register(&mut registry);
        mirlo_text::register(&mut registry);
        Ir::new(Arc::new(registry))
    });
    let mut differences = Vec::new();
    for &(name, load) in DEFINED {
        let outline = outline::all().find(|outline| outline.name == name).map(|outline| outline.load());
        // The core has the outline of the builtin dialect.
        let (ours, theirs) = (load(), outline.or_else(|| outlined.registry().dialect(name).cloned()).unwrap());
        let declared = ours.op_names().filter(|op| !UNDECLARED.contains(&&*format!("{name}.{op}")));
        assert_eq!(declared.collect::<Vec<_>>(), theirs.op_names().collect::<Vec<_>>(), "the ops of {name}");
        for op in theirs.op_names() {
            let found = describe(&mut defined, ours.op(op).unwrap());
            let expected = describe(&mut outlined, theirs.op(op).unwrap());
            if found != expected {
                differences.push(format!("{name}.{op}\n  definition: {found:?}\n  outline:    {expected:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

//! The differences that docs/compatibility.md lists, each told by a part of the complaint.

use mirlo::{Dictionary, Module, Op, TypeKind, TypeRef};

const UNRANKED_CASTS: &str = "the casts of arith take unranked tensors";

/// What mirlo accepts and mlir-opt does not, or the reverse.
#[rustfmt::skip]
const RULES: &[(&str, &str)] = &[
    ("LikeType instance, but got '!any",    "a type of an unknown dialect may be a buffer or a tensor"),
    ("should contain only operations with", "an unknown op may be free of effects"),
    ("AutomaticAllocationScope",            "an unknown op may be a scope of allocations"),
    ("have the same tensor dimensions",     UNRANKED_CASTS),
    ("canonical transposed input type",     "any spelling of a transposed layout passes"),
    ("operand cannot be used as a",         "more values may be symbols of affine maps"),
    (super::checks::LATE_ALIAS,             "mlir-opt defines an alias after its use"),
];

pub(super) fn excuse(check: &str, complaint: &str) -> Option<&'static str> {
    match (RULES.iter().find(|(part, _)| complaint.contains(part)), check) {
        (Some((_, excuse)), _) => Some(excuse),
        // The check before has shown that mlir-opt prints this very text, and mirlo has read it.
        (_, "custom-parsing") if complaint.starts_with("mlir-opt refuses") => {
            Some("mlir-opt cannot read what both print")
        }
        (_, "our-bytecode") if complaint.contains("dense_resource<") && complaint.contains("_1>") => {
            Some("mlir-opt loses a resource inside an entry that is text")
        }
        _ => None,
    }
}

/// Why mlir-opt crashes on it, if it does.
pub(super) fn upstream_crash(module: &Module) -> Option<&'static str> {
    let is_unranked = |ty: TypeRef<'_>| matches!(ty.kind(), TypeKind::UnrankedTensor { .. });
    module.walk().find_map(|op| match &*op.name() {
        b"arith.bitcast" if op.result_types().any(is_unranked) => Some(UNRANKED_CASTS),
        b"linalg.transpose" if op.operand(0).ty().shape() == Some(&[]) => Some("a transpose may have no dimensions"),
        _ => None,
    })
}

/// Removes the attributes that only mirlo prints. They would change the numbers of aliases all over the text.
pub(super) fn drop_what_upstream_drops(module: &mut Module) {
    let ops = Vec::from_iter(module.walk().filter(|op| op.name() == "vector.outerproduct").map(Op::from));
    ops.into_iter().for_each(|op| module.set_discardable_attributes(op, Dictionary::EMPTY));
}

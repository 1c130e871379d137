//! Ops and attributes that only got another name.

use mirlo_serde::{Edit, Rule};

use super::Outcome;
use super::edit::has;

/// The release, the old name and the new one.
const OPS: &[(u32, &str, &str)] = &[
    (17, "scf.foreach_thread", "scf.forall"),
    (17, "scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel"),
    (19, "arith.maxf", "arith.maximumf"),
    (19, "arith.minf", "arith.minimumf"),
    (19, "tosa.div", "tosa.int_div"),
    (20, "llvm.intr.experimental.stepvector", "llvm.intr.stepvector"),
    (20, "vector.warp_execute_on_lane_0", "gpu.warp_execute_on_lane_0"),
    (21, "bufferization.to_memref", "bufferization.to_buffer"),
    (21, "tensor.pack", "linalg.pack"),
    (21, "tensor.unpack", "linalg.unpack"),
    (21, "tosa.int_div", "tosa.intdiv"),
    (21, "tosa.reduce_prod", "tosa.reduce_product"),
];

/// The release, the op's name before it, and the attribute's old and new name.
const ATTRIBUTES: &[(u32, &str, &str, &str)] = &[
    (19, "affine.for", "lower_bound", "lowerBoundMap"),
    (19, "affine.for", "upper_bound", "upperBoundMap"),
    (19, "tosa.custom", "config", "domain_name"),
    (19, "tosa.custom", "identifier", "operator_name"),
    (19, "vector.extract", "position", "static_position"),
    (19, "vector.insert", "position", "static_position"),
    (19, "vector.transpose", "transp", "permutation"),
    (20, "llvm.func", "memory", "memory_effects"),
    (21, "tosa.const", "value", "values"),
    (21, "tosa.const_shape", "value", "values"),
    (22, "gpu.launch", "kernelFunc", "function"),
    (22, "gpu.launch", "kernelModule", "module"),
    (23, "gpu.func", "gpu.kernel", "kernel"),
];

/// These come after the other rules of their step.
pub(super) fn up() -> impl Iterator<Item = Rule<'static>> {
    let attributes = ATTRIBUTES.iter().map(|&(release, op, ..)| Rule::new(release, op, |op| attributes(op, |it| it)));
    attributes.chain(OPS.iter().map(|&(release, old, _)| Rule::new(release, old, |op| rename(op, |it| it))))
}

/// These come before the other rules of their step.
pub(super) fn down() -> impl Iterator<Item = Rule<'static>> {
    let attributes = ATTRIBUTES.iter().map(|&(release, op, ..)| Rule::new(release, op, |op| attributes(op, reversed)));
    OPS.iter().map(|&(release, _, new)| Rule::new(release, new, |op| rename(op, reversed))).chain(attributes)
}

type Names = (&'static str, &'static str);

fn reversed((old, new): Names) -> Names {
    (new, old)
}

fn rename(op: &mut Edit<'_>, direction: fn(Names) -> Names) -> Outcome {
    let mut names = OPS.iter().map(|&(_, old, new)| direction((old, new)));
    if let Some((_, to)) = names.find(|(from, _)| op.name_of(op.op().id()) == from.as_bytes()) {
        op.rename(to);
    }
    Ok(())
}

fn attributes(op: &mut Edit<'_>, direction: fn(Names) -> Names) -> Outcome {
    for &(_, name, old, new) in ATTRIBUTES {
        let (from, to) = direction((old, new));
        if op.name_of(op.op().id()) == name.as_bytes()
            && !has(op, to)
            && let Some(value) = op.remove(from)
        {
            op.set(to, value)?;
        }
    }
    Ok(())
}

//! Mosaic GPU, whose versions follow the changes of upstream's vector and nvvm dialects.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Payload};

use super::{Outcome, require, set_sizes, sizes};
use crate::{Edit, Rule, Scheme};

/// Kernels for GPUs, versions 0 to 6.
pub const GPU: Scheme<'static> =
    Scheme::new("stable_mosaic_gpu.", "stable_mosaic_gpu.version", 6).upgrades(UPGRADES).downgrades(DOWNGRADES);

const BULK_STORE: &str = "nvvm.cp.async.bulk.tensor.global.shared.cta";

#[rustfmt::skip]
const UPGRADES: &[Rule<'_>] = &[
    Rule::new(2, "vector.extractelement",                  |op| at_dynamic_position(op, "vector.extract")),
    Rule::new(2, "vector.insertelement",                   |op| at_dynamic_position(op, "vector.insert")),
    Rule::new(3, BULK_STORE,                               add_cache_hint),
    Rule::new(4, "vector.splat",                           |op| rename(op, "vector.broadcast")),
    Rule::new(5, "nvvm.mbarrier.init.shared",              |op| rename(op, "nvvm.mbarrier.init")),
    Rule::new(6, "nvvm.mbarrier.try_wait.parity.shared",   |op| rename(op, "nvvm.mbarrier.try_wait.parity")),
    Rule::new(6, "nvvm.mbarrier.arrive.expect_tx.shared",  arrive_in_block_scope),
];

const DOWNGRADES: &[Rule<'_>] = &[Rule::new(3, BULK_STORE, drop_cache_hint)];

fn rename(op: &mut Edit<'_>, name: &str) -> Outcome {
    op.rename(name);
    Ok(())
}

fn at_dynamic_position(op: &mut Edit<'_>, name: &str) -> Outcome {
    // A vector of rank 0 takes no position.
    let has_position = op.op().operands().len() > if name == "vector.insert" { 2 } else { 1 };
    let position = op.dense_array_attr(&[DYNAMIC][..usize::from(has_position)]);
    op.rename(name);
    op.set("static_position", position)
}

fn add_cache_hint(op: &mut Edit<'_>) -> Outcome {
    let [descriptor, source, coordinates, predicate] = sizes(op)?;
    set_sizes(op, &[descriptor, source, coordinates, 0, predicate])
}

fn drop_cache_hint(op: &mut Edit<'_>) -> Outcome {
    let [descriptor, source, coordinates, hint, predicate] = sizes(op)?;
    require(hint == 0, "it has a cache hint")?;
    set_sizes(op, &[descriptor, source, coordinates, predicate])
}

fn arrive_in_block_scope(op: &mut Edit<'_>) -> Outcome {
    let dialect = op.name("nvvm");
    let scope = op.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text("mem_scope<cta>"), ty: None })?;
    op.rename("nvvm.mbarrier.arrive.expect_tx");
    op.set("relaxed", Attr::FALSE)?;
    op.set("scope", scope)
}

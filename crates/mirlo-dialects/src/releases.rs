//! How upstream's dialects differ between releases of MLIR.
//!
//! `cargo xtask releases` derives the tables in `releases/` from each release's `.td` files. Their format is described
//! beside their reader, in `mirlo-bytecode`.

use mirlo_bytecode::internal::History;

const DERIVED: &[(&str, &str)] = include!("../releases/index.rs");

/// What `.td` files do not tell, mostly because it was once written by hand in C++.
const CORRECTIONS: &[(&str, &str)] = &[
    ("affine", "dma_start | 16-24 | | @16-23 dst_map?:loose; @16-23 src_map?:loose; @16-23 tag_map?:loose"),
    ("affine", "dma_wait | 16-24 | | @16-23 tag_map?:loose"),
    ("affine", "for | 16-24 | | @16-17 lower_bound:loose; @16-17 step:loose; @16-17 upper_bound:loose"),
    ("affine", "if | 16-24 | | @16-19 condition:loose"),
    ("affine", "load prefetch store vector_load vector_store | 16-24 | | @16-17 map:loose"),
    (
        "affine",
        "parallel | 16-24 | | lowerBoundsGroups:elements; lowerBoundsMap:map; reductions:array(memref.%AtomicRMWKind); \
         steps:array(i64); upperBoundsGroups:elements; upperBoundsMap:map",
    ),
    ("dlti", "#dl_entry #dl_spec | 16-24"),
    (
        "gpu",
        "#block #thread | 16-24 | | @19-24 linear_dim_0?; @19-24 linear_dim_1?; @19-24 linear_dim_2?; \
         @19-24 linear_dim_3?; @19-24 linear_dim_4?; @19-24 linear_dim_5?; @19-24 linear_dim_6?; \
         @19-24 linear_dim_7?; @19-24 linear_dim_8?; @19-24 linear_dim_9?",
    ),
    ("gpu", "func launch | 16-24 | | @16-22 workgroup_attributions?:loose"),
    ("llvm", "!struct | 16-24"),
    // It had another syntax before.
    ("sparse_tensor", "#encoding | 19-24"),
];

pub(crate) fn history() -> History {
    History::new(DERIVED, CORRECTIONS)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use mirlo_bytecode::internal::Releases;
    use mirlo_core::{Ir, Registry};

    use super::*;

    #[test]
    fn the_tables_agree_with_the_definitions() {
        let (history, mut registry) = (history(), Registry::new());
        crate::register(&mut registry);
        let registry = Arc::new(registry);
        let mut ir = Ir::new(registry.clone());
        assert!(DERIVED.is_sorted_by_key(|(name, _)| name));
        for (dialect, _) in DERIVED {
            assert!(history.entry(dialect.as_bytes(), b"none such").is_none());
            let Some(known) = registry.dialect(dialect) else { continue };
            for op in known.op_names() {
                let name = format!("{dialect}.{op}");
                let Some(changes) = history.op(name.as_bytes()) else { continue };
                assert!(changes.entry.releases.contains(Releases::OWN), "{name}");
                for default in changes.entry.members_in(Releases::only(Releases::OWN)).filter_map(|it| it.default) {
                    assert!(mirlo_text::parse_attr(&mut ir, default).is_ok(), "{name}: {default}");
                }
                let layouts = changes.layout(Releases::OWN).map(|listed| (listed, known.op(op).unwrap().properties()));
                assert!(layouts.is_none_or(|(listed, own)| format!("{listed:?}") == format!("{own:?}")), "{name}");
            }
        }
    }
}

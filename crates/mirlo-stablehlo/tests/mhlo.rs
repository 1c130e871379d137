//! StableHLO's views of what MHLO inherits.

use mirlo_core::{Ir, Registry};
use mirlo_stablehlo::stablehlo::{
    AddRef, AllToAllRef, CustomCallRef, DotAttr, DotGeneralRef, SliceRef, SubtractRef, TokenType,
};
use mirlo_text::ParseOptions;

fn model() -> Ir {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_stablehlo::register(&mut registry);
    let text = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stablehlo/mhlo.mlir")).unwrap();
    mirlo_text::parse(registry.into(), text, &ParseOptions::new()).unwrap()
}

#[test]
fn inherited_ops_read_as_the_base_declares_them() {
    let ir = model();
    let slice = ir.root().walk().find_map(SliceRef::like).unwrap();
    assert_eq!([slice.start_indices(), slice.limit_indices(), slice.strides()], [[0, 0], [2, 2], [1, 1]]);
    let dot = ir.root().walk().find_map(DotGeneralRef::like).unwrap();
    assert_eq!((dot.dimensions().lhs_contracting_dimensions(), dot.rhs_free_dimensions()), (vec![1], vec![1]));
    assert_eq!(ir.root().walk().find_map(CustomCallRef::like).unwrap().call_target_name(), "f");
    assert!(ir.root().walk().flat_map(|op| op.operand_types()).any(|ty| TokenType::like(ty).is_some()));
}

#[test]
fn nothing_else_gets_such_a_view() {
    let ir = model();
    let named = |name: &str| ir.root().walk().find(|op| op.name() == name).unwrap();
    assert!(AddRef::of(named("mhlo.add")).is_none());
    assert!(SubtractRef::like(named("mhlo.add")).is_none());
    assert!(DotAttr::of(named("mhlo.dot_general").property("dot_dimension_numbers").unwrap()).is_none());
    // It is declared anew, with other properties.
    assert!(AllToAllRef::like(named("mhlo.all_to_all")).is_none());
}

#[test]
fn its_prefix_alone_does_not_load_it() {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_stablehlo::register(&mut registry);
    registry.add_lazy("mhlo", || panic!("it was loaded"));
    let text =
        r#"module attributes {mhlo.num_replicas = 1} { func.func private @f(i1 {mhlo.layout_mode = "default"}) }"#;
    let ir = mirlo_text::parse(registry.into(), text, &ParseOptions::new()).unwrap();
    mirlo_verify::verify(ir.root()).unwrap();
}

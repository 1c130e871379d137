//! What the fuzzers found about round trips, in its smallest form.

use mirlo::bytecode::{WriteOptions, to_bytes};
use mirlo::retarget::Target;
use mirlo::{AttrKind, Module, OpenOptions, artifact};

use crate::properties;

#[test]
fn what_custom_syntax_puts_in_a_standard_form_settles() {
    for ops in [
        r#"%0 = "shape.const_shape"() <{shape = dense<4> : tensor<1xindex, index>}> : () -> !shape.shape"#,
        r#"%0 = "shape.const_shape"() <{shape = dense<4> : tensor<0xindex>}> : () -> !shape.shape"#,
        r#"%0 = "affine.load"(%m, %i, %j) <{map = affine_map<(d0, d1) -> (d1, d0 + d1)>}> : (memref<?x?xi1>, index, index) -> i1"#,
        r#""cf.switch"(%a)[^b, ^b] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : tensor<1xi32>,
            operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () ^b:"#,
    ] {
        let function = format!("func.func @f(%m: memref<?x?xi1>, %i: index, %j: index, %a: i32) {{ {ops} return }}");
        assert!(properties::text(function.as_bytes()), "{ops}");
    }
}

#[test]
fn the_parts_of_a_sparse_attribute_may_have_other_types_than_text_gives_them() {
    for (indices, values) in [("tensor<2x1xindex>", "tensor<2xi8>"), ("tensor<2x1xi64>", "vector<2xi8>")] {
        let parts = format!("indices = dense<[[0], [2]]> : {indices}, values = dense<[1, 2]> : {values}");
        let mut module = Module::parse(format!(r#""my.op"() {{{parts}}} : () -> tensor<3xi8>"#)).unwrap();
        let op = module.walk().last().unwrap();
        let [indices, values] = ["indices", "values"].map(|name| op.attribute(name).unwrap().id());
        let (op, ty) = (op.id(), op.result(0).ty().id());
        let sparse = module.intern_attr(AttrKind::Sparse { ty, indices, values }).unwrap();
        module.set_attribute(op, "sparse", sparse).unwrap();
        assert!(properties::bytecode(&to_bytes(module.root(), &Default::default()).unwrap()));
    }
}

#[test]
fn a_quantized_type_keeps_its_storage_in_an_entry_of_text() {
    let text = r#""my.op"() {a = #my.attr<> : !quant.any<ui8>, b = #my.attr<> : !quant.any<si8<0:2>>} : () -> ()"#;
    assert!(properties::text(text.as_bytes()));
}

#[test]
fn an_op_that_stays_generic_keeps_its_native_properties_under_any_producer() {
    let text = r#"%0 = "my.input"() : () -> i1
        %1 = "affine.linearize_index"(%0) <{disjoint, operandSegmentSizes = array<i32: 1, 0>, static_basis = array<i64>}>
            : (i1) -> index"#;
    let module = OpenOptions::new().verify(false).parse(text).unwrap();
    for producer in ["some tool", "MLIR21.1.0"] {
        let options = WriteOptions::new().producer(producer);
        assert!(properties::bytecode(&to_bytes(module.root(), &options).unwrap()));
    }
}

#[test]
fn an_op_that_stays_generic_is_not_retargeted_with_a_broken_structure() {
    let text = r#""scf.execute_region"() ({ ^empty: }) : () -> ()"#;
    let mut module = OpenOptions::new().verify(false).parse(text).unwrap();
    let (op, name) = (module.walk().last().unwrap().id(), module.generic_op_name("scf.execute_region"));
    module.rename_op(op, name);
    module.verify().unwrap();
    let error = module.retarget(&Target::new().mlir(23), Vec::new()).unwrap_err();
    assert!(error.message().contains("needs a terminator"), "{error}");
}

#[test]
fn a_named_repeat_of_a_spirv_type_settles() {
    let header = [0x0723_0203, 0x0001_0300, 0, 5, 0];
    // A memory model, a name for `%4`, then `%1 = i32`, an array of that, a struct of that, and `%4 = i32`.
    let all: [&[u32]; _] = [&[14, 0, 1], &[5, 4, 0x78], &[21, 1, 32, 0], &[29, 2, 1], &[30, 3, 2], &[21, 4, 32, 0]];
    let words = all.into_iter().flat_map(|own| [&[(own.len() as u32) << 16 | own[0]], &own[1..]].concat());
    assert!(properties::spirv(&Vec::from_iter(header.into_iter().chain(words).flat_map(u32::to_le_bytes))));
}

#[test]
fn a_cast_of_itself_gains_no_others_in_an_artifact() {
    let text = "%0 = builtin.unrealized_conversion_cast %0 : tensor<f32> to tensor<f32>
        %1 = stablehlo.abs %0 : tensor<f32>";
    let options = artifact::WriteOptions::new(artifact::Version::NEWEST).allow_other_dialects(true);
    let (module, mut bytes) = (Module::parse(text).unwrap(), Vec::new());
    module.write_artifact(&options, &mut bytes).unwrap();
    assert_eq!(Module::read(bytes).unwrap().op_count(), module.op_count());
}

#[test]
fn a_pass_that_moves_the_source_of_a_data_flow_edge_fails_and_names_it() {
    let text = "func.func private @inner(%x: tensor<f32>) -> tensor<f32> {
            %0 = sdy.func_data_flow_edge %x : tensor<f32>
            return %0 : tensor<f32>
        }
        func.func @main(%x: tensor<f32>) -> tensor<f32> {
            %0 = stablehlo.abs %x : tensor<f32>
            %1 = call @inner(%0) : (tensor<f32>) -> tensor<f32>
            return %1 : tensor<f32>
        }";
    let error = Module::parse(text).unwrap().run("inline").unwrap_err();
    assert!(error.message().starts_with("'sdy.func_data_flow_edge'"), "{error}");
}

#[test]
fn an_undecoded_location_of_an_implied_terminator_survives() {
    let text = r#"%0 = "my.op"() : () -> i1  scf.if %0 { scf.yield loc(callsite("a":1:2 at "b":3:4)) }"#;
    let bytes = to_bytes(Module::parse(text).unwrap().root(), &Default::default()).unwrap();
    let is_hidden = |module: Module| {
        let holder = module.root().find_undecoded();
        holder.is_some_and(|op| op.name() == "scf.yield" && op.definition().is_some())
    };
    // Some byte is the code of that location.
    let changed = (0..bytes.len()).map(|at| [&bytes[..at], &[0x7F], &bytes[at + 1..]].concat());
    let hidden = Vec::from_iter(changed.filter(|changed| Module::read(changed.clone()).is_ok_and(is_hidden)));
    assert!(!hidden.is_empty() && hidden.iter().all(|changed| properties::bytecode(changed)));
}

// What came after StableHLO 0.9.0, up to 1.17.0.
// RUN: translate --deserialize later@1.17.0.mlirbc --print-stablehlo-version

func.func private @types(
  tensor<f8E4M3FNUZ>, tensor<f8E5M2FNUZ>, tensor<f8E4M3B11FNUZ>, tensor<i2>, tensor<ui2>, tensor<f8E4M3>, tensor<f8E3M4>,
  tensor<f4E2M1FN>, tensor<f6E2M3FN>, tensor<f6E3M2FN>, tensor<f8E8M0FNU>, memref<2x3xf32>,
  tensor<2x!quant.uniform<i8:f32:0, {0.5:1, 0.25:-2}>>)

func.func private @tangent(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = stablehlo.tan %x {
    result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>
  } : tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

func.func @ops(%m: tensor<4x4xf32>, %at: tensor<4x1xi32>) {
  %0 = stablehlo.composite "my.tan" %m {decomposition = @tangent} : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = stablehlo.composite "my.tan" %m {composite_attributes = {fast = true}, decomposition = @tangent, version = 2 : i32}
    : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = stablehlo.dot_general %m, %m, contracting_dims = [1] x [0], algorithm = <
    lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1,
    rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false
  > : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = "stablehlo.gather"(%m, %at) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 1>
  }> : (tensor<4x4xf32>, tensor<4x1xi32>) -> tensor<4xf32>
  stablehlo.custom_call @typed(%m) {api_version = 4 : i32} : (tensor<4x4xf32>) -> ()
  stablehlo.custom_call @typed(%m) {api_version = 4 : i32, backend_config = {rounds = 2 : i32}} : (tensor<4x4xf32>) -> ()
  %4:2 = "stablehlo.all_gather"(%m, %m) <{
    all_gather_dim = 0 : i64,
    replica_groups = #stablehlo.replica_group_mesh_axes<
      mesh = #stablehlo.mesh<axes = [<name = "x", size = 4>]>,
      axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>
  }> : (tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<8x4xf32>, tensor<8x4xf32>)
  %5 = "stablehlo.async_start"(%m) ({
  ^bb0(%x: tensor<4x4xf32>):
    %moved = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}>
      : (tensor<4x4xf32>) -> tensor<4x4xf32>
    stablehlo.return %moved : tensor<4x4xf32>
  }) : (tensor<4x4xf32>) -> !stablehlo.future<tensor<4x4xf32>>
  %6 = "stablehlo.async_done"(%5) : (!stablehlo.future<tensor<4x4xf32>>) -> tensor<4x4xf32>
  return
}

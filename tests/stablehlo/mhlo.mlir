// RUN: opt %s --mlir-print-op-generic

module attributes {
  mhlo.cross_program_prefetches = [#mhlo.cross_program_prefetch<parameter = 1, indices = [0], offset = 16>],
  mhlo.spmd_parameters_shardings = ["", ""]
} {
  func.func @main(%a: tensor<4xf32> {mhlo.result_alias = #mhlo.result_alias<result_index = [0]>},
      %b: tuple<tensor<f32>, tensor<4xf32>> {mhlo.parameter_replication = [true, false],
        mhlo.result_alias = #mhlo.result_alias<tuple_indices = [1], result_index = [1, 1], must_alias>})
      -> (tensor<4xf32>, tuple<tensor<f32>, tensor<4xf32>>) {
    return %a, %b : tensor<4xf32>, tuple<tensor<f32>, tensor<4xf32>>
  }

  // What it has from StableHLO, with dense elements for arrays.
  func.func @inherited(%a: tensor<2x3xf32>, %zero: tensor<f32>, %bounded: tensor<?xf32, #mhlo.type_extensions<bounds = [8]>>) {
    %0 = "mhlo.exponential"(%a) <{result_accuracy = #mhlo.result_accuracy<atol = 0.5, ulps = 2,
      mode = #mhlo.result_accuracy_mode<TOLERANCE>>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %1 = "mhlo.transpose"(%0) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %2 = "mhlo.dot_general"(%0, %1) <{
      dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>,
      precision_config = [#mhlo<precision HIGH>, #mhlo<precision DEFAULT>]
    }> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
    %3 = "mhlo.reduce"(%2, %zero) <{dimensions = dense<1> : tensor<1xi64>}> ({
    ^bb0(%x: tensor<f32>, %y: tensor<f32>):
      %sum = "mhlo.add"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "mhlo.return"(%sum) : (tensor<f32>) -> ()
    }) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
    %4 = "mhlo.slice"(%a) <{limit_indices = dense<2> : tensor<2xi64>, start_indices = dense<0> : tensor<2xi64>,
      strides = dense<1> : tensor<2xi64>}> : (tensor<2x3xf32>) -> tensor<2x2xf32>
    %5 = "mhlo.negate"(%bounded)
      : (tensor<?xf32, #mhlo.type_extensions<bounds = [8]>>) -> tensor<?xf32, #mhlo.type_extensions<bounds = [8]>>
    %6 = "mhlo.custom_call"(%zero) <{call_target_name = "f", custom_call_schedule = #mhlo<custom_call_schedule LATEST>}>
      : (tensor<f32>) -> tensor<f32>
    %7:2 = "mhlo.all_to_all"(%3, %3) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
      : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
    return
  }

  func.func private @work(tensor<4xf32>) -> tensor<4xi32> attributes {execution_thread = "other"}

  func.func @own(%a: tensor<4xf32>, %i: tensor<4xi32>, %u: tensor<4xui32>, %t: !mhlo.token, %s: tensor<?xindex>,
      %m: tensor<6x5xf32>, %g: tensor<4x5x3xf32>, %zero: tensor<f32>) {
    %0 = "mhlo.acosh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
    %1 = "mhlo.erf"(%a) : (tensor<4xf32>) -> tensor<4xf32>
    %2 = "mhlo.mulhi"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %3 = "mhlo.stochastic_convert"(%a, %u) : (tensor<4xf32>, tensor<4xui32>) -> tensor<4xi8>
    %4 = "mhlo.bitcast"(%a) : (tensor<4xf32>) -> tensor<2x2xf32>
    %5 = "mhlo.copy"(%a) <{cross_program_prefetch_index = 0 : i32}> : (tensor<4xf32>) -> tensor<4xf32>
    %6 = "mhlo.add_dependency"(%a, %t) : (tensor<4xf32>, !mhlo.token) -> tensor<4xf32>
    %7 = "mhlo.domain"(%a) <{entry_metadata = "", exit_metadata = "", kind = #mhlo<kind sharding>}>
      : (tensor<4xf32>) -> tensor<4xf32>
    "mhlo.trace"(%a) <{tag = "here"}> : (tensor<4xf32>) -> ()
    %8:2 = "mhlo.topk"(%a) <{k = 2 : i64, largest = false}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
    %9 = "mhlo.ragged_dot"(%m, %g, %i) <{ragged_dot_dimension_numbers = #mhlo.ragged_dot<
      dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1]>,
      lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
    }> : (tensor<6x5xf32>, tensor<4x5x3xf32>, tensor<4xi32>) -> tensor<6x3xf32>
    %10:2 = "mhlo.scan"(%a, %zero) <{dimension = 0 : i64, operandSegmentSizes = array<i32: 1, 1>,
      resultSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%x: tensor<f32>, %y: tensor<f32>):
      "mhlo.return"(%y, %x) : (tensor<f32>, tensor<f32>) -> ()
    }) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
    %11 = "mhlo.fusion"(%a) <{fusion_kind = #mhlo<fusion_kind kInput>, output_operand_aliases = [
      #mhlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}> ({
    ^bb0(%x: tensor<4xf32>):
      "mhlo.return"(%x) : (tensor<4xf32>) -> ()
    }) : (tensor<4xf32>) -> tensor<4xf32>
    %12:2 = "mhlo.minimum_broadcast_shapes"(%s, %s) : (tensor<?xindex>, tensor<?xindex>) -> (tensor<?xindex>, tensor<?xindex>)
    %13 = "mhlo.xla.rng_get_and_update_state"() <{delta = 1 : i64}> : () -> tensor<2xui64>
    %14 = "mhlo.async_start"(%a) <{called_computation = @work, execution_thread = "other"}>
      : (tensor<4xf32>) -> !mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>
    %15 = "mhlo.async_update"(%14)
      : (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>) -> !mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>
    %16 = "mhlo.async_done"(%15) : (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>) -> tensor<4xi32>
    return
  }

  "my.attributes"() {all = [
    #mhlo.channel_handle<handle = 1, type = 2>, #mhlo<comparison_direction LE>, #mhlo<comparison_type UNSIGNED>,
    #mhlo.conv<[b, 0, f]x[o, i, 0]->[f, b, 0]>, #mhlo<fft_type RFFT>, #mhlo<transpose ADJOINT>,
    #mhlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [2], index_vector_dim = 3>,
    #mhlo.scatter<update_window_dims = [1], input_batching_dims = [2], index_vector_dim = 3>,
    #mhlo.rng_algorithm<PHILOX>, #mhlo.rng_distribution<NORMAL>, #mhlo<dequantize_mode MIN_COMBINED>,
    #mhlo.replica_group_mesh_axes<mesh = @m, axes = [#mhlo.axis_ref<name = "x", sub_axis_info = (1)2>, #mhlo.axis_ref<name = "y">]>,
    #mhlo.original_value<true, [<[0], <"add.1", [2, 3]>>, <[1], none>]>
  ]} : () -> ()
}

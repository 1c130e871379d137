// One of each type and attribute of stablehlo and chlo.
"my.stablehlo"() {all = [
  #stablehlo.channel_handle<handle = 1, type = -2>,
  #stablehlo<comparison_direction LE>, #stablehlo<comparison_type UNSIGNED>, #stablehlo<fft_type RFFT>,
  #stablehlo<precision HIGH>, #stablehlo<rng_algorithm PHILOX>, #stablehlo<rng_distribution NORMAL>,
  #stablehlo<transpose ADJOINT>,
  #stablehlo.conv<[b, 0, 1, f]x[o, i, 1, 0]->[1, f, b, 0]>,
  #stablehlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [2], lhs_contracting_dimensions = [3, 4],
    rhs_contracting_dimensions = [5, 6]>,
  #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [2], operand_batching_dims = [3],
    start_indices_batching_dims = [4], start_index_map = [5], index_vector_dim = 6>,
  #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [2], input_batching_dims = [3],
    scatter_indices_batching_dims = [4], scatter_dims_to_operand_dims = [5], index_vector_dim = 6>,
  #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 2, operand_tuple_indices = []>,
  #stablehlo.dot_algorithm<lhs_precision_type = f8E4M3FN, rhs_precision_type = f8E5M2, accumulation_type = f32,
    lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = true>,
  #stablehlo.result_accuracy<atol = 0.5, rtol = 0.25, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>,
  #stablehlo.replica_group_mesh_axes<mesh = @m, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (2)4>]>,
  #stablehlo.axis_ref<name = "y">,
  #stablehlo.mesh<axes = [<name = "x", size = 2>], device_ids = dense<[1, 0]> : tensor<2xi64>>,
  #stablehlo.mesh<axes = [<name = "y", size = 3>]>
]} : () -> (!stablehlo.token, !stablehlo.future<tensor<f32>, tensor<i1>>, tensor<?x2xf32, #stablehlo.bounds<8, ?>>)

"my.chlo"() {all = [
  #chlo<comparison_direction GT>, #chlo<comparison_type FLOAT>, #chlo<precision HIGHEST>,
  #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [0]>
]} : () -> ()

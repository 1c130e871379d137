// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic

!bytes = !quant.uniform<i8:f32, 0.5:-3>
!columns = !quant.uniform<i8:f32:1, {0.5, 0.25, 2.0}>

"my.attributes"() {
  accuracy = #stablehlo.result_accuracy<rtol = 0.5, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>,
  empty = #stablehlo.gather<>,
  groups = #stablehlo.replica_group_mesh_axes<
    mesh = #stablehlo.mesh<axes = [#stablehlo.mesh_axis<name = "x", size = 4>, <size = 1, name = "y">],
                           device_ids = dense<[3, 2, 1, 0]> : tensor<4xi64>>,
    axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (2)2>, #stablehlo.axis_ref<name = "y">]>,
  long = tensor<?x2xf32, #stablehlo.type_extensions<bounds = [5, ?]>>,
  part = #stablehlo<sub_axis_info (1)2>,
  raw = #stablehlo.conv<raw output_feature_dimension = 1, kernel_input_feature_dimension = 1, input_batch_dimension = 1>,
  unordered = #stablehlo.dot<rhs_contracting_dimensions = [0], lhs_batching_dimensions = [], lhs_contracting_dimensions = [1],>
} : () -> !stablehlo.future<tensor<f32>, tensor<2xi1>>

func.func @sources(%shape: tensor<2xi32>, %x: tensor<f32>, %state: tensor<2xui64>) {
  %0 = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %1 = stablehlo.constant {my.note} dense<0.5> : tensor<3xbf16>
  %2 = stablehlo.constant() <{value = dense<7> : tensor<2xi8>}> {my.note} : () -> tensor<2x!bytes>
  %3 = stablehlo.iota dim = 1 : tensor<2x3xui8>
  %4 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<2xi32>) -> tensor<1x?xf32>
  %5 = stablehlo.rng %x, %x, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?x7xf32>
  %6:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui32>)
  return
}

func.func @functions(%x: tensor<4xf32>, %n: tensor<4xi32>, %z: tensor<4xcomplex<f32>>) {
  stablehlo.cbrt %x : tensor<4xf32>
  stablehlo.cosine %z : tensor<4xcomplex<f32>>
  stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<4xf32>
  stablehlo.exponential_minus_one %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : tensor<4xf32>
  stablehlo.log %x : (tensor<4xf32>) -> tensor<?xf32>
  stablehlo.log_plus_one %x : (tensor<4xf32>) -> tensor<4xf32>
  stablehlo.logistic %x : tensor<4xf32>
  stablehlo.rsqrt %x : tensor<4xf32>
  stablehlo.sine %x : tensor<4xf32>
  stablehlo.sqrt %x : tensor<4xf32>
  stablehlo.tan %x : tensor<4xf32>
  stablehlo.tanh %x : tensor<4xf32>
  stablehlo.ceil %x : tensor<4xf32>
  stablehlo.floor %x : tensor<4xf32>
  stablehlo.round_nearest_afz %x : tensor<4xf32>
  stablehlo.round_nearest_even %x : tensor<4xf32>
  stablehlo.count_leading_zeros %n : tensor<4xi32>
  stablehlo.popcnt %n : tensor<4xi32>
  stablehlo.not %n : tensor<4xi32>
  stablehlo.negate %n : tensor<4xi32>
  stablehlo.sign %n : tensor<4xi32>
  stablehlo.abs %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  stablehlo.imag %x : tensor<4xf32>
  stablehlo.is_finite %x : (tensor<4xf32>) -> tensor<4xi1>
  stablehlo.convert %n : (tensor<4xi32>) -> tensor<4xf8E4M3FN>
  stablehlo.bitcast_convert %x : (tensor<4xf32>) -> tensor<4x8xui4>
  stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>
  return
}

func.func @pairs(%x: tensor<4xf32>, %some: tensor<?xf32>, %n: tensor<4xui8>, %flag: tensor<i1>, %limit: tensor<f32>) {
  stablehlo.add %x, %x {my.note} : tensor<4xf32>
  stablehlo.add %some, %x : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  stablehlo.multiply %flag, %flag : tensor<i1>
  stablehlo.maximum %x, %x : tensor<4xf32>
  stablehlo.minimum %x, %x : tensor<4xf32>
  stablehlo.subtract %x, %x : tensor<4xf32>
  stablehlo.divide %n, %n : tensor<4xui8>
  stablehlo.remainder %n, %n : tensor<4xui8>
  stablehlo.power %x, %x : tensor<4xf32>
  stablehlo.atan2 %x, %x : tensor<4xf32>
  stablehlo.and %n, %n : tensor<4xui8>
  stablehlo.or %flag, %flag : tensor<i1>
  stablehlo.xor %n, %n : tensor<4xui8>
  stablehlo.shift_left %n, %n : tensor<4xui8>
  stablehlo.shift_right_arithmetic %n, %n : tensor<4xui8>
  stablehlo.shift_right_logical %n, %n : tensor<4xui8>
  stablehlo.complex %x, %x : tensor<4xcomplex<f32>>
  stablehlo.complex %x, %some : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xcomplex<f32>>
  stablehlo.compare GE, %n, %n : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xi1>
  // The specification would not have this order for floats, but jaxlib does.
  stablehlo.compare LT, %x, %x, SIGNED : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  stablehlo.select %flag, %x, %x : tensor<i1>, tensor<4xf32>
  stablehlo.select %flag, %x, %some : (tensor<i1>, tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  stablehlo.clamp %x, %x, %x : tensor<4xf32>
  stablehlo.clamp %limit, %x, %x : (tensor<f32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "stablehlo.map"(%x, %n) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<ui8>):
    stablehlo.return %b : tensor<ui8>
  }) : (tensor<4xf32>, tensor<4xui8>) -> tensor<4xui8>
  return
}

func.func @quantized(%x: tensor<2x3xf32>, %left: tensor<5x2xf32>) {
  %0 = stablehlo.uniform_quantize %x : (tensor<2x3xf32>) -> tensor<2x3x!bytes>
  %1 = stablehlo.uniform_quantize %0 : (tensor<2x3x!bytes>) -> tensor<2x3x!columns>
  stablehlo.uniform_dequantize %1 : (tensor<2x3x!columns>) -> tensor<2x3xf32>
  stablehlo.add %1, %0 : (tensor<2x3x!columns>, tensor<2x3x!bytes>) -> tensor<2x3x!columns>
  stablehlo.negate %0 : (tensor<2x3x!bytes>) -> tensor<2x3x!quant.uniform<i8:f32, 4.0>>
  stablehlo.transpose %1, dims = [1, 0] : (tensor<2x3x!columns>) -> tensor<3x2x!quant.uniform<i8:f32:0, {0.5, 0.25, 2.0}>>
  stablehlo.reshape %1 : (tensor<2x3x!columns>) -> tensor<2x3x1x!columns>
  stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<2x3x!columns>) -> tensor<2x3x9x!columns>
  stablehlo.dot_general %left, %1, contracting_dims = [1] x [0] : (tensor<5x2xf32>, tensor<2x3x!columns>) -> tensor<5x3xf32>
  return
}

func.func @moves(%x: tensor<2x6xf32>, %zero: tensor<f32>, %at: tensor<i32>, %two: tensor<2xindex>) {
  stablehlo.broadcast %x, sizes = [3] : (tensor<2x6xf32>) -> tensor<3x2x6xf32>
  stablehlo.broadcast_in_dim %x, dims = [2, 0] : (tensor<2x6xf32>) -> tensor<6x5x2xf32>
  stablehlo.dynamic_broadcast_in_dim %x, %two, dims = [0, 1] {known_nonexpanding_dimensions = array<i64: 1>}
    : (tensor<2x6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  stablehlo.reshape %x : (tensor<2x6xf32>) -> tensor<3x4xf32>
  stablehlo.dynamic_reshape %x, %two : (tensor<2x6xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  stablehlo.transpose %x, dims = [1, 0] : (tensor<2x6xf32>) -> tensor<6x2xf32>
  stablehlo.reverse %x, dims = [1] : tensor<2x6xf32>
  stablehlo.concatenate %x, %x, %x, dim = 0 : (tensor<2x6xf32>, tensor<2x6xf32>, tensor<2x6xf32>) -> tensor<6x6xf32>
  stablehlo.pad %x, %zero, low = [1, -2], high = [0, 3], interior = [2, 0] : (tensor<2x6xf32>, tensor<f32>) -> tensor<5x7xf32>
  stablehlo.dynamic_pad %x, %zero, %two, %two, %two
    : (tensor<2x6xf32>, tensor<f32>, tensor<2xindex>, tensor<2xindex>, tensor<2xindex>) -> tensor<?x?xf32>
  stablehlo.slice %x [0:2, 1:6:2] : (tensor<2x6xf32>) -> tensor<2x3xf32>
  %part = stablehlo.dynamic_slice %x, %at, %at, sizes = [1, 6] : (tensor<2x6xf32>, tensor<i32>, tensor<i32>) -> tensor<1x6xf32>
  stablehlo.dynamic_update_slice %x, %part, %at, %at : (tensor<2x6xf32>, tensor<1x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x6xf32>
  stablehlo.real_dynamic_slice %x, %two, %two, %two : (tensor<2x6xf32>, tensor<2xindex>, tensor<2xindex>, tensor<2xindex>) -> tensor<?x?xf32>
  stablehlo.get_dimension_size %x, dim = 1 : (tensor<2x6xf32>) -> tensor<i32>
  %some = stablehlo.set_dimension_size %x, %at, dim = 1 : (tensor<2x6xf32>, tensor<i32>) -> tensor<2x?xf32, #stablehlo.bounds<?, 6>>
  stablehlo.concatenate %some, %x, dim = 1 : (tensor<2x?xf32, #stablehlo.bounds<?, 6>>, tensor<2x6xf32>) -> tensor<2x?xf32, #stablehlo.bounds<?, 12>>
  return
}

func.func @indexing(%x: tensor<3x8x5xf32>, %at: tensor<7x3x1xi32>, %sizes: tensor<3xi64>) {
  %0 = "stablehlo.gather"(%x, %at) <{
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], operand_batching_dims = [0],
      start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 2>,
    slice_sizes = array<i64: 1, 1, 4>, indices_are_sorted = true
  }> : (tensor<3x8x5xf32>, tensor<7x3x1xi32>) -> tensor<7x4x3xf32>
  "stablehlo.dynamic_gather"(%x, %at, %sizes) <{
    dimension_numbers = #stablehlo.gather<offset_dims = [3, 4], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 3>
  }> : (tensor<3x8x5xf32>, tensor<7x3x1xi32>, tensor<3xi64>) -> tensor<7x3x1x?x2xf32>
  "stablehlo.scatter"(%x, %at, %0) <{
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [1],
      input_batching_dims = [0], scatter_indices_batching_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>,
    unique_indices = false
  }> ({
  ^bb0(%old: tensor<f64>, %new: tensor<f64>):
    stablehlo.return %new : tensor<f64>
  }) : (tensor<3x8x5xf32>, tensor<7x3x1xi32>, tensor<7x4x3xf32>) -> tensor<3x8x5xf64>
  "stablehlo.torch_index_select"(%x, %sizes) <{dim = 0, batch_dims = 0}> : (tensor<3x8x5xf32>, tensor<3xi64>) -> tensor<3x8x5xf32>
  "stablehlo.sort"(%x) <{dimension = -2, is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<3x8x5xf32>) -> tensor<3x8x5xf32>
  return
}

func.func @reductions(%x: tensor<4x6xf32>, %n: tensor<4x6xi8>, %zero: tensor<f32>, %none: tensor<i8>) {
  stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [1] {my.note} : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  stablehlo.reduce(%x init: %zero) across dimensions = [] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
   reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %swapped = stablehlo.add %b, %a : tensor<f32>
    stablehlo.return %swapped : tensor<f32>
  }
  stablehlo.reduce(%x init: %zero), (%n init: %none) across dimensions = [1, 0]
    : (tensor<4x6xf32>, tensor<4x6xi8>, tensor<f32>, tensor<i8>) -> (tensor<f32>, tensor<i32>)
   reducer(%a: tensor<f32>, %b: tensor<f32>) (%c: tensor<i32>, %d: tensor<i32>) {
    stablehlo.return %a, %d : tensor<f32>, tensor<i32>
  }
  %pooled = "stablehlo.reduce_window"(%x, %zero) <{
    window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 3>, base_dilations = array<i64: 1, 2>,
    window_dilations = array<i64: 1, 3>, padding = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x2xf32>
  "stablehlo.select_and_scatter"(%x, %pooled, %zero) <{window_dimensions = array<i64: 3, 5>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %keep = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %keep : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<2x2xf32>, tensor<f32>) -> tensor<4x6xf32>
  return
}

func.func @products(%m: tensor<3x4xbf16>, %v: tensor<4xbf16>, %image: tensor<2x9x4xf32>, %kernel: tensor<6x2x3xf32>, %edges: tensor<1x2xi32>) {
  stablehlo.dot %m, %v : (tensor<3x4xbf16>, tensor<4xbf16>) -> tensor<3xf32>
  stablehlo.dot %v, %v, precision = [HIGH, HIGHEST] : (tensor<4xbf16>, tensor<4xbf16>) -> tensor<bf16>
  stablehlo.dot_general %m, %v, contracting_dims = [] x [] : (tensor<3x4xbf16>, tensor<4xbf16>) -> tensor<3x4x4xbf16>
  stablehlo.dot_general %m, %m, batching_dims = [1] x [1], contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT],
    algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1,
      rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false>
    : (tensor<3x4xbf16>, tensor<3x4xbf16>) -> tensor<4xf32>
  stablehlo.einsum %m, %v, config = "ij,j->i" : (tensor<3x4xbf16>, tensor<4xbf16>) -> tensor<3xbf16>
  stablehlo.unary_einsum %m, config = "ij->j" : (tensor<3x4xbf16>) -> tensor<4xbf16>
  stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[o, i, 0]->[f, b, 0],
    window = {reverse = [1], rhs_dilate = [2], lhs_dilate = [1], pad = [[3, -1]], stride = [2]}
    {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<6x2x4xf32>
  stablehlo.convolution(%m, %m) dim_numbers = [b, f]x[o, i]->[b, f], window = {}
    {batch_group_count = 3, feature_group_count = 1} : (tensor<3x4xbf16>, tensor<3x4xbf16>) -> tensor<1x3xbf16>
  "stablehlo.dynamic_conv"(%image, %kernel, %edges) <{
    dimension_numbers = #stablehlo.conv<[b, 0, f]x[o, i, 0]->[b, 0, f]>, batch_group_count = 1, feature_group_count = 2
  }> : (tensor<2x9x4xf32>, tensor<6x2x3xf32>, tensor<1x2xi32>) -> tensor<2x?x6xf32>
  return
}

func.func @numerics(%a: tensor<5x4x4xf32>, %b: tensor<5x4x7xf32>, %each: tensor<5xf32>) {
  %half = stablehlo.fft %b, type = RFFT, length = [4, 7] : (tensor<5x4x7xf32>) -> tensor<5x4x4xcomplex<f32>>
  stablehlo.fft %half, type = IFFT, length = [4] : (tensor<5x4x4xcomplex<f32>>) -> tensor<5x4x4xcomplex<f32>>
  stablehlo.fft %half, type = IRFFT, length = [6] : (tensor<5x4x4xcomplex<f32>>) -> tensor<5x4x6xf32>
  stablehlo.cholesky %a, lower = true : tensor<5x4x4xf32>
  stablehlo.cholesky %a, lower = false : tensor<5x4x4xf32>
  "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>}>
    : (tensor<5x4x4xf32>, tensor<5x4x7xf32>) -> tensor<5x4x7xf32>
  "stablehlo.batch_norm_inference"(%a, %each, %each, %each, %each) <{epsilon = 0.5 : f32, feature_index = 0}>
    : (tensor<5x4x4xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) -> tensor<5x4x4xf32>
  "stablehlo.batch_norm_training"(%a, %each, %each) <{epsilon = 0.5 : f32, feature_index = 0}>
    : (tensor<5x4x4xf32>, tensor<5xf32>, tensor<5xf32>) -> (tensor<5x4x4xf32>, tensor<5xf32>, tensor<5xf32>)
  "stablehlo.batch_norm_grad"(%a, %each, %each, %each, %a) <{epsilon = 0.5 : f32, feature_index = 0}>
    : (tensor<5x4x4xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5x4x4xf32>) -> (tensor<5x4x4xf32>, tensor<5xf32>, tensor<5xf32>)
  return
}

func.func private @twice(tensor<2xf32>) -> tensor<2xf32>

func.func @control(%x: tensor<2xf32>, %some: tensor<?xf32>, %flag: tensor<i1>, %which: tensor<i32>) {
  "stablehlo.if"(%flag) ({
    stablehlo.return %x : tensor<2xf32>
  }, {
    stablehlo.return %some : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  "stablehlo.case"(%which) ({ stablehlo.return }, { stablehlo.return }, { stablehlo.return }) : (tensor<i32>) -> ()
  stablehlo.while(%go = %flag, %y = %x) : tensor<i1>, tensor<2xf32> attributes {my.note}
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.while() cond { stablehlo.return %go : tensor<i1> } do { stablehlo.return }
    stablehlo.return %go, %y : tensor<i1>, tensor<2xf32>
  }
  stablehlo.optimization_barrier()
  stablehlo.optimization_barrier {my.note} %x, %flag : tensor<2xf32>, tensor<i1>
  %empty = stablehlo.tuple : tuple<>
  %pair = stablehlo.tuple %empty, %x : tuple<tuple<>, tensor<2xf32>>
  stablehlo.get_tuple_element %pair[1] : (tuple<tuple<>, tensor<2xf32>>) -> tensor<2xf32>
  stablehlo.composite "my.twice" %x {composite_attributes = {}, decomposition = @twice, version = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  stablehlo.composite "my.twice$" %x ({ stablehlo.return }) {composite_attributes = {k = 2}, decomposition = @twice, version = 3 : i32}
    : (tensor<2xf32>) -> tensor<2xf32>
  stablehlo.custom_call @plain() {api_version = 1 : i32, called_computations = [], has_side_effect = false, output_operand_aliases = []} : () -> ()
  stablehlo.custom_call @"my-kernel"(%x) {
    api_version = 4 : i32, backend_config = {size = 2}, called_computations = [@twice], has_side_effect = true,
    operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<> : tensor<0xindex>, dense<0> : tensor<1xindex>],
    output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 0, operand_tuple_indices = []>]
  } : (tensor<2xf32>) -> (!stablehlo.token, tensor<2xf32>)
  %buffer = stablehlo.custom_call @Pin(%x) : (tensor<2xf32>) -> memref<2xf32>
  stablehlo.custom_call @fill(%buffer) {
    output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]
  } : (memref<2xf32>) -> memref<2xf32>
  return
}

func.func @transfers() {
  %start = stablehlo.create_token : !stablehlo.token
  %x, %read = "stablehlo.infeed"(%start) <{layout = [[0]]}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  %written = "stablehlo.outfeed"(%x, %read) <{outfeed_config = "queue"}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %sent = "stablehlo.send"(%x, %start) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}>
    : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  "stablehlo.recv"(%sent) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 1>, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}>
    : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  stablehlo.after_all %written, %sent : !stablehlo.token
  stablehlo.after_all : !stablehlo.token
  %soon = "stablehlo.async_start"(%x) ({
  ^bb0(%y: tensor<4xf32>):
    %part = stablehlo.slice %y [0:1] : (tensor<4xf32>) -> tensor<1xf32>
    stablehlo.return %part : tensor<1xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<1xf32>>
  "stablehlo.async_done"(%soon) : (!stablehlo.future<tensor<1xf32>>) -> tensor<1xf32>
  return
}

func.func @collectives(%x: tensor<4x6xf32>) {
  stablehlo.replica_id : tensor<ui32>
  stablehlo.partition_id : tensor<ui32>
  "stablehlo.all_gather"(%x, %x) <{
    all_gather_dim = 1, replica_groups = dense<[[0, 2], [3, 1]]> : tensor<2x2xi64>,
    channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids
  }> : (tensor<4x6xf32>, tensor<4x6xf32>) -> (tensor<4x12xf32>, tensor<4x?xf32>)
  "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<f64>, %b: tensor<f64>):
    stablehlo.return %a : tensor<f64>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf64>
  "stablehlo.reduce_scatter"(%x) <{scatter_dimension = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @twice, axes = []>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<2x6xf32>
  "stablehlo.all_to_all"(%x) <{split_dimension = 1, concat_dimension = 0, split_count = 3, replica_groups = dense<[[2, 0, 1]]> : tensor<1x3xi64>}>
    : (tensor<4x6xf32>) -> tensor<12x2xf32>
  "stablehlo.collective_broadcast"(%x) <{replica_groups = dense<[[5, 3]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  "stablehlo.cross-replica-sum"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

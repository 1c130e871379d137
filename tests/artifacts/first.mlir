// What StableHLO 0.9.0 had: each form of property, with values that are left out on reading and with others.
// RUN: translate --deserialize first@0.9.0.mlirbc

func.func private @types(
  tensor<i1>, tensor<2xi4>, tensor<?x3xui4>, tensor<i8>, tensor<ui8>, tensor<i16>, tensor<ui16>, tensor<ui32>,
  tensor<ui64>, tensor<1xindex>, tensor<f8E4M3FN>, tensor<f8E5M2>, tensor<bf16>, tensor<f16>, tensor<complex<f64>>,
  tensor<*xf32>, tensor<?x4xf32, #stablehlo.bounds<8, ?>>, tuple<tensor<i32>, tuple<>>, !stablehlo.token,
  tensor<2x!quant.uniform<i8<-127:127>:f32, 0.5:3>>, !shape.witness)

func.func @attributes(%x: tensor<2xf32> {my.name = "x"}) -> (tensor<2xf32> {my.rank = 1 : i32}) {
  %0 = stablehlo.constant dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>
  %1 = stablehlo.constant dense<true> : tensor<20xi1>
  %2 = stablehlo.constant dense<true> : tensor<i1>
  %3 = stablehlo.constant dense<[-8, 7]> : tensor<2xi4>
  %4 = stablehlo.constant dense<(1.0, -2.0)> : tensor<complex<f32>>
  %5 = stablehlo.abs %x {my.all = {a = [true, 1.5 : bf16, -3 : i8, 7 : index, 200 : ui8], b = f32, c = ""}} : tensor<2xf32>
  %6:2 = call @pair(%5) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %7 = stablehlo.custom_call @plain(%x) {backend_config = ""} : (tensor<2xf32>) -> tensor<2xf32>
  %8 = stablehlo.custom_call @full(%x) {
    api_version = 2 : i32, backend_config = "\00\FF", called_computations = [@pair], has_side_effect = true,
    operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>],
    output_operand_aliases = [
      #stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]
  } : (tensor<2xf32>) -> tensor<2xf32>
  stablehlo.custom_call @sink(%x) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = []} : (tensor<2xf32>) -> ()
  return %6#1 : tensor<2xf32>
}

func.func private @pair(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = stablehlo.exponential %x : tensor<2xf32>
  %1 = stablehlo.tanh %x : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

func.func @windows(%image: tensor<1x8x8x2xf32>, %kernel: tensor<3x3x2x4xf32>, %zero: tensor<f32>, %pads: tensor<2x2xi64>) {
  %0 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
    window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
    : (tensor<1x8x8x2xf32>, tensor<3x3x2x4xf32>) -> tensor<1x6x6x4xf32>
  %1 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1],
    window = {stride = [2, 2], pad = [[1, 1], [0, 1]], rhs_dilate = [1, 2], reverse = [true, false]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64,
     precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]}
    : (tensor<1x8x8x2xf32>, tensor<3x3x2x4xf32>) -> tensor<1x4x4x3xf32>
  %2 = "stablehlo.dynamic_conv"(%image, %kernel, %pads) <{
    dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>,
    batch_group_count = 1 : i64, feature_group_count = 1 : i64
  }> : (tensor<1x8x8x2xf32>, tensor<3x3x2x4xf32>, tensor<2x2xi64>) -> tensor<1x?x?x4xf32>
  %3 = "stablehlo.reduce_window"(%image, %zero) <{
    window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>
  }> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %larger = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %larger : tensor<f32>
  }) : (tensor<1x8x8x2xf32>, tensor<f32>) -> tensor<1x4x4x2xf32>
  return
}

func.func @dimensions(%m: tensor<4x4xf32>, %at: tensor<3x1xi32>, %shape: tensor<2xi32>, %zero: tensor<f32>) {
  %0 = stablehlo.dot_general %m, %m, batching_dims = [0] x [1], contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT]
    : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4xf32>
  %1 = "stablehlo.gather"(%m, %at) <{
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 4>, indices_are_sorted = false
  }> : (tensor<4x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  %2 = "stablehlo.scatter"(%m, %at, %1) <{
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
    unique_indices = true
  }> ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) : (tensor<4x4xf32>, tensor<3x1xi32>, tensor<3x4xf32>) -> tensor<4x4xf32>
  %3 = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> tensor<4xf32>
  %4 = stablehlo.dynamic_broadcast_in_dim %0, %shape, dims = [1] {known_nonexpanding_dimensions = array<i64: 0>}
    : (tensor<4xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  %5 = stablehlo.pad %m, %zero, low = [1, 1], high = [0, -1], interior = [0, 0] : (tensor<4x4xf32>, tensor<f32>) -> tensor<5x4xf32>
  %6 = stablehlo.fft %0, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  %7 = "stablehlo.sort"(%m) <{dimension = -1 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %8 = stablehlo.compare GE, %m, %m, NOTYPE : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %9 = "stablehlo.triangular_solve"(%m, %m) <{
    left_side = true, lower = false, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>
  }> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %10 = stablehlo.rng %zero, %zero, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

func.func @channels(%x: tensor<4xf32>, %token: !stablehlo.token) {
  %0 = "stablehlo.all_gather"(%x) <{
    all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
    channel_handle = #stablehlo.channel_handle<handle = 5, type = 1>, use_global_device_ids
  }> : (tensor<4xf32>) -> tensor<8xf32>
  %1 = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "stablehlo.send"(%x, %token) <{
    channel_handle = #stablehlo.channel_handle<handle = 0, type = 2>, is_host_transfer = true
  }> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %3:2 = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  return
}

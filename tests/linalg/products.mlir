// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// TAKES: [[256.0, 1.0, 1.0]]
// TAKES: [[1.0], [1.0], [1.0]]
// GIVES: [[258.0]]
func.func @narrow_floats_sum_in_f32(%a: tensor<1x3xbf16>, %b: tensor<3x1xbf16>) -> tensor<1x1xbf16> {
  %0 = stablehlo.dot %a, %b : (tensor<1x3xbf16>, tensor<3x1xbf16>) -> tensor<1x1xbf16>
  return %0 : tensor<1x1xbf16>
}

// TAKES: [[200, 2], [3, 4]]
// GIVES: [40006, 22]
func.func @unsigned_and_batched(%a: tensor<2x2xui8>) -> tensor<2xui32> {
  %0 = stablehlo.dot_general %a, %a, batching_dims = [1] x [0], contracting_dims = [0] x [1]
    : (tensor<2x2xui8>, tensor<2x2xui8>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

// TAKES: [[1, 2], [3, 4]]
// GIVES: [[7, 15], [10, 22]]
// GIVES: 5
func.func @einsum(%a: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<i32>) {
  %0 = stablehlo.einsum %a, %a, config = "...j,jk->k..." : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = stablehlo.unary_einsum %a, config = "ii->" : (tensor<2x2xi32>) -> tensor<i32>
  return %0, %1 : tensor<2x2xi32>, tensor<i32>
}

// TAKES: [[[1.0, 2.0, 3.0, 4.0]]]
// TAKES: [[[10.0, 1.0]]]
// GIVES: [[[20.0, 42.0]]]
func.func @named_convolution(%x: tensor<1x1x4xf32>, %kernel: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %0 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
    window = {stride = [2], pad = [[1, 0]], rhs_dilate = [2], reverse = [true]}
    {feature_group_count = 1, batch_group_count = 1} : (tensor<1x1x4xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
  return %0 : tensor<1x1x2xf32>
}

// TAKES: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]
// TAKES: [[[1, 10]], [[100, 1000]]]
// TAKES: [[[1, 10], [100, 1000]]]
// GIVES: [[[1, 20], [300, 4000]], [[5, 60], [700, 8000]]]
// GIVES: [[[201, 403]], [[6050, 8070]]]
func.func @groups(%x: tensor<2x2x2xi32>, %depthwise: tensor<2x1x2xi32>, %kernel: tensor<1x2x2xi32>)
    -> (tensor<2x2x2xi32>, tensor<2x1x2xi32>) {
  %0 = stablehlo.convolution(%x, %depthwise) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {lhs_dilate = [2]}
    {feature_group_count = 2, batch_group_count = 1} : (tensor<2x2x2xi32>, tensor<2x1x2xi32>) -> tensor<2x2x2xi32>
  %1 = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[f, b, 0], window = {}
    {feature_group_count = 1, batch_group_count = 2} : (tensor<2x2x2xi32>, tensor<1x2x2xi32>) -> tensor<2x1x2xi32>
  return %0, %1 : tensor<2x2x2xi32>, tensor<2x1x2xi32>
}

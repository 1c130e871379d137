// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// TAKES: [[1], [2]] : tensor<2x1xi32>
// TAKES: [2, 3]
// GIVES: [[1, 1, 1], [2, 2, 2]] : tensor<2x3xi32>
// GIVES: [[0, 1, 2], [0, 1, 2]] : tensor<2x3xi32>
// GIVES: 3
func.func @broadcast(%x: tensor<?x?xi32>, %shape: tensor<2xi64>) -> (tensor<?x?xi32>, tensor<?x3xi32>, tensor<i32>) {
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0, 1] {known_nonexpanding_dimensions = array<i64: 0>}
    : (tensor<?x?xi32>, tensor<2xi64>) -> tensor<?x?xi32>
  %1 = stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xi64>) -> tensor<?x3xi32>
  %2 = stablehlo.get_dimension_size %0, dim = 1 : (tensor<?x?xi32>) -> tensor<i32>
  return %0, %1, %2 : tensor<?x?xi32>, tensor<?x3xi32>, tensor<i32>
}

// TAKES: [[1, 2, 3], [4, 5, 6]] : tensor<2x3xi32>
// TAKES: [3, 2]
// GIVES: [[1, 2], [3, 4], [5, 6]] : tensor<3x2xi32>
// GIVES: [[1, 2], [3, 4], [5, 6]] : tensor<3x2xi32>
func.func @reshape(%x: tensor<?x3xi32>, %shape: tensor<2xi32>) -> (tensor<?x2xi32>, tensor<?x?xi32>) {
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?x3xi32>, tensor<2xi32>) -> tensor<?x2xi32>
  %1 = stablehlo.dynamic_reshape %x, %shape : (tensor<?x3xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  return %0, %1 : tensor<?x2xi32>, tensor<?x?xi32>
}

// TAKES: [1, 2, 3] : tensor<3xi32>
// TAKES: [-1]
// TAKES: [2]
// TAKES: [1]
// GIVES: [0, 2, 0, 3, 0, 0] : tensor<6xi32>
// GIVES: [2] : tensor<1xi32>
func.func @pad_and_slice(%x: tensor<?xi32>, %low: tensor<1xi32>, %two: tensor<1xi32>, %one: tensor<1xi32>)
    -> (tensor<?xi32>, tensor<?xi32>) {
  %fill = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_pad %x, %fill, %low, %two, %one
    : (tensor<?xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %1 = stablehlo.real_dynamic_slice %x, %one, %two, %two
    : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %0, %1 : tensor<?xi32>, tensor<?xi32>
}

// TAKES: [1, 2, 3, 4]
// TAKES: 3
// GIVES: 6
func.func @bounded(%x: tensor<4xi32>, %size: tensor<i32>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.set_dimension_size %x, %size, dim = 0
    : (tensor<4xi32>, tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<4>>
  %1 = stablehlo.reduce(%0 init: %zero) applies stablehlo.add across dimensions = [0]
    : (tensor<?xi32, #stablehlo.bounds<4>>, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

// TAKES: [[[1], [2], [3]]] : tensor<1x3x1xi32>
// TAKES: [[[10]], [[1]]]
// TAKES: [[1, -1]]
// GIVES: [[[1], [12]]] : tensor<1x2x1xi32>
func.func @conv(%x: tensor<?x?x1xi32>, %kernel: tensor<2x1x1xi32>, %padding: tensor<1x2xi32>) -> tensor<?x?x1xi32> {
  %0 = "stablehlo.dynamic_conv"(%x, %kernel, %padding) {
    dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1, batch_group_count = 1
  } : (tensor<?x?x1xi32>, tensor<2x1x1xi32>, tensor<1x2xi32>) -> tensor<?x?x1xi32>
  return %0 : tensor<?x?x1xi32>
}

// TAKES: [5, 1, 4, 2, 3] : tensor<5xi32>
// GIVES: [1, 2, 3, 4, 5] : tensor<5xi32>
func.func @sort(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func private @plus(%a: tensor<ui8>, %b: tensor<ui8>) -> tensor<ui8> {
  %0 = stablehlo.add %a, %b : tensor<ui8>
  return %0 : tensor<ui8>
}

// TAKES: [1, 2, 200] : tensor<3xi8>
// TAKES: [3]
// TAKES: [[2, 0]]
// GIVES: [1, 3, 203] : tensor<3xi8>
func.func @symbolic_window(%x: tensor<?xui8>, %size: tensor<1xi32>, %padding: tensor<1x2xi32>) -> tensor<?xui8> {
  %zero = stablehlo.constant dense<0> : tensor<ui8>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %0 = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%x, %zero, %size, %one, %one, %one, %padding)
    {called_computations = [@plus]}
    : (tensor<?xui8>, tensor<ui8>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>)
    -> tensor<?xui8>
  return %0 : tensor<?xui8>
}

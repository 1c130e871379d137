// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// GIVES: [200, 1]
// GIVES: [[0.0, 1.0, 2.0], [0.0, 1.0, 2.0]]
// GIVES: [(0.0, 0.0), (1.0, 0.0)]
func.func @constant_and_iota() -> (tensor<2xui8>, tensor<2x3xf32>, tensor<2xcomplex<f32>>) {
  %0 = stablehlo.constant dense<[200, 1]> : tensor<2xui8>
  %1 = stablehlo.iota dim = 1 : tensor<2x3xf32>
  %2 = stablehlo.iota dim = 0 : tensor<2xcomplex<f32>>
  return %0, %1, %2 : tensor<2xui8>, tensor<2x3xf32>, tensor<2xcomplex<f32>>
}

// TAKES: [[1], [2]]
// GIVES: [[1, 2], [1, 2], [1, 2]]
// GIVES: [[[1], [2]], [[1], [2]]]
func.func @broadcasts(%x: tensor<2x1xi32>) -> (tensor<3x2xi32>, tensor<2x2x1xi32>) {
  %0 = stablehlo.broadcast_in_dim %x, dims = [1, 0] : (tensor<2x1xi32>) -> tensor<3x2xi32>
  %1 = stablehlo.broadcast %x, sizes = [2] : (tensor<2x1xi32>) -> tensor<2x2x1xi32>
  return %0, %1 : tensor<3x2xi32>, tensor<2x2x1xi32>
}

// TAKES: [[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]
// GIVES: [[[[1], [2]], [[3], [4]], [[5], [6]]], [[[7], [8]], [[9], [10]], [[11], [12]]]]
func.func @reshape_keeps_the_first_axis(%x: tensor<2x2x3xi32>) -> tensor<2x3x2x1xi32> {
  %0 = stablehlo.reshape %x : (tensor<2x2x3xi32>) -> tensor<2x3x2x1xi32>
  return %0 : tensor<2x3x2x1xi32>
}

// TAKES: [[1, 2, 3], [4, 5, 6]]
// GIVES: [[3, 6], [2, 5], [1, 4], [1, 3], [4, 6]]
func.func @rearrange(%x: tensor<2x3xi32>) -> tensor<5x2xi32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = stablehlo.reverse %0, dims = [0] : tensor<3x2xi32>
  %2 = stablehlo.slice %x [0:2, 0:3:2] : (tensor<2x3xi32>) -> tensor<2x2xi32>
  %3 = stablehlo.slice %x [2:2, 0:2] : (tensor<2x3xi32>) -> tensor<0x2xi32>
  %4 = stablehlo.concatenate %1, %2, %3, dim = 0 : (tensor<3x2xi32>, tensor<2x2xi32>, tensor<0x2xi32>) -> tensor<5x2xi32>
  return %4 : tensor<5x2xi32>
}

// TAKES: [1, 2, 3]
// GIVES: [9, 1, 2, 3, 9, 9]
// GIVES: [9, 9, 2, 9, 9]
// GIVES: [9, 9]
func.func @pad(%x: tensor<3xi32>) -> (tensor<6xi32>, tensor<5xi32>, tensor<2xi32>) {
  %fill = stablehlo.constant dense<9> : tensor<i32>
  %edges = stablehlo.pad %x, %fill, low = [1], high = [2], interior = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<6xi32>
  %cut = stablehlo.pad %x, %fill, low = [-1], high = [-1], interior = [2] : (tensor<3xi32>, tensor<i32>) -> tensor<5xi32>
  %gone = stablehlo.pad %x, %fill, low = [-4], high = [3], interior = [0] : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
  return %edges, %cut, %gone : tensor<6xi32>, tensor<5xi32>, tensor<2xi32>
}

// TAKES: [1, 2, 3, 4]
// TAKES: 200
// TAKES: -5
// GIVES: [3, 4, 3, 4]
func.func @starts_are_clamped(%x: tensor<4xi32>, %high: tensor<ui8>, %low: tensor<i8>) -> tensor<4xi32> {
  %0 = stablehlo.dynamic_slice %x, %high, sizes = [2] : (tensor<4xi32>, tensor<ui8>) -> tensor<2xi32>
  %1 = stablehlo.dynamic_update_slice %x, %0, %low : (tensor<4xi32>, tensor<2xi32>, tensor<i8>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// RUN: opt %s --chlo-legalize-to-stablehlo

// TAKES: [[1, 2, 3], [4, 5, 6]]
// TAKES: [2, 200]
// GIVES: [[true, false, false], [true, true, true]]
func.func @placed(%x: tensor<2x3xui8>, %y: tensor<2xui8>) -> tensor<2x3xi1> {
  %0 = chlo.broadcast_compare %x, %y
      {broadcast_dimensions = array<i64: 0>, comparison_direction = #chlo<comparison_direction LT>}
      : (tensor<2x3xui8>, tensor<2xui8>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// Only the sizes at run time tell which side is stretched.
// TAKES: [[10.0], [20.0]] : tensor<2x1xf32>
// TAKES: [1.0, 2.0, 3.0] : tensor<3xf32>
// GIVES: [[11.0, 12.0, 13.0], [21.0, 22.0, 23.0]] : tensor<2x3xf32>
func.func @dynamic(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<?x?xf32> {
  %0 = chlo.broadcast_add %x, %y : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// TAKES: [0.0, 1.0] : tensor<2xf16>
// GIVES: [0.0, 0.7854] : tensor<2xf16>
// GIVES: [7, 7] : tensor<2xi32>
// WITHIN: 1e-3
func.func @constants(%x: tensor<?xf16>) -> (tensor<?xf16>, tensor<?xi32>) {
  %0 = chlo.atan %x : tensor<?xf16> -> tensor<?xf16>
  %1 = "chlo.constant_like"(%x) {value = 7 : i32} : (tensor<?xf16>) -> tensor<?xi32>
  return %0, %1 : tensor<?xf16>, tensor<?xi32>
}

// Of equal elements, the first comes first.
// TAKES: [[1.0, 5.0, 3.0, 5.0]] : tensor<1x4xf32>
// GIVES: [[5.0, 5.0, 3.0]] : tensor<1x3xf32>
// GIVES: [[1, 3, 2]] : tensor<1x3xi32>
func.func @top_k(%x: tensor<?x4xf32>) -> (tensor<?x3xf32>, tensor<?x3xi32>) {
  %0:2 = chlo.top_k(%x, k = 3) : tensor<?x4xf32> -> (tensor<?x3xf32>, tensor<?x3xi32>)
  return %0#0, %0#1 : tensor<?x3xf32>, tensor<?x3xi32>
}

// The last row is in no group.
// TAKES: [[1, 2], [3, 4], [5, 6], [7, 8]]
// TAKES: [[[1], [1]], [[10], [100]]]
// TAKES: [1, 2]
// GIVES: [[3], [430], [650], [0]]
func.func @ragged_rows(%x: tensor<4x2xi32>, %y: tensor<2x2x1xi32>, %sizes: tensor<2xi32>) -> tensor<4x1xi32> {
  %0 = "chlo.ragged_dot"(%x, %y, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
    lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}
      : (tensor<4x2xi32>, tensor<2x2x1xi32>, tensor<2xi32>) -> tensor<4x1xi32>
  return %0 : tensor<4x1xi32>
}

// TAKES: [[1, 2, 3], [4, 5, 6]]
// TAKES: [[1, 10, 100], [1, 10, 100]]
// TAKES: [[1, 2], [2, 1]]
// GIVES: [[1, 54], [320, 600]]
func.func @ragged_sums(%x: tensor<2x3xi32>, %y: tensor<2x3xi32>, %sizes: tensor<2x2xi64>) -> tensor<2x2xi32> {
  %0 = "chlo.ragged_dot"(%x, %y, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
    lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [1]>}
      : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x2xi64>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// TAKES: [1, 2, 3]
// TAKES: 10
// GIVES: [16, 15, 13]
// GIVES: 16
func.func @scan(%x: tensor<3xi32>, %start: tensor<i32>) -> (tensor<3xi32>, tensor<i32>) {
  %0:2 = "chlo.scan"(%x, %start) <{
    dimension = 0, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>
  }> ({
  ^bb0(%element: tensor<i32>, %sum: tensor<i32>):
    %next = stablehlo.add %element, %sum : tensor<i32>
    stablehlo.return %next, %next : tensor<i32>, tensor<i32>
  }) : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<3xi32>, tensor<i32>
}

// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// TAKES: [[1, 2, 3], [4, 5, 6]]
// TAKES: [[1, 18446744073709551615], [0, 0]]
// GIVES: [[[2, 3], [5, 6]], [[1, 2], [4, 5]]]
func.func @gather_batched(%x: tensor<2x3xi32>, %at: tensor<2x2xui64>) -> tensor<2x2x2xi32> {
  %0 = "stablehlo.gather"(%x, %at) {
    dimension_numbers = #stablehlo.gather<offset_dims = [2], operand_batching_dims = [0],
      start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 2>,
    slice_sizes = array<i64: 1, 2>
  } : (tensor<2x3xi32>, tensor<2x2xui64>) -> tensor<2x2x2xi32>
  return %0 : tensor<2x2x2xi32>
}

// TAKES: [[1, 2, 3], [4, 5, 6]]
// TAKES: [2, 0]
// GIVES: [3, 4]
func.func @index_select(%x: tensor<2x3xi32>, %at: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "stablehlo.torch_index_select"(%x, %at) {dim = -1, batch_dims = 1}
    : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// TAKES: [0, 0, 0]
// TAKES: [2, -1, 2, 3]
// TAKES: [1, 10, 100, 1000]
// GIVES: [0, 0, 101]
func.func @scatter_elements(%x: tensor<3xi32>, %at: tensor<4xi32>, %updates: tensor<4xi32>) -> tensor<3xi32> {
  %0 = "stablehlo.scatter"(%x, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %sum = stablehlo.add %old, %new : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0],
      index_vector_dim = 1>
  } : (tensor<3xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// TAKES: [0, 0, 0, 0]
// TAKES: [0, 3]
// TAKES: [[1, 2], [3, 4]]
// GIVES: [1, 2, 0, 0]
func.func @window_partly_outside(%x: tensor<4xi32>, %at: tensor<2xi32>, %updates: tensor<2x2xi32>) -> tensor<4xi32> {
  %0 = "stablehlo.scatter"(%x, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0],
      index_vector_dim = 1>
  } : (tensor<4xi32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// TAKES: [[200, 1], [7, 1], [200, 0]]
// TAKES: [[1, 2], [3, 4], [5, 6]]
// GIVES: [[7, 0], [200, 1], [200, 1]]
// GIVES: [[3, 6], [1, 2], [5, 4]]
func.func @stable_sort(%keys: tensor<3x2xui8>, %values: tensor<3x2xi32>) -> (tensor<3x2xui8>, tensor<3x2xi32>) {
  %0:2 = "stablehlo.sort"(%keys, %values) ({
  ^bb0(%a: tensor<ui8>, %b: tensor<ui8>, %c: tensor<i32>, %d: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) {dimension = 0, is_stable = true} : (tensor<3x2xui8>, tensor<3x2xi32>) -> (tensor<3x2xui8>, tensor<3x2xi32>)
  return %0#0, %0#1 : tensor<3x2xui8>, tensor<3x2xi32>
}

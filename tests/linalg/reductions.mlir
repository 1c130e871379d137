// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// TAKES: [[1, 200], [3, 4]]
// TAKES: 10
// GIVES: 218
func.func @widening(%x: tensor<2x2xui8>, %initial: tensor<ui8>) -> tensor<ui32> {
  %0 = "stablehlo.reduce"(%x, %initial) ({
  ^bb0(%a: tensor<ui32>, %b: tensor<ui32>):
    %sum = stablehlo.add %a, %b : tensor<ui32>
    stablehlo.return %sum : tensor<ui32>
  }) {dimensions = array<i64: 0, 1>} : (tensor<2x2xui8>, tensor<ui8>) -> tensor<ui32>
  return %0 : tensor<ui32>
}

func.func private @larger(%a: tensor<ui8>, %b: tensor<ui8>) -> tensor<ui8> {
  %0 = stablehlo.maximum %a, %b : tensor<ui8>
  return %0 : tensor<ui8>
}

// TAKES: [1, 200, 7]
// TAKES: 5
// GIVES: [6, 201, 8]
func.func @call_and_outer_value(%x: tensor<3xui8>, %least: tensor<ui8>) -> tensor<3xui8> {
  %0 = "stablehlo.map"(%x) ({
  ^bb0(%a: tensor<ui8>):
    %one = stablehlo.constant dense<1> : tensor<ui8>
    %larger = func.call @larger(%a, %least) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
    %next = stablehlo.add %larger, %one : tensor<ui8>
    stablehlo.return %next : tensor<ui8>
  }) {dimensions = array<i64: 0>} : (tensor<3xui8>) -> tensor<3xui8>
  return %0 : tensor<3xui8>
}

// TAKES: [[1, 5, 2, 4, 3]]
// GIVES: [[5, 2, 4, 3]]
func.func @pooling(%x: tensor<1x5xi32>) -> tensor<1x4xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %max = stablehlo.maximum %a, %b : tensor<i32>
    stablehlo.return %max : tensor<i32>
  }) {
    window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 2>, window_dilations = array<i64: 1, 3>,
    base_dilations = array<i64: 1, 2>, padding = dense<[[0, 0], [1, 0]]> : tensor<2x2xi64>
  } : (tensor<1x5xi32>, tensor<i32>) -> tensor<1x4xi32>
  return %0 : tensor<1x4xi32>
}

// TAKES: [[1, 2, 3], [4, 5, 6]]
// GIVES: [[6, 5, 3], [15, 11, 6]]
func.func @cumulative_sum_from_the_end(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 1, 3>, padding = dense<[[0, 0], [0, 2]]> : tensor<2x2xi64>}
    : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// TAKES: [-1, -3, 7, 7, 2]
// TAKES: [1, 10, 100]
// GIVES: [1, 0, 10, 100, 0]
func.func @overlaps_ties_and_padding(%x: tensor<5xi32>, %source: tensor<3xi32>) -> tensor<5xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.select_and_scatter"(%x, %source, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %stays = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %stays : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 3>, window_strides = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>}
    : (tensor<5xi32>, tensor<3xi32>, tensor<i32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

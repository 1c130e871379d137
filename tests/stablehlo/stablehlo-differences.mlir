// RUN: opt %s --split-input-file
// RUN: opt %s --split-input-file --mlir-print-op-generic
// DIFFERS: jaxlib 0.10.2 refuses older and newer StableHLO, and prints some ops in a way that loses a part of them.

// Older releases had dense elements of rank 1 for lists.
func.func @older(%x: tensor<1x4x1xf32>, %v: tensor<4xf32>) {
  "stablehlo.transpose"(%x) {permutation = dense<[1, 2, 0]> : tensor<3xi64>} : (tensor<1x4x1xf32>) -> tensor<4x1x1xf32>
  "stablehlo.slice"(%v) <{start_indices = dense<1> : tensor<1xi64>, limit_indices = dense<3> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}>
    : (tensor<4xf32>) -> tensor<2xf32>
  "stablehlo.reverse"(%v) {dimensions = dense<> : tensor<0xi64>, my.list = dense<1> : tensor<1xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  "stablehlo.convolution"(%x, %x) {
    dimension_numbers = #stablehlo.conv<[b, 0, f]x[i, 0, o]->[b, 0, f]>, batch_group_count = 1, feature_group_count = 1,
    window_strides = dense<2> : tensor<1xi64>, window_reversal = dense<true> : tensor<1xi1>, padding = dense<0> : tensor<1x2xi64>
  } : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
  chlo.broadcast_add %x, %v {broadcast_dimensions = dense<1> : tensor<1xi64>} : (tensor<1x4x1xf32>, tensor<4xf32>) -> tensor<1x4x1xf32>
  stablehlo.constant dense<[1, 2]> : tensor<2xi64>
  return
}
// -----
%x = "my.value"() : () -> tensor<4xf32>
"stablehlo.reverse"(%x) {dimensions = dense<0> : tensor<1x1xi64>} : (tensor<4xf32>) -> tensor<4xf32>
// -----
%x = "my.value"() : () -> tensor<4xf32>
"stablehlo.reverse"(%x) {dimensions = dense<0> : tensor<1000000000000xi64>} : (tensor<4xf32>) -> tensor<4xf32>
// -----
// These came with StableHLO 1.18 to 1.20.
func.func @newer(%x: tensor<8xf32>, %roots: tensor<2xi32>) {
  "stablehlo.collective_broadcast"(%x, %x, %roots) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, has_dynamic_root}
    : (tensor<8xf32>, tensor<8xf32>, tensor<2xi32>) -> (tensor<8xf32>, tensor<8xf32>)
  "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<8xf32>) -> tensor<8xf32>
  "stablehlo.custom_call"() <{call_target_name = "property", result_tilings = [[dense<4> : tensor<1xindex>]]}> : () -> tensor<8xf32>
  stablehlo.custom_call @attribute() {result_tilings = [[dense<4> : tensor<1xindex>]]} : () -> tensor<8xf32>
  chlo.top_k(%x, k = 2, is_stable = false) : tensor<8xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return
}
// -----
%x, %roots = "my.values"() : () -> (tensor<8xf32>, tensor<2xi32>)
"stablehlo.collective_broadcast"(%x, %roots) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, has_dynamic_root} : (tensor<8xf32>, tensor<2xi32>) -> tensor<8xf32>
// -----
// jaxlib would drop the attribute and the dynamic size, print a comma that it cannot read, and abort on the last.
func.func @kept(%x: tensor<4xf32>, %zero: tensor<f32>, %flag: tensor<i1>) {
  stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
   reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %sum = stablehlo.add %a, %b {my.note} : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }
  "stablehlo.while"(%x) ({
  ^bb0(%y: tensor<?xf32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%y: tensor<?xf32>):
    stablehlo.return %y : tensor<?xf32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  stablehlo.dynamic_slice %zero, , sizes = [] : (tensor<f32>) -> tensor<f32>
  "my.op"() {layouts = #stablehlo.conv<raw input_batch_dimension = 9>} : () -> ()
  return
}
// -----
// jaxlib lets these sizes wrap around, or be negative.
%x, %zero = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
stablehlo.pad %x, %zero, low = [0], high = [0], interior = [9223372036854775807] : (tensor<4xf32>, tensor<f32>) -> tensor<?xf32>
// -----
%x = "my.value"() : () -> tensor<?xf32>
chlo.top_k(%x, k = -1) : tensor<?xf32> -> (tensor<?xf32>, tensor<?xi32>)

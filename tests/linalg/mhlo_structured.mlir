// RUN: opt %s --hlo-legalize-to-linalg --cse

// TAKES: [3.0, 1.0, 2.0, 1.0]
// GIVES: [1.0, 1.0, 2.0]
// GIVES: [1, 3, 2]
func.func @smallest(%x: tensor<4xf32>) -> (tensor<3xf32>, tensor<3xi32>) {
  %0:2 = "mhlo.topk"(%x) {k = 3, largest = false} : (tensor<4xf32>) -> (tensor<3xf32>, tensor<3xi32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xi32>
}

// TAKES: [1, 200, 3]
// GIVES: [1, 3]
func.func @fusion(%x: tensor<3xui8>) -> tensor<2xui8> {
  %0 = "mhlo.fusion"(%x) ({
  ^bb0(%a: tensor<3xui8>):
    %copy = "mhlo.copy"(%a) : (tensor<3xui8>) -> tensor<3xui8>
    %ends = "mhlo.slice"(%copy) {
      start_indices = dense<0> : tensor<1xi64>, limit_indices = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>
    } : (tensor<3xui8>) -> tensor<2xui8>
    "mhlo.return"(%ends) : (tensor<2xui8>) -> ()
  }) : (tensor<3xui8>) -> tensor<2xui8>
  return %0 : tensor<2xui8>
}

// TAKES: [[[1], [2], [3]]]
// TAKES: [[[10]], [[1]]]
// GIVES: [[[1], [23]]]
func.func @dynamic_conv(%x: tensor<1x3x1xi32>, %kernel: tensor<2x1x1xi32>) -> tensor<1x2x1xi32> {
  %padding = "mhlo.constant"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "mhlo.dynamic_conv"(%x, %kernel, %padding) {
    dimension_numbers = #mhlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1, batch_group_count = 1,
    window_strides = dense<2> : tensor<1xi64>
  } : (tensor<1x3x1xi32>, tensor<2x1x1xi32>, tensor<2xi32>) -> tensor<1x2x1xi32>
  return %0 : tensor<1x2x1xi32>
}

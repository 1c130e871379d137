// RUN: opt %s --hlo-legalize-to-linalg

// TAKES: [1, 200]
// TAKES: [100, 100]
// GIVES: [false, true]
func.func @compare(%x: tensor<2xui8>, %y: tensor<2xui8>) -> tensor<2xi1> {
  %0 = "mhlo.compare"(%x, %y) {comparison_direction = #mhlo<comparison_direction GE>, my.id = 7}
      : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// TAKES: [0.5, -2.0]
// GIVES: [0.5204999, -0.9953223]
// WITHIN: 1e-6
func.func @special(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "mhlo.erf"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

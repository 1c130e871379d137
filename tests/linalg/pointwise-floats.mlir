// RUN: opt %s --stablehlo-legalize-to-linalg

// TAKES: [-0.0, 0x7FC00000, 1.0, 0xFF800000]
// TAKES: [0.0, 2.0, 0x7FC00000, -1.0]
// GIVES: [0.0, 0x7FC00000, 0x7FC00000, -1.0]
// GIVES: [-0.0, 0x7FC00000, 0x7FC00000, 0xFF800000]
// GIVES: [false, true, true, true]
// GIVES: [false, false, false, true]
// GIVES: [true, false, true, true]
func.func @order(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = stablehlo.maximum %x, %y : tensor<4xf32>
  %1 = stablehlo.minimum %x, %y : tensor<4xf32>
  %2 = stablehlo.compare NE, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %3 = stablehlo.compare LT, %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %4 = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0, %1, %2, %3, %4 : tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// TAKES: [-0.0, -2.5, 0.5, 0x7E00, 0x7C00]
// GIVES: [-0.0, -1.0, 1.0, 0x7E00, 1.0]
// GIVES: [-0.0, -3.0, 1.0, 0x7E00, 0x7C00]
// GIVES: [-0.0, -2.0, 0.0, 0x7E00, 0x7C00]
// GIVES: [true, true, true, false, false]
func.func @exact(%x: tensor<5xf16>) -> (tensor<5xf16>, tensor<5xf16>, tensor<5xf16>, tensor<5xi1>) {
  %0 = stablehlo.sign %x : tensor<5xf16>
  %1 = stablehlo.round_nearest_afz %x : tensor<5xf16>
  %2 = stablehlo.round_nearest_even %x : tensor<5xf16>
  %3 = stablehlo.is_finite %x : (tensor<5xf16>) -> tensor<5xi1>
  return %0, %1, %2, %3 : tensor<5xf16>, tensor<5xf16>, tensor<5xf16>, tensor<5xi1>
}

// Ties go to even. What would be subnormal becomes 0.
// TAKES: [1.0004883, 1.0014648, 65520.0, -1.0e-06, 0x7FC00000]
// GIVES: [1.0, 1.0019531, 0x7F800000, -0.0, 0x7FC00000]
func.func @reduce_precision(%x: tensor<5xf32>) -> tensor<5xf32> {
  %0 = stablehlo.reduce_precision %x, format = e5m10 : tensor<5xf32>
  return %0 : tensor<5xf32>
}

// TAKES: [1.0e-12, 0.5, 3.0]
// GIVES: [1.0000000000005e-12, 0.6487212707001282, 19.085536923187668]
// GIVES: [9.999999999995e-13, 0.4054651081081644, 1.3862943611198906]
// GIVES: [0.50000000000025, 0.6224593312018546, 0.9525741268224334]
// GIVES: [0.0001, 0.7937005259840998, 1.4422495703074083]
// GIVES: [1000000.0, 1.4142135623730951, 0.5773502691896257]
// WITHIN: 1e-14
func.func @inexact(%x: tensor<3xf64>) -> (tensor<3xf64>, tensor<3xf64>, tensor<3xf64>, tensor<3xf64>, tensor<3xf64>) {
  %0 = stablehlo.exponential_minus_one %x : tensor<3xf64>
  %1 = stablehlo.log_plus_one %x : tensor<3xf64>
  %2 = stablehlo.logistic %x : tensor<3xf64>
  %3 = stablehlo.cbrt %x : tensor<3xf64>
  %4 = stablehlo.rsqrt %x : tensor<3xf64>
  return %0, %1, %2, %3, %4 : tensor<3xf64>, tensor<3xf64>, tensor<3xf64>, tensor<3xf64>, tensor<3xf64>
}

// TAKES: [(1.0e-09, 2.0e-09), (-1.5, 2.0)]
// TAKES: [(1.0, 1.0), (0.5, -3.0)]
// GIVES: [(1.5000000000000002e-09, 5.0e-10), (-0.7297297297297297, -0.3783783783783784)]
// GIVES: [2.2360679774997897e-09, 2.5]
// GIVES: [(9.999999985e-10, 2.000000002e-09), (-1.0928549102840264, 0.2028916804701695)]
// GIVES: [(0.0012196165079717577, 0.000471711267789389), (1.0039937871212632, 0.9132426976122486)]
// GIVES: [(1.0, 1.0), (0.5, -3.0)]
// GIVES: [true, true]
// WITHIN: 1e-14
func.func @complex(%x: tensor<2xcomplex<f64>>, %y: tensor<2xcomplex<f64>>) -> (tensor<2xcomplex<f64>>, tensor<2xf64>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xi1>) {
  %0 = stablehlo.divide %x, %y : tensor<2xcomplex<f64>>
  %1 = stablehlo.abs %x : (tensor<2xcomplex<f64>>) -> tensor<2xf64>
  %2 = stablehlo.exponential_minus_one %x : tensor<2xcomplex<f64>>
  %3 = stablehlo.cbrt %x : tensor<2xcomplex<f64>>
  %4 = stablehlo.maximum %x, %y : tensor<2xcomplex<f64>>
  %5 = stablehlo.compare LT, %x, %y : (tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) -> tensor<2xi1>
  return %0, %1, %2, %3, %4, %5 : tensor<2xcomplex<f64>>, tensor<2xf64>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xi1>
}

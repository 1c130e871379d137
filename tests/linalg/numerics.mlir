// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// TAKES: [1.0, 2.0, 7.0, 4.0, -5.0, 3.0]
// GIVES: [(-1.5, -9.526279), (1.5, 11.258329)]
// GIVES: [1.0, 2.0000005, 6.9999995, 4.0, -4.9999995, 3.0]
// WITHIN: 1e-5
func.func @fft_round_trip(%x: tensor<6xf32>) -> (tensor<2xcomplex<f32>>, tensor<6xf32>) {
  %0 = stablehlo.fft %x, type = RFFT, length = [6] : (tensor<6xf32>) -> tensor<4xcomplex<f32>>
  %1 = stablehlo.slice %0 [1:3] : (tensor<4xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %2 = stablehlo.fft %0, type = IRFFT, length = [6] : (tensor<4xcomplex<f32>>) -> tensor<6xf32>
  return %1, %2 : tensor<2xcomplex<f32>>, tensor<6xf32>
}

// TAKES: [[[4.0, 2.0], [99.0, 10.0]], [[1.0, 2.0], [99.0, 1.0]]]
// GIVES: [[[2.0, 1.0], [0.0, 3.0]]]
// GIVES: [[[true, true], [true, true]], [[false, false], [false, false]]]
func.func @cholesky_upper(%a: tensor<2x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<2x2x2xi1>) {
  %0 = stablehlo.cholesky %a : tensor<2x2x2xf32>
  %1 = stablehlo.slice %0 [0:1, 0:2, 0:2] : (tensor<2x2x2xf32>) -> tensor<1x2x2xf32>
  %2 = stablehlo.is_finite %0 : (tensor<2x2x2xf32>) -> tensor<2x2x2xi1>
  return %1, %2 : tensor<1x2x2xf32>, tensor<2x2x2xi1>
}

// TAKES: [[2.0, 99.0], [1.0, 4.0]]
// TAKES: [[7.0, 12.0]]
// GIVES: [[2.0, 3.0]]
func.func @solve_from_the_right(%a: tensor<2x2xf32>, %b: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "stablehlo.triangular_solve"(%a, %b)
    {left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}
    : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// TAKES: [[1.0, 2.0], [3.0, 8.0], [8.0, -1.0]]
// TAKES: [2.0, 0.5]
// GIVES: [[0.31414557, 0.38214886], [1.4380486, 1.0892556], [4.2478056, 0.028595477]]
// GIVES: [[-0.29916906, -0.0030864167], [-0.09972298, 0.015432098], [0.39889193, -0.012345676]]
// GIVES: [4.1052623, 1.1666666]
// WITHIN: 1e-4
func.func @batch_norm(%x: tensor<3x2xf32>, %scale: tensor<2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>, tensor<2xf32>) {
  %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %scale, %scale) {epsilon = 4.0 : f32, feature_index = 1}
    : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  %0:3 = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %y) {epsilon = 4.0 : f32, feature_index = 1}
    : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>)
    -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %y, %0#0, %0#1 : tensor<3x2xf32>, tensor<3x2xf32>, tensor<2xf32>
}

// RUN: opt %s --stablehlo-legalize-to-linalg

// An operand of rank 0 has an empty map.
// TAKES: false
// TAKES: 2
// TAKES: [1, 100, 250]
// TAKES: 200
// GIVES: [2, 100, 200]
func.func @scalars(%p: tensor<i1>, %low: tensor<ui8>, %x: tensor<3xui8>, %high: tensor<ui8>) -> tensor<3xui8> {
  %0 = stablehlo.clamp %low, %x, %high : (tensor<ui8>, tensor<3xui8>, tensor<ui8>) -> tensor<3xui8>
  %1 = stablehlo.select %p, %x, %0 : tensor<i1>, tensor<3xui8>
  return %1 : tensor<3xui8>
}

// TAKES: [[1.0, 2.0]] : tensor<1x2xf32>
// TAKES: [[0.5, 4.0]] : tensor<1x2xf32>
// GIVES: [[0.5, -2.0]] : tensor<1x2xf32>
func.func @dynamic(%x: tensor<?x2xf32>, %y: tensor<?x?xf32>) -> tensor<?x2xf32> {
  %0 = stablehlo.subtract %x, %y : (tensor<?x2xf32>, tensor<?x?xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

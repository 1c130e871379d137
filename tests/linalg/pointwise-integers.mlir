// RUN: opt %s --stablehlo-legalize-to-linalg

// TAKES: [false, false, true, true]
// TAKES: [false, true, false, true]
// GIVES: [false, true, true, true]
// GIVES: [false, false, false, true]
// GIVES: [false, true, true, true]
// GIVES: [false, false, false, true]
// GIVES: [false, true, false, false]
// GIVES: [true, true, false, false]
func.func @booleans(%x: tensor<4xi1>, %y: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = stablehlo.add %x, %y : tensor<4xi1>
  %1 = stablehlo.multiply %x, %y : tensor<4xi1>
  %2 = stablehlo.maximum %x, %y : tensor<4xi1>
  %3 = stablehlo.minimum %x, %y : tensor<4xi1>
  %4 = stablehlo.compare LT, %x, %y : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %5 = stablehlo.not %x : tensor<4xi1>
  return %0, %1, %2, %3, %4, %5 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// Neither a zero nor an overflow may trap.
// TAKES: [-7, 7, -128, 5]
// TAKES: [2, 0, -1, -3]
// GIVES: [-3, -1, -128, -1]
// GIVES: [-1, 7, 0, 2]
func.func @signed_division(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.divide %x, %y : tensor<4xi8>
  %1 = stablehlo.remainder %x, %y : tensor<4xi8>
  return %0, %1 : tensor<4xi8>, tensor<4xi8>
}

// TAKES: [200, 7, 128]
// TAKES: [3, 0, 255]
// GIVES: [66, 255, 0]
// GIVES: [2, 7, 128]
// GIVES: [200, 7, 255]
// GIVES: [true, true, false]
func.func @unsigned(%x: tensor<3xui8>, %y: tensor<3xui8>) -> (tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xi1>) {
  %0 = stablehlo.divide %x, %y : tensor<3xui8>
  %1 = stablehlo.remainder %x, %y : tensor<3xui8>
  %2 = stablehlo.maximum %x, %y : tensor<3xui8>
  %3 = stablehlo.compare GT, %x, %y : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
  return %0, %1, %2, %3 : tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xi1>
}

// The count is unsigned, and may pass the width.
// TAKES: [-64, -64, -64, 64]
// TAKES: [1, 8, -1, 9]
// GIVES: [-128, 0, 0, 0]
// GIVES: [96, 0, 0, 0]
// GIVES: [-32, -1, -1, 0]
func.func @shifts(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.shift_left %x, %y : tensor<4xi8>
  %1 = stablehlo.shift_right_logical %x, %y : tensor<4xi8>
  %2 = stablehlo.shift_right_arithmetic %x, %y : tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// TAKES: [3, 2, 1, -1, 0, 0]
// TAKES: [4, -1, -5, -3, -2, 0]
// GIVES: [81, 0, 1, -1, 0, 1]
func.func @signed_power(%x: tensor<6xi32>, %y: tensor<6xi32>) -> tensor<6xi32> {
  %0 = stablehlo.power %x, %y : tensor<6xi32>
  return %0 : tensor<6xi32>
}

// TAKES: [3, 3, 0]
// TAKES: [5, 201, 0]
// GIVES: [243, 227, 1]
func.func @unsigned_power(%x: tensor<3xui8>, %y: tensor<3xui8>) -> tensor<3xui8> {
  %0 = stablehlo.power %x, %y : tensor<3xui8>
  return %0 : tensor<3xui8>
}

// TAKES: [-32768, -3, 0, 12]
// GIVES: [-32768, 3, 0, 12]
// GIVES: [-32768, 3, 0, -12]
// GIVES: [-1, -1, 0, 1]
// GIVES: [1, 15, 0, 2]
// GIVES: [0, 0, 16, 12]
func.func @unary(%x: tensor<4xi16>) -> (tensor<4xi16>, tensor<4xi16>, tensor<4xi16>, tensor<4xi16>, tensor<4xi16>) {
  %0 = stablehlo.abs %x : tensor<4xi16>
  %1 = stablehlo.negate %x : tensor<4xi16>
  %2 = stablehlo.sign %x : tensor<4xi16>
  %3 = stablehlo.popcnt %x : tensor<4xi16>
  %4 = stablehlo.count_leading_zeros %x : tensor<4xi16>
  return %0, %1, %2, %3, %4 : tensor<4xi16>, tensor<4xi16>, tensor<4xi16>, tensor<4xi16>, tensor<4xi16>
}
